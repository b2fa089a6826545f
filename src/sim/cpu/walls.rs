//! Finds where a straight path first meets an edge or a wall. Mirrored by `shaders/sim/walls.wgsl`.

use glam::Vec2;

use crate::sim::SimParams;
use crate::sim::params::contact;
use crate::solids::Solids;

/// The most cells that one tick's path is followed through.
pub(crate) const MAX_CELLS: u32 = 1024;
/// A particle stops short of a wall by this share of its coordinates, and by this many units more.
pub(crate) const SKIN_SHARE: f32 = 4e-7;
pub(crate) const SKIN_UNITS: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// The share of the path before it.
    pub share: f32,
    /// Where the particle stops: on an edge, or just short of a wall.
    pub point: Vec2,
    /// The axis along which the way is barred.
    pub axis: usize,
    /// Restitution and roughness.
    pub bounce: Vec2,
    pub kills: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Colliders<'a> {
    pub params: &'a SimParams,
    pub solids: Option<&'a Solids>,
}

impl Colliders<'_> {
    pub fn first_hit(&self, from: Vec2, path: Vec2) -> Option<Hit> {
        match (self.edge_hit(from, path), self.wall_hit(from, path)) {
            (Some(edge), Some(wall)) => Some(if wall.share <= edge.share { wall } else { edge }),
            (edge, wall) => edge.or(wall),
        }
    }

    /// Whether a particle here leans on something when pushed along `axis` with this sign.
    pub fn supports(&self, position: Vec2, axis: usize, push: f32) -> bool {
        let probe = Vec2::AXES[axis] * push.signum() * 3.0 * self.skin(position)[axis];
        self.first_hit(position, probe).is_some_and(|hit| !hit.kills)
    }

    /// How far short of a wall a particle stops: enough that rounding cannot put it inside.
    fn skin(&self, position: Vec2) -> Vec2 {
        (position.abs() + self.params.walls_origin.abs() + self.params.walls_cell) * SKIN_SHARE + SKIN_UNITS
    }

    fn edge_hit(&self, from: Vec2, path: Vec2) -> Option<Hit> {
        let SimParams { bounds_min: min, bounds_max: max, bounds_bounce: bounce, .. } = *self.params;
        let end = from + path;
        let stop = end.clamp(min, max);
        if self.params.bounds != contact::BOUNCE || stop == end {
            return None;
        }
        let shares = Vec2::select(stop.cmpeq(end), Vec2::splat(2.0), (stop - from) / path);
        let axis = usize::from(shares.y < shares.x);
        let share = shares[axis].clamp(0.0, 1.0);
        let mut point = (from + path * share).clamp(min, max);
        point[axis] = stop[axis];
        Some(Hit { share, point, axis, bounce, kills: false })
    }

    /// Walks the cells along the path (Amanatides and Woo, "A fast voxel traversal algorithm").
    fn wall_hit(&self, from: Vec2, path: Vec2) -> Option<Hit> {
        let solids = self.solids?;
        let cell_of = |point: Vec2| ((point - solids.origin) / solids.cell).floor();
        let (mut cell, last) = (cell_of(from), cell_of(from + path));
        if cell == last || solids.is_solid(cell.as_ivec2()) {
            return None;
        }
        let ahead = Vec2::select(path.cmpgt(Vec2::ZERO), Vec2::ONE, Vec2::ZERO);
        for _ in 0..MAX_CELLS {
            let corner = solids.origin + cell * solids.cell;
            let shares =
                Vec2::select(cell.cmpeq(last), Vec2::MAX, (corner + ahead * solids.cell - from) / path);
            let axis = usize::from(shares.y < shares.x);
            cell[axis] += ahead[axis] * 2.0 - 1.0;
            if solids.is_solid(cell.as_ivec2()) {
                let (share, skin) = (shares[axis].clamp(0.0, 1.0), self.skin(corner));
                let point = (from + path * share).max(corner + skin).min(corner + solids.cell - skin);
                let kills = self.params.walls == contact::KILL;
                return Some(Hit { share, point, axis, bounce: self.params.walls_bounce, kills });
            }
            if cell == last {
                break;
            }
        }
        None
    }
}
