//! The keys of an emitter.

use super::Scene;
use super::record::{Keys, Record};
use crate::effect::{Effect, Play, presets};
use crate::error::{Error, Result, within};
use crate::sim::Emitter;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct EmitterTable {
    pub effect: String,
    pub pool: Option<String>,
    /// As it is at the start.
    pub play: Play,
    pub rate: Option<f32>,
    pub start: f32,
    duration: Option<f32>,
    prewarm: f32,
}

impl EmitterTable {
    /// `None` if it plays only once.
    pub fn build(&self, effect: Effect) -> Result<Option<Emitter>> {
        self.rate.map(|rate| Emitter::sharing(effect, rate)?.with_prewarm(self.prewarm)).transpose()
    }

    /// A time midway between its last play and the one that would follow, so that no rounding of the
    /// steps can gain or lose a play.
    pub fn stop(&self) -> Option<f64> {
        let (rate, prewarm) = (f64::from(self.rate?), f64::from(self.prewarm));
        // A rate of 0.1 is a little more in binary, and must still give 3 plays in 30 ticks.
        let plays = ((f64::from(self.duration?) + prewarm) * rate * (1.0 - f64::from(f32::EPSILON))).ceil();
        Some(f64::from(self.start) + ((plays - 0.5) / rate - prewarm).max(0.0))
    }
}

impl Record for EmitterTable {
    fn blank() -> Self {
        let play = Play::at([0.0; 2]).with_velocity([0.0; 2]);
        Self { effect: String::new(), pool: None, play, rate: None, start: 0.0, duration: None, prewarm: 0.0 }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Play { position, angle, scale, tint, velocity, seed } = &mut self.play;
        keys.required("effect", &mut self.effect);
        keys.key("pool", &mut self.pool);
        keys.key("position", position);
        keys.key("velocity", velocity);
        keys.key("angle", angle);
        keys.key("scale", scale);
        keys.key("tint", tint);
        keys.key("rate", &mut self.rate);
        keys.key("start", &mut self.start);
        keys.key("duration", &mut self.duration);
        keys.key("prewarm", &mut self.prewarm);
        keys.key("seed", seed);
    }

    fn check(&self) -> Result<()> {
        self.play.validate()?;
        within("start", self.start, 0.0..=Scene::MAX_TICKS)?;
        self.duration.map_or(Ok(()), |duration| within("duration", duration, 0.001..=Scene::MAX_TICKS))?;
        // Any effect will do to have the rate and the prewarm judged.
        match self.build(presets::EXPLOSION)? {
            None if self.duration.is_some() => Err(Error::invalid("duration", "needs a `rate`")),
            None if self.prewarm != 0.0 => Err(Error::invalid("prewarm", "needs a `rate`")),
            _ => Ok(()),
        }
    }
}
