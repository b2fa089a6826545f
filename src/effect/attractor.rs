//! Points that pull particles, or spin them around.

use glam::Vec2;

use crate::error::{LARGEST, Result, finite, finite_point, within};
use crate::setters::setters;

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attractor {
    pub(crate) position: Vec2,
    pub(crate) strength: f32,
    pub(crate) swirl: f32,
    pub(crate) radius: f32,
}

impl Attractor {
    /// Accelerates particles toward `position` by `strength / distance²`. Negative repels.
    pub fn new(position: impl Into<[f32; 2]>, strength: f32) -> Self {
        Self { position: position.into().into(), strength, swirl: 0.0, radius: 8.0 }
    }

    setters! {
        /// Makes it a vortex, which accelerates particles clockwise by `swirl / distance`. Default 0.
        with_swirl(swirl: f32);
        /// The distance within which the forces soften, at least 0.01. Default 8.
        with_radius(radius: f32);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        finite_point("position", self.position)?;
        finite("strength", self.strength)?;
        finite("swirl", self.swirl)?;
        within("radius", self.radius, 0.01..=LARGEST)
    }
}
