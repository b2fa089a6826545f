//! A number that changes over a particle's life.

use std::fmt;

use crate::easing::Easing;
use crate::error::{Error, Result, within};
use crate::setters::setters;

/// A factor over a life: up to 16 keys, with a straight line from each to the next.
///
/// ```
/// use emberlight::Curve;
///
/// const FLASH: Curve = Curve::from_keys(&[(0.0, 0.0), (0.125, 1.0), (1.0, 0.0)]);
/// assert_eq!(FLASH.at(0.0625), 0.5);
/// assert_eq!(Curve::even(&[0.0, 1.0, 0.5]).at(0.75), 0.75);
/// ```
#[doc(alias = "over lifetime")]
#[derive(Clone, Copy)]
pub struct Curve {
    keys: [(f32, f32); Self::MAX_KEYS],
    /// How many were given. A `const fn` cannot refuse too many, so [`Self::validate`] does.
    given: usize,
    easing: Easing,
}

impl Curve {
    /// From 1 to 0.
    pub const FADE: Self = Self::new(1.0, 0.0);
    /// Always 1.
    pub const STEADY: Self = Self::new(1.0, 1.0);
    /// Always 0.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// The most keys in a curve.
    pub const MAX_KEYS: usize = 16;

    /// A straight line between two factors, each from 0 to 1,000.
    pub const fn new(from: f32, to: f32) -> Self {
        Self::from_keys(&[(0.0, from), (1.0, to)])
    }

    /// Factors at their own shares of life, in rising order. Two at one place make a step.
    pub const fn from_keys(keys: &[(f32, f32)]) -> Self {
        let mut curve =
            Self { keys: [(0.0, 0.0); Self::MAX_KEYS], given: keys.len(), easing: Easing::Linear };
        let mut i = 0;
        while i < keys.len() && i < Self::MAX_KEYS {
            curve.keys[i] = keys[i];
            i += 1;
        }
        curve
    }

    /// Factors evenly spaced from the start of a life to its end.
    pub const fn even(factors: &[f32]) -> Self {
        if let [only] = *factors {
            return Self::new(only, only);
        }
        let mut curve = Self { given: factors.len(), ..Self::from_keys(&[]) };
        let mut i = 0;
        while i < factors.len() && i < Self::MAX_KEYS {
            curve.keys[i] = (i as f32 / (factors.len() - 1) as f32, factors[i]);
            i += 1;
        }
        curve
    }

    setters! {
        /// Bends the time in which the keys are passed. Default linear.
        with_easing(easing: Easing);
    }

    /// Each factor after its place.
    pub fn keys(&self) -> &[(f32, f32)] {
        &self.keys[..self.len()]
    }

    /// The factor at the start of a life.
    pub const fn start(&self) -> f32 {
        self.keys[0].1
    }

    /// The factor at the end of a life.
    pub const fn end(&self) -> f32 {
        self.keys[self.len().saturating_sub(1)].1
    }

    /// How its time is bent.
    pub const fn easing(&self) -> Easing {
        self.easing
    }

    /// The factor at a share `t` of life. An easing that overshoots carries a line of two keys past its
    /// ends, but not below 0.
    pub fn at(&self, t: f32) -> f32 {
        let t = self.easing.apply(t);
        if self.is_line() {
            return (self.start() + (self.end() - self.start()) * t).max(0.0);
        }
        let factor = match self.keys().windows(2).find(|pair| t < pair[1].0) {
            Some(&[(start, from), (end, to)]) if t > start => {
                from + (to - from) * (t - start) / (end - start)
            }
            Some(pair) => pair[0].1,
            None => self.end(),
        };
        factor.max(0.0)
    }

    /// Whether it is one line from the start of a life to its end.
    pub(crate) fn is_line(&self) -> bool {
        matches!(self.keys(), [(0.0, _), (1.0, _)])
    }

    pub(crate) const fn is_always(&self, factor: f32) -> bool {
        let mut i = 0;
        while i < self.len() && self.keys[i].1 == factor {
            i += 1;
        }
        i == self.len()
    }

    /// No less than the largest factor: easings overshoot by under a half.
    pub(crate) fn most(&self) -> f32 {
        let overshoots = self.is_line() && self.easing.overshoots();
        let overshoot = if overshoots { (self.end() - self.start()).abs() / 2.0 } else { 0.0 };
        self.keys().iter().map(|&(_, factor)| factor).fold(0.0, f32::max) + overshoot
    }

    pub(crate) fn factors_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.keys.iter_mut().take(self.given).map(|(_, factor)| factor)
    }

    /// Checks the number of keys, and their places.
    pub(crate) fn validate(&self, name: &'static str) -> Result<()> {
        if !(1..=Self::MAX_KEYS).contains(&self.given) {
            return Err(Error::invalid(
                name,
                format!("must have from 1 to {} keys, not {}", Self::MAX_KEYS, self.given),
            ));
        }
        let rising = |last, &(place, _): &(f32, f32)| {
            let problem = |_| {
                Error::invalid(name, format!("must have rising places from 0 to 1, not {place} after {last}"))
            };
            within(name, place, last..=1.0).map(|()| place).map_err(problem)
        };
        self.keys().iter().try_fold(0.0, rising).map(drop)
    }

    const fn len(&self) -> usize {
        if self.given < Self::MAX_KEYS { self.given } else { Self::MAX_KEYS }
    }
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        (self.given, self.easing, self.keys()) == (other.given, other.easing, other.keys())
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Curve").field("keys", &self.keys()).field("easing", &self.easing).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_hold_and_equal_places_make_a_step() {
        let curve = Curve::from_keys(&[(0.25, 2.0), (0.5, 4.0), (0.5, 1.0), (0.75, 0.0)]);
        assert_eq!([0.0, 0.375, 0.5, 0.625, 1.0].map(|t| curve.at(t)), [2.0, 3.0, 1.0, 0.5, 0.0]);
    }

    #[test]
    fn no_easing_passes_the_most() {
        for &easing in Easing::ALL {
            for curve in
                [Curve::new(1.0, 3.0), Curve::even(&[0.0, 5.0, 1.0])].map(|it| it.with_easing(easing))
            {
                assert!((0..=200).all(|i| curve.at(i as f32 / 200.0) <= curve.most()), "{curve:?}");
            }
        }
    }

    #[test]
    fn too_many_too_few_and_falling_places_are_refused() {
        let falling = Curve::from_keys(&[(0.5, 1.0), (0.4, 1.0)]);
        for curve in
            [Curve::even(&[1.0; 17]), Curve::even(&[]), falling, Curve::from_keys(&[(f32::NAN, 1.0)])]
        {
            assert!(curve.validate("gain").unwrap_err().to_string().contains("gain"));
        }
    }
}
