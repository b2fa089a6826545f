//! Plays that lie far in the past, as after a prewarm or a leap.
//!
//! The pool's clock is turned back, and they are run up to the present while the other particles wait.

use super::pool::{Backing, Pool};
use super::series::{ALLOWANCE, Series, plays_within};
use super::stepping::TimeScaling;
use super::work::{LONGEST_FRAME, MAX_WORK, SLICE_OVERHEAD, max_expired, step_cost};

/// The share of the work that may go on the time before the oldest living particle.
const HISTORY_SHARE: f64 = 1.0 / 64.0;

/// What the overdue plays ask for, with their descendants.
#[derive(Debug, Default)]
struct Demand {
    /// The ticks since the first of them.
    age: f64,
    /// The ticks since the first that may have left something alive.
    needed: f64,
    /// The most particles that they have alive at once.
    crowd: f64,
    /// The particles that they spawn in a tick.
    births: f64,
}

impl Pool {
    /// Whether a play this many ticks ago is too old to be brought up to date as it is spawned.
    pub(super) fn is_overdue(&self, age: f64) -> bool {
        let frame = if self.collides() { 1.0 } else { LONGEST_FRAME };
        age > f64::from(frame.min(self.params.longest_step)) + ALLOWANCE
    }

    /// Makes the overdue plays.
    pub(crate) fn catch_up(&mut self) {
        self.companion.iter_mut().for_each(|pool| pool.catch_up());
        if self.overdue.is_empty() {
            return;
        }
        let demand = self.demand();
        let (ticks, slice) = self.plan(&demand);
        self.skipped += (demand.needed - ticks).max(0.0);

        let present = self.time;
        let mut overdue = std::mem::take(&mut self.overdue);
        self.time.shift(-ticks, &self.params);
        for waiting in overdue.drain(..) {
            let series = waiting.series.since(ticks);
            self.wait(waiting, Series { age: series.age - ticks, ..series });
        }
        self.overdue = overdue;

        if slice >= ticks.max(1.0) && !self.collides() {
            self.time = present;
            return self.play_delayed();
        }
        match &mut self.backing {
            Backing::Cpu(cpu) => cpu.set_aside(),
            Backing::Gpu(commands) => commands.lock().set_aside(&self.params, self.time.interval()),
        }
        self.play_delayed();
        let mut left = ticks;
        while left > 0.0 {
            let ticks = self.slice_of(left.min(slice));
            self.advance(ticks, 0.0, &mut TimeScaling::Newcomers);
            left -= ticks;
        }
        self.time = present;
        if let Backing::Cpu(cpu) = &mut self.backing {
            cpu.rejoin();
        }
    }

    fn demand(&mut self) -> Demand {
        let mut demand = Demand::default();
        for i in 0..self.overdue.len() {
            let (burst, series) = (self.overdue[i].burst.clone(), self.overdue[i].series);
            let family = self.kind_of(&burst, false).map_or(0.0, |kind| self.kinds.family(kind.row));
            let (particles, span) = (f64::from(burst.count.max) * family, self.span_of(&burst));
            let needed = series.age.min(self.horizon(&burst, series.level));
            let repeats = |ticks: f64| {
                burst.rate.map_or(1.0, |rate| plays_within(ticks.min(burst.duration.into()), rate))
            };
            demand.age = demand.age.max(series.age);
            demand.needed = demand.needed.max(needed);
            demand.crowd += particles * repeats(needed.min(span)) * (needed / series.interval + 1.0).floor();
            demand.births += particles * repeats(needed) / series.interval;
        }
        demand
    }

    /// How many ticks to run, and the longest slice to take.
    fn plan(&mut self, demand: &Demand) -> (f64, f64) {
        let (capacity, longest) = (f64::from(self.capacity), f64::from(self.params.longest_step));
        // Then what happens to one depends on the others, and so on all that came before.
        let interact = self.collides() || demand.crowd > capacity - self.population();
        let (needed, unit) = (demand.needed.ceil(), step_cost(&self.params, self.collides(), 1.0));
        if !interact && (needed <= longest || !self.params.needs_grid()) {
            return (needed, f64::INFINITY);
        }
        // The most slices in which they compete for room. Each is a command in a compute pool's queue.
        let slices = if matches!(self.backing, Backing::Cpu(_)) { 4096.0 } else { 480.0 };
        let slice_for = |ticks: f64| if interact { (ticks / slices).ceil() } else { longest };
        let steps_a_tick = if self.params.needs_grid() || self.collides() {
            1.0
        } else {
            slice_for(needed).max(1.0).recip()
        };
        let births = demand.births.min(capacity + f64::from(max_expired(self.capacity)));
        let motion = (demand.crowd.min(capacity) + SLICE_OVERHEAD) * unit * steps_a_tick;
        let affordable = (MAX_WORK - self.budget.work).max(0.0) / (motion + births);

        let history =
            if interact { demand.age.ceil().min(slices).min(affordable * HISTORY_SHARE) } else { 0.0 };
        let ticks = needed.max(history).min(affordable.max(LONGEST_FRAME.into())).floor();
        // The births are charged as they are made.
        self.budget.work += ticks * motion;
        (ticks, slice_for(ticks).max(1.0).min(longest))
    }
}
