//! Draws polygons and lines into a grid of solid cells.
//!
//! A cell is solid if its centre is inside a shape. Where a shape passes between two centres, the nearer cell is
//! solid too, so that a thin wall has no gap: the dropout control of font rasterisers.

use glam::{DVec2, IVec2};

use super::grid::Grid;
use crate::error::{Result, within};
use crate::solids::Solids;

/// Shapes can overlap any number of times.
const MAX_WORK: u64 = 1 << 32;
/// The crossing of an edge and a line of centres costs about as much as filling this many cells.
const CROSSING_WORK: u64 = 8;
/// The most that one shape may have of those, which are all kept at once.
const MAX_CROSSINGS: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fill {
    Open,
    Shadowless,
    Solid,
}

pub(super) struct Raster {
    grid: Grid,
    cells: Vec<Fill>,
    /// The number of a row or a column, and where along it an edge crosses.
    crossings: Vec<(u32, f64)>,
    work: u64,
}

impl Raster {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            cells: vec![Fill::Open; grid.size.element_product() as usize],
            crossings: vec![],
            work: 0,
        }
    }

    pub fn add(&mut self, points: &[DVec2], is_closed: bool, casts_shadow: bool) -> Result<()> {
        let fill = if casts_shadow { Fill::Solid } else { Fill::Shadowless };
        if let Some([first, end]) = self.cells_of_box(points).filter(|_| is_closed) {
            let rows = first.y as u32..(end.y as u32).min(self.grid.size.y);
            rows.for_each(|row| self.fill(0, row, [first.x, end.x], fill));
            within("area of all walls", self.work, 0..=MAX_WORK)
        } else if is_closed {
            self.add_polygon(points, fill)
        } else {
            points.windows(2).try_for_each(|ends| self.add_polygon(ends, fill))
        }
    }

    pub fn finish(self) -> Result<Solids> {
        let Grid { origin, cell, size } = self.grid;
        let mut solids = Solids::from_fn(size, cell.as_vec2(), |x, y| {
            self.cells[(y * size.x + x) as usize] != Fill::Open
        })?;
        for (index, _) in (0..).zip(&self.cells).filter(|&(_, &fill)| fill == Fill::Shadowless) {
            solids.set_shadow(IVec2::new(index % size.x as i32, index / size.x as i32), false)?;
        }
        solids.with_origin(origin.as_vec2())
    }

    /// The first cell and the end of an upright rectangle that has a centre in it. Most walls are such.
    fn cells_of_box(&self, points: &[DVec2]) -> Option<[DVec2; 2]> {
        let &[a, b, c, d] = points else { return None };
        let cells = [a.min(c), a.max(c)].map(|corner| (self.in_cells(corner) - 0.5).ceil());
        (b == a.with_x(c.x) && d == c.with_x(a.x) && cells[0].cmplt(cells[1]).all()).then_some(cells)
    }

    fn add_polygon(&mut self, points: &[DVec2], fill: Fill) -> Result<()> {
        let mut is_crossed = false;
        for axis in 0..2 {
            self.find_crossings(points, axis)?;
            is_crossed |= !self.crossings.is_empty();
            for index in (0..self.crossings.len()).step_by(2) {
                let [(line, from), (_, to)] = [index, index + 1].map(|index| self.crossings[index]);
                let [first, end] = [from, to].map(|place| (place - 0.5).ceil());
                // Rows fill the shape, so columns have only to close its gaps.
                if first == end {
                    let cell = from.midpoint(to).floor();
                    self.fill(axis, line, [cell, cell + 1.0], fill);
                } else if axis == 0 {
                    self.fill(axis, line, [first, end], fill);
                }
            }
        }
        if let (false, Some(&point)) = (is_crossed, points.first()) {
            let cell = self.in_cells(point).floor();
            if (0.0..self.grid.size.y.into()).contains(&cell.y) {
                self.fill(0, cell.y as u32, [cell.x, cell.x + 1.0], fill);
            }
        }
        within("area of all walls", self.work, 0..=MAX_WORK)
    }

    /// Lists, in order, where the edges cross the lines of centres that run along `axis`. Each line has an even number.
    fn find_crossings(&mut self, points: &[DVec2], axis: usize) -> Result<()> {
        let across = 1 - axis;
        self.crossings.clear();
        for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (a, b) = (self.in_cells(a), self.in_cells(b));
            let [first, end] = [a.min(b), a.max(b)]
                .map(|corner| ((corner[across] - 0.5).ceil() as u32).min(self.grid.size[across]));
            let slope = (b[axis] - a[axis]) / (b[across] - a[across]);
            let place = |line| a[axis] + (f64::from(line) + 0.5 - a[across]) * slope;
            self.crossings.extend((first..end).map(|line| (line, place(line))));
            within("length of a wall's outline", self.crossings.len(), 0..=MAX_CROSSINGS)?;
        }
        self.work += self.crossings.len() as u64 * CROSSING_WORK;
        self.crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(())
    }

    /// Fills the cells from `first` up to `end` of a line that runs along `axis`.
    fn fill(&mut self, axis: usize, line: u32, span: [f64; 2], fill: Fill) {
        let size = self.grid.size;
        let [first, end] = span.map(|place| (place as u32).min(size[axis]));
        self.work += u64::from(end - first);
        for place in first..end {
            let index = if axis == 0 { line * size.x + place } else { place * size.x + line };
            self.cells[index as usize] = self.cells[index as usize].max(fill);
        }
    }

    fn in_cells(&self, point: DVec2) -> DVec2 {
        (point - self.grid.origin) / self.grid.cell
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;
    use proptest::prelude::*;

    use super::*;

    const SIDE: i32 = 24;

    fn drawn(points: &[DVec2], is_closed: bool) -> Solids {
        let mut raster =
            Raster::new(Grid { origin: DVec2::ZERO, cell: DVec2::ONE, size: UVec2::splat(SIDE as u32) });
        raster.add(points, is_closed, true).unwrap();
        raster.finish().unwrap()
    }

    /// Whether open cells that share a side lead from the top row to the bottom one.
    fn leaks(solids: &Solids) -> bool {
        let mut seen = std::collections::HashSet::new();
        let mut next = Vec::from_iter((0..SIDE).map(|x| IVec2::new(x, 0)));
        while let Some(cell) = next.pop() {
            if cell.clamp(IVec2::ZERO, IVec2::splat(SIDE - 1)) == cell
                && !solids.is_solid(cell)
                && seen.insert(cell)
            {
                next.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step));
            }
        }
        seen.iter().any(|cell| cell.y == SIDE - 1)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 300, ..Default::default() })]

        #[test]
        fn a_line_or_a_sliver_across_the_grid_has_no_gap(
            inner in prop::collection::vec((2.0..22.0, 2.0..21.0), 1..5),
            thickness in 0.0..1.5,
        ) {
            let mut line = Vec::from_iter(inner.into_iter().map(DVec2::from));
            line.sort_by(|a, b| a.x.total_cmp(&b.x));
            line = [vec![DVec2::new(-1.0, 9.0)], line, vec![DVec2::new(25.0, 14.0)]].concat();
            prop_assert!(!leaks(&drawn(&line, false)));
            let back = line.iter().rev().map(|&point| point + DVec2::Y * thickness);
            prop_assert!(!leaks(&drawn(&Vec::from_iter(line.iter().copied().chain(back)), true)));
            prop_assert!(leaks(&drawn(&line[..line.len() - 1], false)));
        }

        #[test]
        fn a_triangle_is_solid_inside_and_open_a_cell_away(corners in any::<[[u8; 2]; 3]>()) {
            let points = corners.map(|corner| DVec2::from(corner.map(f64::from)) / 8.0 - 4.0);
            let turn = (points[1] - points[0]).perp_dot(points[2] - points[0]).signum();
            let solids = drawn(&points, true);
            for cell in (0..SIDE * SIDE).map(|index| IVec2::new(index % SIDE, index / SIDE)) {
                let depths = [0, 1, 2].map(|index| {
                    let edge = (points[(index + 1) % 3] - points[index]).normalize_or_zero();
                    turn * edge.perp_dot(cell.as_dvec2() + 0.5 - points[index])
                });
                let depth = depths.into_iter().fold(f64::MAX, f64::min);
                prop_assert!(if solids.is_solid(cell) { depth > -0.75 } else { depth < 1e-9 }, "{cell}");
            }
        }
    }
}
