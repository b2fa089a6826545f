//! The part of the frames that has anything in it.

use glam::UVec2;

use crate::picture::{Picture, coverage};

/// The most of 255 that counts as nothing. A halo has no end, and at this level its cut cannot be seen.
const FAINT: u8 = 3;

/// A box of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Region {
    pub fn whole(size: [u32; 2]) -> Self {
        Self { corner: UVec2::ZERO, size: size.into() }
    }

    /// What shows of a premultiplied drawing, with a pixel to spare. That keeps a filter from reading the next cell of a sheet.
    pub fn shown_in(drawing: &Picture) -> Option<Self> {
        let rows = (0..).zip(drawing.pixels.chunks(drawing.size[0] as usize));
        let runs = rows.filter_map(|(y, row)| {
            let first = row.iter().position(|&pixel| coverage(pixel) > FAINT)? as u32;
            let last = row.iter().rposition(|&pixel| coverage(pixel) > FAINT)? as u32;
            let corner = UVec2::new(first, y).saturating_sub(UVec2::ONE);
            Some(Self { corner, size: (UVec2::new(last, y) + 2).min(drawing.size.into()) - corner })
        });
        runs.reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        let corner = self.corner.min(other.corner);
        Self { corner, size: (self.corner + self.size).max(other.corner + other.size) - corner }
    }

    /// The indices of each of its rows, in a picture of this width.
    pub fn rows(self, width: u32) -> impl Iterator<Item = std::ops::Range<usize>> {
        (self.corner.y..self.corner.y + self.size.y).map(move |y| {
            let start = y as usize * width as usize + self.corner.x as usize;
            start..start + self.size.x as usize
        })
    }

    pub fn cut_from(self, picture: &Picture) -> Picture {
        let rows = Vec::from_iter(self.rows(picture.size[0]).map(|row| &picture.pixels[row]));
        Picture { size: self.size.into(), pixels: rows.concat() }
    }
}
