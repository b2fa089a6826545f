//! How files spell the values that have several parts: boxes, curves, areas and gradients.

use toml::{Table, Value as Toml};

use super::node::{Node, Read};
use super::record::{Keys, Record};
use super::value::{NumberRange, TomlValue};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Curve, Gradient};

#[derive(Clone, Copy, Debug)]
pub(super) struct Corners(pub [[f32; 2]; 2]);

impl Record for Corners {
    fn blank() -> Self {
        Self([[0.0; 2]; 2])
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        keys.required("min", &mut self.0[0]);
        keys.required("max", &mut self.0[1]);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CurveTable {
    from: Option<f32>,
    to: Option<f32>,
    easing: Easing,
}

impl CurveTable {
    /// The curve, with the ends of `default` in place of those that are left out.
    pub fn or(self, default: Curve) -> Curve {
        Curve::new(self.from.unwrap_or(default.start()), self.to.unwrap_or(default.end()))
            .with_easing(self.easing)
    }
}

impl From<Curve> for CurveTable {
    fn from(curve: Curve) -> Self {
        Self { from: Some(curve.start()), to: Some(curve.end()), easing: curve.easing() }
    }
}

impl Record for CurveTable {
    fn blank() -> Self {
        Self { from: None, to: None, easing: Easing::Linear }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Self { from, to, easing } = self;
        keys.key("from", from);
        keys.key("to", to);
        keys.key("easing", easing);
    }
}

/// `[width, height]` for a box, or a table of one shape.
impl TomlValue for Area {
    fn read(node: Node<'_>) -> Read<Self> {
        if node.value.is_array() {
            return TomlValue::read(node).map(|(width, height)| Self::Box(width, height));
        }
        match Vec::from_iter(node.entries())[..] {
            [("line", length)] => f32::read(length).map(Self::Line),
            [("disc", radius)] => f32::read(radius).map(Self::Disc),
            [("ring", radii)] => {
                NumberRange::read(radii).map(|NumberRange([inner, outer])| Self::Ring(inner, outer))
            }
            [(shape, value)] => Err(value.unknown("area", shape, ["line", "disc", "ring"])),
            _ => Err(node.expected("[width, height], or a table with one of `line`, `disc` and `ring`")),
        }
    }

    fn write(&self) -> Option<Toml> {
        let (shape, extent) = match *self {
            Self::Point => return None,
            Self::Box(width, height) => return (width, height).write(),
            Self::Line(length) => ("line", length.write()?),
            Self::Disc(radius) => ("disc", radius.write()?),
            Self::Ring(inner, outer) => ("ring", NumberRange([inner, outer]).write()?),
        };
        Some(Table::from_iter([(shape.into(), extent)]).into())
    }
}

/// Colours evenly spaced, or pairs of a place and a colour.
impl TomlValue for Gradient {
    fn read(node: Node<'_>) -> Read<Self> {
        if !node.items().next().is_some_and(|first| first.value.is_array()) {
            return Ok(Self::even(&Vec::read(node)?));
        }
        let stops: Vec<(f32, Color)> = Vec::read(node)?;
        match stops.windows(2).find(|pair| pair[1].0 < pair[0].0) {
            Some(&[(high, _), (low, _)]) => {
                Err(node.invalid(format!("must have its places in rising order, not {low} after {high}")))
            }
            _ => Ok(Self::new(&stops)),
        }
    }

    fn write(&self) -> Option<Toml> {
        let colors = Vec::from_iter(self.stops().iter().map(|&(_, color)| color));
        if *self == Self::even(&colors) { colors.write() } else { self.stops().to_vec().write() }
    }
}
