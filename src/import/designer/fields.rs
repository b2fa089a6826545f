//! The named values of a plist or a pex file.

use std::collections::HashMap;

use crate::error::{Error, Result};
use crate::import::embedded::Embedded;
use crate::import::numbers;
use crate::scene::quoted;

#[derive(Debug)]
pub(super) enum Field {
    /// Tools differ in which numbers they store as text, so all are kept so.
    Text(String),
    Bytes(Vec<u8>),
}

/// By a plist's keys. Their case is ignored, as even the tools disagree on it.
#[derive(Debug, Default)]
pub(super) struct Fields(HashMap<String, Field>);

impl Fields {
    pub fn insert(&mut self, key: &str, field: Field) {
        self.0.insert(key.trim().to_lowercase(), field);
    }

    /// `None` if it is missing or empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.0.get(&key.to_lowercase())? {
            Field::Text(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            Field::Bytes(_) => None,
        }
    }

    /// What is missing is 0, as it is to the players.
    pub fn number(&self, key: &str) -> Result<f64> {
        self.number_or(key, 0.0)
    }

    pub fn number_or(&self, key: &str, default: f64) -> Result<f64> {
        let Some(text) = self.text(key) else { return Ok(default) };
        numbers::parse(text).ok_or_else(|| {
            Error::Malformed(format!("`{key}` must be a number within ±10⁹, not {}", quoted(text)))
        })
    }

    pub fn flag(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| {
            ["true", "yes"].iter().any(|word| text.eq_ignore_ascii_case(word))
                || numbers::parse(text).is_some_and(|number| number != 0.0)
        })
    }

    pub fn image(&self, key: &str) -> Option<Embedded> {
        match self.0.get(&key.to_lowercase())? {
            Field::Bytes(bytes) => (!bytes.is_empty()).then(|| Embedded::Bytes(bytes.clone())),
            Field::Text(_) => self.text(key).map(|text| Embedded::Base64(text.into())),
        }
    }
}
