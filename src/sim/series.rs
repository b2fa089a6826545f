//! A run of plays, as an emitter makes them.

use glam::Vec2;

use crate::effect::Play;

/// A play this many ticks ahead is due, so that steps which sum a rounding error short do not hold it back.
pub(crate) const ALLOWANCE: f64 = 1e-4;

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
    /// Whether it is one play, and no emitter's.
    pub is_single: bool,
}

impl Series {
    /// One play, now.
    pub fn single(play: Play, seed: u32) -> Self {
        let (position_stride, angle_stride) = (Vec2::ZERO, 0.0);
        Self {
            play,
            seed,
            first: 0,
            plays: 1,
            age: 0.0,
            interval: 1.0,
            position_stride,
            angle_stride,
            is_single: true,
        }
    }

    /// The series without its first `plays`.
    pub fn skip(mut self, plays: u32) -> Self {
        self.play.position += self.position_stride * plays as f32;
        self.play.angle += self.angle_stride * plays as f32;
        self.age -= self.interval * f64::from(plays);
        self.first = self.first.wrapping_add(plays);
        self.plays -= plays;
        self
    }

    /// The series without the plays that are more than `age` ticks old.
    pub fn since(self, age: f64) -> Self {
        self.skip(self.older_than(age + 2.0 * ALLOWANCE))
    }

    /// How many of the plays happened at least `age` ticks ago.
    pub fn older_than(&self, age: f64) -> u32 {
        let lead = self.age - age + ALLOWANCE;
        if lead < 0.0 { 0 } else { ((lead / self.interval + 1.0) as u32).min(self.plays) }
    }
}
