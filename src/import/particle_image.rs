//! What particles are drawn with: as a file asks for it, and as a burst has it.

use glam::UVec2;

use super::embedded::Embedded;
use crate::color::Color;
use crate::effect::{Burst, Flipbook, Style, Texture};
use crate::error::Result;

/// The most images of one effect, with those that an animation repeats.
pub(super) const MAX_FRAMES: usize = 1024;

/// The images that a file asks for.
#[derive(Debug, Default)]
pub(super) struct Art {
    /// It comes before any name.
    pub embedded: Option<Embedded>,
    pub names: Vec<String>,
    /// Without it, each particle picks one of the images.
    pub animation: Option<Animation>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Animation {
    pub flipbook: Flipbook,
    /// The last frame is repeated up to this many, so that an animation which does not loop seems to stop.
    pub least_frames: usize,
}

/// One texture, which may be a sheet of several images.
#[derive(Debug)]
pub(super) struct ParticleImage {
    pub texture: Texture,
    pub grid: UVec2,
    pub count: u32,
    pub flipbook: Flipbook,
}

impl ParticleImage {
    /// An Aseprite file brings its frames.
    pub fn single(texture: Texture) -> Self {
        let frames = texture.image.frames;
        Self { texture, grid: frames.grid, count: frames.count, flipbook: Flipbook::Life }
    }

    /// Puts each image in the middle of a frame as large as the largest, so that they keep their sizes.
    pub fn sheet(images: &[Texture], flipbook: Flipbook) -> Result<Self> {
        let frame = images.iter().map(|image| UVec2::from(image.size())).fold(UVec2::ONE, UVec2::max);
        let count = images.len() as u32;
        let squarest = (f64::from(count * frame.y) / f64::from(frame.x)).sqrt().ceil() as u32;
        let columns =
            squarest.clamp(count.div_ceil(Burst::MAX_FRAMES_A_SIDE), count.min(Burst::MAX_FRAMES_A_SIDE));
        let grid = UVec2::new(columns, count.div_ceil(columns));
        let size = grid * frame;
        Texture::check_size(size)?;
        let mut texels = vec![Color::TRANSPARENT; size.element_product() as usize];
        for (number, image) in (0..).zip(images) {
            let own = UVec2::from(image.size());
            let corner = UVec2::new(number % columns, number / columns) * frame + (frame - own) / 2;
            for (y, row) in (corner.y..).zip(image.texels().unwrap_or_default().chunks(own.x as usize)) {
                texels[(y * size.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(Self { texture: Texture::new(size, texels)?, grid, count, flipbook })
    }

    pub fn frame_size(&self) -> UVec2 {
        UVec2::from(self.texture.size()) / self.grid
    }
}

/// A burst that draws the image, or a soft ball for lack of one.
pub(super) fn burst_of(image: Option<&ParticleImage>) -> Burst {
    let Some(image) = image else { return Burst::new(1).with_style(Style::Glow) };
    Burst {
        frames: (image.count > 1).then_some(image.grid.into()),
        frame_count: (image.count < image.grid.element_product()).then_some(image.count),
        ..Burst::new(1).with_texture(image.texture.clone()).with_flipbook(image.flipbook)
    }
}
