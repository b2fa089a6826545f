//! Finds an effect's images, and gives the scene a path to its texture.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::embedded::Embedded;
use super::particle_image::{Art, MAX_FRAMES, ParticleImage};
use super::tiff;
use crate::effect::{Flipbook, Texture};
use crate::error::{Error, Result};
use crate::formats::input::{Budget, Resolver};
use crate::formats::warnings::Warnings;
use crate::scene::quoted;

const OFFER: &str = "give an image in its place";
/// The most names that are tried for a new image.
const MAX_NAMES: usize = 1000;

pub(super) struct Textures<'a> {
    effect: &'a Path,
    output: &'a Path,
    resolve: &'a mut Resolver<'a>,
    /// Brings a path to the form in which two can be compared.
    locate: fn(&Path) -> PathBuf,
    /// One that has no name is in a format that a scene cannot read.
    loaded: HashMap<PathBuf, Texture>,
    /// No sheet could hold more.
    texels: Budget,
    pub inputs: Vec<PathBuf>,
    pub made: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Textures<'a> {
    pub fn new(
        effect: &'a Path,
        output: &'a Path,
        resolve: &'a mut Resolver<'a>,
        locate: fn(&Path) -> PathBuf,
    ) -> Self {
        let texels = Budget::new("texels in all images", u64::from(Texture::MAX_SIZE).pow(2));
        Self {
            effect,
            output,
            resolve,
            locate,
            loaded: HashMap::new(),
            texels,
            inputs: Vec::new(),
            made: Vec::new(),
        }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        (self.resolve)(path).inspect(|_| self.inputs.push(path.into()))
    }

    /// The `given` images come first, then an embedded one, and then those that the effect names.
    pub fn image(
        &mut self,
        art: &Art,
        given: &[PathBuf],
        warnings: &mut Warnings,
    ) -> Result<Option<ParticleImage>> {
        if given.len().max(art.names.len()) > MAX_FRAMES {
            return Err(Error::Unsupported(format!("an effect may have at most {MAX_FRAMES} images")));
        }
        let mut images = Vec::new();
        // Images with the effect's own names keep its order, and its repeats of a frame.
        let namesake = |name: &String| {
            let name = name.rsplit(['/', '\\']).next();
            given.iter().find(|path| path.file_name().and_then(|it| it.to_str()) == name)
        };
        let by_name = art.names.iter().map(namesake).collect::<Option<Vec<_>>>();
        let by_name = by_name.filter(|found| given.iter().all(|path| found.contains(&path)));
        warnings.add_if(
            art.animation.is_some() && by_name.is_none() && given.len() > 1 && given.len() < art.names.len(),
            "the animation shows each given image equally long, as they do not have the names of its own",
        );
        for path in by_name.unwrap_or_else(|| given.iter().collect()) {
            images.push(self.load(path).map_err(|cause| cause.in_file(path, None))?);
        }
        match &art.embedded {
            _ if !given.is_empty() => {}
            Some(embedded) => images.push(unpack(embedded)?),
            None => images = self.find_all(&art.names, warnings)?,
        }
        let Some(last) = images.last().cloned() else {
            warnings.add(format!(r#"there is no texture, so `style = "glow"` stands in: {OFFER}"#));
            return Ok(None);
        };
        let mut image = match art.animation {
            _ if images.iter().all(|image| *image == last) => Ok(ParticleImage::single(last)),
            None => ParticleImage::sheet(&images, Flipbook::Random),
            Some(animation) => {
                images.resize(images.len().max(animation.least_frames), last);
                ParticleImage::sheet(&images, animation.flipbook)
            }
        }
        .map_err(|cause| Error::Unsupported(format!("its images do not fit in one sheet: {cause}")))?;
        if image.texture.name().is_none() {
            let name = self.save(png_of(&image.texture)?)?;
            image.texture = image.texture.with_name(&name);
        }
        Ok(Some(image))
    }

    fn find_all(&mut self, names: &[String], warnings: &mut Warnings) -> Result<Vec<Texture>> {
        let (mut images, mut missing) = (Vec::new(), Vec::new());
        for name in names {
            match self.find(name) {
                Ok(Some(image)) => images.push(image),
                Ok(None) => missing.push(name),
                Err(cause) => {
                    let problem =
                        format!("the texture {} is damaged or unreadable: {cause}; {OFFER}", quoted(name));
                    return Err(Error::Malformed(problem));
                }
            }
        }
        match missing[..] {
            [] => {}
            [name] => warnings.add(format!("the texture {} is not beside the file", quoted(name))),
            [name, ..] => warnings.add(format!(
                "the texture {} and {} more are not beside the file",
                quoted(name),
                missing.len() - 1
            )),
        }
        Ok(images)
    }

    /// A name often has the folders of the game that it comes from, so it is also tried without them.
    fn find(&mut self, name: &str) -> Result<Option<Texture>> {
        let (folder, name) = (self.effect.parent().unwrap_or(Path::new("")), name.replace('\\', "/"));
        for name in [name.trim_start_matches('/'), name.rsplit('/').next().unwrap_or_default()] {
            match self.load(&folder.join(name)) {
                Err(Error::Io(cause)) if is_absent(cause.kind()) => {}
                outcome => return outcome.map(Some),
            }
        }
        Ok(None)
    }

    fn load(&mut self, path: &Path) -> Result<Texture> {
        if !self.loaded.contains_key(path) {
            let bytes = self.read(path)?;
            let image = decode(&bytes)?;
            self.texels.spend(image.image.size.element_product().into())?;
            let name = self.name_for(path).filter(|_| !tiff::is_tiff(&bytes));
            self.loaded.insert(path.into(), name.map_or(image.clone(), |name| image.with_name(&name)));
        }
        Ok(self.loaded[path].clone())
    }

    /// The way from the scene to a file, if a scene can spell it.
    fn name_for(&self, file: &Path) -> Option<String> {
        let [file, scene] = [file, self.output].map(self.locate);
        let way = pathdiff::diff_paths(file, scene.parent()?)?;
        Some(way.to_str()?.replace(MAIN_SEPARATOR, "/")).filter(|name| !name.contains('\\'))
    }

    /// Returns the name of the new file, beside the scene. Another file of that name may be in use, so it stays.
    fn save(&mut self, png: Vec<u8>) -> Result<String> {
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy().replace('\\', "-");
        for number in 1..=MAX_NAMES {
            let name = if number == 1 {
                format!("{stem}-texture.png")
            } else {
                format!("{stem}-texture-{number}.png")
            };
            let path = self.output.with_file_name(&name);
            let is_free = match (self.resolve)(&path) {
                Ok(bytes) => bytes == png,
                Err(cause) => matches!(cause, Error::Io(cause) if cause.kind() == ErrorKind::NotFound),
            };
            if is_free {
                self.made.push((path, png));
                return Ok(name);
            }
        }
        Err(Error::Unsupported(format!("no name is free for its texture beside {}", self.output.display())))
    }
}

fn is_absent(kind: ErrorKind) -> bool {
    use ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
    matches!(kind, NotFound | NotADirectory | IsADirectory | InvalidFilename | InvalidInput)
}

fn unpack(embedded: &Embedded) -> Result<Texture> {
    embedded.unpack().and_then(|bytes| decode(&bytes)).map_err(|cause| match cause {
        Error::Malformed(cause) => Error::Malformed(format!(
            "the embedded texture is damaged: {}; {OFFER}",
            cause.trim_end_matches('.')
        )),
        cause => Error::Unsupported(format!("the embedded texture cannot be used: {cause}; {OFFER}")),
    })
}

fn decode(bytes: &[u8]) -> Result<Texture> {
    if tiff::is_tiff(bytes) { tiff::decode(bytes) } else { Texture::from_bytes(bytes) }
}

fn png_of(texture: &Texture) -> Result<Vec<u8>> {
    let (mut bytes, [width, height]) = (Vec::new(), texture.size());
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(Error::other)?;
    writer
        .write_image_data(bytemuck::cast_slice(texture.texels().unwrap_or_default()))
        .map_err(Error::other)?;
    writer.finish().map_err(Error::other)?;
    Ok(bytes)
}
