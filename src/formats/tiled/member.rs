//! A tileset, once it is a part of a map's sheet.

use glam::Vec2;

use crate::art::{Lattice, Layout, Placement};

/// One tileset's frames of the sheet, and how its tiles are laid out.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub first: u32,
    pub count: u32,
    pub offset: Vec2,
    /// The point of a tile object that is at its position, as a share of its size.
    pub anchor: Vec2,
    pub keeps_aspect: bool,
}

impl Member {
    /// How a tile of `size` is drawn to fill `space`.
    pub fn fit(&self, size: Vec2, space: Vec2) -> Placement {
        let scale = space / size.max(Vec2::ONE);
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        Placement { scale, offset: self.offset * scale + (space - size * scale) * Vec2::new(0.5, -0.5) }
    }
}

pub(super) fn usual_anchor(layout: &Layout) -> Vec2 {
    if matches!(layout.lattice, Lattice::Isometric { .. }) { Vec2::new(0.5, 1.0) } else { Vec2::Y }
}
