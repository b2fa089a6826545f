//! The times of an export's frames.

use super::settings::{Format, Settings};
use crate::error::{Error, Result};
use crate::time::TICKS_PER_SECOND;

/// Viewers show no more frames of a GIF in a second.
const GIF_RATE: f64 = 50.0;
/// A count of steps that is this little above a whole number is that number.
const ROUNDING: f64 = 1e-6;

/// A stretch of a scene's time, in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: f64,
    pub ticks: f64,
}

impl Span {
    pub fn to(self) -> f64 {
        self.from + self.ticks
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    pub span: Span,
    pub frames: usize,
    pub ticks_per_frame: f64,
    /// From the start of the span to the first frame.
    lead: f64,
}

impl Timeline {
    /// `to` and `fps` are those of the settings, as the scene completes them.
    pub fn new(settings: &Settings, to: f32, fps: f32) -> Result<Self> {
        let &Settings { format, from, r#loop: loops, sheet: [columns, rows], .. } = settings;
        let span = Span { from: from.into(), ticks: (to - from).into() };
        let shows_end = format == Format::Gif && !loops;
        if span.ticks < 0.0 || span.ticks == 0.0 && !shows_end {
            return Err(Error::invalid("to", format!("must be after `from`, which is {from}, not {to}")));
        }
        if loops && span.ticks < 1.0 {
            return Err(Error::invalid("loop", format!("must last a tick or more, not {}", span.ticks)));
        }

        let step = TICKS_PER_SECOND / f64::from(fps);
        let stride = if format == Format::Gif { (f64::from(fps) / GIF_RATE).ceil() } else { 1.0 };
        let steps = (span.ticks / step * (1.0 - ROUNDING)).ceil();
        let evenly = |frames: f64| (frames, span.ticks / frames, 0.0);
        let (frames, ticks_per_frame, lead) = match format {
            Format::Sheet => evenly((columns * rows).into()),
            Format::Gif if loops => {
                let most = (span.ticks / TICKS_PER_SECOND * GIF_RATE).floor();
                evenly((span.ticks / (step * stride)).round().min(most).max(1.0))
            }
            _ if loops => evenly((span.ticks / step).round().max(1.0)),
            // Its last frame is the picture that a still of the same time has.
            Format::Gif => ((steps / stride).floor() + 1.0, step * stride, steps % stride * step),
            Format::Frames | Format::Apng => (steps, step, 0.0),
        };
        Ok(Self { span, frames: frames as usize, ticks_per_frame, lead })
    }

    /// The ticks from the start of the span to a frame.
    pub fn phase(&self, frame: usize) -> f64 {
        (self.lead + frame as f64 * self.ticks_per_frame).min(self.span.ticks)
    }

    /// How long a frame shows, in whole parts of a second. Roundings do not add up from frame to frame.
    pub fn duration(&self, frame: usize, parts: u32) -> u64 {
        let start = |frame: usize| {
            (frame as f64 * self.ticks_per_frame / TICKS_PER_SECOND * f64::from(parts)).round()
        };
        (start(frame + 1) - start(frame)) as u64
    }
}
