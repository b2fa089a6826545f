//! Seeded random values for any row of a parameter table.

use std::sync::LazyLock;

use emberlight::parameters::{Kind, Limits, Parameter, Parameters, Unit, Value};
use emberlight::{Area, Burst, Color, Curve, Easing, Effect, Flipbook, Gradient, Shader, Texture};
use fastrand::Rng;

use crate::support::png_of;

/// The one image that random bursts have, as `texture.png`.
pub static TEXTURE_FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    png_of([12, 8], |x, y| Color::rgba(20 * x as u8, 255, 30 * y as u8, 255 - 2 * (x * y) as u8))
});

/// Their one shader, as `shader.wgsl`.
pub const SHADER_FILE: &str =
    "fn shade(shape: Shape) -> vec4f { return vec4f(abs(shape.place), shape.age, 1.0); }";

/// Where within its limits a number falls.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Near what games use, so that a small picture shows the result.
    Usual,
    /// Now and then at a limit.
    Extreme,
}

/// A valid value, with about half of its rows changed.
pub fn random_table<T: Parameters>(random: &mut Rng, spread: Spread) -> T {
    let mut table = T::defaults();
    for row in T::parameters() {
        let mut changed = table.clone();
        let value = random.bool().then(|| random_value(random, row, spread));
        // Not every value goes with those of the other rows.
        if value.is_some_and(|value| changed.set(row.name, value).is_ok()) && changed.validate().is_ok() {
            table = changed;
        }
    }
    table
}

/// A value within the row's limits. A nested table may still break a rule between its own rows.
pub fn random_value(random: &mut Rng, row: &Parameter, spread: Spread) -> Value {
    if row.optional && random.u8(..8) == 0 { Value::None } else { of_kind(random, &row.kind, row, spread) }
}

fn of_kind(random: &mut Rng, kind: &Kind, row: &Parameter, spread: Spread) -> Value {
    let [a, b, c, d] = [(); 4].map(|()| number(random, row, spread));
    let [low, high] = [a.min(b), a.max(b)];
    let color = |random: &mut Rng| Color::rgba(random.u8(64..), random.u8(..), random.u8(..), random.u8(..));
    let whole = |number: f32| ((number * 10.0) as u32).clamp(row.limits.min as u32, row.limits.max as u32);
    match kind {
        Kind::Bool => Value::Bool(random.bool()),
        Kind::Axes => Value::Axes([random.bool(), random.bool()]),
        Kind::Whole => Value::Whole(((a * 10.0) as u64).clamp(row.limits.min as u64, row.limits.max as u64)),
        Kind::Number => Value::Number(a),
        Kind::Range if row.limits.allows_infinity && random.u8(..8) == 0 => Value::Range([f32::INFINITY; 2]),
        Kind::Range => Value::Range([low, high]),
        Kind::WholeRange => Value::WholeRange([low, high].map(whole)),
        Kind::Span => Value::Span([a, b]),
        Kind::Grid => Value::Grid([a, b].map(|number| whole(number / 4.0))),
        Kind::Flipbook => {
            Value::Flipbook(random.choice([Flipbook::Life, Flipbook::Random, Flipbook::Ticks(a)]).unwrap())
        }
        Kind::Texture => Value::Texture(Texture::from_bytes(&TEXTURE_FILE).unwrap().with_name("texture.png")),
        Kind::Shader => Value::Shader(Shader::new(SHADER_FILE, "shader.wgsl").unwrap()),
        Kind::Vector => Value::Vector([a, b]),
        Kind::Corners => Value::Corners([[low, c.min(d)], [high, c.max(d)]]),
        Kind::Color => Value::Color(color(random)),
        Kind::Gradient => {
            let colors = Vec::from_iter((0..random.usize(1..=Gradient::MAX_STOPS)).map(|_| color(random)));
            Value::Gradient(Gradient::even(&colors))
        }
        Kind::Curve => {
            let curves = [
                Curve::new(a, b),
                Curve::even(&[a, b, c]),
                Curve::from_keys(&[(0.1, a), (0.3, b), (0.3, c), (0.9, d)]),
            ];
            Value::Curve(random.choice(curves).unwrap().with_easing(*random.choice(Easing::ALL).unwrap()))
        }
        Kind::Area => {
            let areas = [Area::Point, Area::Line(a), Area::Box(a, b), Area::Disc(a), Area::Ring(low, high)];
            Value::Area(random.choice(areas).unwrap())
        }
        Kind::Word(words) => Value::Word(random.choice(*words).unwrap().word),
        Kind::Text => Value::Text(random.choice(["fire", "a \"b\"\n# é", ""]).unwrap().into()),
        Kind::Table(rows) => {
            Value::Table(rows.iter().map(|row| (row.name, random_value(random, row, spread))).collect())
        }
        Kind::List(item) => {
            Value::List((0..random.usize(..3)).map(|_| of_kind(random, item, row, spread)).collect())
        }
        Kind::Effect => {
            let child = random_table::<Burst>(random, spread).with_delay(0.0).with_duration(f32::INFINITY);
            let mut child = child.with_count_range(1, random.u32(1..4));
            child.set("rate", Value::None).unwrap();
            Value::from(&Effect::new([child]).unwrap())
        }
        _ => panic!("`{}` has a kind that the tests cannot make: {kind}", row.name),
    }
}

fn number(random: &mut Rng, row: &Parameter, spread: Spread) -> f32 {
    let Limits { min, max, excludes_min, .. } = row.limits;
    let (min, max) =
        (if excludes_min { (min as f32).next_up() } else { min.max(-1e9) as f32 }, max.min(1e9) as f32);
    if spread == Spread::Extreme && random.u8(..4) == 0 {
        return if random.bool() { min } else { max };
    }
    let usual = match row.unit {
        Some(Unit::Degrees) => 360.0,
        Some(Unit::Spin) => 10.0,
        Some(Unit::Ticks) => 16.0,
        Some(Unit::World) => 6.0,
        Some(Unit::Acceleration) => 0.1,
        _ => 2.0,
    };
    let (low, high) = (min.max(-usual), max.min(usual));
    (low + (high - low) * random.f32()).clamp(min, max)
}
