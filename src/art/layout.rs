//! Where the cells of a map lie, and in what order they are drawn: Tiled's orientations.

use glam::{Affine2, BVec2, DAffine2, DVec2, IVec2, Mat2, UVec2, Vec2};

use super::cells::Run;
use super::orientation::Orientation;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only Tiled maps are not orthogonal"))]
pub(crate) enum Lattice {
    Orthogonal,
    /// Each row is moved right by `skew.x`, and each column down by `skew.y`.
    Oblique {
        skew: Vec2,
    },
    /// Diamonds. The top corner of cell (0, 0) is at x = `apex`.
    Isometric {
        apex: f32,
    },
    Staggered(Stagger),
}

/// Diamonds or hexagons, of which every second column or row is moved by half a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    /// 0 if columns are moved, and 1 if rows are.
    pub axis: usize,
    pub moves_even: bool,
    /// The length of a hexagon's two sides along that axis.
    pub side: Option<u32>,
}

impl Stagger {
    /// That of a cell. Tiled rounds it down to even numbers, so that half a cell is whole pixels.
    fn size(cell: UVec2) -> DVec2 {
        (cell & !1).max(UVec2::splat(2)).as_dvec2()
    }

    /// How far a cell reaches into the next along the axis.
    fn tip(self, cell: UVec2) -> f64 {
        ((Self::size(cell)[self.axis] - f64::from(self.side.unwrap_or(0))) / 2.0).trunc()
    }

    /// The way from a cell to its diagonal neighbour, before either is moved.
    fn pitch(self, cell: UVec2) -> DVec2 {
        let mut pitch = Self::size(cell);
        pitch[self.axis] = self.tip(cell) + f64::from(self.side.unwrap_or(0));
        pitch
    }

    /// How far the cells of this column or row are moved.
    fn shift(self, cell: UVec2, line: i32) -> DVec2 {
        DVec2::AXES[1 - self.axis] * Self::size(cell) / 2.0 * f64::from(self.moves(line))
    }

    fn moves(self, line: i32) -> bool {
        (line & 1 == 1) != self.moves_even
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    /// The size of the box around a cell.
    pub cell: UVec2,
    /// The axes along which rows of tiles are drawn from the far end. Diamonds and hexagons ignore it.
    pub reversed: BVec2,
}

impl Layout {
    pub fn orthogonal(cell: UVec2) -> Self {
        Self { lattice: Lattice::Orthogonal, cell, reversed: BVec2::FALSE }
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.lattice, Lattice::Staggered(Stagger { side: Some(_), .. }))
    }

    /// From cells to the world. Staggered cells are shifted from there.
    fn projection(&self) -> DAffine2 {
        let DVec2 { x: width, y: height } = self.cell.as_dvec2();
        DAffine2::from_cols_array(&match self.lattice {
            Lattice::Orthogonal => [width, 0.0, 0.0, height, 0.0, 0.0],
            Lattice::Oblique { skew } => [width, skew.y.into(), skew.x.into(), height, 0.0, 0.0],
            Lattice::Isometric { apex } => {
                [width / 2.0, height / 2.0, -width / 2.0, height / 2.0, apex.into(), 0.0]
            }
            Lattice::Staggered(stagger) => return DAffine2::from_scale(stagger.pitch(self.cell)),
        })
    }

    /// From the pixels in which Tiled places objects to the world.
    #[cfg(feature = "formats")]
    pub fn object_space(&self) -> Affine2 {
        let unit = match self.lattice {
            Lattice::Orthogonal | Lattice::Staggered(_) => return Affine2::IDENTITY,
            Lattice::Oblique { .. } => self.cell.as_dvec2(),
            Lattice::Isometric { .. } => DVec2::splat(self.cell.y.into()),
        };
        (self.projection() * DAffine2::from_scale(unit.recip())).as_affine2()
    }

    /// The point on which the bottom left corner of a cell's tile stands.
    pub fn foot(&self, cell: IVec2) -> Vec2 {
        let (projection, size) = (self.projection(), self.cell.as_dvec2());
        let corner = projection.transform_point2(cell.as_dvec2());
        let foot = match self.lattice {
            Lattice::Orthogonal | Lattice::Oblique { .. } => corner + projection.y_axis,
            Lattice::Isometric { .. } => (corner + size * DVec2::new(-0.5, 1.0)).ceil(),
            Lattice::Staggered(stagger) => {
                corner + stagger.shift(self.cell, cell[stagger.axis]) + Stagger::size(self.cell).with_x(0.0)
            }
        };
        foot.as_vec2()
    }

    /// The corners of a cell. Some are the same point, unless it is a hexagon.
    pub fn outline(&self, cell: IVec2) -> [DVec2; 6] {
        let projection = self.projection();
        let corner = projection.transform_point2(cell.as_dvec2());
        let Lattice::Staggered(stagger) = self.lattice else {
            let (x, y) = (projection.x_axis, projection.y_axis);
            return [corner, corner + x, corner + x + y, corner + y, corner, corner];
        };
        let (size, tip) = (Stagger::size(self.cell), stagger.tip(self.cell));
        let (length, width) = (size[stagger.axis], size[1 - stagger.axis]);
        let (middle, far) = (width / 2.0, length - tip);
        [(0.0, middle), (tip, 0.0), (far, 0.0), (length, middle), (far, width), (tip, width)].map(
            |(along, across)| {
                let point = DVec2::AXES[stagger.axis] * along + DVec2::AXES[1 - stagger.axis] * across;
                corner + stagger.shift(self.cell, cell[stagger.axis]) + point
            },
        )
    }

    pub fn center(&self, cell: IVec2) -> DVec2 {
        let corners = self.outline(cell);
        let opposite = if matches!(self.lattice, Lattice::Staggered(_)) { 3 } else { 2 };
        corners[0].midpoint(corners[opposite])
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        let near = |point| self.projection().inverse().transform_point2(point).floor().as_ivec2();
        let Lattice::Staggered(stagger) = self.lattice else { return near(point) };
        // Where two columns or rows interlock, the point is in the later one unless it is beside a tip.
        let line = near(point)[stagger.axis];
        let [cell, before] = [line, line.saturating_sub(1)].map(|line| {
            let mut cell = near(point - stagger.shift(self.cell, line));
            cell[stagger.axis] = line;
            cell
        });
        let from_tip = (point - self.outline(cell)[0]).abs();
        let slope = stagger.tip(self.cell) / (Stagger::size(self.cell)[1 - stagger.axis] / 2.0);
        if from_tip[stagger.axis] < slope * from_tip[1 - stagger.axis] { before } else { cell }
    }

    /// The top left and the bottom right of the box around the cells from `first` up to `end`.
    pub fn bounds(&self, [first, end]: [IVec2; 2]) -> [DVec2; 2] {
        let [mut low, mut high] = transformed(self.projection(), [first, end].map(|cell| cell.as_dvec2()));
        if let Lattice::Staggered(stagger) = self.lattice {
            high[stagger.axis] += stagger.tip(self.cell);
            let shifts = [0, 1].map(|step| {
                stagger.shift(self.cell, (first[stagger.axis] + step).min(end[stagger.axis] - 1))
            });
            (low, high) = (low + shifts[0].min(shifts[1]), high + shifts[0].max(shifts[1]));
        }
        [low, high]
    }

    /// From the pixels of a tile of `size`, enlarged by `scale`, to where it stands on `foot`.
    pub fn place(&self, orientation: Orientation, size: Vec2, scale: Vec2, foot: Vec2) -> Affine2 {
        if !self.is_hexagonal() {
            return orientation.place(size, scale, foot - orientation.turned(size * scale).with_x(0.0));
        }
        // A hexagon turns about its middle, by sixths.
        let (sixths, flips) = (orientation.turns, Orientation { turns: 0, ..orientation }.axes());
        let turn = if sixths == 3 {
            -Mat2::IDENTITY
        } else {
            Mat2::from_angle(f32::from(sixths) * std::f32::consts::FRAC_PI_3)
        };
        let axes = turn * flips * Mat2::from_diagonal(scale);
        Affine2::from_mat2_translation(axes, foot + size * scale * Vec2::new(0.5, -0.5) - axes * size / 2.0)
    }

    /// Visits, from back to front, at least those cells of `map` that touch `view`. Both are a low and a high corner.
    pub fn runs<E>(
        &self,
        map: [IVec2; 2],
        view: [DVec2; 2],
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let [first, end] = self.cells_in(map, view);
        let along = |axis: usize, step: i32| {
            if self.reversed.test(axis) { end[axis] - 1 - step } else { first[axis] + step }
        };
        let size = end - first;
        match self.lattice {
            Lattice::Orthogonal | Lattice::Oblique { .. } => (0..size.y).try_for_each(|row| {
                let step = IVec2::new(along(0, 1) - along(0, 0), 0);
                visit(Run { start: IVec2::new(along(0, 0), along(1, row)), step, count: size.x })
            }),
            Lattice::Isometric { apex } => {
                // A row on the screen is the cells with one sum x + y, and a column those with one difference.
                let [low, high] = view.map(|point| {
                    ((point - DVec2::X * f64::from(apex)) * 2.0 / self.cell.as_dvec2())
                        .clamp(DVec2::splat(-1e6), DVec2::splat(1e6))
                        .floor()
                        .as_ivec2()
                });
                ((low.y - 1).max(first.element_sum())..=high.y.min(end.element_sum())).try_for_each(|sum| {
                    let left = ((sum + low.x) >> 1).max(first.x).max(sum - end.y + 1);
                    let right = (((sum + high.x + 1) >> 1) + 1).min(end.x).min(sum - first.y + 1);
                    let start = IVec2::new(left, sum - left);
                    visit(Run { start, step: IVec2::new(1, -1), count: right - left })
                })
            }
            Lattice::Staggered(Stagger { axis: 1, .. }) => (first.y..end.y)
                .try_for_each(|y| visit(Run { start: first.with_y(y), step: IVec2::X, count: size.x })),
            // The columns that are moved down stand in front of the others.
            Lattice::Staggered(stagger) => (first.y..end.y).try_for_each(|y| {
                [false, true].into_iter().try_for_each(|is_moved| {
                    let x = first.x + i32::from(stagger.moves(first.x) != is_moved);
                    visit(Run { start: IVec2::new(x, y), step: 2 * IVec2::X, count: (end.x - x + 1) / 2 })
                })
            }),
        }
    }

    /// A box of cells within `map` that has all those that touch `view`.
    pub fn cells_in(&self, map: [IVec2; 2], view: [DVec2; 2]) -> [IVec2; 2] {
        let [low, high] = transformed(self.projection().inverse(), view);
        // A skew can fold the whole map onto one line, and hexagons can have no pitch.
        if !(low + high).is_finite() {
            return map;
        }
        let overlap = f64::from(matches!(self.lattice, Lattice::Staggered(_)));
        [low.floor() - overlap, high.ceil()].map(|cell| cell.as_ivec2().clamp(map[0], map[1]))
    }
}

/// The box around a box after a transform.
fn transformed(transform: DAffine2, [low, high]: [DVec2; 2]) -> [DVec2; 2] {
    let middle = transform.transform_point2(low.midpoint(high));
    let reach = transform.matrix2.abs() * (high - low) / 2.0;
    [middle - reach, middle + reach]
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    fn layouts() -> impl Strategy<Value = Layout> {
        let stagger =
            (0..2usize, any::<bool>(), prop::option::of(0..4u32)).prop_map(|(axis, moves_even, side)| {
                Stagger { axis, moves_even, side: side.map(|half| 2 * half) }
            });
        let lattice = prop_oneof![
            Just(Lattice::Orthogonal),
            (-5..5, -5..5).prop_map(|skew| Lattice::Oblique { skew: IVec2::from(skew).as_vec2() }),
            (0..99u8).prop_map(|apex| Lattice::Isometric { apex: apex.into() }),
            stagger.prop_map(Lattice::Staggered),
        ];
        (lattice, 8..20u32, 8..20u32, any::<[bool; 2]>()).prop_map(|(lattice, width, height, reversed)| {
            Layout { lattice, cell: UVec2::new(width, height), reversed: reversed.into() }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 200, ..Default::default() })]

        #[test]
        fn a_point_just_inside_a_corner_of_a_cell_is_in_that_cell(layout in layouts(), x in -9..9, y in -9..9) {
            let cell = IVec2::new(x, y);
            for corner in layout.outline(cell) {
                prop_assert_eq!(layout.cell_at(corner.lerp(layout.center(cell), 0.01)), cell);
            }
        }

        #[test]
        fn runs_pass_once_through_each_cell_in_view_and_stay_in_the_map(
            layout in layouts(),
            corner in (-120.0..120.0, -120.0..120.0),
            size in (1.0..90.0, 1.0..90.0),
        ) {
            let map = [IVec2::new(-7, -4), IVec2::new(6, 8)];
            let view = [DVec2::from(corner), DVec2::from(corner) + DVec2::from(size)];
            let mut seen = HashSet::new();
            layout.runs(map, view, |run| {
                for cell in (0..run.count).map(|index| run.start + run.step * index) {
                    prop_assert!(seen.insert(cell) && cell.clamp(map[0], map[1] - 1) == cell, "{cell}");
                }
                Ok(())
            })?;
            let [low, high] = layout.bounds(map);
            for cell in (map[0].y..map[1].y).flat_map(|y| (map[0].x..map[1].x).map(move |x| IVec2::new(x, y))) {
                for point in layout.outline(cell) {
                    prop_assert!(seen.contains(&cell) || point.clamp(view[0], view[1]) != point, "{cell}");
                    prop_assert_eq!(point.clamp(low, high), point);
                }
            }
        }
    }
}
