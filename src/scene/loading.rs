//! From a file or a text to a scene.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

use super::art::Art;
use super::document::{self, Document};
use super::files::Files;
use super::node::{Node, Read};
use super::value::TomlValue;
use super::{Scene, effects};
use crate::error::{Error, Result};
use crate::formats::input::{self, Resolver};

impl Scene {
    /// Reads a file, and the files that it names. An error gives the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut text) = (path.as_ref(), String::new());
        let read =
            File::open(path).and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_string(&mut text));
        read.map_err(|cause| Error::from(cause).in_file(path, None))?;
        Self::parse(&text, path)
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

    fn resolve<'a>(text: &str, path: &'a Path, resolve: &'a mut Resolver<'a>) -> Result<Self> {
        if text.len() > Self::MAX_BYTES {
            let problem = format!("a scene may be at most {} MiB long", Self::MAX_BYTES >> 20);
            return Err(Error::Unsupported(problem).in_file(path, None));
        }
        let files = Files::new(path.parent().unwrap_or(path), resolve);
        document::parse(text).and_then(|tree| Self::read(Node::new("scene", &tree), files)).map_err(
            |mistake| {
                let breaks = text.bytes().take(mistake.offset).filter(|&byte| byte == b'\n').count();
                mistake.cause.in_file(path, Some(breaks + 1))
            },
        )
    }

    fn read(root: Node<'_>, mut files: Files<'_>) -> Read<Self> {
        let document = Document::read(root)?;
        let art = Art::load(&document, root, &mut files)?;
        let effects = effects::link(&document.effects, root.at("effects"), &mut files)?;
        let scene = Self { document, effects, art, files: files.named };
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
