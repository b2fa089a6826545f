//! `emberlight render`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use emberlight::app::{Capture, Gif, WholeFile};
use emberlight::{Camera, Error, Frame, Particle, Scene, Simulator};
use same_file::is_same_file;

use crate::flags::{Device, Picture, number};
use crate::messages::{Result, tell};
use crate::progress::Progress;
use crate::subject::{Subject, warn_of_left_out};

/// The most steps in one rendering.
const MAX_STEPS: f64 = 10_000_000.0;
/// Viewers show no more frames of a GIF in a second.
const GIF_RATE: f64 = 50.0;

/// Render a scene or an art file to a picture, an animation, its light or its particles
#[derive(Debug, Args)]
pub struct Render {
    /// A scene (.toml), or a Tiled map, Aseprite, image or palette file to show alone
    input: PathBuf,
    /// .png: the last frame; .gif: the animation; .exr: the added light, linear; .csv: the live particles
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Simulated time, in ticks of 1/60 s [default: the scene's `ticks`, or 0 for an art file]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = number(0.0..=Scene::MAX_TICKS.into()))]
    ticks: Option<f64>,
    /// Steps a second; the last is cut to end on T
    #[arg(long, value_name = "F", allow_negative_numbers = true, default_value = "60", value_parser = number(0.01..=1e6))]
    fps: f64,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    device: Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Png,
    Gif,
    Exr,
    Csv,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("exr") => Ok(Self::Exr),
            Some("csv") => Ok(Self::Csv),
            _ => Err(format!("{}: the output must end in .png, .gif, .exr or .csv", path.display()).into()),
        }
    }
}

impl Render {
    pub fn run(self) -> Result<()> {
        let (format, simulator) = (Format::of(&self.output)?, self.picture.simulator());
        let mut subject = Subject::load(&self.input, simulator)?;
        let size = self.picture.size.unwrap_or(subject.size());
        let ticks = self.ticks.unwrap_or(subject.ticks());
        let steps = (ticks * self.fps / 60.0).ceil();
        if steps > MAX_STEPS {
            return Err(
                format!("`--ticks` and `--fps` make {steps} steps, and the most is {MAX_STEPS}").into()
            );
        }
        WholeFile::discard_on_interrupt()?;
        self.try_output(&subject)?;

        let needs_device = format != Format::Csv || simulator == Simulator::Gpu;
        let mut capture = needs_device.then(|| self.device.open(simulator)).transpose()?;
        let mut gif = (format == Format::Gif).then(|| Gif::create(&self.output, size)).transpose()?;
        let (steps, stride) = (steps as u64, (self.fps / GIF_RATE).ceil() as u64);
        let of_input = |cause: Error| cause.in_file(&self.input, None);
        if let Some(capture) = capture.as_mut().filter(|_| format != Format::Csv) {
            // One row finds a size past the device's limit now, and not after the work.
            capture.draw(&Frame::new(Camera::new([1, 1])), [size[0].max(size[1]), 1]).map_err(of_input)?;
        }
        let mut progress = Progress::new("Rendering", steps + 1);
        for step in 0..=steps {
            // Each step aims at its own end, so that roundings do not add up.
            subject.step(((step as f64 * 60.0 / self.fps).min(ticks) - subject.elapsed()) as f32);
            match (&mut capture, &mut gif) {
                (Some(capture), Some(gif)) if (steps - step).is_multiple_of(stride) => {
                    let screenshot = capture.screenshot(&subject.frame(), size).map_err(of_input)?;
                    gif.push(&screenshot, (stride as f64 * 60.0 / self.fps) as f32)?;
                }
                // A compute pool can queue only so much.
                (Some(capture), _) => subject.simulate(capture).map_err(of_input)?,
                _ => {}
            }
            progress.advance();
        }
        drop(progress);

        let frame = subject.frame();
        match (format, &mut capture, gif) {
            (.., Some(gif)) => gif.finish()?,
            (Format::Png, Some(capture), _) => {
                capture.screenshot(&frame, size).map_err(of_input)?.save_png(&self.output)?;
            }
            (Format::Exr, Some(capture), _) => {
                capture.light(&frame, size).map_err(of_input)?.save_exr(&self.output)?;
            }
            (_, capture, _) => save_csv(&subject, capture.as_mut(), &self.output)?,
        }
        let is_over =
            subject.scene().is_some_and(|scene| !scene.emitters().is_empty()) && subject.live() == 0;
        if is_over && self.ticks.is_none() && format == Format::Png {
            tell(format_args!(
                "warning: no particle is alive at tick {ticks}: `--ticks` picks another moment"
            ));
        }
        subject.warn_of_limits();
        capture.iter().map(Capture::left_out).for_each(warn_of_left_out);
        Ok(())
    }

    /// Refuses an output that cannot or must not be written, before the work and not after it.
    fn try_output(&self, subject: &Subject) -> Result<()> {
        WholeFile::create(&self.output)?;
        // Comparing opens a file, and opening a pipe would wait for its other end.
        let is_output =
            |input: &&PathBuf| input.is_file() && is_same_file(input, &self.output).unwrap_or(false);
        let Some(input) = [&self.input].into_iter().chain(subject.files()).find(is_output) else {
            return Ok(());
        };
        Err(format!("{}: the output would replace the input {}", self.output.display(), input.display())
            .into())
    }
}

fn save_csv(subject: &Subject, mut capture: Option<&mut Capture>, path: &Path) -> Result<()> {
    let of_output = |cause| Error::from(cause).in_file(path, None);
    let mut file = WholeFile::create(path)?;
    writeln!(file, "x,y,vx,vy,age,life,pool").map_err(of_output)?;
    for (number, pool) in subject.pools().iter().enumerate() {
        let particles = match &mut capture {
            Some(capture) => capture.particles(pool)?,
            None => pool.particles()?.collect(),
        };
        for Particle { position: [x, y], velocity: [vx, vy], age, life, .. } in particles {
            writeln!(file, "{x},{y},{vx},{vy},{age},{life},{number}").map_err(of_output)?;
        }
    }
    Ok(file.finish()?)
}
