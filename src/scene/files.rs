//! The files that a scene names.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::limits::MAX_TEXELS;
use super::node::{Node, Read, quoted};
use crate::effect::{Shader, Texture};
use crate::error::{Error, Result};
use crate::formats::TiledFile;
use crate::formats::input::{Resolver, plain};

pub(super) struct Files<'a> {
    /// Holds the file of the scene that is being read.
    pub folder: PathBuf,
    resolve: &'a mut Resolver<'a>,
    /// Those that have been read, or that a map names.
    pub named: Vec<PathBuf>,
    textures: HashMap<PathBuf, Texture>,
    texels: usize,
    shaders: HashMap<PathBuf, Shader>,
}

impl<'a> Files<'a> {
    pub fn new(resolve: &'a mut Resolver<'a>) -> Self {
        Self {
            folder: PathBuf::new(),
            resolve,
            named: Vec::new(),
            textures: HashMap::new(),
            texels: 0,
            shaders: HashMap::new(),
        }
    }

    /// `node` is the key that gives the `name`.
    pub fn map(&mut self, name: &str, node: Node<'_>) -> Read<TiledFile> {
        let path = self.path_of(name, node)?;
        let file = TiledFile::resolve(&path, self.resolve).map_err(|cause| node.mistake(cause))?;
        self.named.extend([path].into_iter().chain(file.files.iter().cloned()));
        Ok(file)
    }

    pub fn texture(&mut self, name: &str, node: Node<'_>) -> Read<Texture> {
        let path = self.path_of(name, node)?;
        let key = plain(&path);
        if !self.textures.contains_key(&key) {
            let texture = self.read_texture(&path).map_err(|cause| {
                let cause = match cause {
                    Error::Invalid { name: "texture", problem } => format!("it {problem}"),
                    cause => cause.to_string(),
                };
                node.invalid(format!("cannot load {}: {cause}", quoted(name)))
            })?;
            self.named.push(path);
            self.textures.insert(key.clone(), texture);
        }
        Ok(self.textures[&key].clone().with_name(name))
    }

    pub fn shader(&mut self, name: &str, node: Node<'_>) -> Read<Shader> {
        let path = self.path_of(name, node)?;
        let key = plain(&path);
        if !self.shaders.contains_key(&key) {
            let text = (self.resolve)(&path).and_then(|bytes| Ok(io::read_to_string(&bytes[..])?));
            let shader =
                text.map_err(|cause| cause.in_file(&path, None)).and_then(|text| Shader::new(&text, &path));
            self.shaders.insert(key.clone(), shader.map_err(|cause| node.mistake(cause))?);
            self.named.push(path);
        }
        Ok(self.shaders[&key].clone().with_name(name))
    }

    fn read_texture(&mut self, path: &Path) -> Result<Texture> {
        let texture = Texture::from_bytes(&(self.resolve)(path)?)?;
        self.texels += texture.image.size.element_product() as usize;
        if self.texels > MAX_TEXELS {
            return Err(Error::Unsupported(format!(
                "a scene's textures may have {MAX_TEXELS} texels in all"
            )));
        }
        Ok(texture)
    }

    fn path_of(&self, name: &str, node: Node<'_>) -> Read<PathBuf> {
        if name.is_empty() {
            return Err(node.invalid("must name a file"));
        }
        // A scene written on Windows must load everywhere.
        Ok(self.folder.join(name.replace('\\', "/")))
    }
}
