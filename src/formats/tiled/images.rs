//! The images of a map. Only their sizes are read until it is known which of them the map uses.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use glam::UVec2;

use super::data::base64;
use super::element::Element;
use super::files::{Files, path_in};
use super::loss::{Loss, Outcome};
use crate::art::Cut;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::bitmap::Bitmap;
use crate::formats::decoder;
use crate::formats::input::plain;

#[derive(Clone)]
pub(super) struct Image {
    bytes: Rc<[u8]>,
    pub size: UVec2,
    key: Option<Color>,
    /// Its own file, or the one that it is embedded in.
    pub path: PathBuf,
}

impl Image {
    fn new(bytes: Vec<u8>, path: PathBuf) -> Result<Self> {
        let size = decoder::size_of_any(&bytes).map_err(|error| error.in_file(&path, None))?;
        Ok(Self { bytes: bytes.into(), size, key: None, path })
    }

    /// Whether it takes its slots before images of other formats do. Maps have been read with PNG and PCX alone,
    /// and their slots must stay what they were.
    pub fn comes_first(&self) -> bool {
        decoder::is_png_or_pcx(&self.bytes)
    }

    /// Its pixels, and its warnings.
    pub fn decode(&self) -> Result<(Bitmap, Vec<String>)> {
        let of_file = |error: Error| error.in_file(&self.path, None);
        let (mut bitmap, warnings) = decoder::decode_any(&self.bytes).map_err(of_file)?;
        if bitmap.size != self.size {
            return Err(of_file(Error::Malformed("the image is not as large as it says".into())));
        }
        let keyed = bitmap.pixels.iter_mut().filter(|(color, _)| Some(*color) == self.key);
        keyed.for_each(|(color, _)| *color = Color::TRANSPARENT);
        Ok((bitmap, warnings))
    }
}

#[derive(Default)]
pub(super) struct Images {
    pub all: Vec<Image>,
    files: HashMap<PathBuf, Outcome<Image>>,
    /// The number of a file, with each colour key that it has been given.
    numbers: HashMap<(PathBuf, Option<Color>), usize>,
}

impl Images {
    /// Adds the image of a tileset, a tile or a layer, if it has one. The `base` of its cut is its number.
    pub fn add(&mut self, owner: &Element, files: &mut Files<'_>) -> Result<Option<Cut>> {
        let Some(element) = owner.child("image") else { return Ok(None) };
        let key = element.color("trans")?;
        let number = match (path_in(element, "source"), element.child("data")) {
            (Some(path), _) => self.add_file(path, key, files)?,
            (None, Some(data)) => {
                let bytes = base64(&data.text).map_err(|error| element.fault(error))?;
                self.all.push(Image { key, ..Image::new(bytes, element.file.to_path_buf())? });
                self.all.len() - 1
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Cut::whole(number as u32, self.all[number].size)))
    }

    fn add_file(&mut self, path: PathBuf, key: Option<Color>, files: &mut Files<'_>) -> Result<usize> {
        let name = plain(&path);
        let read = || files.read(&path).and_then(|bytes| Image::new(bytes, path)).map_err(Loss::from);
        let image = self.files.entry(name.clone()).or_insert_with(read).as_ref().map_err(Loss::error)?;
        Ok(*self.numbers.entry((name, key)).or_insert_with(|| {
            self.all.push(Image { key, ..image.clone() });
            self.all.len() - 1
        }))
    }
}
