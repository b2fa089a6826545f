//! What a game can do with an effect that it holds.

use super::directive::order;
use super::drops::DropCause;
use super::handle::{EffectHandle, MAX_RUNNING};
use super::pool::Pool;
use super::running::{Phase, Running};
use crate::color::Color;
use crate::effect::parameters::{Clamp, Limits};
use crate::effect::{Burst, Effect, Play};

const TIME_SCALES: Limits = Limits::new(0.0, Pool::MAX_TIME_SCALE as f64);
const REPEATS: Limits = Limits::new(0.0, Burst::MAX_RATE as f64);
const OPACITIES: Limits = Limits::new(0.0, 1.0);
const RATE_SCALES: Limits = Limits::new(0.0, RunningEffect::MAX_RATE_SCALE as f64);

impl Pool {
    /// The most effects that run at once.
    pub const MAX_RUNNING: usize = MAX_RUNNING;

    /// Plays an effect as [`play`](Self::play) does, and returns a handle by which to [change](Self::effect) it.
    ///
    /// ```
    /// use emberlight::{Pool, presets};
    ///
    /// let mut pool = Pool::default();
    /// let torch = pool.start(&presets::CAMPFIRE, [40.0, 60.0]);
    /// for frame in 0..60 {
    ///     pool.effect(torch).set_position([40.0 + frame as f32, 60.0]);
    ///     pool.step(1.0);
    /// }
    /// pool.effect(torch).stop();
    /// pool.step(240.0);
    /// assert!(pool.is_finished(torch) && pool.is_empty());
    /// ```
    ///
    /// If the play is nonsense or too many effects run, the particles are [dropped](Self::dropped), and the handle is stale.
    #[doc(alias = "spawn")]
    pub fn start(&mut self, effect: &Effect, play: impl Into<Play>) -> EffectHandle {
        self.start_with(effect, play.into().clamped(), None)
    }

    /// As [`start`](Self::start), but each burst that has no [`rate`](Burst::with_rate) repeats at this one. It is for
    /// effects that were made for an [`Emitter`](crate::Emitter), such as [`FIRE`](crate::presets::FIRE).
    pub fn start_repeating(&mut self, effect: &Effect, play: impl Into<Play>, rate: f32) -> EffectHandle {
        let rate = REPEATS.clamp_near(rate);
        self.start_with(effect, rate.and(play.into().clamped()), rate)
    }

    /// There is no `play` if it is nonsense.
    fn start_with(&mut self, effect: &Effect, play: Option<Play>, repeat: Option<f32>) -> EffectHandle {
        let handle = self.running.vacancy();
        let (Some(play), Some(handle)) = (play, handle) else {
            let cause = if play.is_none() { DropCause::Invalid } else { DropCause::Running };
            self.drops.add(cause, effect.iter().map(|burst| u64::from(burst.count.max)).sum());
            return EffectHandle::default();
        };
        let (seed, rank) = (play.seed.unwrap_or_else(|| self.next_seed()), self.next_rank());
        self.open(handle, play, effect.family, |running| {
            (running.effect, running.repeat) = (Some(effect.clone()), repeat);
            (running.seed, running.rank) = (seed, rank);
        });
        self.companion.iter_mut().for_each(|pool| pool.begin(handle));
        self.begin(handle);
        handle
    }

    /// The running effect of a handle, to change it. With a stale handle, nothing that is asked of it happens.
    pub fn effect(&mut self, handle: EffectHandle) -> RunningEffect<'_> {
        RunningEffect { pool: self, handle }
    }

    /// Whether an effect has been killed, or has no more to spawn and the longest lives of its particles have run out.
    /// So one with immortal particles never finishes by itself, even if walls have taken them all.
    /// It is true for a stale handle. Both simulators answer alike, and at once.
    #[doc(alias = "is_done")]
    pub fn is_finished(&self, handle: EffectHandle) -> bool {
        self.parts().all(|part| part.running.get(handle).is_none_or(Running::is_finished))
    }

    /// For each pair, starts the running effects of the first again as the second, with their handles and all that
    /// has been set on them. Their particles live on, unless any could be immortal. Those that have nothing left to spawn and will end by themselves are left to do so.
    ///
    /// An effect is known by its identity, which its clones share, and not by its values.
    pub fn replace_effects<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a Effect, &'a Effect)>) {
        for (old, new) in pairs {
            for slot in 0..self.running.slots.len() {
                let running = &self.running.slots[slot];
                let (handle, is_old) = (running.handle, running.effect.as_ref().is_some_and(|it| it.is(old)));
                if is_old && self.parts().filter_map(|part| part.running.get(handle)).any(Running::goes_on) {
                    self.restart(handle, new);
                }
            }
        }
    }

    fn restart(&mut self, handle: EffectHandle, effect: &Effect) {
        let old = &self.running.slots[handle.slot()];
        let &Running { play, time_scale, is_paused, rate, opacity, repeat, seed, rank, .. } = old;
        let has_immortals = old.has_immortals();
        // The companion may not have had it so far.
        self.open(handle, play, effect.family, |running| {
            (running.time_scale, running.is_paused, running.rate, running.opacity) =
                (time_scale, is_paused, rate, opacity);
            (running.repeat, running.seed, running.rank) = (repeat, seed, rank);
        });
        self.change(handle, |running| {
            // Any order brings the directive of a new twin up to date.
            let orders = if has_immortals { running.kill() } else { order::TINT };
            running.tracks.clear();
            (running.phase, running.effect) = (Phase::Restarting, Some(effect.clone()));
            orders
        });
    }
}

/// An effect that runs in a pool, from [`Pool::effect`].
///
/// What a change does to living particles shows in the next picture. The next step moves the effect to its new place in
/// a straight line, and spreads its births along that way.
///
/// As with [`Pool::play`], a value just outside its range is clamped. A change to nonsense is not made,
/// and counts as one particle [dropped](Pool::dropped_by) for [`DropCause::Invalid`].
#[derive(Debug)]
pub struct RunningEffect<'a> {
    pool: &'a mut Pool,
    handle: EffectHandle,
}

impl RunningEffect<'_> {
    /// The most that its rates can be multiplied by.
    pub const MAX_RATE_SCALE: f32 = 1000.0;

    /// Replaces its whole place and look. Its seed stays.
    pub fn set_play(&mut self, play: impl Into<Play>) -> &mut Self {
        let play = play.into();
        self.update(|_| play)
    }

    /// Moves it.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) -> &mut Self {
        self.update(|play| play.with_position(position))
    }

    /// Turns it to this angle, the shorter way round.
    pub fn set_angle(&mut self, degrees: f32) -> &mut Self {
        self.update(|play| play.with_angle(degrees))
    }

    /// [Mirrors](Play::with_flip) it.
    pub fn set_flip(&mut self, flip: [bool; 2]) -> &mut Self {
        self.update(|play| play.with_flip(flip))
    }

    /// [Scales](Play::with_scale) its local particles, and all that are born from now on.
    pub fn set_scale(&mut self, scale: f32) -> &mut Self {
        self.update(|play| play.with_scale(scale))
    }

    /// [Stretches](Play::with_stretch) the places of its local particles, their arcs and beams, and all that is born from
    /// now on.
    pub fn set_stretch(&mut self, stretch: impl Into<[f32; 2]>) -> &mut Self {
        self.update(|play| play.with_stretch(stretch))
    }

    /// Tints all its particles, also those that are alive.
    pub fn set_tint(&mut self, tint: Color) -> &mut Self {
        self.update(|play| play.with_tint(tint))
    }

    /// Fades all of it, from 1 to 0: its light, its matter and its distortion.
    #[doc(alias = "fade")]
    pub fn set_opacity(&mut self, opacity: f32) -> &mut Self {
        if let Some(opacity) = self.checked(OPACITIES, opacity) {
            let change = |running: &mut Running| std::mem::replace(&mut running.opacity, opacity) != opacity;
            self.pool.change(self.handle, |running| if change(running) { order::TINT } else { 0 });
        }
        self
    }

    /// Aims its beams and bolts, also those that are alive, and its local particles that are `along` them. This is
    /// the [way](Play::with_to) from it to their far end.
    #[doc(alias = "aim")]
    pub fn set_to(&mut self, to: impl Into<[f32; 2]>) -> &mut Self {
        self.update(|play| play.with_to(to))
    }

    /// Puts it somewhere at once. Nothing is born on the way there, and no ribbon joins the two places.
    pub fn teleport(&mut self, position: impl Into<[f32; 2]>) -> &mut Self {
        self.set_position(position).break_ribbons();
        self.set(|running| running.from.0 = running.play.position)
    }

    /// Freezes its particles and its births, or lets them go on. While it is paused, it can still be moved.
    pub fn set_paused(&mut self, is_paused: bool) -> &mut Self {
        self.set(|running| running.is_paused = is_paused)
    }

    /// Runs all its time at this speed, up to [`Pool::MAX_TIME_SCALE`]. It starts at 1.
    pub fn set_time_scale(&mut self, time_scale: f32) -> &mut Self {
        let Some(time_scale) = self.checked(TIME_SCALES, time_scale) else { return self };
        self.set(|running| running.time_scale = time_scale)
    }

    /// Multiplies the [`rate`](crate::Burst::with_rate) of its repeating bursts, and leaves their `duration` as it is.
    /// It starts at 1. At 0 nothing repeats, nothing is saved up, and its ribbons end.
    pub fn set_rate_scale(&mut self, scale: f32) -> &mut Self {
        let Some(scale) = self.checked(RATE_SCALES, scale) else { return self };
        if scale == 0.0 && self.pool.running.get(self.handle).is_some_and(|running| running.rate > 0.0) {
            self.break_ribbons();
        }
        self.set(|running| running.rate = scale)
    }

    /// Ends its births for good, and any pause. Its particles live out their lives, and it can be moved until they have. An
    /// immortal one begins a life of 15 ticks, and so fades by its `gain`.
    pub fn stop(&mut self) {
        self.pool.change(self.handle, Running::stop);
    }

    /// Removes it and all its particles at once, with no sub-effects and no events.
    pub fn kill(&mut self) {
        self.pool.change(self.handle, Running::kill);
    }

    fn update(&mut self, change: impl FnOnce(Play) -> Play) -> &mut Self {
        match self.pool.running.get(self.handle).map(|running| change(running.play).clamped()) {
            Some(Some(play)) => self.pool.change(self.handle, |running| running.set_play(play)),
            Some(None) => self.pool.drops.add(DropCause::Invalid, 1),
            None => {}
        }
        self
    }

    fn checked(&mut self, limits: Limits, number: f32) -> Option<f32> {
        let number = self.pool.running.get(self.handle).map(|_| limits.clamp_near(number))?;
        self.pool.drops.add(DropCause::Invalid, number.is_none().into());
        number
    }

    /// For a change that its particles need not follow.
    fn set(&mut self, change: impl Fn(&mut Running)) -> &mut Self {
        self.pool.change(self.handle, |running| {
            change(running);
            0
        });
        self
    }

    /// A ribbon joins the particles of one rank.
    fn break_ribbons(&mut self) {
        if self.pool.running.get(self.handle).is_some() {
            let rank = self.pool.next_rank();
            self.set(|running| running.rank = rank);
        }
    }
}
