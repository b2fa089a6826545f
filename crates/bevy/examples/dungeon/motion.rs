//! What moves. Lamps, occluders and effects only follow their transforms.

use bevy::prelude::*;
use bevy_emberlight::prelude::*;

use crate::canvas::noise;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (spin, sway, flicker));
}

/// Turns at this many radians a second.
#[derive(Component)]
pub struct Spin(pub f32);

/// Looks from side to side of an angle.
#[derive(Component)]
pub struct Sway {
    pub middle: f32,
    pub reach: f32,
}

/// Wavers about this intensity.
#[derive(Component, Clone)]
pub struct Flicker(pub f32);

fn spin(time: Res<Time>, mut things: Query<(&Spin, &mut Transform)>) {
    for (Spin(speed), mut transform) in &mut things {
        transform.rotate_z(speed * time.delta_secs());
    }
}

fn sway(time: Res<Time>, mut things: Query<(&Sway, &mut Transform)>) {
    for (Sway { middle, reach }, mut transform) in &mut things {
        transform.rotation = Quat::from_rotation_z(middle + reach * time.elapsed_secs().sin());
    }
}

fn flicker(time: Res<Time>, mut lamps: Query<(&Flicker, &GlobalTransform, &mut Lamp2d)>) {
    for (Flicker(intensity), place, mut lamp) in &mut lamps {
        let draught = noise(place.translation().xy() + Vec2::X * 7.0 * time.elapsed_secs_wrapped());
        lamp.intensity = intensity * (0.85 + 0.3 * draught);
    }
}
