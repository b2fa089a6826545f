//! The box whose edges particles run into.

use glam::Vec2;

use super::parameters::{Limits, parameters, words};
use crate::error::{Error, LARGEST, Result};

words! {
    /// What happens to a particle at the edge of its [`Bounds`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum BoundsMode {
        /// It is reflected, and in the end comes to rest on the floor.
        Bounce = "bounce",
        /// It comes back in at the other side.
        Wrap = "wrap",
        /// It is gone, with no sub-effect.
        Kill = "kill",
        /// It stays where it strikes the edge.
        Stick = "stick",
    }
}

parameters! {
    /// A box that holds a pool's particles.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Bounds {
        Collision {
            /// What happens to a particle at an edge.
            mode, with_mode: BoundsMode = BoundsMode::Bounce;
            /// The top left corner.
            min, with_min: Vec2 = [0.0, 0.0], unit World, in any_number();
            /// The bottom right corner. Without it, a scene uses its `size`, and elsewhere those sides are open.
            max, with_max: Option<Vec2> = None, unit World, in any_number();
            /// Grows the box on every side.
            margin, with_margin: f32 = 0.0, unit World, in 0.0..;
            /// Whether the box has edges along x and along y.
            axes, with_axes: [bool; 2] = [true, true];
            /// The share of the speed into an edge that a bounce keeps.
            #[doc(alias = "bounciness")]
            restitution, with_restitution: f32 = 0.5, in 0.0..=1.0;
            /// Scatters a bounce along the edge by up to this share of its speed. It never adds speed.
            roughness, with_roughness: f32 = 0.0, in 0.0..=1.0;
            /// The share of the speed along the edge that is lost in a bounce, or in a tick of sliding.
            friction, with_friction: f32 = 0.0, in 0.0..=1.0;
        }
    }
    rules Bounds::check_corners;
}

impl Bounds {
    /// The box between two corners, in world units.
    pub fn new(mode: BoundsMode, min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        Self::DEFAULT.with_mode(mode).with_min(min).with_max(max)
    }

    pub(crate) fn far_corner(&self) -> Vec2 {
        self.max.unwrap_or(Vec2::splat(LARGEST))
    }

    /// Along an axis with no edges, the corners may be anything.
    fn check_corners(&self) -> Result<()> {
        for axis in (0..2).filter(|&axis| self.axes[axis]) {
            let [min, max] = [self.min[axis], self.far_corner()[axis]];
            Limits::FINITE.check_range("bounds", [min, max])?;
            if min == max {
                return Err(Error::invalid("bounds", "must not be empty: `min` equals `max`"));
            }
        }
        Ok(())
    }
}
