//! Spawning: from a burst and a play to particles. Mirrored by `shaders/sim/spawn.wgsl`.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::burst_params::{BurstParams, SHADES};
use super::integrator::Drag;
use super::params::SimParams;
use super::random::{draw, hash, unit};
use super::state::{FOREVER, KIND_MASK, State, TICK, multiply_tint, scale_of};
use crate::effect::Heading;

/// The ticks in which an immortal that heads inward reaches the centre.
pub(crate) const IMMORTAL_ARRIVAL: f32 = 60.0;
/// The least that a spawn divides by.
pub(crate) const MIN_DIVISOR: f32 = 1e-3;

/// Which of a particle's random numbers decides each attribute. A new one takes the next number, so
/// that old effects keep their particles.
pub(crate) mod stream {
    pub const LIFE: u32 = 0;
    pub const AREA_U: u32 = 1;
    pub const AREA_V: u32 = 2;
    pub const CONE: u32 = 3;
    pub const SPEED: u32 = 4;
    pub const SPRAY_X: u32 = 5;
    pub const SPRAY_Y: u32 = 6;
    pub const SIDEWAYS: u32 = 7;
    pub const IDENTITY: u32 = 8;
}

/// Plays of one burst, evenly spaced along a path and in time.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Spawn {
    pub position: Vec2,
    /// From one play to the next, as are the other strides.
    pub position_stride: Vec2,
    /// Added to every particle's own.
    pub velocity: Vec2,
    /// Ticks since the first play.
    pub age: f32,
    pub age_stride: f32,
    /// In turns.
    pub angle: f32,
    pub angle_stride: f32,
    /// Multiplies areas and speeds.
    pub scale: f32,
    pub tint_scale: u32,
    pub kind: u32,
    /// Particles a play.
    pub count: u32,
    pub seed: u32,
    /// The number of the first particle in the stream that `seed` stands for.
    pub first: u32,
    /// Particles in all.
    pub total: u32,
    /// Particles in the spawns before this one that are dispatched with it.
    pub before: u32,
}

impl Spawn {
    /// The place of the play that particle `index` belongs to, and the ticks that have passed since.
    pub(super) fn play_of(&self, index: u32) -> (Vec2, f32) {
        let play = (index / self.count) as f32;
        (self.position + self.position_stride * play, (self.age + self.age_stride * play).max(0.0))
    }

    /// Particle `index` at its spawn.
    pub(super) fn particle(&self, index: u32, burst: &BurstParams, params: &SimParams) -> State {
        let key = hash(self.seed ^ hash(self.first.wrapping_add(index)));
        let random = |stream| unit(draw(key, stream));
        let between = |range: Vec2, stream| range.x + (range.y - range.x) * random(stream);

        // In integers, so that it ends on the same step on both simulators.
        let (spread, share) = (burst.life_spread, draw(key, stream::LIFE) >> 16);
        let life = burst.life_min + (spread >> 16) * share + (((spread & 0xffff) * share) >> 16);

        let offset = if burst.round == 1 {
            direction(random(stream::AREA_U)) * between(burst.extent, stream::AREA_V).sqrt()
        } else {
            (Vec2::new(random(stream::AREA_U), random(stream::AREA_V)) - 0.5) * burst.extent
        };
        let ahead = if burst.heading == Heading::Inward as u32 {
            let ticks = if life == FOREVER {
                IMMORTAL_ARRIVAL
            } else {
                life as f32 / TICK / params.ageing.max(MIN_DIVISOR)
            };
            -offset / Drag::new(params.log_drag_on(burst)).over(ticks).reach.max(MIN_DIVISOR)
        } else if burst.heading == Heading::Outward as u32 && offset.length_squared() > 1e-12 {
            direction(burst.angle).rotate(offset.normalize()) * between(burst.speed, stream::SPEED)
        } else {
            direction(burst.angle + (random(stream::CONE) - 0.5) * burst.cone)
                * between(burst.speed, stream::SPEED)
        };
        let spray = burst.spray_min
            + (burst.spray_max - burst.spray_min)
                * Vec2::new(random(stream::SPRAY_X), random(stream::SPRAY_Y));
        let velocity = ahead + ahead.perp() * burst.sideways * (2.0 * random(stream::SIDEWAYS) - 1.0) + spray;

        let play = (index / self.count) as f32;
        let turn = direction(self.angle + self.angle_stride * play) * self.scale;
        let own = draw(key, stream::IDENTITY);
        State {
            position: self.play_of(index).0 + turn.rotate(offset),
            age: 0,
            velocity: self.velocity + turn.rotate(velocity),
            since_bounce: 0.0,
            life,
            identity: own & !KIND_MASK | self.kind,
            tint_scale: multiply_tint(self.tint_scale, burst.shades[own as usize % SHADES]),
        }
    }

    /// One burst of a dead particle's sub-emitter, at the place and time of the death.
    pub(super) fn sub_emitter(parent: &State, child: usize, burst_params: &[BurstParams]) -> Self {
        let kind = burst_params[parent.kind()].children[child];
        let burst = &burst_params[kind as usize];
        Self {
            position: parent.position,
            velocity: parent.velocity * burst.inherit,
            age: parent.since_bounce,
            scale: scale_of(parent.tint_scale),
            tint_scale: parent.tint_scale,
            kind,
            count: burst.count,
            seed: draw(parent.seed(), child as u32),
            total: burst.count,
            ..Self::zeroed()
        }
    }
}

fn direction(turns: f32) -> Vec2 {
    Vec2::from_angle(turns * TAU)
}
