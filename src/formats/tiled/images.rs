//! The images of a map, end to end. Each file is decoded once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::data::base64;
use super::element::Element;
use super::files::{Files, path_in};
use super::reach::{recall, within_reach};
use crate::art::{Cut, IndexedImage, Palette, Pixels};
use crate::color::Color;
use crate::error::{Error, Result, within};
use crate::formats::bitmap::Bitmap;
use crate::formats::decoder::decode_for_map;
use crate::formats::indexer::Indexer;
use crate::formats::input::{Budget, plain};

#[derive(Default)]
pub(super) struct Images {
    bitmaps: Vec<Rc<Bitmap>>,
    /// Where each of them is among the pixels.
    pub cuts: Vec<Cut>,
    pixel_count: usize,
    decoded: HashMap<PathBuf, Result<Rc<Bitmap>>>,
    /// Where a file is among the pixels, with each colour key that it has been given.
    places: HashMap<(PathBuf, Option<Color>), Cut>,
}

impl Images {
    /// Adds the image of a tileset, a tile or a layer, if it has one.
    pub fn add(&mut self, owner: &Element, files: &mut Files<'_>) -> Result<Option<Cut>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let key = image.color("trans")?;
        let cut = match (path_in(image, "source"), image.child("data")) {
            (Some(path), _) => self.add_file(&path, key, files),
            (None, Some(data)) => {
                base64(&data.text).and_then(|bytes| self.push(decode_for_map(&bytes)?.into(), key))
            }
            (None, None) => return Ok(None),
        };
        cut.map(Some).map_err(|error| image.fault(error))
    }

    pub fn index(&self) -> Result<(Pixels, Palette)> {
        let mut indexer = Indexer::new();
        self.bitmaps.iter().try_for_each(|bitmap| indexer.add(bitmap).map(drop))?;
        indexer.finish()
    }

    /// Clears every pixel outside these cuts, to free its colour.
    pub fn keep_only(&mut self, cuts: &[Cut]) -> Result<()> {
        let mut is_kept = vec![false; self.pixel_count];
        // Parts of an image collection can overlap any number of times.
        let mut work = Budget::new("pixels of all tiles", 1 << 30);
        for cut in cuts {
            work.spend(cut.size.element_product().into())?;
            for y in 0..cut.size.y {
                is_kept[(cut.start() + y * cut.stride) as usize..][..cut.size.x as usize].fill(true);
            }
        }
        // A bitmap that is still shared would be copied.
        self.decoded.clear();
        let pixels = self.bitmaps.iter_mut().flat_map(|bitmap| &mut Rc::make_mut(bitmap).pixels);
        pixels
            .zip(is_kept)
            .filter(|&(_, is_kept)| !is_kept)
            .for_each(|((color, _), _)| *color = Color::TRANSPARENT);
        Ok(())
    }

    fn add_file(&mut self, path: &Path, key: Option<Color>, files: &mut Files<'_>) -> Result<Cut> {
        let (name, of_file) = (plain(path), |error: Error| error.in_file(path, None));
        if let Some(&cut) = self.places.get(&(name.clone(), key)) {
            return Ok(cut);
        }
        if !self.decoded.contains_key(&name) {
            let bitmap = files.read(path).and_then(|bytes| decode_for_map(&bytes).map_err(of_file));
            self.decoded.insert(name.clone(), within_reach(bitmap.map(Rc::new))?);
        }
        let cut = self.push(recall(&self.decoded[&name])?, key).map_err(of_file)?;
        self.places.insert((name, key), cut);
        Ok(cut)
    }

    fn push(&mut self, mut bitmap: Rc<Bitmap>, key: Option<Color>) -> Result<Cut> {
        let cut = Cut::whole(self.pixel_count as u32, bitmap.size);
        self.pixel_count += bitmap.pixels.len();
        within("pixels of all images", self.pixel_count, 0..=IndexedImage::MAX_PIXELS)?;
        if let Some(key) = key {
            let keyed = Rc::make_mut(&mut bitmap).pixels.iter_mut().filter(|(color, _)| *color == key);
            keyed.for_each(|(color, _)| *color = Color::TRANSPARENT);
        }
        self.bitmaps.push(bitmap);
        self.cuts.push(cut);
        Ok(cut)
    }
}
