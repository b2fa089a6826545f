//! Shapes that cast shadows.

use std::f32::consts::PI;

use bevy::prelude::*;
use emberlight::Occluder;

use crate::convert::{self, clockwise_degrees, y_down};

/// The edges in each round end of a capsule.
const CAP_EDGES: u16 = 6;

/// A shape that blocks lamps and spill. It is not drawn, and particles pass through it.
///
/// Its shadow starts at its far side, so the sprite that it stands for is lit. A lamp inside it shines out.
#[doc(alias = "shadow caster")]
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility)]
pub struct Occluder2d {
    /// Its outline, before its transform.
    pub shape: OccluderShape,
    /// Whether its shadow starts at its near side, so that what is inside it is dark.
    pub self_shadow: bool,
}

/// The outline of an [`Occluder2d`].
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub enum OccluderShape {
    /// A circle of this radius. An uneven scale makes it an ellipse.
    Circle(f32),
    /// Up to 4,096 corners, in order, either way around. It may be concave, and two make a thin wall.
    Polygon(Vec<Vec2>),
}

/// A circle of radius 16.
impl Default for Occluder2d {
    fn default() -> Self {
        Self::circle(16.0)
    }
}

impl Occluder2d {
    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self { shape: OccluderShape::Circle(radius), self_shadow: false }
    }

    /// A rectangle about its centre.
    pub fn rectangle(width: f32, height: f32) -> Self {
        let (x, y) = (width / 2.0, height / 2.0);
        Self::polygon([vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)])
    }

    /// An upright capsule, whose `length` is that of its straight part.
    pub fn capsule(radius: f32, length: f32) -> Self {
        let top = (0..=CAP_EDGES).map(|corner| {
            Vec2::from_angle(PI * f32::from(corner) / f32::from(CAP_EDGES)) * radius + Vec2::Y * length / 2.0
        });
        Self::polygon(top.clone().chain(top.map(|corner| -corner)))
    }

    /// A [polygon](OccluderShape::Polygon) with these corners.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self { shape: OccluderShape::Polygon(corners.into_iter().collect()), self_shadow: false }
    }

    pub(crate) fn placed(&self, transform: &GlobalTransform) -> Occluder {
        let place = convert::flatten(transform);
        let occluder = match &self.shape {
            OccluderShape::Circle(radius) => {
                let (half_axes, angle) = ellipse(place.matrix2);
                Occluder::circle([0.0; 2], *radius)
                    .with_stretch(half_axes)
                    .with_angle(clockwise_degrees(angle))
            }
            OccluderShape::Polygon(corners) => {
                Occluder::polygon(corners.iter().map(|&corner| y_down(place.matrix2 * corner)))
            }
        };
        occluder.with_position(y_down(place.translation)).with_self_shadow(self.self_shadow)
    }
}

/// The half axes and the angle of what a matrix makes of the unit circle. A parent's scale may shear it, so these are
/// the singular values, and not the lengths of the columns.
fn ellipse(matrix: Mat2) -> (Vec2, f32) {
    let turned = (matrix.x_axis - matrix.y_axis.perp()) / 2.0;
    let mirrored = (matrix.x_axis + matrix.y_axis.perp()) / 2.0;
    let (mean, spread) = (turned.length(), mirrored.length());
    (vec2(mean + spread, (mean - spread).abs()), (turned.to_angle() + mirrored.to_angle()) / 2.0)
}
