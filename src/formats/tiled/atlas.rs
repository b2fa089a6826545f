//! All of a map's tilesets and images, gathered into one sheet with one palette.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use glam::{UVec2, Vec2};

use super::element::Element;
use super::files::{Files, path_in};
use super::images::Images;
use super::properties::{Properties, PropertyReader, class};
use super::reach::{recall, within_reach};
use crate::art::{Animation, Cut, Palette, Placement, Playback, Sheet, Tile, Tileset};
use crate::error::{Error, Result, within};
use crate::formats::input::plain;
use crate::time::ticks_of_milliseconds;

/// One tileset's frames of the sheet, and how its tiles are laid out.
#[derive(Clone, Copy)]
pub(super) struct Member {
    first: u32,
    count: u32,
    pub offset: Vec2,
    /// The point of a tile object that is at its position, as a share of its size.
    pub anchor: Vec2,
    keeps_aspect: bool,
}

impl Member {
    /// How a tile of `size` is drawn to fill `space`.
    pub fn fit(&self, size: Vec2, space: Vec2) -> Placement {
        let scale = space / size.max(Vec2::ONE);
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        Placement { scale, offset: self.offset * scale + (space - size * scale) * Vec2::new(0.5, -0.5) }
    }
}

/// The tilesets of one file, or why they cannot be read, by the first global id of each.
pub(super) type Gids = BTreeMap<u32, Result<Member>>;

pub(super) struct Atlas<'a> {
    pub files: Files<'a>,
    pub property_reader: PropertyReader,
    cell: UVec2,
    images: Images,
    pub cuts: Vec<Cut>,
    placements: Vec<Placement>,
    animations: Vec<(u32, Animation)>,
    /// Why a frame cannot be drawn. Tiled opens such maps, so it is an error only to place one.
    faults: BTreeMap<u32, Error>,
    pub classes: BTreeMap<u32, String>,
    pub properties: BTreeMap<u32, Properties>,
    members: HashMap<PathBuf, Result<Member>>,
}

impl<'a> Atlas<'a> {
    pub fn new(files: Files<'a>, cell: UVec2) -> Self {
        Self {
            files,
            property_reader: PropertyReader::new(),
            cell,
            images: Images::default(),
            cuts: Vec::new(),
            placements: Vec::new(),
            animations: Vec::new(),
            faults: BTreeMap::new(),
            classes: BTreeMap::new(),
            properties: BTreeMap::new(),
            members: HashMap::new(),
        }
    }

    /// Adds the tilesets of a map or a template. Some may be out of reach, but not all.
    pub fn add_tilesets(&mut self, owner: &Element) -> Result<Gids> {
        let mut gids = Gids::new();
        for tileset in owner.children("tileset") {
            let first: u32 = tileset.required("firstgid")?;
            // Empty frames stand in for a lost tileset, so that those after it keep their numbers.
            if let Some((&lost, Err(_))) = gids.last_key_value() {
                let count = self.cuts.len().saturating_add(first.saturating_sub(lost) as usize);
                check_count(tileset, count)?;
                self.cuts.resize(count, Cut::default());
                self.placements.resize(count, Placement::PLAIN);
            }
            gids.insert(first, within_reach(self.member(tileset))?);
        }
        if gids.values().all(Result::is_err)
            && let Some((_, Err(error))) = gids.pop_first()
        {
            return Err(error);
        }
        Ok(gids)
    }

    /// Adds the image of a layer, if it has one, as a frame of its own. A hidden layer's may be lost.
    pub fn add_picture(&mut self, layer: &Element, visible: bool) -> Result<Option<u32>> {
        let cut = match within_reach(self.image(layer))? {
            Ok(Some(cut)) => cut,
            Err(error) if visible => return Err(error),
            Ok(None) | Err(_) => return Ok(None),
        };
        check_count(layer, self.cuts.len() + 1)?;
        self.cuts.push(cut);
        self.placements.push(Placement::PLAIN);
        Ok(Some(self.cuts.len() as u32 - 1))
    }

    /// The tile of a global id with its flip bits, and its tileset. `None` is an empty cell.
    pub fn tile(&self, gids: &Gids, flagged: u32) -> Result<Option<(Tile, Member)>> {
        let [across, down, diagonal] = [31, 30, 29].map(|bit| flagged >> bit & 1 == 1);
        let gid = flagged & 0x0fff_ffff;
        if gid == 0 {
            return Ok(None);
        }
        let unknown = || Error::invalid("gid", format!("{gid} is in no tileset"));
        let lost = |cause: &Error| Error::invalid("gid", format!("{gid} cannot be drawn: {cause}"));
        let (first, member) = gids.range(..=gid).next_back().ok_or_else(unknown)?;
        let (member, id) = (*member.as_ref().map_err(lost)?, gid - first);
        if let Some(cause) = self.faults.get(&(member.first + id)).filter(|_| id < member.count) {
            return Err(lost(cause));
        }
        let frame = self.frame(member, id).ok_or_else(unknown)?;
        let (flip_x, flip_y) = if diagonal { (down, !across) } else { (across, down) };
        Ok(Some((
            Tile::new(frame).with_flip_x(flip_x).with_flip_y(flip_y).with_turns(diagonal.into()),
            member,
        )))
    }

    pub fn tileset(&self) -> Result<(Tileset, Palette)> {
        let (pixels, palette) = self.images.index()?;
        let sheet = Sheet::new(pixels, self.images.cuts.as_slice().into(), self.cuts.as_slice().into());
        let mut tileset = Tileset::new(sheet, self.cell, self.placements.iter().copied());
        tileset.stretches_frames = true;
        for (frame, animation) in &self.animations {
            tileset.animate(*frame, animation.clone())?;
        }
        Ok((tileset, palette))
    }

    /// Empties every frame but these and those that they are animated with, to free their colours.
    pub fn keep_only(&mut self, mut frames: HashSet<u32>) -> Result<()> {
        self.animations.retain(|(frame, _)| frames.contains(frame));
        frames.extend(self.animations.iter().flat_map(|(_, animation)| animation.frames()));
        for (_, cut) in (0..).zip(&mut self.cuts).filter(|(frame, _)| !frames.contains(frame)) {
            *cut = Cut::default();
        }
        self.images.keep_only(&self.cuts)
    }

    /// An image collection can have gaps among its ids, which are frames of no size.
    fn frame(&self, member: Member, id: u32) -> Option<u32> {
        (id < member.count).then(|| member.first + id).filter(|&frame| self.cuts[frame as usize].size.x > 0)
    }

    /// An embedded tileset, or an external one, which is read once.
    fn member(&mut self, tileset: &Element) -> Result<Member> {
        let Some(path) = path_in(tileset, "source") else { return self.add_tileset(tileset) };
        let name = plain(&path);
        if !self.members.contains_key(&name) {
            let member =
                self.files.element(&path, "tileset").and_then(|external| self.add_tileset(&external));
            self.members.insert(name.clone(), within_reach(member).map_err(|error| tileset.fault(error))?);
        }
        recall(&self.members[&name]).map_err(|error| tileset.fault(error))
    }

    fn add_tileset(&mut self, tileset: &Element) -> Result<Member> {
        let cuts = self.cut(tileset)?;
        check_count(tileset, self.cuts.len() + cuts.len())?;
        let alignment = tileset.string("objectalignment");
        let side = |low, high| {
            (1.0 + f32::from(alignment.contains(high)) - f32::from(alignment.contains(low))) / 2.0
        };
        let member = Member {
            first: self.cuts.len() as u32,
            count: cuts.len() as u32,
            offset: tileset
                .child("tileoffset")
                .map_or(Ok(Vec2::ZERO), |offset| offset.point(["x", "y"], 0.0))?,
            anchor: match alignment {
                "" | "unspecified" => Vec2::Y,
                _ => Vec2::new(side("left", "right"), side("top", "bottom")),
            },
            keeps_aspect: tileset.string("fillmode") == "preserve-aspect-fit",
        };
        let grid = (tileset.string("tilerendersize") == "grid").then_some(self.cell);
        let placement = |cut: &Cut| member.fit(cut.size.as_vec2(), grid.unwrap_or(cut.size).as_vec2());
        self.placements.extend(cuts.iter().map(placement));
        self.cuts.extend(cuts);

        for tile in tileset.children("tile") {
            // Tiled keeps the data of tiles that a smaller image has since dropped.
            let Some(frame) = self.frame(member, tile.required("id")?) else { continue };
            self.properties.entry(frame).or_default().extend(self.property_reader.read(tile)?);
            self.classes.entry(frame).or_default().push_str(class(tile));
            if let Some(animation) = tile.child("animation").filter(|list| !list.children.is_empty()) {
                match self.animation(member, animation) {
                    Ok(animation) => self.animations.push((frame, animation)),
                    Err(error) => _ = self.faults.insert(frame, error),
                }
            }
        }
        Ok(member)
    }

    /// The tiles of a tileset, by id. As in Tiled, the image says how many there are.
    fn cut(&mut self, tileset: &Element) -> Result<Vec<Cut>> {
        if let Some(image) = self.image(tileset)? {
            let tile = UVec2::new(tileset.required("tilewidth")?, tileset.required("tileheight")?);
            let (margin, spacing) = (tileset.whole("margin")?, tileset.whole("spacing")?);
            let cuts = image.grid(tile, margin.unwrap_or(0), spacing.unwrap_or(0));
            return Ok(cuts.map_err(|error| tileset.fault(error))?.collect());
        }
        let mut cuts = Vec::new();
        for tile in tileset.children("tile") {
            let Some(image) = within_reach(self.image(tile))?.transpose() else { continue };
            let id: u32 = tile.required("id")?;
            within("id", id, 0..=Sheet::MAX_FRAMES - 1).map_err(|error| tile.fault(error))?;
            cuts.resize(cuts.len().max(id as usize + 1), Cut::default());
            match image {
                Ok(image) => cuts[id as usize] = part(image, tile)?,
                Err(error) => _ = self.faults.insert(self.cuts.len() as u32 + id, error),
            }
        }
        Ok(cuts)
    }

    fn animation(&self, member: Member, list: &Element) -> Result<Animation> {
        let (mut frames, mut playback) = (Vec::new(), Playback::Loop);
        for step in list.children("frame") {
            let (id, milliseconds): (u32, u32) = (step.required("tileid")?, step.required("duration")?);
            let missing = || step.fault(Error::invalid("tileid", format!("{id} has no picture")));
            frames.push((
                self.frame(member, id).ok_or_else(missing)?,
                ticks_of_milliseconds(milliseconds.max(1)),
            ));
            // Tiled stays on a frame of no duration.
            if milliseconds == 0 {
                playback = Playback::Once;
                break;
            }
        }
        Ok(Animation::from_durations(frames).map_err(|error| list.fault(error))?.with_playback(playback))
    }

    fn image(&mut self, owner: &Element) -> Result<Option<Cut>> {
        self.images.add(owner, &mut self.files)
    }
}

/// The part of its image that a tile of a collection shows.
fn part(image: Cut, tile: &Element) -> Result<Cut> {
    let mut rect = [0, 0, image.size.x, image.size.y];
    for (value, name) in rect.iter_mut().zip(["x", "y", "width", "height"]) {
        *value = tile.whole(name)?.unwrap_or(*value);
    }
    image.part(rect).map_err(|error| tile.fault(error))
}

fn check_count(place: &Element, frames: usize) -> Result<()> {
    within("tiles", frames, 0..=Sheet::MAX_FRAMES as usize).map_err(|error| place.fault(error))
}
