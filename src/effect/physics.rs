//! The forces and colliders that act on a whole pool.

use glam::Vec2;

use super::bounds::Bounds;
use super::parameters::parameters;
use super::walls::Walls;
use crate::solids::Solids;

parameters! {
    /// What acts on every particle of a pool.
    ///
    /// ```
    /// use emberlight::{Bounds, BoundsMode, Physics, Pool};
    ///
    /// let room = Bounds::new(BoundsMode::Bounce, [0.0, 0.0], [320.0, 240.0]);
    /// let mut pool = Pool::default();
    /// pool.set_physics(Physics::new().with_gravity([0.0, 0.06]).with_bounds(room))?;
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    #[doc(alias = "forces")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Physics {
        Motion {
            /// A constant acceleration.
            gravity, with_gravity: Vec2 = [0.0, 0.0], unit Acceleration;
            /// A second constant acceleration, added to gravity.
            wind, with_wind: Vec2 = [0.0, 0.0], unit Acceleration;
            /// The share of speed kept each tick, on top of each burst's own drag.
            #[doc(alias = "damping")]
            drag, with_drag: f32 = 1.0, in above_zero_up_to(1.0);
            /// Ticks of age gained in a tick. At 0 nothing grows old.
            ageing, with_ageing: f32 = 1.0, in 0.0..=1000.0;
            /// Curl noise that stirs the particles.
            #[setter(or_none)]
            turbulence, with_turbulence: Option<Turbulence> = None;
        }
        Collision {
            /// A box that holds the particles.
            #[setter(or_none)]
            bounds, with_bounds: Option<Bounds> = None;
            /// What solid cells do to the particles. Without it they pass through, but in a scene file they bounce off
            /// the `solid` tiles.
            #[setter(or_none)]
            walls, with_walls: Option<Walls> = None;
            /// Makes the particles bounce off each other. Only the CPU simulator can.
            #[setter(or_none)]
            collisions, with_collisions: Option<Collisions> = None;
        }
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self::new()
    }
}

impl Physics {
    /// Empty space.
    pub const fn new() -> Self {
        Self::DEFAULT
    }

    /// The cells of its walls. Even if its particles pass, a burst's own `walls` may stop at them.
    pub(crate) fn solids(&self) -> Option<&Solids> {
        self.walls.as_ref()?.solids.as_ref()
    }
}

parameters! {
    /// Curl noise: eddies that stir particles without bunching them.
    #[doc(alias = "curl noise")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Turbulence {
        Motion {
            /// About how much it accelerates.
            strength, with_strength: f32 = 0.05, unit Acceleration, in 0.0..;
            /// About how wide an eddy is.
            size, with_size: f32 = 40.0, unit World, in 0.01..;
            /// How often the pattern turns over. At 0 it holds still.
            speed, with_speed: f32 = 0.25, unit PerSecond, in 0.0..=1000.0;
        }
    }
}

impl Turbulence {
    /// Eddies about `size` world units across, which accelerate by about `strength`.
    pub const fn new(strength: f32, size: f32) -> Self {
        Self::DEFAULT.with_strength(strength).with_size(size)
    }
}

parameters! {
    /// Particles as discs of equal mass that bounce off each other.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Collisions {
        Collision {
            /// The radius of every particle.
            radius, with_radius: f32 = 1.0, unit World, in 0.001..;
            /// The share of their closing speed that two particles part with.
            restitution, with_restitution: f32 = 0.8, in 0.0..=1.0;
        }
    }
}

impl Collisions {
    /// Discs of this radius, in world units.
    pub const fn new(radius: f32) -> Self {
        Self::DEFAULT.with_radius(radius)
    }
}
