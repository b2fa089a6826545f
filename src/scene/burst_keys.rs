//! The keys of a burst.

use glam::Vec2;
use toml::{Table, Value as Toml};

use super::node::{Node, Read};
use super::record::{Keys, Record};
use super::value::{Range, Value, words};
use crate::color::Color;
use crate::easing::Easing;
use crate::effect::{Area, Burst, Curve, Gradient, Heading, Paint, Style};
use crate::error::Result;

words!(Style { "streak" => Streak, "dot" => Dot, "ring" => Ring, "splat" => Splat, "hard" => Hard });
words!(Heading { "cone" => Cone, "outward" => Outward, "inward" => Inward });

/// A burst as a file has it: its sub-effect is only a name.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct BurstTable {
    pub burst: Burst,
    pub on_death: Option<String>,
}

impl Record for BurstTable {
    fn blank() -> Self {
        Self { burst: Burst::new(1), on_death: None }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        // With no `..`, a new field of `Burst` does not compile until it has a key.
        #[rustfmt::skip]
        let Burst {
            count, life, speed, drag, intensity, delay, area, heading, angle, cone, sideways, spray, inherit,
            acceleration, style, size, width, trail, shrink, growth, gain, fade_in, twinkle, paint, shades,
            on_death: _,
        } = &mut self.burst;
        keys.key("count", count);
        keys.key("delay", delay);
        range_key(keys, "life", life);
        keys.key("area", area);
        keys.key("heading", heading);
        keys.key("angle", angle);
        keys.key("cone", cone);
        range_key(keys, "speed", speed);
        keys.key("sideways", sideways);
        let mut corners = Spray(*spray);
        keys.key("spray", &mut corners);
        *spray = corners.0;
        keys.key("inherit", inherit);
        keys.key("drag", drag);
        keys.key("acceleration", acceleration);
        keys.key("style", style);
        range_key(keys, "size", size);
        keys.key("width", width);
        keys.key("trail", trail);
        keys.key("shrink", shrink);
        curve_key(keys, "growth", growth);
        paint_keys(keys, paint);
        keys.key("shades", shades);
        keys.key("intensity", intensity);
        curve_key(keys, "gain", gain);
        keys.key("fade_in", fade_in);
        keys.key("twinkle", twinkle);
        keys.key("on_death", &mut self.on_death);
    }

    fn check(&self) -> Result<()> {
        self.burst.validate()
    }
}

fn range_key(keys: &mut impl Keys, name: &'static str, field: &mut [f32; 2]) {
    let mut range = Range(*field);
    keys.key(name, &mut range);
    *field = range.0;
}

fn curve_key(keys: &mut impl Keys, name: &'static str, field: &mut Curve) {
    let Curve { from, to, easing } = *field;
    let mut table = CurveTable { from: Some(from), to: Some(to), easing };
    keys.key(name, &mut table);
    *field = Curve::new(table.from.unwrap_or(from), table.to.unwrap_or(to)).with_easing(table.easing);
}

fn paint_keys(keys: &mut impl Keys, paint: &mut Paint) {
    let (mut color, mut gradient, mut slot) = match *paint {
        Paint::Color(color) => (color, None, None),
        Paint::Gradient(gradient) => (Color::WHITE, Some(gradient), None),
        Paint::Slot(slot) => (Color::WHITE, None, Some(slot)),
    };
    keys.exclusive(&["color", "gradient", "slot"]);
    keys.key("color", &mut color);
    keys.key("gradient", &mut gradient);
    keys.key("slot", &mut slot);
    *paint = gradient.map(Paint::Gradient).or(slot.map(Paint::Slot)).unwrap_or(Paint::Color(color));
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spray([Vec2; 2]);

impl Record for Spray {
    fn blank() -> Self {
        Self([Vec2::ZERO; 2])
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        keys.required("min", &mut self.0[0]);
        keys.required("max", &mut self.0[1]);
    }
}

/// An end that is left out stays as the burst's default curve has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CurveTable {
    from: Option<f32>,
    to: Option<f32>,
    easing: Easing,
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
impl Value for Area {
    fn read(node: Node<'_>) -> Read<Self> {
        if node.value.is_array() {
            return Value::read(node).map(|(width, height)| Self::Box(width, height));
        }
        match Vec::from_iter(node.entries())[..] {
            [("line", length)] => f32::read(length).map(Self::Line),
            [("disc", radius)] => f32::read(radius).map(Self::Disc),
            [("ring", radii)] => Range::read(radii).map(|Range([inner, outer])| Self::Ring(inner, outer)),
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
            Self::Ring(inner, outer) => ("ring", Range([inner, outer]).write()?),
        };
        Some(Table::from_iter([(shape.into(), extent)]).into())
    }
}

/// Colours evenly spaced, or pairs of a place and a colour.
impl Value for Gradient {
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
