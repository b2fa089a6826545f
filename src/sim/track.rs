//! The births that a running effect still owes, in its own time.

use super::kinds::Kind;
use super::series::{ALLOWANCE, Series, SeriesLevel, interval_of};
use crate::effect::Burst;

/// A series of one burst. Where its plays are is decided only as they fall due.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// The burst's place in the effect.
    pub burst: usize,
    /// The kind that it last spawned.
    pub kind: Option<Kind>,
    series: Series,
    /// Whether the effect's rate hurries it.
    repeats: bool,
    /// The ticks for which it still repeats. A change of rate changes their number, and not their end.
    lasts: f64,
    /// The ticks of the last step that came after that end.
    idle: f64,
}

impl Track {
    /// The one that a burst starts with: its `play`, after its delay. If it has no rate of its own, that may `repeat`.
    pub fn first(number: usize, burst: &Burst, play: Series, repeat: Option<f32>) -> Self {
        let play = Series { age: -f64::from(burst.delay.min), ..play };
        let Some(rate) = repeat.filter(|_| burst.rate.is_none()) else {
            return Self::new(number, burst, play, 1.0);
        };
        let plays = Series { plays: u64::MAX, interval: interval_of(rate), is_single: false, ..play };
        Self { repeats: true, ..Self::new(number, burst, plays, 1.0) }
    }

    /// `rate` is the effect's, by which repeats are hurried.
    pub fn new(number: usize, burst: &Burst, series: Series, rate: f64) -> Self {
        let repeats = series.level == SeriesLevel::Repeats;
        let mut track = Self { burst: number, kind: None, series, repeats, lasts: f64::INFINITY, idle: 0.0 };
        if repeats {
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
        if self.repeats { rate } else { 1.0 }
    }
}
