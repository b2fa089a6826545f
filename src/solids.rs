//! The grid of walls that stop sparks and light.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use crate::error::{LARGEST, Result, finite_point, within};

/// Which cells of a grid are solid. Everything outside the grid is open.
///
/// It is a snapshot, and cheap to clone: make another when the walls change.
///
/// ```
/// let floor = emberlight::Solids::from_fn([20, 15], [16.0, 16.0], |_, y| y == 14)?;
/// assert!(floor.contains([100.0, 230.0]));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[doc(alias = "occluder")]
#[doc(alias = "collision grid")]
#[derive(Clone, Debug, PartialEq)]
pub struct Solids {
    pub(crate) size: UVec2,
    pub(crate) cell: Vec2,
    pub(crate) origin: Vec2,
    /// Row by row: 0 is open and 255 solid, as a one-channel texture holds them.
    pub(crate) cells: Arc<[u8]>,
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
        Ok(Self { size, cell, origin: Vec2::ZERO, cells })
    }

    /// Moves the grid's top left corner to this world point.
    pub fn with_origin(mut self, origin: impl Into<[f32; 2]>) -> Result<Self> {
        self.origin = origin.into().into();
        finite_point("origin", self.origin).map(|()| self)
    }

    /// Whether a world point is in a solid cell.
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        self.is_solid(((Vec2::from(point.into()) - self.origin) / self.cell).floor().as_ivec2())
    }

    pub(crate) fn is_solid(&self, cell: IVec2) -> bool {
        let cell = cell.as_uvec2();
        cell.cmplt(self.size).all() && self.cells[(cell.y * self.size.x + cell.x) as usize] != 0
    }
}
