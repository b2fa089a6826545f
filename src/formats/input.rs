//! Bytes and text from files, within a limit.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result, within};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// The most that DEFLATE can expand its input. A size claimed beyond it is refused unallocated.
pub(super) const DEFLATE_RATIO: usize = 1032;

/// Gives the bytes of a file, from the disk or from wherever the host keeps them.
pub(crate) type Resolver<'a> = dyn FnMut(&Path) -> Result<Vec<u8>> + 'a;

/// Reads a file and parses it. An error of either step names the file.
pub(super) fn load<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read(path).and_then(|bytes| parse(&bytes)).map_err(|error| placed(error, path))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    within("file size", file.metadata()?.len(), 0..=MAX_FILE_BYTES)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no size to ask for.
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    within("file size", bytes.len() as u64, 0..=MAX_FILE_BYTES).map(|()| bytes)
}

/// An error at a line of text that has no path yet.
pub(super) fn at_line(error: Error, format: &str, line: usize) -> Error {
    error.in_file(format!("<{format}>"), Some(line))
}

/// Names the file of an error, in place of what [`at_line`] stood in for it.
pub(super) fn placed(error: Error, path: &Path) -> Error {
    match error {
        Error::File { line, cause, .. } => cause.in_file(path, line),
        error => error.in_file(path, None),
    }
}

/// UTF-8 text. A name in another encoding, as old palettes have them, does not spoil the rest.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

pub(crate) fn damaged(what: &str, cause: impl Display) -> Error {
    Error::Malformed(format!("the {what} is cut or damaged: {cause}"))
}

/// Counts something down from a limit, so that many small claims cannot add up to a huge one.
pub(crate) struct Budget {
    name: &'static str,
    spent: u64,
    limit: u64,
}

impl Budget {
    pub fn new(name: &'static str, limit: u64) -> Self {
        Self { name, spent: 0, limit }
    }

    pub fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        within(self.name, self.spent, 0..=self.limit)
    }
}

/// A path without its `.` and inner `..` steps, so that two ways to one file compare equal.
pub(crate) fn plain(path: &Path) -> PathBuf {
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
