//! A game's effects by name, kept up to date with their files.

mod catalog;
mod folder;
mod source;

use std::mem;
use std::path::Path;

use self::catalog::{Catalog, Effects};
use self::source::Source;
use super::Scene;
use super::effects::{preset, unknown_effect};
use super::node::quoted;
use crate::effect::Effect;
use crate::error::Result;

/// The effects of a [scene file](Scene), or of a folder of them, by name. It loads them again when they
/// are saved, and keeps the old ones if the save has a mistake.
///
/// ```no_run
/// use emberlight::{EffectLibrary, Pool};
///
/// let mut effects = EffectLibrary::load("assets/effects")?;
/// let mut pool = Pool::default();
///
/// // Every frame:
/// if let Err(mistake) = effects.reload_if_saved() {
///     eprintln!("{mistake}");
/// }
/// pool.play(effects.effect("spark")?, [160.0, 120.0]);
/// # Ok::<(), emberlight::Error>(())
/// ```
///
/// Where there is no disk, as in a browser, it is made from a scene, and never reloads.
///
/// ```
/// use emberlight::{EffectLibrary, Scene};
///
/// let scene = Scene::parse("effects.spark = [{ count = 14 }]", "effects.toml")?;
/// let effects = EffectLibrary::from(scene);
/// assert_eq!(effects.effect("spark")?.len(), 1);
/// assert_eq!(effects.effect("sprak").unwrap_err().to_string(), "unknown effect `sprak`; did you mean `spark`?");
/// # Ok::<(), emberlight::Error>(())
/// ```
#[doc(alias = "hot reload")]
#[derive(Clone, Debug)]
pub struct EffectLibrary {
    catalog: Catalog,
    /// Those that the files no longer have, for a game that still asks for them.
    removed: Effects,
    /// Each old effect, and the new one.
    replaced: Vec<(Effect, Effect)>,
    source: Option<Source>,
}

impl EffectLibrary {
    /// Reads a file, or each `.toml` file in a folder and its sub-folders, in the order of their paths.
    ///
    /// Names that start with `.`, `~` or `#` are passed over, as are links to folders. Each file is a scene of
    /// its own, so an `on_death` names an effect of the same file, or a preset. No two files may define the
    /// same name. Together they may have a scene's [bytes](Scene::MAX_BYTES), [effects](Scene::MAX_EFFECTS)
    /// and [texels](Scene::MAX_TEXELS).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let mut source = Source::new(path.as_ref());
        Ok(Self::new(source.load()?, Some(source)))
    }

    fn new(catalog: Catalog, source: Option<Source>) -> Self {
        Self { catalog, removed: Effects::new(), replaced: Vec::new(), source }
    }

    /// The effect of this name, or failing that the [preset](crate::presets::ALL).
    ///
    /// A name that has worked once keeps working: if a save removes it, it has its last effect, and a
    /// [warning](Self::warnings).
    pub fn effect(&self, name: &str) -> Result<&Effect> {
        self.find(name).ok_or_else(|| unknown_effect(name, self.effects().map(|(name, _)| name)))
    }

    fn find(&self, name: &str) -> Option<&Effect> {
        self.catalog.effects.get(name).or_else(|| self.removed.get(name)).or_else(|| preset(name))
    }

    /// The effects that its files define, in the order of their names.
    pub fn effects(&self) -> impl ExactSizeIterator<Item = (&str, &Effect)> {
        self.catalog.effects.iter().map(|(name, effect)| (name.as_str(), effect))
    }

    /// The keys that do nothing, each after its file's path, and the effects that a save has removed.
    pub fn warnings(&self) -> Vec<String> {
        let removed = self.removed.keys().map(|name| {
            format!("{} is no longer in any file, and will be unknown at the next start", quoted(name))
        });
        self.catalog.warnings.iter().cloned().chain(removed).collect()
    }

    /// [Reloads](Self::reload) if an effect file has been saved, added or removed, or a texture or shader
    /// that one names, and says whether it did. Call it every frame.
    ///
    /// A mistake is returned once for each save. Show it and play on, with the old effects.
    pub fn reload_if_saved(&mut self) -> Result<bool> {
        if !self.source.as_mut().is_some_and(Source::is_saved) {
            return Ok(false);
        }
        self.reload().map(|()| true)
    }

    /// Reads all of its files again. On an error, which gives the file and the line, no effect changes.
    pub fn reload(&mut self) -> Result<()> {
        if let Some(catalog) = self.source.as_mut().map(Source::load).transpose()? {
            self.adopt(catalog);
        }
        Ok(())
    }

    /// The old and the new value of each effect that the last successful reload changed, be it only in a
    /// texture, a shader or a sub-effect. Every other effect is still the very same value. Give them to
    /// [`Pool::replace_effects`](crate::Pool::replace_effects), and what runs changes too.
    ///
    /// A preset counts as the effect of its name while no file defines that.
    pub fn replaced(&self) -> impl ExactSizeIterator<Item = (&Effect, &Effect)> {
        self.replaced.iter().map(|(old, new)| (old, new))
    }

    fn adopt(&mut self, mut catalog: Catalog) {
        let mut replaced = Vec::new();
        for (name, new) in &mut catalog.effects {
            match self.find(name) {
                // A pool knows a running effect by its address.
                Some(old) if old == new => new.clone_from(old),
                Some(old) => replaced.push((old.clone(), new.clone())),
                None => {}
            }
        }
        self.removed.retain(|name, _| !catalog.effects.contains_key(name));
        let earlier = mem::replace(&mut self.catalog, catalog).effects;
        for (name, old) in earlier.into_iter().filter(|(name, _)| !self.catalog.effects.contains_key(name)) {
            match preset(&name) {
                Some(new) if *new == old => {}
                Some(new) => replaced.push((old, new.clone())),
                None => drop(self.removed.insert(name, old)),
            }
        }
        self.replaced = replaced;
    }
}

/// The scene's effects, which are never reloaded.
impl From<Scene> for EffectLibrary {
    fn from(scene: Scene) -> Self {
        let warnings = scene.warnings_for_a_game().collect();
        Self::new(Catalog { effects: scene.effects.0.into_iter().collect(), warnings }, None)
    }
}
