//! A map's sheet, with how each tile sits in its cell and how it is animated.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::animation::Animation;
use super::body::TileBody;
use super::sheet::{Cut, Sheet};
use super::tile::Tile;
use crate::error::{Error, Result};
use crate::revision::Revision;

/// How a tile sits in its cell: it stands on the bottom left corner, as in Tiled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub offset: Vec2,
    pub scale: Vec2,
}

impl Placement {
    pub const PLAIN: Self = Self { offset: Vec2::ZERO, scale: Vec2::ONE };
}

#[derive(Clone, Debug)]
pub(crate) struct Tileset {
    pub sheet: Sheet,
    pub cell: UVec2,
    placements: Arc<[Placement]>,
    /// Of each tile, the most of any frame that it has been given: see [`Self::overhang`].
    overhangs: Vec<Option<u32>>,
    animations: BTreeMap<u32, Animation>,
    /// Whether the frames of an animation are stretched to the tile that plays it, as in Tiled.
    pub stretches_frames: bool,
    /// Of each frame that has a class or a collision shape.
    pub bodies: Arc<BTreeMap<u32, TileBody>>,
    pub revision: Revision,
}

impl Tileset {
    pub fn new(sheet: Sheet, cell: UVec2, placements: impl IntoIterator<Item = Placement>) -> Self {
        let placements: Arc<[_]> = placements.into_iter().take(sheet.cuts.len()).collect();
        let overhang = |(cut, &placement): (&Cut, &Placement)| {
            let reach = (cut.size.as_vec2() * placement.scale).max_element() + placement.offset.length();
            (cut.size != cell || placement != Placement::PLAIN).then_some(reach.ceil() as u32)
        };
        let overhangs = sheet.cuts.iter().zip(&*placements).map(overhang).collect();
        Self {
            sheet,
            cell,
            placements,
            overhangs,
            animations: BTreeMap::new(),
            stretches_frames: false,
            bodies: Arc::default(),
            revision: Revision::next(),
        }
    }

    pub fn check(&self, frame: u32) -> Result<()> {
        let problem = match self.sheet.cuts.get(frame as usize) {
            Some(cut) if cut.size.x > 0 => return Ok(()),
            Some(_) => format!("{frame} has no picture"),
            None => format!("{frame} is outside a sheet of {} tiles", self.sheet.frame_count()),
        };
        Err(Error::invalid("tile", problem))
    }

    /// At most how far a tile sticks out of its cell, or `None` if it fills just that.
    pub fn overhang(&self, tile: Tile) -> Option<u32> {
        let lies_across = tile.orientation.turns % 2 == 1 && self.cell.x != self.cell.y;
        self.overhangs[tile.frame as usize].max(lies_across.then_some(self.cell.max_element()))
    }

    /// Returns whether the tile's overhang has grown.
    pub fn animate(&mut self, frame: u32, animation: Animation) -> Result<bool> {
        animation.frames().chain([frame]).try_for_each(|frame| self.check(frame))?;
        let overhang =
            animation.frames().chain([frame]).filter_map(|frame| self.overhangs[frame as usize]).max();
        self.animations.insert(frame, animation);
        self.revision = Revision::next();
        Ok(std::mem::replace(&mut self.overhangs[frame as usize], overhang) != overhang)
    }

    /// The pixels of a tile before any animation, and how they sit.
    pub fn still(&self, frame: u32) -> (Cut, Placement) {
        (self.sheet.cuts[frame as usize], self.placements[frame as usize])
    }

    /// The pixels that a tile shows at a time, and how they sit.
    pub fn shown(&self, frame: u32, ticks: f64) -> (Cut, Placement) {
        let shown = self.animations.get(&frame).map_or(frame, |animation| animation.frame_after(ticks));
        let [own, cut] = [frame, shown].map(|frame| self.sheet.cuts[frame as usize]);
        if !self.stretches_frames || own.size == cut.size {
            return (cut, self.placements[shown as usize]);
        }
        let Placement { offset, scale } = self.placements[frame as usize];
        (cut, Placement { offset, scale: scale * own.size.as_vec2() / cut.size.as_vec2() })
    }

    #[cfg(feature = "export")]
    pub fn is_animated(&self) -> bool {
        !self.animations.is_empty()
    }

    /// A number that differs between two times if any tile does.
    pub fn pose(&self, ticks: f64) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.animations.values().for_each(|animation| hasher.write_u32(animation.frame_after(ticks)));
        hasher.finish()
    }
}
