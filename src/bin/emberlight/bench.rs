//! `emberlight bench`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use crate::flags::{Device, Picture};
use crate::messages::Result;
use crate::subject::{load, start, warn_of_limits};
use crate::survey::{Survey, built_in_scenes};
use crate::timing::measure;

/// Time whole frames of a scene; with no scene, find what is fastest on this machine
///
/// A scene plays off screen until it is steady. A frame is then one tick: emit, step, upload, draw, bloom
/// and composite to an 8-bit target, and a wait for the device.
#[derive(Debug, Args)]
#[command(mut_arg("sim", |sim| sim.requires("scene").conflicts_with("compare")))]
pub struct Bench {
    /// A scene (.toml), or an art file [default: three built-in scenes, with --compare]
    scene: Option<PathBuf>,
    /// Try each simulator and each way of drawing, and print a report that you can send us
    #[arg(long)]
    compare: bool,
    /// How many frames to time. A comparison times each choice for about a second at most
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

impl Bench {
    pub fn run(self) -> Result<()> {
        let scenes = match &self.scene {
            Some(path) if !self.compare => return self.time(path),
            Some(path) => vec![(path.display().to_string(), load(path)?.0)],
            None => built_in_scenes()?,
        };
        let survey = Survey::run(scenes, self.device, self.picture.size, self.frames)?;
        if self.json { print_json(&survey) } else { Ok(survey.print(&mut stdout())?) }
    }

    fn time(&self, path: &Path) -> Result<()> {
        let mut player = start(load(path)?.0, path, self.picture.simulator())?;
        let mut capture = self.device.open(self.picture.simulator())?;
        let timing = measure(&mut player, &mut capture, self.picture.size, self.frames, Duration::MAX)
            .map_err(|cause| cause.in_file(path, None))?;
        timing.warn_if_empty(player.scene());
        warn_of_limits(player.pools());
        if self.json { print_json(&timing) } else { Ok(timing.print(&mut stdout())?) }
    }
}

fn print_json(report: &impl Serialize) -> Result<()> {
    Ok(writeln!(stdout(), "{}", serde_json::to_string(report)?)?)
}
