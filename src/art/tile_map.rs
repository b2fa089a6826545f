//! Layers of tiles on one grid.

use glam::{Affine2, DVec2, IVec2, UVec2, Vec2};

use super::animation::Animation;
use super::cells::Chunk;
use super::layer::{Layer, LayerStyle};
use super::layout::Layout;
use super::sheet::{Cut, Sheet};
use super::tile::Tile;
use super::tileset::{Placement, Tileset};
use crate::effect::Texture;
use crate::error::{Error, Result, finite_point, within};

/// Layers of tiles from one [`Sheet`], numbered from 0 and drawn in that order.
///
/// Drawing costs what the screen shows, whatever the map's size. A cell takes three bytes, and an
/// edit uploads only the block around it.
///
/// ```
/// use emberlight::{IndexedImage, LayerStyle, Sheet, Tile, TileMap};
///
/// let sheet = Sheet::from(&IndexedImage::from_fn([16, 16], |_, _| 1)?);
/// let mut map = TileMap::new([30, 20], [16, 16], &sheet)?;
/// let ground = map.add_layer("ground", LayerStyle::new())?;
/// map.fill(ground, |_, y| (y >= 18).then_some(Tile::new(0)))?;
/// map.set(ground, [3, 18], None)?;
///
/// let solids = map.solids(["ground"])?;
/// assert!(solids.contains([8.0, 296.0]) && !solids.contains([56.0, 296.0]));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    /// The top left cell. Layers count their cells from it.
    pub(crate) first_cell: IVec2,
    pub(crate) size: UVec2,
    pub(crate) tileset: Tileset,
    pub(crate) layers: Vec<Layer>,
    pub(crate) parallax_origin: Vec2,
    pub(crate) layout: Layout,
}

impl TileMap {
    /// The most cells along a side.
    pub const MAX_SIZE: u32 = 16_384;
    /// The most pixels along a side of a cell.
    pub const MAX_CELL: u32 = 4096;
    /// The most layers.
    pub const MAX_LAYERS: usize = 4096;

    /// A map of `size` cells, each `cell` pixels large, with no layers yet.
    ///
    /// A tile of another size than a cell stands on its cell's bottom left corner.
    pub fn new(size: impl Into<[u32; 2]>, cell: impl Into<[u32; 2]>, sheet: &Sheet) -> Result<Self> {
        let tileset = Tileset::new(sheet.clone(), cell.into().into(), std::iter::repeat(Placement::PLAIN));
        Self::from_tileset(IVec2::ZERO, size.into().into(), tileset)
    }

    pub(crate) fn from_tileset(first_cell: IVec2, size: UVec2, tileset: Tileset) -> Result<Self> {
        within("width", size.x, 1..=Self::MAX_SIZE)?;
        within("height", size.y, 1..=Self::MAX_SIZE)?;
        Self::check_cell(tileset.cell)?;
        Ok(Self {
            first_cell,
            size,
            layout: Layout::orthogonal(tileset.cell),
            tileset,
            layers: Vec::new(),
            parallax_origin: Vec2::ZERO,
        })
    }

    pub(crate) fn check_cell(cell: UVec2) -> Result<()> {
        within("cell width", cell.x, 1..=Self::MAX_CELL)?;
        within("cell height", cell.y, 1..=Self::MAX_CELL)
    }

    /// Sets the world point at which the middle of the picture sees all layers lined up. Default 0.
    pub fn with_parallax_origin(mut self, origin: impl Into<[f32; 2]>) -> Result<Self> {
        self.parallax_origin = origin.into().into();
        finite_point("parallax_origin", self.parallax_origin).map(|()| self)
    }

    /// The width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// The width and height of a cell in pixels, which are world units.
    pub fn cell_size(&self) -> [u32; 2] {
        self.tileset.cell.into()
    }

    /// The width and height in world units, of the box around all its cells.
    pub fn world_size(&self) -> [f32; 2] {
        let [low, high] = self.bounds();
        (high - low).as_vec2().into()
    }

    /// The world point in the middle of a cell, before any layer's offset. A Tiled map's cells may be diamonds or
    /// hexagons.
    pub fn cell_center(&self, cell: impl Into<[i32; 2]>) -> [f32; 2] {
        self.layout.center(cell.into().into()).as_vec2().into()
    }

    /// The cell that a world point is in, before any layer's offset. `None` outside the map.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[i32; 2]> {
        let point = Some(Vec2::from(point.into())).filter(|point| point.is_finite())?;
        let cell = self.layout.cell_at(point.as_dvec2());
        self.inside(cell).map(|_| cell.into())
    }

    /// The top left cell: (0, 0), except in an infinite Tiled map.
    pub fn first_cell(&self) -> [i32; 2] {
        self.first_cell.into()
    }

    /// The memory that the cells of all layers take, in bytes. For the benchmarks: not part of the API.
    #[doc(hidden)]
    pub fn cell_bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.cells.bytes()).sum()
    }

    /// The sheet that its tiles come from.
    pub fn sheet(&self) -> &Sheet {
        &self.tileset.sheet
    }

    /// Gives an image of its sheet a [normal map](Sheet::with_normals).
    ///
    /// A sheet has only image 0, unless it is a Tiled map's. There the images of the tilesets count from 0
    /// in the file's order, each file once, and those of image layers come after them.
    pub fn set_normals(&mut self, image: usize, normals: &Texture) -> Result<()> {
        self.tileset.sheet.set_normals(image, normals)
    }

    /// Adds an empty layer over the others, and returns its number.
    pub fn add_layer(&mut self, name: impl Into<String>, style: LayerStyle) -> Result<usize> {
        within("layers", self.layers.len() + 1, 1..=Self::MAX_LAYERS)?;
        let style = style.try_clamped()?;
        self.layers.push(Layer { name: name.into(), style, ..Layer::default() });
        Ok(self.layers.len() - 1)
    }

    /// The names of the layers, in order.
    pub fn layer_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.layers.iter().map(|layer| layer.name.as_str())
    }

    /// The number of the first layer with this name.
    pub fn find_layer(&self, name: &str) -> Result<usize> {
        self.layer_names().position(|known| known == name).ok_or_else(|| self.unknown_layer(name))
    }

    /// How a layer is shown.
    pub fn style(&self, layer: usize) -> Result<LayerStyle> {
        self.check_layer(layer).map(|()| self.layers[layer].style)
    }

    /// Changes how a layer is shown.
    pub fn set_style(&mut self, layer: usize, style: LayerStyle) -> Result<()> {
        self.check_layer(layer)?;
        self.layers[layer].style = style.try_clamped()?;
        Ok(())
    }

    /// The tile in a cell. Everything outside the map is empty.
    pub fn get(&self, layer: usize, cell: impl Into<[i32; 2]>) -> Option<Tile> {
        self.layers.get(layer)?.cells.get(self.inside(cell.into().into())?)
    }

    /// Puts a tile in a cell, or empties it with `None`.
    pub fn set(
        &mut self,
        layer: usize,
        cell: impl Into<[i32; 2]>,
        tile: impl Into<Option<Tile>>,
    ) -> Result<()> {
        let (cell, tile) = (IVec2::from(cell.into()), tile.into());
        self.check_layer(layer)?;
        let inside = self.inside(cell).ok_or_else(|| {
            Error::invalid(
                "cell",
                format!("{cell} is outside a map of {}×{} cells", self.size.x, self.size.y),
            )
        })?;
        let layer = &mut self.layers[layer];
        if let Some(tile) = tile {
            self.tileset.check(tile.frame)?;
            layer.overhang = layer.overhang.max(self.tileset.overhang(tile));
        }
        layer.cells.set(inside, tile);
        Ok(())
    }

    /// Sets each cell (x, y) of a layer to `tile(x, y)`, row by row, up to the first bad tile.
    pub fn fill(&mut self, layer: usize, mut tile: impl FnMut(i32, i32) -> Option<Tile>) -> Result<()> {
        let [first, end] = self.cells();
        (first.y..end.y)
            .try_for_each(|y| (first.x..end.x).try_for_each(|x| self.set(layer, [x, y], tile(x, y))))
    }

    /// Makes every copy of a tile play an animation, by the clock of the frame that draws the map.
    pub fn animate(&mut self, frame: u32, animation: Animation) -> Result<()> {
        if self.tileset.animate(frame, animation)? {
            for layer in &mut self.layers {
                let tiles = layer.cells.chunks().flat_map(Chunk::tiles).flatten();
                layer.overhang = tiles.filter_map(|tile| self.tileset.overhang(tile)).max();
            }
        }
        Ok(())
    }

    /// The first cell, and the end of the cells.
    pub(crate) fn cells(&self) -> [IVec2; 2] {
        [self.first_cell, self.first_cell + self.size.as_ivec2()]
    }

    /// The top left and the bottom right of the box around all cells.
    pub(crate) fn bounds(&self) -> [DVec2; 2] {
        self.layout.bounds(self.cells())
    }

    /// From the pixels that a tile shows to its layer.
    pub(crate) fn place(&self, tile: Tile, cell: IVec2, (cut, placement): (Cut, Placement)) -> Affine2 {
        let foot = self.layout.foot(cell) + placement.offset;
        self.layout.place(tile.orientation, cut.size.as_vec2(), placement.scale, foot)
    }

    pub(super) fn unknown_layer(&self, name: &str) -> Error {
        let known: Vec<_> = self.layer_names().collect();
        Error::invalid("layer", format!("{name:?} is not in the map, which has {known:?}"))
    }

    fn check_layer(&self, layer: usize) -> Result<()> {
        let count = self.layers.len();
        if layer >= count {
            return Err(Error::invalid("layer", format!("{layer} is outside a map of {count} layers")));
        }
        Ok(())
    }

    fn inside(&self, cell: IVec2) -> Option<UVec2> {
        Some(cell.wrapping_sub(self.first_cell).as_uvec2()).filter(|cell| cell.cmplt(self.size).all())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::art::IndexedImage;

    fn map() -> TileMap {
        let image = IndexedImage::from_fn([8, 8], |_, _| 1).unwrap();
        let sheet = Sheet::from_rects(&image, [[0, 0, 4, 4], [4, 0, 4, 4], [0, 0, 4, 8]]).unwrap();
        let mut map = TileMap::new([100, 50], [4, 4], &sheet).unwrap();
        map.add_layer("ground", LayerStyle::new()).unwrap();
        map
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 32, ..Default::default() })]

        #[test]
        fn cells_hold_what_was_last_set_and_a_clone_is_its_own(
            edits in prop::collection::vec((60..68, 30..34, prop::option::of((0..3u32, any::<[bool; 2]>(), -4..4))), 1..80),
        ) {
            let (mut map, mut model) = (map(), std::collections::HashMap::new());
            map.set(0, [64, 32], Tile::new(1))?;
            let before = map.clone();
            for (x, y, tile) in edits {
                let tile = tile.map(|(frame, [x, y], turns)| Tile::new(frame).with_flip_x(x).with_flip_y(y).with_turns(turns));
                map.set(0, [x, y], tile)?;
                model.insert([x, y], tile);
            }
            for (cell, tile) in model {
                prop_assert_eq!(map.get(0, cell), tile);
                prop_assert_eq!(before.get(0, cell), (cell == [64, 32]).then_some(Tile::new(1)));
            }
        }
    }

    #[test]
    fn bad_edits_are_named() {
        let mut map = map();
        for (result, cause) in [
            (map.set(0, [0, 0], Tile::new(3)), "`tile` 3"),
            (map.set(0, [-1, 0], None), "`cell` [-1, 0]"),
            (map.set(1, [0, 0], None), "`layer` 1"),
            (map.animate(0, Animation::new(0..9, 1.0).unwrap()), "`tile` 3"),
            (map.set_style(0, LayerStyle::new().with_opacity(f32::NAN)), "opacity"),
            (map.solids(["wals"]).map(drop), "\"wals\" is not in the map, which has [\"ground\"]"),
        ] {
            assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
        }
    }

    #[test]
    fn a_tile_that_is_animated_to_a_taller_one_overhangs() {
        let mut map = map();
        map.set(0, [1, 1], Tile::new(0)).unwrap();
        map.animate(0, Animation::new([0, 1], 2.0).unwrap()).unwrap();
        assert_eq!(map.layers[0].overhang, None);
        map.animate(0, Animation::new([1, 2], 2.0).unwrap()).unwrap();
        assert_eq!((map.layers[0].overhang, map.tileset.shown(0, 2.0).0.size.y), (Some(8), 8));
    }

    #[test]
    fn solids_join_layers_and_follow_their_offset() {
        let mut map = map();
        let moved = LayerStyle::new().with_offset([100.0, 0.0]).with_visible(false);
        for (name, x) in [("walls", 0), ("doors", 2)] {
            let layer = map.add_layer(name, moved).unwrap();
            map.set(layer, [x, 0], Tile::new(0)).unwrap();
        }
        let solids = map.solids(["walls", "doors"]).unwrap();
        assert_eq!([1.0, 101.0, 105.0, 109.0].map(|x| solids.contains([x, 1.0])), [false, true, false, true]);
        map.set(0, [0, 0], Tile::new(0)).unwrap();
        let solids = map.solids(["ground", "walls"]).unwrap();
        assert_eq!([1.0, 5.0, 101.0].map(|x| solids.contains([x, 1.0])), [true, false, true]);
    }
}
