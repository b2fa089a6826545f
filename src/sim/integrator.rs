//! Integrates motion under drag and a constant acceleration, in closed form. Mirrored by
//! `shaders/shared/integrator.wgsl`.
//!
//! One tick is `x += v; v = v·d + a`. Its continuation to `s` ticks is usually written with
//! `k = (1 − dˢ)/(1 − d)`, which cancels as d nears 1. With `λ = ln d` and the φ functions of
//! exponential integrators, the same values have no small difference in them.

use glam::Vec2;

use super::contact::{LEAST_KEPT, rests};

/// A look back along the path may always undo drag by a factor of e to this power.
pub(crate) const MAX_LOOK_BACK: f32 = 9.0;
/// Where drag alone has slowed a particle, a look back may go on until it finds this speed.
pub(crate) const LOOK_BACK_SPEED: f32 = 65_536.0;
/// A slower speed is 0: drag would take it into the subnormals, which are a hundred times slower.
pub(crate) const LEAST_SPEED: f32 = 1e-30;

/// One value of drag, and what follows from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    /// λ.
    pub log: f32,
    /// A velocity is that of the tick ahead. The path's tangent is `v − a·lead`.
    pub lead: f32,
    /// The true speed along the path for a unit of tangent.
    pub gain: f32,
    tick: [f64; 2],
}

impl Drag {
    pub fn new(log: f32) -> Self {
        let [first, second] = phi(log.into());
        Self { log, lead: (second / first) as f32, gain: first.recip() as f32, tick: [first.recip(), second] }
    }

    /// The drag on a particle that also loses this share of its speed in a tick.
    #[inline]
    pub fn with_friction(self, friction: f32) -> Self {
        if friction > 0.0 { Self::new(self.log + (1.0 - friction).max(LEAST_KEPT).ln()) } else { self }
    }

    /// The acceleration that keeps this velocity up.
    pub fn sustaining(&self, velocity: Vec2) -> Vec2 {
        velocity * (-self.log / self.gain)
    }

    /// `ticks` may be negative, to look back along the path.
    #[inline]
    pub fn over(&self, ticks: f32) -> Integrator {
        let (rate, s, [inverse, tick2]) = (f64::from(self.log), f64::from(ticks), self.tick);
        let [span1, span2] = phi(rate * s);
        let loss = -rate * s * span1;
        let (kept, loss) = if loss > 0.5 { ((rate * s).exp(), 0.0) } else { (1.0, loss) };
        Integrator {
            kept: kept as f32,
            loss: loss as f32,
            reach: (s * span1 * inverse) as f32,
            fall: (s * (s * span2 - tick2) * inverse * inverse) as f32,
        }
    }

    /// The way back to where a particle was `ticks` ago. It is cut short before undoing the drag magnifies
    /// rounding errors.
    pub fn look_back(&self, ticks: f32, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        let ticks = ticks.min(MAX_LOOK_BACK / (-self.log).max(1e-6));
        self.over(-ticks).displacement(velocity, unsupported(velocity, acceleration))
    }
}

/// The acceleration on a particle that is seen from outside a step. Along an axis where it rests, a wall bears it.
pub(super) fn unsupported(velocity: Vec2, acceleration: Vec2) -> Vec2 {
    Vec2::select(rests(velocity), Vec2::ZERO, acceleration)
}

/// What a span of time does to any particle with a given drag.
#[derive(Clone, Copy, Debug)]
pub(super) struct Integrator {
    /// `dˢ` is `kept − loss`. The smaller of `dˢ` and `1 − dˢ` is the one that is stored, as it has more digits.
    pub kept: f32,
    pub loss: f32,
    /// Distance for a unit of velocity, and velocity for a unit of acceleration: `k`.
    pub reach: f32,
    /// Distance for a unit of acceleration: `(s − k)/(1 − d)`.
    pub fall: f32,
}

impl Integrator {
    pub fn displacement(&self, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        velocity * self.reach + acceleration * self.fall
    }

    pub fn velocity(&self, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        velocity * self.kept + (acceleration * self.reach - velocity * self.loss)
    }
}

/// `(eˣ − 1)/x` and `(eˣ − 1 − x)/x²`, by their series where the differences would cancel.
#[inline]
fn phi(x: f64) -> [f64; 2] {
    let second = if x.abs() < 0.125 {
        0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0 + x * (1.0 / 720.0 + x * (1.0 / 5040.0)))))
    } else {
        (x.exp_m1() - x) / (x * x)
    };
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
            let integrator = Drag::new(drag.ln() as f32).over(ticks.into());
            let (velocity, acceleration) = (Vec2::splat(6.0), Vec2::splat(0.25));
            prop_assert!((f64::from(integrator.displacement(velocity, acceleration).x) - x).abs() <= 1e-6 * x);
            prop_assert!((f64::from(integrator.velocity(velocity, acceleration).x) - v).abs() <= 1e-5 * v);
        }
    }
}
