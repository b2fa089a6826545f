//! Aseprite files, as a sheet and its animations.

mod blend;
mod cels;
mod document;
mod flatten;

use std::collections::BTreeMap;
use std::path::Path;

use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use glam::UVec2;

use super::indexer::Indexer;
use super::input::{self, Budget, damaged};
use crate::art::{Animation, Cut, Palette, Playback, Sheet};
use crate::color::Color;
use crate::effect::texture::{Frames, Texture};
use crate::error::{Error, Result};
use crate::time::ticks_of_milliseconds;
use document::Document;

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
}

impl AsepriteFile {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        input::load(path.as_ref(), Self::from_bytes)
    }

    /// Reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let document = Document::parse(bytes)?;
        let (mut indexer, mut cuts) = (Indexer::new(), Vec::new());
        for picture in flatten::frames(&document)? {
            let cut = indexer.add(&picture?)?;
            cuts.push(Cut { base: 0, corner: cut.corner.with_y(cut.base / cut.stride), ..cut });
        }
        let (pixels, palette) = indexer.finish()?;

        let ticks =
            document.frames.iter().map(|frame| ticks_of_milliseconds(frame.milliseconds.max(1).into()));
        let frames: Vec<_> = (0..).zip(ticks).collect();
        let (mut tags, mut length) = (BTreeMap::new(), Budget::new("frames of all tags", 1 << 20));
        for tag in document.tags.iter().rev() {
            let animation = animation(tag, &frames)?;
            length.spend(animation.frames().count() as u64)?;
            tags.insert(tag.name.to_owned(), animation);
        }
        let column = Cut::whole(0, document.size * UVec2::new(1, cuts.len() as u32));
        let sheet = Sheet::new(pixels, [column].into(), cuts.into());
        Ok(Self { sheet, palette, timeline: Animation::from_durations(frames)?, tags })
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

/// The frames of a file in rows, on a texture that is about square.
pub(super) fn texture(bytes: &[u8]) -> Result<Texture> {
    let document = Document::parse(bytes)?;
    let (cell, count) = (document.size, document.frames.len() as u32);
    let columns = ((count as f32 * cell.y as f32 / cell.x as f32).sqrt().ceil() as u32).min(count).max(1);
    let grid = UVec2::new(columns, count.div_ceil(columns));
    let size = cell.saturating_mul(grid);
    Texture::check_size(size)?;
    let mut texels = vec![Color::TRANSPARENT; size.element_product() as usize];
    for (frame, picture) in (0..).zip(flatten::frames(&document)?) {
        let corner = UVec2::new(frame % columns, frame / columns) * cell;
        for (i, (color, _)) in (0..).zip(picture?.pixels) {
            texels[((corner.y + i / cell.x) * size.x + corner.x + i % cell.x) as usize] = color;
        }
    }
    Texture::with_own_frames(size, texels, Frames { grid, count })
}

fn animation(tag: &Tag<'_>, frames: &[(u32, f32)]) -> Result<Animation> {
    let fault = |problem| damaged("Aseprite file", format!("the tag {:?} {problem}", tag.name));
    // Old versions left tags reaching past frames that had been deleted.
    let [first, last] =
        [tag.frames.start(), tag.frames.end()].map(|&end| usize::from(end).min(frames.len() - 1));
    let mut frames = frames[first..=last].to_vec();
    let (is_reversed, playback) = match tag.animation_direction {
        AnimationDirection::Forward => (false, Playback::Loop),
        AnimationDirection::Reverse => (true, Playback::Loop),
        AnimationDirection::PingPong => (false, Playback::PingPong),
        AnimationDirection::PingPongReverse => (true, Playback::PingPong),
        AnimationDirection::Unknown(_) => return Err(fault("has an unknown direction")),
    };
    if is_reversed {
        frames.reverse();
    }
    let passes = usize::from(tag.animation_repeat);
    if passes == 0 {
        return Ok(Animation::from_durations(frames)?.with_playback(playback));
    }
    let mut length = passes * frames.len();
    if playback == Playback::PingPong {
        length -= passes - 1;
        let way_back: Vec<_> = frames[1..].iter().rev().skip(1).copied().collect();
        frames.extend(way_back);
    }
    Ok(Animation::from_durations(frames.into_iter().cycle().take(length))?.with_playback(Playback::Once))
}
