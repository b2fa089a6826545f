//! What a camera needs to show effects, and to light what it sees.

use bevy::camera::visibility::{RenderLayers, VisibilitySystems};
use bevy::prelude::*;
use emberlight::{Bloom, Lighting, Quality};

use crate::asset::EffectAsset;
use crate::convert;
use crate::particles::ParticleStats;

pub(crate) fn plugin(app: &mut App) {
    let shake = shake.after(TransformSystems::Propagate).before(VisibilitySystems::UpdateFrusta);
    app.add_systems(PostUpdate, (shake, warn_of_unseen_particles));
}

/// Makes a 2D camera show effects and portals, over its sprites and meshes and under its UI.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Camera2d)]
pub struct EmberlightCamera {
    /// The energy of the halo around light, over that of the light: from 0, which costs nothing, to 100. Default 0.5.
    pub bloom: f32,
    /// From 0, a tight glow, to 1, a wide haze. Default 0.5.
    pub bloom_spread: f32,
    /// Multiplies the `shake` of the effects on its layers. That moves its `GlobalTransform`, and leaves its
    /// `Transform` and its children alone. Default 1.
    pub shake: f32,
}

impl Default for EmberlightCamera {
    fn default() -> Self {
        let bloom = Bloom::default();
        Self { bloom: bloom.intensity(), bloom_spread: bloom.spread(), shake: 1.0 }
    }
}

impl EmberlightCamera {
    pub(crate) fn to_bloom(self) -> Bloom {
        Bloom::new(self.bloom).with_spread(self.bloom_spread)
    }
}

/// Has a camera compile what these effects need as soon as they have loaded, so that none of them makes a frame late.
///
/// Add it once the level's lighting, walls and occluders are there. It acts again when one of the effects changes.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(EmberlightCamera)]
pub struct WarmUpEffects(pub Vec<Handle<EffectAsset>>);

/// Multiplies all that a camera sees, but for its UI, by `ambient + lamps + spill`. Spill is the light of particles and
/// portals.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(EmberlightCamera)]
pub struct Lighting2d {
    /// The light that falls everywhere, up to 100. At 0 what no light reaches is black, and at 1 it keeps its colour. Default 0.1.
    pub ambient: f32,
    /// Tints the ambient light.
    pub ambient_color: Color,
    /// The strength of spill, up to 100. At 0 it costs nothing. Default 1.
    pub spill: f32,
    /// The distance over which spill dies down to a fiftieth. Default 240.
    pub reach: f32,
    /// How far past each edge of the view light still spills into it, as a share of its size, up to 0.5. At 0 lighting
    /// costs less. Default 0.25.
    pub margin: f32,
    /// Whether walls and occluders cast shadows. Default true.
    pub shadows: bool,
    /// How strongly [normal maps](crate::NormalMap) shape the light, up to 10. Default 1.
    pub relief: f32,
    /// How finely it is worked out, and so how sharp a shadow can be.
    #[reflect(ignore, clone)]
    pub quality: Quality,
    /// Rounds lamps and spill to this many steps, up to 255. At 0, the default, they are smooth.
    pub bands: u32,
}

impl Default for Lighting2d {
    fn default() -> Self {
        let lighting = Lighting::default();
        Self {
            ambient: lighting.ambient(),
            ambient_color: Color::WHITE,
            spill: lighting.spill(),
            reach: lighting.reach(),
            margin: lighting.margin(),
            shadows: lighting.shadows(),
            relief: lighting.relief(),
            quality: lighting.quality(),
            bands: lighting.bands(),
        }
    }
}

impl Lighting2d {
    pub(crate) fn to_lighting(self) -> Lighting {
        let (color, brightness) = convert::light(self.ambient_color);
        Lighting::new(self.ambient * brightness)
            .with_ambient_color(color)
            .with_spill(self.spill)
            .with_reach(self.reach)
            .with_margin(self.margin)
            .with_shadows(self.shadows)
            .with_relief(self.relief)
            .with_quality(self.quality)
            .with_bands(self.bands)
    }
}

fn shake(
    stats: Res<ParticleStats>,
    mut cameras: Query<(&EmberlightCamera, Option<&RenderLayers>, &mut Transform, &mut GlobalTransform)>,
) {
    for (camera, layers, mut local, mut global) in &mut cameras {
        let offset = stats.shake(layers.unwrap_or_default()) * camera.shake;
        if offset != Vec2::ZERO && offset.is_finite() {
            *global = GlobalTransform::from_translation(offset.extend(0.0)) * *global;
            // So the next frame works out where it really is.
            local.set_changed();
        }
    }
}

fn warn_of_unseen_particles(
    stats: Res<ParticleStats>,
    cameras: Query<Has<EmberlightCamera>, With<Camera2d>>,
    mut has_warned_or_shown: Local<bool>,
) {
    // A game that has had such a camera knows of it, and may well have a menu without one.
    *has_warned_or_shown |= cameras.iter().any(|shows_effects| shows_effects);
    if !*has_warned_or_shown && stats.alive > 0 && !cameras.is_empty() {
        warn!("No camera shows particles: add `EmberlightCamera` or `Lighting2d` to the `Camera2d`");
        *has_warned_or_shown = true;
    }
}
