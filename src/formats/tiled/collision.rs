//! The classes and the collision shapes of tiles.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2};

use super::atlas::{Atlas, Collision, Gids};
use super::map_object::MapObject;
use super::object::ObjectReader;
use super::outline::classes;
use crate::art::{Body, TileBody};
use crate::error::Result;

/// By frame, for each tile that has any.
#[derive(Default)]
pub(super) struct TileShapes {
    pub objects: BTreeMap<u32, Vec<MapObject>>,
    pub bodies: BTreeMap<u32, TileBody>,
}

impl TileShapes {
    pub fn read(atlas: &mut Atlas<'_>, reader: &mut ObjectReader) -> Result<Self> {
        let mut all = Self::default();
        while let Some(Collision { frame, group, layout }) = atlas.collisions.pop() {
            let height = atlas.cuts[frame as usize].size.y as f32;
            let space = layout.map_or(Affine2::IDENTITY, |layout| {
                Affine2::from_translation(Vec2::Y * (height - layout.cell.y as f32)) * layout.object_space()
            });
            for element in group.children("object") {
                // A map can be drawn without them.
                match reader.read(element, &Gids::new(), atlas, space) {
                    Ok(read) => {
                        all.objects.entry(frame).or_default().push(read.object);
                        if let Some(Body::Shape(outline)) = read.body {
                            all.bodies.entry(frame).or_default().shapes.push(outline);
                        }
                    }
                    Err(error) => atlas.warnings.add(format!("a collision shape is left out: {error}")),
                }
            }
        }
        if reader.gaps.warnings().next().is_some() {
            atlas
                .warnings
                .add("a tile among the collision shapes of another is taken for a rectangle, and is no wall");
        }
        for (&frame, properties) in &atlas.properties {
            let classes = classes(atlas.classes.get(&frame).map_or("", String::as_str), properties);
            if !classes.is_empty() {
                all.bodies.entry(frame).or_default().classes = classes;
            }
        }
        Ok(all)
    }
}
