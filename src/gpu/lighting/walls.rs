//! The solids around the picture, as the table of corners that `lighting/field.wgsl` reads.

use glam::{DVec2, IVec2, UVec2};

use super::device::{Context, Memo};
use super::field::Field;
use super::wgpu;
use crate::revision::Revision;
use crate::shaders::constants::{CORNER_BELOW, CORNER_RIGHT, PROBE_TEXELS};
use crate::solids::Solids;

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Uint;
/// Walls cast shadows into the picture from at least this many cells outside it.
const MARGIN: f64 = 128.0;
/// The table follows the camera in steps of this many cells.
const STEP: f64 = 32.0;
/// The bit of the cell whose top left corner it is.
const OWN_CELL: u8 = CORNER_RIGHT * CORNER_BELOW;

/// The part of a [`Solids`] that a table holds. Its cells are theirs, unless those are smaller than
/// a texel or a large share of the picture: then they are merged or split by a power of two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Window {
    /// The solids' cells across one of the table's.
    scale: DVec2,
    /// The number of the top left corner.
    first: DVec2,
    size: UVec2,
}

impl Window {
    /// `None` if no solid can be near the field.
    fn around(field: &Field, solids: &Solids) -> Option<Self> {
        let scale = field.texel * field.wall_texels() / solids.cell.as_dvec2();
        let corners = (solids.size.as_dvec2() / scale).ceil() + 1.0;
        let margin = ((field.outer_probes * PROBE_TEXELS).as_dvec2() / field.wall_texels())
            .ceil()
            .max(DVec2::splat(MARGIN));
        let first = ((field.first / field.wall_texels() - margin) / STEP).floor() * STEP;
        let size = (field.size().as_dvec2() / field.wall_texels()).ceil() + 2.0 * margin + STEP;
        let overlaps = first.cmplt(corners).all() && (first + size).cmpgt(DVec2::ZERO).all();
        let size = size.min(corners);
        overlaps.then(|| Self {
            scale,
            first: first.clamp(DVec2::ZERO, corners - size),
            size: size.as_uvec2(),
        })
    }

    /// Whether any part of a cell is solid.
    fn is_solid(&self, solids: &Solids, cell: IVec2) -> bool {
        let start = (self.first + cell.as_dvec2()) * self.scale;
        let [start, end] = [start.floor(), (start + self.scale).ceil()]
            .map(|edge| edge.clamp(DVec2::ZERO, solids.size.as_dvec2()).as_ivec2());
        (start.y..end.y).any(|y| (start.x..end.x).any(|x| solids.blocks_light(IVec2::new(x, y))))
    }
}

#[derive(Debug, Default)]
pub(super) struct Walls {
    window: Window,
    revision: Option<Revision>,
    /// A bit for each cell around each corner.
    corners: Vec<u8>,
    table: Memo<UVec2, wgpu::TextureView>,
}

impl Walls {
    /// Brings the table up to date. `None` if no solid can be near the field.
    pub fn update(&mut self, context: &Context, field: &Field, solids: &Solids) -> Option<&Self> {
        let window = Window::around(field, solids)?;
        if window != self.window || self.revision != Some(solids.revision) {
            (self.window, self.revision) = (window, Some(solids.revision));
            self.fill(solids);
            let table = self.table.get(window.size, |&size| context.table("walls", size, FORMAT));
            context.write_texels(table, UVec2::ZERO, window.size, &self.corners);
        }
        Some(self)
    }

    fn fill(&mut self, solids: &Solids) {
        let size = self.window.size.as_ivec2();
        self.corners.clear();
        for y in 0..size.y {
            let mut around = 0;
            for x in 0..size.x {
                let above = self.corners.len().checked_sub(size.x as usize).map_or(0, |i| self.corners[i]);
                let own = u8::from(self.window.is_solid(solids, IVec2::new(x, y)));
                around = (above / CORNER_BELOW) | ((around / CORNER_RIGHT) & CORNER_BELOW) | (own * OWN_CELL);
                self.corners.push(around);
            }
        }
    }

    pub fn table(&self) -> Option<&wgpu::TextureView> {
        self.table.last()
    }

    /// The cells of the table. No shadow is looked for beyond them.
    pub fn size(&self) -> UVec2 {
        self.window.size
    }

    /// The field's top left, in texels from the table's first corner.
    pub fn offset(&self, field: &Field) -> DVec2 {
        field.first - self.window.first * field.wall_texels()
    }

    /// The point of open space nearest to `point`, and how far it is from any wall, up to 1. Both
    /// are in the table's cells. `None` if the point is buried more than `depth` cells deep.
    pub fn nearest_open(&self, point: DVec2, depth: i32) -> Option<(DVec2, f64)> {
        /// Keeps a point off the very face, where rounding would decide its side.
        const CLEARANCE: f64 = 1.0 / 64.0;
        let nearest = |point: DVec2, solid: bool, inset: f64, reach: i32| {
            let side = 2 * reach + 1;
            let cells =
                (0..side * side).map(|i| point.floor() + (IVec2::new(i % side, i / side) - reach).as_dvec2());
            cells
                .filter(|&cell| self.is_solid(cell) == solid)
                .map(|cell| point.clamp(cell + inset, cell + 1.0 - inset))
                .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        };
        let clearance =
            |point| nearest(point, true, 0.0, 1).map_or(1.0, |wall| wall.distance(point).min(1.0));
        let open =
            if clearance(point) < CLEARANCE { nearest(point, false, CLEARANCE, depth)? } else { point };
        Some((open, clearance(open)))
    }

    fn is_solid(&self, cell: DVec2) -> bool {
        let (cell, size) = (cell.as_ivec2().as_uvec2(), self.window.size);
        cell.cmplt(size).all() && self.corners[(cell.y * size.x + cell.x) as usize] & OWN_CELL != 0
    }
}
