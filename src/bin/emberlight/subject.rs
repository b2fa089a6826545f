//! What a subcommand works on: a scene being played, or an art file shown alone.

use std::path::{Path, PathBuf};

use emberlight::app::Capture;
use emberlight::{Asset, DropCause, Frame, LeftOut, Pool, Result, Scene, ScenePlayer, Simulator, Watcher};

use crate::messages::tell;

/// A file that has been read, and not yet played.
pub enum Source {
    Scene(Box<Scene>),
    Asset(Box<Asset>),
}

impl Source {
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_watched(path, &mut Watcher::new())
    }

    /// Adds the file to `watcher`, and those that it names.
    pub fn load_watched(path: &Path, watcher: &mut Watcher) -> Result<Self> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Ok(Self::Scene(Scene::load_watched(path, watcher)?.into()));
        }
        watcher.add(path);
        let asset = Asset::load(path)?;
        asset.files.iter().for_each(|file| watcher.add(file));
        Ok(Self::Asset(asset.into()))
    }

    /// Passes on a scene's warnings, and returns their number.
    pub fn warn(&self, path: &Path) -> usize {
        let Self::Scene(scene) = self else { return 0 };
        let warnings = scene.warnings();
        warnings.iter().for_each(|warning| tell(format_args!("warning: {}: {warning}", path.display())));
        warnings.len()
    }
}

pub enum Subject {
    Scene(Box<ScenePlayer>),
    Asset { asset: Box<Asset>, elapsed: f64 },
}

impl Subject {
    /// Reads a file and [starts](Self::start) it.
    pub fn load(path: &Path, simulator: Simulator) -> Result<Self> {
        Self::start(Source::load(path)?, path, simulator)
    }

    /// Starts what was read from `path`, and passes on a scene's warnings.
    pub fn start(source: Source, path: &Path, simulator: Simulator) -> Result<Self> {
        source.warn(path);
        match source {
            Source::Scene(scene) => {
                Self::of_scene(*scene, simulator).map_err(|cause| cause.in_file(path, None))
            }
            Source::Asset(asset) => Ok(Self::Asset { asset, elapsed: 0.0 }),
        }
    }

    pub fn of_scene(scene: Scene, simulator: Simulator) -> Result<Self> {
        Ok(Self::Scene(Box::new(ScenePlayer::new(scene, simulator)?)))
    }

    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Self::Scene(player) => Some(player.scene()),
            Self::Asset { .. } => None,
        }
    }

    /// The other files that its own names, directly or not.
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::Scene(player) => player.scene().files(),
            Self::Asset { asset, .. } => &asset.files,
        }
    }

    /// How long it plays unless told otherwise.
    pub fn ticks(&self) -> f64 {
        self.scene().map_or(0.0, |scene| scene.ticks().into())
    }

    pub fn elapsed(&self) -> f64 {
        match self {
            Self::Scene(player) => player.elapsed(),
            Self::Asset { elapsed, .. } => *elapsed,
        }
    }

    pub fn step(&mut self, ticks: f32) {
        match self {
            Self::Scene(player) => player.step(ticks),
            Self::Asset { elapsed, .. } => *elapsed += f64::from(ticks),
        }
    }

    pub fn frame(&self) -> Frame<'_> {
        match self {
            Self::Scene(player) => player.frame(),
            Self::Asset { asset, elapsed } => {
                Frame::new(asset.camera).with_seconds(elapsed / 60.0).tiles(&asset.map, &asset.palette)
            }
        }
    }

    pub fn pools(&self) -> &[Pool] {
        match self {
            Self::Scene(player) => player.pools(),
            Self::Asset { .. } => &[],
        }
    }

    /// Starts a scene again if it is over.
    pub fn repeat(&mut self, simulator: Simulator) -> Result<()> {
        if let Self::Scene(player) = self
            && player.is_over()
        {
            **player = ScenePlayer::new(player.scene().clone(), simulator)?;
        }
        Ok(())
    }

    /// The size in logical pixels.
    pub fn size(&self) -> [u32; 2] {
        self.frame().camera().size()
    }

    /// Carries out what its compute pools have queued.
    pub fn simulate(&self, capture: &mut Capture) -> Result<()> {
        self.pools().iter().try_for_each(|pool| capture.simulate(pool))
    }

    pub fn live(&self) -> usize {
        self.pools().iter().map(Pool::len).sum()
    }

    /// Says which limits have dropped particles or skipped time.
    pub fn warn_of_limits(&self) {
        for pool in self.pools() {
            for &cause in DropCause::ALL {
                let (dropped, capacity) = (pool.dropped_by(cause), pool.capacity());
                if dropped > 0 {
                    tell(format_args!(
                        "warning: in the pool of {capacity}, {dropped} particles were dropped: {cause}"
                    ));
                }
            }
        }
        let skipped = self.pools().iter().map(Pool::skipped_ticks).fold(0.0, f64::max).ceil();
        if skipped > 0.0 {
            tell(format_args!(
                "warning: {skipped} ticks of a `prewarm` or a long step were skipped: they are past the limit on a frame's work"
            ));
        }
    }
}

/// Says what a picture lacks of its frame.
pub fn warn_of_left_out(LeftOut { invalid, marks, lamps, .. }: LeftOut) {
    let parts = [
        (invalid, "marks, portals or lamps", "their values are invalid"),
        (marks, "marks", "they are past the limit on the pixels that a frame may cover"),
        (lamps, "lamps", "they are past the limit on the area that a frame may light"),
    ];
    for (count, things, why) in parts.into_iter().filter(|(count, ..)| *count > 0) {
        tell(format_args!("warning: {count} {things} were left out: {why}"));
    }
}
