//! Reads objects: data for the game, decals where they are tiles, and bodies for the walls.

use glam::{Affine2, Vec2};

use super::atlas::{Atlas, Gids};
use super::element::Element;
use super::gaps::Gaps;
use super::map_object::MapObject;
use super::member::{Member, usual_anchor};
use super::outline::{classes, outline, project, turn_of};
use super::properties::{class, inherit};
use super::shape::{ObjectShape, shape_of};
use super::template::Templates;
use crate::art::{Body, Decal, Tile};
use crate::error::Result;
use crate::formats::input::Budget;

/// Pixels by which tile objects are moved right and down, so that a pixel whose middle is on the line
/// between two of theirs falls to the side that it does in Tiled.
const NUDGE: f32 = 1.0 / 1024.0;

/// An object as its layer sees it.
pub(super) struct ReadObject {
    pub object: MapObject,
    /// If it is a visible tile: how it is drawn, and the y by which Tiled sorts it.
    pub decal: Option<(f32, Decal)>,
    pub body: Option<Body>,
}

/// Reads objects, and each of their templates once.
pub(super) struct ObjectReader {
    templates: Templates,
    /// Templates and tiles copy their text into every object that uses them.
    bytes: Budget,
    /// Of the objects since it was last taken.
    pub gaps: Gaps,
}

impl ObjectReader {
    pub fn new() -> Self {
        let bytes = Budget::new("bytes of all objects", 1 << 29);
        Self { templates: Templates::default(), bytes, gaps: Gaps::default() }
    }

    /// `space` takes its position to its layer.
    pub fn read(
        &mut self,
        own: &Element,
        gids: &Gids,
        atlas: &mut Atlas<'_>,
        space: Affine2,
    ) -> Result<ReadObject> {
        self.bytes.spend(0).map_err(|error| own.fault(error))?;
        let template = self.templates.of(own, atlas);
        let completed = template.map(|template| template.complete(own));
        let element = completed.as_ref().unwrap_or(own);
        let position = element.point(["x", "y"], 0.0)?;
        let mut object = MapObject {
            id: element.whole("id")?.unwrap_or(0),
            name: element.string("name").into(),
            class: class(element).into(),
            layer: 0,
            position: space.transform_point2(position).into(),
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
        let gid = element.whole("gid")?.unwrap_or(0);
        let (decal, body) = if let Some((tile, tileset)) = self.gaps.tile(atlas.tile(gids, gid)) {
            let (frame, size) = (tile.frame, atlas.cuts[tile.frame as usize].size.as_vec2());
            let place = as_tile(&mut object, tile, tileset, atlas);
            let (classes, opacity) = (
                classes(&object.class, &object.properties),
                if object.visible { element.number("opacity", 1.0)? } else { 0.0 },
            );
            let nudged = Affine2::from_translation(Vec2::splat(NUDGE)) * place;
            let decal = Decal { place: nudged, opacity: opacity.clamp(0.0, 1.0), ..Decal::new(frame) };
            (
                object.visible.then_some((position.y, decal)),
                Some(Body::Tile { classes, frame: Some(frame), size, place }),
            )
        } else if gid == 0 {
            let shape = match (shape_of(own)?, template) {
                (None, Some(template)) => template.shape()?,
                (own, _) => own,
            };
            object.shape = shape.unwrap_or(ObjectShape::Rectangle);
            project(&mut object, space.matrix2);
            (None, outline(&object).map(Body::Shape))
        } else {
            // Its tile is lost, and with it any other alignment than the usual one.
            let (size, classes) = (Vec2::from(object.size), classes(&object.class, &object.properties));
            let place = turn_of(&object) * Affine2::from_translation(-size * usual_anchor(&atlas.layout));
            (None, Some(Body::Tile { classes, frame: None, size, place }).filter(|_| size != Vec2::ZERO))
        };
        self.bytes.spend(weight(&object, body.as_ref()) as u64).map_err(|error| own.fault(error))?;
        Ok(ReadObject { object, decal, body })
    }
}

/// Completes an object that has a tile, and returns the map from the tile's pixels to the layer.
fn as_tile(object: &mut MapObject, tile: Tile, tileset: Member, atlas: &Atlas<'_>) -> Affine2 {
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
    let overshoot =
        if atlas.layout.is_hexagonal() { Vec2::ZERO } else { size.min(Vec2::ZERO) * Vec2::new(1.0, -1.0) };
    turn_of(object) * atlas.layout.place(tile.orientation, pixels, fit.scale, foot + overshoot)
}

/// About the memory that an object takes.
fn weight(object: &MapObject, body: Option<&Body>) -> usize {
    let shape = match &object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(&points[..]),
        ObjectShape::Text(text) => text.len(),
        _ => 0,
    };
    let corners = if let Some(Body::Shape(outline)) = body { size_of_val(&outline.points[..]) } else { 0 };
    let properties =
        object.properties.iter().map(|(name, value)| 2 * size_of::<String>() + name.len() + value.len());
    size_of::<ReadObject>()
        + object.name.len()
        + object.class.len()
        + shape
        + corners
        + properties.sum::<usize>()
}
