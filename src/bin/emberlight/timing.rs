//! `emberlight bench`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use emberlight::ScenePlayer;
use emberlight::app::Capture;
use serde::Serialize;

use crate::flags::{Device, Picture};
use crate::messages::Result;
use crate::progress::Progress;
use crate::subject::{live, load, simulate, start, warn_of_limits};

/// A scene is steady once its particles grow in number by no more than this share in a round.
const STEADY_GROWTH: f64 = 0.01;
/// The ticks in a round.
const ROUND: u32 = 30;
/// A scene that is still growing is timed after this many rounds all the same.
const MOST_ROUNDS: u32 = 120;
/// Frames drawn and not timed, in which buffers are made and drivers finish compiling.
const UNTIMED_FRAMES: u32 = 3;
/// The most frames drawn afterwards with timestamps, which would slow the timed ones.
const PROFILED_FRAMES: u32 = 15;

/// Play a scene off screen until it is steady, then time whole frames
///
/// A frame is one tick: emit, step, upload, draw, bloom and composite to an 8-bit target, and then a
/// wait for the device.
#[derive(Debug, Args)]
pub struct Bench {
    /// A scene (.toml), or an art file
    scene: PathBuf,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value = "60", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    device: Device,
}

#[derive(Debug, Serialize)]
struct Report {
    adapter: String,
    size: [u32; 2],
    frames: u32,
    particles: usize,
    median_ms: f64,
    min_ms: f64,
    max_ms: f64,
    passes: Vec<Pass>,
}

#[derive(Debug, Serialize)]
struct Pass {
    name: &'static str,
    median_ms: f64,
    /// Of all the passes together.
    share: f64,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let mut player = start(load(&self.scene)?.0, &self.scene, self.picture.simulator())?;
        let mut capture = self.device.open(self.picture.simulator())?;
        let report =
            self.measure(&mut player, &mut capture).map_err(|cause| cause.in_file(&self.scene, None))?;
        warn_of_limits(player.pools());
        if self.json {
            return Ok(writeln!(stdout(), "{}", serde_json::to_string(&report)?)?);
        }
        Ok(report.print(&mut stdout())?)
    }

    fn measure(&self, player: &mut ScenePlayer, capture: &mut Capture) -> emberlight::Result<Report> {
        let size = self.picture.size.unwrap_or(player.scene().camera().size());
        settle(player, capture)?;
        let profiled = self.frames.min(PROFILED_FRAMES);
        let mut progress = Progress::new("Timing", (UNTIMED_FRAMES + self.frames + profiled).into());
        let (mut times, mut counts) = (Vec::new(), Vec::new());
        for frame in 0..UNTIMED_FRAMES + self.frames {
            let start = Instant::now();
            player.step(1.0);
            capture.draw(&player.frame(), size)?;
            if frame >= UNTIMED_FRAMES {
                times.push(start.elapsed());
                counts.push(live(player));
            }
            progress.advance();
        }
        let median_ms = milliseconds(median(&mut times));
        Ok(Report {
            adapter: capture.adapter(),
            size,
            frames: self.frames,
            particles: median(&mut counts),
            median_ms,
            min_ms: milliseconds(times[0]),
            max_ms: milliseconds(times[times.len() - 1]),
            passes: profile(player, capture, size, profiled, &mut progress)?,
        })
    }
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

fn profile(
    player: &mut ScenePlayer,
    capture: &mut Capture,
    size: [u32; 2],
    frames: u32,
    progress: &mut Progress,
) -> emberlight::Result<Vec<Pass>> {
    let mut samples: Vec<(&str, Vec<Duration>)> = Vec::new();
    for _ in 0..frames {
        let start = Instant::now();
        player.step(1.0);
        let step = ("emit and step (CPU)", start.elapsed());
        for (name, time) in [step].into_iter().chain(capture.profile(&player.frame(), size)?) {
            match samples.iter_mut().find(|(known, _)| *known == name) {
                Some((_, times)) => times.push(time),
                None => samples.push((name, vec![time])),
            }
        }
        progress.advance();
    }
    let medians =
        Vec::from_iter(samples.iter_mut().map(|(name, times)| (*name, milliseconds(median(times)))));
    let total = medians.iter().map(|(_, time)| time).sum::<f64>().max(f64::MIN_POSITIVE);
    Ok(medians
        .into_iter()
        .map(|(name, median_ms)| Pass { name, median_ms, share: median_ms / total })
        .collect())
}

impl Report {
    fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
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
