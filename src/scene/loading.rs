//! From a file or a text to a scene.

use std::fs::File;
use std::io::{self, Read as _};
use std::mem;
use std::path::Path;

use super::art::Art;
use super::document::{self, Document};
use super::files::{Decoded, Files};
use super::node::{Node, Read};
use super::value::TomlValue;
use super::watcher::Watcher;
use super::{Scene, effects, hints};
use crate::error::{Error, Result};
use crate::formats::input::{self, Resolver};

impl Scene {
    /// Reads a file, and the files that it names. An error gives the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&read_text(path.as_ref())?, path)
    }

    /// As [`load`](Self::load), and adds each file to `watcher` before it is read, also one that is missing.
    pub fn load_watched(path: impl AsRef<Path>, watcher: &mut Watcher) -> Result<Self> {
        let path = path.as_ref();
        watcher.add(path);
        Self::resolve(&read_text(path)?, path, &mut watching(watcher))
    }

    /// Reads text as if it were the file at `path`: errors name that, and paths in the text are
    /// relative to it. Nothing need be there.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        Self::resolve(text, path.as_ref(), &mut input::read)
    }

    /// As [`load`](Self::load), but every file comes from `resolver` and none from the disk: from an archive,
    /// from `include_bytes!`, or in a browser. It is given each path from the scene's folder on, with no `.`
    /// and no inner `..` in it.
    ///
    /// ```
    /// use std::io::ErrorKind;
    ///
    /// use emberlight::Scene;
    ///
    /// # let smoke_png = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/cave.png"));
    /// let scene = Scene::load_with("effects/smoke.toml", |path| match path.to_str() {
    ///     Some("effects/smoke.toml") => Ok(&b"effects.smoke = [{ texture = '../art/smoke.png' }]"[..]),
    ///     _ if path.ends_with("art/smoke.png") => Ok(&smoke_png[..]),
    ///     _ => Err(ErrorKind::NotFound.into()),
    /// })?;
    /// assert!(scene.effect("smoke")?[0].texture().is_some());
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    pub fn load_with<Bytes: Into<Vec<u8>>>(
        path: impl AsRef<Path>,
        mut resolver: impl FnMut(&Path) -> io::Result<Bytes>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let text = resolver(&input::plain(path)).and_then(|bytes| io::read_to_string(&bytes.into()[..]));
        Self::parse_with(&text.map_err(|cause| Error::from(cause).in_file(path, None))?, path, resolver)
    }

    /// As [`parse`](Self::parse), with the files that the text names from a [`resolver`](Self::load_with).
    pub fn parse_with<Bytes: Into<Vec<u8>>>(
        text: &str,
        path: impl AsRef<Path>,
        mut resolver: impl FnMut(&Path) -> io::Result<Bytes>,
    ) -> Result<Self> {
        Self::resolve(text, path.as_ref(), &mut |path| Ok(resolver(&input::plain(path))?.into()))
    }

    fn resolve<'a>(text: &str, path: &Path, resolve: &'a mut Resolver<'a>) -> Result<Self> {
        Self::parse_among(text, path, &mut Files::new(resolve))
    }

    fn parse_among(text: &str, path: &Path, files: &mut Files<'_>) -> Result<Self> {
        if text.len() > Self::MAX_BYTES {
            let problem = format!("a scene may be at most {} MiB long", Self::MAX_BYTES >> 20);
            return Err(Error::Unsupported(problem).in_file(path, None));
        }
        document::parse(text)
            .and_then(|tree| Self::read(Node::new("scene", &tree), path, files))
            .map_err(|mistake| mistake.in_file(path, text))
    }

    /// `root` is the tree of the file at `path`.
    pub(super) fn read(root: Node<'_>, path: &Path, files: &mut Files<'_>) -> Read<Self> {
        files.folder = path.parent().unwrap_or(path).into();
        if let Some((name, node)) =
            root.get("effects").and_then(|all| all.entries().find(|(_, it)| it.value.is_table()))
        {
            return Err(node.mistake(Error::Malformed(hints::single_brackets(name))));
        }
        let document = Document::read(root)?;
        let art = Art::load(&document, root, files)?;
        let effects = effects::link(&document.effects, root.at("effects"), files)?;
        let (file_warnings, files) = (mem::take(&mut files.warnings), mem::take(&mut files.named));
        let scene = Self { document, effects, art, files, file_warnings, shakes: true };
        let pool_nodes =
            [root.at("pool")].into_iter().chain(root.at("pools").entries().map(|(_, node)| node));
        for (pool, node) in scene.document.all_pools().zip(pool_nodes) {
            scene.check_pool(pool).map_err(|cause| node.blame(cause))?;
        }
        for (emitter, node) in scene.document.emitters.iter().zip(root.at("emitters").items()) {
            scene.effect(&emitter.effect).map_err(|cause| node.at("effect").mistake(cause))?;
            scene.pool_number(emitter).map_err(|cause| node.at("pool").mistake(cause))?;
        }
        Ok(scene)
    }
}

/// Reads one text after another, as an editor does at each change, and decodes the files that they name only
/// once. Make a new reader when one of those files has changed.
///
/// ```
/// # let png = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/cave.png"));
/// let (mut reader, mut reads) = (emberlight::SceneReader::default(), 0);
/// for ticks in [30, 40] {
///     reader.parse(&format!("backdrop = 'cave.png'\nticks = {ticks}"), "scene.toml", |_| {
///         reads += 1;
///         Ok(&png[..])
///     })?;
/// }
/// assert_eq!(reads, 1);
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct SceneReader(Decoded);

impl SceneReader {
    /// As [`Scene::parse_with`]. A sound text makes it forget the files that it does not name.
    pub fn parse<Bytes: Into<Vec<u8>>>(
        &mut self,
        text: &str,
        path: impl AsRef<Path>,
        mut resolver: impl FnMut(&Path) -> io::Result<Bytes>,
    ) -> Result<Scene> {
        let mut resolve = |path: &Path| Ok(resolver(&input::plain(path))?.into());
        let mut files = Files::new(&mut resolve);
        files.earlier = Some(mem::take(&mut self.0));
        let scene = Scene::parse_among(text, path.as_ref(), &mut files);
        self.0 = files.decoded;
        self.0.extend(files.earlier.filter(|_| scene.is_err()).unwrap_or_default());
        scene
    }
}

/// Stops just past [`Scene::MAX_BYTES`], which is enough to refuse a longer file.
pub(super) fn read_text(path: &Path) -> Result<String> {
    File::open(path)
        .and_then(|file| io::read_to_string(file.take(Scene::MAX_BYTES as u64 + 1)))
        .map_err(|cause| Error::from(cause).in_file(path, None))
}

/// A resolver that adds each file to `watcher`, and then reads it from the disk.
pub(super) fn watching(watcher: &mut Watcher) -> impl FnMut(&Path) -> Result<Vec<u8>> {
    |path| {
        watcher.add(path);
        input::read(path)
    }
}
