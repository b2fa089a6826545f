//! Tables that only files have, and so have no parameter table. A type lists its keys once, and that list
//! both reads and writes it.

use toml::{Table, Value as Toml};

use super::node::{Mistake, Node, Read};
use super::value::TomlValue;
use crate::error::Result;

pub(super) trait Record: Clone {
    /// What a table holds before any key is read.
    fn blank() -> Self;

    /// Shows `keys` each key with its field, in the order that they are written.
    fn keys(&mut self, keys: &mut impl Keys);

    /// Refuses what the values may not be. The error's name picks the line.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

pub(super) trait Keys {
    /// A key whose field stays blank without it.
    fn key(&mut self, name: &'static str, field: &mut impl TomlValue);

    /// A key that must be there.
    fn required(&mut self, name: &'static str, field: &mut impl TomlValue);
}

impl<T: Record> TomlValue for T {
    fn read(node: Node<'_>) -> Read<Self> {
        let mut record = Self::blank();
        let mut reader = Reader { table: node, known: Vec::new(), mistake: None };
        record.keys(&mut reader);
        // This goes first, because a misspelt key is also a missing one.
        node.check_keys(reader.known.into_iter())?;
        reader.mistake.map_or(Ok(()), Err)?;
        record.check().map_err(|cause| node.blame(cause))?;
        Ok(record)
    }

    fn write(&self) -> Option<Toml> {
        let changed = entries(self.clone()).into_iter().zip(entries(Self::blank()));
        let kept = changed.filter(|(entry, blank)| entry.required || entry.value != blank.value);
        Some(Table::from_iter(kept.filter_map(|(entry, _)| Some((entry.name.into(), entry.value?)))).into())
    }
}

struct Reader<'a> {
    table: Node<'a>,
    known: Vec<&'static str>,
    /// The first one found.
    mistake: Option<Mistake>,
}

impl Keys for Reader<'_> {
    fn key(&mut self, name: &'static str, field: &mut impl TomlValue) {
        self.known.push(name);
        if let Some(node) = self.table.get(name).filter(|_| self.mistake.is_none()) {
            self.mistake = TomlValue::read(node).map(|value| *field = value).err();
        }
    }

    fn required(&mut self, name: &'static str, field: &mut impl TomlValue) {
        self.key(name, field);
        if self.table.get(name).is_none() {
            self.mistake.get_or_insert(self.table.missing(name));
        }
    }
}

/// A key as it would be written.
pub(super) struct Entry {
    pub name: &'static str,
    pub value: Option<Toml>,
    pub required: bool,
}

pub(super) fn entries(mut record: impl Record) -> Vec<Entry> {
    let mut entries = Vec::new();
    record.keys(&mut entries);
    entries
}

impl Keys for Vec<Entry> {
    fn key(&mut self, name: &'static str, field: &mut impl TomlValue) {
        self.push(Entry { name, value: field.write(), required: false });
    }

    fn required(&mut self, name: &'static str, field: &mut impl TomlValue) {
        self.push(Entry { name, value: field.write(), required: true });
    }
}
