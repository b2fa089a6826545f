//! What a subcommand writes, and where.

use std::path::{Path, PathBuf};

use emberlight::app::WholeFile;
use emberlight::export::{Format, Pattern};
use same_file::is_same_file;

use crate::messages::{Result, tell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Animation(Format),
    /// The last moment: its picture, its light or its particles.
    Png,
    Exr,
    Csv,
}

impl Output {
    pub fn of(path: &Path, is_sheet: bool) -> Result<Self> {
        let name = name_of(path);
        let is_numbered = Pattern::find(&name).is_some();
        let output = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") if is_numbered => return Ok(Self::Animation(Format::Frames)),
            Some("png") if is_sheet => Self::Animation(Format::Sheet),
            Some("apng") => Self::Animation(Format::Apng),
            Some("gif") => Self::Animation(Format::Gif),
            Some("png") => Self::Png,
            Some("exr") => Self::Exr,
            Some("csv") => Self::Csv,
            _ => {
                return Err(format!(
                    "{}: the output must end in .apng, .png, .gif, .exr or .csv",
                    path.display()
                )
                .into());
            }
        };
        if is_numbered {
            tell(format_args!("warning: {}: this is one file, as only a .png is numbered", path.display()));
        } else if output == Self::Png && (name.contains("##") || name.contains("%0")) {
            // Other tools number their frames so.
            tell(format_args!(
                "warning: {}: this is the last frame alone: for every frame, write name_%03d.png",
                path.display()
            ));
        }
        Ok(output)
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Refuses a file that cannot or must not be written, before the work and not after it.
pub fn try_writing(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    WholeFile::create(output)?;
    // Comparing opens a file, and opening a pipe would wait for its other end.
    let is_output = |input: &&PathBuf| input.is_file() && is_same_file(input, output).unwrap_or(false);
    let Some(input) = inputs.iter().find(is_output) else { return Ok(()) };
    Err(format!("{}: the output would replace the input {}", output.display(), input.display()).into())
}
