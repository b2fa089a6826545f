//! The keys about lighting that do nothing beside a scene's other keys.

use super::document::Document;
use super::node::quoted;
use crate::light::{Lamp, Lighting, Occluder};

/// Each with what to write for it.
pub(super) fn idle_lighting(document: &Document) -> Vec<String> {
    let Document { lights, occluders, shadowless, .. } = document;
    let has_map_normals = document.map_normals.iter().any(|name| !name.is_empty());
    let Some(lighting) = document.lighting else {
        let keys = [
            ("`backdrop_normals` do", document.backdrop_normals.is_some()),
            ("`map_normals` do", has_map_normals),
            ("`unlit` does", !document.unlit.is_empty()),
            ("`shadowless` does", !shadowless.is_empty()),
            ("`occluders` do", !occluders.is_empty()),
        ];
        let given = keys.into_iter().filter(|&(_, is_given)| is_given);
        return given.map(|(key, _)| format!("{key} nothing without `[lighting]`")).collect();
    };
    let has_normals = document.backdrop_normals.is_some() || has_map_normals;
    let round =
        || lights.lamps.iter().zip(&lights.textures).filter(|(lamp, _)| lamp.cone == Lamp::DEFAULT.cone);
    let is_a_point =
        |it: &Occluder| it.points.is_empty() && it.radius == 0.0 || it.stretch == glam::Vec2::ZERO;
    let keys = [
        (has_normals && lighting.relief == 0.0, "normal maps do nothing with `relief = 0`"),
        (
            !has_normals && lighting.relief != Lighting::DEFAULT.relief,
            "`relief` needs a normal map: add `backdrop_normals` or `map_normals`",
        ),
        (
            !lighting.shadows && !occluders.is_empty(),
            "`occluders` do nothing with `shadows = false` in `[lighting]`",
        ),
        (
            occluders.iter().any(is_a_point),
            "an occluder has no size: write a `radius` or `points`, and a `stretch` that is not 0",
        ),
        (
            round().any(|(lamp, texture)| lamp.angle != 0.0 && texture.is_none()),
            "a light's `angle` turns only a `cone` or a `texture`",
        ),
        (
            round().any(|(lamp, _)| lamp.softness != Lamp::DEFAULT.softness),
            "a light's `softness` is only for a `cone`: for softer shadows, write `source_radius`",
        ),
    ];
    let not_solid = shadowless.iter().find(|layer| {
        !document.solid.contains(layer)
            && !document.solid_shapes.contains(layer)
            && document.solid_classes.is_empty()
    });
    let not_solid = not_solid
        .map(|layer| format!("{} is `shadowless`, but only `solid` layers cast shadows", quoted(layer)));
    keys.into_iter().filter(|&(is_idle, _)| is_idle).map(|(_, why)| why.into()).chain(not_solid).collect()
}
