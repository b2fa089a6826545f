//! The accelerations that depend on where a particle is. Mirrored by `shaders/sim/forces.wgsl`.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use super::steering::TurbulenceParams;
use crate::error::LARGEST;
use crate::sim::SimParams;
use crate::sim::grid::LEVELS;
use crate::sim::params::AttractorParams;
use crate::sim::random::{draw, hash};

/// The stiffness, or acceleration for a unit of distance, that kicks a tick apart can follow without
/// gaining energy. That of a finer level is larger by the square of its points in a tick.
pub(crate) const SOFTEST: f32 = 1.0 / 512.0;

/// An acceleration, as a sum of one part for each level of the grid of time.
///
/// The split depends on the place alone, and each part is a force toward the centre, so the kicks keep
/// energy (Duncan, Levison and Lee's multiple time steps). The fine parts are 0 far from an attractor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    x: Vec4,
    y: Vec4,
}

impl Field {
    /// The attractors' field on a particle whose own time runs at `time_scale`.
    pub fn of_attractors(params: &SimParams, position: Vec2, time_scale: f32) -> Self {
        let (mut field, limits) = (Self::default(), stiffness_limits(time_scale));
        for attractor in params.attractors() {
            let toward = attractor.position - position;
            let inverse = (toward.length_squared() + attractor.softening).recip();
            let parts = split(stiffness(attractor, inverse), limits) * attractor.strength.signum();
            field = Self { x: field.x + parts * toward.x, y: field.y + parts * toward.y };
            field.add_coarse(-toward.perp() * attractor.swirl * inverse);
        }
        field
    }

    /// Adds the turbulence as it was this many ticks ago.
    pub fn stir(&mut self, turbulence: &TurbulenceParams, position: Vec2, ago: f32) {
        if turbulence.strength > 0.0 {
            let turns = turbulence.turns - ago * turbulence.rate;
            let noise =
                curl((position - turbulence.origin) * turbulence.frequency, Vec2::from_angle(turns * TAU));
            self.add_coarse(noise * turbulence.strength);
        }
    }

    /// The change of velocity if each part acts for its own number of ticks.
    pub fn impulse(&self, ticks: Vec4) -> Vec2 {
        Vec2::new(self.x.dot(ticks), self.y.dot(ticks))
    }

    pub fn total(&self) -> Vec2 {
        self.impulse(Vec4::ONE)
    }

    /// Adds an acceleration that acts once a tick.
    pub fn add_coarse(&mut self, acceleration: Vec2) {
        self.x += Vec4::X * acceleration.x;
        self.y += Vec4::X * acceleration.y;
    }
}

/// The points in a tick of the finest level that can kick a particle within `reach` of this place.
pub(in crate::sim) fn finest_level(params: &SimParams, position: Vec2, reach: f32, time_scale: f32) -> f32 {
    let stiffest = params.attractors().iter().map(|attractor| {
        let gap = (attractor.position.distance(position) - reach).max(0.0);
        stiffness(attractor, (gap * gap + attractor.softening).recip())
    });
    let exceeded = Vec4::splat(stiffest.fold(0.0, f32::max)).cmpgt(stiffness_limits(time_scale));
    LEVELS[exceeded.bitmask().count_ones().min(3) as usize]
}

/// `inverse` is 1 over the square of the softened distance.
fn stiffness(attractor: &AttractorParams, inverse: f32) -> f32 {
    attractor.strength.abs() * inverse * inverse.sqrt()
}

fn stiffness_limits(time_scale: f32) -> Vec4 {
    LEVELS * LEVELS * (SOFTEST / time_scale.max(1.0).powi(2))
}

/// Each level takes what the coarser ones leave, and its sum with them levels off smoothly at twice its limit.
/// What the finest leaves is lost, which softens a core that is too hard to follow.
fn split(stiffness: f32, limits: Vec4) -> Vec4 {
    if stiffness <= limits.x {
        return Vec4::X * stiffness;
    }
    let excess = (stiffness / limits - 1.0).clamp(Vec4::ZERO, Vec4::splat(1e4));
    let sums = limits.min(Vec4::splat(stiffness)) + limits * excess / (excess * excess + 1.0).map(f32::sqrt);
    sums - Vec4::new(0.0, sums.x, sums.y, sums.z)
}

/// The curl of gradient noise whose gradients turn with time (Bridson et al., "Curl-noise for
/// procedural fluid flow"; Perlin and Neyret, "Flow noise").
fn curl(point: Vec2, turn: Vec2) -> Vec2 {
    let point = point.clamp(Vec2::splat(-LARGEST), Vec2::splat(LARGEST));
    let (cell, inside) = (point.floor().as_ivec2().as_uvec2(), point - point.floor());
    let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    let ease_slope = 30.0 * inside * inside * (inside - 1.0) * (inside - 1.0);
    let mut slope = Vec2::ZERO;
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let bits = draw(hash(cell.x.wrapping_add(x)), cell.y.wrapping_add(y));
        let still = Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 32_768.0 - 1.0;
        let gradient = Vec2::new(turn.x, if bits & 1 == 0 { turn.y } else { -turn.y }).rotate(still);
        let corner = Vec2::new(x as f32, y as f32);
        let side = corner * 2.0 - 1.0;
        let weight = 1.0 - corner + side * ease;
        let weight_slope = side * ease_slope * Vec2::new(weight.y, weight.x);
        slope += gradient * (weight.x * weight.y) + weight_slope * gradient.dot(inside - corner);
    }
    slope.perp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curl_noise_stirs_without_bunching() {
        let (turn, h) = (Vec2::from_angle(1.0), 1e-3);
        let mut energy = 0.0;
        for i in 0..400 {
            let point = Vec2::new(i as f32 * 0.037 - 7.0, (i * i % 97) as f32 * 0.11 - 5.0);
            let change = |axis: Vec2| (curl(point + axis * h, turn) - curl(point - axis * h, turn)).dot(axis);
            assert!(((change(Vec2::X) + change(Vec2::Y)) / (2.0 * h)).abs() < 0.02, "at {point}");
            energy += curl(point, turn).length_squared() / 400.0;
        }
        assert!((0.5..1.5).contains(&energy.sqrt()), "{energy}");
    }
}
