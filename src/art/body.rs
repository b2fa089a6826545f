//! What a map's objects and tiles can give to its walls.

use glam::{Affine2, Vec2};

/// A polygon, or an open line.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    /// The names by which [`SolidParts::with_classes`](super::SolidParts::with_classes) finds it.
    pub classes: Vec<String>,
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

/// The classes of a tile, and its collision shapes in its own pixels.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileBody {
    pub classes: Vec<String>,
    pub shapes: Vec<Outline>,
}

/// An object of a layer.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only Tiled maps have objects"))]
pub(crate) enum Body {
    Shape(Outline),
    Tile {
        classes: Vec<String>,
        /// `None` if it has no picture.
        frame: Option<u32>,
        size: Vec2,
        /// From the tile's pixels to the layer.
        place: Affine2,
    },
}

impl Body {
    pub fn classes(&self) -> &[String] {
        let (Self::Shape(Outline { classes, .. }) | Self::Tile { classes, .. }) = self;
        classes
    }
}
