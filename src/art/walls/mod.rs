//! A map's walls: from its cells and shapes to one grid of solid cells.

mod grid;
mod parts;
mod raster;
mod selection;

use glam::Vec2;

pub use parts::SolidParts;

use super::TileMap;
use crate::error::Result;
use crate::solids::Solids;
use grid::Survey;
use raster::Raster;
use selection::Selection;

impl TileMap {
    /// The walls of the layers with these names: each cell that has a tile, and each object's shape.
    ///
    /// A wall blocks light if its layer casts a [shadow](super::LayerStyle::with_shadow).
    pub fn solids(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Solids> {
        self.solids_of(&SolidParts::new().with_layers(names))
    }

    /// The walls of these layers, classes and collision shapes.
    ///
    /// The cells of the grid are the map's own if those fit every wall. Otherwise they are halved until they do, but
    /// not below 2 pixels, and [`Solids::warnings`] says if the walls are then not exact.
    pub fn solids_of(&self, parts: &SolidParts) -> Result<Solids> {
        let selection = Selection::new(self, parts)?;
        let mut survey = Survey::new(self, selection.offset(), parts.cell_size)?;
        let mut warnings = selection.visit(|wall| {
            survey.add(wall.points, wall.is_closed);
            Ok(())
        })?;
        warnings.extend(selection.unplaced(&parts.classes));
        let grid = survey.grid(&mut warnings)?;
        let mut raster = Raster::new(grid);
        selection.visit(|wall| raster.add(wall.points, wall.is_closed, wall.casts_shadow))?;
        let mut solids = raster.finish()?;
        solids.face_depth = solids.face_depth.max(Vec2::from(self.cell_size().map(|side| side as f32)));
        solids.warnings = warnings.into();
        Ok(solids)
    }
}
