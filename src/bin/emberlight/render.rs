//! `emberlight render`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;
use emberlight::app::{Capture, WholeFile};
use emberlight::export::{Alpha, Export, Format, Settings};
use emberlight::parameters::Parameters;
use emberlight::{Camera, Error, Frame, Particle, PixelMode, Scene, ScenePlayer, Simulator};

use crate::animation;
use crate::flags::{Device, Picture, alpha, grid, number};
use crate::messages::{Result, tell};
use crate::output::{Output, name_of, try_writing};
use crate::progress::Progress;
use crate::subject::{is_scene, live, load, simulate, start, warn_of_left_out, warn_of_limits};

/// The most steps in one rendering.
const MAX_STEPS: f64 = 10_000_000.0;

/// Render a scene or an art file to a picture, an animation, a sprite sheet, its light or its particles
#[derive(Debug, Args)]
pub struct Render {
    /// A scene (.toml), or a Tiled map, Aseprite, image or palette file to show alone
    input: PathBuf,
    /// .png: the last frame; name_%03d.png: every frame; .apng or .gif: the animation; .exr: the added light, linear; .csv: the live particles
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Simulated time, in ticks of 1/60 s [default: the scene's `ticks`, or 0 for an art file]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = number(0.0..=Scene::MAX_TICKS.into()))]
    ticks: Option<f64>,
    /// Steps a second; the last is cut to end on T [default: 60]
    #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = number(0.01..=1e6))]
    fps: Option<f64>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    device: Device,
    /// The tick of an animation's first frame; it still ends at `--ticks` [default: 0]
    #[arg(long, help_heading = "Export", value_name = "T", allow_negative_numbers = true, value_parser = number(0.0..=Scene::MAX_TICKS.into()))]
    from: Option<f64>,
    /// Make the .png a sprite sheet of these columns and rows, with a .json beside it
    #[arg(long, help_heading = "Export", value_name = "CxR", value_parser = grid)]
    sheet: Option<[u32; 2]>,
    /// Make the last frame lead into the first with no seam
    #[arg(long, help_heading = "Export")]
    r#loop: bool,
    /// Cut off the margin that is empty in every frame, and say where in a .json
    #[arg(long, help_heading = "Export")]
    trim: bool,
    /// Leave out the background, the backdrop, the map's art and the camera's shake
    #[arg(long, help_heading = "Export")]
    transparent: bool,
    /// The way of blending that the pictures are made for [default: straight]
    #[arg(long, help_heading = "Export", ignore_case = true, value_parser = alpha())]
    alpha: Option<Alpha>,
    /// Fade each frame out over this many logical pixels of its edge [default: 0]
    #[arg(long, help_heading = "Export", value_name = "N", allow_negative_numbers = true, value_parser = number(0.0..=Camera::MAX_SIZE.into()))]
    feather: Option<f64>,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let output = Output::of(&self.output, self.sheet.is_some())?;
        self.check_flags(output).unwrap_or_else(|error| error.exit());
        let (scene, _) = load(&self.input)?;
        let (ticks, fps) = (self.ticks.unwrap_or(scene.ticks().into()), self.fps.unwrap_or(60.0));
        let steps = (ticks * fps / 60.0).ceil();
        if steps > MAX_STEPS {
            return Err(
                format!("`--ticks` and `--fps` make {steps} steps, and the most is {MAX_STEPS}").into()
            );
        }
        WholeFile::discard_on_interrupt()?;
        let inputs = [std::slice::from_ref(&self.input), scene.files()].concat();
        let Output::Animation(format) = output else {
            try_writing(&self.output, &inputs)?;
            return self.save_moment(scene, output, ticks, fps);
        };

        let (settings, simulator) = (self.settings(format, ticks, fps), self.picture.simulator());
        self.warn_of_timing(&scene, format);
        let export = Export::streaming(scene, &settings, &name_of(&self.output), simulator)
            .map_err(|cause| self.in_own_words(cause))?;
        export
            .file_names()
            .try_for_each(|name| try_writing(&animation::path_of(&name, &self.output), &inputs))?;
        let mut capture = self.open(export.size())?;
        animation::save(export, &mut capture, &self.input, &self.output)
    }

    /// Refuses a flag that this output would not heed.
    fn check_flags(&self, output: Output) -> Result<(), clap::Error> {
        const ANIMATION: &str = "an animation: name_%03d.png, .apng, .gif or a `--sheet`";
        let (moves, is_sheet) =
            (matches!(output, Output::Animation(_)), output == Output::Animation(Format::Sheet));
        let is_picture = moves || output == Output::Png;
        let flags = [
            ("sheet", self.sheet.is_some() && !is_sheet, "one .png, with no number in its name"),
            (
                "fps",
                self.fps.is_some() && is_sheet,
                "an output other than a `--sheet`, whose frames are spread evenly",
            ),
            ("from", self.from.is_some() && !moves, ANIMATION),
            ("loop", self.r#loop && !moves, ANIMATION),
            ("trim", self.trim && !moves, ANIMATION),
            ("feather", self.feather.is_some() && !moves, ANIMATION),
            ("alpha", self.alpha.is_some() && !is_picture, "a .png, .apng or .gif"),
            ("transparent", self.transparent && !is_picture, "a .png, .apng or .gif"),
            (
                "transparent",
                self.transparent && !is_scene(&self.input),
                "a scene, and would leave nothing of art",
            ),
        ];
        flags.iter().find(|(_, is_idle, _)| *is_idle).map_or(Ok(()), |(flag, _, need)| {
            Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("`--{flag}` needs {need}\n")))
        })
    }

    /// Says where the scene overrules the times that the flags suggest.
    fn warn_of_timing(&self, scene: &Scene, format: Format) {
        let stepped = scene.pixel_mode().and_then(PixelMode::fps);
        if let Some(stepped) = stepped.filter(|&most| self.fps.is_some_and(|fps| fps as f32 > most)) {
            tell(format_args!(
                "warning: `--fps` is cut to the scene's `pixel.fps`: {stepped} frames a second"
            ));
        }
        // A preset's scene opens on its best moment. That suits a preview, but a sprite would lack its start.
        let is_sprite = format != Format::Gif && !self.r#loop && self.from.is_none();
        for emitter in scene.emitters().iter().filter(|_| is_sprite) {
            let (effect, lost) = (emitter.effect(), emitter.prewarm() - emitter.start());
            if lost > 0.0 && emitter.rate().is_some_and(|rate| rate * emitter.prewarm() < 1.0) {
                tell(format_args!(
                    "warning: the export starts {lost} ticks into `{effect}`: to play it once from its start, remove its emitter's `prewarm` and `rate`"
                ));
            }
        }
    }

    fn settings(&self, format: Format, ticks: f64, fps: f64) -> Settings {
        let settings = Settings::new(format)
            .with_from(self.from.unwrap_or(0.0) as f32)
            .with_to(ticks as f32)
            .with_fps(fps as f32)
            .with_looping(self.r#loop)
            .with_trim(self.trim)
            .with_transparent(self.transparent)
            .with_feather(self.feather.unwrap_or(0.0) as f32)
            .with_alpha(self.alpha.unwrap_or_default());
        let settings = self.sheet.into_iter().fold(settings, Settings::with_sheet);
        self.picture.size.into_iter().fold(settings, Settings::with_size)
    }

    /// Names the flags that the settings came from.
    fn in_own_words(&self, cause: Error) -> String {
        if !matches!(&cause, Error::Invalid { name, .. } if Settings::parameter(name).is_ok()) {
            return cause.in_file(&self.input, None).to_string();
        }
        let rows = Settings::parameters().iter().map(|row| row.name);
        rows.fold(cause.to_string(), |message, row| {
            let flag = match row {
                "to" => "ticks",
                "looping" => "loop",
                same => same,
            };
            message.replace(&format!("`{row}`"), &format!("`--{flag}`"))
        })
    }

    /// A device that can draw pictures of this size.
    fn open(&self, [width, height]: [u32; 2]) -> Result<Capture> {
        let mut capture = self.device.open(self.picture.simulator())?;
        // One row finds a size past the device's limit now, and not after the work.
        let row = capture.draw(&Frame::new(Camera::new([1, 1])), [width.max(height), 1]);
        row.map_err(|cause| cause.in_file(&self.input, None))?;
        Ok(capture)
    }

    /// Plays the scene up to `ticks`, and saves what is there.
    fn save_moment(&self, scene: Scene, output: Output, ticks: f64, fps: f64) -> Result<()> {
        let (size, simulator) =
            (self.picture.size.unwrap_or(scene.camera().size()), self.picture.simulator());
        let scene = if self.transparent { scene.without_scenery() } else { scene };
        let mut player = start(scene, &self.input, simulator)?;
        let mut capture = match (output, simulator) {
            (Output::Csv, Simulator::Cpu) => None,
            (Output::Csv, _) => Some(self.device.open(simulator)?),
            _ => Some(self.open(size)?),
        };
        let of_input = |cause: Error| cause.in_file(&self.input, None);
        let steps = (ticks * fps / 60.0).ceil() as u64;
        let mut progress = Progress::new("Rendering", steps + 1);
        for step in 0..=steps {
            // Each step aims at its own end, so that roundings do not add up.
            player.step(((step as f64 * 60.0 / fps).min(ticks) - player.elapsed()) as f32);
            // A compute pool can queue only so much.
            capture.iter_mut().try_for_each(|capture| simulate(&player, capture)).map_err(of_input)?;
            progress.advance();
        }
        drop(progress);

        let frame = player.frame();
        match (output, &mut capture) {
            (Output::Png, Some(capture)) => {
                let picture = match self.alpha {
                    // Art comes back exactly as it was read.
                    None if !is_scene(&self.input) => capture.screenshot(&frame, size),
                    alpha => capture
                        .bytes(&frame, size)
                        .and_then(|it| alpha.unwrap_or_default().picture(size, &it)),
                };
                picture.map_err(of_input)?.save_png(&self.output)?;
            }
            (Output::Exr, Some(capture)) => {
                capture.light(&frame, size).map_err(of_input)?.save_exr(&self.output)?;
            }
            (_, capture) => save_csv(&player, capture.as_mut(), &self.output)?,
        }
        let is_over = !player.scene().emitters().is_empty() && live(&player) == 0;
        if is_over && self.ticks.is_none() && output == Output::Png {
            tell(format_args!(
                "warning: no particle is alive at tick {ticks}: `--ticks` picks another moment"
            ));
        }
        warn_of_limits(player.pools());
        capture.iter().map(Capture::left_out).for_each(warn_of_left_out);
        Ok(())
    }
}

fn save_csv(player: &ScenePlayer, mut capture: Option<&mut Capture>, path: &Path) -> Result<()> {
    let of_output = |cause| Error::from(cause).in_file(path, None);
    let mut file = WholeFile::create(path)?;
    writeln!(file, "x,y,vx,vy,age,life,pool").map_err(of_output)?;
    for (number, pool) in player.pools().iter().enumerate() {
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
