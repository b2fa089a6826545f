//! An object of a map, as a game is given it.

use super::properties::Properties;
use super::shape::ObjectShape;

/// An object of a Tiled map, with what its template and its tile give it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its number, unique in the map. 0 in files too old to have one.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or type.
    pub class: String,
    /// The number of its layer in the [`TileMap`](crate::TileMap).
    pub layer: usize,
    /// Its place in the world, layer offsets included: the top left, but for a tile the bottom left, or on an
    /// isometric map the middle of the bottom, unless its tileset says otherwise.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Degrees clockwise about `position`.
    pub rotation: f32,
    /// Whether Tiled shows it.
    pub visible: bool,
    /// What it is. On an isometric or oblique map, a rectangle or an ellipse is the polygon that it looks like.
    pub shape: ObjectShape,
    /// Its custom properties.
    pub properties: Properties,
}
