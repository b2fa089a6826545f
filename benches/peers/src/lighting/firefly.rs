//! The room in bevy_firefly, which bins the occluders by their angle from each lamp, and draws each lamp over the
//! whole picture.

use bevy::prelude::*;
use bevy_firefly::prelude::*;

use super::room::{AMBIENT, BULB, INTENSITY, Room, Shape};
use super::sprites;
use crate::stage::Stage;

/// It keeps the brightest lamp where the others add them up. This gives its picture the same mean brightness.
pub const GAIN: f32 = 2.25;

pub fn stage(room: &Room, texel: u32) -> Stage {
    let mut stage = sprites::stage(FireflyPlugin, room);
    let lightmap_size = LightmapSize::Scaled(1.0 / texel as f32);
    stage.camera().insert(FireflyConfig { ambient_brightness: AMBIENT, lightmap_size, ..default() });
    let world = stage.world();
    for lamp in &room.lamps {
        let light = PointLight2d {
            color: lamp.color.into(),
            intensity: GAIN * INTENSITY,
            radius: lamp.radius,
            core: LightCore { radius: BULB, ..default() },
            ..default()
        };
        // Without `Visibility`, Bevy's culling may clear the plugin's list of lamps: the two run in no set order.
        world.spawn((light, lamp.transform(), Visibility::default()));
    }
    for &occluder in &room.occluders {
        let shape = match occluder.shape {
            Shape::Circle(circle) => Occluder2d::circle(circle.radius),
            Shape::Box(rectangle) => Occluder2d::rectangle(rectangle.size().x, rectangle.size().y),
        };
        world.spawn((occluder, shape));
    }
    stage
}
