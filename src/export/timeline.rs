//! The times of an export's frames.

use super::settings::{Format, Settings};
use crate::error::{Error, Result};
use crate::time::{ROUNDING, TICKS_PER_SECOND};

/// Viewers show no more frames of a GIF in a second.
const GIF_RATE: f64 = 50.0;
/// A count of steps that is above a whole number by this share of it is that number, as an `f32` is no finer.
const PRECISION: f64 = 1e-6;
/// The most of a step that is lost so, however many there are.
const MOST_LOST: f64 = 0.01;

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
        let &Settings { format, from, looping, sheet: [columns, rows], .. } = settings;
        let [from, to, fps] = [from, to, fps].map(as_written);
        let span = Span { from, ticks: to - from };
        let shows_end = format == Format::Gif && !looping;
        if span.ticks < 0.0 || span.ticks == 0.0 && !shows_end {
            return Err(Error::invalid("to", format!("must be after `from`, which is {from}, not {to}")));
        }
        if looping && span.ticks < 1.0 - ROUNDING {
            return Err(Error::invalid(
                "looping",
                format!("must last a tick or more, not from {from} to {to}"),
            ));
        }

        let step = TICKS_PER_SECOND / fps;
        let stride = if format == Format::Gif { (fps / GIF_RATE).ceil() } else { 1.0 };
        let steps = span.ticks / step;
        let steps = (steps - (steps * PRECISION).min(MOST_LOST)).ceil();
        let evenly = |frames: f64| (frames, span.ticks / frames, 0.0);
        let (frames, ticks_per_frame, lead) = match format {
            Format::Sheet => evenly((columns * rows).into()),
            Format::Gif if looping => {
                let most = (span.ticks / TICKS_PER_SECOND * GIF_RATE).floor();
                evenly((span.ticks / (step * stride)).round().min(most).max(1.0))
            }
            _ if looping => evenly((span.ticks / step).round().max(1.0)),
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

/// The shortest decimal that gives this number. A span between two rounded times could gain a frame.
fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}
