//! The births that a running effect still owes, in its own time.

use super::kinds::Kind;
use super::series::{ALLOWANCE, Series, Stage};
use crate::effect::Burst;

/// A series of one burst. Where its plays are is decided only as they fall due.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// The burst's place in the effect.
    pub burst: usize,
    /// The kind that it last spawned.
    pub kind: Option<Kind>,
    series: Series,
    /// The ticks for which it still repeats. A change of rate changes their number, and not their end.
    lasts: f64,
    /// The ticks of the last step that came after that end.
    idle: f64,
}

impl Track {
    /// `rate` is the effect's, by which repeats are hurried.
    pub fn new(number: usize, burst: &Burst, series: Series, rate: f64) -> Self {
        let mut track = Self { burst: number, kind: None, series, lasts: f64::INFINITY, idle: 0.0 };
        if series.stage == Stage::Repeats {
            // The repeat that would fall on the very end is not made.
            track.lasts = f64::from(burst.duration) * (1.0 - f64::from(f32::EPSILON)) - 2.0 * ALLOWANCE;
            (track.series.age, track.series.plays) = (0.0, u64::MAX);
            track.advance(series.age, rate);
        }
        track
    }

    pub fn advance(&mut self, ticks: f64, rate: f64) {
        let lasted = ticks.min(self.lasts);
        self.series.age += lasted * self.pace(rate);
        (self.lasts, self.idle) = (self.lasts - lasted, ticks - lasted);
    }

    /// Takes the plays whose time has come. Their ages are in the effect's own ticks.
    pub fn take_due(&mut self, rate: f64) -> Option<Series> {
        let (pace, series) = (self.pace(rate), &mut self.series);
        let plays = series.older_than(0.0);
        if plays == 0 || pace == 0.0 {
            return None;
        }
        let due =
            Series { plays, age: series.age / pace + self.idle, interval: series.interval / pace, ..*series };
        *series = series.skip(plays);
        Some(due)
    }

    pub fn is_over(&self) -> bool {
        self.series.plays == 0 || self.lasts <= 0.0
    }

    fn pace(&self, rate: f64) -> f64 {
        if self.series.stage == Stage::Repeats { rate } else { 1.0 }
    }
}
