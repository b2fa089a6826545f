//! Pictures made of palette slots.

use std::fmt;
use std::sync::Arc;

use glam::UVec2;

use super::normals::Normal;
use crate::error::{Error, Result, within};
use crate::revision::Revision;

/// Slots that never change, so that a renderer uploads them once and keeps them while they live.
#[derive(Clone)]
pub(crate) struct Pixels {
    pub slots: Arc<Vec<u16>>,
    /// One for each slot.
    pub normals: Option<Arc<Vec<Normal>>>,
    pub revision: Revision,
}

impl Pixels {
    pub fn new(slots: Vec<u16>) -> Self {
        Self { slots: Arc::new(slots), normals: None, revision: Revision::next() }
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pixels", self.slots.len())
    }
}

/// A picture whose pixels are [`Palette`](crate::Palette) slots. It never changes, and clones share it.
///
/// ```
/// let arrow = emberlight::IndexedImage::from_text(".o", ".o.\nooo")?;
/// assert_eq!(arrow.slots(), [0, 1, 0, 1, 1, 1]);
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct IndexedImage {
    pub(crate) size: UVec2,
    pub(crate) pixels: Pixels,
}

impl IndexedImage {
    /// The most pixels along a side.
    pub const MAX_SIZE: u32 = 65_536;
    /// The most pixels in all, such as 8,192 × 8,192.
    pub const MAX_PIXELS: usize = 1 << 26;

    /// An image of these slots, row by row from the top left.
    pub fn new(size: impl Into<[u32; 2]>, slots: impl Into<Vec<u16>>) -> Result<Self> {
        let (size, slots) = (UVec2::from(size.into()), slots.into());
        let count = Self::pixel_count(size)?;
        if slots.len() != count {
            let problem = format!("must be {count} for {}×{} pixels, not {}", size.x, size.y, slots.len());
            return Err(Error::invalid("slots", problem));
        }
        Ok(Self { size, pixels: Pixels::new(slots) })
    }

    /// An image whose pixel at (x, y) is `slot(x, y)`.
    pub fn from_fn(size: impl Into<[u32; 2]>, mut slot: impl FnMut(u32, u32) -> u16) -> Result<Self> {
        let size = UVec2::from(size.into());
        let count = Self::pixel_count(size)? as u32;
        Self::new(size, (0..count).map(|i| slot(i % size.x, i / size.x)).collect::<Vec<_>>())
    }

    /// An image drawn in characters, a row to a line. The nth character of `legend` is slot n.
    ///
    /// White space is skipped, so rows can be indented and frames set apart.
    pub fn from_text(legend: &str, rows: &str) -> Result<Self> {
        let (mut slots, mut size) = (Vec::new(), UVec2::ZERO);
        for row in rows.lines().filter(|row| !row.trim().is_empty()) {
            size.y += 1;
            let fault = |problem| Error::invalid("rows", format!("{problem} in row {}", size.y));
            let before = slots.len();
            for letter in row.chars().filter(|letter| !letter.is_whitespace()) {
                let slot = legend.chars().zip(0..=u16::MAX).find(|&(known, _)| known == letter);
                slots.push(slot.ok_or_else(|| fault(format!("has {letter:?}, which the legend lacks,")))?.1);
            }
            let width = (slots.len() - before) as u32;
            if size.y > 1 && width != size.x {
                return Err(fault(format!("has {width} pixels, not {},", size.x)));
            }
            size.x = width;
        }
        Self::new(size, slots)
    }

    /// The width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// The slots, row by row from the top left.
    pub fn slots(&self) -> &[u16] {
        &self.pixels.slots
    }

    /// The pixels in an image of this size, if there may be such an image.
    pub(crate) fn pixel_count(size: UVec2) -> Result<usize> {
        within("width", size.x, 1..=Self::MAX_SIZE)?;
        within("height", size.y, 1..=Self::MAX_SIZE)?;
        let count = u64::from(size.x) * u64::from(size.y);
        within("width × height", count, 1..=Self::MAX_PIXELS as u64).map(|()| count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_may_be_indented_and_spaced() {
        let image = IndexedImage::from_text(".ab", "\r\n  a. b\r\n\r\n  .b a\r\n").unwrap();
        assert_eq!((image.size(), image.slots()), ([3, 2], &[1, 0, 2, 0, 2, 1][..]));
    }

    #[test]
    fn faults_are_named() {
        for (result, cause) in [
            (IndexedImage::from_text(".a", "a.\na?"), "'?'"),
            (IndexedImage::from_text(".a", "a.\na"), "row 2"),
            (IndexedImage::new([2, 2], [0; 3]), "must be 4"),
            (IndexedImage::from_fn([0, 1], |_, _| 0), "width"),
            (IndexedImage::from_fn([65_536, 65_536], |_, _| 0), "width × height"),
        ] {
            assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
