//! Captured pictures, and the files that they are saved as.

use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, WritableImage};

use super::whole_file::WholeFile;
use crate::error::{Error, Result};
use crate::picture::{GifEncoder, Picture as Screenshot, index, unwritten};

impl Screenshot {
    /// Writes a PNG file, whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = WholeFile::create(path.as_ref())?;
        self.write_png(&mut file).map_err(|cause| placed(cause, path.as_ref()))?;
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
        image.write().to_buffered(&mut file).map_err(|cause| placed(unwritten(cause), path.as_ref()))?;
        file.finish()
    }
}

/// A looping GIF, written a frame at a time, and whole or not at all.
pub struct Gif {
    path: PathBuf,
    encoder: GifEncoder<WholeFile>,
}

impl Gif {
    /// Starts a GIF whose frames have this size.
    pub fn create(path: impl Into<PathBuf>, size: impl Into<[u32; 2]>) -> Result<Self> {
        let path = path.into();
        let encoder = GifEncoder::new(WholeFile::create(&path)?, size.into());
        Ok(Self { encoder: encoder.map_err(|cause| placed(cause, &path))?, path })
    }

    /// Adds a frame that shows for this many ticks. Viewers cannot go faster than 50 frames a second.
    pub fn push(&mut self, screenshot: &Screenshot, ticks: f32) -> Result<()> {
        self.encoder.push(screenshot, ticks.into()).map_err(|cause| placed(cause, &self.path))
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<()> {
        self.encoder.finish().map_err(|cause| placed(cause, &self.path))?.finish()
    }
}

/// A failure to write is the file's, and a bad value is the caller's.
fn placed(cause: Error, path: &Path) -> Error {
    if matches!(cause, Error::Io(_)) { cause.in_file(path, None) } else { cause }
}
