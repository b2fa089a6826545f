//! A space's pixel grid, as the picture sees it.

use glam::{DAffine2, DMat2, DVec2, UVec2, Vec2, Vec4};

use crate::camera::{NUDGE, Picture, Space};
use crate::shaders::GridUniform;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub space: Space,
    /// The point in the middle of the picture.
    pub middle: DVec2,
    /// The whole pixel from which shaders count.
    pub anchor: DVec2,
    pub uniform: GridUniform,
    to_picture: DAffine2,
    /// Device pixels to a logical pixel.
    scale: f64,
}

impl Grid {
    /// By [`Space`].
    pub fn both(picture: &Picture) -> [Self; 2] {
        [Space::World, Space::Screen].map(|space| Self::new(picture, space))
    }

    fn new(picture: &Picture, space: Space) -> Self {
        let to_picture = picture.pixels_from(space);
        let middle = to_picture.inverse().transform_point2(picture.size.as_dvec2() / 2.0);
        let anchor = middle.floor();
        let uniform = uniform(to_picture, picture.size, anchor);
        Self { space, middle, anchor, uniform, to_picture, scale: picture.scale }
    }

    /// If art moved by `offset` is of one colour within squares as large as a logical pixel, the device pixels by
    /// which the first of those sticks out of the picture. `None` too where such a square is just one pixel.
    pub fn phase(&self, offset: DVec2) -> Option<UVec2> {
        let DAffine2 { matrix2, translation } = self.to_picture * DAffine2::from_translation(offset);
        let step = matrix2.x_axis.abs() / self.scale;
        let is_upright = step.abs_diff_eq(step.round(), 1e-6) && step.round().min_element() == 0.0;
        let first_pixel = (translation - 0.5 - NUDGE).ceil();
        (is_upright && self.scale > 1.0 && self.scale.fract() == 0.0)
            .then(|| (-first_pixel).rem_euclid(DVec2::splat(self.scale)).as_uvec2())
    }

    /// For a texture that has a texel for each square of a [`phase`](Self::phase).
    pub fn coarse(&self, phase: UVec2, texels: UVec2) -> GridUniform {
        let shrink = DAffine2::from_scale(DVec2::splat(self.scale.recip()));
        uniform(shrink * DAffine2::from_translation(phase.as_dvec2()) * self.to_picture, texels, self.anchor)
    }

    /// The top left and bottom right of a box around every pixel that shows, for art moved by `offset`.
    pub fn visible(&self, offset: DVec2) -> [DVec2; 2] {
        let [left, top, right, bottom] = self.uniform.visible.to_array().map(f64::from);
        let origin = self.anchor - offset;
        [(origin + DVec2::new(left, top)).floor(), (origin + DVec2::new(right, bottom)).ceil()]
    }
}

fn uniform(to_target: DAffine2, size: UVec2, anchor: DVec2) -> GridUniform {
    let (from_target, size) = (to_target.inverse(), size.as_dvec2());
    let middle = from_target.transform_point2(size / 2.0) - anchor;
    let reach = from_target.matrix2.abs() * (size / 2.0 + 1.0);
    let columns = |matrix: DMat2| Vec4::from(matrix.as_mat2().to_cols_array());
    GridUniform {
        from_picture: columns(from_target.matrix2),
        to_clip: columns(DMat2::from_diagonal(DVec2::new(2.0, -2.0) / size) * to_target.matrix2),
        corner: (from_target.transform_point2(DVec2::splat(NUDGE)) - anchor).as_vec2(),
        margin: Vec2::splat(from_target.matrix2.x_axis.length() as f32 / 4.0),
        visible: Vec4::from(((middle - reach).as_vec2(), (middle + reach).as_vec2())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::Camera;

    #[test]
    fn art_has_a_phase_wherever_its_pixels_are_whole_squares() {
        let phase = |camera: Camera, scale: f32, offset: f64| {
            let picture = camera.fit((Vec2::new(32.0, 24.0) * scale).as_uvec2());
            Grid::both(&picture)[0].phase(DVec2::splat(offset)).map(<[u32; 2]>::from)
        };
        let camera = Camera::new([32, 24]);
        assert_eq!(phase(camera, 4.0, 7.0), Some([0, 0]));
        assert_eq!(phase(camera.with_position([10.3, -0.3]), 4.0, 0.0), Some([1, 3]));
        assert_eq!(phase(camera, 4.0, 0.25), Some([3, 3]));
        assert_eq!(phase(camera.with_zoom(2.0).with_rotation(90.0), 3.0, 0.0), Some([0, 0]));
        assert_eq!(phase(camera, 1.0, 0.0), None);
        assert_eq!(phase(camera, 2.5, 0.0), None);
        assert_eq!(phase(camera.with_zoom(1.5), 4.0, 0.0), None);
        assert_eq!(phase(camera.with_zoom(std::f32::consts::SQRT_2).with_rotation(45.0), 4.0, 0.0), None);
    }
}
