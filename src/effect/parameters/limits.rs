//! The numbers that a parameter allows.

use std::fmt::Display;
use std::ops::{RangeFrom, RangeInclusive};

use crate::error::{Error, LARGEST, Result, within};

/// The numbers that a parameter allows. They hold for every number in its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The least. With an infinite `min` and `max`, only [`validate`](super::Parameters::validate)
    /// can judge the value, because that depends on other parameters.
    pub min: f64,
    /// The most.
    pub max: f64,
    /// Whether `min` itself is refused.
    pub excludes_min: bool,
    /// Whether infinity is allowed too. In a range, both ends must then be infinite.
    pub allows_infinity: bool,
    /// The most items, if the value is a list.
    pub max_items: usize,
}

impl Limits {
    /// Those of a number whose row gives none.
    pub(crate) const FINITE: Self = Self::new(-LARGEST as f64, LARGEST as f64);
    pub(crate) const NOT_NEGATIVE: Self = Self::new(0.0, LARGEST as f64);

    pub(crate) const fn new(min: f64, max: f64) -> Self {
        Self { min, max, excludes_min: false, allows_infinity: false, max_items: usize::MAX }
    }

    #[inline]
    pub(super) fn allows(self, number: f32) -> bool {
        let (min, max) = (self.min as f32, self.max as f32);
        ((min..=max).contains(&number) && !(self.excludes_min && number == min))
            || (min.is_infinite() && max.is_infinite())
            || (self.allows_infinity && number == f32::INFINITY)
    }

    #[inline]
    pub(crate) fn check(self, name: &'static str, number: f32) -> Result<()> {
        let (min, max) = (self.min as f32, self.max as f32);
        if self.allows(number) {
            Ok(())
        } else if self.excludes_min {
            Err(Error::invalid(name, format!("must be above {min} and at most {max}, not {number}")))
        } else {
            within(name, number, min..=max)
        }
    }

    pub(crate) fn check_range(self, name: &'static str, [min, max]: [f32; 2]) -> Result<()> {
        let limits = Self { allows_infinity: self.allows_infinity && min == max, ..self };
        limits.check(name, min)?;
        limits.check(name, max)?;
        check_order(name, [min, max])
    }
}

/// Refuses a range whose least is above its most.
pub(super) fn check_order<T: PartialOrd + Display>(name: &'static str, [min, max]: [T; 2]) -> Result<()> {
    if min > max {
        return Err(Error::invalid(name, format!("is inverted: {min} is above {max}")));
    }
    Ok(())
}

/// The ways in which a row may write its limits. `From` would make them part of the API.
pub(crate) trait IntoLimits {
    fn into_limits(self) -> Limits;
}

impl IntoLimits for Limits {
    fn into_limits(self) -> Limits {
        self
    }
}

impl<T: Into<f64>> IntoLimits for RangeInclusive<T> {
    fn into_limits(self) -> Limits {
        let (min, max) = self.into_inner();
        Limits::new(min.into(), max.into())
    }
}

/// Up to the largest number that any parameter takes.
impl IntoLimits for RangeFrom<f64> {
    fn into_limits(self) -> Limits {
        Limits { min: self.start, ..Limits::FINITE }
    }
}

pub(crate) fn above_zero_up_to(max: f64) -> Limits {
    Limits { excludes_min: true, ..Limits::new(0.0, max) }
}

pub(crate) fn or_infinite(limits: impl IntoLimits) -> Limits {
    Limits { allows_infinity: true, ..limits.into_limits() }
}

pub(crate) fn list_of(max_items: usize, each: impl IntoLimits) -> Limits {
    Limits { max_items, ..each.into_limits() }
}

pub(crate) fn any_number() -> Limits {
    Limits::new(f64::NEG_INFINITY, f64::INFINITY)
}
