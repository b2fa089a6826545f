//! Which parts of a map are walls.

/// The parts of a map that [`TileMap::solids_of`](crate::TileMap::solids_of) makes into walls.
///
/// ```no_run
/// use emberlight::{SolidParts, TiledFile};
///
/// let level = TiledFile::load("cave.tmx")?;
/// let parts = SolidParts::new().with_layers(["collision"]).with_shape_layers(["ground"]).with_classes(["crate"]);
/// let walls = level.map.solids_of(&parts)?;
/// # Ok::<(), emberlight::Error>(())
/// ```
#[doc(alias = "collision")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SolidParts {
    pub(super) layers: Vec<String>,
    pub(super) shape_layers: Vec<String>,
    pub(super) classes: Vec<String>,
    pub(super) cell_size: Option<f32>,
}

impl SolidParts {
    /// No part at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names layers in which each tile fills its whole cell, and each object its shape.
    #[must_use]
    pub fn with_layers(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { layers: owned(names), ..self }
    }

    /// Names layers whose tiles are solid only within their collision shapes. A tile with none is open.
    #[must_use]
    pub fn with_shape_layers(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { shape_layers: owned(names), ..self }
    }

    /// Names classes of layers, tiles, objects and collision shapes that are solid. A custom property that is
    /// `true` counts as a class of its name. Such a tile fills its collision shapes, or its cell if it has none.
    #[must_use]
    pub fn with_classes(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { classes: owned(names), ..self }
    }

    /// Sets the side of the grid's cells, in world units. Smaller cells follow shapes more closely, and make lamps
    /// cost more.
    #[must_use]
    pub fn with_cell_size(self, side: f32) -> Self {
        Self { cell_size: Some(side), ..self }
    }
}

fn owned(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| name.as_ref().to_owned()).collect()
}
