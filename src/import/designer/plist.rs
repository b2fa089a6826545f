//! The plists of Cocos, in XML and in binary.

use std::fmt;

use roxmltree::Node;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::design::{Design, Player};
use super::fields::{Field, Fields};
use crate::error::{Error, Result};
use crate::formats::input::Budget;

/// The most that the keys and values of a binary plist may add up to. It can name one value many times.
const MAX_UNFOLDED_BYTES: u64 = 64 << 20;

/// The `plist` crate would refuse what Cocos reads and tools write, such as `<integer>1.0</integer>`.
pub(in crate::import) fn from_xml(root: Node<'_, '_>) -> Result<Design> {
    let is = |node: &Node<'_, '_>, tag: &str| node.tag_name().name().eq_ignore_ascii_case(tag);
    let text = |node: Node<'_, '_>| {
        String::from_iter(node.children().filter(Node::is_text).filter_map(|it| it.text()))
    };
    let mut fields = Fields::default();
    let entries = root.children().filter(|node| is(node, "dict")).flat_map(|dict| dict.children());
    for key in entries.filter(|node| is(node, "key")) {
        let Some(value) = key.next_sibling_element().filter(|value| !is(value, "key")) else { continue };
        let value = if is(&value, "true") { "1".into() } else { text(value) };
        fields.insert(&text(key), Field::Text(value));
    }
    Design::read(&fields, Player::Cocos)
}

pub(in crate::import) fn from_binary(bytes: &[u8]) -> Result<Design> {
    let fields = plist::from_bytes(bytes).map_err(|error| {
        Error::Malformed(format!(
            "the plist is damaged, or holds more than the numbers and text of a particle effect: {error}"
        ))
    })?;
    Design::read(&fields, Player::Cocos)
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Dictionary)
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Scalar)
    }
}

struct Dictionary;

impl<'de> Visitor<'de> for Dictionary {
    type Value = Fields;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a dictionary")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let (mut fields, mut budget) =
            (Fields::default(), Budget::new("bytes in all values", MAX_UNFOLDED_BYTES));
        while let Some((key, field)) = map.next_entry::<String, Field>()? {
            let length = match &field {
                Field::Text(text) => text.len(),
                Field::Bytes(bytes) => bytes.len(),
            };
            budget.spend((key.len() + length) as u64).map_err(de::Error::custom)?;
            fields.insert(&key, field);
        }
        Ok(fields)
    }
}

/// Refuses lists and dictionaries. An effect has none, and those that share their items can unfold without bound.
struct Scalar;

macro_rules! as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Field, E> {
            Ok(Field::Text(value.to_string()))
        }
    )*};
}

impl Visitor<'_> for Scalar {
    type Value = Field;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a number or text")
    }

    as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Field, E> {
        Ok(Field::Bytes(bytes.into()))
    }
}
