//! Tiled maps, in XML and JSON.

mod atlas;
mod data;
mod element;
mod files;
mod images;
mod json;
mod layers;
mod object;
mod properties;
mod reach;
mod shape;
mod template;
mod xml;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use glam::{BVec2, IVec2, UVec2, Vec2};

pub use object::MapObject;
pub use properties::Properties;
pub use shape::ObjectShape;

use super::input::{self, Budget};
use crate::art::{Palette, TileMap};
use crate::color::Color;
use crate::error::Result;
use atlas::{Atlas, Gids};
use data::Block;
use files::Files;
use layers::{FlatLayer, LayerReader};

/// An orthogonal Tiled map, from XML or JSON, with its tilesets and images.
///
/// Every layer, of any kind, is a layer of `map`; groups are flattened. The tiles of all tilesets are
/// the frames of one sheet, in order, so a tile's frame is as a rule its global id less one.
///
/// ```no_run
/// let level = emberlight::TiledFile::load("cave.tmx")?;
/// let walls = level.map.solids(["walls"])?;
/// let start = level.objects.iter().find(|object| object.name == "start");
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TiledFile {
    /// The tile layers, tile objects and image layers.
    pub map: TileMap,
    /// Their colours. If the first image is indexed it keeps its indices, as an
    /// [`ImageFile`](crate::ImageFile) does.
    pub palette: Palette,
    /// The colour that Tiled shows behind the map, if one is set.
    pub background: Option<Color>,
    /// Every object, in the file's order.
    pub objects: Vec<MapObject>,
    /// The map's custom properties.
    pub properties: Properties,
    /// Those of each layer, by its number.
    pub layer_properties: Vec<Properties>,
    /// Those of each tile that has any, by its frame.
    pub tile_properties: BTreeMap<u32, Properties>,
    /// The tilesets, templates and images that it names, directly or not, for a tool that watches or
    /// guards them. Each is listed once, even if it is missing.
    pub files: Vec<PathBuf>,
    /// The top left and bottom right of the picture that Tiled exports.
    pub(super) canvas: [Vec2; 2],
}

impl TiledFile {
    /// Reads a map, and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::resolve(path.as_ref(), &mut input::read)
    }

    pub(crate) fn resolve(path: &Path, resolve: &mut input::Resolver<'_>) -> Result<Self> {
        let bytes = resolve(path).map_err(|error| error.in_file(path, None))?;
        Self::read(&bytes, path, resolve)
    }

    /// Reads the bytes of a map. `files` holds those that it names, by their paths from its folder.
    ///
    /// ```
    /// # let (map, png) = (br#"<map width="1" height="1" tilewidth="8" tileheight="8"/>"#, &[]);
    /// let level = emberlight::TiledFile::from_bytes(map, &[("art/tiles.png", png)])?;
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8], files: &[(&str, &[u8])]) -> Result<Self> {
        // Of two with one name, the first counts.
        let files: HashMap<_, _> =
            files.iter().rev().map(|&(name, bytes)| (input::plain(Path::new(name)), bytes)).collect();
        let missing = || io::Error::new(io::ErrorKind::NotFound, "not among the files given");
        let mut resolve = |path: &Path| Ok(files.get(&input::plain(path)).ok_or_else(missing)?.to_vec());
        Self::read(bytes, Path::new("<map>"), &mut resolve)
    }

    fn read(bytes: &[u8], path: &Path, resolve: &mut input::Resolver<'_>) -> Result<Self> {
        let root = files::parse(bytes, path, "map")?;
        if let Some(orientation) = root.attribute("orientation").filter(|&kind| kind != "orthogonal") {
            return Err(root.unsupported(&format!("the orientation {orientation:?}")));
        }
        let cell = UVec2::new(root.required("tilewidth")?, root.required("tileheight")?);
        let LayerReader { mut atlas, gids, layers, objects, .. } =
            LayerReader::read(&root, Atlas::new(Files::new(resolve), cell))?;
        let (first_cell, size) = if root.flag("infinite", false)? {
            occupied(&layers)
        } else {
            (IVec2::ZERO, UVec2::new(root.required("width")?, root.required("height")?))
        };

        let origin = root.point(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        // A few painted tilesets have more colours than a palette, but a map seldom uses them all.
        let tileset = atlas.tileset().or_else(|_| {
            atlas.keep_only(used_frames(&layers, &atlas, &gids))?;
            atlas.tileset()
        });
        let (tileset, palette) = tileset.map_err(|error| root.fault(error))?;
        let map =
            TileMap::from_tileset(first_cell, size, tileset).and_then(|map| map.with_parallax_origin(origin));
        let mut map = map.map_err(|error| root.fault(error))?;
        let order = root.string("renderorder");
        map.reversed = BVec2::new(order.starts_with("left"), order.ends_with("up"));

        let canvas = canvas(&map, &layers);
        let mut layer_properties = Vec::new();
        // Cells far apart take a chunk each, so their number does not bound their memory.
        let mut memory = Budget::new("bytes of all layers", 1 << 29);
        for FlatLayer { element, style, properties, blocks, decals } in layers {
            let layer = map.add_layer(element.string("name"), style).map_err(|error| element.fault(error))?;
            map.layers[layer].decals = decals;
            layer_properties.push(properties);
            for block in blocks {
                let before = map.layers[layer].cells.bytes();
                // A layer can be larger than its map, and Tiled does not show the rest.
                let mut cells =
                    block.cells().filter(|&(cell, _)| (cell - first_cell).as_uvec2().cmplt(size).all());
                cells
                    .try_for_each(|(cell, gid)| {
                        map.set(layer, cell, atlas.tile(&gids, gid)?.map(|(tile, _)| tile))
                    })
                    .and_then(|()| memory.spend((map.layers[layer].cells.bytes() - before) as u64))
                    .map_err(|error| block.element.fault(error))?;
            }
        }
        let mut tile_properties = atlas.properties;
        tile_properties.retain(|_, properties| !properties.is_empty());
        let (background, properties) = (root.color("backgroundcolor")?, atlas.property_reader.read(&root)?);
        let files = atlas.files.named;
        Ok(Self {
            map,
            palette,
            background,
            objects,
            properties,
            layer_properties,
            tile_properties,
            files,
            canvas,
        })
    }
}

fn used_frames(layers: &[FlatLayer<'_>], atlas: &Atlas<'_>, gids: &Gids) -> HashSet<u32> {
    let cells = layers.iter().flat_map(|layer| &layer.blocks).flat_map(Block::cells);
    let used: HashSet<u32> = cells.map(|(_, gid)| gid).collect();
    let tiles = used.into_iter().filter_map(|gid| Some(atlas.tile(gids, gid).ok()??.0.frame));
    tiles.chain(layers.iter().flat_map(|layer| &layer.decals).map(|decal| decal.frame)).collect()
}

/// The first cell and the size of an infinite map: the blocks of 16 cells that hold a tile.
fn occupied(layers: &[FlatLayer<'_>]) -> (IVec2, UVec2) {
    let cells = layers.iter().flat_map(|layer| &layer.blocks).flat_map(Block::cells);
    let blocks = cells.map(|(cell, _)| (cell & !15, (cell | 15) + 1));
    let (low, high) = blocks.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((IVec2::ZERO, IVec2::ONE));
    (low, (high - low).as_uvec2())
}

/// The map's cells, grown by every layer's offset.
fn canvas(map: &TileMap, layers: &[FlatLayer<'_>]) -> [Vec2; 2] {
    let corner = map.first_cell.as_vec2() * map.tileset.cell.as_vec2();
    let end = corner + Vec2::from(map.world_size());
    layers.iter().map(|layer| layer.style.offset).fold([corner, end], |[low, high], offset| {
        [low.min(corner + offset.floor()), high.max(end + offset.ceil())]
    })
}
