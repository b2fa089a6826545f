//! A stretch of a particle's curve on which neither coordinate turns back. Mirrored by `shaders/sim/path.wgsl`.
//!
//! Its two ends bound it, so they tell which edges it crosses, wherever a frame may have cut it.

use glam::Vec2;

use crate::sim::integrator::{Drag, Integrator};

/// A turn sooner than this, in ticks, is the one that the last path ended at.
pub(crate) const LEAST_TURN: f32 = 1e-3;
/// The most steps toward the time of a crossing. Without drag, the first is exact.
pub(crate) const MAX_REFINEMENTS: u32 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub start: Vec2,
    pub end: Vec2,
    pub ticks: f32,
    pub push: Vec2,
    pub drag: Drag,
    pub velocity: Vec2,
    whole: Integrator,
}

impl Path {
    /// The next `ticks` of flight, or as many as come before a turn.
    #[inline]
    pub fn new(start: Vec2, velocity: Vec2, push: Vec2, drag: Drag, ticks: f32) -> Self {
        let tangent = velocity - push * drag.lead;
        let turn = |axis: usize| {
            // Even with the help of drag, it would not come within these ticks.
            if tangent[axis] * push[axis] >= 0.0
                || ticks * -drag.log < 1.0 && (tangent[axis] / push[axis]) < -2.0 * ticks
            {
                return ticks;
            }
            let without_drag = (-tangent[axis] / push[axis]).min(1e30);
            let slowing = -drag.log * without_drag;
            let time = if slowing < 0.01 {
                without_drag * (1.0 - slowing / 2.0)
            } else {
                slowing.ln_1p() / -drag.log
            };
            if time > LEAST_TURN { time.min(ticks) } else { ticks }
        };
        let ticks = turn(0).min(turn(1));
        let whole = drag.over(ticks);
        Self { start, end: start + whole.displacement(velocity, push), ticks, push, drag, velocity, whole }
    }

    /// A straight line, which takes one tick.
    pub fn line(start: Vec2, end: Vec2) -> Self {
        Self::new(start, end - start, Vec2::ZERO, Drag::new(0.0), 1.0)
    }

    /// The place and the velocity after these ticks.
    #[inline]
    pub fn at(&self, ticks: f32) -> (Vec2, Vec2) {
        let integrator = if ticks == self.ticks { self.whole } else { self.drag.over(ticks) };
        (
            self.start + integrator.displacement(self.velocity, self.push),
            integrator.velocity(self.velocity, self.push),
        )
    }

    /// When the coordinate on `axis` reaches `target`. Each step solves the parabola that touches the curve.
    pub fn time_to(&self, axis: usize, target: f32) -> f32 {
        let Self { velocity, push, drag, .. } = *self;
        let (way, distance) = ((self.end - self.start)[axis].signum(), target - self.start[axis]);
        let mut ticks = 0.0;
        for _ in 0..MAX_REFINEMENTS {
            let integrator = drag.over(ticks);
            let miss = way * (distance - integrator.displacement(velocity, push)[axis]);
            let tangent = way * (integrator.velocity(velocity, push) - push * drag.lead)[axis];
            let (speed, bend) = (drag.gain * tangent, drag.gain * (drag.log * tangent + way * push[axis]));
            let root = (speed * speed + 2.0 * bend * miss).max(0.0).sqrt();
            let step = 2.0 * miss / (speed.max(0.0) + root).max(1e-12);
            ticks = (ticks + step).max(0.0).min(self.ticks);
            if drag.log == 0.0 || step.abs() < 1e-4 {
                break;
            }
        }
        ticks
    }
}
