//! Between Bevy's conventions and the library's, whose y points down and whose time is in ticks.

use bevy::math::Affine2;
use bevy::prelude::*;

pub(crate) const TICKS_PER_SECOND: f32 = 60.0;

/// A point or a vector of Bevy's, for the library.
pub(crate) fn y_down(point: Vec2) -> [f32; 2] {
    [point.x, -point.y]
}

/// A point or a vector of the library's, for Bevy.
pub(crate) fn y_up([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x, -y)
}

/// An anticlockwise angle in radians, for the library.
pub(crate) fn clockwise_degrees(radians: f32) -> f32 {
    -radians.to_degrees()
}

/// Whatever is above 1 is cut off.
pub(crate) fn color(color: Color) -> emberlight::Color {
    let [r, g, b, a] = color.to_srgba().to_u8_array();
    emberlight::Color::rgba(r, g, b, a)
}

/// A colour of any brightness, as one whose strongest channel is full and the intensity that restores it.
pub(crate) fn light(light: Color) -> (emberlight::Color, f32) {
    let linear = light.to_linear();
    let peak = linear.to_vec3().max_element().max(f32::MIN_POSITIVE);
    (color(LinearRgba::from_vec3(linear.to_vec3() / peak).into()), peak * linear.alpha)
}

/// What a transform does in the plane.
pub(crate) fn flatten(transform: &GlobalTransform) -> Affine2 {
    let affine = transform.affine();
    Affine2::from_cols(affine.x_axis.xy(), affine.y_axis.xy(), affine.translation.xy())
}

/// A transform in the plane as a scale, then a turn and then a move, in Bevy's conventions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec2,
    pub angle: f32,
    /// Negative along an axis that is mirrored.
    pub scale: Vec2,
}

impl Pose {
    /// Mirroring x is the same as mirroring y and turning half-way round. This takes whichever is nearer to `angle`,
    /// so that an effect does not swing round when its owner faces the other way.
    pub fn near(transform: &GlobalTransform, angle: f32) -> Self {
        let Affine2 { matrix2: axes, translation: position } = flatten(transform);
        let mut scale = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        let mut right = axes.x_axis;
        if axes.determinant() < 0.0 {
            if right.dot(Vec2::from_angle(angle)) < 0.0 {
                (scale.x, right) = (-scale.x, -right);
            } else {
                scale.y = -scale.y;
            }
        }
        Self { position, angle: right.to_angle(), scale }
    }
}
