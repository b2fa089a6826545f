//! Where a map's tilesets, templates and images come from.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::element::Element;
use super::{json, xml};
use crate::error::{Error, Result};
use crate::formats::input;

pub(super) struct Files<'a> {
    /// Contents, by their [`plain`] paths from the map's folder. Without them, the disk is read.
    memory: Option<HashMap<PathBuf, &'a [u8]>>,
    /// Every path that has been asked for, with or without success.
    pub named: Vec<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn on_disk() -> Self {
        Self { memory: None, named: Vec::new() }
    }

    pub fn in_memory(files: &[(&str, &'a [u8])]) -> Self {
        // Of two with one name, the first counts.
        let files = files.iter().rev().map(|&(name, bytes)| (plain(Path::new(name)), bytes));
        Self { memory: Some(files.collect()), named: Vec::new() }
    }

    pub fn read(&mut self, path: &Path) -> Result<Cow<'a, [u8]>> {
        self.named.push(path.into());
        let missing = || Error::from(io::Error::new(ErrorKind::NotFound, "not among the files given"));
        let bytes = match &self.memory {
            None => input::read(path).map(Cow::from),
            Some(files) => files.get(&plain(path)).map(|&bytes| bytes.into()).ok_or_else(missing),
        };
        bytes.map_err(|error| error.in_file(path, None))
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

/// A path without its `.` and inner `..` steps, so that two ways to one file compare equal.
pub(super) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components().filter(|&step| step != Component::CurDir) {
        if step == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(step);
        }
    }
    plain
}
