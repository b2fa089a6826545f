//! The limits on a simulator's work. Work is counted in ticks of one particle in turbulence or among walls.

use glam::Vec2;

use super::cpu::finest_level;
use super::params::SimParams;
use crate::effect::Burst;

/// The most work in one frame of a pool, or in an unseen compute pool's queue.
pub(super) const MAX_WORK: f64 = 134_217_728.0;
/// The most plays in a frame that emitters and repeats make of bursts with a `rate`, or with a range of counts or
/// delays. Each is worked out by itself, where other plays are spawned in runs.
pub(super) const MAX_UNFOLDED: u64 = 1 << 18;
/// A frame after a stall is this many ticks long. Whatever they cost, they are simulated.
pub(super) const LONGEST_FRAME: f32 = 8.0;
/// A step or a prewarm reports the events of at least its last so many ticks: a long frame, at the greatest time scale.
pub(super) const HEARD_TICKS: f64 = 128.0;
/// The most work in a dispatch, if every particle takes the costliest path: a few tenths of a second on a weak GPU.
const DISPATCH_WORK: f32 = 2_147_483_648.0;
/// The most work in one thread, whose loops a driver may cut short.
const THREAD_WORK: f32 = 8192.0;
/// The cost of a tick in which a particle crosses as many cells as it may.
const WORST_WALLS: f32 = 512.0;
/// What a slice costs however few particles it has, as so many more of them.
pub(super) const SLICE_OVERHEAD: f64 = 64.0;

/// What a pool has done in this frame: its step, and the plays after it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    pub ticks: f64,
    pub work: f64,
    /// The plays that have been [unfolded](MAX_UNFOLDED).
    pub unfolded: u64,
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.ticks >= LONGEST_FRAME.into() && self.work > MAX_WORK
    }
}

/// The most particles that may be spawned dead from one step to the next. They take no room, so the capacity
/// does not bound their work.
pub(crate) fn max_expired(capacity: u32) -> u32 {
    4 * capacity + (1 << 20)
}

/// The value of [`SimParams::longest_step`]: a power of two, from a quarter of a tick to 32, on a grid.
pub(super) fn longest_step(params: &SimParams, capacity: u32) -> f32 {
    if !params.needs_grid() {
        return Burst::MAX_LIFE;
    }
    let kicks = most_kicks(params) * (1 + params.attractor_count) as f32;
    let worst = kicks + if params.may_meet_walls() { WORST_WALLS } else { 0.0 };
    let ticks = (DISPATCH_WORK / capacity as f32 / worst).min(THREAD_WORK / kicks);
    ticks.log2().floor().clamp(-2.0, 5.0).exp2()
}

/// About what a step of `ticks` costs for each particle.
pub(super) fn step_cost(params: &SimParams, collides: bool, ticks: f32) -> f64 {
    let motion = if params.needs_grid() {
        ticks.min(params.longest_step).ceil()
            * (1.0 + most_kicks(params) * params.attractor_count as f32 / 16.0)
    } else {
        1.0 / 16.0
    };
    f64::from(motion + if collides { 4.0 } else { 0.0 })
}

/// The most times that a particle is kicked in a tick.
fn most_kicks(params: &SimParams) -> f32 {
    let pace = if params.is_steered == 1 { Burst::MAX_PACE } else { 1.0 };
    finest_level(params, Vec2::ZERO, f32::MAX, params.fastest_band() * params.time_scales.y * pace)
}
