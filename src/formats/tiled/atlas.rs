//! All of a map's tilesets and images, gathered into one sheet with one palette.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use super::element::Element;
use super::files::Files;
use super::images::Images;
use super::loss::{Loss, Outcome};
use super::member::Member;
use super::packing::{Packed, pack};
use super::properties::{Properties, PropertyReader};
use crate::art::{Animation, Cut, Layout, Palette, Placement, Sheet, Tile, Tileset};
use crate::error::{Result, within};
use crate::formats::warnings::Warnings;

/// The tilesets of one file, by the first global id of each.
pub(super) type Gids = BTreeMap<u32, Outcome<Member>>;

/// A tile's collision shapes, which are read once the tilesets are.
pub(super) struct Collision {
    pub frame: u32,
    pub group: Element,
    /// `None` if they are in the tile's own pixels.
    pub layout: Option<Layout>,
}

/// What a global id stands for.
pub(super) enum Lookup<'a> {
    Empty,
    Tile(Tile, Member),
    /// No tileset has it, as when an image has shrunk since.
    Stale(u32),
    Lost(&'a Loss),
}

pub(super) struct Atlas<'a> {
    pub files: Files<'a>,
    pub warnings: Warnings,
    pub property_reader: PropertyReader,
    pub layout: Layout,
    images: Images,
    /// Until the sheet is made, the `base` of each is the number of its image.
    pub cuts: Vec<Cut>,
    pub placements: Vec<Placement>,
    pub animations: Vec<(u32, Animation)>,
    /// Why a frame cannot be drawn.
    pub losses: BTreeMap<u32, Loss>,
    pub classes: BTreeMap<u32, String>,
    pub properties: BTreeMap<u32, Properties>,
    pub collisions: Vec<Collision>,
    /// The tilesets in files of their own.
    pub members: HashMap<PathBuf, Outcome<Member>>,
}

impl<'a> Atlas<'a> {
    pub fn new(files: Files<'a>, layout: Layout) -> Self {
        Self {
            files,
            warnings: Warnings::default(),
            property_reader: PropertyReader::new(),
            layout,
            images: Images::default(),
            cuts: Vec::new(),
            placements: Vec::new(),
            animations: Vec::new(),
            losses: BTreeMap::new(),
            classes: BTreeMap::new(),
            properties: BTreeMap::new(),
            collisions: Vec::new(),
            members: HashMap::new(),
        }
    }

    /// Adds the image of a layer, if it has one, as a frame of its own.
    pub fn add_picture(&mut self, layer: &Element) -> Result<Option<u32>> {
        let Some(cut) = self.image(layer)? else { return Ok(None) };
        self.check_room(layer, 1)?;
        self.cuts.push(cut);
        self.placements.push(Placement::PLAIN);
        Ok(Some(self.cuts.len() as u32 - 1))
    }

    /// The tile of a global id with its flip bits.
    pub fn tile<'s>(&'s self, gids: &'s Gids, flagged: u32) -> Lookup<'s> {
        let [across, down, diagonal, third] = [31, 30, 29, 28].map(|bit| flagged >> bit & 1 == 1);
        let gid = flagged & 0x0fff_ffff;
        let (member, id) = match gids.range(..=gid).next_back() {
            _ if gid == 0 => return Lookup::Empty,
            Some((first, Ok(member))) if gid - first < member.count => (*member, gid - first),
            Some((_, Err(loss))) => return Lookup::Lost(loss),
            _ => return Lookup::Stale(gid),
        };
        let Some(frame) = self.frame(member, id) else {
            return self.losses.get(&(member.first + id)).map_or(Lookup::Stale(gid), Lookup::Lost);
        };
        let (flip_x, flip_y, turns) = match (self.layout.is_hexagonal(), diagonal) {
            (true, _) => (across, down, i32::from(diagonal) + 2 * i32::from(third)),
            (false, true) => (down, !across, 1),
            (false, false) => (across, down, 0),
        };
        Lookup::Tile(Tile::new(frame).with_flip_x(flip_x).with_flip_y(flip_y).with_turns(turns), member)
    }

    /// Decodes the images. Frames other than those `used` lose their pictures if there is no room for them.
    pub fn finish(&mut self, mut used: HashSet<u32>) -> Result<(Tileset, Palette)> {
        let played = self.animations.iter().filter(|(frame, _)| used.contains(frame));
        used.extend(Vec::from_iter(played.flat_map(|(_, animation)| animation.frames())));
        let used_cuts = Vec::from_iter(used.iter().map(|&frame| self.cuts[frame as usize]));
        let Packed { pixels, palette, images, is_masked } =
            pack(&self.images.all, &used_cuts, &mut self.warnings)?;

        for loss in images.iter().filter_map(|image| image.as_ref().err()) {
            self.warnings.add(format!("an image is left out: {}", loss.error()));
        }
        let mut has_dropped = false;
        for (frame, cut) in (0..).zip(&mut self.cuts).filter(|(_, cut)| cut.size.x > 0) {
            *cut = match &images[cut.base as usize] {
                Ok(Some(image)) if !is_masked || used.contains(&frame) => Cut { base: image.base, ..*cut },
                Ok(_) => {
                    has_dropped = true;
                    Cut::default()
                }
                Err(loss) => {
                    self.losses.insert(frame, loss.clone());
                    Cut::default()
                }
            };
        }
        if has_dropped {
            self.warnings.add("art that the map does not show is left out, as there is no room for its pixels or its colours");
        }
        let images = images.into_iter().flatten().map(Option::unwrap_or_default).collect();
        let sheet = Sheet::new(pixels, images, self.cuts.as_slice().into());
        let mut tileset = Tileset::new(sheet, self.layout.cell, self.placements.iter().copied());
        tileset.stretches_frames = true;
        for (frame, animation) in std::mem::take(&mut self.animations) {
            // The loss of a picture has been told.
            if animation.frames().chain([frame]).all(|frame| tileset.check(frame).is_ok()) {
                tileset.animate(frame, animation)?;
            }
        }
        Ok((tileset, palette))
    }

    /// An image collection can have gaps among its ids, which are frames of no size.
    pub fn frame(&self, member: Member, id: u32) -> Option<u32> {
        (id < member.count).then(|| member.first + id).filter(|&frame| self.cuts[frame as usize].size.x > 0)
    }

    /// Before the sheet is made: whether a frame's image [comes first](super::images::Image::comes_first).
    pub fn comes_first(&self, frame: u32) -> bool {
        self.images.all[self.cuts[frame as usize].base as usize].comes_first()
    }

    pub fn image(&mut self, owner: &Element) -> Result<Option<Cut>> {
        self.images.add(owner, &mut self.files)
    }

    pub fn check_room(&self, place: &Element, more_frames: usize) -> Result<()> {
        within("tiles", self.cuts.len().saturating_add(more_frames), 0..=Sheet::MAX_FRAMES as usize)
            .map_err(|error| place.fault(error))
    }
}
