//! Bursts to start from.

use crate::model::{KeyPath, Tree};

/// A burst to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Starter {
    /// What the burst is called.
    pub name: &'static str,
    keys: &'static str,
}

impl Starter {
    /// What a new effect has.
    pub const SPARKS: Self = Self {
        name: "Sparks",
        keys: r##"count = 40, life = [25, 50], speed = [0.5, 3], drag = 0.95, trail = 4, color = "#ffb050", intensity = 2"##,
    };
    /// One that is about to be given a texture.
    pub const SPRITES: Self = Self {
        name: "Sprites",
        keys: "count = 12, life = [30, 55], speed = [0.5, 2], drag = 0.95, size = [4, 8], rotation = [0, 360]",
    };
    /// Those that are offered by name.
    pub const ALL: &[Self] = &[
        Self::SPARKS,
        Self {
            name: "Flash",
            keys: r##"life = 12, speed = 0, style = "glow", size = 32, color = "#ffe0b0", intensity = 3"##,
        },
        Self {
            name: "Ring",
            keys: r##"life = 24, speed = 0, style = "ring", size = 56, growth = { from = 0, to = 1, easing = "cubic-out" }, color = "#80c8ff""##,
        },
        Self {
            name: "Embers",
            keys: r##"count = 30, life = [35, 60], speed = [0.3, 2], drag = 0.96, acceleration = [0, 0.03], style = "dot", size = [0.6, 1.2], gradient = ["#ffd080", "#ff4010"], intensity = 2, twinkle = 0.5"##,
        },
        Self {
            name: "Smoke",
            keys: r##"count = 12, life = [40, 60], speed = [0.2, 1.2], drag = 0.94, acceleration = [0, -0.02], style = "puff", size = [10, 16], growth = [0.5, 1], rotation = [0, 360], color = "#787880", gain = [0.7, 0], blend = "alpha""##,
        },
        Self {
            name: "Stars",
            keys: r##"count = 10, life = [25, 45], speed = [1, 2.5], drag = 0.93, style = "star", size = [3, 6], spin = [-6, 6], color = "#fff080""##,
        },
        Self {
            name: "Beam",
            keys: r##"life = 30, speed = 0, style = "beam", width = 4, to = [80, 0], softness = 0.6, color = "#ff4060", intensity = 3"##,
        },
        Self {
            name: "Bolt",
            keys: r##"life = 24, speed = 0, style = "bolt", to = [0, -70], color = "#a0b8ff", intensity = 3"##,
        },
    ];

    pub(super) fn add_to(self, tree: &mut Tree, effect: &KeyPath) -> KeyPath {
        let burst = tree.push(effect, &format!("{{ {} }}", self.keys));
        tree.set_note(&burst, self.name);
        burst
    }
}
