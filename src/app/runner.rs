//! The ways to run a game: in a window, or to a file.

use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use winit::event_loop::EventLoop;

use super::{Capture, DeviceLimits, Game, Gif, Input, WholeFile, event_loop, window};
use crate::error::{Error, Result};
use crate::setters::setters;

/// A GIF shows one tick in this many.
const GIF_STRIDE: u32 = 2;

/// Runs a [`Game`]. In its window, the backquote key shows statistics and Escape closes it.
///
/// ```no_run
/// use emberlight::app::{App, Game, Input};
/// use emberlight::{Camera, Color, Frame, Portal, Result};
///
/// struct Gate(f64);
///
/// impl Game for Gate {
///     fn update(&mut self, input: &Input) -> Result<()> {
///         self.0 = input.seconds();
///         Ok(())
///     }
///
///     fn frame(&self) -> Frame<'_> {
///         Frame::new(Camera::new([320, 180])).with_seconds(self.0).portal(Portal::new([160.0, 90.0], 48.0))
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     App::new("gate").run(|| Ok(Gate(0.0)))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct App<'a> {
    title: &'a str,
    keys: &'a [(&'a str, &'a str)],
    size: Option<[u32; 2]>,
    ticks: u32,
}

/// Opens a window, or with --output renders off screen: the same picture on every run.
#[derive(Debug, Parser)]
struct Flags {
    /// Write the last frame as a .png, or the animation as a .gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many ticks of 1/60 s to render
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    ticks: Option<u32>,
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
}

impl<'a> App<'a> {
    /// An app whose window has this title.
    pub const fn new(title: &'a str) -> Self {
        Self { title, keys: &[], size: None, ticks: 180 }
    }

    setters! {
        /// The keys and what each does, listed at the start and along the bottom of the window.
        with_keys(keys: &'a [(&'a str, &'a str)]);
        /// How many ticks are rendered to a file without `--ticks`. Default 180.
        with_ticks(ticks: u32);
    }

    /// The size of the window or file without `--size`. By default it is the camera's, enlarged a
    /// whole number of times toward 1280×720.
    #[must_use]
    pub fn with_size(mut self, size: impl Into<[u32; 2]>) -> Self {
        self.size = Some(size.into());
        self
    }

    /// Does what the command line says, and prints any error: all that a `main` needs.
    ///
    /// It opens a window, or with `--output FILE.png` or `FILE.gif` renders `--ticks N` at
    /// `--size WxH`. With no display, it writes a GIF under `target/`.
    pub fn run<G: Game>(self, start: impl FnOnce() -> Result<G>) -> ExitCode {
        let flags = Flags::parse();
        let app = Self { size: flags.size.or(self.size), ticks: flags.ticks.unwrap_or(self.ticks), ..self };
        let outcome = start().and_then(|mut game| match &flags.output {
            Some(path) => app.render(&mut game, path),
            None => match event_loop::connect()? {
                Some(events) => app.run_window(events, &mut game),
                None => app.render_without_display(&mut game),
            },
        });
        outcome.map_or_else(
            |error| {
                let _ = writeln!(stderr(), "error: {error}");
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        )
    }

    /// Runs the game in a window until that is closed, and reads no command line.
    ///
    /// A program can do this once. On macOS and iOS it is an error on any thread but the main one.
    pub fn open_window(self, game: &mut impl Game) -> Result<()> {
        let missing = || Error::Device("no display was found, or it is in use".into());
        self.run_window(event_loop::connect()?.ok_or_else(missing)?, game)
    }

    fn run_window(&self, events: EventLoop<()>, game: &mut dyn Game) -> Result<()> {
        window::run(
            events,
            window::Setup { title: self.title, keys: self.keys, size: self.size_for(game) },
            game,
        )
    }

    fn size_for(&self, game: &dyn Game) -> [u32; 2] {
        let [width, height] = game.frame().camera.size().map(|side| side.max(1));
        let scale = (1280 / width).min(720 / height).max(1);
        self.size.unwrap_or([width * scale, height * scale])
    }

    fn render_without_display(&self, game: &mut dyn Game) -> Result<()> {
        let name: String = self.title.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let path = Path::new("target").join(name).with_extension("gif");
        std::fs::create_dir_all("target").map_err(|cause| Error::from(cause).in_file("target", None))?;
        let _ = writeln!(stdout(), "No display was found, so the animation goes to {}", path.display());
        self.render(game, &path)
    }

    fn render(&self, game: &mut dyn Game, path: &Path) -> Result<()> {
        WholeFile::discard_on_interrupt()?;
        let size = self.size_for(game);
        let mut gif = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gif" => Some(Gif::create(path, size)?),
            Some(extension) if extension == "png" => None,
            _ => return Err(Error::invalid("--output", "must end in .png or .gif").in_file(path, None)),
        };
        let mut capture = Capture::new(DeviceLimits::Adapter)?;
        let mut input = Input { has_compute: capture.has_compute(), ..Input::default() };
        for tick in 0..=self.ticks {
            (input.ticks, input.seconds) = (tick.min(1) as f32, f64::from(tick) / 60.0);
            game.update(&input)?;
            let frame = game.frame();
            match &mut gif {
                Some(gif) if (self.ticks - tick).is_multiple_of(GIF_STRIDE) => {
                    gif.push(&capture.screenshot(&frame, size)?, GIF_STRIDE as f32)?;
                }
                _ => frame.all_pools().try_for_each(|pool| capture.simulate(pool))?,
            }
        }
        match gif {
            Some(gif) => gif.finish(),
            None => capture.screenshot(&game.frame(), size)?.save_png(path),
        }
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected a width and a height above 0, such as 1280x720")
}
