//! How a pool turns plays into spawns, now or after their delay.

use bytemuck::Zeroable;
use glam::Vec2;

use super::anchor::BURST_BITS;
use super::burst_params::turns;
use super::cpu::Step;
use super::delayed::Waiting;
use super::drops::DropCause;
use super::pool::{Backing, Pool};
use super::random::draw;
use super::series::{Series, Stage};
use super::spawn::Spawn;
use super::state::pack_tint_scale;
use super::work::{MAX_UNFOLDED, max_expired};
use crate::effect::parameters::{Clamp, Limits};
use crate::effect::{Burst, Play};
use crate::revision::Revision;

const DELAYS: Limits = Limits::new(0.0, Burst::MAX_LIFE as f64);

impl Pool {
    /// Plays an [`Effect`](crate::Effect), or any bursts, at a point or as a [`Play`] says.
    ///
    /// A value just outside its range is clamped. Particles that do not fit, or whose burst or play is
    /// nonsense, are [dropped](Self::dropped). [`Effect::new`](crate::Effect::new) says what is wrong with a burst.
    #[doc(alias = "spawn")]
    pub fn play(&mut self, effect: &[Burst], play: impl Into<Play>) {
        self.play_moving(effect, play.into(), Vec2::ZERO);
    }

    /// As [`play`](Self::play), from a place that moves on at `drift` while its bursts repeat.
    pub(crate) fn play_moving(&mut self, effect: &[Burst], play: Play, drift: Vec2) {
        let (seed, rank) = (play.seed.unwrap_or_else(|| self.next_seed()), self.next_rank());
        self.play_series(effect, Series { drift, ..Series::single(play, seed, rank) });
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
            count: 1,
            members: 1,
            ..Spawn::zeroed()
        };
        let pool = self.runner_of(burst);
        if burst.family_steers() {
            pool.set_steered(true);
        }
        pool.spawn(burst, spawn, play.to, 1);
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
            let clamped = Stage::Plays.unfolds(burst).then(|| burst.clamped());
            let sound = clamped.as_ref().map_or(Some(burst), Option::as_ref);
            let (Some(play), Some(burst), Some(delay)) = (play, sound, DELAYS.clamp_near(burst.delay.min))
            else {
                self.drops.add(DropCause::Invalid, series.particles(burst));
                continue;
            };
            let (seed, age) = (draw(series.seed, i as u32), series.age - f64::from(delay));
            let series = Series { play, seed, age, rank: series.rank | u32::from(i as u8), ..series };
            self.runner_of(burst).play_burst(burst, series);
        }
    }

    fn play_burst(&mut self, burst: &Burst, series: Series) {
        if burst.family_steers() {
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

    /// Spawns the plays whose time has come, and returns the rest.
    fn play_due(&mut self, burst: &Burst, series: Series) -> Series {
        // The oldest plays of a long frame may leave nothing alive.
        let series = series.since(self.span_of(burst) + series.stage.lag(burst));
        let (play, due, count) = (series.play, series.older_than(0.0), series.stage.count(burst));
        if series.stage.unfolds(burst) {
            self.unfold(burst, Series { plays: due, ..series });
        } else if due > 0 {
            let [own, aimed] = play.to.map_or([Vec2::ZERO; 2], |to| [burst.to.into(), to]);
            let along = burst.along.clamp(0.0, 1.0);
            let spawn = Spawn {
                position: play.position,
                own_offset: -own * along,
                world_offset: aimed * along,
                position_stride: series.position_stride,
                velocity: play.velocity.unwrap_or_default() * burst.inherit,
                age: series.age as f32,
                age_stride: -series.interval as f32,
                angle: turns(play.angle),
                angle_stride: series.angle_stride / 360.0,
                scale: play.scale,
                tint_scale: pack_tint_scale(play.tint, play.scale),
                count,
                members: if let Stage::Births(members) = series.stage { members } else { count },
                seed: series.seed,
                rank: series.rank,
                first: series.first.wrapping_mul(count),
                ..Spawn::zeroed()
            };
            self.spawn(burst, spawn, play.to, due.saturating_mul(count.into()));
        }
        series.skip(due)
    }

    /// Makes a series of each of these plays.
    fn unfold(&mut self, burst: &Burst, due: Series) {
        let room = if due.is_single { 1 } else { MAX_UNFOLDED.saturating_sub(self.budget.unfolded) };
        let plays = due.plays.min(room);
        self.budget.unfolded += plays;
        self.drops.add(DropCause::Work, Series { plays: due.plays - plays, ..due }.particles(burst));
        for play in 0..plays {
            self.play_or_wait(burst, due.skip(play).unfold(burst));
        }
    }

    pub(super) fn kind_of(&mut self, burst: &Burst) -> Result<u32, DropCause> {
        self.kinds.number(burst, self.clock).or_else(|cause| {
            let (DropCause::Kinds, Backing::Cpu(cpu)) = (cause, &self.backing) else { return Err(cause) };
            self.kinds.expire_extinct(|kind| cpu.has_any(kind));
            self.kinds.number(burst, self.clock)
        })
    }

    fn spawn(&mut self, burst: &Burst, spawn: Spawn, to: Option<Vec2>, wanted: u64) {
        let kind = match self.kind_of(burst) {
            Ok(kind) => kind,
            Err(cause) => return self.drops.add(cause, wanted),
        };
        // No simulator would try more than these.
        let total = wanted.min((self.capacity + max_expired(self.capacity)).into());
        let (spawn, interval) = (Spawn { kind, total: total as u32, ..spawn }, self.time.interval());
        let cause = match &mut self.backing {
            Backing::Cpu(cpu) => {
                let (params, physics, burst_params) = (&self.params, &self.physics, &self.kinds.params);
                cpu.spawn(&spawn, to, &Step { params, physics, burst_params, interval });
                if cpu.len() < self.capacity as usize { DropCause::Work } else { DropCause::Capacity }
            }
            Backing::Gpu(commands) => {
                if !commands.lock().spawn(spawn, &self.params, interval) {
                    self.drops.add(DropCause::Queue, total);
                }
                // The device will refuse the last of `total` for the same cause.
                let starts_dead = spawn.age * self.params.ageing >= burst.life.max;
                if starts_dead { DropCause::Work } else { DropCause::Capacity }
            }
        };
        self.budget.work += total as f64;
        self.drops.add(cause, wanted - total);
        self.lease.renew();
        self.revision = Revision::next();
    }
}
