//! The camera that art and light both follow.

use glam::{DAffine2, DVec2, UVec2, Vec2, Vec4};

use crate::effect::parameters::{Limits, words};
use crate::error::{Result, finite, finite_point, within};
use crate::setters::setters;

pub(crate) const ZOOM: Limits = Limits::new(0.001, 1000.0);
/// Device pixels by which samples of the art's grid are moved, so that one on the line between two of its pixels
/// falls to the same side all over the picture.
pub(crate) const NUDGE: f64 = -1.0 / 512.0;

words! {
    /// Which coordinates a draw is given in. The default is the world's.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Space {
        /// World units: the draw follows the camera.
        World = "world",
        /// Logical pixels from the picture's top left.
        Screen = "screen",
    }
    default World;
}

/// A view of the world, measured in logical pixels. y points down.
///
/// The picture is scaled to fit its target, centred, with bars at another aspect.
///
/// ```
/// use emberlight::Camera;
///
/// let camera = Camera::new([320, 240]).with_position([200.0, -5.0]).clamped_to([0.0, 0.0], [480.0, 320.0]);
/// assert_eq!(camera.position(), [160.0, 0.0]);
/// // The middle of a window twice the size:
/// assert_eq!(camera.target_to_world([320.0, 240.0], [640, 480]), [320.0, 120.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) size: UVec2,
    pub(crate) position: Vec2,
    /// Whether it was placed by its middle, which a new zoom then keeps.
    pub(crate) is_centered: bool,
    pub(crate) zoom: f32,
    pub(crate) rotation: f32,
    pub(crate) snap: bool,
    pub(crate) whole_scale: bool,
}

impl Camera {
    /// The most logical pixels along a side.
    pub const MAX_SIZE: u32 = 16_384;

    /// A camera `size` logical pixels wide and high, with the world's origin at its top left.
    pub fn new(size: impl Into<[u32; 2]>) -> Self {
        let size = UVec2::from(size.into());
        Self {
            size,
            position: Vec2::ZERO,
            is_centered: false,
            zoom: 1.0,
            rotation: 0.0,
            snap: false,
            whole_scale: false,
        }
    }

    /// Puts this world point at the top left, before any rotation.
    #[must_use]
    pub fn with_position(self, position: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into().into(), is_centered: false, ..self }
    }

    /// Puts this world point in the middle.
    #[must_use]
    pub fn centered_on(self, point: impl Into<[f32; 2]>) -> Self {
        Self { position: Vec2::from(point.into()) - self.extent() / 2.0, is_centered: true, ..self }
    }

    /// Moves the view by this many world units, such as a pool's [`shake`](crate::Pool::shake).
    #[must_use]
    pub fn moved_by(self, offset: impl Into<[f32; 2]>) -> Self {
        Self { position: self.position + Vec2::from(offset.into()), ..self }
    }

    /// Moves the view inside the box with these corners, at the zoom already set. A box smaller than
    /// the view is put at its top left.
    #[must_use]
    pub fn clamped_to(self, min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        let last = Vec2::from(max.into()) - self.extent();
        Self { position: self.position.min(last).max(min.into().into()), ..self }
    }

    /// Logical pixels to a world unit, from 0.001 to 1,000. Default 1. The point that the camera was
    /// placed by, its top left or its middle, stays where it is.
    #[must_use]
    pub fn with_zoom(self, zoom: f32) -> Self {
        let zoomed = Self { zoom, ..self };
        if self.is_centered { zoomed.centered_on(self.position + self.extent() / 2.0) } else { zoomed }
    }

    setters! {
        /// Turns the camera about the middle of the picture, in degrees. Default 0.
        with_rotation(rotation: f32);
        /// Rounds the position to whole logical pixels. Default off.
        with_snap(snap: bool);
        /// Enlarges the picture by whole numbers only, so that art pixels are equal. Default off.
        with_whole_scale(whole_scale: bool);
    }

    /// The size in logical pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// The world point at the top left, before any rotation.
    pub fn position(&self) -> [f32; 2] {
        self.position.into()
    }

    /// Logical pixels to a world unit.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The rotation in degrees.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Where a world point appears, in logical pixels.
    pub fn world_to_screen(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        apply(self.screen_from_world(), point.into())
    }

    /// The world point under a logical pixel.
    pub fn screen_to_world(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        apply(self.screen_from_world().inverse(), point.into())
    }

    /// The world point under a device pixel, such as the mouse's, on a target of this size.
    pub fn target_to_world(&self, pixel: impl Into<[f32; 2]>, target: impl Into<[u32; 2]>) -> [f32; 2] {
        let picture = self.fit(UVec2::from(target.into()).max(UVec2::ONE));
        let inside = Vec2::from(pixel.into()) - picture.origin.as_vec2();
        apply(picture.pixels_from(Space::World).inverse(), inside.into())
    }

    pub(crate) fn validate(&self) -> Result<()> {
        within("size", self.size.x, 1..=Self::MAX_SIZE)?;
        within("size", self.size.y, 1..=Self::MAX_SIZE)?;
        ZOOM.check("zoom", self.zoom)?;
        finite_point("position", self.position)?;
        finite("rotation", self.rotation)
    }

    /// A valid copy, whose zoom is clamped if it is just outside its limits.
    pub(crate) fn try_clamped(&self) -> Result<Self> {
        let camera = Self { zoom: self.clamped_zoom(), ..*self };
        camera.validate().map(|()| camera)
    }

    /// Places the picture on a target that is not empty.
    pub(crate) fn fit(&self, target: UVec2) -> Picture {
        let scale = (target.as_dvec2() / self.size.as_dvec2()).min_element();
        let scale = if self.whole_scale && scale >= 1.0 { scale.floor() } else { scale };
        let size = (self.size.as_dvec2() * scale).round().as_uvec2().clamp(UVec2::ONE, target);
        Picture { camera: *self, origin: (target - size) / 2, size, scale }
    }

    fn clamped_zoom(&self) -> f32 {
        ZOOM.clamp_near(self.zoom).unwrap_or(self.zoom)
    }

    fn extent(&self) -> Vec2 {
        self.size.as_vec2() / self.clamped_zoom()
    }

    fn screen_from_world(&self) -> DAffine2 {
        let zoom = f64::from(self.clamped_zoom());
        let corner = self.position.as_dvec2() * zoom;
        let corner = if self.snap { corner.round() } else { corner };
        let middle = self.size.as_dvec2() / 2.0;
        DAffine2::from_angle_translation(-f64::from(self.rotation).to_radians(), middle)
            * DAffine2::from_scale_angle_translation(DVec2::splat(zoom), 0.0, -corner - middle)
    }
}

fn apply(transform: DAffine2, point: [f32; 2]) -> [f32; 2] {
    transform.transform_point2(Vec2::from(point).as_dvec2()).as_vec2().into()
}

/// A camera's picture as placed on a target, in device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Picture {
    pub camera: Camera,
    /// The top left corner within the target: the size of the bars.
    pub origin: UVec2,
    pub size: UVec2,
    /// Device pixels to a logical pixel.
    pub scale: f64,
}

impl Picture {
    /// The same picture with one device pixel to a logical pixel.
    pub fn logical(&self) -> Self {
        self.camera.fit(self.camera.size)
    }

    /// Its top left and bottom right in the clip space of a view of this size.
    pub fn corners_in(&self, view: UVec2) -> Vec4 {
        let clip = |pixel: UVec2| (pixel.as_vec2() / view.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        Vec4::from((clip(self.origin), clip(self.origin + self.size)))
    }

    /// The map from `space` to device pixels counted from the picture's own top left.
    pub fn pixels_from(&self, space: Space) -> DAffine2 {
        let enlarge = DAffine2::from_scale(DVec2::splat(self.scale));
        match space {
            Space::World => enlarge * self.camera.screen_from_world(),
            Space::Screen => enlarge,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_world_clamps_to_the_origin() {
        let camera = Camera::new([320, 240]).with_position([50.0, 50.0]);
        assert_eq!(camera.clamped_to([0.0, 0.0], [100.0, 100.0]).position(), [0.0, 0.0]);
    }

    #[test]
    fn a_box_may_start_anywhere() {
        let camera = Camera::new([320, 240]).with_position([-900.0, 50.0]);
        assert_eq!(camera.clamped_to([-512.0, -256.0], [512.0, 256.0]).position(), [-512.0, 16.0]);
    }

    #[test]
    fn placing_and_zooming_commute() {
        let (camera, point) = (Camera::new([320, 240]), [70.0, 90.0]);
        assert_eq!(camera.centered_on(point).with_zoom(2.0), camera.with_zoom(2.0).centered_on(point));
        assert_eq!(camera.with_position(point).with_zoom(2.0), camera.with_zoom(2.0).with_position(point));
    }

    #[test]
    fn another_aspect_is_centred_with_bars() {
        let picture = Camera::new([320, 240]).fit(UVec2::new(1000, 600));
        assert_eq!((picture.origin, picture.size), (UVec2::new(100, 0), UVec2::new(800, 600)));
        let picture = Camera::new([320, 240]).with_whole_scale(true).fit(UVec2::new(1000, 600));
        assert_eq!((picture.origin, picture.size), (UVec2::new(180, 60), UVec2::new(640, 480)));
    }

    #[test]
    fn rotation_keeps_the_middle_and_turns_the_world_the_other_way() {
        let camera = Camera::new([200, 100]).with_zoom(2.0).centered_on([7.0, 9.0]).with_rotation(90.0);
        assert_eq!(camera.world_to_screen([7.0, 9.0]), [100.0, 50.0]);
        assert_eq!(camera.world_to_screen([17.0, 9.0]), [100.0, 30.0]);
        assert_eq!(camera.screen_to_world([100.0, 30.0]), [17.0, 9.0]);
    }

    #[test]
    fn snapping_rounds_to_logical_pixels() {
        let camera = Camera::new([200, 100]).with_zoom(2.0).with_position([0.3, 0.2]).with_snap(true);
        assert_eq!(camera.world_to_screen([0.0, 0.0]), [-1.0, 0.0]);
    }
}
