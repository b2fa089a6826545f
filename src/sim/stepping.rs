//! How a pool cuts a step into slices that a simulator can take.

use super::backlog::LifeBounds;
use super::burst_params::has;
use super::cpu::Step;
use super::delayed::Waiting;
use super::grid::{Interval, SNAP};
use super::kinds::Kinds;
use super::pool::{Backing, Pool, Simulator, cpu_only, inspect};
use super::slots::RunningEffects;
use super::state::Particle;
use super::work::{Budget, SLICE_OVERHEAD, step_cost};
use crate::effect::Burst;
use crate::error::Result;

/// The fewest ticks between two cuts for plays that compete for room.
const SHORTEST_CONTEST: f64 = 0.25;

/// Whose time a slice moves, and how fast.
pub(super) enum TimeScaling<'a> {
    Steady,
    /// Each particle at the time scale that a closure gives.
    Each(&'a mut dyn FnMut(&Particle) -> f32),
    /// Only the particles that are catching up with the rest.
    Newcomers,
}

impl Pool {
    /// Moves and ages the particles by this many ticks, and removes the dead. A step that is not
    /// above 0 does nothing. One that is very long and costly has [skipped ticks](Self::skipped_ticks).
    #[doc(alias = "update")]
    #[doc(alias = "simulate")]
    pub fn step(&mut self, ticks: f32) {
        self.begin_frame();
        self.step_at(ticks, &mut TimeScaling::Steady);
    }

    /// Steps each particle by `ticks` times its own `time_scale`, where 0 freezes it. Only CPU pools can.
    ///
    /// A step that is cut into slices, as a long one or one with collisions may be, asks again for each slice.
    pub fn step_each(&mut self, ticks: f32, mut time_scale: impl FnMut(&Particle) -> f32) -> Result<()> {
        if self.simulator() == Simulator::Gpu {
            return Err(cpu_only("a time scale from a closure"));
        }
        self.begin_frame();
        self.step_at(ticks, &mut TimeScaling::Each(&mut time_scale));
        Ok(())
    }

    /// Renews the limit on work, and goes back to the simplest physics that will do.
    pub(crate) fn begin_frame(&mut self) {
        self.companion.iter_mut().for_each(|pool| pool.begin_frame());
        self.budget = Budget::default();
        self.set_steered(
            self.params.is_steered == 1
                && (self.delayed.steers() || self.running.steers || self.any_has(has::STEERING)),
        );
    }

    /// Steps toward `ticks` within one frame, for a caller that has plays to make along the way. Returns the ticks
    /// taken: particles that collide must all be there at each whole tick.
    #[cfg(feature = "scene")]
    pub(crate) fn step_to_next_cut(&mut self, ticks: f64) -> f64 {
        let ticks = if self.collides() && !self.budget.is_spent() { self.slice_of(ticks) } else { ticks };
        self.step_at(ticks as f32, &mut TimeScaling::Steady);
        ticks
    }

    pub(super) fn collides(&self) -> bool {
        self.physics.collisions.is_some()
    }

    /// About the most particles that there are, or that those on a device may have become.
    pub(super) fn population(&self) -> f64 {
        match &self.backing {
            Backing::Cpu(cpu) => cpu.len() as f64,
            Backing::Gpu(commands) => {
                let known = self.own_len() as f64 + commands.lock().queued_particles as f64;
                (known * self.largest_family()).min(self.capacity.into())
            }
        }
    }

    fn step_at(&mut self, ticks: f32, scaling: &mut TimeScaling<'_>) {
        self.companion.iter_mut().for_each(|pool| pool.step_at(ticks, scaling));
        let Some(ticks) = (ticks > 0.0).then(|| f64::from(ticks.min(Burst::MAX_LIFE))) else { return };
        let mut left = ticks;
        while left > 0.0 {
            let mut slice = self.slice_of(left);
            if self.budget.is_spent() {
                self.skipped += left - slice;
                slice = left;
            }
            let cost = step_cost(&self.params, self.collides(), slice as f32);
            self.budget.work += (self.population() + SLICE_OVERHEAD) * cost;
            self.budget.ticks += slice;
            self.advance(slice, slice / left, scaling);
            left -= slice;
        }
    }

    /// The most of `ticks` that can be taken at once.
    pub(super) fn slice_of(&self, ticks: f64) -> f64 {
        let longest = f64::from(self.params.longest_step);
        let cut =
            self.to_next_contest().min(if self.collides() { self.time.until_next_tick() } else { longest });
        if ticks - cut < SNAP.into() && ticks <= longest { ticks } else { ticks.min(cut).min(longest) }
    }

    /// The ticks until a single, delayed play that may not fit. It must not get the room of those that die after it.
    fn to_next_contest(&self) -> f64 {
        let may_not_fit =
            |next: &&Waiting| self.population() + next.particles() as f64 > self.capacity.into();
        let next = self.delayed.next_single().filter(may_not_fit);
        next.map_or(f64::INFINITY, |next| (next.due - self.time.now).max(SHORTEST_CONTEST))
    }

    /// Takes one slice, in which running effects go this share of their way, and then makes the plays that fell due in it.
    pub(super) fn advance(&mut self, ticks: f64, share: f64, scaling: &mut TimeScaling<'_>) {
        let newcomers = matches!(scaling, TimeScaling::Newcomers);
        if !newcomers {
            let time_scales = self.running.travel(ticks as f32, share as f32);
            if time_scales != self.params.time_scales {
                self.change_params(|params| params.time_scales = time_scales);
            }
        }
        let tick = self.time.tick();
        let interval = self.time.advance(ticks, &self.params);
        let mut slowest = if newcomers { 0.0 } else { 1.0f32 };
        let has_ticked = self.time.tick() > tick;
        let orders = if newcomers { 0 } else { self.running.orders };
        let (backing, step, kinds, running) = self.for_step(interval, orders);
        let params = step.params;
        match backing {
            Backing::Cpu(cpu) => {
                if let TimeScaling::Each(time_scale) = scaling {
                    cpu.step_each(&step, |state| {
                        // Unlike `clamp`, `max` takes a NaN to 0.
                        let scale = time_scale(&inspect(state, kinds, params)).max(0.0);
                        slowest = slowest.min(scale);
                        scale.min(Self::MAX_TIME_SCALE)
                    });
                } else {
                    cpu.step(&step);
                }
                if has_ticked {
                    cpu.collide(&step, !matches!(scaling, TimeScaling::Each(_)));
                }
            }
            Backing::Gpu(commands) => {
                commands.lock().step(params, interval, newcomers, orders, running.for_step())
            }
        }
        let ageing = ticks * f64::from(self.params.slowest_ageing() * slowest);
        self.clock.now += ageing;
        if !newcomers {
            self.running.age(ageing, &mut self.kinds, self.clock);
        }
        self.clock.settled = match &self.backing {
            Backing::Cpu(_) => self.clock.now,
            Backing::Gpu(commands) => commands.lock().settled,
        };
        self.shorten_backlog();
        self.touch();
        self.play_delayed();
        if !newcomers {
            self.drive_running(ticks);
        }
    }

    /// The simulator, and beside it all that it reads.
    pub(super) fn for_step(
        &mut self,
        interval: Interval,
        orders: u32,
    ) -> (&mut Backing, Step<'_>, &Kinds, &RunningEffects) {
        let Self { backing, params, local_params, physics, kinds, running, events, .. } = self;
        let (bursts, burst_params, directives) = (&kinds.bursts, &kinds.params, &running.directives);
        (
            backing,
            Step {
                params,
                local_params,
                physics,
                bursts,
                burst_params,
                interval,
                directives,
                orders,
                events,
            },
            kinds,
            running,
        )
    }

    fn shorten_backlog(&mut self) {
        let Backing::Gpu(commands) = &self.backing else { return };
        if commands.lock().is_backlog() {
            let bounds = LifeBounds {
                kinds: &self.kinds,
                span: self.living().map(Burst::span).fold(0.0, f32::max),
                family: self.largest_family(),
                reports: self.living().any(|burst| burst.report.is_some()),
                live: self.own_len() as f64,
                capacity: self.capacity.into(),
            };
            self.skipped += commands.lock().shorten(&bounds);
        }
    }
}
