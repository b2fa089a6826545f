//! Emitters: an effect played at a steady rate, along the path that something travels.

use glam::Vec2;

use super::burst_params::turns;
use super::handle::EffectHandle;
use super::pool::Pool;
use super::series::Series;
use crate::effect::parameters::{Clamp, Parameters};
use crate::effect::{Burst, Effect, EmitterSettings, Play, emitter};
use crate::error::Result;

/// Plays an effect at an exact rate, spread along the path travelled and staggered in age, so that a
/// trail is even at any frame rate. Its particles belong to the pool, and outlive it.
///
/// ```
/// use emberlight::{Emitter, Play, Pool, presets};
///
/// let mut pool = Pool::default();
/// let mut thruster = Emitter::new(&presets::THRUSTER, 1.0)?;
/// for frame in 0..60 {
///     let ship = Play::at([2.0 * frame as f32, 100.0]).with_angle(0.0);
///     pool.step(1.0);
///     thruster.step(&mut pool, ship, 1.0);
/// }
/// assert!(pool.len() > 30);
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Emitter {
    effect: Effect,
    rate: f64,
    /// Plays that must fall due before the next one is made: 0 for at once.
    wait: f64,
    prewarm: f32,
    last: Option<Play>,
    seed: Option<u32>,
    rank: Option<u32>,
    played: u32,
    /// What its local particles follow, and the velocity at which that goes on between its steps.
    handle: UnsharedHandle,
    pub(crate) drift: Vec2,
}

/// The clone of an emitter has no particles yet, and must not move those of the original.
#[derive(Debug, Default)]
struct UnsharedHandle(EffectHandle);

impl Clone for UnsharedHandle {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Emitter {
    /// The most plays a tick.
    pub const MAX_RATE: f32 = emitter::MAX_RATE;

    /// An emitter that plays an [`Effect`], or any bursts, `rate` times a tick. The first play is at
    /// the start of its first step.
    pub fn new(effect: &[Burst], rate: f32) -> Result<Self> {
        Self::sharing(Effect::new(effect.iter().cloned())?, rate)
    }

    /// A copy for a [copy](Pool::try_clone) of its pool. Unlike a clone, it holds the same local particles.
    #[cfg(feature = "scene")]
    pub(crate) fn twin(&self) -> Self {
        Self { handle: UnsharedHandle(self.handle.0), ..self.clone() }
    }

    pub(crate) fn sharing(effect: Effect, rate: f32) -> Result<Self> {
        let mut emitter = Self {
            effect,
            rate: 0.0,
            wait: 0.0,
            prewarm: 0.0,
            last: None,
            seed: None,
            rank: None,
            played: 0,
            handle: UnsharedHandle::default(),
            drift: Vec2::ZERO,
        };
        emitter.set_rate(rate).map(|()| emitter)
    }

    /// Starts as if it had been emitting for this many ticks. It came to its first place at the
    /// [velocity](Play::with_velocity) of its first play, or else stood there.
    pub fn with_prewarm(self, prewarm: f32) -> Result<Self> {
        clamp("prewarm", prewarm).map(|prewarm| Self { prewarm, ..self })
    }

    /// Changes the plays a tick; 0 pauses. Nothing is saved up while it is low. A pause ends its ribbons.
    pub fn set_rate(&mut self, rate: f32) -> Result<()> {
        self.rate = clamp("rate", rate)?.into();
        self.rank = self.rank.filter(|_| self.rate > 0.0);
        Ok(())
    }

    /// Changes what is played from now on, and keeps the rhythm and the path.
    pub fn set_effect(&mut self, effect: &[Burst]) -> Result<()> {
        Effect::new(effect.iter().cloned()).map(|effect| self.effect = effect)
    }

    /// Makes the next step a jump: nothing is spawned between the last place and the new one, and no ribbon joins them.
    pub fn teleport(&mut self) {
        (self.last, self.rank) = (None, None);
    }

    /// Emits for the `ticks` that have just passed, in which it moved straight to `play`. Call it
    /// after the pool's [`step`](Pool::step) for the same ticks.
    pub fn step(&mut self, pool: &mut Pool, play: impl Into<Play>, ticks: f32) {
        self.request(pool, play.into(), ticks);
        pool.catch_up();
    }

    /// As [`step`](Self::step), but overdue plays wait for [`Pool::catch_up`], so that several emitters' run together.
    pub(crate) fn request(&mut self, pool: &mut Pool, play: Play, ticks: f32) {
        let ticks = if ticks > 0.0 { ticks.min(Burst::MAX_LIFE) } else { 0.0 };
        let (last, prewarm) = (self.last.filter(|_| ticks > 0.0), std::mem::take(&mut self.prewarm));
        self.last = play.clamped();
        if let Some(play) =
            self.last.filter(|_| self.effect.family.is_local || !pool.is_finished(self.handle.0))
        {
            self.handle.0 = pool.hold(self.handle.0, &self.effect, play, self.drift);
        }
        let from = if prewarm > 0.0 {
            Play { position: play.position - play.velocity.unwrap_or_default() * (ticks + prewarm), ..play }
        } else {
            last.unwrap_or(play)
        };
        self.emit_along(pool, from, play, f64::from(ticks) + f64::from(prewarm));
    }

    fn emit_along(&mut self, pool: &mut Pool, from: Play, to: Play, ticks: f64) {
        let due = self.rate * ticks - self.wait;
        // Steps that sum a rounding error short of a play must not hold it back.
        let allowance = (self.rate * 1e-5).min(0.01);
        if self.rate == 0.0 || due + allowance < 0.0 {
            self.wait = -due;
            return;
        }
        let plays = (due + allowance).floor() + 1.0;
        self.wait = plays - due;
        // A count too large to hold loses its oldest plays, which are the likeliest to be over.
        let age = (due - (plays - f64::from(u32::MAX)).max(0.0)) / self.rate;
        if plays > u32::MAX.into() {
            let span = self.effect.iter().map(|burst| pool.span_of(burst)).fold(0.0, f64::max);
            pool.skipped += (span.min(ticks) - age).max(0.0);
        }

        let (path, turn) = (to.position - from.position, 360.0 * turns(to.angle - from.angle));
        let share = |span: f64| if ticks > 0.0 { (span / ticks).min(1.0) as f32 } else { 0.0 };
        let interval = self.rate.recip().min(f64::from(f32::MAX));
        let play = Play {
            position: to.position - path * share(age),
            angle: to.angle - turn * share(age),
            velocity: to.velocity.or(Some(path / (ticks as f32).max(1e-6))),
            ..to
        };
        let seed = to.seed.unwrap_or_else(|| *self.seed.get_or_insert_with(|| pool.next_seed()));
        let series = Series {
            first: self.played,
            plays: (plays as u32).into(),
            age,
            interval,
            position_stride: path * share(interval),
            angle_stride: turn * share(interval),
            handle: self.handle.0,
            is_single: false,
            ..Series::single(play, seed, *self.rank.get_or_insert_with(|| pool.next_rank()))
        };
        self.played = self.played.wrapping_add(series.plays as u32);
        pool.play_series(&self.effect, series);
    }
}

fn clamp(name: &'static str, number: f32) -> Result<f32> {
    EmitterSettings::parameter(name)?.limits.try_clamp(name, number)
}
