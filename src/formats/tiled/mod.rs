//! Tiled maps, in XML and JSON.

mod atlas;
mod collision;
mod data;
mod element;
mod files;
mod filling;
mod gaps;
mod images;
mod json;
mod layers;
mod loss;
mod map_object;
mod member;
mod object;
mod orientation;
mod outline;
mod packing;
mod properties;
mod shape;
mod template;
mod tileset;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2, Vec2};

pub use map_object::MapObject;
pub use properties::Properties;
pub use shape::ObjectShape;

use super::input;
use crate::art::{Palette, TileMap};
use crate::color::Color;
use crate::error::Result;
use atlas::Atlas;
use collision::TileShapes;
use data::Block;
use files::Files;
use layers::{FlatLayer, LayerReader};

/// A Tiled map of any orientation, from XML or JSON, with its tilesets and images.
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
    /// The class of each tile that has one, by its frame.
    pub tile_classes: BTreeMap<u32, String>,
    /// The collision shapes of each tile that has any, by its frame. They are placed in its own pixels.
    pub tile_shapes: BTreeMap<u32, Vec<MapObject>>,
    /// What has been left out or guessed.
    pub warnings: Vec<String>,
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
        let layout = orientation::layout(&root)?;
        let LayerReader {
            mut atlas,
            gids,
            layers,
            objects,
            properties: layer_properties,
            mut object_reader,
            ..
        } = LayerReader::read(&root, Atlas::new(Files::new(resolve), layout))?;
        let shapes = TileShapes::read(&mut atlas, &mut object_reader)?;
        let (first_cell, size) = if root.flag("infinite", false)? {
            occupied(&layers)
        } else {
            (IVec2::ZERO, UVec2::new(root.required("width")?, root.required("height")?))
        };

        let origin = root.point(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        let used = filling::used_frames(&layers, &atlas, &gids);
        let (mut tileset, palette) = atlas.finish(used).map_err(|error| root.fault(error))?;
        tileset.bodies = shapes.bodies.into();
        let map =
            TileMap::from_tileset(first_cell, size, tileset).and_then(|map| map.with_parallax_origin(origin));
        let mut map = TileMap { layout, ..map.map_err(|error| root.fault(error))? };
        filling::fill(&mut map, layers, &mut atlas, &gids)?;

        atlas.properties.retain(|_, properties| !properties.is_empty());
        Ok(Self {
            canvas: canvas(&map),
            map,
            palette,
            background: root.color("backgroundcolor")?,
            objects,
            properties: atlas.property_reader.read(&root)?,
            layer_properties,
            tile_properties: atlas.properties,
            tile_classes: atlas.classes,
            tile_shapes: shapes.objects,
            warnings: atlas.warnings.finish(),
            files: atlas.files.named,
        })
    }
}

/// The first cell and the size of an infinite map: the blocks of 16 cells that hold a tile.
fn occupied(layers: &[FlatLayer<'_>]) -> (IVec2, UVec2) {
    let cells = layers.iter().flat_map(|layer| &layer.blocks).flat_map(Block::cells);
    let blocks = cells.map(|(cell, _)| (cell & !15, (cell | 15) + 1));
    let (low, high) = blocks.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((IVec2::ZERO, IVec2::ONE));
    (low, (high - low).as_uvec2())
}

/// The map's cells, grown by every layer's offset.
fn canvas(map: &TileMap) -> [Vec2; 2] {
    let [low, high] = map.bounds();
    let [corner, end] = [low.ceil(), low.ceil() + (high - low).floor()].map(|point| point.as_vec2());
    map.layers.iter().map(|layer| layer.style.offset).fold([corner, end], |[low, high], offset| {
        [low.min(corner + offset.floor()), high.max(end + offset.ceil())]
    })
}
