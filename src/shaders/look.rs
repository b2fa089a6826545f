//! A burst's appearance, baked into one row of a texture: first its named values, and then a ramp over
//! its life. Shaders read it through `generated/look`.

use crate::art::Palette;
use crate::color::Color;
use crate::effect::{Burst, Style};

/// Samples over a life. The shader interpolates between them.
pub(super) const RAMP_SAMPLES: usize = 61;
/// The most straight pieces that a long trail is drawn in.
const MAX_PIECES: f32 = 16.0;

type Getter = fn(&Burst) -> f32;

/// The fields of WGSL's `Look`. A shader loads only the texels of those that it uses.
const VALUES: &[(&str, Getter)] = &[
    ("acceleration_x", |burst| burst.acceleration[0]),
    ("acceleration_y", |burst| burst.acceleration[1]),
    ("log_drag", |burst| burst.drag.ln()),
    ("piece_ticks", |burst| burst.trail / pieces(burst) as f32),
    ("style", |burst| burst.style as u32 as f32),
    ("width", |burst| burst.width),
    ("pieces", |burst| pieces(burst) as f32),
    ("twinkle", |burst| burst.twinkle),
    ("size_min", |burst| burst.size.min),
    ("size_max", |burst| burst.size.max),
];

const RAMP_START: usize = VALUES.len().div_ceil(4);
/// The width of the texture.
pub(crate) const TEXELS: usize = RAMP_START + RAMP_SAMPLES;

/// How many marks a particle of this burst makes.
pub(crate) fn pieces(burst: &Burst) -> u32 {
    if burst.style == Style::Streak { burst.trail.ceil().clamp(1.0, MAX_PIECES) as u32 } else { 1 }
}

/// A slot is dark without a palette.
pub(crate) fn bake(burst: &Burst, palette: Option<&Palette>) -> [[f32; 4]; TEXELS] {
    let mut row = [[0.0; 4]; TEXELS];
    for (value, (_, get)) in row.as_flattened_mut().iter_mut().zip(VALUES) {
        *value = get(burst);
    }
    for (i, sample) in row[RAMP_START..].iter_mut().enumerate() {
        *sample = ramp_at(burst, palette, i as f32 / (RAMP_SAMPLES - 1) as f32);
    }
    row
}

/// The light, and the factor on the size, at a share `t` of life.
fn ramp_at(burst: &Burst, palette: Option<&Palette>, t: f32) -> [f32; 4] {
    let color = match (burst.gradient, burst.slot) {
        (Some(gradient), _) => gradient.at(t),
        (_, Some(slot)) => palette.map_or(Color::BLACK, |palette| palette.get(slot)),
        _ => burst.color,
    };
    let gain = burst.gain.at(t);
    let risen = if t < burst.fade_in { t / burst.fade_in } else { 1.0 };
    let shrunk = if burst.shrink && burst.style == Style::Dot { gain } else { 1.0 };
    (color.light() * burst.intensity * gain * risen).extend(burst.growth.at(t) * shrunk).into()
}

pub(super) fn wgsl() -> String {
    let fields = String::from_iter(VALUES.iter().map(|(name, _)| format!("{name}: f32, ")));
    let load = |texel| format!("let texel_{texel} = textureLoad(looks, vec2u({texel}u, kind), 0); ");
    let loads = String::from_iter((0..RAMP_START).map(load));
    let values = String::from_iter((0..VALUES.len()).map(|i| format!("texel_{}[{}], ", i / 4, i % 4)));
    format!(
        "@group(0) @binding(1) var looks: texture_2d<f32>;
struct Look {{ {fields}}}
fn look_of(kind: u32) -> Look {{ {loads}return Look({values}); }}
fn ramp_sample(kind: u32, index: u32) -> vec4f {{ return textureLoad(looks, vec2u({RAMP_START}u + index, kind), 0); }}"
    )
}
