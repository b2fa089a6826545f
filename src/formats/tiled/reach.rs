//! Files that are out of reach: missing, or of a format that is not supported. Unlike damaged ones, they
//! do not stop a map from being read, so each may be asked for many times.

use std::io;

use crate::error::{Error, Result};

/// Sets a file that is out of reach apart from a damaged one.
pub(super) fn within_reach<T>(result: Result<T>) -> Result<Result<T>> {
    fn is_out_of_reach(error: &Error) -> bool {
        match error {
            Error::File { cause, .. } => is_out_of_reach(cause),
            other => matches!(other, Error::Io(_) | Error::Unsupported(_)),
        }
    }
    match result {
        Err(error) if !is_out_of_reach(&error) => Err(error),
        result => Ok(result),
    }
}

/// A copy of an outcome that was kept so as not to read a file again.
pub(super) fn recall<T: Clone>(outcome: &Result<T>) -> Result<T> {
    fn copy(error: &Error) -> Error {
        match error {
            Error::File { path, line, cause, .. } => copy(cause).in_file(path, *line),
            Error::Io(cause) => io::Error::new(cause.kind(), cause.to_string()).into(),
            Error::Invalid { name, problem } => Error::invalid(name, problem),
            Error::Unsupported(problem) => Error::Unsupported(problem.clone()),
            other => Error::Malformed(other.to_string()),
        }
    }
    outcome.as_ref().cloned().map_err(copy)
}
