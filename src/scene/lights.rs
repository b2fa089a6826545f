//! A file's `lights`: lamps, each of which may name a texture.

use std::sync::LazyLock;

use toml::{Table, Value as Toml};

use super::node::{Node, Read};
use super::tables::{build, read_rows};
use super::value::TomlValue;
use crate::effect::Burst;
use crate::effect::parameters::{Kind, Parameter, Parameters, Value};
use crate::light::Lamp;

/// A lamp's rows, and `texture`, which a [`Lamp`] cannot hold and stay `Copy`.
pub(super) static ROWS: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let help = "An image whose light takes the place of the round falloff. Its longer side spans the lamp's diameter.";
    let texture = Burst::parameters().iter().filter(|row| row.kind == Kind::Texture);
    let texture = texture.map(|row| Parameter { help, replaces: &[], ..row.clone() });
    Lamp::parameters().iter().cloned().chain(texture).collect()
});

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lights {
    pub lamps: Vec<Lamp>,
    /// One for each lamp.
    pub textures: Vec<Option<String>>,
}

impl TomlValue for Lights {
    fn read(node: Node<'_>) -> Read<Self> {
        let lights = node.list(|node| {
            let mut entries = read_rows(node, &ROWS)?;
            entries.retain(|&(name, _)| name != "texture");
            Ok((
                build::<Lamp>(node, Value::Table(entries))?,
                node.get("texture").map(String::read).transpose()?,
            ))
        })?;
        let (lamps, textures) = lights.into_iter().unzip();
        Ok(Self { lamps, textures })
    }

    fn write(&self) -> Option<Toml> {
        let table = |(lamp, texture): (&Lamp, &Option<String>)| {
            let Toml::Table(keys) = lamp.write()? else { return None };
            let texture = texture.write().map(|name| ("texture".into(), name));
            Some(Table::from_iter(keys.into_iter().chain(texture)).into())
        };
        self.lamps.iter().zip(&self.textures).map(table).collect::<Option<_>>().map(Toml::Array)
    }
}
