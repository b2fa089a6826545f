//! One frame of a sheet, placed.

use glam::{Affine2, Vec2};

use super::orientation::{Orientation, orientation_setters};
use super::quad::{Paint, Quad, on_grid};
use super::sheet::{Cut, Sheet};
use crate::effect::parameters::Limits;
use crate::error::{Result, finite_point};
use crate::setters::setters;

/// A frame of a [`Sheet`] at a place: what a [`DrawList`](crate::DrawList) draws, and what collides.
///
/// ```
/// use emberlight::{IndexedImage, Sheet, Sprite};
///
/// let sheet = Sheet::from(&IndexedImage::from_text(".#", "#.")?);
/// let left = Sprite::new(&sheet, 0);
/// assert!(left.collides_with(&left));
/// assert!(!left.collides_with(&left.with_flip_x(true)));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    pub(crate) sheet: &'a Sheet,
    frame: u32,
    position: Vec2,
    orientation: Orientation,
    scale: u32,
    palette_offset: u16,
    pub(crate) visible: bool,
}

impl<'a> Sprite<'a> {
    /// The largest scale.
    pub const MAX_SCALE: u32 = 256;

    /// A frame of `sheet`, upright at the origin.
    pub const fn new(sheet: &'a Sheet, frame: u32) -> Self {
        let (position, orientation) = (Vec2::ZERO, Orientation::UPRIGHT);
        Self { sheet, frame, position, orientation, scale: 1, palette_offset: 0, visible: true }
    }

    /// Puts its top left, as flipped, turned and scaled, on the whole pixel nearest to `position`.
    #[must_use]
    pub fn with_position(mut self, position: impl Into<[f32; 2]>) -> Self {
        self.position = on_grid(position);
        self
    }

    orientation_setters!();

    setters! {
        /// Enlarges it by a whole number, from 1 to 256. Default 1.
        with_scale(scale: u32);
        /// Is added to every slot but 0, to give the same picture other colours. Default 0.
        with_palette_offset(palette_offset: u16);
        /// Whether it is drawn and collides. Default on.
        with_visible(visible: bool);
    }

    /// Whether both sprites have a pixel other than slot 0 at one place.
    ///
    /// A sprite that is hidden, or that could not be drawn, collides with nothing.
    pub fn collides_with(&self, other: &Sprite<'_>) -> bool {
        let (Some(a), Some(b)) = (Mask::of(self), Mask::of(other)) else { return false };
        let low = a.bounds[0].max(b.bounds[0]).as_ivec2();
        let high = a.bounds[1].min(b.bounds[1]).as_ivec2();
        let mut shared = (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| [x, y]));
        shared.any(|pixel| a.covers(pixel) && b.covers(pixel))
    }

    pub(crate) fn quad(&self) -> Result<Quad> {
        finite_point("position", self.position)?;
        let cut = self.sheet.cut(self.frame)?;
        let size = cut.size.as_vec2();
        let place = self.orientation.place(size, self.scale()?, self.position);
        Ok(Quad { place, size, paint: Paint::Picture(cut, self.palette_offset) })
    }

    fn scale(&self) -> Result<Vec2> {
        Limits::from(1..=Self::MAX_SCALE).try_clamp("scale", self.scale as f32).map(Vec2::splat)
    }
}

/// Which pixels of the grid a sprite covers.
struct Mask<'a> {
    slots: &'a [u16],
    cut: Cut,
    bounds: [Vec2; 2],
    /// From the grid, counted from the sprite's top left so that far places lose no precision.
    unplace: Affine2,
}

impl<'a> Mask<'a> {
    fn of(sprite: &Sprite<'a>) -> Option<Self> {
        let Quad { place, size, .. } = sprite.quad().ok().filter(|_| sprite.visible)?;
        let extent = place.matrix2.abs() * size;
        Some(Self {
            slots: &sprite.sheet.pixels.slots,
            cut: sprite.sheet.cut(sprite.frame).ok()?,
            bounds: [sprite.position, sprite.position + extent],
            unplace: sprite.orientation.place(size, sprite.scale().ok()?, Vec2::ZERO).inverse(),
        })
    }

    fn covers(&self, pixel: [i32; 2]) -> bool {
        let inside = (glam::IVec2::from(pixel) - self.bounds[0].as_ivec2()).as_vec2();
        let texel = self.unplace.transform_point2(inside + 0.5).as_uvec2();
        texel.cmplt(self.cut.size).all()
            && self.slots[(self.cut.start() + texel.y * self.cut.stride + texel.x) as usize] != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::IndexedImage;

    /// The pixels that `sprite` covers, found with a one-pixel probe.
    fn silhouette(sprite: Sprite<'_>, size: [u8; 2]) -> String {
        let dot = Sheet::from(&IndexedImage::new([1, 1], [1]).unwrap());
        let hit =
            |x: u8, y: u8| sprite.collides_with(&Sprite::new(&dot, 0).with_position([x.into(), y.into()]));
        let row = |y| (0..size[0]).map(|x| if hit(x, y) { '#' } else { '.' }).collect::<String>();
        (0..size[1]).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn collision_follows_frame_flips_turns_and_scale() {
        let image = IndexedImage::from_text(".#", "... ##.\n..# #..").unwrap();
        let sheet = Sheet::from_grid(&image, [3, 2]).unwrap();
        let sprite = Sprite::new(&sheet, 1);
        assert_eq!(silhouette(Sprite::new(&sheet, 0), [3, 3]), "... ..# ...");
        assert_eq!(silhouette(sprite, [3, 3]), "##. #.. ...");
        assert_eq!(silhouette(sprite.with_flip_x(true), [3, 3]), ".## ..# ...");
        assert_eq!(silhouette(sprite.with_flip_y(true), [3, 3]), "#.. ##. ...");
        assert_eq!(silhouette(sprite.with_turns(1), [3, 3]), "##. .#. ...");
        assert_eq!(silhouette(sprite.with_turns(-1), [3, 3]), "... #.. ##.");
        assert_eq!(silhouette(sprite.with_turns(1).with_flip_x(true), [3, 3]), "... .#. ##.");
        assert_eq!(silhouette(sprite.with_scale(2), [5, 3]), "####. ####. ##...");
        assert_eq!(silhouette(sprite.with_visible(false), [2, 1]), "..");
    }

    #[test]
    fn neighbours_do_not_touch_even_far_from_the_origin() {
        let sheet = Sheet::from(&IndexedImage::from_fn([32, 32], |_, _| 1).unwrap());
        for origin in [0.0, -1e6] {
            let at = |x: f32| Sprite::new(&sheet, 0).with_position([origin + x, origin]);
            assert!(!at(0.0).collides_with(&at(32.0)));
            assert!(at(0.0).collides_with(&at(31.0)));
            assert!(!at(0.0).collides_with(&at(f32::NAN)));
        }
    }
}
