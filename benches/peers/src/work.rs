//! The work that all three do: sparks of 8 px² all over the picture, each alive for half a second.

use serde::{Deserialize, Serialize};

pub const SIZE: [u32; 2] = [1280, 720];
/// The least and the most, in frames at 60 Hz.
pub const LIFE: [u32; 2] = [24, 36];
pub const MEAN_LIFE: u32 = (LIFE[0] + LIFE[1]) / 2;
/// A spark's width, and its least and greatest length, in pixels.
pub const WIDTH: f32 = 1.6;
pub const LENGTH: [f32; 2] = [4.0, 6.0];

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Case {
    /// How many sparks are alive
    pub sparks: u32,
    #[arg(long)]
    pub bloom: bool,
}

impl Case {
    /// Room for the swings in the number alive.
    pub fn capacity(self) -> u32 {
        self.sparks + self.sparks / 10 + 64
    }

    /// The work as a scene file. A streak is one tick of its path long, so speeds are lengths.
    pub fn scene(self) -> String {
        let (capacity, rate) = (self.capacity(), f64::from(self.sparks) / f64::from(MEAN_LIFE));
        let (bloom, middle) = (if self.bloom { 0.5 } else { 0.0 }, SIZE.map(|side| side / 2));
        format!(
            "size = {SIZE:?}
             bloom.intensity = {bloom}
             pool.capacity = {capacity}
             emitters = [{{ effect = 'spark', position = {middle:?}, rate = {rate} }}]

             [[effects.spark]]
             count = 1
             gradient = ['#ffc860', '#ff5900']
             area = {SIZE:?}
             width = {WIDTH}
             speed = {LENGTH:?}
             life = {LIFE:?}
             drag = 0.999"
        )
    }
}

/// What one run prints, with the names that `emberlight bench --json` uses.
#[derive(Debug, Deserialize, Serialize)]
pub struct Timing {
    pub adapter: String,
    pub median_ms: f64,
    /// bevy_hanabi keeps no count.
    pub particles: Option<usize>,
}
