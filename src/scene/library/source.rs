//! Where a library's effects come from, and whether that has changed.

use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use super::folder;
use crate::error::Result;
use crate::scene::watcher::Watcher;

#[derive(Clone, Debug)]
pub(super) struct Source {
    /// A file or a folder.
    path: PathBuf,
    /// The effect files that were last found there, unless that failed.
    listing: Option<Vec<PathBuf>>,
    files: Watcher,
    /// A folder's time changes when an entry comes or goes. That spares listing it in every round, which
    /// allocates.
    folders: Watcher,
}

impl Source {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), listing: None, files: Watcher::new(), folders: Watcher::new() }
    }

    pub fn load(&mut self) -> Result<Catalog> {
        let listing = self.list();
        self.listing = listing.as_ref().ok().cloned();
        self.files.track(|watcher| Catalog::load(&listing?, watcher))
    }

    pub fn is_saved(&mut self) -> bool {
        // An editor's swap file changes its folder too, and is no save.
        self.files.poll() || (self.folders.poll() && self.list().ok() != self.listing)
    }

    fn list(&mut self) -> Result<Vec<PathBuf>> {
        self.folders.track(|watcher| {
            if self.path.is_dir() {
                folder::effect_files(&self.path, watcher)
            } else {
                Ok(vec![self.path.clone()])
            }
        })
    }
}
