//! The level's walls.

use bevy::prelude::*;
use emberlight::{Result, Solids, Walls};

use crate::convert::y_down;

/// A grid of solid cells, which particles hit and which cast shadows, on every layer. Cell (0, 0) is at the bottom left.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_emberlight::prelude::*;
/// let mut walls = WallGrid::new(uvec2(20, 15), Vec2::splat(16.0), vec2(-160.0, -120.0), |cell| cell.y == 0)?;
/// assert_eq!(walls.cell_at(vec2(5.0, -110.0)), Some(uvec2(10, 0)));
/// walls.set(uvec2(10, 0), false)?;
/// assert!(!walls.contains(vec2(5.0, -110.0)));
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias = "Solids")]
#[derive(Resource, Clone, Debug)]
pub struct WallGrid {
    /// The share of the speed into a wall that a bounce keeps. Default 0.5. A burst's own `walls` take the place of
    /// this and the next two.
    pub restitution: f32,
    /// Scatters a bounce along the wall by up to this share of its speed. Default 0.
    pub roughness: f32,
    /// The share of the speed along the wall that is lost in a bounce, or in 1/60 s of sliding. Default 0.
    pub friction: f32,
    solids: Solids,
    size: UVec2,
}

impl WallGrid {
    /// A grid of `size` cells, up to 8,192 on a side, whose bottom left corner is at the world point `corner`.
    pub fn new(
        size: UVec2,
        cell_size: Vec2,
        corner: Vec2,
        mut is_solid: impl FnMut(UVec2) -> bool,
    ) -> Result<Self> {
        let top_left = corner + Vec2::Y * size.y as f32 * cell_size.y;
        let solids = Solids::from_fn(size, cell_size, |x, row| is_solid(uvec2(x, size.y - 1 - row)))?
            .with_origin(y_down(top_left))?;
        Ok(Self { restitution: 0.5, roughness: 0.0, friction: 0.0, solids, size })
    }

    /// Sets its [`restitution`](Self::restitution).
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Sets its [`roughness`](Self::roughness).
    #[must_use]
    pub fn with_roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// Sets its [`friction`](Self::friction).
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Whether a world point is in a solid cell.
    pub fn contains(&self, point: Vec2) -> bool {
        self.solids.contains(y_down(point))
    }

    /// The cell that a world point is in, or `None` outside the grid.
    pub fn cell_at(&self, point: Vec2) -> Option<UVec2> {
        let [x, row] = self.solids.cell_at(y_down(point))?;
        Some(uvec2(x as u32, self.size.y - 1 - row as u32))
    }

    /// Closes or opens one cell, as for a door. It fails outside the grid.
    pub fn set(&mut self, cell: UVec2, is_solid: bool) -> Result<()> {
        if cell.cmpge(self.size).any() {
            let problem = format!("the cell {cell} is outside a grid of {}×{}", self.size.x, self.size.y);
            return Err(emberlight::Error::other(problem));
        }
        self.solids.set(uvec2(cell.x, self.size.y - 1 - cell.y).as_ivec2(), is_solid)
    }

    pub(crate) fn solids(&self) -> &Solids {
        &self.solids
    }

    pub(crate) fn to_walls(&self) -> Walls {
        Walls::new(self.solids.clone())
            .with_restitution(self.restitution)
            .with_roughness(self.roughness)
            .with_friction(self.friction)
    }
}
