//! One frame of a sheet, placed.

use glam::Vec2;

use super::mask::Mask;
use super::orientation::{Orientation, orientation_setters};
use super::pose::Pose;
use super::quad::{Coloring, Paint, Quad, on_grid};
use super::sheet::Sheet;
use crate::color::Color;
use crate::effect::parameters::Limits;
use crate::error::{Result, finite, finite_point};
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
    stretch: Vec2,
    angle: f32,
    pivot: Option<Vec2>,
    palette_offset: u16,
    opacity: f32,
    flash: (Color, f32),
    lit: bool,
    pub(crate) shadow: bool,
    pub(crate) visible: bool,
}

impl<'a> Sprite<'a> {
    /// The largest scale, with or without a stretch.
    pub const MAX_SCALE: u32 = 256;

    /// A frame of `sheet`, upright at the origin.
    pub const fn new(sheet: &'a Sheet, frame: u32) -> Self {
        Self {
            sheet,
            frame,
            position: Vec2::ZERO,
            orientation: Orientation::UPRIGHT,
            scale: 1,
            stretch: Vec2::ONE,
            angle: 0.0,
            pivot: None,
            palette_offset: 0,
            opacity: 1.0,
            flash: (Color::TRANSPARENT, 0.0),
            lit: true,
            shadow: false,
            visible: true,
        }
    }

    /// Puts its [pivot](Self::with_pivot) on the whole pixel nearest to `position`. Without a pivot, that
    /// is the place of its top left, as flipped, turned by quarters, scaled and stretched.
    #[must_use]
    pub fn with_position(mut self, position: impl Into<[f32; 2]>) -> Self {
        self.position = on_grid(position);
        self
    }

    /// The point that stands at its position, and that it flips, scales and turns about. Default none.
    ///
    /// It is in the frame's pixels, from the top left: `[5.0, 16.0]` is between the feet of a figure of
    /// 10×16, and `[2.5, 2.5]` is the middle of a ball of 5×5. It may lie outside the frame.
    #[must_use]
    pub fn with_pivot(mut self, pivot: impl Into<[f32; 2]>) -> Self {
        self.pivot = Some(pivot.into().into());
        self
    }

    /// Multiplies its scale along the frame's own x and y, by any numbers. Default 1.
    ///
    /// A negative one mirrors it, and at 0 nothing is left. The product may be 256 at most.
    #[must_use]
    pub fn with_stretch(mut self, stretch: impl Into<[f32; 2]>) -> Self {
        self.stretch = stretch.into().into();
        self
    }

    /// Moves its colours toward `color` by `amount`, from 0 to 1, times that colour's alpha. Default none.
    ///
    /// Under lighting, its slots' [emission](crate::Palette::set_emission) moves as far toward 1, so a
    /// hit shows in the dark.
    #[must_use]
    pub const fn with_flash(mut self, color: Color, amount: f32) -> Self {
        self.flash = (color, amount);
        self
    }

    orientation_setters!();

    setters! {
        /// Enlarges it by a whole number, from 1 to 256. Default 1.
        with_scale(scale: u32);
        /// Turns it clockwise by any degrees, after all else, about its pivot or else its middle. Default 0.
        with_angle(angle: f32);
        /// Is added to every slot but 0, to give the same picture other colours. Default 0.
        with_palette_offset(palette_offset: u16);
        /// From 0 to 1. It collides at any opacity. Default 1.
        with_opacity(opacity: f32);
        /// Whether it is drawn and collides. Default on.
        with_visible(visible: bool);
        /// Whether lighting falls on it, if it does on its list. An unlit sprite keeps its colours. Default on.
        with_lit(lit: bool);
        /// Whether it blocks light as an [`Occluder`](crate::Occluder) of its outline would, in a list in world space.
        /// It does so at any opacity, and its holes count as filled. Default off.
        with_shadow(shadow: bool);
    }

    /// Whether both sprites have a pixel other than slot 0 at one place.
    ///
    /// A sprite that is hidden, or that could not be drawn, collides with nothing.
    pub fn collides_with(&self, other: &Sprite<'_>) -> bool {
        self.mask().zip(other.mask()).is_some_and(|(own, other)| own.overlaps(&other))
    }

    /// Its quad, and the y by which it is sorted.
    pub(crate) fn placed(&self) -> Result<(Quad, f32)> {
        let (pose, cut) = (self.pose()?, self.sheet.cut(self.frame)?);
        let size = cut.size.as_vec2();
        let (place, corner) = pose.place(size);
        Ok((Quad { place, corner, size, paint: Paint::Picture(cut, self.coloring()?) }, pose.foot(size)))
    }

    fn pose(&self) -> Result<Pose> {
        let Self { position, orientation, angle, pivot, .. } = *self;
        finite_point("position", position)?;
        finite_point("pivot", pivot.unwrap_or_default())?;
        finite("angle", angle)?;
        let scale = Limits::new(1.0, Self::MAX_SCALE.into()).try_clamp("scale", self.scale as f32)?;
        let most = Self::MAX_SCALE as f32 / scale;
        let [x, y] = self
            .stretch
            .to_array()
            .map(|it| Limits::new((-most).into(), most.into()).try_clamp("stretch", it));
        Ok(Pose { position, orientation, scale, stretch: Vec2::new(x?, y?), angle, pivot })
    }

    fn coloring(&self) -> Result<Coloring> {
        let (share, (color, amount)) = (Limits::new(0.0, 1.0), self.flash);
        let alpha = f32::from(color.a) * share.try_clamp("flash", amount)?;
        Ok(Coloring {
            palette_offset: self.palette_offset,
            opacity: share.try_clamp("opacity", self.opacity)?,
            flash: color.with_alpha(alpha.round() as u8),
            lit: self.lit,
        })
    }

    fn mask(&self) -> Option<Mask<'a>> {
        let (quad, _) = self.placed().ok().filter(|_| self.visible)?;
        Mask::new(&quad, &self.sheet.pixels.slots)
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
