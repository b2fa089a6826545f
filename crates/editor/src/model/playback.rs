//! The playhead.

/// The most ticks that one frame plays, so that a stall skips nothing worth seeing.
const LONGEST_FRAME: f64 = 6.0;

/// Where the playhead is, and how it moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    time: f64,
    length: f64,
    is_playing: bool,
    /// Whether it starts again at the end.
    pub loops: bool,
    /// Ticks in 1/60 s.
    pub speed: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self { time: 0.0, length: 0.0, is_playing: true, loops: true, speed: 1.0 }
    }
}

impl Playback {
    /// The time to show, in ticks. Only slow motion is between ticks.
    pub fn time(&self) -> f64 {
        if self.is_playing && self.speed < 1.0 { self.time } else { self.time.floor() }
    }

    /// The last tick.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Whether it moves.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Plays or pauses. At the end, it plays from the start.
    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.time >= self.length {
            self.time = 0.0;
        }
    }

    /// Pauses at the tick nearest to this one.
    pub fn go_to(&mut self, tick: f64) {
        (self.time, self.is_playing) = (tick.round().clamp(0.0, self.length), false);
    }

    /// Goes to the start, and plays on if it was playing.
    pub fn rewind(&mut self) {
        self.time = 0.0;
    }

    /// Pauses this many ticks further on.
    pub fn step(&mut self, ticks: f64) {
        self.go_to(self.time.floor() + ticks);
    }

    pub(super) fn set_length(&mut self, ticks: f32) {
        self.length = f64::from(ticks).ceil();
        self.time = self.time.min(self.length);
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        if !self.is_playing {
            return;
        }
        let ticks = (seconds * 60.0).min(LONGEST_FRAME);
        // A display of 60 Hz then shows every tick once, however its frames jitter.
        self.time += self.speed * if (ticks - 1.0).abs() < 0.15 { 1.0 } else { ticks };
        if self.time >= self.length && self.loops {
            self.time %= self.length.max(1.0);
        } else if self.time >= self.length {
            self.go_to(self.length);
        }
    }
}
