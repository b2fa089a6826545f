//! Fades a picture out toward its edges, where a halo would otherwise end in a straight line.

use glam::Vec2;

use crate::camera::Camera;
use crate::color::Color;
use crate::picture::Picture;

/// Fades a premultiplied drawing of what `camera` sees, over `width` logical pixels.
pub(super) fn feather(drawing: &mut Picture, camera: Camera, width: f32) {
    let placed = camera.fit(drawing.size.into());
    let [first, last] = [placed.origin, placed.origin + placed.size - 1].map(|corner| corner.as_vec2());
    for (place, pixel) in drawing.places_mut() {
        let inside = (place.as_vec2() - first).min(last - place.as_vec2()) / (width * placed.scale as f32);
        let share = inside.clamp(Vec2::ZERO, Vec2::ONE);
        *pixel = Color::TRANSPARENT.lerp(*pixel, (share * share * (3.0 - 2.0 * share)).element_product());
    }
}
