//! A pool's time, and the intervals that it hands to a simulator.

use super::grid::{self, Interval};
use super::params::SimParams;
use super::state::TICK;

/// Adding this again and again spreads numbers evenly from 0 to 1.
const GOLDEN: f32 = 0.618_034;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timeline {
    /// The ticks that the pool has been stepped by.
    pub now: f64,
    /// Ageing too small to have been handed out yet, in units of an age.
    age_remainder: f64,
    turbulence_turns: f64,
    rounding: f32,
}

impl Timeline {
    /// The empty interval at this moment.
    pub fn interval(&self) -> Interval {
        Interval {
            now: grid::reading(self.now).rem_euclid(1.0) as f32,
            turbulence_turns: self.turbulence_turns as f32,
            tick: self.tick() as i64 as u32,
            ..Interval::default()
        }
    }

    /// The last whole tick that has been reached.
    pub fn tick(&self) -> f64 {
        grid::reading(self.now).floor()
    }

    pub fn until_next_tick(&self) -> f64 {
        self.tick() + 1.0 - self.now
    }

    /// Moves the clock, and the turbulence with it. `ticks` may be negative.
    pub fn shift(&mut self, ticks: f64, params: &SimParams) {
        self.now += ticks;
        self.turbulence_turns =
            (self.turbulence_turns + ticks * f64::from(params.turbulence_rate)).rem_euclid(1.0);
    }

    pub fn advance(&mut self, ticks: f64, params: &SimParams) -> Interval {
        let before = self.now;
        self.shift(ticks, params);
        let exact = self.age_remainder + ticks * f64::from(params.ageing) * f64::from(TICK);
        self.age_remainder = exact - exact.round();
        self.rounding = (self.rounding + GOLDEN).fract();
        let ticks = if params.needs_grid() { grid::reading(self.now) - grid::reading(before) } else { ticks };
        Interval {
            ticks: ticks as f32,
            ageing: exact.round() as u32,
            rounding: self.rounding,
            ..self.interval()
        }
    }
}
