//! The work that all three do: particles all over the picture, each alive for half a second.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Result, SIZE};

/// The least and the most, in frames at 60 Hz.
pub const LIFE: [u32; 2] = [24, 36];
pub const MEAN_LIFE: u32 = (LIFE[0] + LIFE[1]) / 2;
/// A spark's width, and its least and greatest length, in pixels.
pub const WIDTH: f32 = 1.6;
pub const LENGTH: [f32; 2] = [4.0, 6.0];
/// The side of a puff in pixels, and of its texture in texels.
pub const PUFF_SIDE: f32 = 16.0;
pub const PUFF_TEXELS: u32 = 32;
/// How far a renderer's own count of particles may be from what was asked.
const COUNT_ALLOWANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Mode {
    /// Additive streaks of 8 px²
    Sparks,
    /// Textured, turning, alpha-blended squares of 16 px
    Puffs,
}

impl Mode {
    pub fn name(self) -> &'static str {
        if self == Self::Sparks { "sparks" } else { "puffs" }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub mode: Mode,
    /// How many particles are alive.
    pub live: u32,
    pub bloom: bool,
}

impl Case {
    /// Room for the swings in the number alive.
    pub fn capacity(self) -> u32 {
        self.live + self.live / 10 + 64
    }

    pub fn births_a_frame(self) -> f64 {
        f64::from(self.live) / f64::from(MEAN_LIFE)
    }

    pub fn check_count(self, live: usize) -> Result<()> {
        if (live as f64 / f64::from(self.live) - 1.0).abs() > COUNT_ALLOWANCE {
            return Err(format!("it had {live} particles").into());
        }
        Ok(())
    }

    /// The work as a scene, whose effect is named `work`.
    pub fn scene(self) -> String {
        let (capacity, rate) = (self.capacity(), self.births_a_frame());
        let (bloom, middle) = (if self.bloom { 0.5 } else { 0.0 }, SIZE.map(|side| side / 2));
        let look = match self.mode {
            Mode::Sparks => format!("width = {WIDTH}"),
            Mode::Puffs => {
                format!("texture = 'puff.png'\nblend = 'alpha'\nspin = [1, 3]\nsize = {}", PUFF_SIDE / 2.0)
            }
        };
        // A streak is one tick of its path long, so speeds are lengths.
        format!(
            "size = {SIZE:?}
             bloom.intensity = {bloom}
             pool.capacity = {capacity}
             emitters = [{{ effect = 'work', position = {middle:?}, rate = {rate} }}]

             [[effects.work]]
             count = 1
             gradient = ['#ffc860', '#ff5900']
             area = {SIZE:?}
             speed = {LENGTH:?}
             life = {LIFE:?}
             drag = 0.999
             {look}"
        )
    }

    /// Writes the scene's file, with its texture beside it.
    pub fn write_scene(self, path: &Path) -> Result<()> {
        std::fs::write(path, self.scene())?;
        let file = std::fs::File::create(path.with_file_name("puff.png"))?;
        let mut encoder = png::Encoder::new(file, PUFF_TEXELS, PUFF_TEXELS);
        encoder.set_color(png::ColorType::Rgba);
        Ok(encoder.write_header()?.write_image_data(&puff_texels())?)
    }
}

/// A white cone of opacity, as the bytes of RGBA.
pub fn puff_texels() -> Vec<u8> {
    let from_middle = |texel: u32| (2 * texel + 1) as f32 / PUFF_TEXELS as f32 - 1.0;
    let texel = |x, y| [255, 255, 255, (255.0 - 255.0 * from_middle(x).hypot(from_middle(y))) as u8];
    (0..PUFF_TEXELS).flat_map(|y| (0..PUFF_TEXELS).flat_map(move |x| texel(x, y))).collect()
}

/// What one run prints, with the names that `emberlight bench --json` uses.
#[derive(Debug, Deserialize, Serialize)]
pub struct Timing {
    pub adapter: String,
    pub median_ms: f64,
    /// bevy_hanabi keeps no count.
    pub particles: Option<usize>,
}
