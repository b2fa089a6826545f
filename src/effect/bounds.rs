//! What particles run into: the edges of a box, and solid cells.

use glam::Vec2;

use super::validation::range;
use crate::error::{Error, LARGEST, Result, not_negative, within};
use crate::setters::setters;
use crate::solids::Solids;

/// What happens to a particle at the edge of its [`Bounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoundsMode {
    /// It is reflected, and in the end comes to rest on the floor.
    Bounce,
    /// It comes back in at the other side.
    Wrap,
    /// It is gone, with no sub-effect.
    Kill,
}

/// A box that holds a pool's particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub(crate) mode: BoundsMode,
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
    pub(crate) margin: f32,
    pub(crate) axes: [bool; 2],
    pub(crate) restitution: f32,
    pub(crate) roughness: f32,
}

impl Bounds {
    /// The box between two corners, in world units.
    pub fn new(mode: BoundsMode, min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        let (min, max) = (min.into().into(), max.into().into());
        Self { mode, min, max, margin: 0.0, axes: [true; 2], restitution: 0.5, roughness: 0.0 }
    }

    setters! {
        /// Grows the box by this much on every side. Default 0.
        with_margin(margin: f32);
        /// Whether the box has edges along x and along y. Default both.
        with_axes(axes: [bool; 2]);
        /// The share of the speed into an edge that a bounce keeps, from 0 to 1. Default 0.5.
        with_restitution(restitution: f32);
        /// Scatters a bounce along the edge by up to this share of its speed. Default 0.
        with_roughness(roughness: f32);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        for axis in (0..2).filter(|&axis| self.axes[axis]) {
            range("bounds", [self.min[axis], self.max[axis]], -LARGEST, LARGEST)?;
            if self.min[axis] == self.max[axis] {
                return Err(Error::invalid("bounds", "must not be empty: `min` equals `max`"));
            }
        }
        not_negative("margin", self.margin)?;
        validate_bounce(self.restitution, self.roughness)
    }
}

/// Solid cells that particles bounce off or die on. One born inside a cell flies freely until it is out.
#[derive(Clone, Debug, PartialEq)]
pub struct Walls {
    pub(crate) solids: Solids,
    pub(crate) kill: bool,
    pub(crate) restitution: f32,
    pub(crate) roughness: f32,
}

impl Walls {
    /// Walls that particles bounce off.
    pub fn new(solids: Solids) -> Self {
        Self { solids, kill: false, restitution: 0.5, roughness: 0.0 }
    }

    setters! {
        /// Whether particles die where they hit, and play their sub-effect there. Default false.
        with_kill(kill: bool);
        /// The share of the speed into a wall that a bounce keeps, from 0 to 1. Default 0.5.
        with_restitution(restitution: f32);
        /// Scatters a bounce along the wall by up to this share of its speed. Default 0.
        with_roughness(roughness: f32);
    }

    pub(crate) fn validate(&self) -> Result<()> {
        validate_bounce(self.restitution, self.roughness)
    }
}

pub(crate) fn validate_bounce(restitution: f32, roughness: f32) -> Result<()> {
    within("restitution", restitution, 0.0..=1.0).and(within("roughness", roughness, 0.0..=1.0))
}
