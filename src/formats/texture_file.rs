//! Image and Aseprite files as textures.

use std::path::Path;

use super::{aseprite, decoder, input, pcx};
use crate::effect::Texture;
use crate::error::Result;

impl Texture {
    /// Reads a PNG, JPEG, GIF, BMP, WebP, PCX or Aseprite file, and is [named](Self::name) by its path.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        input::load(path, Self::from_bytes).map(|texture| texture.with_name(&path.to_string_lossy()))
    }

    /// Reads the bytes of such a file. An Aseprite file brings its frames, with their visible layers flattened
    /// and its pixel ratio applied. [`AsepriteFile`](crate::AsepriteFile) gives its warnings.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with_warnings(bytes).map(|(texture, _)| texture)
    }

    /// As [`from_bytes`](Self::from_bytes), with what was left out of the file or guessed.
    pub(crate) fn from_bytes_with_warnings(bytes: &[u8]) -> Result<(Self, Vec<String>)> {
        if aseprite::is_aseprite(bytes) {
            return aseprite::texture(bytes);
        }
        let (size, colors) = if pcx::is_pcx(bytes) {
            let bitmap = pcx::decode(bytes)?;
            (bitmap.size, bitmap.pixels.iter().map(|&(color, _)| color).collect())
        } else {
            decoder::true_colors(bytes, Self::check_size)?
        };
        Ok((Self::new(size, colors)?, Vec::new()))
    }
}
