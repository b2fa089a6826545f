//! `emberlight view`.

mod banner;
mod watch;

use std::path::PathBuf;

use clap::Args;
use emberlight::app::{App, Game, Input, Key};
use emberlight::{Error, Frame, Scene, Simulator};

use self::banner::Banner;
use self::watch::Watch;
use crate::flags::Picture;
use crate::messages::{Result, tell};
use crate::subject::Subject;

const KEYS: &[(&str, &str)] = &[("R", "reload"), ("Space", "pause"), ("Shift", "slow")];
const SLOW_MOTION: f32 = 0.125;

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
        let (title, simulator) = (self.input.display().to_string(), self.picture.simulator());
        let mut viewer = Viewer {
            subject: Subject::of_scene(Scene::default(), simulator)?,
            fallbacks: Vec::new(),
            watch: Watch::new()?,
            banner: None,
            path: self.input,
            simulator,
            paused: false,
        };
        viewer.reload()?;
        let app = App::new(&title).with_keys(KEYS);
        Ok(self.picture.size.map_or(app, |size| app.with_size(size)).open_window(&mut viewer)?)
    }
}

struct Viewer {
    path: PathBuf,
    simulator: Simulator,
    /// The last one to load.
    subject: Subject,
    /// In case the device cannot draw it: an empty scene, and until its first frame the one before.
    fallbacks: Vec<Subject>,
    banner: Option<Banner>,
    watch: Watch,
    paused: bool,
}

impl Viewer {
    fn reload(&mut self) -> emberlight::Result<()> {
        self.watch.add(&self.path);
        match Subject::load(&self.path, self.simulator) {
            Ok(subject) => {
                tell(format_args!("{}: loaded", self.path.display()));
                subject.scene().and_then(Scene::map_path).iter().for_each(|path| self.watch.add(path));
                let earlier = std::mem::replace(&mut self.subject, subject);
                self.fallbacks = vec![Subject::of_scene(Scene::default(), self.simulator)?, earlier];
                self.banner = None;
            }
            Err(error) => {
                // The repair may be made in any file that the error names, such as a map or its tileset.
                let mut next = &error;
                while let Error::File { path, cause, .. } = next {
                    self.watch.add(path);
                    next = cause;
                }
                self.show(&error)?;
            }
        }
        Ok(())
    }

    fn show(&mut self, error: &Error) -> emberlight::Result<()> {
        tell(format_args!("error: {error}"));
        self.banner = Some(Banner::new(&error.to_string(), self.subject.size())?);
        Ok(())
    }
}

impl Game for Viewer {
    fn update(&mut self, input: &Input) -> emberlight::Result<()> {
        self.fallbacks.truncate(1);
        self.paused ^= input.pressed(Key::Char(' '));
        if self.watch.has_changed() || input.pressed(Key::Char('r')) {
            return self.reload();
        }
        if !self.paused {
            self.subject.step(input.ticks() * if input.held(Key::Shift) { SLOW_MOTION } else { 1.0 });
            self.subject.repeat(self.simulator)?;
        }
        Ok(())
    }

    fn frame(&self) -> Frame<'_> {
        self.banner.iter().fold(self.subject.frame(), |frame, banner| banner.draw(frame))
    }

    fn recover(&mut self, error: Error) -> emberlight::Result<()> {
        let error = error.in_file(&self.path, None);
        let Some(fallback) = self.fallbacks.pop() else { return Err(error) };
        self.subject = fallback;
        self.show(&error)
    }
}
