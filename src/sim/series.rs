//! A run of plays, as an emitter makes them.

use glam::Vec2;

use crate::effect::Play;

/// Plays more ticks ago than this come from a prewarm or a leap, and not from an ordinary frame.
pub(super) const LONG_AGO: f32 = 8.0;

/// Plays of an effect, evenly spaced along a path and in time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    pub play: Play,
    pub seed: u32,
    /// How many plays from this seed came before.
    pub first: u32,
    pub plays: u32,
    /// Ticks since the first; negative while it is still to come.
    pub age: f64,
    /// Ticks between plays.
    pub interval: f64,
    pub position_stride: Vec2,
    pub angle_stride: f32,
}

impl Series {
    /// The series without its first `plays`.
    pub fn skip(mut self, plays: u32) -> Self {
        self.play.position += self.position_stride * plays as f32;
        self.play.angle += self.angle_stride * plays as f32;
        self.age -= self.interval * f64::from(plays);
        self.first = self.first.wrapping_add(plays);
        self.plays -= plays;
        self
    }

    /// How many of the plays happened at least `age` ticks ago.
    pub fn older_than(&self, age: f64) -> u32 {
        // The allowance keeps steps that sum a rounding error short from holding a play back.
        let lead = self.age - age + 1e-4;
        if lead < 0.0 { 0 } else { ((lead / self.interval + 1.0) as u32).min(self.plays) }
    }
}
