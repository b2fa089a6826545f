//! The bytes of cels. Those that other cels link to are found at once, and unpacked once.

use std::collections::HashMap;
use std::io::Read;
use std::rc::Rc;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use flate2::read::ZlibDecoder;

use super::document::Document;

/// A frame, and a layer.
type Place = (u16, u16);

/// As much of an image as could be unpacked.
pub(super) struct Unpacked {
    pub bytes: Vec<u8>,
    pub is_damaged: bool,
}

impl Unpacked {
    /// Memory is taken as the bytes come, so a length that is only claimed takes none.
    pub fn new(data: &[u8], is_compressed: bool, length: usize) -> Self {
        let mut bytes = Vec::new();
        // One byte more reaches the checksum.
        let read = match is_compressed {
            true => ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes),
            false => data.take(length as u64).read_to_end(&mut bytes),
        };
        bytes.truncate(length);
        Self { is_damaged: length > 0 && (read.is_err() || bytes.len() < length), bytes }
    }
}

pub(super) struct Cels<'a> {
    /// For a linked cel, this is what it is linked to.
    by_place: HashMap<Place, (Place, &'a CelContent<'a>)>,
    linked: HashMap<Place, Rc<Unpacked>>,
}

impl<'a> Cels<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let mut by_place = HashMap::new();
        for (number, frame) in (0..=u16::MAX).zip(&document.frames) {
            for cel in &frame.cels {
                let place = (number, cel.layer_index);
                let owner = link(cel).and_then(|link| by_place.get(&link).copied());
                by_place.entry(place).or_insert(owner.unwrap_or((place, &cel.content)));
            }
        }
        Self { by_place, linked: HashMap::new() }
    }

    /// A cel's own content, or that of the cel which it is linked to. A link that leads nowhere stays a link.
    pub fn content(&self, cel: &'a CelChunk<'a>) -> &'a CelContent<'a> {
        self.owner(cel).map_or(&cel.content, |(_, content)| content)
    }

    /// The bytes of that content, which `unpack` gives if they are not at hand.
    pub fn bytes(&mut self, cel: &CelChunk<'_>, unpack: impl FnOnce() -> Unpacked) -> Rc<Unpacked> {
        match self.owner(cel) {
            Some((place, _)) => self.linked.entry(place).or_insert_with(|| unpack().into()).clone(),
            None => unpack().into(),
        }
    }

    fn owner(&self, cel: &CelChunk<'_>) -> Option<(Place, &'a CelContent<'a>)> {
        self.by_place.get(&link(cel)?).copied()
    }
}

fn link(cel: &CelChunk<'_>) -> Option<Place> {
    match cel.content {
        CelContent::LinkedCel { frame_position } => Some((frame_position, cel.layer_index)),
        _ => None,
    }
}
