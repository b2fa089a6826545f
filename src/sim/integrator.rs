//! Integrates motion under drag and a constant acceleration, in closed form. Mirrored by
//! `shaders/shared/integrator.wgsl`.
//!
//! One tick is `x += v; v = v·d + a`. Its continuation to `s` ticks is usually written with
//! `k = (1 − dˢ)/(1 − d)`, which cancels as d nears 1. With `λ = ln d` and the φ functions of
//! exponential integrators, the same values have no small difference in them.

use glam::Vec2;

/// A look back along the path may undo drag by a factor of e to this power.
pub(crate) const MAX_LOOK_BACK: f32 = 9.0;

/// What a span of time does to any particle with a given drag.
#[derive(Clone, Copy, Debug)]
pub(super) struct Integrator {
    /// The share of velocity lost: `1 − dˢ`.
    pub loss: f32,
    /// Distance for a unit of velocity, and velocity for a unit of acceleration: `k`.
    pub reach: f32,
    /// Distance for a unit of acceleration: `(s − k)/(1 − d)`.
    pub fall: f32,
}

impl Integrator {
    /// `ticks` may be negative, to look back along the path.
    pub fn new(log_drag: f32, ticks: f32) -> Self {
        let (rate, s) = (f64::from(log_drag), f64::from(ticks));
        let ([tick1, tick2], [span1, span2]) = (phi(rate), phi(rate * s));
        Self {
            loss: (-rate * s * span1) as f32,
            reach: (s * span1 / tick1) as f32,
            fall: (s * (s * span2 - tick2) / (tick1 * tick1)) as f32,
        }
    }

    pub fn displacement(&self, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        velocity * self.reach + acceleration * self.fall
    }

    pub fn velocity(&self, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        velocity + (acceleration * self.reach - velocity * self.loss)
    }
}

/// A velocity is that of the tick ahead: the path's tangent is along `v − a·lead`.
pub(super) fn lead(log_drag: f32) -> f32 {
    let [first, second] = phi(log_drag.into());
    (second / first) as f32
}

/// Cuts a look back along the path short before undoing the drag magnifies rounding errors.
pub(super) fn clamp_look_back(log_drag: f32, ticks: f32) -> f32 {
    ticks.min(MAX_LOOK_BACK / (-log_drag).max(1e-6))
}

/// `(eˣ − 1)/x` and `(eˣ − 1 − x)/x²`.
fn phi(x: f64) -> [f64; 2] {
    let second = if x.abs() < 1e-4 { 0.5 + x / 6.0 } else { (x.exp_m1() - x) / (x * x) };
    [1.0 + x * second, second]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whole_ticks_follow_the_recurrence(nines in 0.1..9.0f64, ticks in 0..200u16) {
            let drag = 1.0 - 10f64.powf(-nines);
            let (mut x, mut v) = (0.0, 6.0);
            for _ in 0..ticks {
                (x, v) = (x + v, v * drag + 0.25);
            }
            let integrator = Integrator::new(drag.ln() as f32, ticks.into());
            let (velocity, acceleration) = (Vec2::splat(6.0), Vec2::splat(0.25));
            prop_assert!((f64::from(integrator.displacement(velocity, acceleration).x) - x).abs() <= 1e-6 * x);
            prop_assert!((f64::from(integrator.velocity(velocity, acceleration).x) - v).abs() <= 1e-5 * v);
        }
    }
}
