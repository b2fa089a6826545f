//! Files that are written whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tempfile::NamedTempFile;

use super::interrupt;
use crate::error::{Error, Result};

/// The most symbolic links in a row, as on Linux.
const MAX_LINKS: usize = 40;

/// The path of every draft. A signal runs no destructor, so it must find them here.
static DRAFTS: Mutex<Vec<Weak<Path>>> = Mutex::new(Vec::new());

/// A file that is written whole or not at all: until [`finish`](Self::finish), whatever was at its
/// path stays there.
#[derive(Debug)]
pub struct WholeFile {
    path: PathBuf,
    /// Where the path's links lead.
    target: PathBuf,
    draft: BufWriter<NamedTempFile>,
    /// Keeps the draft in [`DRAFTS`].
    _listed: Arc<Path>,
}

impl WholeFile {
    /// Starts a draft beside the file, or beside the one that it links to. Refuses to replace what is
    /// read-only, or is no file.
    pub fn create(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        Self::start(&path).map_err(|cause| Error::from(cause).in_file(path, None))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let permissions = permissions_to_keep(path)?;
        let target = follow_links(path);
        let mut drafts = drafts();
        // Unlike `tempfile_in`, this gives the permissions of any new file.
        let draft = tempfile::Builder::new().make_in(folder_of(&target), |draft| File::create_new(draft))?;
        if let Some(permissions) = permissions {
            // Some file systems have none to set.
            let _ = draft.as_file().set_permissions(permissions);
        }
        let listed = Arc::from(draft.path());
        drafts.retain(|draft| draft.strong_count() > 0);
        drafts.push(Arc::downgrade(&listed));
        Ok(Self { path: path.into(), target, draft: BufWriter::new(draft), _listed: listed })
    }

    /// Puts the draft in place.
    pub fn finish(self) -> Result<()> {
        let failed = |cause| Error::Io(cause).in_file(&self.path, None);
        let draft = self.draft.into_inner().map_err(|cause| failed(cause.into_error()))?;
        let _uninterrupted = drafts();
        draft.persist(&self.target).map(drop).map_err(|cause| failed(cause.error))
    }

    /// Has Ctrl-C and `SIGTERM` remove all drafts before they end the process. Signals belong to the
    /// program, so only its `main` may ask for this, and only once.
    pub fn discard_on_interrupt() -> Result<()> {
        Ok(interrupt::before_exit(|| {
            let drafts = drafts();
            drafts.iter().filter_map(Weak::upgrade).for_each(|draft| drop(fs::remove_file(draft)));
            // The lock is never released, so no other draft is started or finished.
            std::mem::forget(drafts);
        })?)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Seek for WholeFile {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.draft.seek(place)
    }
}

fn drafts() -> MutexGuard<'static, Vec<Weak<Path>>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Those of the file that is to be replaced, if there is one. Renaming over it would not ask them.
fn permissions_to_keep(path: &Path) -> io::Result<Option<Permissions>> {
    let refuse = |kind, problem| Err(io::Error::new(kind, format!("the output {problem}")));
    match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(cause),
        Ok(old) if old.is_dir() => refuse(ErrorKind::IsADirectory, "is a folder"),
        Ok(old) if !old.is_file() => refuse(ErrorKind::InvalidInput, "is a device or a pipe, not a file"),
        Ok(old) if old.permissions().readonly() => refuse(ErrorKind::PermissionDenied, "is read-only"),
        // It may still be another user's.
        Ok(old) => File::options().write(true).open(path).map(|_| Some(old.permissions())),
    }
}

/// Unlike [`fs::canonicalize`], this also follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS + 1).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
