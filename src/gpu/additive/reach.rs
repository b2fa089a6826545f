//! Bounds how far a particle's marks reach, so that those well inside the picture are not made again for its margin.

use glam::{Vec2, Vec3};

use super::margin::Margin;
use super::source::{Forces, source_uniform};
use crate::effect::{Burst, Depth, Style};
use crate::shaders::billboard_look::Footprint;
use crate::shaders::{SourceUniform, look};
use crate::sim::{Pool, Simulator};

/// The most that a pool's marks reach, as [`reach_of`] has it. `None` if they give the margin no light, which the
/// host cannot know of a compute pool.
pub(super) fn reach_in_margin(pool: &Pool, depth: Depth, margin: &Margin) -> Option<Vec3> {
    let source = &source_uniform(&margin.picture, Forces::of(pool));
    let kinds = || {
        let kinds = pool.living_kinds().map(|kind| (kind, &pool.kinds.bursts[kind]));
        kinds
            .filter(|(_, burst)| look::depth_of_marks(burst) == Some(depth))
            .map(|(kind, burst)| (kind, reach_of(burst, source)))
    };
    let meets = |(kind, reach): (usize, Vec3)| {
        pool.read(kind).any(|(state, _)| {
            let reach = reach.dot(Vec3::new(1.0, state.scale(), state.velocity.length()));
            let center = source.offset + source.turn.rotate(state.position - source.anchor);
            margin.meets(center - reach, center + reach)
        })
    };
    (depth != Depth::Overlay && (pool.simulator() == Simulator::Gpu || kinds().any(meets)))
        .then(|| kinds().map(|(_, reach)| reach).fold(Vec3::ZERO, Vec3::max))
}

/// In the picture's pixels: a fixed part, a part for each unit of a particle's scale, and one for each of its speed.
fn reach_of(burst: &Burst, source: &SourceUniform) -> Vec3 {
    let (footprint, ticks) = (Footprint::of(burst), burst.trail * f32::from(burst.style == Style::Streak));
    // Followed backward, a particle under drag speeds up.
    let trail = ticks * ((source.log_drag + burst.drag.ln()).abs() * ticks).min(20.0).exp();
    let [pool_fall, own_fall] =
        [source.acceleration, Vec2::from(burst.acceleration)].map(|push| push.length() * ticks * trail);
    Vec3::new(pool_fall, footprint.reach + own_fall, trail) * source.unit
        + Vec3::X * footprint.stroke * source.pixel
}
