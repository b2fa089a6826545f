//! The halo around light.

use crate::effect::parameters::parameters;

parameters! {
    /// A halo made from the light alone, with no threshold. It keeps its share of the picture at any
    /// resolution.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Bloom {
        Light {
            /// The halo's energy over that of the light. At 0 there is none, at no cost.
            intensity, with_intensity: f32 = 0.5, in 0.0..=100.0;
            /// From 0, a tight glow, to 1, a wide haze.
            spread, with_spread: f32 = 0.5, in 0.0..=1.0;
        }
    }
}

impl Bloom {
    /// No halo, at no cost.
    pub const OFF: Self = Self::new(0.0);

    /// A halo that adds `intensity` (0–100) times the light's energy. The default is 0.5.
    pub const fn new(intensity: f32) -> Self {
        Self::DEFAULT.with_intensity(intensity)
    }
}

impl Default for Bloom {
    fn default() -> Self {
        Self::DEFAULT
    }
}
