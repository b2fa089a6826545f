//! The fixed grid of time on which forces with no closed form act. Mirrored by `shaders/sim/grid.wgsl`.
//!
//! Such a force is a kick at each point of the grid, and between the points a particle follows the closed
//! form. That is the leapfrog method, which keeps energy, and no frame rate can change where the kicks fall.

use encase::ShaderType;
use glam::Vec4;

use super::state::TICK;

/// The points in a tick of the finest level.
pub(crate) const FINEST: f32 = 64.0;
/// The points in a tick of each level. The finer ones follow a particle past an attractor.
pub(super) const LEVELS: Vec4 = Vec4::new(1.0, 4.0, 16.0, FINEST);
/// A time this near a point is on it, so that steps which sum a rounding error short still reach it.
pub(crate) const SNAP: f32 = 1e-4;

/// The time that one step covers, up to now. Before a spawn it may be empty.
#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct Interval {
    pub ticks: f32,
    /// What the step adds to an age.
    pub ageing: u32,
    /// How far now is past a whole tick of the pool's clock. Earlier times are counted back from this.
    pub now: f32,
    /// The angle that the turbulence's gradients have turned by.
    pub turbulence_turns: f32,
    /// What a scaled `ageing` is rounded with. It differs from step to step, so that the errors cancel.
    pub rounding: f32,
    /// The whole ticks of the pool's clock. It wraps.
    #[shader(size(12))]
    pub tick: u32,
}

/// A reading of the pool's clock as the simulators take it. The difference of two is exact in an `f32`,
/// so each step starts where the last one ended.
pub(super) fn reading(time: f64) -> f64 {
    let round = |per_tick: f32| (time * f64::from(per_tick)).round() / f64::from(per_tick);
    if (round(FINEST) - time).abs() <= SNAP.into() { round(FINEST) } else { round(TICK) }
}

/// The time of a birth or a death, which rounding must not move to the other side of a kick.
pub(super) fn snap(time: f32) -> f32 {
    let point = (time * FINEST).round() / FINEST;
    if (point - time).abs() <= SNAP { point } else { time }
}

/// The share of each level's step that has passed at this time: 0 on a point.
pub(super) fn progress(time: f32) -> Vec4 {
    (LEVELS * time).fract_gl()
}
