//! Gives the colours of one or more pictures their slots.

use std::collections::HashMap;

use super::bitmap::Bitmap;
use super::quantize::merge_colors;
use super::warnings::Warnings;
use crate::art::{Cut, IndexedImage, Palette, Pixels};
use crate::color::Color;
use crate::error::{Error, Result};

/// Pictures end to end, and the colours of their slots.
pub(super) struct Indexer {
    colors: Vec<Color>,
    known: HashMap<Color, u16>,
    slots: Vec<u16>,
}

/// The slot of a file's index. Slot 0 is transparent, so index 0 goes just past the other 255.
pub(super) fn slot_of(index: u8) -> u16 {
    if index == 0 { 256 } else { index.into() }
}

impl Indexer {
    pub fn new() -> Self {
        Self { colors: vec![Color::TRANSPARENT], known: HashMap::new(), slots: Vec::new() }
    }

    /// Adds a picture. The first, if it is indexed, keeps its indices; all others share equal colours.
    pub fn add(&mut self, bitmap: &Bitmap) -> Result<Cut> {
        if self.slots.is_empty() && !bitmap.palette.is_empty() {
            self.colors.resize(257, Color::TRANSPARENT);
            for (index, &color) in (0..=255).zip(&bitmap.palette) {
                self.colors[usize::from(slot_of(index))] = color;
                self.known.entry(color).or_insert(slot_of(index));
            }
        }
        let base = self.slots.len() as u32;
        for run in bitmap.pixels.chunk_by(|a, b| a == b) {
            let slot = self.slot(run[0])?;
            self.slots.resize(self.slots.len() + run.len(), slot);
        }
        Ok(Cut::whole(base, bitmap.size))
    }

    pub fn finish(self) -> Result<(Pixels, Palette)> {
        Ok((Pixels::new(self.slots), Palette::from_colors(self.colors.into_iter().skip(1))?))
    }

    fn slot(&mut self, (color, index): (Color, u8)) -> Result<u16> {
        if color.a == 0 {
            return Ok(0);
        }
        if self.colors.get(usize::from(slot_of(index))) == Some(&color) {
            return Ok(slot_of(index));
        }
        if let Some(&slot) = self.known.get(&color) {
            return Ok(slot);
        }
        let slot = u16::try_from(self.colors.len()).map_err(|_| {
            Error::Unsupported("art of more than 65,535 colours does not fit a palette".into())
        })?;
        self.colors.push(color);
        self.known.insert(color, slot);
        Ok(slot)
    }
}

/// Pictures end to end, and their palette. If they have too many colours, near ones are merged.
pub(super) fn index_all(bitmaps: &mut [Bitmap], warnings: &mut Warnings) -> Result<(Pixels, Palette)> {
    let index = |bitmaps: &[Bitmap]| {
        let mut indexer = Indexer::new();
        bitmaps.iter().try_for_each(|bitmap| indexer.add(bitmap).map(drop))?;
        indexer.finish()
    };
    index(bitmaps).or_else(|_| {
        warnings.add(merge_colors(&mut Vec::from_iter(&mut *bitmaps))?);
        index(bitmaps)
    })
}

/// One picture as an image and its palette.
pub(super) fn index(bitmap: Bitmap, warnings: &mut Warnings) -> Result<(IndexedImage, Palette)> {
    let size = bitmap.size;
    index_all(&mut [bitmap], warnings).map(|(pixels, palette)| (IndexedImage { size, pixels }, palette))
}
