//! The accelerations that depend on where a particle is. Mirrored by `shaders/sim/forces.wgsl`.

use glam::Vec2;

use crate::error::LARGEST;
use crate::sim::SimParams;
use crate::sim::random::{draw, hash};

pub(super) fn field(params: &SimParams, position: Vec2) -> Vec2 {
    let mut sum = Vec2::ZERO;
    for attractor in &params.attractors[..params.attractor_count as usize] {
        let toward = attractor.position - position;
        let inverse = (toward.length_squared() + attractor.softening).recip();
        sum += (toward * inverse.sqrt() * attractor.strength - toward.perp() * attractor.swirl) * inverse;
    }
    if params.turbulence_strength > 0.0 {
        sum += curl(position * params.turbulence_frequency, params.turbulence_phase)
            * params.turbulence_strength;
    }
    sum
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
