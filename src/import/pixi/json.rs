//! Values of a JSON file, with errors that say where they are.

use glam::DVec2;
use serde_json::Value;

use crate::error::{Error, LARGEST, Result};
use crate::import::numbers::{self, Span};
use crate::scene::quoted;

/// A value that is missing is null.
pub(super) struct Json<'a> {
    pub value: &'a Value,
    /// Whether the file itself says null.
    pub is_null: bool,
    path: String,
}

impl<'a> Json<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self::at(Some(value), String::new())
    }

    fn at(value: Option<&'a Value>, path: String) -> Self {
        Self { value: value.unwrap_or(&Value::Null), is_null: value.is_some_and(Value::is_null), path }
    }

    /// The key may be in any letter case.
    pub fn get(&self, key: &str) -> Self {
        let entry =
            self.value.as_object().into_iter().flatten().find(|(own, _)| own.eq_ignore_ascii_case(key));
        let path = if self.path.is_empty() { key.into() } else { format!("{}.{key}", self.path) };
        Self::at(entry.map(|(_, value)| value), path)
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    pub fn items(&self) -> Result<impl Iterator<Item = Self>> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(items
            .iter()
            .enumerate()
            .map(|(index, value)| Self::at(Some(value), format!("{}[{index}]", self.path))))
    }

    /// JavaScript also computes with a number that is text, so some files have those. The editor writes null
    /// for a box that was left empty, which counts as 0.
    pub fn number(&self) -> Result<f64> {
        if self.is_null {
            return Ok(0.0);
        }
        let number = self.value.as_f64().filter(|number| number.abs() <= LARGEST.into());
        number
            .or_else(|| numbers::parse(self.value.as_str()?))
            .ok_or_else(|| self.expected("a number within ±10⁹"))
    }

    pub fn number_or(&self, default: f64) -> Result<f64> {
        if self.is_given() { self.number() } else { Ok(default) }
    }

    /// To Pixi, 0 and less often stand for a default.
    pub fn positive_or(&self, default: f64) -> Result<f64> {
        self.number_or(default).map(|number| if number > 0.0 { number } else { default })
    }

    pub fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Bool(truth) => Ok(*truth),
            Value::String(text) => {
                text.trim().to_lowercase().parse().map_err(|_| self.expected("true or false"))
            }
            _ => self.number_or(0.0).map(|number| number != 0.0).map_err(|_| self.expected("true or false")),
        }
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text"))
    }

    /// In lower case. It is empty if it is missing.
    pub fn word(&self) -> Result<String> {
        Ok(if self.is_given() { self.text()?.trim().to_lowercase() } else { String::new() })
    }

    /// Two keys of an object, each of which is 0 if it is missing.
    pub fn pair(&self, keys: [&str; 2]) -> Result<DVec2> {
        if self.is_given() && !self.value.is_object() {
            return Err(self.expected(&format!("an object with `{}` and `{}`", keys[0], keys[1])));
        }
        Ok(DVec2::new(self.get(keys[0]).number_or(0.0)?, self.get(keys[1]).number_or(0.0)?))
    }

    pub fn point(&self) -> Result<DVec2> {
        self.pair(["x", "y"])
    }

    pub fn span(&self, keys: [&str; 2]) -> Result<Span> {
        self.pair(keys).map(|ends| Span::new(ends.x, ends.y))
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match self.value {
            Value::Null => return Error::Malformed(format!("`{}` is missing: it must be {what}", self.path)),
            Value::Array(items) if items.is_empty() => "an empty list".into(),
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
            Value::String(text) => quoted(text),
            other => other.to_string(),
        };
        Error::Malformed(format!("`{}` must be {what}, not {found}", self.path))
    }
}
