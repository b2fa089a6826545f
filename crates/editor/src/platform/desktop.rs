//! Files on a disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use eframe::egui::DroppedFileHandle;
use emberlight::Watcher;
use rfd::{AsyncFileDialog, FileHandle};

use super::drafts::Drafts;
use super::{Event, Inbox, Purpose, whole_files};
use crate::model::{Assets, Draft, Result};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// The desktop.
pub struct Platform {
    inbox: Inbox,
    drafts: Drafts,
    imports: PathBuf,
    watcher: Arc<Mutex<Watcher>>,
}

impl Platform {
    /// Keeps unsaved work in this folder.
    pub fn new(drafts: PathBuf) -> Self {
        let (inbox, watcher) = (Inbox::default(), Arc::new(Mutex::new(Watcher::new())));
        let (events, watched) = (inbox.clone(), Arc::downgrade(&watcher));
        thread::spawn(move || {
            while let Some(has_changed) = watched.upgrade().map(|it| it.lock().is_ok_and(|mut it| it.poll()))
            {
                if has_changed {
                    events.send(Event::Changed);
                }
                thread::sleep(WATCH_INTERVAL);
            }
        });
        Self { inbox, imports: drafts.join("imported"), drafts: Drafts::new(drafts), watcher }
    }

    /// In the user's own folder for programs' data.
    pub fn usual_drafts_folder() -> PathBuf {
        dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("emberlight-editor")
    }

    /// Where its events arrive.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Shows a file dialog that starts at `near`. With no `extensions`, it lists every file.
    pub(crate) fn pick(&self, purpose: Purpose, extensions: &[&str], near: &Path) {
        let mut dialog = AsyncFileDialog::new();
        if let Some(folder) = near.parent().filter(|_| near.is_absolute()) {
            dialog = dialog.set_directory(folder);
        }
        if !extensions.is_empty() {
            dialog = dialog.add_filter(extensions.join(", "), extensions);
        }
        match purpose {
            Purpose::Save => {
                let name = near.file_name().unwrap_or_default().to_string_lossy();
                self.wait_for(purpose, dialog.set_file_name(name).save_file());
            }
            Purpose::Folder => self.wait_for(purpose, dialog.pick_folder()),
            _ => self.wait_for(purpose, dialog.pick_file()),
        }
    }

    fn wait_for(&self, purpose: Purpose, choice: impl Future<Output = Option<FileHandle>> + Send + 'static) {
        let inbox = self.inbox.clone();
        thread::spawn(move || {
            let file = pollster::block_on(choice).map(|file| (file.path().into(), None));
            inbox.send(Event::Files(purpose, file.into_iter().collect()));
        });
    }

    pub(crate) fn receive(&self, dropped: Vec<DroppedFileHandle>) {
        self.inbox
            .send(Event::Files(Purpose::Open, dropped.iter().map(|it| (it.path().into(), None)).collect()));
    }

    pub(crate) fn write(&self, files: &[(PathBuf, &[u8])]) -> Result<()> {
        whole_files::write(files, whole_files::Flush::Now)
    }

    /// Where the textures of imports wait for a save.
    pub(crate) fn import_folder(&self) -> PathBuf {
        self.imports.canonicalize().unwrap_or_else(|_| self.imports.clone())
    }

    /// The same, once it exists.
    pub(crate) fn made_import_folder(&self) -> Result<PathBuf> {
        fs::create_dir_all(&self.imports).map_err(|cause| format!("{}: {cause}", self.imports.display()))?;
        Ok(self.import_folder())
    }

    /// Keeps files in that folder. Returns those that are on no disk.
    pub(crate) fn store(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<Assets> {
        self.write(&Vec::from_iter(files.iter().map(|(path, bytes)| (path.clone(), &bytes[..]))))
            .map(|()| Assets::new())
    }

    pub(crate) fn watch<'a>(&self, files: impl Iterator<Item = &'a Path>) {
        let mut watcher = self.watcher.lock().unwrap_or_else(PoisonError::into_inner);
        files.for_each(|file| watcher.add(file));
    }

    /// Keeps a draft for as long as it has unsaved changes.
    pub(crate) fn keep(&mut self, draft: Option<&Draft>) -> Result<()> {
        let Some(draft) = draft.filter(|draft| draft.text != draft.saved) else {
            self.drafts.discard();
            return Ok(());
        };
        self.drafts.keep(draft)
    }

    pub(crate) fn recover(&mut self, file: Option<&Path>) -> Option<(Draft, Assets)> {
        self.drafts.recover(file).map(|draft| (draft, Assets::new()))
    }
}
