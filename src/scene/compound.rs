//! How files spell the values that have several parts: boxes, curves, flipbooks, areas and gradients.

use toml::de::DeValue;
use toml::{Table, Value as Toml};

use super::node::{Node, Read};
use super::record::{Keys, Record};
use super::value::{NumberRange, TomlValue};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Curve, Flipbook, Gradient};
use crate::error::{Error, Result};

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

/// A number, a list of keys, or a table. The ends that a table leaves out are those of `default`.
pub(super) fn read_curve(node: Node<'_>, default: Curve) -> Read<Curve> {
    if !node.value.is_table() {
        return CurveKeys::read(node).map(|CurveKeys(curve)| curve);
    }
    let CurveTable { from, to, keys, easing } = CurveTable::read(node)?;
    let line = || Curve::new(from.unwrap_or(default.start()), to.unwrap_or(default.end()));
    Ok(keys.map_or_else(line, |CurveKeys(curve)| curve).with_easing(easing))
}

pub(super) fn write_curve(curve: &Curve) -> Option<Toml> {
    let (blank, easing) = (CurveTable::blank(), curve.easing());
    if easing == Easing::Linear && (!curve.is_line() || curve.start() == curve.end()) {
        CurveKeys(*curve).write()
    } else if curve.is_line() {
        CurveTable { from: Some(curve.start()), to: Some(curve.end()), easing, ..blank }.write()
    } else {
        CurveTable { keys: Some(CurveKeys(*curve)), easing, ..blank }.write()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CurveTable {
    from: Option<f32>,
    to: Option<f32>,
    keys: Option<CurveKeys>,
    easing: Easing,
}

impl Record for CurveTable {
    fn blank() -> Self {
        Self { from: None, to: None, keys: None, easing: Easing::Linear }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        keys.key("from", &mut self.from);
        keys.key("to", &mut self.to);
        keys.key("keys", &mut self.keys);
        keys.key("easing", &mut self.easing);
    }

    fn check(&self) -> Result<()> {
        if self.keys.is_some() && self.from.or(self.to).is_some() {
            return Err(Error::invalid("keys", "cannot go with `from` or `to`"));
        }
        Ok(())
    }
}

/// One factor for all of life, factors evenly spaced, or pairs of a place and a factor.
#[derive(Clone, Copy, Debug)]
struct CurveKeys(Curve);

impl TomlValue for CurveKeys {
    fn read(node: Node<'_>) -> Read<Self> {
        Ok(Self(match node.value {
            DeValue::Integer(_) | DeValue::Float(_) => Curve::even(&[f32::read(node)?]),
            DeValue::Array(_) if holds_pairs(node) => Curve::from_keys(&Vec::read(node)?),
            DeValue::Array(_) => Curve::even(&Vec::read(node)?),
            _ => return Err(node.expected("a curve, such as 1, [1, 0] or { from = 1, to = 0 }")),
        }))
    }

    fn write(&self) -> Option<Toml> {
        let keys = self.0.keys();
        let factors = Vec::from_iter(keys.iter().map(|&(_, factor)| factor));
        match factors[..] {
            _ if keys != Curve::even(&factors).keys() => keys.to_vec().write(),
            [from, to] if from == to => from.write(),
            _ => factors.write(),
        }
    }
}

fn holds_pairs(list: Node<'_>) -> bool {
    list.items().next().is_some_and(|first| first.value.is_array())
}

/// A word, or the ticks for each frame.
impl TomlValue for Flipbook {
    fn read(node: Node<'_>) -> Read<Self> {
        match node.value.as_str().map(str::to_lowercase).as_deref() {
            Some("life") => Ok(Self::Life),
            Some("random") => Ok(Self::Random),
            _ => f32::read(node)
                .map(Self::Ticks)
                .map_err(|_| node.expected(r#""life", "random" or a number of ticks"#)),
        }
    }

    fn write(&self) -> Option<Toml> {
        match self {
            Self::Life => Some("life".into()),
            Self::Random => Some("random".into()),
            Self::Ticks(ticks) => ticks.write(),
        }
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
        if !holds_pairs(node) {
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
