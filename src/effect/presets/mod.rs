//! Built-in effects, sized for a picture a few hundred units across.
//!
//! `emberlight presets NAME` prints one as a scene file to start from.

mod arcade;
mod energy;
mod flame;
mod weather;

pub use arcade::{EXPLOSION, FOUNTAIN, MATERIALISE, PICKUP, THRUSTER, WALL_HIT};
pub use energy::{COMET, MAGIC, SHOCKWAVE, VORTEX, WARP};
pub use flame::{BLAST, FIRE, FIREWORKS, SPARKS};
pub use weather::{FIREFLIES, RAIN, SNOW};

use super::{Burst, Effect, Gradient};
use crate::color::Color;

/// Every preset, under the name that scene files know it by.
pub const ALL: &[(&str, Effect)] = &[
    ("blast", BLAST),
    ("fireworks", FIREWORKS),
    ("shockwave", SHOCKWAVE),
    ("fire", FIRE),
    ("sparks", SPARKS),
    ("magic", MAGIC),
    ("comet", COMET),
    ("vortex", VORTEX),
    ("warp", WARP),
    ("rain", RAIN),
    ("snow", SNOW),
    ("fireflies", FIREFLIES),
    ("fountain", FOUNTAIN),
    ("explosion", EXPLOSION),
    ("thruster", THRUSTER),
    ("materialise", MATERIALISE),
    ("pickup", PICKUP),
    ("wall-hit", WALL_HIT),
];

/// Evenly spaced colours, from `0xRRGGBB`.
const fn colors<const N: usize>(rgb: [u32; N]) -> Gradient {
    let (mut colors, mut i) = ([Color::BLACK; N], 0);
    while i < N {
        colors[i] = Color::hex(rgb[i]);
        i += 1;
    }
    Gradient::even(&colors)
}

impl Burst {
    /// [`Self::with_on_death`] for a constant, which may not drop the `None` that it replaces.
    const fn then(mut self, effect: Effect) -> Self {
        std::mem::forget(self.on_death.replace(effect));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A constant skips the checks of [`Effect::new`].
    #[test]
    fn every_preset_is_valid() {
        for (name, effect) in ALL {
            assert_eq!(Effect::new(effect.to_vec()).as_ref().ok(), Some(effect), "{name}");
        }
    }
}
