//! Finds the effect files in a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::scene::watcher::Watcher;

/// Effect files and sub-folders together, at any depth.
const MAX_FILES: usize = 1024;
const MAX_ENTRIES: usize = 16_384;

/// The effect files in `root` and below it, sorted. Each folder is added to `watcher`.
pub(super) fn effect_files(root: &Path, watcher: &mut Watcher) -> Result<Vec<PathBuf>> {
    let too_many = |most, things| {
        Error::Unsupported(format!("a folder of effects may have at most {most} {things}"))
            .in_file(root, None)
    };
    let (mut files, mut pending) = (Vec::new(), vec![root.to_path_buf()]);
    let (mut entries, mut sub_folders) = (0, 0);
    while let Some(folder) = pending.pop() {
        watcher.add(&folder);
        let in_folder = |cause| Error::Io(cause).in_file(&folder, None);
        for entry in folder.read_dir().map_err(in_folder)? {
            let entry = entry.map_err(in_folder)?;
            entries += 1;
            if entries > MAX_ENTRIES {
                return Err(too_many(MAX_ENTRIES, "entries of any kind"));
            }
            if is_hidden_or_temporary(&entry.file_name()) {
                continue;
            }
            // This type is a link's own, so no link leads round in a circle.
            if entry.file_type().map_err(in_folder)?.is_dir() {
                pending.push(entry.path());
                sub_folders += 1;
            } else {
                files.extend(Some(entry.path()).filter(|path| is_effect_file(path)));
            }
            if files.len() + sub_folders > MAX_FILES {
                return Err(too_many(MAX_FILES, "`.toml` files and sub-folders"));
            }
        }
    }
    if files.is_empty() {
        return Err(Error::Malformed("the folder has no `.toml` file".into()).in_file(root, None));
    }
    files.sort();
    Ok(files)
}

/// Editors' other temporary files, such as `a.toml~`, differ in their extension.
fn is_hidden_or_temporary(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.' | b'~' | b'#', ..])
}

/// A pipe does not count, as reading it would block. A broken link does, so that it is reported.
fn is_effect_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        && (path.is_file() || !path.exists())
}
