//! The custom properties that a designer gives maps, layers, tiles and objects.

use std::collections::BTreeMap;

use super::element::Element;
use crate::error::Result;
use crate::formats::input::Budget;

/// Custom properties by name, as text to [`parse`](str::parse).
///
/// Colours are `#rrggbb` or `#rrggbbaa`, as [`Color`](crate::Color) reads them. The members of a class
/// are named `property.member`.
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
        for property in owner.children("properties").flat_map(|list| list.children("property")) {
            self.bytes.spend(prefix.len() as u64).map_err(|error| property.fault(error))?;
            let name = [prefix, property.string("name")].concat();
            if property.child("properties").is_some() {
                self.add(property, &(name + "."), all)?;
                continue;
            }
            let value = match (property.string("type"), property.color("value")) {
                ("color", Ok(Some(color))) => color.to_string(),
                _ => property.attribute("value").unwrap_or(&property.text).into(),
            };
            all.insert(name, value);
        }
        Ok(())
    }
}

/// The class of an object or a tile, which only Tiled 1.9 calls that.
pub(super) fn class(element: &Element) -> &str {
    element.attribute("class").unwrap_or(element.string("type"))
}
