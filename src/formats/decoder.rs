//! Decodes images. The `image` crate does so, unless a file's indices are wanted.

use std::io::Cursor;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::bitmap::Bitmap;
use super::input::damaged;
use super::{aseprite, pcx, png};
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

/// Such an image, or the first frame of an Aseprite file, and its warnings.
pub(super) fn decode_any(bytes: &[u8]) -> Result<(Bitmap, Vec<String>)> {
    if aseprite::is_aseprite(bytes) {
        return aseprite::first_frame(bytes);
    }
    decode(bytes).map(|bitmap| (bitmap, Vec::new()))
}

/// The size that [`decode_any`] gives. Of the formats that can be large, only the header is read.
pub(super) fn size_of_any(bytes: &[u8]) -> Result<UVec2> {
    if aseprite::is_aseprite(bytes) || pcx::is_pcx(bytes) {
        return decode_any(bytes).map(|(bitmap, _)| bitmap.size);
    }
    let size = UVec2::from(decoder(bytes)?.0.dimensions());
    IndexedImage::pixel_count(size).map(|_| size)
}

pub(super) fn is_png_or_pcx(bytes: &[u8]) -> bool {
    pcx::is_pcx(bytes) || image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Png)
}

fn decoder(bytes: &[u8]) -> Result<(impl ImageDecoder, ImageFormat)> {
    let format =
        image::guess_format(bytes).map_err(|_| Error::Malformed(format!("not a {FORMATS} image")))?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    Ok((decoder.map_err(|error| fault(format, error))?, format))
}

fn fault(format: ImageFormat, error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(cause) => Error::Unsupported(format!("{cause}: use {FORMATS}")),
        error => damaged(&format!("{format:?}").to_uppercase(), error.to_string().trim_end()),
    }
}

/// The size and the colours of any image but a PCX. `check_size` can refuse it before it takes memory.
pub(super) fn true_colors(bytes: &[u8], check_size: fn(UVec2) -> Result<()>) -> Result<(UVec2, Vec<Color>)> {
    let (decoder, format) = decoder(bytes)?;
    let size = UVec2::from(decoder.dimensions());
    check_size(size)?;
    let image = DynamicImage::from_decoder(decoder).map_err(|error| fault(format, error))?;
    // Sixteen bits are cut and not rounded, which keeps the colours that maps and scenes name.
    let bytes = if image.color().bytes_per_pixel() > image.color().channel_count() {
        image.into_rgba16().iter().map(|value| (value >> 8) as u8).collect()
    } else {
        image.into_rgba8().into_raw()
    };
    Ok((size, bytemuck::cast_slice(&bytes).to_vec()))
}
