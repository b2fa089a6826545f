//! Ways to go from one drawing to another. Where the two agree, nothing changes.

use glam::UVec2;

use crate::camera::Camera;
use crate::picture::{Picture, bayer};

/// Mixes this share of `other` into a premultiplied drawing.
pub(super) fn dissolve(drawing: &mut Picture, other: &Picture, share: f32) {
    for (pixel, &other) in drawing.pixels.iter_mut().zip(&other.pixels) {
        *pixel = pixel.lerp(other, share);
    }
}

/// Takes this share of the logical pixels from `other`, and so makes no new colour.
pub(super) fn interleave(drawing: &mut Picture, other: &Picture, share: f32, camera: Camera) {
    let (size, picture) = (UVec2::from(drawing.size), camera.fit(drawing.size.into()));
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    for ((pixel, &other), place) in drawing.pixels.iter_mut().zip(&other.pixels).zip(places) {
        let logical = (2 * place.saturating_sub(picture.origin) + 1) * camera.size / (2 * picture.size);
        if bayer(logical.x, logical.y) < share {
            *pixel = other;
        }
    }
}
