//! Colours along a line.

use crate::color::Color;
use crate::error::{Error, Result, within};

/// Up to eight colours at places from 0 to 1, mixed on their sRGB values as a paint program does.
///
/// ```
/// use emberlight::{Color, Gradient};
///
/// const EMBER: Gradient = Gradient::even(&[Color::WHITE, Color::hex(0xffa030), Color::hex(0x801000)]);
/// assert_eq!(EMBER.at(0.5), Color::hex(0xffa030));
/// ```
#[doc(alias = "color ramp")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    stops: [(f32, Color); Self::MAX_STOPS],
    /// How many were given. A `const fn` cannot refuse too many, so [`Self::validate`] does.
    given: usize,
}

impl Gradient {
    /// The most colours in a gradient.
    pub const MAX_STOPS: usize = 8;

    /// Colours at their own places, in rising order.
    pub const fn new(stops: &[(f32, Color)]) -> Self {
        let mut gradient = Self { stops: [(0.0, Color::BLACK); Self::MAX_STOPS], given: stops.len() };
        let mut i = 0;
        while i < stops.len() && i < Self::MAX_STOPS {
            gradient.stops[i] = stops[i];
            i += 1;
        }
        gradient
    }

    /// Colours evenly spaced from 0 to 1.
    pub const fn even(colors: &[Color]) -> Self {
        let mut gradient = Self { given: colors.len(), ..Self::new(&[]) };
        let mut i = 0;
        while i < colors.len() && i < Self::MAX_STOPS {
            gradient.stops[i] = (if i == 0 { 0.0 } else { i as f32 / (colors.len() - 1) as f32 }, colors[i]);
            i += 1;
        }
        gradient
    }

    /// The colour at `t`. Before the first place and after the last, it is theirs.
    pub fn at(&self, t: f32) -> Color {
        let stops = self.stops();
        match stops.windows(2).find(|pair| t < pair[1].0) {
            Some(&[(start, from), (end, to)]) if t > start => from.lerp(to, (t - start) / (end - start)),
            Some(pair) => pair[0].1,
            None => stops.last().map_or(Color::BLACK, |stop| stop.1),
        }
    }

    /// Each colour after its place.
    pub fn stops(&self) -> &[(f32, Color)] {
        &self.stops[..self.given.min(Self::MAX_STOPS)]
    }

    pub(crate) fn validate(&self, name: &'static str) -> Result<()> {
        if !(1..=Self::MAX_STOPS).contains(&self.given) {
            let problem = format!("must have from 1 to {} colours, not {}", Self::MAX_STOPS, self.given);
            return Err(Error::invalid(name, problem));
        }
        self.stops()
            .iter()
            .try_fold(0.0, |last, &(place, _)| within(name, place, last..=1.0).map(|()| place))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_hold_and_equal_places_make_a_step() {
        let [red, blue] = [0xff0000, 0x0000ff].map(Color::hex);
        let gradient = Gradient::new(&[(0.2, Color::BLACK), (0.6, red), (0.6, blue)]);
        let seen = [0.0, 0.3, 0.6, 1.0].map(|t| gradient.at(t));
        assert_eq!(seen, [Color::BLACK, Color::rgb(64, 0, 0), blue, blue]);
    }

    #[test]
    fn too_many_too_few_and_falling_places_are_refused() {
        let falling = Gradient::new(&[(0.5, Color::BLACK), (0.4, Color::WHITE)]);
        for gradient in [Gradient::even(&[Color::WHITE; 9]), Gradient::even(&[]), falling] {
            assert!(gradient.validate("shades").unwrap_err().to_string().contains("shades"));
        }
    }
}
