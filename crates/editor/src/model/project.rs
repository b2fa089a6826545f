//! A document, the files that it names, and the scene that they make.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use emberlight::parameters::Kind;
use emberlight::{Error, Scene, SceneReader, Texture};
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::key_path::KeyPath;
use super::tree::Tree;
use super::{Result, commands};

/// The largest file that is read.
const MAX_BYTES: u64 = 256 << 20;

/// The most wrong lines that are passed over to show the rest.
const MAX_SALVAGED_LINES: usize = 16;

/// Files that are on no disk, by their names. One stands for any path that ends in its name.
pub type Assets = HashMap<OsString, Arc<[u8]>>;

/// Why a text is no scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: Option<usize>,
    /// What is wrong there.
    pub cause: String,
}

/// All that is needed to go on after a crash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// See [`Project::path`].
    pub path: PathBuf,
    /// See [`Document::saved`].
    pub saved: String,
    /// See [`Document::text`].
    pub text: String,
}

/// An open file. While its text has a mistake, its scene is the last sound one, or else what is left without the wrong lines.
#[derive(Debug, Default)]
pub struct Project {
    document: Document,
    path: PathBuf,
    /// `None` while the text is no TOML.
    tree: Option<Tree>,
    /// The last tree, with the presets that it plays written out.
    expanded: Tree,
    /// The same for the last sound text.
    sound: Tree,
    scene: Scene,
    has_been_sound: bool,
    mistake: Option<Mistake>,
    warnings: Vec<String>,
    /// What its import has approximated. They stand among the warnings until it is saved.
    notes: Vec<String>,
    reader: SceneReader,
    assets: Assets,
    named_files: BTreeSet<PathBuf>,
    revision: u64,
}

impl Project {
    /// Opens a text. With a `path` that is only a name, it has no place on the disk yet.
    pub fn new(text: String, path: impl Into<PathBuf>) -> Self {
        let mut project = Self { document: Document::new(text), path: path.into(), ..Self::default() };
        project.read();
        project
    }

    /// Opens a draft. Undo leads back to what was saved.
    pub fn restore(Draft { path, saved, text }: Draft) -> Self {
        let mut project = Self::new(saved, path);
        project.replace(text);
        project
    }

    /// What [`restore`](Self::restore) needs.
    pub fn draft(&self) -> Draft {
        Draft {
            path: self.path.clone(),
            saved: self.document.saved().into(),
            text: self.document.text().into(),
        }
    }

    /// Its text and history.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The same, to end a step or note a save.
    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    /// The whole path of its file, or only a name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder of its file, if it has one.
    pub fn folder(&self) -> Option<&Path> {
        self.path.parent().filter(|_| self.path.is_absolute())
    }

    /// The keys to show: the file's, and those of the presets that it plays.
    pub fn tree(&self) -> &Tree {
        &self.expanded
    }

    pub(super) fn sound_tree(&self) -> &Tree {
        &self.sound
    }

    /// Whether the file itself gives this key. If only [`tree`](Self::tree) has it, it is a preset's.
    pub fn owns(&self, path: &KeyPath) -> bool {
        self.tree.as_ref().unwrap_or(&self.expanded).has(path)
    }

    /// The last sound scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The first mistake in the text.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_ref()
    }

    /// Why parts of the scene do not show.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds warnings that its text does not give.
    pub fn set_notes(&mut self, notes: Vec<String>) {
        self.notes = notes;
        self.read();
    }

    /// The files that its texts have named, also those that are missing.
    pub fn named_files(&self) -> impl Iterator<Item = &Path> {
        self.named_files.iter().map(PathBuf::as_path)
    }

    /// A number that changes whenever the scene may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes keys at or within `place`. A preset is copied into the file first. A change that would spoil
    /// a sound file is refused.
    pub fn edit<T>(&mut self, place: &KeyPath, change: impl FnOnce(&mut Tree) -> Result<T>) -> Result<T> {
        self.change_tree(place, self.mistake.is_some(), change)
    }

    pub(super) fn change_tree<T>(
        &mut self,
        place: &KeyPath,
        allows_mistake: bool,
        change: impl FnOnce(&mut Tree) -> Result<T>,
    ) -> Result<T> {
        let before = self.tree.clone().ok_or("The mistake in the text must be mended first.")?;
        let mut after = before.clone();
        place
            .effect_name()
            .into_iter()
            .for_each(|name| commands::copy_effect(&self.expanded, &mut after, name));
        let outcome = change(&mut after)?;
        let text = self.document.with_change(&before, &after);
        if text == self.document.text() {
            return Ok(outcome);
        }
        let scene = self.parse(&text);
        if let (Err(mistake), false) = (&scene, allows_mistake) {
            return Err(mistake.cause.clone());
        }
        self.document.set_text(text);
        self.take(scene);
        Ok(outcome)
    }

    /// Takes a text that was typed over the [plain one](Document::plain_text), mistakes and all.
    pub fn type_text(&mut self, typed: &str) {
        self.document.set_text(self.document.with_typed(typed));
        self.read();
    }

    /// Takes another text as a step of its own.
    pub fn replace(&mut self, text: String) {
        self.document.end_step();
        self.document.set_text(text);
        self.document.end_step();
        self.read();
    }

    /// Undoes a step.
    pub fn undo(&mut self) {
        self.document.undo();
        self.read();
    }

    /// Does an undone step again.
    pub fn redo(&mut self) {
        self.document.redo();
        self.read();
    }

    /// Takes other assets, which are looked in before the disk.
    pub fn set_assets(&mut self, assets: Assets) {
        self.assets = assets;
        self.reload_files();
    }

    /// Decodes an asset or a file.
    pub fn image(&self, path: &Path) -> emberlight::Result<Texture> {
        Texture::from_bytes(&find_file(&self.assets, path)?)
    }

    /// Reads the files that it names again.
    pub fn reload_files(&mut self) {
        self.reader = SceneReader::default();
        self.read();
    }

    /// How its text names a file: from its own folder on, where that can be done.
    pub fn name_for(&self, file: &Path) -> String {
        relative(file, self.folder())
    }

    /// Its text as it must be at another path, to name the same files from there. Of each pair of `copies`, it
    /// names the second in place of the first.
    pub fn text_at(&self, path: &Path, copies: &[[PathBuf; 2]]) -> String {
        moved(self.document.text(), &self.path, path, copies)
    }

    /// Notes that its [text there](Self::text_at) has been written to `path`, which is its file from now on.
    pub fn saved_as(&mut self, path: PathBuf, copies: &[[PathBuf; 2]]) {
        self.document.rewrite(|text| moved(text, &self.path, &path, copies));
        self.named_files.retain(|file| copies.iter().all(|[original, _]| file != original));
        self.notes.clear();
        self.document.set_saved(self.document.text().into());
        self.path = path;
        self.read();
    }

    /// The scene of another text in its place.
    pub(super) fn parse(&mut self, text: &str) -> Result<Scene, Mistake> {
        let scene = self.reader.parse(text, &self.path, |path| {
            self.named_files.insert(path.into());
            find_file(&self.assets, path)
        });
        scene.map_err(|error| match error {
            Error::File { line, cause, .. } => Mistake { line, cause: cause.to_string() },
            other => Mistake { line: None, cause: other.to_string() },
        })
    }

    fn read(&mut self) {
        let scene = self.parse(&self.document.plain_text());
        self.take(scene);
    }

    fn take(&mut self, scene: Result<Scene, Mistake>) {
        self.revision += 1;
        self.tree = self.document.plain_text().parse().ok();
        self.expanded = self.tree.clone().unwrap_or_else(|| self.expanded.clone());
        self.mistake = scene.as_ref().err().cloned();
        self.has_been_sound |= scene.is_ok();
        let Ok(scene) = scene else { return self.salvage() };
        commands::write_out_presets(&mut self.expanded, &scene);
        let warnings = [self.notes.clone(), scene.warnings()].concat();
        (self.sound, self.warnings, self.scene) = (self.expanded.clone(), warnings, scene);
    }

    /// Plays what it can of a file that was opened with a mistake, such as an image that is missing.
    fn salvage(&mut self) {
        let text = self.document.plain_text();
        let mut lines = Vec::from_iter(text.lines());
        let mut mistake = self.mistake.clone().filter(|_| !self.has_been_sound);
        for _ in 0..MAX_SALVAGED_LINES {
            let Some(line) = mistake.and_then(|it| lines.get_mut(it.line? - 1)) else { return };
            *line = "";
            match self.parse(&lines.join("\n")) {
                Err(next) => mistake = Some(next),
                Ok(scene) => {
                    self.sound = lines.join("\n").parse().unwrap_or_default();
                    commands::write_out_presets(&mut self.sound, &scene);
                    self.expanded = self.tree.clone().unwrap_or_else(|| self.sound.clone());
                    return self.scene = scene;
                }
            }
        }
    }
}

/// A text for the file `to` that names what it named in the file `from`. One that is no TOML stays as it is.
fn moved(text: &str, from: &Path, to: &Path, copies: &[[PathBuf; 2]]) -> String {
    let document = Document::new(text.into());
    let parsed =
        (from.parent() != to.parent() || !copies.is_empty()).then(|| document.plain_text().parse::<Tree>());
    let Some(Ok(before)) = parsed else { return text.into() };
    let mut after = before.clone();
    for key in before.find(|_, kind| matches!(kind, Kind::Texture | Kind::Shader | Kind::Path)) {
        let Some(name) = before.text(&key).filter(|name| !name.is_empty()) else { continue };
        // A whole path is the user's choice, unless the file had no folder to count from.
        if from.is_relative() || Path::new(name).is_relative() {
            let file = from.with_file_name(name.replace('\\', "/"));
            let file = fs::canonicalize(&file).unwrap_or(file);
            let file = copies.iter().find(|[original, _]| *original == file).map_or(&file, |[_, copy]| copy);
            after.write(&key, &toml_edit::Value::from(relative(file, to.parent())).to_string());
        }
    }
    document.with_change(&before, &after)
}

fn relative(file: &Path, folder: Option<&Path>) -> String {
    let path = folder.filter(|_| file.is_absolute()).and_then(|folder| pathdiff::diff_paths(file, folder));
    path.as_deref().unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Reads an asset, or else a file.
pub fn find_file(assets: &Assets, path: &Path) -> io::Result<Vec<u8>> {
    path.file_name()
        .and_then(|name| assets.get(name))
        .map_or_else(|| read_file(path), |bytes| Ok(bytes.to_vec()))
}

/// Reads a file from the disk, unless that would take long or never end.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if cfg!(target_family = "wasm") {
        return Err(io::Error::new(io::ErrorKind::NotFound, "drop that file on this page"));
    }
    match fs::metadata(path)? {
        file if !file.is_file() => Err(io::Error::other("it is not a file")),
        file if file.len() > MAX_BYTES => {
            Err(io::Error::other(format!("it is over {} MiB", MAX_BYTES >> 20)))
        }
        _ => fs::read(path),
    }
}
