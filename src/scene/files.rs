//! The files that a scene names.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::limits::MAX_TEXELS;
use super::node::{Node, Read, quoted};
use crate::color::Color;
use crate::effect::{Shader, Texture};
use crate::error::{Error, Result};
use crate::formats::input::{Resolver, plain};
use crate::formats::{TiledFile, swatches};
use crate::light::PixelMode;

/// Files that have been decoded, by their plain paths.
#[derive(Debug, Default)]
pub(super) struct Decoded {
    maps: HashMap<PathBuf, TiledFile>,
    textures: HashMap<PathBuf, (Texture, Vec<String>)>,
    shaders: HashMap<PathBuf, Shader>,
    palettes: HashMap<PathBuf, Vec<Color>>,
}

impl Decoded {
    pub fn extend(&mut self, other: Self) {
        self.maps.extend(other.maps);
        self.textures.extend(other.textures);
        self.shaders.extend(other.shaders);
        self.palettes.extend(other.palettes);
    }
}

pub(super) struct Files<'a> {
    /// Holds the file of the scene that is being read.
    pub folder: PathBuf,
    resolve: &'a mut Resolver<'a>,
    /// Those that have been read, or that a map names.
    pub named: Vec<PathBuf>,
    /// What their readers have left out or guessed.
    pub warnings: Vec<String>,
    pub decoded: Decoded,
    /// Those of an earlier reading, which move to `decoded` as they are named again. With `None`, no reading follows.
    pub earlier: Option<Decoded>,
    texels: usize,
}

impl<'a> Files<'a> {
    pub fn new(resolve: &'a mut Resolver<'a>) -> Self {
        Self {
            folder: PathBuf::new(),
            resolve,
            named: Vec::new(),
            warnings: Vec::new(),
            decoded: Decoded::default(),
            earlier: None,
            texels: 0,
        }
    }

    /// `node` is the key that gives the `name`.
    pub fn map(&mut self, name: &str, node: Node<'_>) -> Read<TiledFile> {
        let path = self.path_of(name, node)?;
        let earlier = self.earlier.as_mut().and_then(|earlier| earlier.maps.remove(&plain(&path)));
        let file = earlier.map_or_else(|| TiledFile::resolve(&path, self.resolve), Ok);
        let file = file.map_err(|cause| node.mistake(cause))?;
        if self.earlier.is_some() {
            self.decoded.maps.insert(plain(&path), file.clone());
        }
        self.named.extend([path].into_iter().chain(file.files.iter().cloned()));
        self.warnings.extend(of_file(name, &file.warnings));
        Ok(file)
    }

    pub fn texture(&mut self, name: &str, node: Node<'_>) -> Read<Texture> {
        let path = self.path_of(name, node)?;
        let key = plain(&path);
        if !self.decoded.textures.contains_key(&key) {
            let texture = self.read_texture(&path).map_err(|cause| {
                let cause = match cause {
                    Error::Invalid { name: "texture", problem } => format!("it {problem}"),
                    cause => cause.to_string(),
                };
                node.invalid(format!("cannot load {}: {cause}", quoted(name)))
            })?;
            self.named.push(path);
            self.warnings.extend(of_file(name, &texture.1));
            self.decoded.textures.insert(key.clone(), texture);
        }
        Ok(self.decoded.textures[&key].0.clone().with_name(name))
    }

    pub fn shader(&mut self, name: &str, node: Node<'_>) -> Read<Shader> {
        let path = self.path_of(name, node)?;
        let key = plain(&path);
        if !self.decoded.shaders.contains_key(&key) {
            let earlier = self.earlier.as_mut().and_then(|earlier| earlier.shaders.remove(&key));
            let shader = earlier.map_or_else(|| self.read_shader(&path), Ok);
            self.decoded.shaders.insert(key.clone(), shader.map_err(|cause| node.mistake(cause))?);
            self.named.push(path);
        }
        Ok(self.decoded.shaders[&key].clone().with_name(name))
    }

    /// The different colours of a palette or an image.
    pub fn colors(&mut self, name: &str, node: Node<'_>) -> Read<Vec<Color>> {
        let path = self.path_of(name, node)?;
        let earlier = self.earlier.as_mut().and_then(|earlier| earlier.palettes.remove(&plain(&path)));
        let mut read = || swatches(&(self.resolve)(&path)?, &path, PixelMode::MAX_COLORS);
        let colors = earlier.map_or_else(&mut read, Ok);
        let colors = colors.map_err(|cause| {
            let cause = match cause {
                Error::File { line: Some(line), cause, .. } => format!("in its line {line}, {cause}"),
                cause => cause.to_string(),
            };
            node.invalid(format!("cannot load {}: {cause}", quoted(name)))
        })?;
        self.decoded.palettes.insert(plain(&path), colors.clone());
        self.named.push(path);
        Ok(colors)
    }

    fn read_shader(&mut self, path: &Path) -> Result<Shader> {
        let text = (self.resolve)(path).and_then(|bytes| Ok(io::read_to_string(&bytes[..])?));
        Shader::new(&text.map_err(|cause| cause.in_file(path, None))?, path)
    }

    fn read_texture(&mut self, path: &Path) -> Result<(Texture, Vec<String>)> {
        let earlier = self.earlier.as_mut().and_then(|earlier| earlier.textures.remove(&plain(path)));
        let (texture, warnings) =
            earlier.map_or_else(|| Texture::from_bytes_with_warnings(&(self.resolve)(path)?), Ok)?;
        self.texels += texture.image.size.element_product() as usize;
        if self.texels > MAX_TEXELS {
            return Err(Error::Unsupported(format!(
                "a scene's textures may have {MAX_TEXELS} texels in all"
            )));
        }
        Ok((texture, warnings))
    }

    fn path_of(&self, name: &str, node: Node<'_>) -> Read<PathBuf> {
        if name.is_empty() {
            return Err(node.invalid("must name a file"));
        }
        // A scene written on Windows must load everywhere.
        Ok(self.folder.join(name.replace('\\', "/")))
    }
}

fn of_file(name: &str, warnings: &[String]) -> impl Iterator<Item = String> {
    warnings.iter().map(move |warning| format!("in {}, {warning}", quoted(name)))
}
