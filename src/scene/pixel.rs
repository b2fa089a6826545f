//! A file's `pixel`: pixel mode, whose palette may be another file.

use std::sync::LazyLock;

use toml::{Table, Value as Toml};

use super::files::Files;
use super::node::{Node, Read};
use super::tables::{build, read_rows};
use super::value::TomlValue;
use crate::effect::EmitterSettings;
use crate::effect::parameters::{Kind, Parameter, Parameters, Value};
use crate::light::PixelMode;

const FILE_KEY: &str = "palette_file";

/// The rows of pixel mode, with that of the file after the palette's.
pub(super) static ROWS: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let mut rows = PixelMode::parameters().to_vec();
    rows[0].replaces = &[FILE_KEY];
    let help = "The path of a `.gpl`, `.pal`, `.hex`, `.act` or Paint.NET palette, or of an image, whose colours are the `palette`.";
    let text = EmitterSettings::parameters().iter().filter(|row| row.kind == Kind::Text && row.optional);
    let group = rows[0].group;
    rows.splice(
        1..1,
        text.map(|row| Parameter {
            name: FILE_KEY,
            kind: Kind::Path,
            help,
            group,
            replaces: &["palette"],
            ..row.clone()
        }),
    );
    rows
});

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PixelTable {
    pub mode: PixelMode,
    pub file: Option<String>,
}

impl PixelTable {
    /// `node` is the table that it was read from.
    pub fn load(&self, node: Node<'_>, files: &mut Files<'_>) -> Read<PixelMode> {
        let Some(name) = &self.file else { return Ok(self.mode.clone()) };
        Ok(self.mode.clone().with_palette(&files.colors(name, node.at(FILE_KEY))?))
    }
}

impl TomlValue for PixelTable {
    fn read(node: Node<'_>) -> Read<Self> {
        let mut entries = read_rows(node, &ROWS)?;
        entries.retain(|&(name, _)| name != FILE_KEY);
        let file = node.get(FILE_KEY).map(String::read).transpose()?;
        Ok(Self { mode: build(node, Value::Table(entries))?, file })
    }

    fn write(&self) -> Option<Toml> {
        let Toml::Table(keys) = self.mode.write()? else { return None };
        let file = self.file.write().map(|name| (FILE_KEY.into(), name));
        Some(Table::from_iter(file.into_iter().chain(keys)).into())
    }
}
