//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::model::Result;

/// Whether a write must outlast a power cut, which takes the disk's time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flush {
    Now,
    Later,
}

/// Writes every file beside its place, and only then puts them there. A link is written through.
pub(super) fn write(files: &[(PathBuf, &[u8])], flush: Flush) -> Result<()> {
    let failed = |path: &Path, cause: io::Error| format!("{} cannot be written: {cause}", path.display());
    let drafts =
        files.iter().map(|(path, bytes)| draft(path, bytes, flush).map_err(|cause| failed(path, cause)));
    for (draft, target) in drafts.collect::<Result<Vec<_>>>()? {
        draft.persist(&target).map_err(|cause| failed(&target, cause.error))?;
    }
    Ok(())
}

fn draft(path: &Path, bytes: &[u8], flush: Flush) -> io::Result<(TempPath, PathBuf)> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    // Unlike `tempfile_in`, this gives the permissions of any new file.
    let mut draft =
        tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), |it| File::create_new(it))?;
    match fs::metadata(&target) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // Some file systems have no permissions to set.
        Ok(old) => drop(draft.as_file().set_permissions(old.permissions())),
        Err(_) => {}
    }
    draft.write_all(bytes)?;
    if flush == Flush::Now {
        draft.as_file().sync_all()?;
    }
    Ok((draft.into_temp_path(), target))
}
