//! A lamp on the field: where it shines, and what `lighting/lamps.wgsl` reads of it.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, UVec2, Vec2, Vec4};

use super::field::Field;
use super::walls::Walls;
use crate::effect::{Style, Texture};
use crate::frame::Frame;
use crate::light::Lamp;
use crate::shaders::constants::{LAMP_TEXELS, LAMP_TILE_TEXELS, MASK_ATLAS_SIDE};
use crate::shaders::look::Moment;

/// A lamp's own radius in cells, which sets how soft the shadows of walls are.
const BULB: f64 = 0.25;
/// With walls, a texel counts once more for every so many cells between its lamp and the farthest texel.
const CELLS_TO_A_TEXEL: f32 = 8.0;

/// A frame's own lamps, and then its particles that are lamps.
pub(super) fn lamps_of<'a>(frame: &Frame<'a>) -> impl Iterator<Item = (Lamp, Option<&'a Texture>)> {
    let particles = frame.all_pools().flat_map(|pool| pool.read_where(|burst| burst.style == Style::Lamp));
    frame.all_lamps().chain(particles.map(|(burst, state, anchor)| {
        let Moment { color, gain, growth } = Moment::of(burst, frame.palette, state.share());
        let lamp = Lamp {
            position: state.position,
            angle: burst.texture.as_ref().map_or(0.0, |_| state.axis(burst, &anchor).to_angle().to_degrees()),
            radius: state.size(burst) * growth,
            color,
            intensity: burst.intensity * gain * state.twinkle(burst) * f32::from(color.a) / 255.0,
            tint: state.tint(),
            ..Lamp::DEFAULT
        };
        (lamp, burst.texture.as_ref())
    }))
}

pub(super) fn tile_count(field: &Field) -> UVec2 {
    field.size().map(|texels| texels.div_ceil(LAMP_TILE_TEXELS))
}

#[derive(Clone, Debug)]
pub(super) struct PlacedLamp {
    pub lamp: Lamp,
    pub texture: Option<Texture>,
    /// In texels.
    pub center: Vec2,
    /// The world units to its farthest light.
    pub reach: f32,
    /// The first tile of its bounding box in the field, and one past the last.
    pub tiles: [UVec2; 2],
    /// Its own radius among the walls, in cells. `None` if no wall stops it.
    wall_bulb: Option<f32>,
}

impl PlacedLamp {
    /// `None` if it lights nothing of the field.
    pub fn new(lamp: Lamp, texture: Option<&Texture>, field: &Field, walls: Option<&Walls>) -> Option<Self> {
        let mut center = field.texels_from_world().transform_point2(lamp.position.as_dvec2());
        let reach = lamp.radius * texture.map_or(1.0, |texture| proportions(texture).length());
        let outside = (center.clamp(DVec2::ZERO, field.size().as_dvec2()) - center) * field.texel;
        let too_small = f64::from(reach) < 0.01 * field.texel.min_element();
        let is_dark = lamp.light().max_element() == 0.0 || lamp.cone == 0.0;
        if outside.length() >= reach.into() || too_small || is_dark {
            return None;
        }
        let mut wall_bulb = None;
        if let Some(walls) = walls.filter(|_| lamp.shadows) {
            let (offset, cell) = (walls.offset(field), field.wall_texels());
            let (open, clearance) = walls.nearest_open((center + offset) / cell, field.face_cells())?;
            // The bulb shrinks near a wall, which would otherwise hide a part of it.
            (center, wall_bulb) = (open * cell - offset, Some(BULB.min(clearance / 2.0) as f32));
        }
        let center = center.as_vec2();
        let [middle, half] = [center, reach / field.texel.as_vec2()].map(|it| it / LAMP_TILE_TEXELS as f32);
        let end = (middle + half).ceil().as_uvec2().min(tile_count(field));
        let tiles = [(middle - half).as_uvec2().min(end), end];
        Some(Self { lamp, texture: texture.cloned(), center, reach, tiles, wall_bulb })
    }

    /// The top left of its bounding box, and its size, in texels.
    pub fn footprint(&self) -> [UVec2; 2] {
        [self.tiles[0], self.tiles[1] - self.tiles[0]].map(|tiles| tiles * LAMP_TILE_TEXELS)
    }

    pub fn has_cone(&self) -> bool {
        self.lamp.cone < 360.0
    }

    pub fn is_stopped_by_walls(&self) -> bool {
        self.wall_bulb.is_some()
    }

    /// Whether any of its light falls on a tile.
    pub fn reaches(&self, tile: UVec2, field: &Field) -> bool {
        let texel = field.texel.as_vec2();
        let [first, end] =
            [tile, tile + 1].map(|it| ((it * LAMP_TILE_TEXELS).as_vec2() - self.center) * texel);
        if Vec2::ZERO.clamp(first, end).length_squared() >= self.reach * self.reach {
            return false;
        }
        // A cone's edge is smoothed over a texel.
        let (middle, radius) = (first.midpoint(end), (first.distance(end) + 2.0 * texel.max_element()) / 2.0);
        let off_axis = || self.direction().angle_to(middle).abs() - (radius / middle.length()).asin();
        !self.has_cone() || middle.length() <= radius || off_axis() < self.half_cone()
    }

    /// The work of lighting it, in texels.
    pub fn cost(&self, field: &Field, walls: Option<&Walls>) -> f32 {
        let [first, size] = self.footprint().map(|it| it.as_vec2());
        let cells = (self.center - first).max(first + size - self.center) / field.wall_texels().as_vec2();
        let walls = walls.filter(|_| self.is_stopped_by_walls());
        let walked = walls.map_or(0.0, |walls| cells.min(walls.size().as_vec2()).max_element());
        size.element_product() * (1.0 + walked / CELLS_TO_A_TEXEL)
    }

    /// `mask` is the top left of its shadows in their atlas. The first two texels are all that a round lamp on flat art needs.
    pub fn record(&self, mask: Option<UVec2>) -> [Vec4; LAMP_TEXELS as usize] {
        let Lamp { radius, height, softness, .. } = self.lamp;
        let half = self.half_cone();
        // The soft edges narrow as they meet behind the lamp, so that a cone opens smoothly to a circle.
        let cone = if self.has_cone() {
            Vec2::new(half, softness * half.min(3.0 * (PI - half)))
        } else {
            Vec2::new(4.0 * TAU, 0.0)
        };
        let to_mask = mask.map(|mask| (mask + MASK_ATLAS_SIDE - self.footprint()[0]).as_vec2());
        let to_mask = to_mask.map_or(-1.0, |way| way.x + way.y * 2.0 * MASK_ATLAS_SIDE as f32);
        [
            Vec4::from((self.center, radius.recip(), self.wall_bulb.unwrap_or(-1.0))),
            self.lamp.light().extend(to_mask),
            Vec4::from((self.direction(), cone)),
            Vec4::from((self.texture.as_ref().map_or(Vec2::ONE, proportions), height, 0.0)),
        ]
    }

    fn direction(&self) -> Vec2 {
        Vec2::from_angle((self.lamp.angle % 360.0).to_radians())
    }

    fn half_cone(&self) -> f32 {
        self.lamp.cone.to_radians() / 2.0
    }
}

/// A texture's sides, as shares of the longer.
fn proportions(texture: &Texture) -> Vec2 {
    texture.image.size.as_vec2() / texture.image.size.max_element() as f32
}
