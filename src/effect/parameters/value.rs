//! The value of any parameter.

use crate::color::Color;
use crate::effect::area::Area;
use crate::effect::curve::Curve;
use crate::effect::flipbook::Flipbook;
use crate::effect::gradient::Gradient;
use crate::effect::shader::Shader;
use crate::effect::texture::Texture;

/// The value of a parameter. Its [`Kind`](super::Kind) says which variant it takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// What an [optional](super::Parameter::optional) parameter holds while it is off.
    None,
    /// True or false.
    Bool(bool),
    /// True or false for x, and then for y.
    Axes([bool; 2]),
    /// A whole number.
    Whole(u64),
    /// A number.
    Number(f32),
    /// The least and the most. Each particle draws its own number between them.
    Range([f32; 2]),
    /// The least and the most of a whole number.
    WholeRange([u32; 2]),
    /// Where something starts, and where it ends. Either may be the larger.
    Span([f32; 2]),
    /// Columns, and then rows.
    Grid([u32; 2]),
    /// A place, a velocity or an acceleration: x, and then y.
    Vector([f32; 2]),
    /// The least and the most corner of a box.
    Corners([[f32; 2]; 2]),
    /// A colour.
    Color(Color),
    /// Colours along a line.
    Gradient(Gradient),
    /// A factor that changes over a life.
    Curve(Curve),
    /// Where particles are spawned.
    Area(Area),
    /// An image.
    Texture(Texture),
    /// A function that colours a shape.
    Shader(Shader),
    /// Which frame of an image is shown.
    Flipbook(Flipbook),
    /// One of the words that its kind lists.
    Word(&'static str),
    /// A name.
    Text(String),
    /// Parameters by name. Setting one changes only those that it lists.
    Table(Vec<(&'static str, Value)>),
    /// Values of one kind. Setting one replaces all items, so a table in it starts from its defaults.
    List(Vec<Value>),
}
