//! What is stored for a particle, and what a caller sees of it. Mirrored by `shaders/particle.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::color::Color;

/// Ages and lives count in 1/65,536 of a tick: summed as floats, they would miss their last tick.
pub(super) const TICK: f32 = 65_536.0;
/// The life of an immortal.
pub(super) const FOREVER: u32 = u32::MAX;
/// A life ends this early, so that steps which fall a rounding error short of it still end it.
const SLACK: u32 = 64;
/// Ages stop here, short of [`FOREVER`] and beyond every other life.
pub(super) const OLDEST: u32 = 0xfff0_0000;

/// The lanes are 12 bytes each, so that ten million fit in one storage binding.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Place {
    pub position: Vec2,
    pub age: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pace {
    pub velocity: Vec2,
    /// Ticks since the last birth, bounce or wrap: how far back a streak may reach.
    pub run: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Traits {
    /// 0 once it has been removed without a death.
    pub life: u32,
    /// 20 random bits of its own, above 12 that number its kind.
    pub identity: u32,
    /// See [`pack_dress`].
    pub dress: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub place: Place,
    pub pace: Pace,
    pub traits: Traits,
}

impl State {
    pub fn is_alive(&self) -> bool {
        is_alive(self.place.age, self.traits.life)
    }

    pub(super) fn kind(&self) -> usize {
        (self.traits.identity & 0xfff) as usize
    }
}

#[inline(always)]
pub(super) fn is_alive(age: u32, life: u32) -> bool {
    age.wrapping_add(SLACK) < life
}

#[inline(always)]
pub(super) fn aged(age: u32, by: u32) -> u32 {
    age.wrapping_add(by.min(OLDEST.wrapping_sub(age)))
}

/// A tint as the square roots of its light in three bytes, then a scale in 32nds of an octave.
pub(super) fn pack_dress(tint: Color, scale: f32) -> u32 {
    let [r, g, b] = tint.to_linear().map(|light| (light.sqrt() * 255.0 + 0.5) as u8);
    u32::from_le_bytes([r, g, b, (scale.log2() * 32.0 + 128.5) as u8])
}

pub(super) fn scale_of(dress: u32) -> f32 {
    ((dress >> 24) as f32 / 32.0 - 4.0).exp2()
}

/// `dress` with its tint multiplied by that of `shade`.
pub(super) fn shaded(dress: u32, shade: u32) -> u32 {
    let channel = |shift: u32| (((dress >> shift & 255) * (shade >> shift & 255) + 127) / 255) << shift;
    channel(0) | channel(8) | channel(16) | dress & 0xff00_0000
}

/// A live particle, as [`Pool::particles`](super::Pool::particles) reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Where it is, in world units.
    pub position: [f32; 2],
    /// Where it was a tick ago, or at its birth, bounce or wrap if that was later.
    pub previous: [f32; 2],
    /// World units a tick.
    pub velocity: [f32; 2],
    /// Ticks lived.
    pub age: f32,
    /// Its whole life in ticks: infinite for an immortal.
    pub life: f32,
}

impl Particle {
    pub(super) fn new(state: &State, log_drag: f32, acceleration: Vec2) -> Self {
        let State { place: Place { position, age }, pace: Pace { velocity, run }, traits } = *state;
        // Along an axis where it rests, a wall bears the acceleration.
        let acceleration = Vec2::select(velocity.cmpeq(Vec2::ZERO), Vec2::ZERO, acceleration);
        let back = super::coast::Coast::new(log_drag, -super::coast::recall(log_drag, run.min(1.0)));
        Self {
            position: position.into(),
            previous: (position + back.travel(velocity, acceleration)).into(),
            velocity: velocity.into(),
            age: age as f32 / TICK,
            life: if traits.life == FOREVER { f32::INFINITY } else { traits.life as f32 / TICK },
        }
    }
}
