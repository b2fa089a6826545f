//! How a pool turns plays into spawns, now or after their delay.

use bytemuck::Zeroable;
use glam::Vec2;

use super::burst_params::turns;
use super::cpu::Step;
use super::pool::{Backing, Pool};
use super::random::draw;
use super::series::{LONG_AGO, Series};
use super::spawn::Spawn;
use super::state::pack_tint_scale;
use crate::effect::parameters::Parameters;
use crate::effect::{Burst, Play};
use crate::revision::Revision;

/// The most bursts waiting out a delay.
const MAX_DELAYED: usize = 65_536;

impl Pool {
    /// Plays an [`Effect`](crate::Effect), or any bursts, at a point or as a [`Play`] says.
    ///
    /// Particles that do not fit, or whose burst or play is invalid, are [dropped](Self::dropped).
    /// [`Effect::new`](crate::Effect::new) says what is wrong with a burst.
    #[doc(alias = "spawn")]
    pub fn play(&mut self, effect: &[Burst], play: impl Into<Play>) {
        let play = play.into();
        let seed = play.seed.unwrap_or_else(|| self.next_seed());
        let (position_stride, angle_stride) = (Vec2::ZERO, 0.0);
        let once =
            Series { play, seed, first: 0, plays: 1, age: 0.0, interval: 1.0, position_stride, angle_stride };
        self.play_series(effect, once);
    }

    /// Emits one particle now, with the burst's look and life, at exactly this place and velocity. A
    /// [`Play`] in place of a point gives it a tint and a scale.
    #[doc(alias = "spawn")]
    pub fn emit(&mut self, burst: &Burst, play: impl Into<Play>, velocity: impl Into<[f32; 2]>) {
        let play = play.into().with_velocity(velocity);
        if play.validate().is_err() {
            return self.count_dropped(1);
        }
        let (position, velocity) = (play.position, play.velocity.unwrap_or_default());
        let (tint_scale, seed) =
            (pack_tint_scale(play.tint, play.scale), play.seed.unwrap_or_else(|| self.next_seed()));
        self.spawn(burst, Spawn { position, velocity, tint_scale, seed, count: 1, ..Spawn::zeroed() }, 1);
    }

    pub(super) fn next_seed(&mut self) -> u32 {
        self.random.u32(..)
    }

    pub(super) fn play_series(&mut self, effect: &[Burst], series: Series) {
        let valid = series.play.validate().is_ok();
        for (i, burst) in effect.iter().enumerate() {
            let (seed, age) = (draw(series.seed, i as u32), series.age - f64::from(burst.delay));
            if !valid || !(0.0..=Burst::MAX_LIFE).contains(&burst.delay) {
                self.count_dropped(u64::from(series.plays) * u64::from(burst.count));
                continue;
            }
            let rest = self.play_due(burst, Series { seed, age, ..series });
            if rest.plays > 0 && self.delayed.len() < MAX_DELAYED {
                self.delayed.push((burst.clone(), rest));
            } else {
                self.count_dropped(u64::from(rest.plays) * u64::from(burst.count));
            }
        }
    }

    /// Spawns the plays whose time has come, and returns the rest.
    fn play_due(&mut self, burst: &Burst, series: Series) -> Series {
        // After a prewarm or a long step, the oldest plays would leave nothing alive.
        let span = f64::from(burst.span()) / f64::from(self.params.ageing * self.params.slowest_band());
        let mut series = if span >= 0.0 { series.skip(series.older_than(span + 1.0)) } else { series };
        // Many of the rest are dead too, and hold their slots until their batch is done.
        let batch = series.older_than(0.0).div_ceil(if series.age > LONG_AGO.into() { 32 } else { 1 });
        while let due @ 1.. = series.older_than(0.0).min(batch) {
            let play = series.play;
            let spawn = Spawn {
                position: play.position,
                position_stride: series.position_stride,
                velocity: play.velocity.unwrap_or_default() * burst.inherit,
                age: series.age as f32,
                age_stride: -series.interval as f32,
                angle: turns(play.angle),
                angle_stride: series.angle_stride / 360.0,
                scale: play.scale,
                tint_scale: pack_tint_scale(play.tint, play.scale),
                count: burst.count,
                seed: series.seed,
                first: series.first.wrapping_mul(burst.count),
                ..Spawn::zeroed()
            };
            self.spawn(burst, spawn, u64::from(due) * u64::from(burst.count));
            series = series.skip(due);
        }
        series
    }

    fn spawn(&mut self, burst: &Burst, spawn: Spawn, wanted: u64) {
        let kind = self.kinds.number(burst, self.clock).or_else(|| {
            let Backing::Cpu(cpu) = &self.backing else { return None };
            self.kinds.expire_extinct(|kind| cpu.has_any(kind));
            self.kinds.number(burst, self.clock)
        });
        let Some(kind) = kind else { return self.count_dropped(wanted) };
        let spawn = Spawn { kind, total: wanted.min(Self::MAX_CAPACITY as u64) as u32, ..spawn };
        let taken = match &mut self.backing {
            Backing::Cpu(cpu) => {
                cpu.spawn(&spawn, &Step::new(&self.params, &self.physics, &self.kinds.params, 0.0, 0));
                spawn.total
            }
            Backing::Gpu(commands) => commands.spawn(spawn, &self.params, self.capacity),
        };
        self.count_dropped(wanted - u64::from(taken));
        self.revision = Revision::next();
    }

    fn count_dropped(&mut self, particles: u64) {
        self.dropped = self.dropped.saturating_add(particles);
    }

    pub(super) fn play_delayed(&mut self, ticks: f32) {
        let mut delayed = std::mem::take(&mut self.delayed);
        delayed.retain_mut(|(burst, series)| {
            *series = self.play_due(burst, Series { age: series.age + f64::from(ticks), ..*series });
            series.plays > 0
        });
        self.delayed = delayed;
    }
}
