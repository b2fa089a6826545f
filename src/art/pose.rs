//! Where a sprite's frame lies on the grid.

use glam::{Affine2, Mat2, Vec2};

use super::orientation::Orientation;
use super::quad::on_grid;

/// Pixels by which a stretched or angled frame is moved. Round numbers, such as a stretch of 1.5, put
/// the centres of pixels on its texels' edges, where the device and the host could round to different
/// sides. The two parts differ so that a diagonal edge moves too.
const NUDGE: Vec2 = Vec2::new(1.0 / 256.0, 1.0 / 640.0);

/// A sprite's transform, with every value checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub position: Vec2,
    pub orientation: Orientation,
    pub scale: f32,
    pub stretch: Vec2,
    pub angle: f32,
    pub pivot: Option<Vec2>,
}

impl Pose {
    /// The `place` and the `corner` of the quad for a frame of `size`.
    pub fn place(&self, size: Vec2) -> (Affine2, Vec2) {
        let (Affine2 { matrix2, translation }, center) = self.before_angle(size);
        if self.angle == 0.0 && self.stretch == Vec2::ONE {
            return (
                Affine2::from_mat2_translation(matrix2, self.position + translation.round()),
                Vec2::ZERO,
            );
        }
        let rotation = Mat2::from_angle((self.angle % 360.0).to_radians());
        let (axes, top_left) = (rotation * matrix2, center + rotation * (translation - center) + NUDGE);
        let whole = top_left.round();
        (
            Affine2::from_mat2_translation(axes, self.position + whole),
            axes.inverse_or_zero() * (top_left - whole),
        )
    }

    /// The y of the pivot, or else of the bottom edge. The angle is left out, so a wobble keeps its order.
    pub fn foot(&self, size: Vec2) -> f32 {
        match self.pivot {
            Some(_) => self.position.y,
            None => self.position.y + self.orientation.turned(size * self.scale * self.stretch).y,
        }
    }

    /// The map from the frame's pixels, and the point that the angle turns about. Both count from `position`.
    fn before_angle(&self, size: Vec2) -> (Affine2, Vec2) {
        let Some(pivot) = self.pivot else {
            let place = self.orientation.place(size, self.scale * self.stretch, Vec2::ZERO);
            return (place, place.transform_point2(size / 2.0));
        };
        // A pivot within a texel keeps its place within a pixel. At rest the texels then lie on the
        // grid, and a slight angle or stretch moves none of them.
        let axes = self.orientation.axes() * self.scale;
        let center = axes * pivot + on_grid(-(axes * pivot));
        let axes = axes * Mat2::from_diagonal(self.stretch);
        (Affine2::from_mat2_translation(axes, center - axes * pivot), center)
    }
}
