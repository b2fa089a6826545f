//! A number that changes over a particle's life.

use crate::easing::Easing;
use crate::setters::setters;

/// A factor that goes from one value at the start of a life to another at its end.
#[doc(alias = "over lifetime")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    from: f32,
    to: f32,
    easing: Easing,
}

impl Curve {
    /// From 1 to 0.
    pub const FADE: Self = Self::new(1.0, 0.0);
    /// Always 1.
    pub const STEADY: Self = Self::new(1.0, 1.0);

    /// A straight line between two factors, each from 0 to 1,000.
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to, easing: Easing::Linear }
    }

    setters! {
        /// Bends the line. Default linear.
        with_easing(easing: Easing);
    }

    /// The factor at the start of a life.
    pub const fn start(&self) -> f32 {
        self.from
    }

    /// The factor at the end of a life.
    pub const fn end(&self) -> f32 {
        self.to
    }

    /// How the line between them bends.
    pub const fn easing(&self) -> Easing {
        self.easing
    }

    /// The factor at a share `t` of life. An easing that overshoots cannot take it below 0.
    pub fn at(&self, t: f32) -> f32 {
        (self.from + (self.to - self.from) * self.easing.apply(t)).max(0.0)
    }

    /// No less than the largest factor: easings overshoot by under a half.
    pub(crate) fn most(&self) -> f32 {
        let overshoot = if self.easing == Easing::Linear { 0.0 } else { (self.to - self.from).abs() / 2.0 };
        self.from.max(self.to) + overshoot
    }
}
