//! The look of a portal that is a whirlpool of light.

use crate::color::Color;
use crate::effect::Gradient;
use crate::effect::parameters::parameters;

/// The hue, in degrees, that a colour turns toward as it gets deeper.
const DEEP_HUE: f32 = 285.0;

parameters! {
    /// Draws a [`Portal`](crate::Portal) as spiral arms that wind inward, from a hot rim to a dark core. Lengths are
    /// shares of the portal's radius. The portal's `color`, `intensity`, `fade` and `speed` act on it too.
    ///
    /// ```
    /// use emberlight::{Color, Portal, Vortex};
    ///
    /// let door = Vortex::new().with_stretch([0.6, 1.0]).with_arms(2);
    /// let portal = Portal::new([160.0, 120.0], 48.0).with_color(Color::hex(0xffa040)).with_vortex(door);
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Vortex {
        Shape {
            /// How far it has opened. It starts as a bright slit, and at 0 it is gone.
            open, with_open: f32 = 1.0, in 0.0..=1.0;
            /// Scales it along its own x and y, to an oval.
            stretch, with_stretch: [f32; 2] = [1.0, 1.0], in 0.01..=100.0;
            /// Turns that oval.
            rotation, with_rotation: f32 = 0.0, unit Degrees;
            /// How many spiral arms it has. With none, it is an even whirl.
            arms, with_arms: u32 = 3, in 0..=16;
            /// How far an arm winds clockwise, from the rim to half the radius. Negative winds and turns the other way.
            twist, with_twist: f32 = 110.0, unit Degrees, in -720.0..=720.0;
            /// How strongly noise breaks the arms into wisps.
            wisps, with_wisps: f32 = 1.0, in 0.0..=2.0;
            /// How far the rim's flames reach. At 0 it is a clean circle.
            ragged, with_ragged: f32 = 0.5, in 0.0..=1.0;
            /// The radius of the core, which the arms fall into.
            core, with_core: f32 = 0.22, in 0.0..=0.9;
        }
        Light {
            /// Its colours from the rim to the centre. Without it, they deepen from the portal's `color` toward violet.
            gradient, with_gradient: Option<Gradient> = None;
            /// Multiplies the light of the rim.
            rim, with_rim: f32 = 1.0, in 0.0..=100.0;
            /// The light in the core. At 0 it is dark.
            core_glow, with_core_glow: f32 = 0.0, in 0.0..=100.0;
        }
        Matter {
            /// How much it hides of the art and the matter at the back.
            opacity, with_opacity: f32 = 1.0, in 0.0..=1.0;
            /// How strongly it bends the world around it. At 0 that costs nothing.
            lens, with_lens: f32 = 0.5, in 0.0..=1.0;
        }
        Timing {
            /// The time on the frame's clock at which it starts to open. Without it, it has always been open.
            opens_at, with_opens_at: Option<f32> = None, unit Ticks;
            /// The time on that clock at which it starts to close.
            closes_at, with_closes_at: Option<f32> = None, unit Ticks;
            /// How long each of those takes.
            transition, with_transition: f32 = 36.0, unit Ticks, in 0.001..;
        }
        Detail {
            /// Vortices with different seeds have different wisps.
            seed, with_seed: u32 = 0;
        }
    }
}

impl Default for Vortex {
    fn default() -> Self {
        Self::new()
    }
}

impl Vortex {
    /// For each cycle of a portal's `speed`: the turns of its arms, and the cells that its noise flows by.
    pub(crate) const TURNS: f64 = 0.14;
    pub(crate) const CELLS: f64 = 0.9;

    /// A round, open vortex of three arms.
    pub const fn new() -> Self {
        Self::DEFAULT
    }

    /// How far it is open at this time.
    pub(crate) fn open_at(&self, seconds: f64) -> f32 {
        let since =
            |start: f32| ((60.0 * seconds - f64::from(start)) as f32 / self.transition).clamp(0.0, 1.0);
        self.open * self.opens_at.map_or(1.0, since).min(1.0 - self.closes_at.map_or(0.0, since))
    }

    /// Its gradient, for a portal of this colour.
    pub(crate) fn colors(&self, rim: Color) -> Gradient {
        self.gradient.unwrap_or_else(|| {
            let [r, g, b] = [rim.r, rim.g, rim.b].map(f32::from);
            let (most, least) = (r.max(g).max(b), r.min(g).min(b));
            let hue = (3f32.sqrt() * (g - b)).atan2(2.0 * r - g - b).to_degrees();
            let turn = ((DEEP_HUE - hue + 180.0).rem_euclid(360.0) - 180.0).clamp(-90.0, 90.0);
            let saturation = (300.0 * (most - least) / most.max(1.0)).min(100.0);
            let deeper = |share: f32| Color::hsl(hue + turn * share, saturation, 56.0 * most / 255.0);
            Gradient::new(&[(0.0, rim), (0.07, deeper(0.18)), (0.4, deeper(0.5)), (0.85, deeper(1.0))])
        })
    }
}
