//! What is lit: a paved floor, and a sprite for each occluder.

use bevy::prelude::*;
use fastrand::Rng;

use super::room::{Room, Shape, move_occluders};
use crate::SIZE;
use crate::stage::Stage;

/// The side of a paving stone in pixels, and of an occluder's texture in texels.
const STONE: u32 = 40;
const PROP: u32 = 32;

/// A stage with the room's sprites on it, and no lamps yet.
pub fn stage(plugin: impl Plugin, room: &Room) -> Stage {
    let mut stage = Stage::new(plugin);
    let floor = stage.add_image(
        SIZE,
        texels(SIZE, |pixel| {
            let grey = floor_grey(pixel);
            [grey, grey, grey, 255]
        }),
    );
    let barrel = stage.add_image([PROP; 2], prop([150, 165, 185], Vec2::length));
    let chest = stage.add_image([PROP; 2], prop([190, 150, 100], |place| place.abs().max_element()));
    let world = stage.world();
    world.spawn(Sprite::from_image(floor));
    for &occluder in &room.occluders {
        let (image, size) = match occluder.shape {
            Shape::Circle(circle) => (barrel.clone(), Vec2::splat(circle.diameter())),
            Shape::Box(rectangle) => (chest.clone(), rectangle.size()),
        };
        world.spawn((occluder, Sprite { image, custom_size: Some(size), ..default() }));
    }
    world.resource_mut::<Schedules>().add_systems(Update, move_occluders);
    stage
}

/// The floor's sRGB value. It has a texel for each pixel.
pub fn floor_grey(pixel: UVec2) -> u8 {
    let along = pixel + UVec2::X * (pixel.y / STONE % 2 * STONE / 2);
    let noise = |at: UVec2, most| Rng::with_seed(u64::from(at.y * SIZE[0] + at.x)).u8(..=most);
    let stone = if (along % STONE).min_element() < 2 { 125 } else { 145 + noise(along / STONE, 16) };
    stone + noise(pixel / 2, 6)
}

/// A shape with a darker rim. `distance` is 1 on its outline.
fn prop(color: [u8; 3], distance: fn(Vec2) -> f32) -> Vec<u8> {
    texels([PROP; 2], |texel| {
        let distance = distance((2 * texel + 1).as_vec2() / PROP as f32 - 1.0);
        let [red, green, blue] = color.map(|value| if distance > 0.78 { value - 50 } else { value });
        [red, green, blue, if distance > 1.0 { 0 } else { 255 }]
    })
}

fn texels([width, height]: [u32; 2], texel: impl Fn(UVec2) -> [u8; 4]) -> Vec<u8> {
    (0..width * height).flat_map(|index| texel(uvec2(index % width, index / width))).collect()
}
