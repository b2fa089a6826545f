//! Built-in effects, sized for a picture a few hundred units across.
//!
//! `emberlight presets NAME` prints one as a scene file to start from.

mod arcade;
mod elements;
mod energy;
mod flame;
mod grenade;
mod smoky;
mod spells;
mod weapons;
mod weather;

pub use arcade::{EXPLOSION, FOUNTAIN, MATERIALISE, PICKUP, THRUSTER, WALL_HIT};
pub use elements::{HEAT_HAZE, LIGHTNING, SHATTER};
pub use energy::{COMET, MAGIC, SHOCKWAVE, VORTEX, WARP};
pub use flame::{BLAST, FIRE, FIREWORKS, SPARKS};
pub use grenade::GRENADE;
pub use smoky::{CAMPFIRE, DUST, SMOKE};
pub use spells::{HEAL, LEVEL_UP, SHIELD};
pub use weapons::{LASER, MISSILE, MUZZLE_FLASH, SLASH};
pub use weather::{FIREFLIES, RAIN, SNOW};

use super::{Blend, Burst, Effect, Gradient, Style};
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
    ("grenade", GRENADE),
    ("campfire", CAMPFIRE),
    ("smoke", SMOKE),
    ("dust", DUST),
    ("heal", HEAL),
    ("lightning", LIGHTNING),
    ("slash", SLASH),
    ("laser", LASER),
    ("missile", MISSILE),
    ("muzzle-flash", MUZZLE_FLASH),
    ("shield", SHIELD),
    ("heat-haze", HEAT_HAZE),
    ("level-up", LEVEL_UP),
    ("shatter", SHATTER),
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

/// Colours at their own places, from `0xRRGGBB`.
const fn colors_at<const N: usize>(rgb: [(f32, u32); N]) -> Gradient {
    let (mut stops, mut i) = ([(0.0, Color::BLACK); N], 0);
    while i < N {
        stops[i] = (rgb[i].0, Color::hex(rgb[i].1));
        i += 1;
    }
    Gradient::new(&stops)
}

/// Particles that stay where they are born.
const fn still(count: u32) -> Burst {
    Burst::new(count).with_speed(0.0, 0.0)
}

/// Puffs of matter, each turned its own way.
const fn cloud(count: u32) -> Burst {
    Burst::new(count).with_style(Style::Puff).with_blend(Blend::Alpha).with_rotation(0.0, 360.0)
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
