//! Image files as indexed images.

use std::path::Path;

use super::decoder::decode;
use super::indexer::{index, slot_of};
use super::input;
use super::warnings::Warnings;
use crate::art::{IndexedImage, Palette};
use crate::color::Color;
use crate::error::{Error, Result};

/// The pixels of an image that are to be transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorKey {
    /// Those with this index in an indexed file.
    Index(u8),
    /// Those of this colour.
    Color(Color),
}

/// A PNG, PCX, JPEG, GIF, BMP or WebP image, which looks as its editor shows it.
///
/// An indexed PNG or PCX keeps its indices as slots, except that transparent pixels are slot 0 and an opaque
/// index 0 is slot 256. Any other file gets a slot for each colour.
///
/// ```no_run
/// use emberlight::{ColorKey, ImageFile, Sheet};
///
/// let hero = ImageFile::load("hero.pcx")?.with_color_key(ColorKey::Index(0))?;
/// let sheet = Sheet::from_grid(&hero.image, [32, 32])?;
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ImageFile {
    /// The pixels.
    pub image: IndexedImage,
    /// Their colours.
    pub palette: Palette,
    /// How it differs from the file: only one of more colours than a palette does.
    pub warnings: Vec<String>,
    is_indexed: bool,
}

impl ImageFile {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        input::load(path.as_ref(), Self::from_bytes)
    }

    /// Reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (bitmap, mut warnings) = (decode(bytes)?, Warnings::default());
        let is_indexed = !bitmap.palette.is_empty();
        let (image, palette) = index(bitmap, &mut warnings)?;
        Ok(Self { image, palette, warnings: warnings.finish(), is_indexed })
    }

    /// Turns the pixels that `key` names into slot 0.
    pub fn with_color_key(self, key: ColorKey) -> Result<Self> {
        if matches!(key, ColorKey::Index(_)) && !self.is_indexed {
            return Err(Error::invalid("key", "is an index, but the file is not indexed"));
        }
        let is_key = |slot| match key {
            ColorKey::Index(index) => slot == slot_of(index),
            ColorKey::Color(color) => self.palette.get(slot) == color,
        };
        let slots: Vec<_> =
            self.image.slots().iter().map(|&slot| if is_key(slot) { 0 } else { slot }).collect();
        Ok(Self { image: IndexedImage::new(self.image.size, slots)?, ..self })
    }
}
