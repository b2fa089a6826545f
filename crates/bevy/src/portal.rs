//! Portals.

use bevy::prelude::*;
use emberlight::{Portal, Vortex};

use crate::convert::{self, Pose, clockwise_degrees, y_down};

/// A vortex, or a pulsing ring with motes that fall into it. It lights what is around it.
///
/// A vortex turns, stretches and mirrors with its transform. A ring stays round.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility)]
pub struct Portal2d {
    /// The radius of the ring, or of the vortex's rim. Default 48.
    pub radius: f32,
    /// The colour of the ring and the motes, or of that rim.
    pub color: Color,
    /// Multiplies its light. Default 1.
    pub intensity: f32,
    /// From 1, the default, to 0, at which it is invisible.
    pub fade: f32,
    /// How often a mote falls in a second, or how fast a vortex flows. Negative runs outward. Default 0.6.
    pub speed: f32,
    /// How many motes a ring has, up to 4,096. Default 72.
    pub motes: u32,
    /// Whether the ring itself is drawn, beside its motes. Default true.
    pub ring: bool,
    /// Draws a vortex in place of the ring and the motes. The transform takes the place of its `rotation` and `stretch`.
    #[reflect(ignore, clone)]
    pub vortex: Option<Vortex>,
}

impl Default for Portal2d {
    fn default() -> Self {
        Self::ring(48.0)
    }
}

impl Portal2d {
    /// A ring with motes.
    pub fn ring(radius: f32) -> Self {
        let portal = Portal::new([0.0; 2], radius);
        let emberlight::Color { r, g, b, .. } = portal.color();
        Self {
            radius,
            color: Color::srgb_u8(r, g, b),
            intensity: portal.intensity(),
            fade: portal.fade(),
            speed: portal.speed(),
            motes: portal.motes(),
            ring: portal.ring(),
            vortex: None,
        }
    }

    /// A vortex of three arms, which bends what is behind it.
    pub fn vortex(radius: f32) -> Self {
        Self { vortex: Some(Vortex::new()), ..Self::ring(radius) }
    }

    /// `None` if it has no area.
    pub(crate) fn placed(&self, transform: &GlobalTransform) -> Option<Portal> {
        let Pose { position, angle, scale } = Pose::near(transform, 0.0);
        let (size, area) = (scale.abs().max_element(), scale.element_product());
        let (color, brightness) = convert::light(self.color);
        let portal = Portal::new(y_down(position), self.radius * size);
        let portal = portal
            .with_mote_size(portal.mote_size() * size)
            .with_color(color)
            .with_intensity(self.intensity * brightness)
            .with_fade(self.fade)
            .with_speed(self.speed)
            .with_motes(self.motes)
            .with_ring(self.ring);
        let vortex = self.vortex.map(|vortex| {
            vortex
                .with_stretch((scale.abs() / size).max(Vec2::splat(0.01)).into())
                .with_rotation(clockwise_degrees(angle))
                .with_twist(vortex.twist() * area.signum())
        });
        (area != 0.0).then(|| vortex.map_or(portal, |vortex| portal.with_vortex(vortex)))
    }
}
