//! PCX images.

use glam::UVec2;

use super::bitmap::{Bitmap, rgb_colors};
use super::input::damaged;
use crate::art::IndexedImage;
use crate::error::Result;

/// Two bytes repeat one up to 63 times, and a byte holds up to 8 pixels.
const MOST_PIXELS_IN_A_BYTE: usize = 252;

pub(super) fn is_pcx(bytes: &[u8]) -> bool {
    matches!(bytes, [0x0a, 0..=5, ..])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap> {
    let fault = |error| damaged("PCX", error);
    let mut reader = pcx::Reader::from_mem(bytes).map_err(fault)?;
    let size = UVec2::new(reader.width().into(), reader.height().into());
    let count = IndexedImage::pixel_count(size)?;
    if count / MOST_PIXELS_IN_A_BYTE > bytes.len() {
        return Err(damaged("PCX", "too short for its size"));
    }
    if !reader.is_paletted() {
        let mut rgb = vec![0; count * 3];
        reader.read_rgb_pixels(&mut rgb).map_err(fault)?;
        return Ok(Bitmap::direct(size, rgb_colors(&rgb)));
    }
    let mut indices = vec![0; count];
    indices.chunks_mut(size.x as usize).try_for_each(|row| reader.next_row_paletted(row)).map_err(fault)?;
    let mut rgb = [0; 256 * 3];
    let colors = reader.read_palette(&mut rgb).map_err(fault)?;
    Ok(Bitmap::indexed(size, rgb_colors(&rgb).take(colors).collect(), &indices))
}
