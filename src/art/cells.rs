//! The cells of a layer, in chunks: empty land costs nothing, and an edit touches one chunk.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::orientation::Orientation;
use super::tile::Tile;
use crate::revision::Revision;

/// A block of cells. Each is three bytes: 4 bits of orientation under 20 of frame + 1, or 0 if empty.
#[derive(Clone)]
pub(crate) struct Chunk {
    cells: [[u8; 3]; Self::CELLS],
    /// The first cell and the end of a box around every cell that has been set.
    pub used: [UVec2; 2],
    pub revision: Revision,
}

impl Chunk {
    pub const SIZE: UVec2 = UVec2::new(64, 32);
    pub const CELLS: usize = (Self::SIZE.x * Self::SIZE.y) as usize;

    /// Row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Option<Tile>> {
        self.cells.iter().copied().map(unpack)
    }

    /// The tile in a cell of the layer that lies in this chunk.
    pub fn get(&self, cell: UVec2) -> Option<Tile> {
        unpack(self.cells[Self::index(cell)])
    }

    fn index(cell: UVec2) -> usize {
        let inside = cell % Self::SIZE;
        (inside.y * Self::SIZE.x + inside.x) as usize
    }
}

fn pack(tile: Option<Tile>) -> [u8; 3] {
    let bits = tile.map_or(0, |tile| (tile.frame + 1) << 4 | u32::from(tile.orientation.bits()));
    let [low, middle, high, _] = bits.to_le_bytes();
    [low, middle, high]
}

fn unpack([low, middle, high]: [u8; 3]) -> Option<Tile> {
    let frame = (u32::from_le_bytes([low, middle, high, 0]) >> 4).checked_sub(1)?;
    Some(Tile { frame, orientation: Orientation::from_bits(low) })
}

/// Cells in a straight line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: IVec2,
    pub step: IVec2,
    pub count: i32,
}

/// Clones share the chunks that neither has edited.
#[derive(Clone, Default)]
pub(crate) struct Cells(HashMap<UVec2, Arc<Chunk>>);

impl Cells {
    pub fn chunk(&self, place: UVec2) -> Option<&Chunk> {
        self.0.get(&place).map(|chunk| &**chunk)
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.0.values().map(|chunk| &**chunk)
    }

    /// The cells that have a tile, in no order.
    pub fn occupied(&self) -> impl Iterator<Item = (UVec2, Tile)> {
        self.0.iter().flat_map(|(&place, chunk)| {
            let [first, end] = chunk.used.map(|corner| place * Chunk::SIZE + corner);
            let used = (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| UVec2::new(x, y)));
            used.filter_map(|cell| Some((cell, chunk.get(cell)?)))
        })
    }

    /// The cells of a run that have a tile, in its order. It passes a missing chunk in one step.
    pub fn along(&self, Run { start, step, count }: Run) -> impl Iterator<Item = (UVec2, Tile)> {
        let cell = move |index: i32| (start + step * index).as_uvec2();
        let mut next = 0;
        let parts = std::iter::from_fn(move || {
            let first = Some(next).filter(|&index| index < count)?;
            let inside = cell(first) % Chunk::SIZE;
            let room = UVec2::select(step.cmpgt(IVec2::ZERO), Chunk::SIZE - 1 - inside, inside).as_ivec2();
            let steps = (0..2).filter_map(|axis| room[axis].checked_div(step[axis].abs())).min();
            next = count.min(first + 1 + steps.unwrap_or(0));
            Some(self.chunk(cell(first) / Chunk::SIZE).map(|chunk| (chunk, first..next)))
        });
        parts.flatten().flat_map(move |(chunk, indices)| {
            indices.map(cell).filter_map(|cell| Some((cell, chunk.get(cell)?)))
        })
    }

    /// The memory of the chunks, with their reference counts, and of their table.
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<([usize; 2], Chunk)>() + self.0.capacity() * size_of::<(UVec2, Arc<Chunk>)>()
    }

    pub fn get(&self, cell: UVec2) -> Option<Tile> {
        self.chunk(cell / Chunk::SIZE)?.get(cell)
    }

    pub fn set(&mut self, cell: UVec2, tile: Option<Tile>) {
        if self.get(cell) == tile {
            return;
        }
        let (inside, revision) = (cell % Chunk::SIZE, Revision::next());
        let empty = || Arc::new(Chunk { cells: [[0; 3]; Chunk::CELLS], used: [inside, inside], revision });
        let chunk = Arc::make_mut(self.0.entry(cell / Chunk::SIZE).or_insert_with(empty));
        chunk.cells[Chunk::index(cell)] = pack(tile);
        chunk.used = [chunk.used[0].min(inside), chunk.used[1].max(inside + 1)];
        chunk.revision = revision;
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} chunks", self.0.len())
    }
}
