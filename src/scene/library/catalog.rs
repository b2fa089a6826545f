//! Joins the effects of several files under one set of names.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::effect::Effect;
use crate::error::line_at;
use crate::error::{Error, Result};
use crate::scene::effects::preset;
use crate::scene::files::Files;
use crate::scene::loading::{read_text, watching};
use crate::scene::node::{Mistake, Node, Read, quoted};
use crate::scene::watcher::Watcher;
use crate::scene::{Scene, document};

pub(super) type Effects = BTreeMap<String, Effect>;

/// What one reading of the files gives.
#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    pub effects: Effects,
    pub warnings: Vec<String>,
}

impl Catalog {
    /// Adds each file to `watcher` before it is read, and likewise those that it names.
    pub fn load(paths: &[PathBuf], watcher: &mut Watcher) -> Result<Self> {
        paths.iter().for_each(|path| watcher.add(path));
        let texts = read_texts(paths)?;
        let trees =
            texts.iter().map(|file| document::parse(&file.text).map_err(|mistake| file.place(mistake)));
        let trees = trees.collect::<Result<Vec<_>>>()?;
        let roots = || texts.iter().zip(trees.iter().map(|tree| Node::new("scene", tree)));

        let mut definitions = Definitions::default();
        roots().try_for_each(|(file, root)| definitions.add(file, root).map_err(|it| file.place(it)))?;

        let (mut catalog, mut resolve) = (Self::default(), watching(watcher));
        // One for all, so that a texture which many files name is decoded once.
        let mut files = Files::new(&mut resolve);
        for (file, root) in roots() {
            let scene =
                definitions.check_uses(file, root).and_then(|()| Scene::read(root, file.path, &mut files));
            catalog.add(scene.map_err(|mistake| file.place(mistake))?, file.path);
        }
        Ok(catalog)
    }

    fn add(&mut self, scene: Scene, path: &Path) {
        self.warnings
            .extend(scene.warnings_for_a_game().map(|warning| format!("{}: {warning}", path.display())));
        self.effects.extend(scene.effects.0);
    }
}

struct TextFile<'a> {
    path: &'a Path,
    text: String,
}

impl TextFile<'_> {
    fn place(&self, mistake: Mistake) -> Error {
        mistake.in_file(self.path, &self.text)
    }
}

fn read_texts(paths: &[PathBuf]) -> Result<Vec<TextFile<'_>>> {
    let mut bytes = 0;
    let files = paths.iter().map(|path| {
        let text = read_text(path)?;
        bytes += text.len();
        if bytes > Scene::MAX_BYTES {
            let problem =
                format!("a library's files may be at most {} MiB long in all", Scene::MAX_BYTES >> 20);
            return Err(Error::Unsupported(problem).in_file(path, None));
        }
        Ok(TextFile { path, text })
    });
    files.collect()
}

/// The file that defines each effect, and the byte in it.
#[derive(Default)]
struct Definitions<'a>(HashMap<&'a str, (&'a TextFile<'a>, usize)>);

impl<'a> Definitions<'a> {
    fn add(&mut self, file: &'a TextFile<'a>, root: Node<'a>) -> Read<()> {
        for (name, node) in effects_in(root) {
            if let Some((other, offset)) = self.0.insert(name, (file, node.offset)) {
                let (name, path, line) = (quoted(name), other.path.display(), line_at(&other.text, offset));
                let problem = format!("the effect {name} is already defined at {path}:{line}");
                return Err(node.mistake(Error::Malformed(problem)));
            }
            if self.0.len() > Scene::MAX_EFFECTS {
                return Err(node.invalid(format!("may have at most {} entries in all", Scene::MAX_EFFECTS)));
            }
        }
        Ok(())
    }

    /// Refuses a name that only another file defines. A file means the same here as when it is viewed alone,
    /// where that name is unknown.
    fn check_uses(&self, file: &TextFile<'_>, root: Node<'_>) -> Read<()> {
        let bursts = effects_in(root).flat_map(|(_, effect)| effect.items());
        let emitters = root.get("emitters").into_iter().flat_map(Node::items);
        let uses = bursts.map(|burst| burst.get("on_death")).chain(emitters.map(|it| it.get("effect")));
        for node in uses.flatten() {
            if let Some(name) = node.value.as_str()
                && let Some((home, _)) = self.0.get(name)
                && home.path != file.path
                && preset(name).is_none()
            {
                let (name, home) = (quoted(name), home.path.display());
                let problem =
                    format!("must name an effect of this file or a preset, but {name} is in {home}");
                return Err(node.invalid(problem));
            }
        }
        Ok(())
    }
}

fn effects_in(root: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    root.get("effects").into_iter().flat_map(Node::entries)
}
