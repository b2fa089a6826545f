//! A burst's appearance as marks, baked into one row of a texture: first its named values, and then a ramp over
//! its life. Shaders read it through `generated/look`.

use crate::art::Palette;
use crate::color::Color;
use crate::effect::{Burst, Depth, Style};

/// Samples over a life. The shader interpolates between them, so a key at any 240th of a life is met exactly.
pub(super) const RAMP_SAMPLES: usize = 241;
/// The most straight pieces that a long trail is drawn in.
const MAX_PIECES: f32 = 16.0;

pub(super) type Getter = fn(&Burst) -> f32;

/// The fields of WGSL's `Look`. A shader loads only the texels of those that it uses.
const VALUES: &[(&str, Getter)] = &[
    ("acceleration_x", |burst| burst.acceleration[0]),
    ("acceleration_y", |burst| burst.acceleration[1]),
    ("log_drag", |burst| burst.drag.ln()),
    ("piece_ticks", |burst| burst.trail / pieces(burst) as f32),
    ("width_min", |burst| burst.width.min),
    ("width_spread", |burst| burst.width.max - burst.width.min),
    ("pieces", |burst| pieces(burst) as f32),
    ("twinkle", |burst| burst.twinkle),
    ("size_min", |burst| burst.size.min),
    ("size_max", |burst| burst.size.max),
    ("style", |burst| burst.style as u32 as f32),
];

const RAMP_START: usize = VALUES.len().div_ceil(4);
/// The width of the texture.
const TEXELS: usize = RAMP_START + RAMP_SAMPLES;

/// How many marks a particle of this burst makes.
pub(crate) fn pieces(burst: &Burst) -> u32 {
    if burst.style == Style::Streak { burst.trail.ceil().clamp(1.0, MAX_PIECES) as u32 } else { 1 }
}

/// The depth at which its particles are marks. `None` if they are not.
pub(crate) fn depth_of_marks(burst: &Burst) -> Option<Depth> {
    burst.is_mark().then_some(burst.depth)
}

/// The row for the marks of one depth, in which any other burst is dark.
pub(crate) fn bake(burst: &Burst, palette: Option<&Palette>, depth: Depth) -> [[f32; 4]; TEXELS] {
    let mut row = [[0.0; 4]; TEXELS];
    for (value, (_, get)) in row.as_flattened_mut().iter_mut().zip(VALUES) {
        *value = get(burst);
    }
    if depth_of_marks(burst) == Some(depth) {
        for (sample, t) in row[RAMP_START..].iter_mut().zip(shares_of_life()) {
            let Moment { color, gain, growth } = Moment::of(burst, palette, t);
            *sample = (color.light() * burst.intensity * gain).extend(growth).into();
        }
    }
    row
}

/// Those at which a ramp is sampled.
pub(super) fn shares_of_life() -> impl Iterator<Item = f32> {
    (0..RAMP_SAMPLES).map(|i| i as f32 / (RAMP_SAMPLES - 1) as f32)
}

/// How a particle looks at one share of its life.
pub(crate) struct Moment {
    pub color: Color,
    pub gain: f32,
    /// The factor on its size.
    pub growth: f32,
}

impl Moment {
    /// A slot is black without a palette.
    pub fn of(burst: &Burst, palette: Option<&Palette>, t: f32) -> Self {
        let color = match (&burst.gradient, burst.slot) {
            (Some(gradient), _) => gradient.at(t),
            (_, Some(slot)) => palette.map_or(Color::BLACK, |palette| palette.get(slot)),
            _ => burst.color,
        };
        let gain = burst.gain.at(t);
        let risen = if t < burst.fade_in { t / burst.fade_in } else { 1.0 };
        Self {
            color,
            gain: gain * risen,
            growth: burst.growth.at(t) * if shrinks(burst) { gain } else { 1.0 },
        }
    }
}

pub(super) fn shrinks(burst: &Burst) -> bool {
    burst.shrink && burst.style == Style::Dot && burst.texture.is_none()
}

/// Declares a struct of values, and a function that loads it from the start of a row of the texture `table`.
pub(super) fn declare_values(name: &str, function: &str, table: &str, values: &[(&str, Getter)]) -> String {
    let fields = String::from_iter(values.iter().map(|(name, _)| format!("{name}: f32, ")));
    let load = |texel| format!("let texel_{texel} = textureLoad({table}, vec2u({texel}u, kind), 0); ");
    let loads = String::from_iter((0..values.len().div_ceil(4)).map(load));
    let values = String::from_iter((0..values.len()).map(|i| format!("texel_{}[{}], ", i / 4, i % 4)));
    format!(
        "@group(0) @binding(1) var {table}: texture_2d<f32>;
struct {name} {{ {fields}}}
fn {function}(kind: u32) -> {name} {{ {loads}return {name}({values}); }}
"
    )
}

pub(super) fn wgsl() -> String {
    let load = format!("return textureLoad(looks, vec2u({RAMP_START}u + index, kind), 0);");
    declare_values("Look", "look_of", "looks", VALUES)
        + &format!("fn ramp_sample(kind: u32, index: u32) -> vec4f {{ {load} }}")
}
