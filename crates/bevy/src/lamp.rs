//! Round, spot and textured lamps.

use std::f32::consts::TAU;

use bevy::prelude::*;
use emberlight::Lamp;

use crate::convert::{self, clockwise_degrees, y_down};

/// A steady light for cameras with [`Lighting2d`](crate::Lighting2d). The lamp itself is not drawn.
///
/// It points along its own +x. Its lengths grow with the larger of its scales along x and y.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_emberlight::prelude::*;
/// let torch = Lamp2d { color: Color::srgb(1.0, 0.7, 0.4), intensity: 1.5, ..Lamp2d::new(150.0) };
/// let searchlight = Lamp2d::spot(400.0, 30f32.to_radians());
/// ```
#[doc(alias = "PointLight2d")]
#[doc(alias = "SpotLight2d")]
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility)]
pub struct Lamp2d {
    /// The distance at which its light ends. Default 120.
    pub radius: f32,
    /// The colour of its light.
    pub color: Color,
    /// At 1, the default, a sprite under a white lamp shows its own colour.
    pub intensity: f32,
    /// The full width of its beam, in radians. The default is a whole turn.
    pub cone: f32,
    /// The share of the way from the cone's edge to its middle over which the light comes on. Default 0.35.
    pub softness: f32,
    /// How far it hangs above the sprites. A low lamp shows more of their relief. Default 16.
    pub height: f32,
    /// Whether walls and occluders block it. Default true.
    pub shadows: bool,
    /// The radius of the lamp itself. A larger one makes the shadows of occluders softer. Default 4.
    pub source_radius: f32,
    /// Takes the place of its round falloff, and spans its diameter. The lamp is dark until this has loaded.
    #[doc(alias = "cookie")]
    pub texture: Option<Handle<Image>>,
}

/// A lamp's image, as its transform shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CookieKey {
    pub image: AssetId<Image>,
    pub is_mirrored: bool,
}

impl Default for Lamp2d {
    fn default() -> Self {
        Self::new(120.0)
    }
}

impl Lamp2d {
    /// A white lamp that shines all around.
    pub fn new(radius: f32) -> Self {
        let lamp = Lamp::new([0.0; 2], radius);
        Self {
            radius,
            color: Color::WHITE,
            intensity: lamp.intensity(),
            cone: TAU,
            softness: lamp.softness(),
            height: lamp.height(),
            shadows: lamp.shadows(),
            source_radius: lamp.source_radius(),
            texture: None,
        }
    }

    /// A white lamp whose beam is `cone` radians wide.
    pub fn spot(radius: f32, cone: f32) -> Self {
        Self { cone, ..Self::new(radius) }
    }

    /// A lamp whose light is that of an image.
    pub fn textured(radius: f32, texture: Handle<Image>) -> Self {
        Self { texture: Some(texture), ..Self::new(radius) }
    }

    pub(crate) fn cookie_key(&self, transform: &GlobalTransform) -> Option<CookieKey> {
        let image = self.texture.as_ref()?.id();
        Some(CookieKey { image, is_mirrored: convert::flatten(transform).matrix2.determinant() < 0.0 })
    }

    pub(crate) fn placed(&self, transform: &GlobalTransform) -> Lamp {
        let place = convert::flatten(transform);
        let scale = place.x_axis.length().max(place.y_axis.length());
        let (color, brightness) = convert::light(self.color);
        Lamp::new(y_down(place.translation), self.radius * scale)
            .with_angle(clockwise_degrees(place.x_axis.to_angle()))
            .with_color(color)
            .with_intensity(self.intensity * brightness)
            .with_cone(self.cone.to_degrees())
            .with_softness(self.softness)
            .with_height(self.height * scale)
            .with_shadows(self.shadows)
            .with_source_radius(self.source_radius * scale)
    }
}
