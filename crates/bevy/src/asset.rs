//! Effects as assets, and the loader of their files.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use emberlight::{Effect, Scene, presets};

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<EffectAsset>().init_asset::<EffectFile>().register_asset_loader(EffectLoader);
    app.add_systems(PostUpdate, explain_missing_labels);
}

/// Bevy's own error says that there is no loader.
fn explain_missing_labels(mut failures: MessageReader<AssetLoadFailedEvent<EffectAsset>>) {
    for AssetLoadFailedEvent { path, .. } in failures.read().filter(|failure| failure.path.label().is_none())
    {
        error!("An effect is loaded by its name in a file: write \"{path}#name\"");
    }
}

/// An effect for a [`ParticleEffect`](crate::ParticleEffect) to play.
///
/// Load one by its name in a file, as `"effects.fx.toml#spark"`. A name that the file lacks may be that of a preset.
/// Or make one from a preset, or from any other [`Effect`]:
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_emberlight::prelude::*;
/// fn explode(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>) {
///     commands.spawn(ParticleEffect::one_shot(effects.add(presets::EXPLOSION)));
/// }
/// ```
#[derive(Asset, TypePath, Clone, Debug)]
pub struct EffectAsset {
    effect: Effect,
    /// Bevy watches a file's textures and shaders only while the file's own asset is held.
    _file: Option<Handle<EffectFile>>,
}

impl EffectAsset {
    /// Its bursts. As in a file, their y points down and their time is in ticks of 1/60 s.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }
}

impl From<Effect> for EffectAsset {
    fn from(effect: Effect) -> Self {
        Self { effect, _file: None }
    }
}

/// A file of effects, each of which is a labelled [`EffectAsset`].
#[derive(Asset, TypePath, Debug)]
pub struct EffectFile {
    names: Vec<String>,
}

impl EffectFile {
    /// The labels of its own effects, in the file's order.
    pub fn names(&self) -> &[String] {
        &self.names
    }
}

#[derive(TypePath)]
struct EffectLoader;

impl AssetLoader for EffectLoader {
    type Asset = EffectFile;
    type Settings = ();
    type Error = emberlight::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> emberlight::Result<EffectFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let scene = parse(&io::read_to_string(&bytes[..])?, context).await?;

        // A context of its own keeps the file from waiting for itself.
        let file = context.begin_labeled_asset().load(context.path().clone());
        let presets = presets::ALL.iter().map(|(name, effect)| (*name, effect));
        let effects: HashMap<_, _> = presets.chain(scene.effects()).collect();
        for (name, effect) in effects {
            let asset = EffectAsset { effect: effect.clone(), _file: Some(file.clone()) };
            context.add_labeled_asset(name.to_owned(), asset);
        }
        Ok(EffectFile { names: scene.effects().map(|(name, _)| name.into()).collect() })
    }

    /// A path with a label goes to the last loader of its extension, so a game's own may take `toml`.
    fn extensions(&self) -> &[&str] {
        &["fx.toml", "toml"]
    }
}

/// The parser cannot wait for a file. So it stops at the first that it lacks, and starts again once that has been read.
async fn parse(text: &str, context: &mut LoadContext<'_>) -> emberlight::Result<Scene> {
    let mut files = HashMap::<PathBuf, Result<Vec<u8>, String>>::new();
    loop {
        let mut wanted = None;
        let scene = Scene::parse_with(text, context.path().path(), |path: &Path| match files.get(path) {
            Some(file) => file.clone().map_err(io::Error::other),
            None => {
                wanted = Some(path.to_owned());
                Err(io::ErrorKind::WouldBlock.into())
            }
        });
        let Some(path) = wanted else { return scene };
        let source = context.path().source().clone_owned();
        let asset = AssetPath::from(path.clone()).with_source(source);
        let file = if asset.is_unapproved() {
            Err("it is outside the folder of assets".into())
        } else {
            context.read_asset_bytes(asset).await.map_err(|cause| cause.to_string())
        };
        files.insert(path, file);
    }
}
