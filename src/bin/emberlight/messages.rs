//! How a subcommand reports an error or a warning.

use std::fmt::Display;
use std::io::{Write, stderr};

pub type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if nothing reads that.
pub fn tell(line: impl Display) {
    drop(writeln!(stderr(), "{line}"));
}
