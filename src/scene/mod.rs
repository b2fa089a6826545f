//! Scenes and effects as TOML files. `docs/scenes.md` is the reference of the format.

mod art;
mod compound;
mod document;
mod effects;
#[cfg(feature = "export")]
mod exporting;
mod files;
mod hints;
mod idle_lighting;
mod library;
mod lights;
mod limits;
mod loading;
mod node;
mod pixel;
mod player;
mod record;
mod records;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod reference_tests;
mod schema;
mod tables;
mod template;
mod value;
mod warnings;
mod watcher;

use std::fmt;
use std::path::{Path, PathBuf};

use art::Art;
use document::Document;
pub use library::EffectLibrary;
pub use loading::SceneReader;
#[cfg(feature = "import")]
pub(crate) use node::quoted;
pub use player::ScenePlayer;
use record::Record;
pub use template::Template;
use value::Named;
pub use watcher::Watcher;

use crate::camera::Camera;
use crate::color::Color;
use crate::effect::parameters::Parameters;
use crate::effect::{Effect, EmitterSettings, PoolSettings, Walls, emitter};
use crate::error::{Error, Result};
use crate::formats::Asset;
use crate::light::{Lamp, PixelMode, Portal};

/// A scene file: named effects for a game's [`EffectLibrary`], or a whole picture for a [`ScenePlayer`].
///
/// ```
/// use emberlight::{Pool, Scene};
///
/// let text = r##"
///     [[effects.spark]]
///     count = 14
///     color = "#ffc860"
///     speed = [2, 6]
/// "##;
/// let spark = Scene::parse(text, "effects.toml")?.effect("spark")?;
/// let mut pool = Pool::default();
/// pool.play(&spark, [160.0, 120.0]);
/// assert_eq!(pool.len(), 14);
///
/// let mistake = Scene::parse(&text.replace("speed", "sped"), "effects.toml").unwrap_err();
/// assert_eq!(mistake.to_string(), "effects.toml:5: unknown key `sped`; did you mean `speed`?");
/// # Ok::<(), emberlight::Error>(())
/// ```
///
/// `to_string` writes it as a file again, with every value exact. Comments are not kept.
///
/// ```
/// use emberlight::{Burst, Effect, Scene};
///
/// let scene = Scene::default().with_effect("puff", Effect::new([Burst::new(9).with_drag(0.9)])?)?;
/// assert_eq!(scene.to_string(), "format = 1\n\n[[effects.puff]]\ncount = 9\ndrag = 0.9\n");
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    document: Document,
    effects: Named<Effect>,
    art: Art,
    files: Vec<PathBuf>,
    /// What the readers of those have left out or guessed.
    file_warnings: Vec<String>,
    /// Whether its particles may shake its camera.
    shakes: bool,
}

impl Scene {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;
    /// The longest scene, and the latest start of an emitter, in ticks.
    pub const MAX_TICKS: f32 = emitter::MAX_TICKS;
    /// The most named effects.
    pub const MAX_EFFECTS: usize = limits::MAX_EFFECTS;
    /// The most emitters.
    pub const MAX_EMITTERS: usize = limits::MAX_EMITTERS;
    /// The most named pools.
    pub const MAX_POOLS: usize = limits::MAX_POOLS;
    /// The most that the capacities of all pools may add up to.
    pub const MAX_PARTICLES: usize = limits::MAX_PARTICLES;
    /// The most texels in all textures.
    pub const MAX_TEXELS: usize = limits::MAX_TEXELS;
    /// The most portals.
    pub const MAX_PORTALS: usize = limits::MAX_PORTALS;
    /// The most marks.
    pub const MAX_MARKS: usize = limits::MAX_MARKS;
    /// The most occluders.
    pub const MAX_OCCLUDERS: usize = limits::MAX_OCCLUDERS;
    /// The most emissive colours.
    pub const MAX_EMISSIVE: usize = limits::MAX_EMISSIVE;

    /// Shows an art file alone, over transparency, for 0 ticks. It is for playing, and not for saving.
    // Shared with the command, and not part of the API.
    #[doc(hidden)]
    pub fn from_asset(Asset { map, palette, camera, files, warnings }: Asset) -> Self {
        let (size, background) = (camera.size(), Color::TRANSPARENT);
        Self {
            document: Document { size, camera, background, ticks: 0.0, ..Document::blank() },
            art: Art { map: Some(map), palette, ..Art::default() },
            file_warnings: warnings,
            files,
            ..Self::default()
        }
    }

    fn check_pool(&self, pool: &PoolSettings) -> Result<()> {
        self.completed(pool).validate()?;
        if pool.physics.walls.is_some() && self.art.solids.is_none() {
            return Err(Error::invalid("walls", "needs a `map` with `solid` layers"));
        }
        Ok(())
    }

    /// A pool's settings with what it takes from the rest of the scene: the size, and the solid tiles.
    fn completed(&self, pool: &PoolSettings) -> PoolSettings {
        let mut pool = pool.clone();
        if let Some(bounds) = &mut pool.physics.bounds {
            bounds.max.get_or_insert(self.document.camera().size.as_vec2());
        }
        let walls = pool.physics.walls.take().unwrap_or(Walls::DEFAULT);
        pool.physics.walls = self.art.solids.clone().map(|solids| walls.with_solids(solids));
        pool
    }

    /// The place of an emitter's pool among all pools.
    pub(crate) fn pool_number(&self, emitter: &EmitterSettings) -> Result<usize> {
        let (Some(name), pools) = (emitter.pool(), &self.document.pools) else { return Ok(0) };
        let index = pools.names().position(|known| known == name);
        index.map(|index| index + 1).ok_or_else(|| node::unknown("pool", name, pools.names()))
    }

    /// The scene's effect of this name, or failing that the [preset](crate::presets::ALL).
    pub fn effect(&self, name: &str) -> Result<Effect> {
        let effect = self.effects.get(name).or_else(|| effects::preset(name));
        effect.cloned().ok_or_else(|| effects::unknown_effect(name, self.effects.names()))
    }

    /// The scene's own effects, in the file's order.
    pub fn effects(&self) -> impl ExactSizeIterator<Item = (&str, &Effect)> {
        self.effects.0.iter().map(|(name, effect)| (name.as_str(), effect))
    }

    /// Adds an effect, or replaces the one of this name for the emitters that play it. Sub-effects that
    /// have no name yet are added too, as `NAME-2`, `NAME-3` and so on. A texture must have a
    /// [name](crate::Texture::with_name), which is written as its path.
    pub fn with_effect(mut self, name: &str, effect: Effect) -> Result<Self> {
        if self.effects.get(name).or(effects::preset(name)).is_some() {
            // Any burst may have known its sub-effect by this name.
            self.document.effects.0.clear();
        }
        match self.effects.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = effect,
            None => self.effects.0.push((name.into(), effect)),
        }
        effects::unlink(&mut self.effects, &mut self.document.effects, name)?;
        Ok(self)
    }

    /// The emitters, in the file's order.
    pub fn emitters(&self) -> &[EmitterSettings] {
        &self.document.emitters
    }

    /// Each emitter with its effect, and with the seed that it plays by.
    pub(crate) fn seeded_emitters(&self) -> Result<Vec<(EmitterSettings, Effect)>> {
        let mut random = fastrand::Rng::with_seed(self.document.seed);
        let seeded = |emitter: &EmitterSettings| {
            // Seeds are dealt in the file's order, which unlike the order of play is fixed.
            let play = emitter.play.with_seed(emitter.play.seed.unwrap_or(random.u32(..)));
            Ok((emitter.clone().with_play(play), self.effect(&emitter.effect)?))
        };
        self.emitters().iter().map(seeded).collect()
    }

    /// Adds an emitter. The scene must already have the effect and the pool that it names.
    pub fn with_emitter(mut self, emitter: EmitterSettings) -> Result<Self> {
        emitter.validate()?;
        self.effect(&emitter.effect)?;
        self.pool_number(&emitter)?;
        limits::at_most("emitters", self.emitters().len() + 1, Self::MAX_EMITTERS)?;
        self.document.emitters.push(emitter);
        Ok(self)
    }

    /// The default pool, which has no name, and then the named ones. Each is as a player makes it, with
    /// the scene's size for its bounds and the scene's solid tiles for its walls.
    pub fn pools(&self) -> impl Iterator<Item = (Option<&str>, PoolSettings)> {
        let names = [None].into_iter().chain(self.document.pools.names().map(Some));
        names.zip(self.document.all_pools().map(|pool| self.completed(pool)))
    }

    /// Replaces the settings of the default pool. Its walls are the scene's solid tiles.
    pub fn with_pool(mut self, pool: PoolSettings) -> Result<Self> {
        self.check_pool(&pool)?;
        self.document.pool = pool;
        self.document.check().map(|()| self)
    }

    /// Its camera, at rest.
    pub fn camera(&self) -> Camera {
        self.document.camera()
    }

    /// Its `pixel` key, with the colours of the file that this names.
    pub fn pixel_mode(&self) -> Option<&PixelMode> {
        self.art.pixel_mode.as_ref()
    }

    /// The portals, in the file's order.
    pub fn portals(&self) -> &[Portal] {
        &self.document.portals
    }

    /// The lamps, which a file calls `lights`, in its order.
    pub fn lamps(&self) -> &[Lamp] {
        &self.document.lights.lamps
    }

    /// Where its map was loaded from, for a tool that watches for changes.
    pub fn map_path(&self) -> Option<&Path> {
        self.files.first().filter(|_| self.document.map.is_some()).map(PathBuf::as_path)
    }

    /// Its map, the tilesets, templates and images that the map names, and then its other images and its shaders.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// How long it plays unless told otherwise: its `ticks` key.
    pub fn ticks(&self) -> f32 {
        self.document.ticks
    }
}

/// What an empty file gives.
impl Default for Scene {
    fn default() -> Self {
        Self {
            document: Document::blank(),
            effects: Named::default(),
            art: Art::default(),
            files: Vec::new(),
            file_warnings: Vec::new(),
            shakes: true,
        }
    }
}

/// Scenes are equal if their files say the same.
impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.document == other.document
    }
}

/// Writes the scene as a file, without the keys that have their defaults.
impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.document, out)
    }
}
