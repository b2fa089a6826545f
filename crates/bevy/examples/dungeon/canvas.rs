//! Paints an image and its normal map from a function that gives a colour and a height.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_emberlight::NormalMap;

pub const TEXELS_A_UNIT: f32 = 2.0;

/// The surface at a point.
#[derive(Clone, Copy)]
pub struct Texel {
    /// sRGB values.
    pub color: Vec3,
    pub alpha: f32,
    /// In world units.
    pub height: f32,
}

impl Texel {
    pub const CLEAR: Self = Self { color: Vec3::ZERO, alpha: 0.0, height: 0.0 };

    pub fn new(color: Vec3, height: f32) -> Self {
        Self { color, alpha: 1.0, height }
    }

    /// Lays `top` over this, wherever `depth`, the distance inside its outline, is positive.
    pub fn under(self, top: Self, depth: f32) -> Self {
        let cover = (depth * TEXELS_A_UNIT + 0.5).clamp(0.0, 1.0);
        let alpha = self.alpha.lerp(1.0, cover);
        let color = self.color.lerp(top.color, cover / alpha.max(1e-3));
        Self { color, alpha, height: self.height.lerp(top.height, cover) }
    }
}

/// A sprite and its relief.
#[derive(Bundle, Clone)]
pub struct Art {
    pub sprite: Sprite,
    normal_map: NormalMap,
}

impl Art {
    /// A square `side` units wide. `paint` is given points from its middle, with y up.
    pub fn paint(images: &mut Assets<Image>, side: f32, paint: impl Fn(Vec2) -> Texel) -> Self {
        let count = (side * TEXELS_A_UNIT) as usize;
        let texels: Vec<_> = points(count).map(|point| paint(point * side / 2.0)).collect();
        let height = |x: usize, row: usize| texels[row % count * count + x % count].height;
        let normals = (0..count * count).map(|i| {
            let (x, row) = (i % count + count, i / count + count);
            let slope =
                vec2(height(x + 1, row) - height(x - 1, row), height(x, row - 1) - height(x, row + 1));
            ((-slope * TEXELS_A_UNIT / 2.0).extend(1.0).normalize() * 0.5 + 0.5).extend(1.0)
        });
        let colors = texels.iter().map(|texel| texel.color.extend(texel.alpha));
        let image = images.add(square(count, TextureFormat::Rgba8UnormSrgb, colors));
        Self {
            sprite: Sprite { image, custom_size: Some(Vec2::splat(side)), ..default() },
            normal_map: NormalMap(images.add(square(count, TextureFormat::Rgba8Unorm, normals))),
        }
    }
}

/// An image for a lamp. `paint` is given points from -1 to 1.
pub fn slide(count: usize, paint: impl Fn(Vec2) -> Vec3) -> Image {
    square(count, TextureFormat::Rgba8UnormSrgb, points(count).map(|point| paint(point).extend(1.0)))
}

fn points(count: usize) -> impl Iterator<Item = Vec2> {
    let along = move |i: usize| (2 * i + 1) as f32 / count as f32 - 1.0;
    (0..count * count).map(move |i| vec2(along(i % count), -along(i / count)))
}

fn square(count: usize, format: TextureFormat, texels: impl Iterator<Item = Vec4>) -> Image {
    let size = Extent3d { width: count as u32, height: count as u32, ..default() };
    let bytes = texels.flat_map(|texel| texel.to_array().map(|it| (it * 255.0).round() as u8)).collect();
    Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::RENDER_WORLD)
}

/// A number from 0 to 1 for each cell of a grid.
pub fn random(x: i32, y: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77) ^ 0x2c1b_3c6d;
    bits = (bits ^ bits >> 15).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with a bump to a unit.
pub fn noise(point: Vec2) -> f32 {
    let (x, y) = (point.x.floor() as i32, point.y.floor() as i32);
    let (across, up) = (ramp(0.0, 1.0, point.x - x as f32), ramp(0.0, 1.0, point.y - y as f32));
    let row = |y| random(x, y).lerp(random(x + 1, y), across);
    row(y).lerp(row(y + 1), up)
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
