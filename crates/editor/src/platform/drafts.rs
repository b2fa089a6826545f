//! Unsaved work on the disk. Each editor has a draft of its own, and holds a lock beside it while it runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::whole_files::{self, Flush};
use crate::model::{Draft, Result};

pub(super) struct Drafts {
    folder: PathBuf,
    /// The lock and its path.
    own: Option<(File, PathBuf)>,
}

impl Drafts {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, own: None }
    }

    pub fn keep(&mut self, draft: &Draft) -> Result<()> {
        let (_, path) = match &mut self.own {
            Some(own) => own,
            None => self
                .own
                .insert(new_lock(&self.folder).map_err(|it| format!("{}: {it}", self.folder.display()))?),
        };
        let json = serde_json::to_vec(draft).map_err(|cause| cause.to_string())?;
        whole_files::write(&[(path.with_extension("json"), &json)], Flush::Later)
    }

    pub fn discard(&mut self) {
        if let Some((_, path)) = self.own.take() {
            // A draft that stays behind is only offered once more.
            let _ = fs::remove_file(path.with_extension("json")).and(fs::remove_file(path));
        }
    }

    /// Takes over the latest draft that no running editor holds: that of `file`, if one is given.
    pub fn recover(&mut self, file: Option<&Path>) -> Option<Draft> {
        let entries = fs::read_dir(&self.folder).ok()?.flatten();
        let mut paths =
            Vec::from_iter(entries.map(|it| it.path()).filter(|it| it.extension() == Some("json".as_ref())));
        paths.sort_by_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        paths.iter().rev().find_map(|path| {
            let draft: Draft = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
            let path =
                Some(path.with_extension("lock")).filter(|_| file.is_none_or(|file| file == draft.path))?;
            let lock = File::create(&path).ok().filter(|lock| lock.try_lock().is_ok())?;
            self.own = Some((lock, path));
            Some(draft)
        })
    }
}

fn new_lock(folder: &Path) -> std::io::Result<(File, PathBuf)> {
    fs::create_dir_all(folder)?;
    let (lock, path) =
        tempfile::Builder::new().prefix("draft-").suffix(".lock").tempfile_in(folder)?.keep()?;
    lock.lock().map(|()| (lock, path))
}
