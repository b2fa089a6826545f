//! The custom properties that a designer gives maps, layers, tiles and objects.

use std::collections::BTreeMap;

use super::element::Element;
use crate::error::Result;
use crate::formats::input::Budget;

/// Custom properties by name, as text to [`parse`](str::parse).
///
/// Colours are `#rrggbb` or `#rrggbbaa`, as [`Color`](crate::Color) reads them. The members of a class
/// are named `property.member`. The items of a list are `property.0`, `property.1` and so on, and the list
/// itself has one of them on each line.
pub type Properties = BTreeMap<String, String>;

/// Reads the properties of one map.
pub(super) struct PropertyReader {
    /// A class's name is copied into that of each of its members.
    bytes: Budget,
}

impl PropertyReader {
    pub fn new() -> Self {
        Self { bytes: Budget::new("bytes of all names of members", 1 << 28) }
    }

    pub fn read(&mut self, owner: &Element) -> Result<Properties> {
        let mut all = Properties::new();
        self.add(owner, "", &mut all).map(|()| all)
    }

    fn add(&mut self, owner: &Element, prefix: &str, all: &mut Properties) -> Result<()> {
        let mut properties = owner.children("properties").flat_map(|list| list.children("property"));
        properties.try_for_each(|property| self.add_value(property, prefix, property.string("name"), all))
    }

    fn add_value(&mut self, value: &Element, prefix: &str, name: &str, all: &mut Properties) -> Result<()> {
        self.bytes.spend(prefix.len() as u64).map_err(|error| value.fault(error))?;
        let name = [prefix, name].concat();
        if value.child("properties").is_some() {
            return self.add(value, &(name + "."), all);
        }
        let text = if value.word("type") == "list" {
            let prefix = format!("{name}.");
            for (number, item) in value.children("item").enumerate() {
                self.add_value(item, &prefix, &number.to_string(), all)?;
            }
            Vec::from_iter(value.children("item").map(text_of)).join("\n")
        } else {
            text_of(value)
        };
        all.insert(name, text);
        Ok(())
    }
}

/// That of a class or a list is empty.
fn text_of(value: &Element) -> String {
    match (value.word("type").as_str(), value.color("value")) {
        ("color", Ok(Some(color))) => color.to_string(),
        ("list" | "class", _) => String::new(),
        _ if !value.children.is_empty() => String::new(),
        _ => value.attribute("value").unwrap_or(&value.text).into(),
    }
}

/// Adds the properties that an object does not give itself. A list of its own replaces the whole of the other.
pub(super) fn inherit(own: &mut Properties, from: &Properties) {
    let is_given = |name: &str| {
        own.contains_key(name)
            || name.match_indices('.').any(|(dot, _)| {
                name[dot + 1..].starts_with(|next: char| next.is_ascii_digit())
                    && [&*own, from].iter().all(|it| it.contains_key(&name[..dot]))
            })
    };
    let inherited = Vec::from_iter(from.iter().filter(|(name, _)| !is_given(name)));
    own.extend(inherited.into_iter().map(|(name, value)| (name.clone(), value.clone())));
}

/// The class of an object or a tile, which only Tiled 1.9 calls that.
pub(super) fn class(element: &Element) -> &str {
    element.attribute("class").unwrap_or(element.string("type"))
}
