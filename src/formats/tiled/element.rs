//! The tree that XML and JSON files are both read into, so that one reader serves both.

use std::path::Path;
use std::rc::Rc;
use std::str::FromStr;

use glam::Vec2;

use crate::color::Color;
use crate::error::{Error, Result, finite};

/// An element as a `.tmx` file has it. Its tag and the names of its attributes are in lower case.
#[derive(Clone, Debug)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub file: Rc<Path>,
    pub line: Option<usize>,
}

impl Element {
    pub fn new(tag: impl Into<String>, file: Rc<Path>, line: Option<usize>) -> Self {
        Self {
            tag: tag.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            file,
            line,
        }
    }

    /// Places an error at this element.
    pub fn fault(&self, error: Error) -> Error {
        error.in_file(&*self.file, self.line)
    }

    pub fn unsupported(&self, what: &str) -> Error {
        self.fault(Error::Unsupported(format!("{what} is not supported")))
    }

    pub fn children(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute's text. One that is absent is empty.
    pub fn string(&self, name: &str) -> &str {
        self.attribute(name).unwrap_or_default()
    }

    /// An attribute that is one of Tiled's own words, in lower case.
    pub fn word(&self, name: &str) -> String {
        self.string(name).trim().to_ascii_lowercase()
    }

    pub fn whole<T: FromStr>(&self, name: &'static str) -> Result<Option<T>> {
        self.read(name, "a whole number in its range", |text| {
            text.strip_suffix(".0").unwrap_or(text).parse().ok()
        })
    }

    pub fn required<T: FromStr>(&self, name: &'static str) -> Result<T> {
        self.whole(name)?
            .ok_or_else(|| self.fault(Error::invalid(name, format!("is missing from a {}", self.tag))))
    }

    pub fn number(&self, name: &'static str, default: f32) -> Result<f32> {
        Ok(self.read(name, "a number within ±1e9", coordinate)?.unwrap_or(default))
    }

    pub fn point(&self, [x, y]: [&'static str; 2], default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn flag(&self, name: &'static str, default: bool) -> Result<bool> {
        let flag = self.read(name, "0 or 1", |text| match text.to_ascii_lowercase().as_str() {
            "0" | "false" => Some(false),
            "1" | "true" => Some(true),
            _ => None,
        });
        Ok(flag?.unwrap_or(default))
    }

    pub fn color(&self, name: &'static str) -> Result<Option<Color>> {
        self.read(name, "#rrggbb or #aarrggbb", |text| {
            let color @ Color { r, g, b, a } = text.parse().ok()?;
            Some(if text.trim_start_matches('#').len() == 8 { Color::rgba(g, b, a, r) } else { color })
        })
    }

    fn read<T>(
        &self,
        name: &'static str,
        kind: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let text = self.string(name).trim();
        let fault = || self.fault(Error::invalid(name, format!("must be {kind}, not {text:?}")));
        (!text.is_empty()).then(|| parse(text).ok_or_else(fault)).transpose()
    }
}

pub(super) fn coordinate(text: &str) -> Option<f32> {
    text.parse().ok().filter(|&value| finite("", value).is_ok())
}
