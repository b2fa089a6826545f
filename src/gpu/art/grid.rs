//! A space's pixel grid, as the picture sees it.

use glam::{DAffine2, DMat2, DVec2, Vec2, Vec4};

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
    to_logical: DAffine2,
}

impl Grid {
    /// By [`Space`].
    pub fn both(picture: &Picture) -> [Self; 2] {
        [Space::World, Space::Screen].map(|space| Self::new(picture, space))
    }

    fn new(picture: &Picture, space: Space) -> Self {
        let (to_picture, size) = (picture.pixels_from(space), picture.size.as_dvec2());
        let from_picture = to_picture.inverse();
        let middle = from_picture.transform_point2(size / 2.0);
        let anchor = middle.floor();
        let reach = from_picture.matrix2.abs() * (size / 2.0 + 1.0);
        let columns = |matrix: DMat2| Vec4::from(matrix.as_mat2().to_cols_array());
        let uniform = GridUniform {
            from_picture: columns(from_picture.matrix2),
            to_clip: columns(DMat2::from_diagonal(DVec2::new(2.0, -2.0) / size) * to_picture.matrix2),
            corner: (from_picture.transform_point2(DVec2::splat(NUDGE)) - anchor).as_vec2(),
            margin: Vec2::splat(from_picture.matrix2.x_axis.length() as f32 / 4.0),
            visible: Vec4::from(((middle - anchor - reach).as_vec2(), (middle - anchor + reach).as_vec2())),
        };
        Self { space, middle, anchor, uniform, to_logical: picture.logical().pixels_from(space) }
    }

    /// Whether art moved by `offset` has all its pixels' edges on those of logical pixels.
    pub fn aligns(&self, offset: DVec2) -> bool {
        let DAffine2 { matrix2, translation } = self.to_logical * DAffine2::from_translation(offset);
        [matrix2.x_axis, matrix2.y_axis, translation].iter().all(|step| step.abs_diff_eq(step.round(), 1e-6))
    }

    /// The top left and bottom right of a box around every pixel that shows, for art moved by `offset`.
    pub fn visible(&self, offset: DVec2) -> [DVec2; 2] {
        let [left, top, right, bottom] = self.uniform.visible.to_array().map(f64::from);
        let origin = self.anchor - offset;
        [(origin + DVec2::new(left, top)).floor(), (origin + DVec2::new(right, bottom)).ceil()]
    }
}
