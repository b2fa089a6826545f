//! Decodes images. The `image` crate does so, unless a file's indices are wanted.

use std::io::Cursor;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::bitmap::Bitmap;
use super::input::damaged;
use super::{pcx, png};
use crate::art::IndexedImage;
use crate::color::Color;
use crate::error::{Error, Result};

const FORMATS: &str = "PNG, JPEG, GIF, BMP, WebP or PCX";

/// An image as art, with its indices if it has any.
pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap> {
    if png::is_indexed(bytes) {
        png::decode(bytes)
    } else if pcx::is_pcx(bytes) {
        pcx::decode(bytes)
    } else {
        let (size, colors) = true_colors(bytes, |size| IndexedImage::pixel_count(size).map(drop))?;
        Ok(Bitmap::direct(size, colors.into_iter()))
    }
}

/// An image of a map. Tilesets that a map does not use take slots too, so another format would renumber the colours
/// of maps that name one.
pub(super) fn decode_for_map(bytes: &[u8]) -> Result<Bitmap> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) | Err(_) => decode(bytes),
        Ok(format) => {
            Err(Error::Unsupported(format!("{} images are not supported in a map: use PNG", name_of(format))))
        }
    }
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

/// The size and the colours of any image but a PCX. `check_size` can refuse it before it takes memory.
pub(super) fn true_colors(bytes: &[u8], check_size: fn(UVec2) -> Result<()>) -> Result<(UVec2, Vec<Color>)> {
    let format =
        image::guess_format(bytes).map_err(|_| Error::Malformed(format!("not a {FORMATS} image")))?;
    let fault = |error| match error {
        ImageError::Unsupported(cause) => Error::Unsupported(format!("{cause}: use {FORMATS}")),
        error => damaged(&name_of(format), error.to_string().trim_end()),
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(fault)?;
    let size = UVec2::from(decoder.dimensions());
    check_size(size)?;
    let image = DynamicImage::from_decoder(decoder).map_err(fault)?;
    // Sixteen bits are cut and not rounded, which keeps the colours that maps and scenes name.
    let bytes = if image.color().bytes_per_pixel() > image.color().channel_count() {
        image.into_rgba16().iter().map(|value| (value >> 8) as u8).collect()
    } else {
        image.into_rgba8().into_raw()
    };
    Ok((size, bytemuck::cast_slice(&bytes).to_vec()))
}
