//! Notices when files are saved.
//!
//! It polls their paths. The system's notifications follow a folder and not its name, so they end when
//! a folder above the file is deleted or renamed, as a change of branch or an export does.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The time between looks. A save is several writes, so it counts once a look finds nothing new.
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Watch {
    /// `None` while there is no such file.
    files: HashMap<PathBuf, Option<Stamp>>,
    last_look: Instant,
    is_being_saved: bool,
}

/// What changes when a file is written, or another takes its place.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    times: [Option<SystemTime>; 2],
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { length: file.len(), times: [file.modified().ok(), file.created().ok()] })
    }
}

impl Watch {
    pub fn new() -> Self {
        Self { files: HashMap::new(), last_look: Instant::now(), is_being_saved: false }
    }

    /// Watches whatever file is at this path, now or later.
    pub fn add(&mut self, path: &Path) {
        self.files.entry(path.into()).or_insert_with(|| Stamp::of(path));
    }

    /// Whether it is time for another [`look`](Self::look).
    pub fn is_due(&self) -> bool {
        self.last_look.elapsed() >= INTERVAL
    }

    /// True once for each save.
    pub fn look(&mut self) -> bool {
        let was_being_saved = std::mem::take(&mut self.is_being_saved);
        for (path, stamp) in &mut self.files {
            let old = std::mem::replace(stamp, Stamp::of(path));
            self.is_being_saved |= old != *stamp;
        }
        self.last_look = Instant::now();
        was_being_saved && !self.is_being_saved
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_way_of_saving_is_noticed_once() {
        let root = tempfile::tempdir().unwrap();
        let [folder, moved, file, draft] =
            ["a", "b", "a/scene.toml", "a/draft"].map(|name| root.path().join(name));
        let make = |text| fs::create_dir(&folder).and_then(|()| fs::write(&file, text));
        let mut watch = Watch::new();
        watch.add(&file);
        let saves: [&dyn Fn() -> std::io::Result<()>; 6] = [
            &|| make("1"),
            &|| fs::write(&file, "22"),
            &|| fs::write(&draft, "333").and_then(|()| fs::rename(&draft, &file)),
            &|| fs::rename(&folder, &moved).and_then(|()| make("4444")),
            &|| fs::remove_dir_all(&folder),
            &|| fs::rename(&moved, &folder),
        ];
        for (number, save) in saves.iter().enumerate() {
            save().unwrap();
            assert_eq!([(); 3].map(|()| watch.look()), [false, true, false], "save {number}");
        }
    }
}
