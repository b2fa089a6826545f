//! The one error type, and the range checks that produce most of it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use glam::Vec2;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a value, a file or a device was refused. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is outside what it may be.
    #[error("`{name}` {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The value's name, as the API and scene files spell it.
        name: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// The request is sound, but this library, simulator or device cannot do it.
    #[error("{0}")]
    Unsupported(String),
    /// Data is not in the format that it claims.
    #[error("{0}")]
    Malformed(String),
    /// There is no graphics device or window, or it failed.
    #[error("{0}")]
    Device(String),
    /// The graphics device is gone, as after a driver's reset. Request a new one, and make a new
    /// renderer and new views.
    #[error("the graphics device was lost")]
    DeviceLost,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Another error, with its place in a file.
    #[error("{}{}: {cause}", path.display(), String::from_iter(line.iter().chain(column).map(|at| format!(":{at}"))))]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1, where one is known.
        line: Option<usize>,
        /// The character in that line, counted from 1, where one is known.
        column: Option<usize>,
        /// What went wrong there.
        cause: Box<Error>,
    },
    /// An error of the game's own: see [`Error::other`].
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn invalid(name: &'static str, problem: impl Into<String>) -> Self {
        Self::Invalid { name, problem: problem.into() }
    }

    /// Wraps a game's own error or message, for a callback to return.
    pub fn other(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(cause.into())
    }

    /// This error, placed in a file.
    pub fn in_file(self, path: impl Into<PathBuf>, line: Option<usize>) -> Self {
        Self::File { path: path.into(), line, column: None, cause: Box::new(self) }
    }
}

/// The line that holds a byte, counted from 1.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// The largest coordinate, length, speed or intensity accepted: its square still fits an `f32`.
pub(crate) const LARGEST: f32 = 1e9;

/// Refuses a value outside `range`, and NaN.
pub(crate) fn within<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(name, format!("must be from {} to {}, not {value}", range.start(), range.end())))
}

pub(crate) fn finite(name: &'static str, value: f32) -> Result<()> {
    within(name, value, -LARGEST..=LARGEST)
}

#[cfg(feature = "scene")]
pub(crate) fn not_negative(name: &'static str, value: f32) -> Result<()> {
    within(name, value, 0.0..=LARGEST)
}

pub(crate) fn finite_point(name: &'static str, point: Vec2) -> Result<()> {
    finite(name, point.x).and(finite(name, point.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_names_the_file_the_line_and_the_value() {
        let error = within("drag", f32::NAN, 0.0..=1.0).unwrap_err().in_file("a.toml", Some(7));
        assert_eq!(error.to_string(), "a.toml:7: `drag` must be from 0 to 1, not NaN");
    }
}
