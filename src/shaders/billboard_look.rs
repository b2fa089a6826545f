//! A burst's appearance as billboards, baked into one row of a texture: its named values, its sheet, and two ramps
//! over its life. Shaders read it through `generated/billboard_look`.

use glam::{Vec2, Vec3, Vec4};

use super::look::{Getter, Moment, RAMP_SAMPLES, declare_values, shares_of_life, shrinks};
use super::sheet::{self, Sheet};
use crate::art::Palette;
use crate::color::Color;
use crate::effect::{Align, Blend, Burst, Depth, Filter, Flipbook, Style};

/// Billboards and strokes are drawn in layers: one of light and one of matter at each depth, and one of distortion.
pub(crate) const LAYERS: usize = 2 * Depth::ALL.len() + 1;

pub(crate) fn layer_at(depth: Depth, blend: Blend) -> usize {
    if blend == Blend::Distort { LAYERS - 1 } else { 2 * depth as usize + blend as usize }
}

pub(crate) fn layer_of(burst: &Burst) -> usize {
    layer_at(burst.depth, burst.blend)
}

/// What a view has made of a burst's texture and shader.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub sheet: Option<&'a Sheet>,
    /// The number of its shader, counted from 1. It is 0 for none.
    pub shader: usize,
}

/// The fields of WGSL's `BillboardLook`. A shader loads only the texels of those that it uses, so those that are
/// used together stand together.
const VALUES: &[(&str, Getter)] = &[
    ("size_min", |burst| burst.size.min),
    ("size_max", |burst| burst.size.max),
    ("stretch_x", |burst| burst.stretch[0]),
    ("stretch_y", |burst| burst.stretch[1]),
    ("rotation_min", |burst| burst.rotation.min / 360.0),
    ("rotation_max", |burst| burst.rotation.max / 360.0),
    ("spin_min", |burst| burst.spin.min / 360.0),
    ("spin_max", |burst| burst.spin.max / 360.0),
    ("acceleration_x", |burst| burst.acceleration[0]),
    ("acceleration_y", |burst| burst.acceleration[1]),
    ("follows_velocity", |burst| (burst.align == Some(Align::Velocity)).into()),
    ("faces_outward", |burst| (burst.align == Some(Align::Outward)).into()),
    ("twinkle", |burst| burst.twinkle),
    ("frame_rate", |burst| if let Flipbook::Ticks(ticks) = burst.flipbook { ticks.recip() } else { 0.0 }),
    ("picks_frame", |burst| (burst.flipbook == Flipbook::Random).into()),
    ("is_nearest", |burst| (burst.filter == Filter::Nearest && burst.softness == 0.0).into()),
    ("style", |burst| burst.style as u32 as f32),
    ("softness", |burst| burst.softness),
    ("is_lit", |burst| (burst.lit && burst.depth != Depth::Overlay).into()),
    ("log_drag", |burst| burst.drag.ln()),
    ("width_min", |burst| burst.width.min),
    ("width_spread", |burst| burst.width.max - burst.width.min),
    ("trail", |burst| burst.trail),
    ("taper", |burst| 1.0 - burst.trail.ceil().max(1.0).recip()),
    ("sides", |burst| burst.sides as f32),
    ("notch", |burst| burst.notch),
    ("irregularity", |burst| burst.irregularity),
    ("is_billboard", |burst| burst.is_billboard().into()),
    ("reach", |burst| Footprint::of(burst).reach),
    ("area", |burst| Footprint::of(burst).area),
    ("stroke", |burst| Footprint::of(burst).stroke),
    ("longest_trail", |burst| Footprint::of(burst).longest_trail),
    ("layer", |burst| layer_of(burst) as f32),
    ("newest_behind", |burst| burst.is_newest_behind().into()),
    ("varies_in_color", |burst| burst.varies_in_color().into()),
    ("intensity", |burst| burst.intensity),
    ("end_size_min", |burst| burst.end_size.unwrap_or(burst.size).min),
    ("end_size_max", |burst| burst.end_size.unwrap_or(burst.size).max),
    ("end_rotation_min", |burst| burst.end_rotation.unwrap_or(burst.rotation).min / 360.0),
    ("end_rotation_max", |burst| burst.end_rotation.unwrap_or(burst.rotation).max / 360.0),
    ("has_end_size", |burst| burst.end_size.is_some().into()),
    ("has_end_rotation", |burst| burst.end_rotation.is_some().into()),
    ("fade_in", |burst| burst.fade_in),
];

/// Where the parts of a row begin.
pub(super) const BILLBOARD_SHADER: usize = VALUES.len().div_ceil(4);
/// How far red, green, blue and the gain may stray: at the spawn, and in the next texel at death.
pub(super) const BILLBOARD_VARIANCE: usize = BILLBOARD_SHADER + 1;
pub(super) const BILLBOARD_SHEET: usize = BILLBOARD_VARIANCE + 2;
pub(super) const BILLBOARD_LEVELS: usize = BILLBOARD_SHEET + sheet::HEADER_TEXELS;
pub(super) const BILLBOARD_RAMPS: usize = BILLBOARD_LEVELS + sheet::MAX_LEVELS;
/// The width of the texture.
const TEXELS: usize = BILLBOARD_RAMPS + 2 * RAMP_SAMPLES;

/// The most that a particle of a burst can cover, at a scale of 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    /// Its radius and its area, in world units.
    pub reach: f32,
    pub area: f32,
    /// The width of a stroke, in logical pixels.
    pub stroke: f32,
    /// The ticks of its velocity that a streak is long.
    pub longest_trail: f32,
}

impl Footprint {
    pub fn of(burst: &Burst) -> Self {
        let is = |style| burst.texture.is_none() && burst.style == style;
        let (stretch, growth) = (Vec2::from(burst.stretch) * (1.0 + burst.softness), burst.growth.most());
        let size = burst.size.max.max(burst.end_size.map_or(0.0, |end| end.max));
        let size = size * growth * if shrinks(burst) { burst.gain.most() } else { 1.0 };
        let shape =
            burst.sheet().map_or(Vec2::ONE, |(texture, frames)| sheet::radii(texture.image.size, frames));
        let radii = if is(Style::Streak) || is(Style::Splat) { Vec2::ZERO } else { size * shape * stretch };
        let width = if is(Style::Streak) { burst.width.max * growth } else { burst.width.max };
        Self {
            reach: radii.length() + if is(Style::Hard) { stretch.length() } else { 0.0 },
            area: 4.0 * radii.element_product(),
            stroke: stretch.max_element() * if is(Style::Streak) || is(Style::Ring) { width } else { 1.0 },
            longest_trail: if is(Style::Streak) { burst.trail * burst.pace.most() * stretch.x } else { 0.0 },
        }
    }
}

pub(crate) fn bake(burst: &Burst, palette: Option<&Palette>, resources: Resources<'_>) -> [[f32; 4]; TEXELS] {
    let mut row = [[0.0; 4]; TEXELS];
    for (value, (_, get)) in row.as_flattened_mut().iter_mut().zip(VALUES) {
        *value = get(burst);
    }
    row[BILLBOARD_SHADER][0] = resources.shader as f32;
    row[BILLBOARD_VARIANCE] = srgb(burst.color_variance).extend(burst.gain_variance).into();
    row[BILLBOARD_VARIANCE + 1] = srgb(burst.end_color_variance).extend(burst.end_gain_variance).into();
    for (texel, value) in
        row[BILLBOARD_SHEET..].iter_mut().zip(resources.sheet.into_iter().flat_map(Sheet::texels))
    {
        *texel = value.into();
    }
    for (pair, t) in row[BILLBOARD_RAMPS..].as_chunks_mut().0.iter_mut().zip(shares_of_life()) {
        *pair = ramp_at(burst, palette, t).map(Vec4::into);
    }
    row
}

/// At a share of life: the colour and the gain; and then the growth, dissolve, glow and pace.
pub(crate) fn ramp_at(burst: &Burst, palette: Option<&Palette>, t: f32) -> [Vec4; 2] {
    let Moment { color, gain, growth } = Moment::of(burst, palette, t);
    let alpha = if burst.heeds_alpha() { f32::from(color.a) / 255.0 } else { 1.0 };
    let rgb = match burst.blend {
        Blend::Add => color.light() * burst.intensity,
        Blend::Alpha => srgb(color),
        Blend::Distort => Vec3::splat(burst.intensity),
    };
    let curves =
        Vec4::new(growth, burst.dissolve.at(t), burst.glow.at(t) * burst.intensity, burst.pace.at(t));
    [rgb.extend(gain * alpha), curves]
}

fn srgb(color: Color) -> Vec3 {
    Vec3::from([color.r, color.g, color.b].map(f32::from)) / 255.0
}

pub(super) fn wgsl() -> String {
    declare_values("BillboardLook", "billboard_look_of", "billboard_looks", VALUES)
        + "fn billboard_texel(kind: u32, index: u32) -> vec4f { return textureLoad(billboard_looks, vec2u(index, kind), 0); }"
}
