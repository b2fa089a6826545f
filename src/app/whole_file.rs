//! Files that are written whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tempfile::{NamedTempFile, TempPath};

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
    /// A bare file, whose errors do not name the draft. It is closed before that is removed.
    out: BufWriter<File>,
    draft: TempPath,
    /// Keeps the draft in [`DRAFTS`].
    listed: Arc<Path>,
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
        if drafts.len() == drafts.capacity() {
            drafts.retain(|draft| draft.strong_count() > 0);
        }
        drafts.push(Arc::downgrade(&listed));
        let (file, draft) = draft.into_parts();
        Ok(Self { path: path.into(), target, out: BufWriter::new(file), draft, listed })
    }

    /// Puts the draft in place.
    pub fn finish(self) -> Result<()> {
        let draft = self.close()?;
        let _uninterrupted = drafts();
        draft.persist()
    }

    fn close(self) -> Result<Draft> {
        let Self { path, target, out, draft, listed } = self;
        out.into_inner().map_err(|cause| Error::Io(cause.into_error()).in_file(&path, None))?;
        Ok(Draft { path, target, file: draft, _listed: listed })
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
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Seek for WholeFile {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.out.seek(place)
    }
}

/// A [`WholeFile`] that has been written and closed.
#[derive(Debug)]
struct Draft {
    path: PathBuf,
    target: PathBuf,
    file: TempPath,
    _listed: Arc<Path>,
}

impl Draft {
    fn persist(self) -> Result<()> {
        self.file.persist(&self.target).map_err(|cause| Error::Io(cause.error).in_file(self.path, None))
    }

    /// Moves the file that it is to replace, if there is one, to a name that is removed when it is dropped.
    fn set_old_aside(&self) -> Result<Option<TempPath>> {
        let set_aside = || {
            let old = NamedTempFile::new_in(folder_of(&self.target))?.into_temp_path();
            fs::rename(&self.target, &old).map(|()| old)
        };
        let old = self.target.is_file().then(set_aside).transpose();
        old.map_err(|cause| Error::Io(cause).in_file(&self.path, None))
    }
}

/// Files that are written all or not at all. Only one of them is open at a time.
#[derive(Debug, Default)]
pub struct WholeFiles {
    closed: Vec<Draft>,
    open: Option<WholeFile>,
}

impl WholeFiles {
    /// Starts a file with these bytes, or adds them to the last if it has this path.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.closed.extend(self.open.take_if(|file| file.path != path).map(WholeFile::close).transpose()?);
        let file = self.open.take().map_or_else(|| WholeFile::create(path), Ok)?;
        self.open.insert(file).write_all(bytes).map_err(|cause| Error::Io(cause).in_file(path, None))
    }

    /// Puts them all in place. If that fails for one, the old files come back.
    pub fn finish(mut self) -> Result<()> {
        let Some(last) = self.open.map(WholeFile::close).transpose()? else { return Ok(()) };
        let _uninterrupted = drafts();
        let mut replaced = Vec::new();
        let result = self.closed.drain(..).try_for_each(|draft| {
            replaced.push((draft.target.clone(), draft.set_old_aside()?));
            draft.persist()
        });
        // Nothing can fail after the last, so it takes the old file's place in one step.
        result.and_then(|()| last.persist()).inspect_err(|_| {
            for (target, old) in replaced {
                let _ = old.map_or_else(|| fs::remove_file(&target), |old| Ok(old.persist(&target)?));
            }
        })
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
