//! The cel of a tilemap layer: a grid of tile ids and flips.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::{IVec2, UVec2};

use super::brush::Brush;
use super::chunks::Tileset;

pub(super) struct Tilemap<'a> {
    /// In cells.
    pub size: UVec2,
    pub corner: IVec2,
    pub cells: &'a [u8],
    /// The bytes of a cell: 1, 2 or 4.
    pub cell_length: usize,
    pub id_mask: u32,
    /// In the order of [`Flips`](super::brush::Flips).
    pub flip_masks: [u32; 3],
}

impl Tilemap<'_> {
    /// `pixels` are those of the tileset. Gives what was wrong with the layer.
    pub fn draw(
        &self,
        tileset: &Tileset<'_>,
        pixels: &[u8],
        brush: &mut Brush<'_>,
    ) -> BTreeSet<&'static str> {
        let (tile, mut problems) = (tileset.tile_size, BTreeSet::new());
        let [columns, rows] = [0, 1]
            .map(|axis| visible(self.corner[axis], self.size[axis], tile[axis], brush.canvas.size[axis]));
        for place in rows.flat_map(|y| columns.clone().map(move |x| UVec2::new(x, y))) {
            let Some(cell) = self.cell(place) else { continue };
            let id = (cell & self.id_mask).unbounded_shr(self.id_mask.trailing_zeros());
            let has_all_bits = cell.count_ones() as usize == self.cell_length * 8;
            let is_empty = if tileset.is_zero_empty { id == 0 } else { has_all_bits };
            if is_empty {
                continue;
            }
            if id >= tileset.count {
                problems.insert("places tiles that its tileset lacks, and they are left out");
                continue;
            }
            let flips @ [.., is_transposed] = self.flip_masks.map(|mask| cell & mask != 0);
            if is_transposed && tile.x != tile.y {
                problems.insert("flips tiles that are not square diagonally, and they are cut to a square");
            }
            let length = tile.element_product() as usize * brush.depth;
            let bytes = pixels.get(id as usize * length..).unwrap_or_default();
            brush.draw(
                &bytes[..length.min(bytes.len())],
                tile,
                self.corner + (place * tile).as_ivec2(),
                flips,
            );
        }
        problems
    }

    fn cell(&self, place: UVec2) -> Option<u32> {
        let start = (place.y * self.size.x + place.x) as usize * self.cell_length;
        let bytes = self.cells.get(start..start + self.cell_length)?;
        Some(bytes.iter().rev().fold(0, |cell, &byte| cell << 8 | u32::from(byte)))
    }
}

/// Along one axis, the cells that touch the canvas.
fn visible(corner: i32, cells: u32, tile: u32, canvas: u32) -> Range<u32> {
    let [start, end] = [0, canvas].map(|edge| edge.saturating_add_signed(-corner));
    start / tile..end.div_ceil(tile).min(cells)
}
