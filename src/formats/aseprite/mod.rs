//! Aseprite files, as a sheet and its animations.

mod blend;
mod brush;
mod cels;
mod chunks;
mod document;
mod flatten;
mod layers;
mod painter;
mod ratio;
mod tags;
mod tilemap;

use std::collections::BTreeMap;
use std::path::Path;

use glam::UVec2;

use super::bitmap::Bitmap;
use super::indexer::index_all;
use super::input;
use super::warnings::Warnings;
use crate::art::{Animation, Cut, Palette, Sheet};
use crate::color::Color;
use crate::effect::texture::{Frames, Texture};
use crate::error::{Error, Result};
use crate::time::ticks_of_milliseconds;
use document::{Document, check_size};
use flatten::Flattener;
use ratio::{pixel_ratio, stretched};

/// An Aseprite file, with the visible layers of each frame flattened as the editor shows them.
///
/// An indexed file keeps its indices, as an [`ImageFile`](crate::ImageFile) does.
///
/// ```no_run
/// use emberlight::{AsepriteFile, Sprite};
///
/// let hero = AsepriteFile::load("hero.aseprite")?;
/// let mut walk = hero.animation("walk")?;
/// walk.step(1.0);
/// let sprite = Sprite::new(&hero.sheet, walk.frame());
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AsepriteFile {
    /// The frames.
    pub sheet: Sheet,
    /// Their colours.
    pub palette: Palette,
    /// Every frame with its duration, in a loop.
    pub timeline: Animation,
    /// The animation of each tag, by name. Of tags with one name, the first counts.
    pub tags: BTreeMap<String, Animation>,
    /// How many pixels of the sheet stand for one of the file, across and down: `[2, 1]` for double-wide pixels.
    pub pixel_ratio: [u32; 2],
    /// What was left out or guessed, so that the picture or an animation may differ from the editor's.
    pub warnings: Vec<String>,
}

impl AsepriteFile {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        input::load(path.as_ref(), Self::from_bytes)
    }

    /// Reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut warnings = Warnings::default();
        let document = Document::parse(bytes, &mut warnings)?;
        let ratio =
            pixel_ratio(&document, |size| check_size(size, document.header.frames).is_ok(), &mut warnings);
        let mut flattener = Flattener::new(&document, &mut warnings)?;
        let pictures = document.frames.iter().map(|frame| Ok(stretched(flattener.picture(frame)?, ratio)));
        let (pixels, palette) = index_all(&mut pictures.collect::<Result<Vec<_>>>()?, &mut warnings)?;
        let (size, count) = (document.size * ratio, document.frames.len() as u32);
        let column = Cut::whole(0, size * UVec2::new(1, count));
        let cuts = (0..count).map(|frame| Cut { corner: UVec2::Y * size * frame, size, ..column }).collect();

        let ticks =
            document.frames.iter().map(|frame| ticks_of_milliseconds(frame.milliseconds.max(1).into()));
        let frames: Vec<_> = (0..).zip(ticks).collect();
        Ok(Self {
            sheet: Sheet::new(pixels, [column].into(), cuts),
            palette,
            tags: tags::animations(&document.tags, &frames, &mut warnings)?,
            timeline: Animation::from_durations(frames)?,
            pixel_ratio: ratio.into(),
            warnings: warnings.finish(),
        })
    }

    /// The animation of a tag, at its start.
    pub fn animation(&self, tag: &str) -> Result<Animation> {
        self.tags.get(tag).cloned().ok_or_else(|| {
            Error::invalid("tag", format!("{tag:?} is not in the file, which has {:?}", self.tags.keys()))
        })
    }
}

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..])
}

/// The first frame and its warnings, as a tileset of a map: tiles are cut from the file's own pixels, so the pixel
/// ratio is not applied.
pub(super) fn first_frame(bytes: &[u8]) -> Result<(Bitmap, Vec<String>)> {
    let mut warnings = Warnings::default();
    let document = Document::parse(bytes, &mut warnings)?;
    let picture = Flattener::new(&document, &mut warnings)?.picture(&document.frames[0])?;
    Ok((picture, warnings.finish()))
}

/// The frames of a file in rows, on a texture that is about square, and the file's warnings.
pub(super) fn texture(bytes: &[u8]) -> Result<(Texture, Vec<String>)> {
    let mut warnings = Warnings::default();
    let document = Document::parse(bytes, &mut warnings)?;
    let count = document.frames.len() as u32;
    let fits = |cell: UVec2| Texture::check_size(cell.saturating_mul(grid(cell, count))).is_ok();
    let ratio = pixel_ratio(&document, fits, &mut warnings);
    let cell = document.size * ratio;
    let grid = grid(cell, count);
    let size = cell.saturating_mul(grid);
    Texture::check_size(size)?;
    let mut texels = vec![Color::TRANSPARENT; size.element_product() as usize];
    let mut flattener = Flattener::new(&document, &mut warnings)?;
    for (number, frame) in (0..).zip(&document.frames) {
        let corner = UVec2::new(number % grid.x, number / grid.x) * cell;
        for (i, (color, _)) in (0..).zip(stretched(flattener.picture(frame)?, ratio).pixels) {
            texels[((corner.y + i / cell.x) * size.x + corner.x + i % cell.x) as usize] = color;
        }
    }
    Ok((Texture::with_own_frames(size, texels, Frames { grid, count })?, warnings.finish()))
}

/// The columns and rows that make `count` cells about square.
fn grid(cell: UVec2, count: u32) -> UVec2 {
    let columns = ((count as f32 * cell.y as f32 / cell.x as f32).sqrt().ceil() as u32).min(count).max(1);
    UVec2::new(columns, count.div_ceil(columns))
}
