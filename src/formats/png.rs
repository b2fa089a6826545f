//! Indexed PNG images, whose indices the `image` crate does not give.

use std::io::Cursor;

use glam::UVec2;
use png::{ColorType, Decoder};

use super::bitmap::{Bitmap, rgb_colors};
use super::input::{DEFLATE_RATIO, damaged};
use crate::art::IndexedImage;
use crate::error::Result;

pub(super) fn is_indexed(bytes: &[u8]) -> bool {
    Decoder::new(Cursor::new(bytes)).read_header_info().is_ok_and(|it| it.color_type == ColorType::Indexed)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Bitmap> {
    let fault = |error| damaged("PNG", error);
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(fault)?;
    let size = UVec2::from(header.size());
    if IndexedImage::pixel_count(size)? * header.bits_per_pixel() / 8 / DEFLATE_RATIO > bytes.len() {
        return Err(damaged("PNG", "too short for its size"));
    }
    let mut reader = decoder.read_info().map_err(fault)?;
    let mut data = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("PNG", "too large"))?];
    let frame = reader.next_frame(&mut data).map_err(fault)?;
    if UVec2::new(frame.width, frame.height) != size {
        return Err(damaged("PNG", "its first frame is not of its size"));
    }

    let colors = reader.info().palette.as_deref().ok_or_else(|| damaged("PNG", "no palette"))?;
    let alphas = reader.info().trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&255));
    let palette = rgb_colors(colors).zip(alphas).map(|(color, &a)| color.with_alpha(a)).collect();
    let bits = frame.bit_depth as usize;
    let indices = data
        .chunks(frame.line_size)
        .flat_map(|row| (0..size.x as usize).map(move |x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits)));
    Ok(Bitmap::indexed(size, palette, &indices.collect::<Vec<_>>()))
}
