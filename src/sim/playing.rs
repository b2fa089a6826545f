//! How a pool turns plays into spawns, now or after their delay.

use glam::Vec2;

use super::anchor::BURST_BITS;
use super::burst_params::turns;
use super::delayed::Waiting;
use super::drops::DropCause;
use super::handle::EffectHandle;
use super::pool::Pool;
use super::random::draw;
use super::series::{Series, SeriesLevel};
use super::spawn::Spawn;
use super::state::pack_tint_scale;
use super::work::{HEARD_TICKS, MAX_UNFOLDED};
use crate::effect::parameters::{Clamp, Limits};
use crate::effect::{Burst, Play};

const DELAYS: Limits = Limits::new(0.0, Burst::MAX_LIFE as f64);

impl Pool {
    /// Plays an [`Effect`](crate::Effect), or any bursts, at a point or as a [`Play`] says.
    ///
    /// A value just outside its range is clamped. Particles that do not fit, or whose burst or play is
    /// nonsense, are [dropped](Self::dropped). [`Effect::new`](crate::Effect::new) says what is wrong with a burst.
    #[doc(alias = "spawn")]
    pub fn play(&mut self, effect: &[Burst], play: impl Into<Play>) {
        let series = self.single(play.into());
        self.play_series(effect, series);
    }

    /// As [`play`](Self::play), from a place that moves on at the play's velocity.
    #[cfg(feature = "scene")]
    pub(crate) fn play_moving(&mut self, effect: &crate::effect::Effect, play: Play) {
        let drift = play.velocity.unwrap_or_default();
        let handle = if effect.family.is_local {
            self.hold(EffectHandle::default(), effect, play, drift)
        } else {
            EffectHandle::default()
        };
        let series = self.single(play);
        self.play_series(effect, Series { drift, handle, ..series });
    }

    fn single(&mut self, play: Play) -> Series {
        Series::single(play, play.seed.unwrap_or_else(|| self.next_seed()), self.next_rank())
    }

    /// Emits one particle now, with the burst's look and life, at exactly this place and velocity. A
    /// [`Play`] in place of a point gives it a tint and a scale.
    #[doc(alias = "spawn")]
    pub fn emit(&mut self, burst: &Burst, play: impl Into<Play>, velocity: impl Into<[f32; 2]>) {
        let Some(play) = play.into().with_velocity(velocity).clamped() else {
            return self.drops.add(DropCause::Invalid, 1);
        };
        let (position, velocity) = (play.position, play.velocity.unwrap_or_default());
        let (tint_scale, seed) =
            (pack_tint_scale(play.tint, play.scale), play.seed.unwrap_or_else(|| self.next_seed()));
        let (angle, rank) = (turns(play.angle), self.next_rank());
        let spawn = Spawn {
            position,
            velocity,
            angle,
            tint_scale,
            seed,
            rank,
            axes: play.axes(),
            scatter: 0.0,
            count: 1,
            members: 1,
            ..Spawn::plain()
        };
        let pool = self.runner_of(burst);
        if burst.family().steers {
            pool.set_steered(true);
        }
        pool.spawn(burst, None, spawn, &play, 1);
    }

    pub(super) fn next_seed(&mut self) -> u32 {
        self.random.u32(..)
    }

    pub(super) fn next_rank(&mut self) -> u32 {
        self.rank = self.rank.wrapping_add(1 << BURST_BITS);
        self.rank
    }

    /// Plays that lie far back are left for [`Self::catch_up`].
    pub(super) fn play_series(&mut self, effect: &[Burst], series: Series) {
        let play = series.play.clamped();
        for (i, burst) in effect.iter().enumerate() {
            // The table of kinds checks a burst as it is spawned, but one that unfolds is read before that.
            let clamped = SeriesLevel::Plays.unfolds(burst).then(|| burst.clamped());
            let sound = clamped.as_ref().map_or(Some(burst), Option::as_ref);
            let (Some(play), Some(burst), Some(delay)) = (play, sound, DELAYS.clamp_near(burst.delay.min))
            else {
                self.drops.add(DropCause::Invalid, series.particles(burst));
                continue;
            };
            let (seed, age) = (draw(series.seed, i as u32), series.age - f64::from(delay));
            let handle = if burst.family().is_local { series.handle } else { EffectHandle::default() };
            let series = Series { play, seed, age, handle, rank: series.rank | u32::from(i as u8), ..series };
            self.runner_of(burst).play_burst(burst, series);
        }
    }

    fn play_burst(&mut self, burst: &Burst, series: Series) {
        if burst.family().steers {
            self.set_steered(true);
        }
        if self.is_overdue(series.age) {
            self.overdue.push(self.delayed.enlist(burst, series, self.time.now));
        } else {
            self.play_or_wait(burst, series);
        }
    }

    fn play_or_wait(&mut self, burst: &Burst, series: Series) {
        if let rest @ Series { plays: 1.., .. } = self.play_due(burst, series) {
            let waiting = self.delayed.enlist(burst, rest, self.time.now);
            self.wait(waiting, rest);
        }
    }

    pub(super) fn play_delayed(&mut self) {
        let mut due = std::mem::take(&mut self.due);
        self.delayed.take_due(self.time.now, &mut due);
        for waiting in due.drain(..) {
            let rest =
                self.play_due(&waiting.burst, Series { age: self.time.now - waiting.due, ..waiting.series });
            self.wait(waiting, rest);
        }
        self.due = due;
    }

    /// Queues what is left of a series. Its age is as of now.
    pub(super) fn wait(&mut self, mut waiting: Waiting, rest: Series) {
        (waiting.series, waiting.due) = (rest, self.time.now - rest.age);
        let particles = waiting.particles();
        if particles > 0 && !self.delayed.push(waiting) {
            self.drops.add(DropCause::Delayed, particles);
        }
    }

    /// The pool's ticks from a spawn until its last descendant is gone.
    pub(super) fn span_of(&self, burst: &Burst) -> f64 {
        let span = f64::from(burst.span()) / f64::from(self.params.slowest_ageing());
        if span >= 0.0 { span } else { f64::INFINITY }
    }

    /// The age past which a step of this level leaves nothing alive, and nothing to report.
    pub(super) fn horizon(&self, burst: &Burst, level: SeriesLevel) -> f64 {
        self.span_of(burst) + level.lag(burst) + if burst.family().reports { HEARD_TICKS } else { 0.0 }
    }

    /// Spawns the plays whose time has come, and returns the rest.
    fn play_due(&mut self, burst: &Burst, series: Series) -> Series {
        let series = series.since(self.horizon(burst, series.level));
        let due = Series { plays: series.older_than(0.0), ..series };
        if series.level.unfolds(burst) {
            for play in 0..self.unfoldable(burst, &due) {
                self.play_or_wait(burst, due.skip(play).unfold(burst));
            }
        } else {
            self.spawn_series(burst, &self.with_handle(burst, due), None);
        }
        series.skip(due.plays)
    }

    /// How many of these plays may each become a series. The rest are dropped.
    pub(super) fn unfoldable(&mut self, burst: &Burst, due: &Series) -> u64 {
        let room = if due.is_single { 1 } else { MAX_UNFOLDED.saturating_sub(self.budget.unfolded) };
        let plays = due.plays.min(room);
        self.budget.unfolded += plays;
        self.drops.add(DropCause::Work, Series { plays: due.plays - plays, ..*due }.particles(burst));
        plays
    }

    /// An emitter's local particles are born where it is now, however long ago that was.
    fn with_handle(&self, burst: &Burst, due: Series) -> Series {
        match self.running.get(due.handle) {
            None => Series { handle: EffectHandle::default(), ..due },
            Some(running) if burst.is_local() => {
                let play = Play { velocity: due.play.velocity, ..running.present() };
                Series { play, position_stride: Vec2::ZERO, angle_stride: 0.0, ..due }
            }
            Some(_) => due,
        }
    }
}
