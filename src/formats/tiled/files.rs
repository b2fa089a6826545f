//! Where a map's tilesets, templates and images come from.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::element::Element;
use super::{json, xml};
use crate::error::{Error, Result};
use crate::formats::input;

#[derive(Clone, Copy)]
pub(super) enum Files<'a> {
    Disk,
    /// Contents, by their paths from the map's folder.
    Memory(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Files<'a> {
    pub fn read(self, path: &Path) -> Result<Cow<'a, [u8]>> {
        let bytes = match self {
            Self::Disk => input::read(path).map(Cow::from),
            Self::Memory(files) => {
                let found = files.iter().find(|(name, _)| plain(Path::new(name)) == plain(path));
                let missing =
                    || Error::from(io::Error::new(ErrorKind::NotFound, "not among the files given"));
                found.map(|&(_, bytes)| bytes.into()).ok_or_else(missing)
            }
        };
        bytes.map_err(|error| error.in_file(path, None))
    }

    /// Reads a file that `referrer` names. An error has the places in both.
    pub fn element(self, referrer: &Element, path: &Path, tag: &str) -> Result<Element> {
        self.read(path).and_then(|bytes| parse(&bytes, path, tag)).map_err(|error| referrer.fault(error))
    }
}

/// Reads a file whose root is to be a `tag`.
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
