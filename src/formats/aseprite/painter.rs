//! Draws one cel, whatever it holds, and says what is wrong with it.

use std::collections::HashMap;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use glam::{IVec2, UVec2};

use super::brush::Brush;
use super::cels::{Cels, Unpacked};
use super::chunks::LayerKind;
use super::document::Document;
use super::tilemap::Tilemap;
use crate::error::Result;
use crate::formats::input::Budget;

const DAMAGED: &str = "has cut or damaged data, and what cannot be read is left out";

pub(super) struct Painter<'a> {
    document: &'a Document<'a>,
    cels: Cels<'a>,
    /// The pixels of the tilesets that have been used, by id.
    tilesets: HashMap<u32, Unpacked>,
    work: Budget,
}

impl<'a> Painter<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let work = Budget::new("pixels of all cels and tilesets", 1 << 28);
        Self { document, cels: Cels::new(document), tilesets: HashMap::new(), work }
    }

    /// Gives the problems of the cel's layer, each as the rest of a sentence about it.
    pub fn draw(&mut self, cel: &'a CelChunk<'a>, brush: &mut Brush<'_>) -> Result<Vec<&'static str>> {
        let (corner, depth) = (IVec2::new(cel.x.into(), cel.y.into()), self.document.depth);
        match (self.cels.content(cel), self.document.layers[usize::from(cel.layer_index)].kind) {
            (_, LayerKind::Group) => Ok(vec!["is a group, and its cels are left out"]),
            (CelContent::Image(image), _) => {
                let size = UVec2::new(image.width.into(), image.height.into());
                let length = self.spend(size, 1)? * depth;
                let pixels = self.cels.bytes(cel, || Unpacked::new(image.data, image.compressed, length));
                brush.draw(&pixels.bytes, size, corner, [false; 3]);
                Ok(Vec::from_iter(pixels.is_damaged.then_some(DAMAGED)))
            }
            (
                &CelContent::CompressedTilemap {
                    width,
                    height,
                    bits_per_tile: bits @ (8 | 16 | 32),
                    bitmask_tile_id: id_mask,
                    // `aseprite-loader` gives each of these two the other's name.
                    bitmask_y_flip: x_mask,
                    bitmask_x_flip: y_mask,
                    bitmask_diagonal_flip: diagonal_mask,
                    data,
                },
                LayerKind::Tilemap { tileset },
            ) => {
                let (size, cell_length) = (UVec2::new(width.into(), height.into()), usize::from(bits / 8));
                let length = self.spend(size, 1)? * cell_length;
                let cells = self.cels.bytes(cel, || Unpacked::new(data, true, length));
                let flip_masks = [x_mask, y_mask, diagonal_mask];
                let tilemap = Tilemap { size, corner, cells: &cells.bytes, cell_length, id_mask, flip_masks };
                let mut problems = self.draw_tiles(&tilemap, tileset, brush)?;
                problems.extend(cells.is_damaged.then_some(DAMAGED));
                Ok(problems)
            }
            (CelContent::LinkedCel { .. }, _) => {
                Ok(vec!["has a cel that is linked to nothing, which is left out"])
            }
            _ => Ok(vec!["has a cel of an unknown kind, which is left out"]),
        }
    }

    fn draw_tiles(
        &mut self,
        tilemap: &Tilemap<'_>,
        id: u32,
        brush: &mut Brush<'_>,
    ) -> Result<Vec<&'static str>> {
        let document = self.document;
        let Some(tileset) = document.tilesets.get(&id).filter(|it| it.tile_size.min_element() > 0) else {
            return Ok(vec!["is left out, as it has no tileset"]);
        };
        let Some(data) = tileset.pixels else {
            return Ok(vec!["is left out, as its tileset is in another file"]);
        };
        if !self.tilesets.contains_key(&id) {
            let length = self.spend(tileset.tile_size, tileset.count)? * document.depth;
            self.tilesets.insert(id, Unpacked::new(data, true, length));
        }
        self.spend((tilemap.size * tileset.tile_size).min(document.size), 1)?;
        let pixels = &self.tilesets[&id];
        let damage = pixels.is_damaged.then_some(DAMAGED);
        Ok(tilemap.draw(tileset, &pixels.bytes, brush).into_iter().chain(damage).collect())
    }

    /// The pixels in so many images, if the limit allows them.
    fn spend(&mut self, size: UVec2, images: u32) -> Result<usize> {
        let pixels = u64::from(size.element_product()) * u64::from(images);
        self.work.spend(pixels).map(|()| pixels as usize)
    }
}
