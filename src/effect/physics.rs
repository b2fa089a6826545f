//! The settings that act on a whole pool.

use glam::Vec2;

use super::validation::validate_drag;
use super::{Bounds, Walls};
use crate::error::{LARGEST, Result, finite_point, not_negative, within};
use crate::setters::setters;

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
#[derive(Clone, Debug, PartialEq)]
pub struct Physics {
    pub(crate) gravity: Vec2,
    pub(crate) wind: Vec2,
    pub(crate) drag: f32,
    pub(crate) ageing: f32,
    pub(crate) turbulence: Option<Turbulence>,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) walls: Option<Walls>,
    pub(crate) collisions: Option<Collisions>,
}

impl Default for Physics {
    fn default() -> Self {
        Self::new()
    }
}

impl Physics {
    /// Empty space.
    pub const fn new() -> Self {
        Self {
            gravity: Vec2::ZERO,
            wind: Vec2::ZERO,
            drag: 1.0,
            ageing: 1.0,
            turbulence: None,
            bounds: None,
            walls: None,
            collisions: None,
        }
    }

    /// A constant acceleration, in world units a tick, each tick.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<[f32; 2]>) -> Self {
        Self { gravity: gravity.into().into(), ..self }
    }

    /// A second constant acceleration, added to gravity.
    #[must_use]
    pub fn with_wind(self, wind: impl Into<[f32; 2]>) -> Self {
        Self { wind: wind.into().into(), ..self }
    }

    setters! {
        /// The share of speed kept each tick, on top of each burst's own drag. Default 1.
        with_drag(drag: f32);
        /// Ticks of age gained in a tick, up to 1,000; at 0 nothing grows old. Default 1.
        with_ageing(ageing: f32);
    }

    /// Stirs the particles, or with `None` stops.
    #[must_use]
    pub fn with_turbulence(self, turbulence: impl Into<Option<Turbulence>>) -> Self {
        Self { turbulence: turbulence.into(), ..self }
    }

    /// Holds the particles in a box, or with `None` frees them.
    #[must_use]
    pub fn with_bounds(self, bounds: impl Into<Option<Bounds>>) -> Self {
        Self { bounds: bounds.into(), ..self }
    }

    /// Stops the particles at solid cells, or with `None` lets them through.
    #[must_use]
    pub fn with_walls(self, walls: impl Into<Option<Walls>>) -> Self {
        Self { walls: walls.into(), ..self }
    }

    /// Makes the particles bounce off each other, or with `None` pass. Only CPU pools can.
    #[must_use]
    pub fn with_collisions(self, collisions: impl Into<Option<Collisions>>) -> Self {
        Self { collisions: collisions.into(), ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        finite_point("gravity", self.gravity)?;
        finite_point("wind", self.wind)?;
        validate_drag(self.drag)?;
        within("ageing", self.ageing, 0.0..=1000.0)?;
        self.turbulence.iter().try_for_each(Turbulence::validate)?;
        self.bounds.iter().try_for_each(Bounds::validate)?;
        self.walls.iter().try_for_each(Walls::validate)?;
        self.collisions.iter().try_for_each(Collisions::validate)
    }
}

/// Curl noise: eddies that stir particles without bunching them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turbulence {
    pub(crate) strength: f32,
    pub(crate) size: f32,
    pub(crate) speed: f32,
}

impl Turbulence {
    /// Eddies about `size` world units across, which accelerate by about `strength`.
    pub const fn new(strength: f32, size: f32) -> Self {
        Self { strength, size, speed: 0.25 }
    }

    setters! {
        /// How many times a second the pattern turns over; 0 holds it still. Default 0.25.
        with_speed(speed: f32);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        not_negative("strength", self.strength)?;
        within("size", self.size, 0.01..=LARGEST)?;
        within("speed", self.speed, 0.0..=1000.0)
    }
}

/// Particles as discs of equal mass that bounce off each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collisions {
    pub(crate) radius: f32,
    pub(crate) restitution: f32,
}

impl Collisions {
    /// Discs of this radius, in world units.
    pub const fn new(radius: f32) -> Self {
        Self { radius, restitution: 0.8 }
    }

    setters! {
        /// The share of their closing speed that two particles part with. Default 0.8.
        with_restitution(restitution: f32);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        within("radius", self.radius, 0.001..=LARGEST)?;
        within("restitution", self.restitution, 0.0..=1.0)
    }
}
