//! Takes a value that ordinary arithmetic has put just outside its limits to the nearest one inside.
//!
//! A number is just outside if it passes a limit by at most a half, or by a tenth of that limit where
//! that is more. A range that starts above 0 counts from 0. NaN, infinity and all beyond are nonsense.

use super::limits::Limits;
use crate::error::Result;

/// An easing overshoots by less.
const SLACK: f64 = 0.5;
const SLACK_SHARE: f64 = 0.1;

impl Limits {
    /// The nearest number within the limits. `None` if this one is nonsense.
    #[inline]
    pub(crate) fn clamp_near(self, number: f32) -> Option<f32> {
        if self.allows(number) {
            return Some(number);
        }
        let least = if self.excludes_min { self.min as f32 + f32::MIN_POSITIVE } else { self.min as f32 };
        self.is_near(number.into()).then(|| number.min(self.max as f32).max(least))
    }

    /// As [`clamp_near`](Self::clamp_near), with an error that names nonsense.
    pub(crate) fn try_clamp(self, name: &'static str, number: f32) -> Result<f32> {
        let number = self.clamp_near(number).unwrap_or(number);
        self.check(name, number).map(|()| number)
    }

    /// The least of a range may also have just passed its most.
    pub(crate) fn clamp_range(self, [min, max]: [f32; 2]) -> Option<[f32; 2]> {
        let limits = Self { allows_infinity: self.allows_infinity && min == max, ..self };
        let [min, max] = [limits.clamp_near(min)?, limits.clamp_near(max)?];
        (min <= max || f64::from(min - max) <= slack(max.into())).then_some([min.min(max), max])
    }

    pub(super) fn is_near(self, number: f64) -> bool {
        let min = self.min.min(0.0);
        (min - slack(min)..=self.max + slack(self.max)).contains(&number)
    }
}

fn slack(limit: f64) -> f64 {
    SLACK.max(SLACK_SHARE * limit.abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::parameters::{Clamp, Parameters};
    use crate::effect::{Area, Burst, Curve, Physics, Play, Turbulence};
    use crate::light::Lighting;

    #[test]
    fn a_number_is_clamped_from_just_outside_and_no_farther() {
        let clamp = |min, max, number| Limits::new(min, max).clamp_near(number);
        let shares = [-0.6, -0.5, -1e-7, 0.3, 1.01, 1.5, 1.6].map(|number| clamp(0.0, 1.0, number));
        assert_eq!(shares, [None, Some(0.0), Some(0.0), Some(0.3), Some(1.0), Some(1.0), None]);
        assert_eq!([390.0, 400.0].map(|number| clamp(0.0, 360.0, number)), [Some(360.0), None]);
        assert_eq!([f32::NAN, f32::INFINITY, f32::MIN].map(|number| clamp(-1e9, 1e9, number)), [None; 3]);
    }

    #[test]
    fn a_scale_of_zero_is_the_least() {
        let scale = |scale| Play::DEFAULT.with_scale(scale).clamped().map(|play| play.scale);
        assert_eq!([0.0, -0.01, -1.0].map(scale), [Some(0.0625), Some(0.0625), None]);
    }

    #[test]
    fn every_kind_of_row_comes_out_valid() {
        let burst = Burst::new(1).with_drag(0.0).with_size(-0.1, -0.2).with_speed(1.01, 1.0);
        let burst = burst.with_area(Area::Ring(-0.1, 2.0)).with_gain(Curve::new(1.0, -0.1));
        let burst = burst.with_life(f32::INFINITY, f32::INFINITY).clamped().unwrap();
        burst.validate().unwrap();
        assert_eq!((burst.size(), burst.speed(), burst.area()), ([0.0; 2], [1.0; 2], Area::Ring(0.0, 2.0)));
        assert_eq!(burst.with_speed(3.0, 1.0).clamped(), None);

        let stirred = |strength| Physics::new().with_turbulence(Turbulence::new(strength, 9.0));
        assert_eq!([-0.1, -9.0].map(|strength| stirred(strength).clamped()), [Some(stirred(0.0)), None]);
        assert_eq!(Lighting::DEFAULT.with_bands(256).clamped().unwrap().bands, 255);
    }

    #[test]
    fn the_error_names_the_nonsense_and_not_what_was_clamped() {
        let error = Lighting::new(-0.1).with_spill(f32::NAN).try_clamped().unwrap_err();
        assert!(error.to_string().starts_with("`spill`"), "{error}");
    }
}
