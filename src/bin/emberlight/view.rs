//! `emberlight view`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use emberlight::app::{App, Game, Input, Key};
use emberlight::{Error, Frame, Scene, ScenePlayer, Simulator, Watcher};

use crate::flags::Picture;
use crate::messages::{Result, tell};
use crate::subject::{load_watched, start};

const KEYS: &[(&str, &str)] = &[("R", "reload"), ("Space", "pause"), ("Shift", "slow")];
const SLOW_MOTION: f32 = 0.125;
/// How long a frame may spend on the way back to a paused tick, so that the window still answers.
const SEEK_TIME: Duration = Duration::from_millis(100);
/// The most ticks of that way in a frame on a compute pool, whose steps take their time only when drawn.
const SEEK_TICKS_ON_GPU: usize = 60;

/// Play a scene in a window, and reload it whenever it is saved
///
/// A mistake is shown in the window and the terminal, and the last good scene plays on. A scene that
/// comes to an end starts again.
#[derive(Debug, Args)]
pub struct View {
    /// A scene (.toml), or an art file
    input: PathBuf,
    #[command(flatten)]
    picture: Picture,
}

impl View {
    pub fn run(self) -> Result<()> {
        std::fs::metadata(&self.input).map_err(|cause| format!("{}: {cause}", self.input.display()))?;
        let title = self.input.display().to_string();
        let mut viewer = Viewer::new(self.input, self.picture.simulator())?;
        let app = App::new(&title).with_keys(KEYS);
        Ok(self.picture.size.map_or(app, |size| app.with_size(size)).open_window(&mut viewer)?)
    }
}

struct Viewer {
    path: PathBuf,
    /// The working folder, by name.
    folder: Option<PathBuf>,
    simulator: Simulator,
    /// The last one to load.
    player: ScenePlayer,
    /// In case the device cannot draw it: an empty scene, and until its first frame the one before.
    fallbacks: Vec<ScenePlayer>,
    /// Why the file is not the one that plays.
    mistake: Option<String>,
    watcher: Watcher,
    /// The tick to stay on, or after a reload to get back to.
    paused_at: Option<f64>,
}

impl Viewer {
    fn new(path: PathBuf, simulator: Simulator) -> emberlight::Result<Self> {
        let mut viewer = Self {
            path,
            folder: std::env::current_dir().ok(),
            simulator,
            player: ScenePlayer::new(Scene::default(), simulator)?,
            fallbacks: Vec::new(),
            mistake: None,
            watcher: Watcher::new(),
            paused_at: None,
        };
        viewer.reload().map(|()| viewer)
    }

    fn has_been_saved(&mut self) -> bool {
        if let Some(folder) = &self.folder {
            // If it has been deleted and made again, relative paths still lead into the old one.
            drop(std::env::set_current_dir(folder));
        }
        self.watcher.poll()
    }

    fn reload(&mut self) -> emberlight::Result<()> {
        let loaded = self.watcher.track(|watcher| load_watched(&self.path, watcher));
        match loaded.and_then(|(scene, _)| start(scene, &self.path, self.simulator)) {
            Ok(player) => {
                tell(format_args!("{}: loaded", self.path.display()));
                let earlier = std::mem::replace(&mut self.player, player);
                self.fallbacks = vec![ScenePlayer::new(Scene::default(), self.simulator)?, earlier];
                self.mistake = None;
            }
            Err(error) => self.show(&error),
        }
        Ok(())
    }

    fn show(&mut self, error: &Error) {
        tell(format_args!("error: {error}"));
        self.mistake = Some(error.to_string());
    }

    fn toggle_pause(&mut self) {
        self.paused_at = self.paused_at.xor(Some(self.player.elapsed()));
    }

    /// Plays on to a tick, or for as long as a frame may.
    fn seek(&mut self, tick: f64) {
        let start = Instant::now();
        for _ in 0..if self.simulator == Simulator::Gpu { SEEK_TICKS_ON_GPU } else { usize::MAX } {
            let left = (tick - self.player.elapsed()) as f32;
            if left <= 0.0 || start.elapsed() > SEEK_TIME {
                break;
            }
            self.player.step(left.min(1.0));
        }
    }
}

impl Game for Viewer {
    /// A scene plays its effects from the start, so they would only delay its first picture.
    fn effects_to_warm_up(&self) -> Vec<emberlight::Effect> {
        Vec::new()
    }

    fn update(&mut self, input: &Input) -> emberlight::Result<()> {
        self.fallbacks.truncate(1);
        if input.pressed(Key::Char(' ')) {
            self.toggle_pause();
        }
        if input.pressed(Key::Char('r')) {
            self.paused_at = self.paused_at.and(Some(0.0));
            self.reload()?;
        } else if self.has_been_saved() {
            self.reload()?;
        } else if self.paused_at.is_none() {
            self.player.step(input.ticks() * if input.held(Key::Shift) { SLOW_MOTION } else { 1.0 });
            if self.player.is_over() {
                self.player = ScenePlayer::new(self.player.scene().clone(), self.simulator)?;
            }
        }
        if let Some(tick) = self.paused_at {
            self.seek(tick);
        }
        Ok(())
    }

    fn frame(&self) -> Frame<'_> {
        self.player.frame()
    }

    fn message(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    fn recover(&mut self, error: Error) -> emberlight::Result<()> {
        let error = error.in_file(&self.path, None);
        let Some(fallback) = self.fallbacks.pop() else { return Err(error) };
        self.player = fallback;
        self.show(&error);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_while_paused_keeps_the_tick() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("a.toml");
        let scene =
            |speed| format!("effects.e = [{{ speed = {speed}, cone = 0 }}]\n[[emitters]]\neffect = 'e'");
        std::fs::write(&path, scene("1"))?;
        let mut viewer = Viewer::new(path.clone(), Simulator::Cpu)?;
        viewer.player.step(12.5);
        viewer.toggle_pause();

        for (speed, x) in [("2", 25.0), ("'a mistake'", 25.0), ("4", 50.0)] {
            std::fs::write(&path, scene(speed))?;
            viewer.reload()?;
            // A busy machine may need several frames.
            (0..13).try_for_each(|_| viewer.update(&Input::default()))?;
            let particle = viewer.player.pools()[0].particles()?.next().ok_or("no particle")?;
            assert!(particle.age == 12.5 && (particle.position[0] - x).abs() < 1e-3, "{speed}: {particle:?}");
        }
        Ok(())
    }
}
