//! Ways to go from one drawing to another. Where the two agree, nothing changes.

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
    let placed = camera.fit(drawing.size.into());
    for ((place, pixel), &other) in drawing.places_mut().zip(&other.pixels) {
        let logical = (2 * place.saturating_sub(placed.origin) + 1) * camera.size / (2 * placed.size);
        if bayer(logical) < share {
            *pixel = other;
        }
    }
}
