//! Puts a map's images end to end, with one palette. What the map does not use is left out if there is no room.

use super::images::Image;
use super::loss::Outcome;
use crate::art::{Cut, IndexedImage, Palette, Pixels};
use crate::color::Color;
use crate::error::{Result, within};
use crate::formats::bitmap::Bitmap;
use crate::formats::indexer::Indexer;
use crate::formats::input::Budget;
use crate::formats::quantize::merge_colors;
use crate::formats::warnings::Warnings;

pub(super) struct Packed {
    pub pixels: Pixels,
    pub palette: Palette,
    /// Where each image is among the pixels. `None` if it is left out.
    pub images: Vec<Outcome<Option<Cut>>>,
    /// Whether the images have lost their pixels outside the cuts that are used.
    pub is_masked: bool,
}

/// The `base` of each cut that is `used` is the number of its image.
pub(super) fn pack(images: &[Image], used: &[Cut], warnings: &mut Warnings) -> Result<Packed> {
    let mut is_used = vec![false; images.len()];
    used.iter().for_each(|cut| is_used[cut.base as usize] = true);
    let is_wanted = |number: usize| is_used[number] || images[number].comes_first();
    let pixels = |is_kept: &dyn Fn(usize) -> bool| -> u64 {
        let kept = (0..images.len()).filter(|&number| is_kept(number));
        kept.map(|number| u64::from(images[number].size.element_product())).sum()
    };
    let most = IndexedImage::MAX_PIXELS as u64;
    let choices: [&dyn Fn(usize) -> bool; 3] = [&|_| true, &is_wanted, &|number| is_used[number]];
    let is_kept = choices.into_iter().find(|choice| pixels(choice) <= most).unwrap_or(choices[2]);
    within("pixels of all images in use", pixels(is_kept), 0..=most)?;

    let decode = |(number, image): (usize, &Image)| {
        let Some((bitmap, of_image)) = is_kept(number).then(|| image.decode()).transpose()? else {
            return Ok(None);
        };
        of_image.iter().for_each(|warning| warnings.add(format!("{}: {warning}", image.path.display())));
        Ok(Some(bitmap))
    };
    let mut bitmaps = Bitmaps { images, decoded: images.iter().enumerate().map(decode).collect() };

    // Only too many colours make this fail. Painted tilesets can have that many, but a map seldom uses them all.
    let packed =
        bitmaps.index().or_else(|error| if bitmaps.retain(is_wanted) { bitmaps.index() } else { Err(error) });
    let packed = packed.or_else(|_| {
        bitmaps.mask(used)?;
        let packed = bitmaps.index().or_else(|_| {
            warnings.add(merge_colors(&mut Vec::from_iter(bitmaps.decoded.iter_mut().flatten().flatten()))?);
            bitmaps.index()
        });
        packed.map(|packed| Packed { is_masked: true, ..packed })
    })?;
    Ok(packed)
}

struct Bitmaps<'a> {
    images: &'a [Image],
    decoded: Vec<Outcome<Option<Bitmap>>>,
}

impl Bitmaps<'_> {
    fn index(&self) -> Result<Packed> {
        let mut order = Vec::from_iter(0..self.images.len());
        order.sort_by_key(|&number| !self.images[number].comes_first());
        let (mut indexer, mut images) = (Indexer::new(), vec![Ok(None); order.len()]);
        for number in order {
            images[number] = match &self.decoded[number] {
                Ok(bitmap) => Ok(bitmap.as_ref().map(|bitmap| indexer.add(bitmap)).transpose()?),
                Err(loss) => Err(loss.clone()),
            };
        }
        indexer.finish().map(|(pixels, palette)| Packed { pixels, palette, images, is_masked: false })
    }

    /// Returns whether any was dropped.
    fn retain(&mut self, is_kept: impl Fn(usize) -> bool) -> bool {
        let others = self.decoded.iter_mut().enumerate().filter(|&(number, _)| !is_kept(number));
        others.filter_map(|(_, bitmap)| bitmap.as_mut().ok()?.take()).count() > 0
    }

    /// Clears every pixel outside these cuts, to free its colour.
    fn mask(&mut self, cuts: &[Cut]) -> Result<()> {
        let length =
            |bitmap: &Outcome<Option<Bitmap>>| bitmap.iter().flatten().map(|it| it.pixels.len()).sum();
        let mut masks = Vec::from_iter(self.decoded.iter().map(|bitmap| vec![false; length(bitmap)]));
        // Parts of an image collection can overlap any number of times.
        let mut work = Budget::new("pixels of all tiles", 1 << 30);
        for cut in cuts.iter().filter(|cut| self.decoded[cut.base as usize].is_ok()) {
            work.spend(cut.size.element_product().into())?;
            let (mask, start) = (&mut masks[cut.base as usize], Cut { base: 0, ..*cut }.start());
            (0..cut.size.y)
                .for_each(|y| mask[(start + y * cut.stride) as usize..][..cut.size.x as usize].fill(true));
        }
        let pixels = self.decoded.iter_mut().flatten().flatten().flat_map(|bitmap| &mut bitmap.pixels);
        for ((color, _), _) in pixels.zip(masks.into_iter().flatten()).filter(|&(_, is_kept)| !is_kept) {
            *color = Color::TRANSPARENT;
        }
        Ok(())
    }
}
