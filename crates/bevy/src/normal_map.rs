//! The relief of a sprite.

use bevy::prelude::*;

/// Gives the `Sprite` on its entity relief under lamps and sparks.
///
/// The image is laid out as the sprite's own, so it follows the sprite's atlas, slices and flips. Red is right and
/// green is up. It may be loaded as sRGB or not.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct NormalMap(pub Handle<Image>);
