//! Holds a picture's floor to traced rays, so that no run is fast by leaving out lamps or shadows.

use bevy::math::bounding::{Aabb2d, BoundingCircle, RayCast2d};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::room::{AMBIENT, BULB, INTENSITY, Lamp, Room, Shape};
use super::sprites::floor_grey;
use crate::{Result, SIZE};

/// One pixel in this many is looked at. It shares no factor with the picture's width.
const STRIDE: usize = 53;
/// The rays from a pixel to each bulb.
const RAYS: u16 = 8;
/// The least and the most of the lamps' light, and of the shadows' depth, that a picture may show.
const ALLOWED: std::ops::RangeInclusive<f32> = 0.8..=1.2;

/// What a renderer means to do where lamps overlap.
#[derive(Clone, Copy)]
pub enum Overlap {
    Sum,
    /// Takes the brightest in each channel, after this gain.
    Brightest(f32),
}

/// The floor's light as a mix of what the rays found. A true picture has 1 of each, and no error.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Likeness {
    pub lamps: f32,
    pub shadows: f32,
    /// The RMS difference from the rays, over their RMS.
    pub error: f32,
    /// The floor's mean light.
    pub mean: f32,
}

/// The light on one channel of one pixel.
struct Sample {
    drawn: f32,
    unshadowed: f32,
    traced: f32,
}

type Placed = (Shape, Isometry2d);

impl Likeness {
    pub fn of(pixels: &[[u8; 3]], room: &Room, seconds: f32, overlap: Overlap) -> Self {
        let occluders = Vec::from_iter(room.occluders.iter().map(|it| (it.shape, it.pose(seconds))));
        let linear = |byte: u8| Srgba::gamma_function(f32::from(byte) / 255.0);
        let mut samples = Vec::new();
        for (index, bytes) in (0..).zip(pixels).step_by(STRIDE) {
            let pixel = uvec2(index % SIZE[0], index / SIZE[0]);
            let point = (pixel.as_vec2() + 0.5 - UVec2::from(SIZE).as_vec2() / 2.0) * vec2(1.0, -1.0);
            if occluders.iter().any(|(shape, pose)| pose.translation.distance(point) < shape.radius() + 1.0) {
                continue;
            }
            let floor = linear(floor_grey(pixel));
            let unshadowed = light_at(point, &room.lamps, &[], overlap);
            let traced = light_at(point, &room.lamps, &occluders, overlap);
            samples.extend((0..3).map(|channel| Sample {
                drawn: linear(bytes[channel]) / floor,
                unshadowed: unshadowed[channel],
                traced: traced[channel].min(1.0 / floor),
            }));
        }
        Self::fit(&samples)
    }

    /// By least squares, with a constant that takes up the ambient light and any haze of sparks.
    fn fit(samples: &[Sample]) -> Self {
        let (mut products, mut moments, mut squares) = (Mat3::ZERO, Vec3::ZERO, Vec2::ZERO);
        for &Sample { drawn, unshadowed, traced } in samples {
            let terms = vec3(unshadowed, traced - unshadowed, 1.0);
            products += Mat3::from_cols(terms * terms.x, terms * terms.y, terms);
            moments += terms * drawn;
            squares += vec2(drawn - traced, traced).powf(2.0);
        }
        let [lamps, shadows, _] = (products.inverse() * moments).to_array();
        Self { lamps, shadows, error: (squares.x / squares.y).sqrt(), mean: moments.z / samples.len() as f32 }
    }

    pub fn check(self) -> Result<()> {
        let Self { lamps, shadows, .. } = self;
        if ALLOWED.contains(&lamps) && ALLOWED.contains(&shadows) {
            return Ok(());
        }
        Err(format!("its picture has {lamps:.2} of the lamps' light and {shadows:.2} of the shadows").into())
    }
}

fn light_at(point: Vec2, lamps: &[Lamp], occluders: &[Placed], overlap: Overlap) -> Vec3 {
    let lights = lamps.iter().filter(|lamp| lamp.position.distance(point) < lamp.radius).map(|lamp| {
        let falloff = (1.0 - (lamp.position.distance(point) / lamp.radius).powi(2)).powi(2);
        lamp.color.to_vec3() * INTENSITY * falloff * visible_share(point, lamp.position, occluders)
    });
    match overlap {
        Overlap::Sum => lights.sum::<Vec3>() + AMBIENT,
        Overlap::Brightest(gain) => lights.map(|light| light * gain).fold(Vec3::splat(AMBIENT), Vec3::max),
    }
}

fn visible_share(point: Vec2, bulb: Vec2, occluders: &[Placed]) -> f32 {
    let across = (bulb - point).normalize_or(Vec2::X).perp() * BULB;
    let ends = (0..RAYS).map(|ray| bulb + across * (f32::from(2 * ray + 1) / f32::from(RAYS) - 1.0));
    ends.filter(|&end| !occluders.iter().any(|it| blocks(it, point, end))).count() as f32 / f32::from(RAYS)
}

fn blocks((shape, pose): &Placed, start: Vec2, end: Vec2) -> bool {
    let [start, end] = [start, end].map(|point| pose.inverse_transform_point(point));
    let Ok((direction, length)) = Dir2::new_and_length(end - start) else { return false };
    let ray = RayCast2d::new(start, direction, length);
    let hit = match *shape {
        Shape::Circle(circle) => ray.circle_intersection_at(&BoundingCircle::new(Vec2::ZERO, circle.radius)),
        Shape::Box(rectangle) => ray.aabb_intersection_at(&Aabb2d::new(Vec2::ZERO, rectangle.half_size)),
    };
    hit.is_some()
}
