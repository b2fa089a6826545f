//! Finds the shapes that some parts of a map have in the world.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::{Affine2, DVec2, IVec2, UVec2, Vec2};

use super::SolidParts;
use crate::art::body::{Body, Outline, TileBody};
use crate::art::{Lattice, Layer, TileMap};
use crate::error::{Error, Result, within};

/// Tiles can repeat a shape of many corners in many cells.
const MAX_CORNERS: usize = 1 << 29;

pub(super) struct Wall<'a> {
    pub points: &'a [DVec2],
    pub is_closed: bool,
    pub casts_shadow: bool,
}

pub(super) struct Selection<'a> {
    map: &'a TileMap,
    whole: HashSet<&'a str>,
    shaped: HashSet<&'a str>,
    classes: HashSet<&'a str>,
    tiles: BTreeMap<u32, TileChoice<'a>>,
}

/// What the classes choose of a tile.
struct TileChoice<'a> {
    is_chosen: bool,
    shapes: &'a [Outline],
    chosen_shapes: Vec<&'a Outline>,
}

impl<'a> Selection<'a> {
    /// Refuses a name that the map does not have.
    pub fn new(map: &'a TileMap, parts: &'a SolidParts) -> Result<Self> {
        let layers = HashSet::<_>::from_iter(map.layer_names());
        if let Some(name) =
            parts.layers.iter().chain(&parts.shape_layers).find(|it| !layers.contains(it.as_str()))
        {
            return Err(map.unknown_layer(name));
        }
        let known = if parts.classes.is_empty() { BTreeSet::new() } else { map.classes() };
        if let Some(name) = parts.classes.iter().find(|name| !known.contains(name.as_str())) {
            let known = Vec::from_iter(known);
            return Err(Error::invalid("class", format!("{name:?} is not in the map, which has {known:?}")));
        }
        let [whole, shaped, classes] = [&parts.layers, &parts.shape_layers, &parts.classes]
            .map(|names| names.iter().map(String::as_str).collect());
        let selection = Self { map, whole, shaped, classes, tiles: BTreeMap::new() };
        let choice = |TileBody { classes, shapes }: &'a TileBody| TileChoice {
            is_chosen: selection.has_any(classes),
            shapes,
            chosen_shapes: shapes.iter().filter(|shape| selection.has_any(&shape.classes)).collect(),
        };
        let tiles = map.tileset.bodies.iter().map(|(&frame, body)| (frame, choice(body))).collect();
        Ok(Self { tiles, ..selection })
    }

    /// That of the first layer that is named.
    pub fn offset(&self) -> Vec2 {
        self.map.layers.iter().find(|layer| self.names(layer)).map_or(Vec2::ZERO, |layer| layer.style.offset)
    }

    /// Visits each wall, and returns what the designer should know about their layers.
    pub fn visit(&self, mut visit: impl FnMut(Wall<'_>) -> Result<()>) -> Result<Vec<String>> {
        let (mut warnings, mut corners) = (Vec::new(), 0);
        for layer in self.map.layers.iter().filter(|layer| self.names(layer) || !self.classes.is_empty()) {
            let mut reader = LayerWalls {
                selection: self,
                layer,
                is_whole: self.whole.contains(layer.name.as_str()) || self.has_any(&layer.classes),
                is_shaped: self.shaped.contains(layer.name.as_str()),
                visit: &mut visit,
                points: Vec::new(),
                row: None,
                corners: &mut corners,
                has_walls: false,
                ignores_shapes: false,
            };
            reader.add_cells()?;
            reader.add_objects()?;
            warnings.extend(reader.warnings());
        }
        Ok(warnings)
    }

    /// A warning for each of these classes that only a tileset has.
    pub fn unplaced(&self, classes: &[String]) -> Vec<String> {
        if classes.is_empty() {
            return Vec::new();
        }
        let frames = self.map.layers.iter().flat_map(|layer| {
            let of_objects = layer.bodies.iter().filter_map(|body| match body {
                Body::Tile { frame, .. } => *frame,
                Body::Shape(_) => None,
            });
            layer.cells.occupied().map(|(_, tile)| tile.frame).chain(of_objects)
        });
        let frames = HashSet::<_>::from_iter(frames);
        let placed = self.map.classes_with(|frame| frames.contains(&frame));
        let unplaced = classes.iter().filter(|class| !placed.contains(class.as_str()));
        unplaced
            .map(|class| format!("the class {class:?} makes no wall, as the map places no such tile"))
            .collect()
    }

    fn names(&self, layer: &Layer) -> bool {
        self.whole.contains(layer.name.as_str()) || self.shaped.contains(layer.name.as_str())
    }

    fn has_any(&self, classes: &[String]) -> bool {
        !self.classes.is_empty() && classes.iter().any(|class| self.classes.contains(class.as_str()))
    }
}

/// Hands on the walls of one layer.
struct LayerWalls<'a, Visit> {
    selection: &'a Selection<'a>,
    layer: &'a Layer,
    is_whole: bool,
    is_shaped: bool,
    visit: &'a mut Visit,
    points: Vec<DVec2>,
    /// The first and the end of the last cells, which lie side by side and will be one rectangle.
    row: Option<[IVec2; 2]>,
    corners: &'a mut usize,
    has_walls: bool,
    ignores_shapes: bool,
}

impl<'a, Visit: FnMut(Wall<'_>) -> Result<()>> LayerWalls<'a, Visit> {
    fn add_cells(&mut self) -> Result<()> {
        let Selection { map, tiles, .. } = self.selection;
        for (cell, tile) in self.layer.cells.occupied() {
            let choice = tiles.get(&tile.frame);
            let is_chosen = choice.is_some_and(|choice| choice.is_chosen);
            match choice.filter(|choice| !choice.shapes.is_empty()) {
                // In a layer that is named both ways, only the tiles without shapes fill their cells.
                Some(_) if self.is_whole && !self.is_shaped => {
                    self.ignores_shapes = true;
                    self.add_cell(cell)?;
                }
                Some(choice) => {
                    let place =
                        map.place(tile, map.first_cell + cell.as_ivec2(), map.tileset.still(tile.frame));
                    self.add_shapes(choice, place, self.is_shaped || is_chosen)?;
                }
                None if self.is_whole || is_chosen => self.add_cell(cell)?,
                None => {}
            }
        }
        if self.is_whole {
            self.layer.unseen.occupied().try_for_each(|(cell, _)| self.add_cell(cell))?;
        }
        self.end_row()
    }

    fn add_cell(&mut self, cell: UVec2) -> Result<()> {
        let map = self.selection.map;
        let cell = map.first_cell + cell.as_ivec2();
        match (map.layout.lattice, &mut self.row) {
            (Lattice::Orthogonal, Some([first, end])) if cell == first.with_x(end.x) => end.x += 1,
            (Lattice::Orthogonal, _) => {
                self.end_row()?;
                self.row = Some([cell, cell + 1]);
            }
            _ => self.add(map.layout.outline(cell), true)?,
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        let Some(cells) = self.row.take() else { return Ok(()) };
        let [low, high] = self.selection.map.layout.bounds(cells);
        self.add([low, low.with_x(high.x), high, high.with_x(low.x)], true)
    }

    fn add_objects(&mut self) -> Result<()> {
        let selection = self.selection;
        for body in self.layer.bodies.iter() {
            let is_solid = self.is_whole || selection.has_any(body.classes());
            match *body {
                Body::Shape(ref shape) if is_solid || self.is_shaped => {
                    self.add_shape(shape, Affine2::IDENTITY)?
                }
                Body::Shape(_) => {}
                Body::Tile { frame, size, place, .. } => {
                    match frame
                        .and_then(|frame| selection.tiles.get(&frame))
                        .filter(|it| !it.shapes.is_empty())
                    {
                        Some(choice) => self.add_shapes(choice, place, is_solid || self.is_shaped)?,
                        None if is_solid => {
                            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
                            self.add(corners.map(|it| place.transform_point2(it * size).as_dvec2()), true)?;
                        }
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds all the shapes of a tile, or else those whose own class is chosen.
    fn add_shapes(&mut self, tile: &TileChoice<'_>, place: Affine2, all: bool) -> Result<()> {
        if all {
            tile.shapes.iter().try_for_each(|shape| self.add_shape(shape, place))
        } else {
            tile.chosen_shapes.iter().try_for_each(|shape| self.add_shape(shape, place))
        }
    }

    fn add_shape(&mut self, shape: &Outline, place: Affine2) -> Result<()> {
        let place = place.as_daffine2();
        self.add(shape.points.iter().map(|point| place.transform_point2(point.as_dvec2())), shape.is_closed)
    }

    fn add(&mut self, points: impl IntoIterator<Item = DVec2>, is_closed: bool) -> Result<()> {
        let style = self.layer.style;
        self.points.clear();
        self.points.extend(points.into_iter().map(|point| point + style.offset.as_dvec2()));
        *self.corners += self.points.len();
        within("corners of all walls", *self.corners, 0..=MAX_CORNERS)?;
        self.has_walls = true;
        (self.visit)(Wall { points: &self.points, is_closed, casts_shadow: style.shadow })
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let problems = [
            (
                self.has_walls && self.layer.style.parallax != Vec2::ONE,
                "scrolls by parallax, but its walls and their shadows stay where they are in the world",
            ),
            (
                self.ignores_shapes,
                "is solid in whole cells, though some of its tiles have collision shapes: a scene's `solid_shapes` or `SolidParts::with_shape_layers` uses those",
            ),
            (
                !self.has_walls && (self.is_whole || self.is_shaped),
                if self.is_whole { "has no tile or shape to be solid" } else { "has no collision shapes" },
            ),
        ];
        let found = problems.into_iter().filter(|&(holds, _)| holds);
        found.map(|(_, problem)| format!("the layer {:?} {problem}", self.layer.name))
    }
}

impl TileMap {
    /// Those of all its layers, objects, tiles and collision shapes.
    pub(crate) fn classes(&self) -> BTreeSet<&str> {
        self.classes_with(|_| true)
    }

    fn classes_with(&self, has_frame: impl Fn(u32) -> bool) -> BTreeSet<&str> {
        let tiles = self.tileset.bodies.iter().filter(|&(&frame, _)| has_frame(frame));
        let of_tiles = tiles
            .flat_map(|(_, body)| body.shapes.iter().flat_map(|shape| &shape.classes).chain(&body.classes));
        let of_layers = self
            .layers
            .iter()
            .flat_map(|layer| layer.bodies.iter().flat_map(Body::classes).chain(&layer.classes));
        of_tiles.chain(of_layers).map(String::as_str).collect()
    }
}
