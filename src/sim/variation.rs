//! What a particle's look takes from its age and its identity. Mirrors `shaders/shared/variation.wgsl`.

use glam::Vec3;

use super::random::{between, hash, unit};
use super::state::{State, TICK, scale_of};
use crate::effect::Burst;

impl State {
    /// Its age.
    pub fn ticks(&self) -> f32 {
        self.age as f32 / TICK
    }

    /// The share of its life that has passed.
    pub fn share(&self) -> f32 {
        self.share_at(self.age as f32).min(1.0)
    }

    /// That of its play.
    pub fn scale(&self) -> f32 {
        scale_of(self.tint_scale)
    }

    /// Its own size in world units, with the scale of its play.
    pub fn size(&self, burst: &Burst) -> f32 {
        between(burst.size().into(), hash(self.seed())) * self.scale()
    }

    pub fn width(&self, burst: &Burst) -> f32 {
        between(burst.width().into(), self.identity)
    }

    /// As linear light.
    pub fn tint(&self) -> Vec3 {
        let [r, g, b, _] = self.tint_scale.to_le_bytes().map(|root| (f32::from(root) / 255.0).powi(2));
        Vec3::new(r, g, b)
    }

    /// The factor on its gain: a triangle wave around 1, of its own phase and period.
    pub fn twinkle(&self, burst: &Burst) -> f32 {
        let phase = self.age.wrapping_mul(5000 + (self.seed() & 0xfff)).wrapping_add(self.identity);
        1.0 + burst.twinkle * ((unit(phase) * 4.0 - 2.0).abs() - 1.0)
    }
}
