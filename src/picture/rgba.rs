//! A picture in memory, and as a PNG.

use std::io::Write;

use glam::UVec2;

use crate::color::Color;
use crate::error::{Error, Result};

/// An 8-bit sRGB picture. Its alpha is straight, unless an export asked for another form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<Color>,
}

impl Picture {
    /// A picture of these pixels, row by row from the top.
    pub fn new(size: impl Into<[u32; 2]>, pixels: impl Into<Vec<Color>>) -> Result<Self> {
        let (size @ [width, height], pixels) = (size.into(), pixels.into());
        if pixels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::invalid(
                "pixels",
                format!("must number {width}×{height}, not {}", pixels.len()),
            ));
        }
        Ok(Self { size, pixels })
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Row by row from the top.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// One pixel, or transparent outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        index(self.size, x, y).map_or(Color::TRANSPARENT, |index| self.pixels[index])
    }

    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = (UVec2, &mut Color)> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| UVec2::new(x, y))).zip(&mut self.pixels)
    }

    /// Takes premultiplied pixels to straight alpha, with the same look over black.
    pub(crate) fn unpremultiplied(mut self) -> Self {
        for pixel in self.pixels.iter_mut().filter(|pixel| pixel.a < 255) {
            let alpha = coverage(*pixel);
            let straight = |value: u8| (f32::from(value) * 255.0 / f32::from(alpha.max(1))).round() as u8;
            *pixel = Color::rgba(straight(pixel.r), straight(pixel.g), straight(pixel.b), alpha);
        }
        self
    }

    pub(crate) fn write_png(&self, out: impl Write) -> Result<()> {
        let mut writer = png_encoder(out, self.size).write_header().map_err(unwritten)?;
        writer.write_image_data(bytemuck::cast_slice(&self.pixels)).map_err(unwritten)?;
        writer.finish().map_err(unwritten)
    }
}

/// The least alpha that can carry a premultiplied pixel. Light over nothing has colour, but no alpha of its own.
pub(crate) fn coverage(Color { r, g, b, a }: Color) -> u8 {
    a.max(r).max(g).max(b)
}

pub(crate) fn index([width, height]: [u32; 2], x: u32, y: u32) -> Option<usize> {
    (x < width && y < height).then(|| y as usize * width as usize + x as usize)
}

pub(crate) fn png_encoder<W: Write>(out: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
}

/// The error of an encoder.
pub(crate) fn unwritten(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    std::io::Error::other(cause).into()
}
