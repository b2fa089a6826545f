//! Notices when files are saved.
//!
//! It polls their paths. The system's notifications follow a folder and not its name, so they end when
//! a folder above the file is deleted or renamed, as a change of branch or an export does.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::error::{Error, Result};

/// The time in which every file is looked at once.
const ROUND: Duration = Duration::from_millis(100);

/// Tells when to load something again, because a file that it came from has been saved.
///
/// It is for tools that show whole scenes or art. A game's effects have an
/// [`EffectLibrary`](crate::EffectLibrary), which is built on it.
///
/// ```no_run
/// use emberlight::{Scene, Watcher};
///
/// let load = |watcher: &mut Watcher| Scene::load_watched("cave.toml", watcher);
/// let mut watcher = Watcher::new();
/// let mut scene = watcher.track(load)?;
///
/// // Every frame:
/// if watcher.poll() {
///     match watcher.track(load) {
///         Ok(saved) => scene = saved,
///         Err(mistake) => eprintln!("{mistake}"),
///     }
/// }
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    /// `None` while there is no such file.
    files: BTreeMap<PathBuf, Option<Stamp>>,
    /// `None` in a browser, which has no files, and where reading this clock panics.
    round_start: Option<Instant>,
    /// How many of the files this round has looked at.
    looked_at: usize,
    changed_this_round: bool,
    changed_last_round: bool,
}

/// What changes when a file is written, or another takes its place.
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Watcher {
    /// A watcher of no files.
    pub fn new() -> Self {
        Self {
            files: BTreeMap::new(),
            round_start: cfg!(not(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now),
            looked_at: 0,
            changed_this_round: false,
            changed_last_round: false,
        }
    }

    /// Watches whatever file is at this path, now or later. Add it before reading it, so that no save
    /// falls in between.
    pub fn add(&mut self, path: impl AsRef<Path>) {
        self.files.entry(path.as_ref().into()).or_insert_with_key(|path| Stamp::of(path));
    }

    /// Runs `load`, and from then on watches the files that it [adds](Self::add). Earlier saves no longer count.
    ///
    /// If it fails, the files from before are watched too, and each that the error names, as the repair may
    /// be made in any of them.
    pub fn track<T>(&mut self, load: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let paths = mem::take(self).files.into_keys();
        let mut earlier = BTreeMap::from_iter(paths.map(|path| {
            let stamp = Stamp::of(&path);
            (path, stamp)
        }));
        let result = load(self);
        match &result {
            Ok(_) => earlier.retain(|path, _| self.files.contains_key(path)),
            Err(error) => self.add_named_by(error),
        }
        // Their stamps replace the newer ones, which may have been taken after the file was read.
        self.files.append(&mut earlier);
        result
    }

    /// True once for each save, about 0.2 s after its last write. Call it every frame.
    ///
    /// It asks for each file's length and times ten times a second, a share of the files in each call.
    pub fn poll(&mut self) -> bool {
        let Some(start) = self.round_start else { return false };
        let progress = start.elapsed().div_duration_f64(ROUND).min(1.0);
        self.look_up_to((progress * self.files.len() as f64) as usize);
        progress == 1.0 && self.end_round()
    }

    fn add_named_by(&mut self, mut error: &Error) {
        while let Error::File { path, cause, .. } = error {
            self.add(path);
            error = cause;
        }
    }

    fn look_up_to(&mut self, count: usize) {
        for (path, stamp) in self.files.iter_mut().take(count).skip(self.looked_at) {
            let old = mem::replace(stamp, Stamp::of(path));
            self.changed_this_round |= old != *stamp;
        }
        self.looked_at = count;
    }

    /// A save is several writes, so it counts once a round finds nothing new.
    fn end_round(&mut self) -> bool {
        let is_saved = self.changed_last_round && !self.changed_this_round;
        self.changed_last_round = mem::take(&mut self.changed_this_round);
        (self.round_start, self.looked_at) = (Some(Instant::now()), 0);
        is_saved
    }
}

impl Default for Watcher {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use std::fs;

    use super::*;

    const ONCE: [bool; 3] = [false, true, false];
    const NEVER: [bool; 3] = [false; 3];

    fn three_rounds(watcher: &mut Watcher) -> [bool; 3] {
        [(); 3].map(|()| {
            watcher.look_up_to(watcher.files.len());
            watcher.end_round()
        })
    }

    #[test]
    fn each_way_of_saving_is_noticed_once() {
        let root = tempfile::tempdir().unwrap();
        let [folder, moved, file, draft] =
            ["a", "b", "a/scene.toml", "a/draft"].map(|name| root.path().join(name));
        let make = |text| fs::create_dir(&folder).and_then(|()| fs::write(&file, text));
        let mut watcher = Watcher::new();
        watcher.add(&file);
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
            assert_eq!(three_rounds(&mut watcher), ONCE, "save {number}");
        }
    }

    #[test]
    fn a_failure_adds_files_and_a_success_replaces_them() {
        let root = tempfile::tempdir().unwrap();
        let [old, named, new] = ["old", "named", "new"].map(|name| root.path().join(name));
        let mut watcher = Watcher::new();
        let save = |watcher: &mut Watcher, text| {
            [&old, &named, &new].map(|path| fs::write(path, text).map(|()| three_rounds(watcher)).unwrap())
        };
        watcher.add(&old);
        let mistake = Error::other("wrong").in_file(&named, None).in_file(&old, Some(1));
        watcher.track(|_| Err::<(), _>(mistake)).unwrap_err();
        assert_eq!(save(&mut watcher, "1"), [ONCE, ONCE, NEVER]);

        let load = |watcher: &mut Watcher| {
            watcher.add(&new);
            Ok(())
        };
        watcher.track(load).unwrap();
        assert_eq!(save(&mut watcher, "22"), [NEVER, NEVER, ONCE]);
    }

    #[test]
    fn a_save_during_a_load_counts_and_one_before_it_does_not() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("file");
        let mut watcher = Watcher::new();
        watcher.add(&file);
        fs::write(&file, "1").unwrap();
        for (text, rounds) in [(None, NEVER), (Some("22"), ONCE)] {
            let load = |watcher: &mut Watcher| {
                text.map(|text| fs::write(&file, text)).transpose()?;
                watcher.add(&file);
                Ok(())
            };
            watcher.track(load).unwrap();
            assert_eq!(three_rounds(&mut watcher), rounds);
        }
    }
}
