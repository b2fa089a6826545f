//! Chooses the decoder for an image.

use super::bitmap::Bitmap;
use super::{pcx, png};
use crate::error::{Error, Result};

/// Decodes a PNG or a PCX, told apart by their first bytes.
pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap> {
    let refuse = |format| Err(Error::Unsupported(format!("{format} images are not supported: use PNG")));
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::decode(bytes),
        [0x0a, 0..=5, ..] => pcx::decode(bytes),
        [0xff, 0xd8, ..] => refuse("JPEG"),
        [b'G', b'I', b'F', ..] => refuse("GIF"),
        [b'B', b'M', ..] => refuse("BMP"),
        [b'R', b'I', b'F', b'F', ..] => refuse("WebP"),
        _ => Err(Error::Malformed("not a PNG or PCX image".into())),
    }
}
