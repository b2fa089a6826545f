#![doc = include_str!("../README.md")]
#![allow(clippy::type_complexity, reason = "a query's type says what a system reads")]

mod asset;
mod camera;
mod convert;
mod lamp;
mod normal_map;
mod occluder;
mod particles;
mod portal;
mod render;
mod walls;

use bevy::prelude::*;
pub use emberlight;

pub use asset::{EffectAsset, EffectFile};
pub use camera::{EmberlightCamera, Lighting2d, WarmUpEffects};
pub use lamp::Lamp2d;
pub use normal_map::NormalMap;
pub use occluder::{Occluder2d, OccluderShape};
pub use particles::{
    ClearLingeringParticles, EffectFinished, ParticleDeath, ParticleEffect, ParticleHit, ParticleSettings,
    ParticleStats,
};
pub use portal::Portal2d;
pub use render::EmberlightSystems;
pub use walls::WallGrid;

/// What most games need. None of it has a name that is in Bevy's prelude.
pub mod prelude {
    pub use emberlight::{Quality, Simulator, Vortex, presets};

    pub use crate::{
        ClearLingeringParticles, EffectAsset, EffectFinished, EmberlightCamera, EmberlightPlugin, Lamp2d,
        Lighting2d, NormalMap, Occluder2d, ParticleDeath, ParticleEffect, ParticleHit, ParticleSettings,
        ParticleStats, Portal2d, WallGrid, WarmUpEffects,
    };
}

/// Loads, runs and draws effects, and lights what 2D cameras see. Add it after `DefaultPlugins`.
///
/// In an app with no renderer, such as a server, effects still run and send their messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmberlightPlugin;

impl Plugin for EmberlightPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<(EmberlightCamera, Lighting2d, Lamp2d, Occluder2d, Portal2d, NormalMap, WarmUpEffects)>()
            .add_plugins((asset::plugin, camera::plugin, particles::plugin, render::plugin));
    }
}

/// Compiles the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
