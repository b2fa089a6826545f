//! Draws an export, and saves its files.

use std::path::{Path, PathBuf};

use emberlight::app::{Capture, WholeFiles};
use emberlight::export::{Export, File};

use crate::messages::{Result, tell};
use crate::output::name_of;
use crate::progress::Progress;
use crate::subject::{warn_of_left_out, warn_of_limits};

/// The parts of the progress bar.
const PARTS: u64 = 1000;

/// Where a file of the export to `output` goes.
pub fn path_of(name: &str, output: &Path) -> PathBuf {
    // The export knows that name only as text, which it may not be.
    if name == name_of(output) { output.into() } else { output.with_file_name(name) }
}

/// Writes all of the files, or none.
pub fn save(mut export: Export, capture: &mut Capture, input: &Path, output: &Path) -> Result<()> {
    let mut drafts = WholeFiles::default();
    let mut write = |files: Vec<File>| {
        files.iter().try_for_each(|file| drafts.write(&path_of(&file.name, output), &file.bytes))
    };
    let (size, mut left_out, mut progress) =
        (export.size(), capture.left_out(), Progress::new("Rendering", PARTS));
    while let Some(frame) = export.next_frame() {
        let pixels = capture.bytes(&frame, size).map_err(|cause| cause.in_file(input, None))?;
        left_out = std::cmp::max_by_key(left_out, capture.left_out(), |it| it.invalid + it.marks + it.lamps);
        export.push(&pixels)?;
        write(export.take_files())?;
        progress.go_to((export.progress() * PARTS as f32) as u64);
    }
    drop(progress);
    warn_of_limits(export.pools());
    warn_of_left_out(left_out);

    let stale = export.stale_file_names().map(|name| path_of(&name, output)).take_while(|path| path.exists());
    let stale = Vec::from_iter(stale);
    write(export.finish()?)?;
    drafts.finish()?;
    if let (Some(first), Some(last)) = (stale.first(), stale.last()) {
        let frames = if first == last {
            first.display().to_string()
        } else {
            format!("{} to {}", first.display(), last.display())
        };
        tell(format_args!(
            "warning: an older, longer sequence has left {frames}, which this one does not have"
        ));
    }
    Ok(())
}
