//! Captured pictures, and the files that they are saved as.

use std::io;
use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, WritableImage};

use super::whole_file::WholeFile;
use crate::color::Color;
use crate::error::{Error, Result, within};

fn failed(path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::from(io::Error::other(cause)).in_file(path, None)
}

/// An 8-bit sRGB picture with straight alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot {
    size: [u32; 2],
    pixels: Vec<Color>,
}

impl Screenshot {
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

    /// Light over nothing has colour but no alpha: it gets the least alpha that can carry it.
    pub(super) fn from_premultiplied(size: [u32; 2], mut pixels: Vec<Color>) -> Self {
        for pixel in pixels.iter_mut().filter(|pixel| pixel.a < 255) {
            let alpha = pixel.a.max(pixel.r).max(pixel.g).max(pixel.b);
            let straight = |value: u8| (f32::from(value) * 255.0 / f32::from(alpha.max(1))).round() as u8;
            *pixel = Color::rgba(straight(pixel.r), straight(pixel.g), straight(pixel.b), alpha);
        }
        Self { size, pixels }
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

    /// Writes a PNG file, whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = WholeFile::create(path.as_ref())?;
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(bytemuck::cast_slice(&self.pixels))?;
            writer.finish()
        });
        written.map_err(|cause| failed(path.as_ref(), cause))?;
        file.finish()
    }
}

/// A picture of linear light.
#[derive(Clone, Debug, PartialEq)]
pub struct LightMap {
    pub(super) size: [u32; 2],
    pub(super) pixels: Vec<[f32; 3]>,
}

impl LightMap {
    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Red, green and blue, row by row from the top.
    pub fn pixels(&self) -> &[[f32; 3]] {
        &self.pixels
    }

    /// One pixel, or dark outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [f32; 3] {
        index(self.size, x, y).map_or([0.0; 3], |index| self.pixels[index])
    }

    /// Writes an OpenEXR file, whole or not at all.
    pub fn save_exr(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = WholeFile::create(path.as_ref())?;
        let channels = SpecificChannels::rgb(|at: exr::math::Vec2<usize>| {
            <(f32, f32, f32)>::from(self.pixel(at.x() as u32, at.y() as u32))
        });
        let size = (self.size[0] as usize, self.size[1] as usize);
        let image = Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, channels);
        image.write().to_buffered(&mut file).map_err(|cause| failed(path.as_ref(), cause))?;
        file.finish()
    }
}

fn index([width, height]: [u32; 2], x: u32, y: u32) -> Option<usize> {
    (x < width && y < height).then(|| y as usize * width as usize + x as usize)
}

/// A looping GIF, written a frame at a time, and whole or not at all.
pub struct Gif {
    path: PathBuf,
    size: [u16; 2],
    encoder: gif::Encoder<WholeFile>,
    /// Hundredths of a second that have been asked for and not yet given.
    owed: f64,
}

impl Gif {
    /// Starts a GIF whose frames have this size.
    pub fn create(path: impl Into<PathBuf>, size: impl Into<[u32; 2]>) -> Result<Self> {
        let size = size.into();
        size.iter().try_for_each(|&side| within("size", side, 1..=u16::MAX.into()))?;
        let (path, size) = (path.into(), size.map(|side| side as u16));
        let encoder = gif::Encoder::new(WholeFile::create(&path)?, size[0], size[1], &[])
            .and_then(|mut encoder| encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder))
            .map_err(|cause| failed(&path, cause))?;
        Ok(Self { path, size, encoder, owed: 0.0 })
    }

    /// Adds a frame that shows for this many ticks. Viewers cannot go faster than 50 frames a second.
    pub fn push(&mut self, screenshot: &Screenshot, ticks: f32) -> Result<()> {
        if screenshot.size != self.size.map(u32::from) {
            return Err(Error::invalid("size", "must be the same for every frame of a GIF"));
        }
        let mut bytes = bytemuck::cast_slice(&screenshot.pixels).to_vec();
        let mut frame = gif::Frame::from_rgba_speed(self.size[0], self.size[1], &mut bytes, 5);
        self.owed += f64::from(ticks) * 100.0 / 60.0;
        frame.delay = (self.owed.round() as u16).max(2);
        self.owed -= f64::from(frame.delay);
        frame.dispose = gif::DisposalMethod::Background;
        self.encoder.write_frame(&frame).map_err(|cause| failed(&self.path, cause))
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map_err(|cause| failed(&self.path, cause))?.finish()
    }
}
