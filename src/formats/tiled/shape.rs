//! The shapes of a map's objects.

use super::element::{Element, coordinate};
use crate::art::Tile;
use crate::error::{Error, Result};

/// What a [`MapObject`](crate::MapObject) is. Only tiles are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle of its size.
    Rectangle,
    /// The ellipse in that rectangle.
    Ellipse,
    /// That rectangle with round ends.
    Capsule,
    /// Its position alone.
    Point,
    /// A closed path, counted from its position.
    Polygon(Vec<[f32; 2]>),
    /// An open path, counted from its position.
    Polyline(Vec<[f32; 2]>),
    /// Words.
    Text(String),
    /// A tile of the map's sheet, stretched to its size.
    Tile(Tile),
}

/// The shape that an object spells out. A rectangle and a tile have no element.
pub(super) fn shape_of(object: &Element) -> Result<Option<ObjectShape>> {
    for child in &object.children {
        return Ok(Some(match child.tag.as_str() {
            "ellipse" => ObjectShape::Ellipse,
            "capsule" => ObjectShape::Capsule,
            "point" => ObjectShape::Point,
            "polygon" => ObjectShape::Polygon(points(child)?),
            "polyline" => ObjectShape::Polyline(points(child)?),
            "text" => ObjectShape::Text(child.text.clone()),
            _ => continue,
        }));
    }
    Ok(None)
}

fn points(path: &Element) -> Result<Vec<[f32; 2]>> {
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some([coordinate(x)?, coordinate(y)?]));
        point.ok_or_else(|| path.fault(Error::invalid("points", format!("must be pairs x,y, not {pair:?}"))))
    };
    path.string("points").split_whitespace().map(point).collect()
}
