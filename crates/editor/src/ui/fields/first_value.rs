//! What a parameter starts as when it is turned on.

use emberlight::parameters::{Kind, Parameter, Unit, Value};
use emberlight::{Color, Curve, Gradient};

/// A value that shows what a parameter does, for one that has just been turned on.
pub fn first_value(kind: &Kind, row: &Parameter) -> Value {
    let number = |wanted: f64| wanted.min(row.limits.max).max(row.limits.min);
    match (kind, row.unit) {
        (Kind::Whole, _) => Value::Whole(number(1.0) as u64),
        (Kind::Number, Some(Unit::Ticks | Unit::World)) => Value::Number(number(30.0) as f32),
        (Kind::Number, Some(Unit::PerTick)) => Value::Number(number(0.25) as f32),
        (Kind::Number, _) => Value::Number(number(1.0) as f32),
        (Kind::Range, _) => Value::Range([number(1.0) as f32; 2]),
        (Kind::WholeRange, _) => Value::WholeRange([number(1.0) as u32; 2]),
        (Kind::Span, _) => Value::Span([number(0.0) as f32, number(1.0) as f32]),
        (Kind::Grid, _) => Value::Grid([number(1.0) as u32; 2]),
        (Kind::Vector, Some(Unit::World)) => Value::Vector([100.0; 2]),
        (Kind::Vector, _) => Value::Vector([number(1.0) as f32, number(0.0) as f32]),
        (Kind::Bool, _) => Value::Bool(true),
        (Kind::Axes, _) => Value::Axes([true; 2]),
        (Kind::Corners, _) => Value::Corners([[0.0; 2]; 2]),
        (Kind::Color, _) => Value::Color(Color::WHITE),
        (Kind::Gradient, _) => Value::Gradient(Gradient::even(&[Color::WHITE, Color::hex(0xff8030)])),
        (Kind::Curve, _) => Value::Curve(Curve::STEADY),
        (Kind::List(_), _) => Value::List(Vec::new()),
        _ => Value::Text(String::new()),
    }
}
