//! An emitter as a scene describes it.

use super::burst::Burst;
use super::parameters::parameters;
use super::play::Play;
use crate::error::{Error, Result};

/// The most plays a tick.
pub(crate) const MAX_RATE: f32 = Burst::MAX_RATE;
/// The latest start, and the longest duration.
pub(crate) const MAX_TICKS: f32 = Burst::MAX_DURATION;

parameters! {
    /// Which effect a scene plays, where, when and how often. Its parameters include those of its [`Play`].
    ///
    /// ```
    /// use emberlight::{EmitterSettings, Play};
    ///
    /// let torch = EmitterSettings::new("fire", [160.0, 120.0]).with_rate(1.0).with_prewarm(60.0);
    /// assert_eq!((torch.effect(), torch.play()), ("fire", Play::at([160.0, 120.0])));
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct EmitterSettings {
        Spawn {
            /// The name of one of the scene's effects, or of a preset.
            effect, with_effect: String = String::new(), required true;
            /// The name of one of the scene's pools, in place of the default one.
            pool, with_pool: Option<String> = None;
        }
        Timing {
            /// How often it plays. The first play is at its start. Without it, it plays once.
            #[doc(alias = "spawn rate")]
            rate, with_rate: Option<f32> = None, unit PerTick, in 0.0..=MAX_RATE;
            /// When it starts.
            start, with_start: f32 = 0.0, unit Ticks, in 0.0..=MAX_TICKS;
            /// With a `rate`, it plays until just before this much time has passed.
            duration, with_duration: Option<f32> = None, unit Ticks, in 0.001..=MAX_TICKS as f64;
            /// With a `rate`, it starts as if it had already run for this long, and had come along its `velocity`.
            prewarm, with_prewarm: f32 = 0.0, unit Ticks, in 0.0..=Burst::MAX_LIFE;
        }
    }
    includes play: Play;
    rules EmitterSettings::check_needs_rate;
}

impl EmitterSettings {
    /// Plays the effect of this name once, as the scene starts, at a point or as a [`Play`] says.
    pub fn new(effect: impl Into<String>, play: impl Into<Play>) -> Self {
        Self::DEFAULT.with_effect(effect).with_play(play)
    }

    /// Where and how it plays at its start.
    #[must_use]
    pub fn with_play(self, play: impl Into<Play>) -> Self {
        Self { play: play.into(), ..self }
    }

    /// Where and how it plays at its start.
    pub const fn play(&self) -> Play {
        self.play
    }

    fn check_needs_rate(&self) -> Result<()> {
        match self.rate {
            None if self.duration.is_some() => Err(Error::invalid("duration", "needs a `rate`")),
            None if self.prewarm != 0.0 => Err(Error::invalid("prewarm", "needs a `rate`")),
            _ => Ok(()),
        }
    }
}
