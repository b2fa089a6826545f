//! What a stroke is coloured with: its particles' looks, its texture and its shader.

use glam::{Vec2, Vec3, Vec4};

use super::knot::Knot;
use crate::art::Palette;
use crate::effect::{Blend, Burst, Depth, Filter, Flipbook, Style};
use crate::shaders::SourceUniform;
use crate::shaders::billboard_look::{Resources, ramp_at};
use crate::shaders::constants::STROKE_TEXELS;
use crate::shaders::noise;
use crate::sim::random::{draw, hash, seed_stream, unit};
use crate::sim::state::SLACK;
use crate::sim::{Anchor, State};

/// A wider stroke, in pixels, is drawn at this radius.
const MAX_RADIUS: f32 = 1e5;

/// The picture that strokes are drawn in.
pub(crate) struct Canvas<'a> {
    pub source: SourceUniform,
    pub palette: Option<&'a Palette>,
    /// The pixels across a texel of the emission.
    pub low_res_side: f32,
}

impl Canvas<'_> {
    /// Whether this is the picture's margin, and a stroke gives it nothing. Mirrors `is_in_hole` in `shared/source.wgsl`.
    pub(super) fn leaves_out(&self, knots: &[Knot], burst: &Burst) -> bool {
        let SourceUniform { shrink, hole_center, hole, .. } = self.source;
        let Some(turn) = shrink.try_normalize() else { return false };
        let (back, widening) = (Vec2::new(turn.x, -turn.y), burst.taper.most() * (1.0 + burst.softness));
        let is_in_hole = |knot: &Knot| {
            (back.rotate(knot.at - hole_center).abs() + knot.radius * widening).cmplt(hole).all()
        };
        burst.depth == Depth::Overlay || burst.blend == Blend::Distort || knots.iter().all(is_in_hole)
    }

    /// A particle's place, width and colour. Mirrors `pose_of` in `blended/pose.wgsl`.
    pub(super) fn knot(&self, burst: &Burst, state: &State, anchor: &Anchor) -> Knot {
        let [color, curves] = ramp_at(burst, self.palette, state.share());
        let [growth, dissolve, glow, _] = curves.into();
        let unit = state.scale() * self.source.unit;
        let tinted = match burst.blend {
            Blend::Add => (color.truncate() * state.tint()).extend(0.0),
            Blend::Alpha => (color.truncate() * encode(state.tint())).extend(1.0),
            Blend::Distort => (color.truncate() * unit).extend(0.0),
        };
        let growth = if burst.style == Style::Arc { 1.0 } else { growth };
        Knot {
            at: self.source.offset + self.source.turn.rotate(state.position - self.source.anchor),
            radius: (state.width(burst) * growth * unit / 2.0).min(MAX_RADIUS),
            along: 0.0,
            paint: [
                tinted * color.w * state.twinkle(burst) * anchor.opacity(),
                Vec4::new(glow, state.share(), dissolve, 0.0),
            ],
        }
    }
}

/// What all the pixels of one stroke share. Its lengths are in device pixels.
pub(super) struct Header<'a> {
    pub burst: &'a Burst,
    pub resources: Resources<'a>,
    pub state: &'a State,
    /// Of its life.
    pub share: f32,
    /// In the burst's own units, and without growth or taper.
    pub width: f32,
    /// Whatever is random about it, and the ticks that it has scrolled for.
    pub seed: u32,
    pub ticks: f64,
    /// The length of its trunk, and the part of that which shows.
    pub length: f32,
    pub shown: [f32; 2],
    pub mitre: f32,
    /// The growth of an arc that goes all the way around, and whether all of that shows.
    pub loop_growth: Option<f32>,
    pub is_closed: bool,
}

impl Header<'_> {
    /// A `Stroke` of `blended/strokes.wgsl`.
    pub fn texels(&self, canvas: &Canvas<'_>) -> [Vec4; STROKE_TEXELS] {
        let Self { burst, state, seed, shown: [start, end], .. } = *self;
        let pixels = state.scale() * canvas.source.unit;
        let width = (self.width * pixels).clamp(1e-3, 2.0 * MAX_RADIUS);
        // The share of a tile at the start of what shows. In `f64`, it scrolls as smoothly after days.
        let phase = |tile: f32| {
            let way = f64::from(start) - self.ticks * f64::from(burst.scroll * pixels);
            (way / f64::from(tile)).rem_euclid(1.0) as f32
        };
        // A whole number of tiles leaves a loop with no seam. They grow with it, so that none is added on the way.
        let fitted = |tile: f32| {
            let count = |growth: f32| (self.length / growth.max(1e-6) / tile).round().max(1.0);
            self.loop_growth.map_or(tile, |growth| self.length / count(growth)).max(1e-3)
        };
        let (mut cell, mut tiling) = (Vec4::ZERO, Vec4::ZERO);
        if let Some(sheet) = self.resources.sheet {
            let tile =
                burst.tiling.map_or(fitted(width * sheet.aspect()), |tiles| (self.length / tiles).max(1e-3));
            cell = sheet.cell(self.frame_share(sheet.frame_count()), Vec2::new(tile, width));
            let enlargement = Vec2::new(tile / cell.z, width / cell.w).max(Vec2::ONE);
            let sharpness = if burst.filter == Filter::Nearest { enlargement } else { Vec2::ONE };
            tiling = Vec4::new(phase(tile), tile.recip(), sharpness.x, sharpness.y);
        }
        // As on a billboard, a radius spans about a quarter of the noise, but a thin stroke dissolves in longer pieces.
        let (noise_tile, lot) = (fitted((4.0 * width).max(48.0 * pixels)), draw(seed, seed_stream::NOISE));
        let level = (noise::SIDE as f32 / noise_tile).log2();
        let is_lit = burst.lit && burst.depth != Depth::Overlay;
        [
            Vec4::new(end - start, burst.softness, self.is_closed.into(), self.mitre),
            Vec4::new(
                self.resources.shader as f32,
                unit(draw(seed, seed_stream::USER)),
                canvas.source.unit,
                width / 2.0,
            ),
            cell,
            tiling,
            Vec4::new(unit(lot) + phase(noise_tile), unit(hash(lot)), noise_tile.recip(), level),
            Vec4::X * f32::from(is_lit),
        ]
    }

    /// Mirrors `frame_of` in `blended/sheet.wgsl`.
    fn frame_share(&self, count: u32) -> f32 {
        match self.burst.flipbook {
            Flipbook::Life if self.burst.style == Style::Ribbon => self.share,
            Flipbook::Life => self.state.share_at((self.state.age + SLACK) as f32),
            Flipbook::Random => unit(draw(self.seed, seed_stream::FRAME)),
            Flipbook::Ticks(each) => {
                (((self.ticks + 1e-3) / f64::from(each)).floor().rem_euclid(count.into()) as f32 + 0.5)
                    / count as f32
            }
        }
    }
}

/// Light as sRGB values.
fn encode(light: Vec3) -> Vec3 {
    light
        .map(|light| if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 })
}
