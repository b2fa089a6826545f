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

    /// Reads the bytes of such a file. An Aseprite file brings its frames, with their visible layers flattened.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if aseprite::is_aseprite(bytes) {
            aseprite::texture(bytes)
        } else if pcx::is_pcx(bytes) {
            let bitmap = pcx::decode(bytes)?;
            Self::new(bitmap.size, Vec::from_iter(bitmap.pixels.iter().map(|&(color, _)| color)))
        } else {
            decoder::true_colors(bytes, Self::check_size).and_then(|(size, colors)| Self::new(size, colors))
        }
    }
}
