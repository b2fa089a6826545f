//! Lines, dots and rings of light that last one frame.

use glam::Vec2;

use crate::camera::Space;
use crate::color::Color;
use crate::effect::parameters::{Clamp, Field, Limits, words};
#[cfg(feature = "scene")]
use crate::error::{Result, finite_point, not_negative};
use crate::setters::setters;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Line { to: Vec2 },
    Dot { radius: f32 },
    Ring { radius: f32 },
}

words! {
    /// A [`Shape`] without its measures, as files and shaders name it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum ShapeName {
        /// From one point to another.
        Line = "line",
        /// A disc.
        Dot = "dot",
        /// The outline of a disc.
        Ring = "ring",
    }
}

/// A shape of light, for lasers, bolts and vector ships. It adds `color × intensity × coverage`.
///
/// ```
/// use emberlight::{Color, Mark};
///
/// let laser = Mark::line([20.0, 90.0], [300.0, 60.0]).with_color(Color::hex(0xff3050)).with_intensity(4.0);
/// ```
#[doc(alias = "additive")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub(crate) shape: Shape,
    pub(crate) position: Vec2,
    pub(crate) width: f32,
    pub(crate) color: Color,
    pub(crate) intensity: f32,
    pub(crate) space: Space,
}

impl Mark {
    /// A line with square ends. It is at least as long as it is wide.
    pub fn line(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self::new(Shape::Line { to: to.into().into() }, from.into())
    }

    /// A disc. Its radius is drawn at least half a logical pixel long.
    pub fn dot(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Shape::Dot { radius }, center.into())
    }

    /// The outline of a circle.
    pub fn ring(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Shape::Ring { radius }, center.into())
    }

    fn new(shape: Shape, position: [f32; 2]) -> Self {
        let position = position.into();
        Self { shape, position, width: 1.6, color: Color::WHITE, intensity: 1.0, space: Space::World }
    }

    setters! {
        /// The width of a line or ring, in logical pixels. Default 1.6.
        with_width(width: f32);
        /// Default white.
        with_color(color: Color);
        /// Multiplies the light; it may be far above 1. Default 1.
        with_intensity(intensity: f32);
        /// Default [`Space::World`].
        with_space(space: Space);
    }

    /// For files, which clamp nothing.
    #[cfg(feature = "scene")]
    pub(crate) fn validate(&self) -> Result<()> {
        finite_point("position", self.position)?;
        not_negative("width", self.width)?;
        not_negative("intensity", self.intensity)?;
        match self.shape {
            Shape::Line { to } => finite_point("position", to),
            Shape::Dot { radius } | Shape::Ring { radius } => not_negative("radius", radius),
        }
    }
}

impl Clamp for Mark {
    #[inline]
    fn clamp_in_place(&mut self) -> bool {
        let has_shape = match &mut self.shape {
            Shape::Line { to } => to.clamp_to(Limits::FINITE),
            Shape::Dot { radius } | Shape::Ring { radius } => radius.clamp_to(Limits::NOT_NEGATIVE),
        };
        has_shape
            & self.position.clamp_to(Limits::FINITE)
            & self.width.clamp_to(Limits::NOT_NEGATIVE)
            & self.intensity.clamp_to(Limits::NOT_NEGATIVE)
    }
}
