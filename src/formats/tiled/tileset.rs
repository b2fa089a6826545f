//! Reads tilesets into the frames of a map's sheet.

use glam::{UVec2, Vec2};

use super::atlas::{Atlas, Collision, Gids};
use super::element::Element;
use super::files::path_in;
use super::loss::{Loss, Outcome};
use super::member::{Member, usual_anchor};
use super::orientation::collision_layout;
use super::properties::class;
use crate::art::{Animation, Cut, Placement, Playback, Sheet};
use crate::error::{Error, Result, within};
use crate::formats::input::plain;
use crate::time::ticks_of_milliseconds;

impl Atlas<'_> {
    /// Adds the tilesets of a map or a template.
    pub fn add_tilesets(&mut self, owner: &Element) -> Result<Gids> {
        let (mut gids, mut stand_in) = (Gids::new(), None);
        for tileset in owner.children("tileset") {
            let first: u32 = tileset.required("firstgid")?;
            // Empty frames stand in for a lost tileset, so that those after it keep their numbers.
            if let Some((first_gid, first_frame)) = stand_in {
                let missing =
                    (first.saturating_sub(first_gid) as usize).saturating_sub(self.cuts.len() - first_frame);
                if self.check_room(tileset, missing).is_ok() {
                    self.cuts.resize(self.cuts.len() + missing, Cut::default());
                    self.placements.resize(self.cuts.len(), Placement::PLAIN);
                }
            }
            let (first_frame, member) = (self.cuts.len(), self.member(tileset));
            // So they do after an image that does not come first: those numbers must stay what they were too.
            let is_late =
                |member: &Member| self.frame(*member, 0).is_some_and(|frame| !self.comes_first(frame));
            stand_in = member.as_ref().map_or(true, is_late).then_some((first, first_frame));
            gids.insert(first, member);
        }
        Ok(gids)
    }

    /// An embedded tileset, or an external one, which is read once.
    fn member(&mut self, tileset: &Element) -> Outcome<Member> {
        let path = path_in(tileset, "source");
        if let Some(known) = path.as_ref().and_then(|path| self.members.get(&plain(path))) {
            return known.clone();
        }
        let member = match &path {
            Some(path) => {
                self.files.element(path, "tileset").and_then(|external| self.add_tileset(&external))
            }
            None => self.add_tileset(tileset),
        };
        let member = member.map_err(|error| {
            self.warnings.add(format!("a tileset is left out: {error}"));
            Loss::from(error)
        });
        self.members.extend(path.map(|path| (plain(&path), member.clone())));
        member
    }

    fn add_tileset(&mut self, tileset: &Element) -> Result<Member> {
        let alignment = tileset.word("objectalignment");
        let side = |low, high| {
            (1.0 + f32::from(alignment.contains(high)) - f32::from(alignment.contains(low))) / 2.0
        };
        let anchor = match alignment.as_str() {
            "" | "unspecified" => usual_anchor(&self.layout),
            _ => Vec2::new(side("left", "right"), side("top", "bottom")),
        };
        let offset = tileset.child("tileoffset").map_or(Ok(Vec2::ZERO), |it| it.point(["x", "y"], 0.0))?;
        let (layout, keeps_aspect) =
            (collision_layout(tileset), tileset.word("fillmode") == "preserve-aspect-fit");
        let cuts = self.cut(tileset)?;
        let member =
            Member { first: self.cuts.len() as u32, count: cuts.len() as u32, offset, anchor, keeps_aspect };
        let grid = (tileset.word("tilerendersize") == "grid").then_some(self.layout.cell);
        let placement = |cut: &Cut| member.fit(cut.size.as_vec2(), grid.unwrap_or(cut.size).as_vec2());
        self.placements.extend(cuts.iter().map(placement));
        self.cuts.extend(cuts);

        for tile in tileset.children("tile") {
            let id = tile.required("id")?;
            // Tiled keeps the data of tiles that a smaller image has since dropped.
            let Some(frame) = self.frame(member, id) else { continue };
            self.properties.entry(frame).or_default().extend(self.property_reader.read(tile)?);
            self.classes.extend(Some((frame, class(tile).to_owned())).filter(|(_, class)| !class.is_empty()));
            let shapes = tile.children("objectgroup").cloned();
            self.collisions.extend(shapes.map(|group| Collision { frame, group, layout }));
            if let Some(animation) = tile.child("animation").filter(|list| !list.children.is_empty()) {
                match self.animation(member, animation) {
                    Ok(animation) => self.animations.push((frame, animation)),
                    Err(error) => self.warnings.add(format!("tile {id} is not animated: {error}")),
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
            let cuts = cuts.map_err(|error| tileset.fault(error))?;
            return self.check_room(tileset, cuts.len()).map(|()| cuts.collect());
        }
        let (mut found, mut count) = (Vec::new(), 0);
        for tile in tileset.children("tile").filter(|tile| tile.child("image").is_some()) {
            let id: u32 = tile.required("id")?;
            within("id", id, 0..=Sheet::MAX_FRAMES - 1).map_err(|error| tile.fault(error))?;
            let cut = self.image(tile).and_then(|image| image.map(|image| part(image, tile)).transpose());
            if let Some(cut) = cut.transpose() {
                count = count.max(id as usize + 1);
                found.push((id, cut));
            }
        }
        self.check_room(tileset, count)?;
        let mut cuts = vec![Cut::default(); count];
        for (id, cut) in found {
            match cut {
                Ok(cut) => cuts[id as usize] = cut,
                Err(error) => {
                    self.warnings.add(format!("a tile is left out: {error}"));
                    self.losses.insert(self.cuts.len() as u32 + id, error.into());
                }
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
}

/// The part of its image that a tile of a collection shows.
fn part(image: Cut, tile: &Element) -> Result<Cut> {
    let mut rect = [0, 0, image.size.x, image.size.y];
    for (value, name) in rect.iter_mut().zip(["x", "y", "width", "height"]) {
        *value = tile.whole(name)?.unwrap_or(*value);
    }
    image.part(rect).map_err(|error| tile.fault(error))
}
