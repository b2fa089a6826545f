//! Curves from 0 to 1 that shape a fade or a move.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// The shape of a curve, as it starts. The other two forms of a family are its mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Power(i32),
    Sine,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

/// Which end of a curve is the gentle one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    In,
    Out,
    InOut,
}

macro_rules! easings {
    ($($variant:ident $name:literal $family:expr, $end:ident;)*) => {
        /// A curve from 0 to 1: linear, or the in, out or in-out form of one of ten families.
        ///
        /// The plain `ease-*` family is quadratic. `back-*` and `elastic-*` overshoot on the way.
        ///
        /// ```
        /// use emberlight::Easing;
        ///
        /// assert_eq!(Easing::EaseIn.apply(0.5), 0.25);
        /// assert_eq!("cubic-out".parse::<Easing>()?, Easing::CubicOut);
        /// # Ok::<(), emberlight::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Easing {
            /// `linear`
            #[default]
            Linear,
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Easing {
            /// Every easing.
            pub const ALL: &[Self] = &[Self::Linear, $(Self::$variant),*];

            const fn parts(self) -> (&'static str, Family, End) {
                use Family::*;
                match self {
                    Self::Linear => ("linear", Power(1), End::In),
                    $(Self::$variant => ($name, $family, End::$end),)*
                }
            }
        }
    };
}

easings! {
    EaseIn "ease-in" Power(2), In;
    EaseOut "ease-out" Power(2), Out;
    EaseInOut "ease-in-out" Power(2), InOut;
    CubicIn "cubic-in" Power(3), In;
    CubicOut "cubic-out" Power(3), Out;
    CubicInOut "cubic-in-out" Power(3), InOut;
    QuartIn "quart-in" Power(4), In;
    QuartOut "quart-out" Power(4), Out;
    QuartInOut "quart-in-out" Power(4), InOut;
    QuintIn "quint-in" Power(5), In;
    QuintOut "quint-out" Power(5), Out;
    QuintInOut "quint-in-out" Power(5), InOut;
    SineIn "sine-in" Sine, In;
    SineOut "sine-out" Sine, Out;
    SineInOut "sine-in-out" Sine, InOut;
    ExpoIn "expo-in" Expo, In;
    ExpoOut "expo-out" Expo, Out;
    ExpoInOut "expo-in-out" Expo, InOut;
    CircIn "circ-in" Circ, In;
    CircOut "circ-out" Circ, Out;
    CircInOut "circ-in-out" Circ, InOut;
    BackIn "back-in" Back, In;
    BackOut "back-out" Back, Out;
    BackInOut "back-in-out" Back, InOut;
    ElasticIn "elastic-in" Elastic, In;
    ElasticOut "elastic-out" Elastic, Out;
    ElasticInOut "elastic-in-out" Elastic, InOut;
    BounceIn "bounce-in" Bounce, In;
    BounceOut "bounce-out" Bounce, Out;
    BounceInOut "bounce-in-out" Bounce, InOut;
}

impl Easing {
    /// The curve's value at `t`: exactly 0 at or before 0, and exactly 1 at or after 1.
    pub fn apply(self, t: f32) -> f32 {
        let (_, family, end) = self.parts();
        match end {
            End::In => family.rise(t),
            End::Out => 1.0 - family.rise(1.0 - t),
            End::InOut if t < 0.5 => family.rise(2.0 * t) / 2.0,
            End::InOut => 1.0 - family.rise(2.0 - 2.0 * t) / 2.0,
        }
    }

    /// Whether it leaves the range from 0 to 1 on the way.
    pub(crate) fn overshoots(self) -> bool {
        matches!(self.parts().1, Family::Back | Family::Elastic)
    }
}

impl Family {
    /// Robert Penner's curves, with his constants.
    fn rise(self, t: f32) -> f32 {
        match self {
            _ if t <= 0.0 || t.is_nan() => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Power(power) => t.powi(power),
            Self::Sine => 1.0 - (t * FRAC_PI_2).cos(),
            Self::Expo => (10.0 * (t - 1.0)).exp2(),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * (t + 1.70158 * (t - 1.0)),
            Self::Elastic => Self::Expo.rise(t) * ((t - 1.0) * TAU / 0.3).cos(),
            // Four parabolas, each half as wide as the next.
            Self::Bounce => [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)]
                .map(|(top, reach): (f32, f32)| reach * reach - (2.75 * t - top).powi(2))
                .into_iter()
                .fold(0.0, f32::max),
        }
    }
}

/// Reads a name such as `ease-in` or `bounce-out`, in either case.
impl FromStr for Easing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|easing| easing.parts().0.eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let families = "ease, cubic, quart, quint, sine, expo, circ, back, elastic or bounce";
            let problem = format!("must be linear, or {families} with -in, -out or -in-out, not {text:?}");
            Error::invalid("easing", problem)
        })
    }
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.parts().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_runs_from_0_to_1_without_a_jump() {
        assert_eq!(Easing::ALL.len(), 31);
        for easing in Easing::ALL {
            assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|t| easing.apply(t)), [0.0, 0.0, 1.0, 1.0], "{easing}");
            for step in 0..10_000 {
                let [a, b] = [step, step + 1].map(|step| easing.apply(step as f32 / 1e4));
                assert!((a - b).abs() < 0.015, "{easing} jumps at step {step}");
            }
        }
    }

    #[test]
    fn curves_have_their_usual_values() {
        use Easing::*;
        for (easing, t, value) in [
            (Linear, 0.3, 0.3),
            (EaseIn, 0.3, 0.09),
            (EaseOut, 0.5, 0.75),
            (CubicInOut, 0.25, 0.0625),
            (SineOut, 1.0 / 3.0, 0.5),
            (ExpoIn, 0.9, 0.5),
            (CircIn, 0.6, 0.2),
            (BackIn, 0.5, -0.0877),
            (ElasticOut, 0.15, 1.3536),
            (BounceOut, 0.5, 0.7656),
        ] {
            assert!((easing.apply(t) - value).abs() < 1e-4, "{easing}: {}", easing.apply(t));
        }
    }

    #[test]
    fn names_round_trip_and_junk_is_named() {
        for &easing in Easing::ALL {
            assert_eq!(easing.to_string().to_uppercase().parse::<Easing>().unwrap(), easing);
        }
        assert!("wobble".parse::<Easing>().unwrap_err().to_string().contains("\"wobble\""));
    }
}
