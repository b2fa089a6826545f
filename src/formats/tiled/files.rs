//! Where a map's tilesets, templates and images come from.

use std::path::{Path, PathBuf};

use super::element::Element;
use super::{json, xml};
use crate::error::{Error, Result};
use crate::formats::input::{self, Resolver};

pub(super) struct Files<'a> {
    resolve: &'a mut Resolver<'a>,
    /// Every path that has been asked for, with or without success.
    pub named: Vec<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(resolve: &'a mut Resolver<'a>) -> Self {
        Self { resolve, named: Vec::new() }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.named.push(path.into());
        (self.resolve)(path).map_err(|error| error.in_file(path, None))
    }

    /// Reads a file whose root is to be a `tag`.
    pub fn element(&mut self, path: &Path, tag: &str) -> Result<Element> {
        parse(&self.read(path)?, path, tag)
    }
}

/// Reads the bytes of a file whose root is to be a `tag`.
pub(super) fn parse(bytes: &[u8], file: &Path, tag: &str) -> Result<Element> {
    let text = input::text(bytes);
    let root = if text.trim_start().starts_with('{') {
        json::parse(&text, file.into(), tag)?
    } else {
        xml::parse(&text, file.into())?
    };
    if root.tag != tag {
        return Err(root.fault(Error::Malformed(format!("this is a Tiled {}, not a {tag}", root.tag))));
    }
    Ok(root)
}

/// The path in an attribute, which counts from the element's own file. `None` if it is empty.
pub(super) fn path_in(element: &Element, attribute: &str) -> Option<PathBuf> {
    let folder = element.file.parent().unwrap_or(Path::new(""));
    element
        .attribute(attribute)
        .filter(|path| !path.is_empty())
        .map(|path| folder.join(path.replace('\\', "/")))
}
