//! Notices when files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::messages::tell;

/// A save is several writes: the file is read once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(80);

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: Vec<PathBuf>,
    last_write: Option<Instant>,
}

impl Watch {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        Ok(Self {
            watcher: notify::recommended_watcher(sender)?,
            events,
            files: Vec::new(),
            last_write: None,
        })
    }

    /// Watches a file that need not exist yet, and what it links to.
    pub fn add(&mut self, path: &Path) {
        let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
        let named = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
        for file in named.into_iter().chain(path.canonicalize()) {
            if self.files.contains(&file) {
                continue;
            }
            // The folder, since many editors save by putting a new file in the old one's place.
            if let Err(cause) =
                self.watcher.watch(file.parent().unwrap_or(&file), RecursiveMode::NonRecursive)
            {
                let path = path.display();
                tell(format_args!("warning: {path} cannot be watched, so press R to reload it: {cause}"));
            }
            self.files.push(file);
        }
    }

    /// True once for each save.
    pub fn has_changed(&mut self) -> bool {
        for event in self.events.try_iter().flatten() {
            if !event.kind.is_access() && event.paths.iter().any(|path| self.files.contains(path)) {
                self.last_write = Some(Instant::now());
            }
        }
        self.last_write.take_if(|time| time.elapsed() > QUIET).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_noticed_when_made_overwritten_or_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [file, draft] = ["scene.toml", "draft"].map(|name| folder.path().join(name));
        let mut watch = Watch::new().unwrap();
        watch.add(&file);
        for written in [&file, &file, &draft] {
            std::fs::write(written, "seed = 2").and_then(|()| std::fs::rename(written, &file)).unwrap();
            let start = Instant::now();
            while !watch.has_changed() {
                assert!(start.elapsed() < Duration::from_secs(20), "{written:?} was not noticed");
                std::thread::sleep(QUIET);
            }
        }
    }
}
