//! Images cut into numbered frames.

use std::sync::Arc;

use glam::UVec2;

use super::image::{IndexedImage, Pixels};
use super::normals;
use super::silhouette::{Silhouette, Silhouettes};
use crate::effect::Texture;
use crate::error::{Error, Result, within};
use crate::revision::Revision;

/// A rectangle of an image, as found among pixels that may hold several images end to end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cut {
    /// The place of the image's first pixel.
    pub base: u32,
    /// The image's width.
    pub stride: u32,
    pub corner: UVec2,
    pub size: UVec2,
}

impl Cut {
    /// The whole of an image whose first pixel is at `base`.
    pub fn whole(base: u32, size: UVec2) -> Self {
        Self { base, stride: size.x, corner: UVec2::ZERO, size }
    }

    /// The place of the rectangle's first pixel.
    pub fn start(&self) -> u32 {
        self.base + self.corner.y * self.stride + self.corner.x
    }

    /// The place of a pixel, counted from the rectangle's top left.
    pub fn address(&self, pixel: UVec2) -> usize {
        (self.start() + pixel.y * self.stride + pixel.x) as usize
    }

    /// The part of this whole image that is `[x, y, width, height]`.
    pub fn part(self, rect: [u32; 4]) -> Result<Self> {
        let (corner, size) = (UVec2::from_slice(&rect), UVec2::from_slice(&rect[2..]));
        if size.min_element() == 0 || corner.saturating_add(size).cmpgt(self.size).any() {
            let UVec2 { x: width, y: height } = self.size;
            return Err(Error::invalid(
                "rect",
                format!("{rect:?} is not a part of a {width}×{height} image"),
            ));
        }
        Ok(Self { corner, size, ..self })
    }

    /// Every whole tile of this whole image, row by row.
    pub fn grid(self, tile: UVec2, margin: u32, spacing: u32) -> Result<impl ExactSizeIterator<Item = Self>> {
        within("tile width", tile.x, 1..=IndexedImage::MAX_SIZE)?;
        within("tile height", tile.y, 1..=IndexedImage::MAX_SIZE)?;
        within("margin", margin, 0..=IndexedImage::MAX_SIZE)?;
        within("spacing", spacing, 0..=IndexedImage::MAX_SIZE)?;
        let count = (self.size + spacing).saturating_sub(UVec2::splat(margin)) / (tile + spacing);
        within("tiles", count.element_product(), 0..=Sheet::MAX_FRAMES)?;
        Ok((0..count.element_product()).map(move |i| Self {
            corner: margin + UVec2::new(i % count.x, i / count.x) * (tile + spacing),
            size: tile,
            ..self
        }))
    }
}

/// An image cut into frames, numbered from 0, for sprites and tiles. Clones share it.
///
/// ```
/// use emberlight::{IndexedImage, Sheet};
///
/// let strip = IndexedImage::from_fn([72, 18], |x, _| 1 + x as u16 / 18)?;
/// let sheet = Sheet::from_grid(&strip, [18, 18])?;
/// assert_eq!(sheet.rect(2)?, [36, 0, 18, 18]);
/// assert!(sheet.rect(4).is_err());
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) pixels: Pixels,
    /// The whole images among the pixels. Only the sheet of a Tiled map has several.
    images: Arc<[Cut]>,
    pub(crate) cuts: Arc<[Cut]>,
    silhouettes: Silhouettes,
}

impl Sheet {
    /// The most frames.
    pub const MAX_FRAMES: u32 = 1_000_000;

    /// Cuts an image into equal frames, row by row. What is left at the edges is not used.
    pub fn from_grid(image: &IndexedImage, frame: impl Into<[u32; 2]>) -> Result<Self> {
        let frame = UVec2::from(frame.into());
        within("frame width", frame.x, 1..=image.size.x)?;
        within("frame height", frame.y, 1..=image.size.y)?;
        Ok(Self { cuts: Cut::whole(0, image.size).grid(frame, 0, 0)?.collect(), ..image.into() })
    }

    /// Cuts an image into these frames, each `[x, y, width, height]`.
    pub fn from_rects(image: &IndexedImage, rects: impl IntoIterator<Item = [u32; 4]>) -> Result<Self> {
        let rects = rects.into_iter().take(Self::MAX_FRAMES as usize + 1);
        let cuts: Arc<[Cut]> =
            rects.map(|rect| Cut::whole(0, image.size).part(rect)).collect::<Result<_>>()?;
        within("frames", cuts.len() as u32, 1..=Self::MAX_FRAMES)?;
        Ok(Self { cuts, ..image.into() })
    }

    pub(crate) fn new(pixels: Pixels, images: Arc<[Cut]>, cuts: Arc<[Cut]>) -> Self {
        Self { pixels, images, cuts, silhouettes: Silhouettes::default() }
    }

    /// Gives it a normal map of its image's size, so that lamps bring out the relief of its frames.
    ///
    /// Red is to the right and green is up. Blue is not read, and a clear texel is flat. The relief follows
    /// every flip, turn and stretch of a sprite or a tile.
    ///
    /// ```
    /// use emberlight::{Color, IndexedImage, Sheet, Texture};
    ///
    /// let ridge = Texture::new([2, 1], [Color::rgb(38, 128, 218), Color::rgb(218, 128, 218)])?;
    /// let roof = Sheet::from(&IndexedImage::new([2, 1], [1, 1])?).with_normals(&ridge)?;
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    #[doc(alias = "normal map")]
    pub fn with_normals(mut self, normals: &Texture) -> Result<Self> {
        self.set_normals(0, normals).map(|()| self)
    }

    pub(crate) fn set_normals(&mut self, image: usize, map: &Texture) -> Result<()> {
        let Cut { base, size, .. } = *self.images.get(image).ok_or_else(|| {
            Error::invalid("image", format!("{image} is outside a sheet of {} images", self.images.len()))
        })?;
        let (given, Pixels { slots, normals, revision }) = (normals::read(map, size)?, &mut self.pixels);
        let normals = Arc::make_mut(normals.get_or_insert_with(|| vec![[0; 2]; slots.len()].into()));
        normals[base as usize..].iter_mut().zip(given).for_each(|(old, new)| *old = new);
        *revision = Revision::next();
        Ok(())
    }

    /// The number of frames.
    pub fn frame_count(&self) -> u32 {
        self.cuts.len() as u32
    }

    /// A frame's `[x, y, width, height]` in its image.
    pub fn rect(&self, frame: u32) -> Result<[u32; 4]> {
        self.cut(frame).map(|Cut { corner, size, .. }| [corner.x, corner.y, size.x, size.y])
    }

    /// The outline of a frame's pixels other than slot 0. It is traced when it is first asked for.
    pub(super) fn silhouette(&self, cut: Cut) -> Silhouette {
        self.silhouettes.get(cut.start(), cut.size, |pixel| self.pixels.slots[cut.address(pixel)] != 0)
    }

    pub(crate) fn cut(&self, frame: u32) -> Result<Cut> {
        self.cuts.get(frame as usize).copied().ok_or_else(|| {
            Error::invalid("frame", format!("{frame} is outside a sheet of {} frames", self.cuts.len()))
        })
    }
}

/// The whole image as frame 0.
impl From<&IndexedImage> for Sheet {
    fn from(image: &IndexedImage) -> Self {
        let whole = Arc::<[Cut]>::from([Cut::whole(0, image.size)]);
        Self::new(image.pixels.clone(), whole.clone(), whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_keeps_margin_and_spacing_and_only_whole_tiles() {
        let cuts = Cut::whole(0, UVec2::new(11, 9)).grid(UVec2::splat(4), 1, 2).unwrap();
        assert_eq!(cuts.map(|cut| cut.corner.to_array()).collect::<Vec<_>>(), [[1, 1], [7, 1]]);
    }

    #[test]
    fn frames_outside_the_image_are_refused() {
        let image = IndexedImage::from_fn([8, 8], |_, _| 1).unwrap();
        assert!(Sheet::from_grid(&image, [9, 8]).unwrap_err().to_string().contains("frame width"));
        for rect in [[4, 4, 5, 1], [0, 0, 0, 1], [u32::MAX, 0, 2, 2]] {
            assert!(Sheet::from_rects(&image, [rect]).unwrap_err().to_string().contains("8×8"));
        }
    }
}
