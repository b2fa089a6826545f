//! TIFF images, which Particle Designer embeds. The `image` crate does not tell whether their alpha is premultiplied.

use std::io::Cursor;

use glam::UVec2;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use crate::color::Color;
use crate::effect::Texture;
use crate::error::{Error, Result};
use crate::formats::input::damaged;

/// The value of `ExtraSamples` for premultiplied alpha.
const ASSOCIATED_ALPHA: u16 = 1;

pub(super) fn is_tiff(bytes: &[u8]) -> bool {
    bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*")
}

pub(super) fn decode(bytes: &[u8]) -> Result<Texture> {
    let unsupported = || Error::Unsupported("only a grey or RGB TIFF of 8 or 16 bits is supported".into());
    let fault = |error| match error {
        TiffError::UnsupportedError(cause) => {
            Error::Unsupported(format!("this TIFF is not supported: {cause}"))
        }
        error => damaged("TIFF", error),
    };
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(fault)?;
    let size = UVec2::from(decoder.dimensions().map_err(fault)?);
    Texture::check_size(size)?;
    let channels = match decoder.colortype().map_err(fault)? {
        ColorType::Gray(8 | 16) => 1,
        ColorType::GrayA(8 | 16) | ColorType::Multiband { bit_depth: 8 | 16, num_samples: 2 } => 2,
        ColorType::RGB(8 | 16) => 3,
        ColorType::RGBA(8 | 16) => 4,
        _ => return Err(unsupported()),
    };
    let extra = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(fault)?;
    let is_premultiplied = extra.is_some_and(|extra| extra.first() == Some(&ASSOCIATED_ALPHA));
    let samples = match decoder.read_image().map_err(fault)? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err(unsupported()),
    };
    if samples.len() != size.element_product() as usize * channels {
        return Err(Error::Unsupported("a TIFF with a plane for each channel is not supported".into()));
    }
    let texel = |samples: &[u8]| {
        let alpha = if channels % 2 == 0 { samples[channels - 1] } else { 255 };
        let divisor = if is_premultiplied { alpha.max(1) } else { 255 };
        let straight = |channel| (f32::from(samples[channel]) * 255.0 / f32::from(divisor)).round() as u8;
        let [r, g, b] = if channels < 3 { [0; 3] } else { [0, 1, 2] }.map(straight);
        Color::rgba(r, g, b, alpha)
    };
    Texture::new(size, Vec::from_iter(samples.chunks(channels).map(texel)))
}
