//! Points that pull particles, or spin them around.

use glam::Vec2;

use super::parameters::parameters;

parameters! {
    /// A point that pulls, repels or swirls. Both forces are softened within its radius, and vanish at
    /// the centre.
    ///
    /// ```
    /// use emberlight::{Attractor, Pool};
    ///
    /// let whirlpool = Attractor::new([160.0, 120.0], 300.0).with_swirl(4.0);
    /// Pool::default().set_attractors(&[whirlpool])?;
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    #[doc(alias = "force field")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Attractor {
        Place {
            /// Its centre.
            position, with_position: Vec2 = [0.0, 0.0], unit World;
        }
        Motion {
            /// Accelerates particles toward it by `strength / distance²`. Negative repels.
            strength, with_strength: f32 = 0.0;
            /// Accelerates particles clockwise by `swirl / distance`.
            #[doc(alias = "vortex")]
            swirl, with_swirl: f32 = 0.0;
            /// The distance within which both forces soften.
            radius, with_radius: f32 = 8.0, unit World, in 0.01..;
        }
    }
}

impl Attractor {
    /// Accelerates particles toward `position` by `strength / distance²`. Negative repels.
    pub fn new(position: impl Into<[f32; 2]>, strength: f32) -> Self {
        Self::DEFAULT.with_position(position).with_strength(strength)
    }
}
