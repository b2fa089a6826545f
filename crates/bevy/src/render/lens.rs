//! A Bevy view as the library's camera.

use bevy::math::{DAffine2, DVec2};
use bevy::prelude::*;
use bevy::render::view::ExtractedView;
use emberlight::{Error, Result};

use crate::convert::{clockwise_degrees, y_down};

/// How a view shows the plane z = 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub camera: emberlight::Camera,
    /// That of the viewport, unless the projection squeezes the world. Then this has square pixels, and is squeezed too.
    pub size: UVec2,
}

impl Lens {
    pub fn of(view: &ExtractedView) -> Result<Self> {
        let clip = view.clip_from_view.as_dmat4() * view.world_from_view.to_matrix().as_dmat4().inverse();
        let [x, y, origin] = [clip.x_axis, clip.y_axis, clip.w_axis].map(|axis| axis.xy() / clip.w_axis.w);
        let world_from_clip = DAffine2::from_cols(x, y, origin).inverse();
        let DAffine2 { matrix2: half_axes, translation: center } = world_from_clip;
        if !world_from_clip.is_finite() || half_axes.determinant() <= 0.0 {
            return Err(Error::other("a camera must see the plane z = 0 from the front, and not mirror it"));
        }
        let extent = 2.0 * DVec2::new(half_axes.x_axis.length(), half_axes.y_axis.length());
        let zoom = (view.viewport.zw().as_dvec2() / extent).max_element();
        let size = (extent * zoom).round().as_uvec2();
        let camera = emberlight::Camera::new(size)
            .with_zoom(zoom as f32)
            .centered_on(y_down(center.as_vec2()))
            .with_rotation(clockwise_degrees(half_axes.x_axis.to_angle() as f32));
        Ok(Self { camera, size })
    }
}
