//! The palettes, tilesets and chunks that one picture looks up, in one texture.

use std::ops::Range;

use glam::UVec2;

use super::device::{Context, Memo};
use super::wgpu;
use crate::art::{Chunk, Orientation, Palette, Tile, Tileset};
use crate::error::{Error, Result};
use crate::revision::Revision;
use crate::shaders::constants::{
    CELL_FRAME_SHIFT, CELL_MIRROR_X, CELL_MIRROR_Y, CELL_TRANSPOSE, TABLE_WIDTH,
};

/// Tables are laid out in the order of their use, each from the start of a row. One that has the
/// content and the place that it had a frame ago is not uploaded again.
#[derive(Debug)]
pub(super) struct Tables {
    words: Vec<u32>,
    entries: Vec<Entry>,
    previous: Vec<Entry>,
    most_rows: usize,
    rows: usize,
    texture: Memo<usize, wgpu::TextureView>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// The revision of what it is made from, and a tileset's pose.
    key: (Revision, u64),
    words: Range<usize>,
    is_uploaded: bool,
}

impl Tables {
    pub fn new(context: &Context) -> Self {
        let most_rows = context.limits.max_texture_dimension_2d as usize;
        Self {
            words: vec![],
            entries: vec![],
            previous: vec![],
            most_rows,
            rows: 0,
            texture: Memo::default(),
        }
    }

    pub fn begin(&mut self) {
        std::mem::swap(&mut self.entries, &mut self.previous);
        self.entries.clear();
    }

    /// The address of a palette's colours and emissions.
    pub fn palette(&mut self, palette: &Palette) -> Result<u32> {
        let words = |slot| [bytemuck::cast(palette.get(slot)), palette.emission(slot).to_bits()];
        self.add_once((palette.revision, 0), 2 * palette.slot_count(), (0..=u16::MAX).flat_map(words))
    }

    /// The address of the start and the stride of each tile's pixels at this time.
    pub fn tileset(&mut self, tileset: &Tileset, ticks: f64) -> Result<u32> {
        let frames = 0..tileset.sheet.frame_count();
        let cuts = frames.clone().map(|frame| tileset.shown(frame, ticks).0);
        let words = cuts.flat_map(|cut| [cut.start(), cut.stride]);
        self.add_once((tileset.revision, tileset.pose(ticks)), 2 * frames.len(), words)
    }

    /// The address of a chunk's cells.
    pub fn chunk(&mut self, chunk: &Chunk) -> Result<u32> {
        let word = |tile: Tile| (tile.frame + 1) << CELL_FRAME_SHIFT | mirrors(tile.orientation);
        self.add((chunk.revision, 0), Chunk::CELLS, chunk.tiles().map(|tile| tile.map_or(0, word)))
    }

    /// Sends what has changed, and adds its size to `bytes`.
    pub fn upload(&mut self, context: &Context, bytes: &mut usize) -> &wgpu::TextureView {
        let needed = self.end() / TABLE_WIDTH;
        if needed > self.rows {
            self.rows = (2 * needed).max(16).min(self.most_rows);
            self.entries.iter_mut().for_each(|entry| entry.is_uploaded = false);
        }
        let texture = self.texture.get(self.rows, |&rows| {
            context.table(
                "art tables",
                UVec2::new(TABLE_WIDTH as u32, rows as u32),
                wgpu::TextureFormat::R32Uint,
            )
        });
        for Entry { words, is_uploaded, .. } in self.entries.iter_mut().filter(|entry| !entry.is_uploaded) {
            context.write_wrapped(texture, (words.start / TABLE_WIDTH) as u32, &self.words[words.clone()]);
            *bytes += size_of::<u32>() * words.len();
            *is_uploaded = true;
        }
        texture
    }

    fn add_once(
        &mut self,
        key: (Revision, u64),
        length: usize,
        words: impl Iterator<Item = u32>,
    ) -> Result<u32> {
        match self.entries.iter().find(|entry| entry.key == key) {
            Some(entry) => Ok(entry.words.start as u32),
            None => self.add(key, length, words),
        }
    }

    fn add(&mut self, key: (Revision, u64), length: usize, words: impl Iterator<Item = u32>) -> Result<u32> {
        let place = self.end()..self.end() + length;
        if place.end > self.most_rows * TABLE_WIDTH {
            let most = self.most_rows * TABLE_WIDTH;
            return Err(Error::invalid(
                "camera",
                format!("sees more than the {most} cells that this device allows"),
            ));
        }
        let kept =
            self.previous.get(self.entries.len()).filter(|entry| entry.key == key && entry.words == place);
        if kept.is_none() {
            self.words.resize(self.words.len().max(place.end), 0);
            self.words[place.clone()].iter_mut().zip(words).for_each(|(old, new)| *old = new);
        }
        self.entries.push(Entry {
            key,
            words: place.clone(),
            is_uploaded: kept.is_some_and(|entry| entry.is_uploaded),
        });
        Ok(place.start as u32)
    }

    fn end(&self) -> usize {
        self.entries.last().map_or(0, |entry| entry.words.end.next_multiple_of(TABLE_WIDTH))
    }
}

/// The way back from a cell's pixels to its tile's.
fn mirrors(orientation: Orientation) -> u32 {
    let diagonal = orientation.axes() * glam::Vec2::ONE;
    u32::from(diagonal.x < 0.0) * CELL_MIRROR_X
        + u32::from(diagonal.y < 0.0) * CELL_MIRROR_Y
        + u32::from(orientation.turns % 2) * CELL_TRANSPOSE
}
