//! Times the frames of one scene on one device.

use std::io::Write;
use std::time::{Duration, Instant};

use emberlight::app::Capture;
use emberlight::{Scene, ScenePlayer};
use serde::Serialize;

use crate::messages::tell;
use crate::progress::Progress;
use crate::subject::{live, simulate};

/// A scene is steady once its particles grow in number by no more than this share in a round.
const STEADY_GROWTH: f64 = 0.01;
/// The ticks in a round.
const ROUND: u32 = 30;
/// A scene that is still growing is timed after this many rounds all the same.
const MOST_ROUNDS: u32 = 120;
/// Frames drawn and not timed, in which buffers are made and drivers finish compiling.
const UNTIMED_FRAMES: u32 = 3;
/// The most frames drawn with timestamps, which would slow the timed ones. They are spread among those, so that both
/// see the same moments of the scene.
const PROFILED_FRAMES: u32 = 15;
/// So many are timed, however slow they are.
const LEAST_FRAMES: usize = 3;

#[derive(Debug, Serialize)]
pub struct Timing {
    adapter: String,
    pub size: [u32; 2],
    pub frames: u32,
    pub particles: usize,
    pub median_ms: f64,
    pub min_ms: f64,
    pub max_ms: f64,
    pub passes: Vec<Pass>,
}

#[derive(Debug, Serialize)]
pub struct Pass {
    pub name: &'static str,
    pub median_ms: f64,
    /// Of all the passes together.
    share: f64,
}

/// Times this many frames, or as many as fit in `patience`. The size is the scene's own by default.
pub fn measure(
    player: &mut ScenePlayer,
    capture: &mut Capture,
    size: Option<[u32; 2]>,
    frames: u32,
    patience: Duration,
) -> emberlight::Result<Timing> {
    let size = size.unwrap_or(player.scene().camera().size());
    settle(player, capture)?;
    let mut progress = Progress::new("Timing", (UNTIMED_FRAMES + frames).into());
    let (mut times, mut counts, mut total) = (Vec::new(), Vec::new(), Duration::ZERO);
    let mut profile = Profile::default();
    for frame in 0..UNTIMED_FRAMES + frames {
        let start = Instant::now();
        player.step(1.0);
        capture.draw(&player.frame(), size)?;
        if let Some(timed) = frame.checked_sub(UNTIMED_FRAMES) {
            times.push(start.elapsed());
            total += start.elapsed();
            counts.push(live(player));
            if timed.is_multiple_of(frames.div_ceil(PROFILED_FRAMES)) {
                profile.add_frame(player, capture, size)?;
            }
        }
        progress.advance();
        if total > patience && times.len() >= LEAST_FRAMES {
            break;
        }
    }
    let (frames, median_ms) = (times.len() as u32, milliseconds(median(&mut times)));
    Ok(Timing {
        adapter: capture.adapter(),
        size,
        frames,
        particles: median(&mut counts),
        median_ms,
        min_ms: milliseconds(times[0]),
        max_ms: milliseconds(times[times.len() - 1]),
        passes: profile.into_passes(),
    })
}

/// Plays the scene's own length, and on until its particles stop growing in number.
fn settle(player: &mut ScenePlayer, capture: &mut Capture) -> emberlight::Result<()> {
    let least = (f64::from(player.scene().ticks()) / f64::from(ROUND)).ceil() as u32;
    let mut progress = Progress::new("Settling", ((least + MOST_ROUNDS) * ROUND).into());
    for round in 1..=least + MOST_ROUNDS {
        let before = live(player);
        for _ in 0..ROUND {
            player.step(1.0);
            simulate(player, capture)?;
            progress.advance();
        }
        if round >= least && live(player) as f64 <= before as f64 * (1.0 + STEADY_GROWTH) {
            break;
        }
    }
    Ok(())
}

/// The times of each pass, in the frames that had it.
#[derive(Debug, Default)]
struct Profile {
    frames: usize,
    times: Vec<(&'static str, Vec<Duration>)>,
}

impl Profile {
    fn add_frame(
        &mut self,
        player: &mut ScenePlayer,
        capture: &mut Capture,
        size: [u32; 2],
    ) -> emberlight::Result<()> {
        let start = Instant::now();
        player.step(1.0);
        let step = ("emit and step (CPU)", start.elapsed());
        for (name, time) in [step].into_iter().chain(capture.profile(&player.frame(), size)?) {
            match self.times.iter_mut().find(|(known, _)| *known == name) {
                Some((_, times)) => times.push(time),
                None => self.times.push((name, vec![time])),
            }
        }
        self.frames += 1;
        Ok(())
    }

    fn into_passes(self) -> Vec<Pass> {
        let medians = Vec::from_iter(self.times.into_iter().map(|(name, mut times)| {
            // A pass takes no time in a frame that goes without it.
            times.resize(self.frames, Duration::ZERO);
            (name, milliseconds(median(&mut times)))
        }));
        let total = medians.iter().map(|(_, time)| time).sum::<f64>().max(f64::MIN_POSITIVE);
        medians
            .into_iter()
            .map(|(name, median_ms)| Pass { name, median_ms, share: median_ms / total })
            .collect()
    }
}

impl Timing {
    /// An effect that plays once is over before the timing starts.
    pub fn warn_if_empty(&self, scene: &Scene) {
        if self.particles == 0 && !scene.emitters().is_empty() {
            tell(format_args!(
                "warning: most of the timed frames had no particle: give an emitter a `rate` that keeps some alive"
            ));
        }
    }

    pub fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        let Self { adapter, size: [width, height], frames, particles, median_ms, min_ms, max_ms, passes } =
            self;
        writeln!(out, "{particles} particles at {width}x{height} on {adapter}")?;
        writeln!(
            out,
            "{median_ms:.2} ms a frame: the median of {frames}, from {min_ms:.2} to {max_ms:.2}\n"
        )?;
        if passes.len() == 1 {
            return writeln!(out, "This device has no timestamp queries, so its passes cannot be timed.");
        }
        passes.iter().try_for_each(|Pass { name, median_ms, share }| {
            writeln!(out, "  {name:<22}{median_ms:>9.2} ms{:>6.0}%", share * 100.0)
        })
    }
}

/// Leaves the values sorted.
fn median<T: Ord + Copy>(values: &mut [T]) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_that_most_frames_lack_takes_no_time() {
        let times = |frames| vec![Duration::from_millis(4); frames];
        let profile = Profile { frames: 5, times: vec![("rare", times(2)), ("usual", times(3))] };
        let passes = Vec::from_iter(profile.into_passes().iter().map(|it| (it.median_ms, it.share)));
        assert_eq!(passes, [(0.0, 0.0), (4.0, 1.0)]);
    }
}
