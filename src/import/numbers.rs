//! Numbers from other players' units, rounded for a person to read.

use glam::DVec2;

use crate::color::Color;
use crate::error::LARGEST;

/// The ticks in a second.
pub(super) const SECOND: f64 = 60.0;

/// To four significant digits.
pub(super) fn round(number: f64) -> f32 {
    // What is left of a subtraction is no number that anybody meant.
    if number.abs() < 1e-9 { 0.0 } else { format!("{number:.3e}").parse().unwrap_or(f32::NAN) }
}

/// A number as text, if it is one that a scene could hold.
pub(super) fn parse(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST.into())
}

pub(super) fn color([r, g, b]: [f64; 3]) -> Color {
    let [r, g, b] = [r, g, b].map(|share| (share * 255.0).round() as u8);
    Color::rgb(r, g, b)
}

/// From 0 up to 360.
pub(super) fn degrees(angle: f64) -> f32 {
    round(angle.rem_euclid(360.0)) % 360.0
}

pub(super) fn vector(vector: DVec2) -> [f32; 2] {
    vector.to_array().map(round)
}

/// The numbers from which each particle draws its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub min: f64,
    pub max: f64,
}

impl Span {
    /// The ends may come in either order.
    pub fn new(one: f64, other: f64) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    pub fn around(middle: f64, variance: f64) -> Self {
        Self::new(middle - variance, middle + variance)
    }

    pub fn middle(self) -> f64 {
        (self.min + self.max) / 2.0
    }

    pub fn width(self) -> f64 {
        self.max - self.min
    }

    pub fn times(self, factor: f64) -> Self {
        Self::new(self.min * factor, self.max * factor)
    }

    pub fn plus(self, term: f64) -> Self {
        Self::new(self.min + term, self.max + term)
    }

    pub fn not_negative(self) -> Self {
        Self::new(self.min.max(0.0), self.max.max(0.0))
    }

    /// The share of the draws that are above 0.
    pub fn positive_share(self) -> f64 {
        if self.width() > 0.0 { self.not_negative().width() / self.width() } else { (self.max > 0.0).into() }
    }

    /// As a burst's field.
    pub fn rounded<T: From<[f32; 2]>>(self) -> T {
        [self.min, self.max].map(round).into()
    }
}
