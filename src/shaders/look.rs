//! A burst's appearance, baked into one row of a texture for `shaders/sparks.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::art::Palette;
use crate::color::Color;
use crate::effect::{Burst, Style};

/// Samples over a life. The shader interpolates between them.
const RAMP: usize = 61;
/// The most straight pieces that a long trail is drawn in.
const MAX_PIECES: f32 = 16.0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    /// The burst's acceleration, the logarithm of its drag, and the ticks in a piece of its trail.
    path: [f32; 4],
    /// The style, the width, the pieces in the trail, and the twinkle.
    stroke: [f32; 4],
    /// The least and the most size.
    size: [f32; 4],
    /// Light, and the factor on the size.
    ramp: [[f32; 4]; RAMP],
}

impl Look {
    /// The width of the texture.
    pub const TEXELS: u32 = (size_of::<Self>() / 16) as u32;

    /// A slot is dark without a palette.
    pub fn new(burst: &Burst, palette: Option<&Palette>) -> Self {
        let pieces = Self::pieces(burst) as f32;
        let ramp = std::array::from_fn(|i| {
            let t = i as f32 / (RAMP - 1) as f32;
            let color = match (burst.gradient, burst.slot) {
                (Some(gradient), _) => gradient.at(t),
                (_, Some(slot)) => palette.map_or(Color::BLACK, |palette| palette.get(slot)),
                _ => burst.color,
            };
            let gain = burst.gain.at(t);
            let risen = if t < burst.fade_in { t / burst.fade_in } else { 1.0 };
            let shrunk = if burst.shrink && burst.style == Style::Dot { gain } else { 1.0 };
            (color.light() * burst.intensity * gain * risen).extend(burst.growth.at(t) * shrunk).into()
        });
        Self {
            path: [burst.acceleration[0], burst.acceleration[1], burst.drag.ln(), burst.trail / pieces],
            stroke: [burst.style as u32 as f32, burst.width, pieces, burst.twinkle],
            size: [burst.size.min, burst.size.max, 0.0, 0.0],
            ramp,
        }
    }

    /// How many marks a particle of this burst makes.
    pub fn pieces(burst: &Burst) -> u32 {
        if burst.style == Style::Streak { burst.trail.ceil().clamp(1.0, MAX_PIECES) as u32 } else { 1 }
    }
}
