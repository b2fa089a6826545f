//! What a particle's look takes from its age and its identity. Mirrors `shaders/shared/variation.wgsl`.

use glam::{Vec2, Vec3};

use super::anchor::{Anchor, direction};
use super::random::{between, draw, hash, seed_stream, unit};
use super::state::{State, TICK, scale_of};
use crate::effect::{Align, Burst};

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
        let start = between(burst.size().into(), hash(self.seed()));
        self.on_its_way(start, burst.end_size(), seed_stream::END_SIZE) * self.scale()
    }

    /// A value that goes from `start` to the particle's own number of the range `end`, if there is one.
    fn on_its_way(&self, start: f32, end: Option<[f32; 2]>, stream: u32) -> f32 {
        end.map_or(start, |end| {
            start + (between(end.into(), draw(self.seed(), stream)) - start) * self.share()
        })
    }

    pub fn width(&self, burst: &Burst) -> f32 {
        between(burst.width().into(), self.identity)
    }

    /// Its rotation and spin.
    pub fn own_direction(&self, burst: &Burst) -> Vec2 {
        let [rotation, spin] = [(burst.rotation(), seed_stream::ROTATION), (burst.spin(), seed_stream::SPIN)]
            .map(|(range, stream)| between(range.into(), draw(self.seed(), stream)));
        let rotation = self.on_its_way(rotation, burst.end_rotation(), seed_stream::END_ROTATION);
        direction((rotation + spin * self.ticks()) / 360.0)
    }

    /// The direction that it aligns with, in place of its play's.
    pub fn aligned_direction(&self, burst: &Burst, anchor: &Anchor) -> Option<Vec2> {
        let heading = || self.velocity.normalize_or(direction(anchor.facing()));
        burst.align.map(|align| match align {
            Align::Velocity => heading(),
            Align::Outward => (self.position - anchor.origin).normalize_or(heading()),
        })
    }

    /// The direction of its x axis in the world, of any length.
    pub fn axis(&self, burst: &Burst, anchor: &Anchor) -> Vec2 {
        let own = self.own_direction(burst);
        self.aligned_direction(burst, anchor)
            .map_or_else(|| anchor.to_world(own), |aligned| aligned.rotate(own))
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
