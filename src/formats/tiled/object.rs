//! The objects of a map: data for the game, and decals where they are tiles.

use glam::{Affine2, BVec2, Vec2};

use super::atlas::{Atlas, Gids};
use super::element::Element;
use super::properties::{Properties, class};
use super::shape::{ObjectShape, shape_of};
use super::template::Templates;
use crate::art::Decal;
use crate::error::Result;
use crate::formats::input::Budget;

/// Pixels by which tile objects are moved right and down, so that a pixel whose middle is on the line
/// between two of theirs falls to the side that it does in Tiled.
const NUDGE: f32 = 1.0 / 1024.0;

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
    /// Its place in the world, layer offsets included: the top left, but for a tile the bottom left
    /// unless its tileset says otherwise.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Degrees clockwise about `position`.
    pub rotation: f32,
    /// Whether Tiled shows it.
    pub visible: bool,
    /// What it is.
    pub shape: ObjectShape,
    /// Its custom properties.
    pub properties: Properties,
}

/// Reads objects, and each of their templates once.
pub(super) struct ObjectReader {
    templates: Templates,
    /// Templates and tiles copy their text into every object that uses them.
    bytes: Budget,
}

impl ObjectReader {
    pub fn new() -> Self {
        Self { templates: Templates::default(), bytes: Budget::new("bytes of all objects", 1 << 28) }
    }

    /// An object as its layer sees it, and its decal if it is a visible tile.
    pub fn read(
        &mut self,
        own: &Element,
        gids: &Gids,
        atlas: &mut Atlas<'_>,
    ) -> Result<(MapObject, Option<Decal>)> {
        let template = self.templates.of(own, atlas)?;
        let completed = template.map(|template| template.complete(own));
        let element = completed.as_ref().unwrap_or(own);
        let mut object = MapObject {
            id: element.whole("id")?.unwrap_or(0),
            name: element.string("name").into(),
            class: class(element).into(),
            layer: 0,
            position: element.point(["x", "y"], 0.0)?.into(),
            size: element.point(["width", "height"], 0.0)?.into(),
            rotation: element.number("rotation", 0.0)?,
            visible: element.flag("visible", true)?,
            shape: ObjectShape::Rectangle,
            properties: atlas.property_reader.read(own)?,
        };
        let mut gids = gids;
        if let Some(template) = template {
            inherit(&mut object.properties, &template.properties);
            gids = if own.attribute("gid").is_some() { gids } else { &template.gids };
        }
        let decal = as_tile(&mut object, element, gids, atlas)?;
        if decal.is_none() {
            let shape = match (shape_of(own)?, template) {
                (None, Some(template)) => template.shape()?,
                (own, _) => own,
            };
            object.shape = shape.unwrap_or(ObjectShape::Rectangle);
        }
        self.bytes.spend(weight(&object) as u64).map_err(|error| own.fault(error))?;
        let decal = decal.filter(|_| object.visible);
        Ok((object, decal))
    }
}

/// Adds the properties that an object does not give itself.
fn inherit(own: &mut Properties, from: &Properties) {
    for (name, value) in from {
        own.entry(name.clone()).or_insert_with(|| value.clone());
    }
}

/// Completes an object that has a tile, and returns its decal.
fn as_tile(
    object: &mut MapObject,
    element: &Element,
    gids: &Gids,
    atlas: &Atlas<'_>,
) -> Result<Option<Decal>> {
    let tile = atlas.tile(gids, element.whole("gid")?.unwrap_or(0)).map_err(|error| element.fault(error))?;
    let Some((tile, tileset)) = tile else { return Ok(None) };
    if object.visible && element.number("opacity", 1.0)? != 1.0 {
        return Err(element.unsupported("the opacity of a single object"));
    }
    if let Some(properties) = atlas.properties.get(&tile.frame) {
        inherit(&mut object.properties, properties);
    }
    if let Some(class) = atlas.classes.get(&tile.frame).filter(|_| object.class.is_empty()) {
        object.class.clone_from(class);
    }
    let pixels = atlas.cuts[tile.frame as usize].size.as_vec2();
    let size = Vec2::select(Vec2::from(object.size).cmpeq(Vec2::ZERO), pixels, object.size.into());
    (object.shape, object.size) = (ObjectShape::Tile(tile), size.into());

    let fit = tileset.fit(pixels, size);
    let foot = (Vec2::Y - tileset.anchor) * size + fit.offset;
    // A negative width reaches left of the foot, and a negative height below it.
    let overshoot = size.min(Vec2::ZERO) * Vec2::new(1.0, -1.0);
    let top_left = foot + overshoot - tile.orientation.turned(pixels * fit.scale).with_x(0.0);
    let position = Vec2::from(object.position) + NUDGE;
    let turn = Affine2::from_angle_translation(object.rotation.to_radians(), position);
    let place = turn * tile.orientation.place(pixels, fit.scale, top_left);
    Ok(Some(Decal { frame: tile.frame, place, repeat: BVec2::FALSE }))
}

/// About the memory that an object takes.
fn weight(object: &MapObject) -> usize {
    let shape = match &object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(&points[..]),
        ObjectShape::Text(text) => text.len(),
        _ => 0,
    };
    let properties =
        object.properties.iter().map(|(name, value)| 2 * size_of::<String>() + name.len() + value.len());
    size_of::<MapObject>() + object.name.len() + object.class.len() + shape + properties.sum::<usize>()
}
