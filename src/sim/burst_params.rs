//! A burst as the simulators read it. Mirrored by `shaders/sim/burst_params.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::state::{TICK, pack_tint_scale};
use crate::color::Color;
use crate::effect::{Area, Burst};

/// How many colours a burst's shades are sampled at. A power of two.
pub(crate) const SHADES: usize = 16;

/// What a simulator needs of a burst. Angles are in turns.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BurstParams {
    pub acceleration: Vec2,
    /// A box's sides, or with `round` the squares of two radii.
    pub extent: Vec2,
    pub speed: Vec2,
    pub spray_min: Vec2,
    pub spray_max: Vec2,
    pub log_drag: f32,
    pub life_min: u32,
    pub life_spread: u32,
    pub round: u32,
    pub heading: u32,
    pub angle: f32,
    pub cone: f32,
    pub sideways: f32,
    pub inherit: f32,
    pub count: u32,
    /// The particles that its sub-emitter spawns.
    pub sub_particles: u32,
    pub child_count: u32,
    /// The kinds of its sub-emitter: the bursts that it plays as it dies.
    pub children: [u32; Burst::MAX_SUB_BURSTS],
    pub shades: [u32; SHADES],
}

impl BurstParams {
    /// The children are left for the table of kinds to fill in.
    pub(super) fn new(burst: &Burst) -> Self {
        let (round, extent) = match burst.area {
            Area::Point => (false, Vec2::ZERO),
            Area::Line(length) => (false, Vec2::new(length, 0.0)),
            Area::Box(width, height) => (false, Vec2::new(width, height)),
            Area::Disc(radius) => (true, Vec2::new(0.0, radius * radius)),
            Area::Ring(inner, outer) => (true, Vec2::new(inner * inner, outer * outer)),
        };
        // The cast takes an infinite life to `FOREVER`; a life of 0 still ends in a death.
        let [life_min, life_max] = burst.life().map(|life| ((life * TICK).round() as u32).max(1));
        let shade =
            |i: usize| burst.shades.map_or(Color::WHITE, |shades| shades.at(i as f32 / (SHADES - 1) as f32));
        Self {
            acceleration: burst.acceleration.into(),
            extent,
            speed: burst.speed().into(),
            spray_min: burst.spray[0].into(),
            spray_max: burst.spray[1].into(),
            log_drag: burst.drag.ln(),
            life_min,
            life_spread: life_max - life_min,
            round: round.into(),
            heading: burst.heading as u32,
            angle: turns(burst.angle),
            cone: burst.cone / 360.0,
            sideways: burst.sideways,
            inherit: burst.inherit,
            count: burst.count,
            sub_particles: burst.children().iter().map(|child| child.count).sum(),
            child_count: burst.children().len() as u32,
            children: [0; Burst::MAX_SUB_BURSTS],
            shades: std::array::from_fn(|i| pack_tint_scale(shade(i), 1.0)),
        }
    }

    pub(super) fn children(&self) -> &[u32] {
        &self.children[..self.child_count as usize]
    }
}

/// Degrees as turns from −½ to ½.
pub(super) fn turns(degrees: f32) -> f32 {
    let turns = f64::from(degrees) / 360.0;
    (turns - turns.round()) as f32
}
