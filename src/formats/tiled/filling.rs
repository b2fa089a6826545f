//! Puts the layers that have been read into a map.

use std::collections::HashSet;

use super::atlas::{Atlas, Gids, Lookup};
use super::data::Block;
use super::element::Element;
use super::layers::FlatLayer;
use crate::art::{Layer, Tile, TileMap};
use crate::error::{Error, Result};
use crate::formats::input::Budget;

/// The frames that the layers show, or would if they were visible. A hidden image is as a rule a designer's sketch.
pub(super) fn used_frames(layers: &[FlatLayer<'_>], atlas: &Atlas<'_>, gids: &Gids) -> HashSet<u32> {
    let cells = layers.iter().flat_map(|layer| &layer.blocks).flat_map(Block::cells);
    let tiles = cells.filter_map(|(_, gid)| match atlas.tile(gids, gid) {
        Lookup::Tile(tile, _) => Some(tile.frame),
        _ => None,
    });
    let is_sketch = |layer: &FlatLayer<'_>, frame| {
        layer.element.tag == "imagelayer" && !layer.style.visible && !atlas.comes_first(frame)
    };
    let decals = layers.iter().flat_map(|layer| layer.decals.iter().map(move |decal| (layer, decal.frame)));
    tiles.chain(decals.filter(|&(layer, frame)| !is_sketch(layer, frame)).map(|(_, frame)| frame)).collect()
}

/// A map whose art is all lost is refused, with the first cause: that is as a rule a file in the wrong place.
pub(super) fn fill(
    map: &mut TileMap,
    layers: Vec<FlatLayer<'_>>,
    atlas: &mut Atlas<'_>,
    gids: &Gids,
) -> Result<()> {
    // Cells far apart take a chunk each, so their number does not bound their memory.
    let mut memory = Budget::new("bytes of all layers", 1 << 29);
    let (mut has_art, mut first_loss) = (false, None);
    for FlatLayer { element, style, blocks, mut decals, bodies, classes, mut gaps } in layers {
        let name = element.string("name");
        let layer = map.add_layer(name, style).map_err(|error| element.fault(error))?;
        decals.retain(|decal| {
            atlas.losses.get(&decal.frame).inspect(|loss| gaps.lose(loss));
            map.tileset.check(decal.frame).is_ok()
        });
        has_art |= !decals.is_empty();
        map.layers[layer] = Layer { decals, bodies: bodies.into(), classes, ..map.layers[layer].clone() };
        let [first, end] = map.cells();
        for block in blocks {
            let before = bytes_of(&map.layers[layer]);
            for (cell, gid) in block.cells() {
                if cell.clamp(first, end - 1) != cell {
                    gaps.outside += 1;
                } else if let Some((tile, _)) = gaps.tile(atlas.tile(gids, gid)) {
                    has_art = true;
                    map.set(layer, cell, tile).map_err(|error| block.element.fault(error))?;
                } else if !matches!(atlas.tile(gids, gid), Lookup::Empty) {
                    map.layers[layer].unseen.set((cell - first).as_uvec2(), Some(Tile::new(0)));
                }
            }
            let bytes = bytes_of(&map.layers[layer]) - before;
            memory.spend(bytes as u64).map_err(|error| block.element.fault(error))?;
        }
        gaps.warnings().for_each(|what| atlas.warnings.about(name, &what));
        let loss = gaps.first_loss.filter(|_| style.visible);
        first_loss = first_loss.or(loss.map(|loss| placed(loss.error(), element)));
    }
    first_loss.filter(|_| !has_art).map_or(Ok(()), Err)
}

fn bytes_of(layer: &Layer) -> usize {
    layer.cells.bytes() + layer.unseen.bytes()
}

/// Places an error at a layer, unless it is in the map already.
fn placed(error: Error, layer: &Element) -> Error {
    if matches!(&error, Error::File { path, .. } if **path == *layer.file) {
        error
    } else {
        layer.fault(error)
    }
}
