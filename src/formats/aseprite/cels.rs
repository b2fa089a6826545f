//! The pixels of cels. Those that other cels link to are found at once, and unpacked once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::image::Image;
use flate2::read::ZlibDecoder;

use super::document::{Document, fault};
use crate::error::Result;
use crate::formats::input::{Budget, DEFLATE_RATIO};

/// A frame, and a layer.
type Place = (u16, u16);

pub(super) struct Cels<'a> {
    by_place: HashMap<Place, &'a CelChunk<'a>>,
    /// The bytes of the cels that have been linked to.
    linked: HashMap<Place, Cow<'a, [u8]>>,
    work: Budget,
}

impl<'a> Cels<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let mut by_place = HashMap::new();
        for (number, frame) in (0..=u16::MAX).zip(&document.frames) {
            for cel in &frame.cels {
                by_place.entry((number, cel.layer_index)).or_insert(cel);
            }
        }
        Self { by_place, linked: HashMap::new(), work: Budget::new("pixels of all cels", 1 << 28) }
    }

    /// The width and the bytes of a cel's own image, or that of the cel which it is linked to. A pixel
    /// has `depth` bytes.
    pub fn pixels(&mut self, cel: &'a CelChunk<'a>, depth: usize) -> Result<(u16, Cow<'_, [u8]>)> {
        let link = match cel.content {
            CelContent::LinkedCel { frame_position } => Some((frame_position, cel.layer_index)),
            _ => None,
        };
        let owner = link.map_or(Some(cel), |place| self.by_place.get(&place).copied());
        let Some(CelContent::Image(image)) = owner.map(|owner| &owner.content) else {
            return Err(fault("a cel has no image"));
        };
        self.work.spend(u64::from(image.width) * u64::from(image.height))?;
        let bytes = match link.map(|place| self.linked.entry(place)) {
            None => inflate(image, depth)?,
            Some(Entry::Occupied(known)) => Cow::Borrowed(&**known.into_mut()),
            Some(Entry::Vacant(new)) => Cow::Borrowed(&**new.insert(inflate(image, depth)?)),
        };
        Ok((image.width, bytes))
    }
}

fn inflate<'a>(image: &Image<'a>, depth: usize) -> Result<Cow<'a, [u8]>> {
    let length = usize::from(image.width) * usize::from(image.height) * depth;
    let short = || fault("a cel lacks pixels");
    if !image.compressed {
        return image.data.get(..length).map(Cow::from).ok_or_else(short);
    }
    if length / DEFLATE_RATIO > image.data.len() {
        return Err(short());
    }
    let mut data = vec![0; length];
    ZlibDecoder::new(image.data).read_exact(&mut data).map_err(|_| short())?;
    Ok(data.into())
}
