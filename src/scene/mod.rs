//! Scenes and effects as TOML files. `docs/scenes.md` is the reference of the format.

mod art;
mod burst_keys;
mod document;
mod effects;
mod emitter_keys;
mod light_keys;
mod node;
mod player;
mod pool_keys;
mod record;
#[cfg(test)]
mod reference_tests;
mod value;
mod warnings;

use std::fmt;
use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use art::Art;
use document::Document;
use node::{Node, Read};
pub use player::ScenePlayer;
use record::Record;
use value::{Named, Value};

use crate::effect::Effect;
use crate::error::{Error, Result};

const DEFAULT_SIZE: [u32; 2] = [320, 240];

/// A scene file: a library of named effects for a game, or a whole picture for a [`ScenePlayer`].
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
}

impl Scene {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;
    /// The longest scene, and the latest start of an emitter, in ticks.
    pub const MAX_TICKS: f32 = 1_000_000.0;
    /// The most named effects.
    pub const MAX_EFFECTS: usize = 4096;
    /// The most emitters.
    pub const MAX_EMITTERS: usize = 1024;
    /// The most named pools.
    pub const MAX_POOLS: usize = 64;
    /// The most that the capacities of all pools may add up to.
    pub const MAX_PARTICLES: usize = 32_000_000;
    /// The most portals.
    pub const MAX_PORTALS: usize = 4096;
    /// The most marks.
    pub const MAX_MARKS: usize = 65_536;
    /// The most emissive colours.
    pub const MAX_EMISSIVE: usize = 1024;

    /// Reads a file, and the files that it names. An error gives the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut text) = (path.as_ref(), String::new());
        let read =
            File::open(path).and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_string(&mut text));
        read.map_err(|cause| Error::from(cause).in_file(path, None))?;
        Self::parse(&text, path)
    }

    /// Reads text as if it were the file at `path`: errors name that, and paths in the text are
    /// relative to it. Nothing need be there.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if text.len() > Self::MAX_BYTES {
            let problem = format!("a scene may be at most {} MiB long", Self::MAX_BYTES >> 20);
            return Err(Error::Unsupported(problem).in_file(path, None));
        }
        let folder = path.parent().unwrap_or(path);
        document::parse(text).and_then(|tree| Self::read(Node::new("scene", &tree), folder)).map_err(
            |mistake| {
                let breaks = text.bytes().take(mistake.offset).filter(|&byte| byte == b'\n').count();
                mistake.cause.in_file(path, Some(breaks + 1))
            },
        )
    }

    fn read(root: Node<'_>, folder: &Path) -> Read<Self> {
        let document = Document::read(root)?;
        let effects = effects::link(&document.effects, root.at("effects"))?;
        let scene = Self { art: Art::load(&document, root, folder)?, document, effects };
        let pool_nodes =
            [root.at("pool")].into_iter().chain(root.at("pools").entries().map(|(_, node)| node));
        let size = scene.document.camera().size.as_vec2();
        for (pool, node) in scene.document.all_pools().zip(pool_nodes) {
            if let Some(bounds) = pool.bounds {
                bounds.build(size).validate().map_err(|cause| node.blame(cause))?;
            }
            if pool.walls.is_some() && scene.art.solids.is_none() {
                return Err(node.at("walls").invalid("needs a `map` with `solid` layers"));
            }
        }
        for (emitter, node) in scene.document.emitters.iter().zip(root.at("emitters").items()) {
            scene.effect(&emitter.effect).map_err(|cause| node.at("effect").mistake(cause))?;
            let pools = &scene.document.pools;
            if let Some(name) = emitter.pool.as_ref().filter(|name| pools.get(name).is_none()) {
                return Err(node.at("pool").unknown("pool", name, pools.names()));
            }
        }
        Ok(scene)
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
    /// have no name yet are added too, as `NAME-2`, `NAME-3` and so on.
    pub fn with_effect(mut self, name: &str, effect: Effect) -> Result<Self> {
        match self.effects.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = effect,
            None => self.effects.0.push((name.into(), effect)),
        }
        self.document.effects = effects::unlink(&mut self.effects, name)?;
        Ok(self)
    }

    /// Where its map was loaded from, for a tool that watches for changes.
    pub fn map_path(&self) -> Option<&Path> {
        self.art.path.as_deref()
    }

    /// How long it plays unless told otherwise: its `ticks` key.
    pub fn ticks(&self) -> f32 {
        self.document.ticks
    }
}

/// What an empty file gives.
impl Default for Scene {
    fn default() -> Self {
        Self { document: Document::blank(), effects: Named::default(), art: Art::default() }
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
