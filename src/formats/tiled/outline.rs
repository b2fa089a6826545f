//! The shapes of objects as polygons and lines.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Mat2, Vec2};

use super::map_object::MapObject;
use super::properties::Properties;
use super::shape::ObjectShape;
use crate::art::Outline;

/// The polygon of a circle is then within an 800th of its radius.
const STEPS_IN_A_QUARTER: u8 = 16;

/// That of an object in its layer. `None` if it is a point, a text or a tile.
pub(super) fn outline(object: &MapObject) -> Option<Outline> {
    let turn = turn_of(object);
    Some(Outline {
        points: corners(object)?.into_iter().map(|point| turn.transform_point2(point)).collect(),
        classes: classes(&object.class, &object.properties),
        is_closed: !matches!(object.shape, ObjectShape::Polyline(_)),
    })
}

/// From an object's own axes to its layer.
pub(super) fn turn_of(object: &MapObject) -> Affine2 {
    Affine2::from_angle_translation(object.rotation.to_radians(), object.position.into())
}

/// Makes a shape that was drawn along slanted axes into what it is on the screen.
pub(super) fn project(object: &mut MapObject, axes: Mat2) {
    let Some(corners) = corners(object).filter(|_| axes != Mat2::IDENTITY) else { return };
    let points = corners.into_iter().map(|point| (axes * point).into()).collect();
    object.shape = match object.shape {
        ObjectShape::Polyline(_) => ObjectShape::Polyline(points),
        _ => ObjectShape::Polygon(points),
    };
}

/// A class, and the properties that are true: designers mark walls in both ways.
pub(super) fn classes(class: &str, properties: &Properties) -> Vec<String> {
    let flags = properties.iter().filter(|(_, value)| value.eq_ignore_ascii_case("true"));
    flags
        .map(|(name, _)| name.as_str())
        .chain([class])
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect()
}

/// Counted from its position, before its rotation.
fn corners(object: &MapObject) -> Option<Vec<Vec2>> {
    let size = Vec2::from(object.size);
    let (middle, half) = (size / 2.0, size.abs() / 2.0);
    let rounded = |radii: Vec2| {
        let quarters = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        let points = (0..4u8).zip(quarters).flat_map(|(quarter, side)| {
            (0..=STEPS_IN_A_QUARTER).map(move |step| {
                let angle =
                    (f32::from(quarter) + f32::from(step) / f32::from(STEPS_IN_A_QUARTER)) * FRAC_PI_2;
                middle + side * (half - radii) + Vec2::from_angle(angle) * radii
            })
        });
        points.collect()
    };
    match &object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) if points.len() > 1 => {
            Some(points.iter().copied().map(Vec2::from).collect())
        }
        _ if size == Vec2::ZERO => None,
        ObjectShape::Rectangle => Some(vec![Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]),
        ObjectShape::Ellipse => Some(rounded(half)),
        ObjectShape::Capsule => Some(rounded(Vec2::splat(half.min_element()))),
        _ => None,
    }
}
