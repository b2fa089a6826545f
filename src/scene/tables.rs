//! Reads and writes parameter tables. A row's kind alone decides how its key is spelled.

use toml::{Table, Value as Toml};

use super::compound::{self, Corners};
use super::hints;
use super::node::{Node, Read, quoted};
use super::value::{NumberRange, TomlValue};
use crate::camera::Space;
use crate::effect::parameters::{Field, Kind, Parameter, Parameters, Value};
use crate::effect::{Burst, Curve, EmitterSettings, PoolSettings};
use crate::error::Error;
use crate::light::{Bloom, Lamp, Lighting, Occluder, PixelMode, Portal, ShapeName};

/// A curve takes the ends that the file leaves out from `default`.
pub(super) fn read(node: Node<'_>, kind: &Kind, default: &Value) -> Read<Value> {
    Ok(match kind {
        Kind::Bool => Value::Bool(TomlValue::read(node)?),
        Kind::Axes => Value::Axes(TomlValue::read(node)?),
        Kind::Whole => Value::Whole(TomlValue::read(node)?),
        Kind::Number => Value::Number(TomlValue::read(node)?),
        Kind::Range => Value::Range(NumberRange::read(node)?.0),
        Kind::WholeRange => Value::WholeRange(NumberRange::read(node)?.0),
        Kind::Span => Value::Span(TomlValue::read(node)?),
        Kind::Grid => Value::Grid(TomlValue::read(node)?),
        Kind::Flipbook => Value::Flipbook(TomlValue::read(node)?),
        Kind::Vector => Value::Vector(TomlValue::read(node)?),
        Kind::Corners => Value::Corners(Corners::read(node)?.0),
        Kind::Color => Value::Color(TomlValue::read(node)?),
        Kind::Gradient => Value::Gradient(TomlValue::read(node)?),
        Kind::Curve => {
            let default = if let Value::Curve(curve) = *default { curve } else { Curve::STEADY };
            Value::Curve(compound::read_curve(node, default)?)
        }
        Kind::Area => Value::Area(TomlValue::read(node)?),
        Kind::Word(words) => {
            let (typed, words) = (String::read(node)?, words.iter().map(|choice| choice.word));
            let found = words.clone().find(|&word| word == typed.to_lowercase());
            Value::Word(found.ok_or_else(|| node.unknown(node.key, &typed, words))?)
        }
        Kind::Text | Kind::Effect | Kind::Texture | Kind::Shader | Kind::Path => {
            Value::Text(TomlValue::read(node)?)
        }
        Kind::Table(rows) => {
            match node.value.as_str().and_then(|word| hints::bare_mode(node.key, word, rows)) {
                Some(hint) => return Err(node.invalid(hint)),
                None => Value::Table(read_rows(node, rows)?),
            }
        }
        Kind::List(item) => Value::List(node.list(|node| read(node, item, &Value::None))?),
        Kind::Named(_) => return Err(node.invalid("is read one name at a time")),
    })
}

/// The rows that a table of the file gives. Each is checked here, where its line is known.
pub(super) fn read_rows(table: Node<'_>, rows: &[Parameter]) -> Read<Vec<(&'static str, Value)>> {
    if let Some((key, node)) = table.entries().find(|(key, _)| rows.iter().all(|row| row.name != *key))
        && let Some(hint) = hints::misplaced_key(key, rows).or_else(|| hints::foreign_key(key, rows))
    {
        return Err(node.mistake(Error::Malformed(format!("{} {hint}", quoted(key)))));
    }
    // What is no table gets an example of one, whose keys must go together.
    let has_earlier_rival = |(place, row): &(usize, &Parameter)| {
        rows[..*place].iter().any(|earlier| row.replaces.contains(&earlier.name))
    };
    let keys = rows.iter().enumerate().filter(|it| table.value.is_table() || !has_earlier_rival(it));
    table.check_keys(keys.map(|(_, row)| row.name))?;
    let mut entries: Vec<(&'static str, Value)> = Vec::new();
    for row in rows {
        let Some(node) = table.get(row.name) else {
            if row.required {
                return Err(table.missing(row.name));
            }
            continue;
        };
        if let Some((rival, _)) = entries.iter().find(|(name, _)| row.replaces.contains(name)) {
            return Err(node.invalid(format!("cannot go with `{rival}`")));
        }
        let value = read(node, &row.kind, &row.default).map_err(|mistake| {
            let fits = |other: &Parameter| read(node, &other.kind, &other.default).is_ok();
            let rival = rows.iter().find(|other| row.replaces.contains(&other.name) && fits(other));
            rival.map_or(mistake, |rival| node.invalid(hints::rival_key(row, rival)))
        })?;
        // These are only names until the whole file has been read.
        if !matches!(row.kind, Kind::Effect | Kind::Texture | Kind::Shader) {
            row.check(&value).map_err(|cause| node.blame(cause))?;
        }
        entries.push((row.name, value));
    }
    Ok(entries)
}

/// `None` leaves the key out. A table leaves out the rows that have their defaults.
pub(super) fn write(value: &Value, kind: &Kind) -> Option<Toml> {
    match (value, kind) {
        (Value::Bool(truth), _) => truth.write(),
        (Value::Axes(axes), _) => axes.write(),
        (Value::Whole(number), _) => number.write(),
        (Value::Number(number), _) => number.write(),
        (Value::Range(range), _) => NumberRange(*range).write(),
        (Value::WholeRange(range), _) => NumberRange(*range).write(),
        (Value::Span(ends), _) => ends.write(),
        (Value::Grid(grid), _) => grid.write(),
        (Value::Flipbook(flipbook), _) => flipbook.write(),
        (Value::Texture(texture), _) => texture.name().map(Toml::from),
        (Value::Shader(shader), _) => Some(shader.name().into()),
        (Value::Vector(vector), _) => vector.write(),
        (Value::Corners(corners), _) => Corners(*corners).write(),
        (Value::Color(color), _) => color.write(),
        (Value::Gradient(gradient), _) => gradient.write(),
        (Value::Curve(curve), _) => compound::write_curve(curve),
        (Value::Area(area), _) => area.write(),
        (Value::Word(word), _) => Some((*word).into()),
        (Value::Text(text), _) => text.write(),
        (Value::Table(entries), Kind::Table(rows)) => {
            let keys = entries.iter().filter_map(|(name, value)| {
                let row = rows.iter().find(|row| row.name == *name)?;
                let is_needed = row.required || *value != row.default;
                Some((row.name.into(), write(value, &row.kind).filter(|_| is_needed)?))
            });
            Some(Table::from_iter(keys).into())
        }
        (Value::List(items), Kind::List(item)) => {
            items.iter().map(|value| write(value, item)).collect::<Option<_>>().map(Toml::Array)
        }
        (Value::None | Value::Table(_) | Value::List(_), _) => None,
    }
}

pub(super) fn build<T: Field>(node: Node<'_>, value: Value) -> Read<T> {
    T::checked(node.key, value, None, T::LIMITS).map_err(|cause| node.blame(cause))
}

/// Lets the hand-listed keys of a [`Record`](super::record::Record) hold these types.
macro_rules! from_their_kind {
    ($($type:ty),*) => {$(
        impl TomlValue for $type {
            fn read(node: Node<'_>) -> Read<Self> {
                build(node, read(node, &Self::kind(), &Value::None)?)
            }

            fn write(&self) -> Option<Toml> {
                write(&self.to_value(), &Self::kind())
            }
        }
    )*};
}

from_their_kind!(
    Bloom,
    EmitterSettings,
    Lamp,
    Lighting,
    Occluder,
    PixelMode,
    PoolSettings,
    Portal,
    ShapeName,
    Space
);

/// A burst as a file has it: its texture, its shader and its sub-effect are only names.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct BurstTable {
    pub burst: Burst,
    pub texture: Option<String>,
    pub shader: Option<String>,
    pub on_death: Option<String>,
}

impl TomlValue for BurstTable {
    fn read(node: Node<'_>) -> Read<Self> {
        let mut entries = read_rows(node, Burst::parameters())?;
        let names = ["texture", "shader", "on_death"];
        entries.retain(|(name, _)| !names.contains(name));
        let [texture, shader, on_death] = names.map(|key| node.get(key).map(String::read).transpose());
        Ok(Self {
            burst: build(node, Value::Table(entries))?,
            texture: texture?,
            shader: shader?,
            on_death: on_death?,
        })
    }

    fn write(&self) -> Option<Toml> {
        let Toml::Table(keys) = write(&self.burst.to_value(), &Burst::kind())? else { return None };
        let named = |key: &str, name: &Option<String>| name.write().map(|name| (key.to_owned(), name));
        let files = [named("texture", &self.texture), named("shader", &self.shader)].into_iter().flatten();
        Some(Table::from_iter(files.chain(keys).chain(named("on_death", &self.on_death))).into())
    }
}
