//! Chooses the coarsest grid that holds a map's walls exactly, or else a fine one.

use glam::{DVec2, IVec2, UVec2, Vec2};

use crate::art::TileMap;
use crate::error::{Error, LARGEST, Result, within};
use crate::solids::Solids;

/// A map's cell is not halved below this many pixels, as lamps walk through every cell.
const FINEST: f64 = 2.0;
/// Nor is it halved once the grid would have more cells than this.
const MAX_DIVIDED_CELLS: f64 = (1 << 24) as f64;
/// Walls are kept up to this many pixels outside the map, where designers put fences around it.
const MARGIN: f64 = 4096.0;
/// A corner within this many pixels of a line of the grid is on it.
const TOLERANCE: f64 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub origin: DVec2,
    pub cell: DVec2,
    pub size: UVec2,
}

/// What the walls ask of a grid.
pub(super) struct Survey {
    /// The largest cell: the map's own, or the one that the user has chosen.
    tile: DVec2,
    is_chosen: bool,
    map: [DVec2; 2],
    /// The box around the map and all walls.
    bounds: [DVec2; 2],
    /// How often each side of the map's cell may be halved.
    most_halvings: IVec2,
    /// How often it must be for the walls to be exact. That is one more than the most if they never are.
    halvings: IVec2,
}

impl Survey {
    pub fn new(map: &TileMap, offset: Vec2, side: Option<f32>) -> Result<Self> {
        side.map_or(Ok(()), |side| within("cell_size", side, 0.01..=LARGEST))?;
        let (tile, most_halvings) = match (side, map.layout.cell.as_dvec2()) {
            (Some(side), _) => (DVec2::splat(side.into()), IVec2::ZERO),
            (None, tile) => (tile, (tile / FINEST).log2().floor().max(DVec2::ZERO).as_ivec2()),
        };
        let map = map.bounds().map(|corner| corner + offset.as_dvec2());
        Ok(Self { tile, is_chosen: side.is_some(), map, bounds: map, most_halvings, halvings: IVec2::ZERO })
    }

    pub fn add(&mut self, points: &[DVec2], is_closed: bool) {
        let [mut low, mut high] = [DVec2::MAX, DVec2::MIN];
        let mut is_square = is_closed;
        for (&point, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
            (low, high) = (low.min(point), high.max(point));
            is_square &= (next - point).abs().min_element() <= TOLERANCE;
            for axis in 0..2 {
                while self.halvings[axis] <= self.most_halvings[axis] && !self.is_on_grid(point, axis) {
                    self.halvings[axis] += 1;
                }
            }
        }
        // A wall with no thickness takes the cell below it or to its right, which should be thin.
        if !is_square || (high - low).min_element() <= TOLERANCE {
            self.halvings = self.most_halvings + 1;
            high += 2.0 * TOLERANCE;
        }
        self.bounds = [self.bounds[0].min(low), self.bounds[1].max(high)];
    }

    pub fn grid(&self, warnings: &mut Vec<String>) -> Result<Grid> {
        let kept = [self.bounds[0].max(self.map[0] - MARGIN), self.bounds[1].min(self.map[1] + MARGIN)];
        if kept != self.bounds {
            warnings.push(format!("walls that are more than {MARGIN} pixels outside the map are left out"));
        }
        let most = Solids::MAX_SIZE;
        // Both sides are halved alike, as light is carried into a wall along the diagonals of its cells.
        let mut halvings = IVec2::splat(self.halvings.max_element()).min(self.most_halvings);
        let grid = loop {
            let grid = self.covering(kept, self.cell(halvings));
            let is_crowded = grid.size.as_dvec2().element_product() > MAX_DIVIDED_CELLS;
            if grid.size.max_element() > most {
                if self.is_chosen {
                    let (side, UVec2 { x, y }) = (self.tile.x as f32, grid.size);
                    let problem =
                        format!("of {side} makes a grid of {x}×{y} cells, and a side may have {most}");
                    return Err(Error::invalid("cell_size", problem));
                }
                halvings[grid.size.max_position()] -= 1;
            } else if is_crowded && halvings.max_element() > 0 {
                let finer = grid.cell.min_position();
                let axis = if halvings[finer] > 0 { finer } else { 1 - finer };
                halvings[axis] -= 1;
            } else {
                break grid;
            }
        };
        if halvings.cmplt(self.halvings).any() {
            let Vec2 { x, y } = grid.cell.as_vec2();
            let result = if halvings.min_element() < 0 {
                "as the map is too large for smaller ones, so narrower gaps close"
            } else {
                "so edges move to the nearest cell, and slopes are steps"
            };
            warnings.push(format!(
                "the walls and their shadows are not exact: they are made of cells of {x}×{y} pixels, {result}"
            ));
        }
        Ok(grid)
    }

    fn cell(&self, halvings: IVec2) -> DVec2 {
        self.tile / halvings.as_dvec2().exp2()
    }

    fn is_on_grid(&self, point: DVec2, axis: usize) -> bool {
        let side = self.tile[axis] / f64::from(1 << self.halvings[axis]);
        let place = point[axis] - self.map[0][axis];
        (place - (place / side).round() * side).abs() <= TOLERANCE
    }

    /// The grid over a box. It has a corner on the map's top left.
    fn covering(&self, [low, high]: [DVec2; 2], cell: DVec2) -> Grid {
        let first = ((low - self.map[0] + TOLERANCE.min(cell.min_element() / 2.0)) / cell).floor();
        let end = ((high - self.map[0] - TOLERANCE) / cell).ceil();
        Grid { origin: self.map[0] + first * cell, cell, size: (end - first).as_uvec2().max(UVec2::ONE) }
    }
}
