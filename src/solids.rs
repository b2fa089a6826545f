//! The grid of walls that stop sparks and light.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use crate::error::{LARGEST, Result, finite_point, within};
use crate::revision::Revision;

/// A renderer that is more changes behind than this takes all the cells again.
const REMEMBERED_CHANGES: usize = 256;

/// Which cells of a grid are solid. Everything outside the grid is open.
///
/// It is cheap to clone, and a change to one clone leaves the others as they are. To change the walls of a pool, use
/// [`Pool::set_solid`](crate::Pool::set_solid).
///
/// ```
/// let floor = emberlight::Solids::from_fn([20, 15], [16.0, 16.0], |_, y| y == 14)?;
/// assert!(floor.contains([100.0, 230.0]));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[doc(alias = "occluder")]
#[doc(alias = "collision grid")]
#[derive(Clone, Debug)]
pub struct Solids {
    pub(crate) size: UVec2,
    pub(crate) cell: Vec2,
    pub(crate) origin: Vec2,
    /// Row by row: 0 is open and 255 solid, as a one-channel texture holds them.
    pub(crate) cells: Arc<[u8]>,
    /// Whether each cell lets light through even when solid. It is empty until one does.
    shadowless: Arc<Vec<bool>>,
    /// How far light reaches into a wall: one cell, or one tile of the map whose shapes the cells follow.
    pub(crate) face_depth: Vec2,
    pub(crate) warnings: Arc<[String]>,
    /// That of the cells and their shadows.
    pub(crate) revision: Revision,
    /// The last cells to change, each with the revision before it did.
    changes: Arc<VecDeque<(Revision, UVec2)>>,
}

impl PartialEq for Solids {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.cell, self.origin, self.face_depth)
            == (other.size, other.cell, other.origin, other.face_depth)
            && self.cells == other.cells
            && (self.shadowless == other.shadowless
                || [self, other].iter().all(|solids| !solids.shadowless.contains(&true)))
    }
}

impl Solids {
    /// The most cells along a side.
    pub const MAX_SIZE: u32 = 8192;

    /// A grid of `size` cells, each `cell` world units large, solid where `is_solid(x, y)` says.
    pub fn from_fn(
        size: impl Into<[u32; 2]>,
        cell: impl Into<[f32; 2]>,
        mut is_solid: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self> {
        let (size, cell) = (UVec2::from(size.into()), Vec2::from(cell.into()));
        for axis in 0..2 {
            within("size", size[axis], 1..=Self::MAX_SIZE)?;
            within("cell", cell[axis], 0.01..=LARGEST)?;
        }
        let cells = (0..size.x * size.y).map(|i| 255 * u8::from(is_solid(i % size.x, i / size.x))).collect();
        Ok(Self {
            size,
            cell,
            origin: Vec2::ZERO,
            cells,
            shadowless: Arc::default(),
            face_depth: cell,
            warnings: Arc::default(),
            revision: Revision::next(),
            changes: Arc::default(),
        })
    }

    /// Moves the grid's top left corner to this world point.
    pub fn with_origin(mut self, origin: impl Into<[f32; 2]>) -> Result<Self> {
        self.origin = origin.into().into();
        finite_point("origin", self.origin).map(|()| self)
    }

    /// Where these walls differ from the [map](crate::TileMap::solids_of) that they were made of, for a tool to pass on.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether a world point is in a solid cell.
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        self.is_solid(self.place_of(point.into().into()))
    }

    /// The cell that a world point is in, counted from the top left one. `None` outside the grid.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[i32; 2]> {
        let point = Vec2::from(point.into());
        let cell = self.place_of(point);
        (point.is_finite() && cell.as_uvec2().cmplt(self.size).all()).then(|| cell.into())
    }

    /// Makes one [cell](Self::cell_at) solid or open. The first change after a clone copies the cells.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, is_solid: bool) -> Result<()> {
        let cell = self.checked(cell.into())?;
        if self.is_solid(cell) != is_solid {
            let cell = cell.as_uvec2();
            let index = self.index_of(cell);
            Arc::make_mut(&mut self.cells)[index] = 255 * u8::from(is_solid);
            let changes = Arc::make_mut(&mut self.changes);
            changes.truncate(REMEMBERED_CHANGES - 1);
            changes.push_front((std::mem::replace(&mut self.revision, Revision::next()), cell));
        }
        Ok(())
    }

    /// Says whether a [cell](Self::cell_at) blocks light while it is solid, as all do at first. One that does not
    /// still stops particles, as glass does. Opening and closing the cell leaves this as it is.
    pub fn set_shadow(&mut self, cell: impl Into<[i32; 2]>, casts_shadow: bool) -> Result<()> {
        let index = self.index_of(self.checked(cell.into())?.as_uvec2());
        if self.is_shadowless(index) == casts_shadow {
            let shadowless = Arc::make_mut(&mut self.shadowless);
            shadowless.resize(self.cells.len(), false);
            shadowless[index] = !casts_shadow;
            self.revision = Revision::next();
        }
        Ok(())
    }

    /// The last cells to change, newest first: each with the revision before it did, and its value now.
    pub(crate) fn changes(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Revision, UVec2, u8)> + ExactSizeIterator {
        self.changes.iter().map(|&(before, cell)| (before, cell, self.cells[self.index_of(cell)]))
    }

    fn place_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell).floor().as_ivec2()
    }

    pub(crate) fn is_solid(&self, cell: IVec2) -> bool {
        let cell = cell.as_uvec2();
        cell.cmplt(self.size).all() && self.cells[self.index_of(cell)] != 0
    }

    pub(crate) fn blocks_light(&self, cell: IVec2) -> bool {
        self.is_solid(cell) && !self.is_shadowless(self.index_of(cell.as_uvec2()))
    }

    fn is_shadowless(&self, index: usize) -> bool {
        self.shadowless.get(index) == Some(&true)
    }

    fn checked(&self, cell: [i32; 2]) -> Result<IVec2> {
        (0..2).try_for_each(|axis| within("cell", cell[axis], 0..=self.size[axis] as i32 - 1))?;
        Ok(cell.into())
    }

    fn index_of(&self, cell: UVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}
