//! Files that the user picks or drops.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberlight::parameters::{Kind, Value};

use super::{Question, Workspace, has_extension, is_scene, read_text, whole_path};
use crate::model::commands::{self, Starter, Thing};
use crate::model::{KeyPath, Project, Session, read_file};
use crate::platform::{HAS_DISK, Purpose};

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp", "pcx", "ase", "aseprite"];
/// In the order in which they are looked for, as a map's tileset may be JSON too.
const MAPS: &[&str] = &["tmx", "tmj", "json"];
const PALETTES: &[&str] = &["gpl", "pal", "hex", "act", "txt"];

/// An answer to [`Question::Image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageUse {
    /// The selected burst draws it.
    Texture,
    /// A new burst draws it.
    NewBurst,
    /// It stands behind the effect.
    Backdrop,
}

impl Workspace {
    /// Shows a file dialog.
    pub fn pick(&mut self, purpose: Purpose) {
        let extensions = match &purpose {
            Purpose::Open => vec!["toml", "json", "plist", "pex"],
            Purpose::Save => vec!["toml"],
            Purpose::Behind => [IMAGES, MAPS].concat(),
            Purpose::Key(key) => extensions_for(key).into(),
            Purpose::Folder => Vec::new(),
        };
        let near = self.session.as_ref().map_or(Path::new(""), |session| session.project.path());
        self.platform.pick(purpose, &extensions, near);
    }

    /// Answers [`Question::Image`].
    pub fn use_image(&mut self, usage: ImageUse) {
        let (Some(Question::Image(file)), Some(session)) = (self.question.take(), &mut self.session) else {
            return;
        };
        if usage == ImageUse::NewBurst {
            session.add(Thing::Burst(Starter::SPRITES));
        }
        let key = if usage == ImageUse::Backdrop {
            KeyPath::of("backdrop")
        } else {
            session.selected.key("texture")
        };
        name_file(session, &key, &file);
    }

    pub(super) fn take_files(&mut self, purpose: Purpose, files: Vec<(PathBuf, Option<Arc<[u8]>>)>) {
        let paths =
            Vec::from_iter(files.iter().map(|(it, _)| if HAS_DISK { whole_path(it) } else { it.clone() }));
        let was_needed = self.take_assets(files);
        let find = |extensions: &[&str]| paths.iter().find(|path| has_extension(path, extensions)).cloned();
        match (purpose, paths.first().cloned()) {
            (Purpose::Save, None) => self.next = None,
            (Purpose::Save, Some(path)) if is_scene(&path) || path.exists() => self.save_to(path),
            (Purpose::Save, Some(path)) => match path.with_added_extension("toml") {
                // The dialog has not asked whether this one may be replaced.
                path if path.exists() => {
                    self.next = None;
                    self.fail(format!("{} exists. Choose it by its full name.", path.display()));
                }
                path => self.save_to(path),
            },
            (Purpose::Folder, folder) => self.chosen_folder = folder,
            (_, None) => {}
            (Purpose::Key(key), Some(first)) => {
                self.name_file(&key, &find(extensions_for(&key)).unwrap_or(first))
            }
            (Purpose::Open, _) if let Some(scene) = find(&["toml"]) => self.open_file(scene),
            (Purpose::Open, _) if let Some(effect) = paths.iter().find(|path| self.is_effect(path)) => {
                let is_image =
                    |path: &&PathBuf| has_extension(path, IMAGES) || has_extension(path, &["tif", "tiff"]);
                if let Err(cause) =
                    self.import(effect, &Vec::from_iter(paths.iter().filter(is_image).cloned()))
                {
                    self.fail(cause);
                }
            }
            (Purpose::Open, _) if was_needed => self.use_map(self.waiting_map.clone()),
            _ if let Some(map) = MAPS.iter().find_map(|extension| find(&[extension])) => {
                self.use_map(Some(map))
            }
            (Purpose::Behind, Some(image)) => self.name_file(&KeyPath::of("backdrop"), &image),
            _ if let Some(image) = find(IMAGES) => self.ask_about(image),
            _ if let Some(palette) = find(PALETTES) => {
                self.name_file(&KeyPath::of("pixel").key("palette_file"), &palette)
            }
            _ if let Some(shader) = find(&["wgsl"]) => match self.session_to_add_to().selected.clone() {
                burst if burst.is_burst() => self.name_file(&burst.key("shader"), &shader),
                _ => self.fail("Select a burst, and then drop its shader.".into()),
            },
            (_, Some(other)) => {
                self.fail(format!(
                    "{} is not a scene, an effect, an image, a Tiled map, a palette or a shader.",
                    other.display()
                ));
            }
        }
    }

    /// Keeps the files that are on no disk. Returns whether the open project has asked for one of them.
    fn take_assets(&mut self, files: Vec<(PathBuf, Option<Arc<[u8]>>)>) -> bool {
        let new = Vec::from_iter(
            files.into_iter().filter_map(|(path, bytes)| Some((path.file_name()?.to_owned(), bytes?))),
        );
        // A map opens without some of its images.
        let has_unknown = new.iter().any(|(name, _)| !self.assets.contains_key(name));
        self.assets.extend(new.iter().cloned());
        let Some(Session { project, .. }) = self.session.as_mut().filter(|_| !new.is_empty()) else {
            return false;
        };
        let lacked_files = has_unknown || project.mistake().is_some() || self.waiting_map.is_some();
        project.set_assets(self.assets.clone());
        lacked_files
            && project.named_files().any(|file| new.iter().any(|(name, _)| file.file_name() == Some(name)))
    }

    fn open_file(&mut self, path: PathBuf) {
        let asset = path.file_name().and_then(|name| self.assets.remove(name));
        match read_text(asset.map_or_else(|| read_file(&path), |bytes| Ok(bytes.to_vec())), &path) {
            Ok(text) => self.open(Project::new(text, path)),
            Err(cause) => self.fail(cause),
        }
    }

    fn ask_about(&mut self, image: PathBuf) {
        match self.session_to_add_to().project.image(&image) {
            Ok(_) => self.question = Some(Question::Image(image)),
            Err(cause) => self.fail(format!("{} cannot be loaded: {cause}", image.display())),
        }
    }

    fn use_map(&mut self, map: Option<PathBuf>) {
        let Some(map) = map else { return };
        self.name_file(&KeyPath::of("map"), &map);
        self.waiting_map = Some(map).filter(|_| self.session.as_ref().is_some_and(|it| it.refusal.is_some()));
    }

    fn name_file(&mut self, key: &KeyPath, file: &Path) {
        name_file(self.session_to_add_to(), key, file);
    }

    /// The open one, or else a new effect.
    fn session_to_add_to(&mut self) -> &mut Session {
        if self.session.is_none() {
            self.create(None);
        }
        self.shows_gallery = false;
        self.session.as_mut().expect("with nothing open, nothing stops a new effect")
    }
}

/// Has a key name a file, with whatever else it takes for the file to show.
fn name_file(session: &mut Session, key: &KeyPath, file: &Path) {
    let name = session.project.name_for(file);
    let size = (key.section() == Some("backdrop"))
        .then(|| session.project.image(file).ok())
        .flatten()
        .map(|it| it.size());
    let burst = key.parent().filter(|table| table.is_burst() && *key == table.key("texture"));
    session.change(key, |tree| match (burst, size) {
        (Some(burst), _) => commands::use_texture(tree, &burst, &name),
        (_, Some(size)) => commands::use_backdrop(tree, &name, size),
        _ if key.section() == Some("map") => commands::use_map(tree, &name),
        _ => tree.set(key, &Value::Text(name)),
    });
}

fn extensions_for(key: &KeyPath) -> &'static [&'static str] {
    match key.row().map(|row| &row.kind) {
        Some(Kind::Texture) => IMAGES,
        Some(Kind::Path) if key.section() == Some("map") => MAPS,
        Some(Kind::Shader) => &["wgsl"],
        _ => &[],
    }
}
