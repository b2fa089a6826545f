//! What is stored for a particle, and what a caller sees of it. Mirrored by `shaders/shared/particle.wgsl`.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::contact::rests;
use super::integrator::Drag;
use crate::color::Color;

/// Ages and lives count in 1/65,536 of a tick: summed as floats, they would miss their last tick.
pub(crate) const TICK: f32 = 65_536.0;
/// The life of an immortal.
pub(crate) const FOREVER: u32 = u32::MAX;
/// A life ends this early, so that steps which fall a rounding error short of it still end it.
pub(crate) const SLACK: u32 = 64;
/// Ages stop here, short of [`FOREVER`] and beyond every other life.
pub(crate) const OLDEST: u32 = 0xfff0_0000;
/// A tint that changes nothing.
pub(crate) const UNTINTED: u32 = 0xff_ffff;
/// The low bits of an identity, which number its kind.
pub(crate) const KIND_BITS: u32 = 12;
pub(crate) const KIND_MASK: u32 = (1 << KIND_BITS) - 1;
/// A packed scale counts this many steps to a doubling, from this many doublings below 1.
pub(crate) const SCALE_STEPS: f32 = 32.0;
pub(crate) const SCALE_BIAS: f32 = 4.0;
/// Where it stands, above the three bytes of a tint.
pub(crate) const SCALE_SHIFT: u32 = 24;

/// One record's share of one of three buffers. At 12 bytes, ten million fit in one storage binding.
pub(crate) type Lane = [u32; 3];

/// A particle. Its fields are in the order of its three [lanes](Lane).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    pub position: Vec2,
    pub age: u32,

    pub velocity: Vec2,
    /// Ticks since the last spawn, bounce or wrap: how far back a streak may reach. Once it is dead, the
    /// pool's ticks since its death.
    pub since_bounce: f32,

    /// 0 once it has been removed without a death.
    pub life: u32,
    /// Random bits of its own, above those that number its kind.
    pub identity: u32,
    /// See [`pack_tint_scale`].
    pub tint_scale: u32,
}

impl State {
    pub fn is_alive(&self) -> bool {
        is_alive(self.age, self.life)
    }

    pub fn kind(&self) -> usize {
        (self.identity & KIND_MASK) as usize
    }

    /// The share of its life that has passed at this age, which is always 0 for an immortal.
    pub fn share_at(&self, age: f32) -> f32 {
        if self.life == FOREVER { 0.0 } else { age / (self.life as f32).max(1.0) }
    }

    /// The seed of whatever is random about it after its spawn.
    pub fn seed(&self) -> u32 {
        self.identity >> KIND_BITS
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

/// A tint as the square roots of its light in three bytes, then the logarithm of a scale.
pub(super) fn pack_tint_scale(tint: Color, scale: f32) -> u32 {
    let [r, g, b] = tint.to_linear().map(|light| (light.sqrt() * 255.0 + 0.5) as u8);
    u32::from_le_bytes([r, g, b, (scale.log2() * SCALE_STEPS + (SCALE_BIAS * SCALE_STEPS + 0.5)) as u8])
}

pub(crate) fn scale_of(tint_scale: u32) -> f32 {
    scales()[(tint_scale >> SCALE_SHIFT) as usize]
}

/// What each value of a packed scale stands for.
pub(super) fn scales() -> &'static [f32; 256] {
    static SCALES: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|step| (step as f32 / SCALE_STEPS - SCALE_BIAS).exp2()));
    &SCALES
}

/// The tint of one, and the scale of the other.
pub(super) fn tint_and_scale(tint: u32, scale: u32) -> u32 {
    tint & UNTINTED | scale & !UNTINTED
}

/// Multiplies the tint by that of `shade`, and keeps the scale.
pub(super) fn multiply_tint(tint_scale: u32, shade: u32) -> u32 {
    let channel = |shift: u32| (((tint_scale >> shift & 255) * (shade >> shift & 255) + 127) / 255) << shift;
    channel(0) | channel(8) | channel(16) | tint_scale & (!0 << SCALE_SHIFT)
}

/// A live particle, as [`Pool::particles`](super::Pool::particles) reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Where it is, in world units.
    pub position: [f32; 2],
    /// Where it was a tick ago, or at its spawn, bounce or wrap if that was later.
    pub previous: [f32; 2],
    /// World units a tick.
    pub velocity: [f32; 2],
    /// Ticks lived.
    pub age: f32,
    /// Its whole life in ticks: infinite for an immortal.
    pub life: f32,
}

impl Particle {
    pub(super) fn new(state: &State, log_drag: f32, acceleration: Vec2, pace: f32) -> Self {
        let State { position, age, velocity, since_bounce, life, .. } = *state;
        let velocity = Vec2::select(rests(velocity), Vec2::ZERO, velocity);
        let back = Drag::new(log_drag).look_back(since_bounce.min(pace), velocity, acceleration);
        Self {
            position: position.into(),
            previous: (position + back).into(),
            velocity: (velocity * pace).into(),
            age: age as f32 / TICK,
            life: if life == FOREVER { f32::INFINITY } else { life as f32 / TICK },
        }
    }
}
