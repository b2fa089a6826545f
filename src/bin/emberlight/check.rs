//! `emberlight check`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use emberlight::Shader;

use crate::messages::{Result, tell};
use crate::subject;

/// Look for mistakes in scenes, shaders and art files, with no graphics device
#[derive(Debug, Args)]
pub struct Check {
    /// Scenes (.toml), shaders (.wgsl) or art files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let mut refused = 0;
        for path in &self.files {
            match warnings_of(path) {
                Ok(warnings) => {
                    let verdict = match warnings {
                        0 => "ok".into(),
                        1 => "ok, with 1 warning".into(),
                        count => format!("ok, with {count} warnings"),
                    };
                    // What counts is the exit status, which a closed pipe must not cut short.
                    drop(writeln!(stdout(), "{}: {verdict}", path.display()));
                }
                Err(error) if self.files.len() == 1 => return Err(error.into()),
                Err(error) => {
                    tell(format_args!("error: {error}"));
                    refused += 1;
                }
            }
        }
        match refused {
            0 => Ok(()),
            _ => Err(format!("{refused} of {} files cannot be used", self.files.len()).into()),
        }
    }
}

/// Reads a file, passes on its warnings, and returns their number.
fn warnings_of(path: &Path) -> emberlight::Result<usize> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wgsl")) {
        return Shader::load(path).map(|_| 0);
    }
    subject::load(path).map(|(_, warnings)| warnings)
}
