//! A file's keys and values, with its comments.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use emberlight::parameters::{Kind, Parameter, Value};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Key, RawString, Table, TomlError};

use super::key_path::{KeyPath, Step};
use super::respell;

/// A parsed scene file, which may hold mistakes. A change to a path that leads nowhere does nothing.
/// Clones share their keys until one is changed.
#[derive(Clone, Debug, Default)]
pub struct Tree(Arc<DocumentMut>);

impl Tree {
    /// Whether the file gives this key or item.
    pub fn has(&self, path: &KeyPath) -> bool {
        self.item(path).is_some()
    }

    /// The value of a key that holds no table. Where the file gives no sound one, it is the default.
    pub fn get(&self, path: &KeyPath) -> Value {
        let Some(row) = path.row() else { return Value::None };
        let given = self.spelling(path).and_then(|text| row.parse_value(&text).ok());
        // A name or a path is only text until the whole file is read.
        let is_text = |value: &Value| matches!(value, Value::Text(_));
        let given = given.filter(|value| match value {
            Value::List(items) if items.iter().all(is_text) => true,
            value => is_text(value) || row.check(value).is_ok(),
        });
        given.unwrap_or_else(|| row.default.clone())
    }

    /// The name or the path that a key gives.
    pub fn text(&self, path: &KeyPath) -> Option<&str> {
        self.item(path)?.as_str()
    }

    /// A value or a table, as it would stand after an `=`.
    pub fn spelling(&self, path: &KeyPath) -> Option<String> {
        let mut value = self.item(path)?.clone().into_value().ok()?;
        value.decor_mut().clear();
        value.as_inline_table_mut().into_iter().for_each(|table| table.set_dotted(false));
        Some(value.to_string())
    }

    /// The comment on a table's header, or else the one on the line above that.
    pub fn note(&self, table: &KeyPath) -> Option<&str> {
        let decor = self.item(table)?.as_table()?.decor();
        let comment = |text: &'_ str| text.trim().starts_with('#');
        let beside = decor.suffix().and_then(RawString::as_str).filter(|it| comment(it));
        // Several lines are prose, and no name.
        let mut above = decor
            .prefix()
            .and_then(RawString::as_str)
            .unwrap_or_default()
            .trim_end_matches([' ', '\t'])
            .lines()
            .rev();
        let above = above.next().filter(|it| comment(it) && !above.next().is_some_and(comment));
        beside
            .or(above)
            .map(|text| text.trim().trim_start_matches('#').trim())
            .filter(|text| !text.is_empty())
    }

    /// Writes a comment on a table's header. Returns false if it has no header.
    pub fn set_note(&mut self, table: &KeyPath, note: &str) -> bool {
        let Some(decor) = self.item_mut(table).and_then(Item::as_table_mut).map(Table::decor_mut) else {
            return false;
        };
        let gap = decor
            .suffix()
            .and_then(RawString::as_str)
            .and_then(|old| old.split_once('#'))
            .map_or(" ", |it| it.0);
        let note = note.replace(char::is_control, " ");
        decor.set_suffix(if note.is_empty() { String::new() } else { format!("{gap}# {note}") });
        true
    }

    /// The items of a list.
    pub fn items(&self, list: &KeyPath) -> Vec<KeyPath> {
        let item = self.item(list);
        (0..)
            .take_while(|&index| item.and_then(|it| it.get(index)).is_some())
            .map(|it| list.index(it))
            .collect()
    }

    /// The keys of a table, such as the names of the effects.
    pub fn keys(&self, table: &KeyPath) -> Vec<&str> {
        let table = self.item(table).and_then(Item::as_table_like);
        table.into_iter().flat_map(|table| table.iter().map(|(key, _)| key)).collect()
    }

    /// Every key or item in the file whose row and kind are `wanted`.
    pub fn find(&self, wanted: impl Fn(&Parameter, &Kind) -> bool) -> Vec<KeyPath> {
        let within = |table: &KeyPath| {
            let rows = table.rows().iter().map(|row| (table.key(row.name), row, &row.kind));
            Vec::from_iter(rows.filter(|(path, ..)| self.has(path)))
        };
        let (mut open, mut found) = (within(&KeyPath::default()), Vec::new());
        while let Some((path, row, kind)) = open.pop() {
            match kind {
                Kind::Table(_) => open.extend(within(&path)),
                Kind::List(item) => open.extend(self.items(&path).into_iter().map(|it| (it, row, &**item))),
                Kind::Named(item) => {
                    open.extend(self.keys(&path).iter().map(|it| (path.key(it), row, &**item)))
                }
                _ if wanted(row, kind) => found.push(path),
                _ => {}
            }
        }
        found
    }

    /// A copy that has only these of its effects.
    pub(super) fn with_effects(&self, names: &[&str]) -> Self {
        let mut copy = DocumentMut::new();
        for (key, item) in self.0.iter() {
            let kept =
                || Table::from_iter(names.iter().filter_map(|&name| Some((name, item.get(name)?.clone()))));
            copy.insert(key, if key == "effects" { kept().into() } else { item.clone() });
        }
        Self(copy.into())
    }

    /// Gives a key a value, and removes the keys that it [replaces](Parameter::replaces).
    pub fn set(&mut self, path: &KeyPath, value: &Value) {
        let Some((row, table)) = path.row().zip(path.parent()) else { return };
        let Some(text) = row.format_value(value) else { return self.remove(path) };
        if self.has(path) || *value != row.default || !row.replaces.is_empty() {
            self.write(path, &text);
            row.replaces.iter().for_each(|rival| self.remove(&table.key(rival)));
        }
    }

    /// Gives a key or an item the value that is spelled so.
    pub fn write(&mut self, path: &KeyPath, spelling: &str) {
        let Ok(mut new) = spelling.parse::<toml_edit::Value>() else { return };
        if let Some(Item::Value(old)) = self.item_mut(path).filter(|it| !is_dotted(it)) {
            return respell::replace(old, new);
        }
        // What is left is missing, or has a line for each of its keys.
        let keys = Vec::from_iter(self.keys(path).into_iter().map(String::from));
        if let Some(table) = new.as_inline_table().filter(|_| !keys.is_empty()) {
            table.iter().for_each(|(key, value)| self.write(&path.key(key), value.to_string().trim()));
            return keys
                .iter()
                .filter(|key| !table.contains_key(key))
                .for_each(|key| self.remove(&path.key(key)));
        }
        let endings =
            keys.iter().filter_map(|key| self.item(&path.key(key))?.as_value()?.decor().suffix()?.as_str());
        let comments =
            String::from_iter(endings.filter(|ending| ending.contains('#') && !ending.contains('\n')));
        if !comments.is_empty() {
            new.decor_mut().set_suffix(comments);
        }
        self.take_out(path);
        match new {
            toml_edit::Value::InlineTable(table) if path.0.len() == 1 || path.is_named() => {
                self.insert(path, Item::Table(table.into_table()));
            }
            new => self.insert(path, Item::Value(new)),
        }
    }

    /// Adds a table to the end of a list, and returns its path.
    pub fn push(&mut self, list: &KeyPath, spelling: &str) -> KeyPath {
        let path = list.index(self.items(list).len());
        let table =
            spelling.parse().ok().and_then(|value| Item::Value(value).into_table().ok()).unwrap_or_default();
        match self.item_mut(list) {
            Some(Item::ArrayOfTables(tables)) => tables.push(table),
            Some(Item::Value(toml_edit::Value::Array(array))) => {
                respell::push(array, table.into_inline_table().into())
            }
            Some(_) => {}
            None if list.0.len() == 1 || list.is_named() => {
                self.insert(list, ArrayOfTables::from_iter([table]).into())
            }
            None => self.write(list, &format!("[{spelling}]")),
        }
        path
    }

    /// Removes a key or an item.
    pub fn remove(&mut self, path: &KeyPath) {
        self.take_out(path);
        // A table with no header or braces of its own would go with its last key, and that turns it off.
        let Some(parent) =
            path.parent().filter(|it| it.is_named() || it.row().is_some_and(|row| row.optional))
        else {
            return;
        };
        let is_unwritten = |item: &Item| {
            is_dotted(item) || item.as_table().is_some_and(|it| it.is_dotted() || it.is_implicit())
        };
        if self.item(&parent).is_some_and(is_unwritten) && self.keys(&parent).is_empty() {
            self.take_out(&parent);
            self.insert(&parent, InlineTable::new().into());
        }
    }

    fn take_out(&mut self, path: &KeyPath) {
        let Some(parent) = path.parent().filter(|_| self.has(path)) else { return };
        match (self.item_mut(&parent), &path.0[parent.0.len()]) {
            (Some(Item::Table(table)), Step::Key(key)) => drop(table.remove(key)),
            (Some(Item::Value(toml_edit::Value::InlineTable(table))), Step::Key(key)) => {
                respell::remove_key(table, key);
            }
            (Some(Item::ArrayOfTables(tables)), &Step::Index(index)) => drop(tables.remove(index)),
            (Some(Item::Value(toml_edit::Value::Array(array))), &Step::Index(index)) => {
                respell::remove(array, index)
            }
            _ => {}
        }
    }

    /// Gives one of a table's keys another name, in the same place.
    pub fn rename(&mut self, table: &KeyPath, old: &str, new: &str) {
        let keys = Vec::from_iter(self.keys(table).into_iter().map(String::from));
        let renamed = |key: Key| {
            if key.get() == old { Key::new(new).with_leaf_decor(key.leaf_decor().clone()) } else { key }
        };
        for name in keys {
            match self.item_mut(table) {
                Some(Item::Table(table)) => {
                    table.remove_entry(&name).map(|(key, item)| table.insert_formatted(&renamed(key), item));
                }
                Some(Item::Value(toml_edit::Value::InlineTable(table))) => {
                    table
                        .remove_entry(&name)
                        .map(|(key, value)| table.insert_formatted(&renamed(key), value));
                }
                _ => {}
            }
        }
    }

    /// Adds a key that is missing, and the tables on the way to it.
    fn insert(&mut self, path: &KeyPath, item: Item) {
        let (Some(parent), Some(Step::Key(key))) = (path.parent(), path.0.last()) else { return };
        if !self.has(&parent) {
            let mut section = Table::new();
            section.set_implicit(true);
            self.insert(
                &parent,
                if parent.0.len() == 1 { section.into() } else { InlineTable::new().into() },
            );
        }
        match self.item_mut(&parent) {
            Some(Item::Table(table)) => drop(table.insert(key, item)),
            Some(Item::Value(toml_edit::Value::InlineTable(table))) => {
                item.into_value().into_iter().for_each(|value| respell::insert(table, key, value));
            }
            _ => {}
        }
    }

    fn item(&self, path: &KeyPath) -> Option<&Item> {
        path.0.iter().try_fold(self.0.as_item(), |item, step| match step {
            Step::Key(key) => item.get(key),
            Step::Index(index) => item.get(index),
        })
    }

    fn item_mut(&mut self, path: &KeyPath) -> Option<&mut Item> {
        path.0.iter().try_fold(Arc::make_mut(&mut self.0).as_item_mut(), |item, step| match step {
            // `Item::get_mut` would add the key.
            Step::Key(key) => item.as_table_like_mut()?.get_mut(key),
            Step::Index(index) => item.get_mut(index),
        })
    }
}

fn is_dotted(item: &Item) -> bool {
    item.as_inline_table().is_some_and(InlineTable::is_dotted)
}

impl FromStr for Tree {
    type Err = TomlError;

    fn from_str(text: &str) -> Result<Self, TomlError> {
        text.parse().map(Arc::new).map(Self)
    }
}

/// Its lines end in LF, and dotted keys of one table stand together, whatever the file had.
impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
