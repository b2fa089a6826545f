//! Why a part of a map cannot be read. Tiled opens such maps, so the cause is kept and the reading goes on.

use std::io;
use std::rc::Rc;

use crate::error::Error;

pub(super) type Outcome<T> = Result<T, Loss>;

#[derive(Clone)]
pub(super) struct Loss(Rc<Error>);

impl Loss {
    pub fn error(&self) -> Error {
        fn copy(error: &Error) -> Error {
            match error {
                Error::File { path, line, cause, .. } => copy(cause).in_file(path, *line),
                Error::Io(cause) => io::Error::new(cause.kind(), cause.to_string()).into(),
                Error::Invalid { name, problem } => Error::invalid(name, problem),
                Error::Unsupported(problem) => Error::Unsupported(problem.clone()),
                other => Error::Malformed(other.to_string()),
            }
        }
        copy(&self.0)
    }
}

impl From<Error> for Loss {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}
