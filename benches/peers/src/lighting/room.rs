//! The work that all three do: still lamps over a floor, among occluders that move in every frame.

use std::f32::consts::TAU;

use bevy::prelude::*;
use fastrand::Rng;

use crate::SIZE;

pub const LAMPS: usize = 100;
pub const OCCLUDERS: usize = 100;
pub const AMBIENT: f32 = 0.05;
/// The radius of a lamp itself, which makes its shadows soft.
pub const BULB: f32 = 4.0;
/// About seven lamps reach each pixel, and at this strength the floor is not clipped.
pub const INTENSITY: f32 = 0.5;

const SEED: u64 = 1;
const LAMP_RADIUS: [f32; 2] = [100.0, 200.0];
/// A circle's radius, or half a side of a box.
const HALF_SIZE: [f32; 2] = [7.0, 16.0];
/// The radius of an occluder's round path.
const ORBIT: f32 = 12.0;

/// In Bevy's world, where a unit is a pixel and the origin is the picture's middle.
pub struct Room {
    pub lamps: Vec<Lamp>,
    pub occluders: Vec<Occluder>,
}

/// Its light is `color × INTENSITY × (1 − (distance / radius)²)²`, a curve that all three have.
pub struct Lamp {
    pub position: Vec2,
    pub radius: f32,
    pub color: LinearRgba,
}

#[derive(Clone, Copy, Component)]
pub struct Occluder {
    pub shape: Shape,
    home: Vec2,
    phase: f32,
    /// Radians a second, along its path and about its own middle.
    speed: f32,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Circle(Circle),
    Box(Rectangle),
}

impl Room {
    /// No occluder ever covers a lamp, as each renderer has its own idea of what should happen then.
    pub fn new() -> Self {
        let rng = &mut Rng::with_seed(SEED);
        let mut room = Self { lamps: Vec::new(), occluders: Vec::new() };
        while room.occluders.len() < OCCLUDERS {
            let new = Occluder::random(rng, room.occluders.len().is_multiple_of(2));
            if room.is_clear(new.home, new.shape.radius()) {
                room.occluders.push(new);
            }
        }
        while room.lamps.len() < LAMPS {
            let color = Color::hsv(360.0 * rng.f32(), 0.65, 1.0).into();
            let new = Lamp { position: anywhere(rng), radius: between(rng, LAMP_RADIUS), color };
            if room.is_clear(new.position, 2.0 * BULB) {
                room.lamps.push(new);
            }
        }
        room
    }

    fn is_clear(&self, point: Vec2, margin: f32) -> bool {
        self.occluders.iter().all(|it| it.home.distance(point) > ORBIT + it.shape.radius() + margin)
    }
}

impl Lamp {
    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.position.extend(0.0))
    }
}

impl Occluder {
    fn random(rng: &mut Rng, is_round: bool) -> Self {
        let half_size = vec2(between(rng, HALF_SIZE), between(rng, HALF_SIZE));
        let shape = if is_round {
            Shape::Circle(Circle::new(half_size.x))
        } else {
            Shape::Box(Rectangle { half_size })
        };
        let speed = between(rng, [1.0, 3.0]) * if rng.bool() { 1.0 } else { -1.0 };
        Self { shape, home: anywhere(rng), phase: TAU * rng.f32(), speed }
    }

    pub fn pose(&self, seconds: f32) -> Isometry2d {
        let turn = Rot2::radians(self.phase + self.speed * seconds);
        Isometry2d::new(self.home + turn * Vec2::X * ORBIT, turn)
    }
}

impl Shape {
    /// Of the circle around it.
    pub fn radius(self) -> f32 {
        match self {
            Self::Circle(circle) => circle.radius,
            Self::Box(rectangle) => rectangle.half_size.length(),
        }
    }
}

/// Places every entity that has an [`Occluder`], above the floor.
pub fn move_occluders(time: Res<Time>, mut occluders: Query<(&Occluder, &mut Transform)>) {
    for (occluder, mut transform) in &mut occluders {
        let pose = occluder.pose(time.elapsed_secs());
        transform.translation = pose.translation.extend(1.0);
        transform.rotation = Quat::from_rotation_z(pose.rotation.as_radians());
    }
}

fn between(rng: &mut Rng, [least, most]: [f32; 2]) -> f32 {
    least.lerp(most, rng.f32())
}

fn anywhere(rng: &mut Rng) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) - 0.5) * UVec2::from(SIZE).as_vec2()
}
