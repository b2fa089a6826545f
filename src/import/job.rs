//! From an effect's file to a scene and the files that go with it.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::pixi;
use super::preview::Preview;
use super::source::{self, Source};
use super::textures::Textures;
use crate::effect::{Burst, Effect, EmitterSettings, PoolSettings};
use crate::error::{Error, Result};
use crate::formats::input::{self, Resolver};
use crate::formats::warnings::Warnings;
use crate::scene::Scene;

/// An effect of Pixi, Cocos, Particle Designer or Starling, as a scene with one emitter. It writes no file itself.
///
/// ```
/// use std::io::ErrorKind;
///
/// use emberlight::Import;
///
/// let json = r#"{ "lifetime": { "min": 1, "max": 2 }, "frequency": 0.1, "speed": { "start": 90, "end": 90 } }"#;
/// let import = Import::load_with("sparks.json", &[], "sparks.toml", |path| match path.to_str() {
///     Some("sparks.json") => Ok(json),
///     _ => Err(ErrorKind::NotFound.into()),
/// })?;
/// assert_eq!(import.scene.effect("sparks")?[0].life(), [60.0, 120.0]);
/// assert!(import.scene.to_string().contains("speed = 1.5"));
/// assert!(import.warnings[0].contains("no texture"));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Import {
    /// It is ready to play, and `to_string` gives its file. Its effect is named after the input.
    pub scene: Scene,
    /// The path and the bytes of each image that must be saved with the scene. No other file is at such a path.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The effect's file and the images that were read, which a save must not replace.
    pub inputs: Vec<PathBuf>,
    /// What is only approximated, a sentence for each thing.
    pub warnings: Vec<String>,
}

impl Import {
    /// The largest effect, in bytes.
    pub const MAX_BYTES: usize = source::MAX_BYTES;

    /// Reads the effect at `path`, for a scene that is to be saved at `output`. Any `textures` take the place of
    /// those that the effect names or holds.
    pub fn load(path: impl AsRef<Path>, textures: &[PathBuf], output: impl AsRef<Path>) -> Result<Self> {
        Self::resolve(path.as_ref(), textures, output.as_ref(), &mut input::read, canonical)
    }

    /// As [`load`](Self::load), but every file comes from a [`resolver`](Scene::load_with) and none from the disk.
    /// It is also asked whether the name for a new image is free, which it says with `NotFound`.
    pub fn load_with<Bytes: Into<Vec<u8>>>(
        path: impl AsRef<Path>,
        textures: &[PathBuf],
        output: impl AsRef<Path>,
        mut resolver: impl FnMut(&Path) -> io::Result<Bytes>,
    ) -> Result<Self> {
        let read = &mut |path: &Path| Ok(resolver(&input::plain(path))?.into());
        Self::resolve(path.as_ref(), textures, output.as_ref(), read, input::plain)
    }

    /// Whether a file is meant for this. A `.plist` or a `.pex` is, and so is a `.json` with the keys of Pixi,
    /// which a Tiled map lacks. Only that last kind is read.
    pub fn is_effect<Bytes: AsRef<[u8]>>(path: &Path, read: impl FnOnce(&Path) -> io::Result<Bytes>) -> bool {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("plist" | "pex") => true,
            Some("json") => read(path).is_ok_and(|bytes| pixi::has_its_keys(&input::text(bytes.as_ref()))),
            _ => false,
        }
    }

    fn resolve<'a>(
        path: &'a Path,
        given: &[PathBuf],
        output: &'a Path,
        read: &'a mut Resolver<'a>,
        locate: fn(&Path) -> PathBuf,
    ) -> Result<Self> {
        let mut textures = Textures::new(path, output, read, locate);
        let mut warnings = Warnings::default();
        let mut translate = || {
            let source = Source::read(&textures.read(path)?, &mut warnings)?;
            let image = textures.image(source.art(), given, &mut warnings)?;
            let (bursts, capacity) = source.bursts(image.as_ref(), &mut warnings);
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            scene_of(&name, bursts, capacity, &mut warnings)
                .map_err(|cause| Error::Unsupported(format!("the effect is past a limit of scenes: {cause}")))
        };
        let scene = translate().map_err(|cause| cause.in_file(path, None))?;
        Ok(Self { scene, files: textures.made, inputs: textures.inputs, warnings: warnings.finish() })
    }
}

impl fmt::Debug for Import {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = Vec::from_iter(self.files.iter().map(|(path, _)| path));
        out.debug_struct("Import")
            .field("files", &files)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

fn scene_of(name: &str, bursts: Vec<Burst>, capacity: usize, warnings: &mut Warnings) -> Result<Scene> {
    let preview = Preview::of(&Effect::new(bursts.iter().cloned())?, capacity)?;
    let Preview { size: [width, height], zoom, position, ticks, background, .. } = preview;
    warnings.add_if(
        preview.changes_hue,
        "its dense parts look whiter than in the original: lower `intensity` to keep more colour",
    );
    // Those players have no bloom.
    let picture = format!(
        "size = [{width}, {height}]\nticks = {ticks}\nbackground = '{background}'\ncamera.zoom = {zoom}\nbloom.intensity = 0"
    );
    let bursts = bursts.into_iter().map(|burst| burst.with_intensity(preview.intensity));
    Scene::parse(&picture, "")?
        .with_pool(PoolSettings::new(capacity))?
        .with_effect(name, Effect::new(bursts)?)?
        .with_emitter(EmitterSettings::new(name, position))
}

/// The whole path of a file. A `..` leads out of the folder that a link points to, so folders must be the true ones.
fn canonical(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(file.file_name()).map_or(file.clone(), |(folder, name)| folder.join(name))
}
