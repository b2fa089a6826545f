//! Effects of other players. A texture that an import makes waits in a folder of the editor's own, so that it outlasts
//! a crash, until a save copies it beside the scene.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use emberlight::Import;

use super::Workspace;
use crate::model::{Project, Result, find_file, read_file};
use crate::platform::HAS_DISK;

/// A waiting texture, its place beside the scene, and its bytes.
pub(super) struct Copy {
    pub from: PathBuf,
    pub to: PathBuf,
    pub bytes: Vec<u8>,
}

impl Workspace {
    pub(super) fn is_effect(&self, file: &Path) -> bool {
        Import::is_effect(file, |file| find_file(&self.assets, file))
    }

    /// Opens an effect as a new scene. `images` came with it.
    pub(super) fn import(&mut self, effect: &Path, images: &[PathBuf]) -> Result<()> {
        let folder = self.platform.made_import_folder()?;
        let name = Path::new(effect.file_name().unwrap_or_default()).with_extension("toml");
        // A page has no folders, so all its files count as waiting, and come with the download.
        let place = |file: &Path| if HAS_DISK { file.into() } else { folder.join(file) };
        let load = |textures: &[PathBuf]| {
            Import::load_with(place(effect), textures, folder.join(&name), |file| {
                find_file(&self.assets, file)
            })
        };
        let images = Vec::from_iter(images.iter().map(|image| place(image)));
        // An effect that names its images knows their order.
        let import = match load(&[]) {
            Ok(own) if images.iter().all(|image| own.inputs.contains(image)) => Ok(own),
            _ => load(&images),
        };
        let import = import.map_err(|error| error.to_string())?;
        self.assets.extend(self.platform.store(&import.files)?);
        let text = Project::new(import.scene.to_string(), folder.join(&name)).text_at(&name, &[]);
        let mut project = Project::new(text, name);
        let notes = import.warnings;
        let news = format!("Imported {}", effect.file_name().unwrap_or_default().display());
        self.tell(notes.iter().fold(news, |news, note| format!("{news}\n• {note}")));
        project.set_notes(notes);
        self.open(project);
        Ok(())
    }

    /// The waiting textures of the open scene, for a save to `path`. None replaces another file.
    pub(super) fn copies_for(&self, path: &Path) -> Result<Vec<Copy>> {
        let folder = self.platform.import_folder();
        let named = self.session.iter().flat_map(|session| session.project.named_files());
        let copy = |from: &Path| {
            let bytes = find_file(&self.assets, from).ok()?;
            let (stem, extension) = (from.file_stem()?.display(), from.extension()?.display());
            let numbered =
                (2..1000).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}")));
            let is_free = |to: &PathBuf| {
                read_file(to).map_or_else(|it| it.kind() == ErrorKind::NotFound, |it| it == bytes)
            };
            let to = [path.with_file_name(from.file_name()?)].into_iter().chain(numbered).find(is_free);
            Some(match to {
                Some(to) => Ok(Copy { from: from.into(), to, bytes }),
                None => Err(format!("Its texture cannot be written beside {}.", path.display())),
            })
        };
        // Also those that only an undo would name again.
        named.filter(|file| file.parent() == Some(&folder)).filter_map(copy).collect()
    }
}
