//! One row of a parameter table.

use std::fmt;

use super::limits::Limits;
use super::value::Value;
use crate::error::Result;

/// All that is known about one parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its key in a scene file, and the name of its getter.
    pub name: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Whether it can also hold [`Value::None`].
    pub optional: bool,
    /// Whether a scene file must give it.
    pub required: bool,
    /// Its value until another is set.
    pub default: Value,
    /// The numbers that it allows.
    pub limits: Limits,
    /// What its numbers measure, unless they are counts, shares or factors.
    pub unit: Option<Unit>,
    /// What it is about.
    pub group: Group,
    /// What it means, in a line of Markdown.
    pub help: &'static str,
    /// The parameters that it is used in place of. Giving it a value resets them.
    pub replaces: &'static [&'static str],
    pub(crate) check: fn(Value) -> Result<()>,
}

impl Parameter {
    /// Refuses a value of another kind, or outside the limits.
    pub fn check(&self, value: &Value) -> Result<()> {
        (self.check)(value.clone())
    }
}

/// Rows are equal if they say the same.
impl PartialEq for Parameter {
    fn eq(&self, other: &Self) -> bool {
        let numbers = |row: &Self| (row.optional, row.required, row.limits, row.unit, row.group);
        let words = |row: &Self| (row.name, row.help, row.replaces);
        (numbers(self), words(self), &self.kind, &self.default)
            == (numbers(other), words(other), &other.kind, &other.default)
    }
}

/// What a parameter holds. [`Value`] describes each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// [`Value::Bool`].
    Bool,
    /// [`Value::Axes`].
    Axes,
    /// [`Value::Whole`].
    Whole,
    /// [`Value::Number`].
    Number,
    /// [`Value::Range`].
    Range,
    /// [`Value::WholeRange`].
    WholeRange,
    /// [`Value::Span`].
    Span,
    /// [`Value::Grid`].
    Grid,
    /// [`Value::Vector`].
    Vector,
    /// [`Value::Corners`].
    Corners,
    /// [`Value::Color`].
    Color,
    /// [`Value::Gradient`].
    Gradient,
    /// [`Value::Curve`].
    Curve,
    /// [`Value::Area`].
    Area,
    /// [`Value::Texture`]. A scene file gives the image's path instead.
    Texture,
    /// [`Value::Shader`]. A scene file gives the path of its text instead.
    Shader,
    /// [`Value::Text`], which is the path of some other file, such as a map. Only scene files have it.
    Path,
    /// [`Value::Flipbook`].
    Flipbook,
    /// [`Value::Word`], from these.
    Word(&'static [Choice]),
    /// [`Value::Text`].
    Text,
    /// [`Value::Table`], with these parameters.
    Table(&'static [Parameter]),
    /// [`Value::List`], of this kind.
    List(Box<Kind>),
    /// Values of this kind, under names that the user chooses. Only scene files have it, and it has no
    /// [`Value`] as a whole.
    Named(Box<Kind>),
    /// A [`Value::List`] with a [`Value::Table`] for each [`Burst`](crate::Burst), which `Value::from`
    /// makes of an [`Effect`](crate::Effect). A scene file gives the effect's name instead.
    Effect,
}

/// Writes a noun, such as `whole number`.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Bool => "true or false",
            Self::Axes => "true or false for x and y",
            Self::Whole => "whole number",
            Self::Number => "number",
            Self::Range => "range",
            Self::WholeRange => "range of whole numbers",
            Self::Span => "span",
            Self::Grid => "columns and rows",
            Self::Texture | Self::Shader | Self::Path => "path",
            Self::Flipbook => "word or number",
            Self::Vector => "vector",
            Self::Corners => "box",
            Self::Color => "colour",
            Self::Gradient => "gradient",
            Self::Curve => "curve",
            Self::Area => "area",
            Self::Word(_) => "word",
            Self::Text => "name",
            Self::Table(_) => "table",
            Self::List(item) => return write!(out, "list of {item}s"),
            Self::Named(item) => return write!(out, "{item} for each name"),
            Self::Effect => "effect",
        })
    }
}

/// One of the words that a parameter of [`Kind::Word`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// As a scene file and [`Value::Word`] have it.
    pub word: &'static str,
    /// What it means, in a line of Markdown.
    pub help: &'static str,
}

/// What a parameter's numbers measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Ticks of 1/60 s.
    Ticks,
    /// World units, which the camera zooms.
    World,
    /// Logical pixels, which the camera does not zoom.
    Pixels,
    /// Degrees from +x toward +y.
    Degrees,
    /// Degrees a tick.
    Spin,
    /// World units a tick.
    Speed,
    /// World units a tick, each tick.
    Acceleration,
    /// Times a tick.
    PerTick,
    /// Times a second.
    PerSecond,
}

/// Writes what follows a number, such as `ticks`.
impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Ticks => "ticks",
            Self::World => "units",
            Self::Pixels => "logical pixels",
            Self::Degrees => "degrees",
            Self::Spin => "degrees/tick",
            Self::Speed => "units/tick",
            Self::Acceleration => "units/tick²",
            Self::PerTick => "times/tick",
            Self::PerSecond => "times/second",
        })
    }
}

/// What a parameter is about. A table lists its groups in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// What is spawned, how many, and for how long.
    Spawn,
    /// Where it is, and how it is turned and scaled.
    Place,
    /// Velocity, and the forces on it.
    Motion,
    /// What is drawn, and how large.
    Shape,
    /// The path of a beam, an arc, a bolt or a ribbon.
    Stroke,
    /// The image that is drawn, or the shader.
    Texture,
    /// Colour and brightness.
    Light,
    /// How it covers the picture, and how it is lit.
    Matter,
    /// The effects that particles play themselves.
    SubEmitters,
    /// What particles run into.
    Collision,
    /// What it tells the game.
    Events,
    /// What it does to the camera.
    Camera,
    /// When it happens, and how fast.
    Timing,
    /// The rest.
    Detail,
}

/// Writes a heading, such as `Sub-emitters`.
impl fmt::Display for Group {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Spawn => "Spawn",
            Self::Place => "Place",
            Self::Motion => "Motion",
            Self::Shape => "Shape",
            Self::Stroke => "Stroke",
            Self::Texture => "Texture",
            Self::Light => "Light",
            Self::Matter => "Matter",
            Self::SubEmitters => "Sub-emitters",
            Self::Collision => "Collision",
            Self::Events => "Events",
            Self::Camera => "Camera",
            Self::Timing => "Timing",
            Self::Detail => "Detail",
        })
    }
}
