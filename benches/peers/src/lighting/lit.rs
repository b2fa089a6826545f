//! The room in bevy_lit, which floods a distance field from the occluders' meshes and marches rays through it.

use bevy::prelude::*;
use bevy_lit::prelude::*;

use super::room::{AMBIENT, INTENSITY, Room, Shape};
use super::sprites;
use crate::stage::Stage;

pub fn stage(room: &Room, texel: u32) -> Stage {
    let mut stage = sprites::stage(Lighting2dPlugin, room);
    stage.camera().insert((
        Lighting2dSettings {
            scale: 1.0 / texel as f32,
            // These are both faster than its defaults and nearer to the traced rays.
            raymarch: RaymarchSettings { sharpness: 10.0, jitter_contrib: 0.0, ..default() },
            // Otherwise the occluders' own sprites are dark.
            tint_occluders: true,
            ..default()
        },
        AmbientLight2d { intensity: AMBIENT, ..default() },
    ));
    let world = stage.world();
    for lamp in &room.lamps {
        let (color, outer_radius) = (lamp.color.into(), lamp.radius);
        let light = PointLight2d { color, intensity: INTENSITY, outer_radius, falloff: 0.0, ..default() };
        world.spawn((light, lamp.transform()));
    }
    // All are scaled copies of two meshes, which lets it batch them.
    let mut meshes = world.resource_mut::<Assets<Mesh>>();
    let (disc, square) = (meshes.add(Circle::new(1.0)), meshes.add(Rectangle::from_length(2.0)));
    for &occluder in &room.occluders {
        let (mesh, scale) = match occluder.shape {
            Shape::Circle(circle) => (disc.clone(), Vec2::splat(circle.radius)),
            Shape::Box(rectangle) => (square.clone(), rectangle.half_size),
        };
        let transform = Transform::from_scale(scale.extend(1.0));
        world.spawn((occluder, LightOccluder2d::default(), Mesh2d(mesh), transform));
    }
    stage
}
