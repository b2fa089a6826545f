//! Finds where a path first meets an edge or a wall. Mirrored by `shaders/sim/walls.wgsl`.

use glam::Vec2;

use super::path::Path;
use crate::sim::SimParams;
use crate::sim::contact::{self, Surface};
use crate::solids::Solids;

/// The most cells that a particle is followed through from one point of the grid of time to the next.
pub(crate) const MAX_CELLS: u32 = 1024;
/// A particle stops short of a wall by this share of its coordinates, and by this many units more.
pub(crate) const SKIN_SHARE: f32 = 4e-7;
pub(crate) const SKIN_UNITS: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub ticks: f32,
    /// Where the particle stops: on an edge, or just short of a wall.
    pub point: Vec2,
    /// The axis along which the way is barred.
    pub axis: usize,
    /// With no contact, the particle has slid off a ledge.
    pub surface: Surface,
}

/// How a path is followed through the cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    /// The way to the wall that the particle rests on, or 0.
    pub support: Vec2,
    /// Whether the last wall that it enters is wanted, and not the first.
    pub through: bool,
    pub cells_left: u32,
}

impl Walk {
    pub const FREE: Self = Self { support: Vec2::ZERO, through: false, cells_left: MAX_CELLS };
}

#[derive(Clone, Copy)]
pub(super) struct Colliders<'a> {
    pub params: &'a SimParams,
    /// `None` if the particles pass through them.
    pub solids: Option<&'a Solids>,
    /// What they do to these particles.
    pub walls: Surface,
}

impl Colliders<'_> {
    #[inline]
    pub fn first_hit(&self, path: &Path, walk: &mut Walk) -> Option<Hit> {
        match (self.edge_hit(path), self.wall_hit(path, walk)) {
            (Some(edge), Some(wall)) => Some(if wall.ticks <= edge.ticks { wall } else { edge }),
            (edge, wall) => edge.or(wall),
        }
    }

    /// For each axis, the sign of `push` if the particle rests on something there, and otherwise 0.
    #[inline]
    pub fn support(&self, position: Vec2, velocity: Vec2, push: Vec2) -> Vec2 {
        let on = |axis: usize| {
            if velocity[axis] != 0.0 || push[axis] == 0.0 {
                return 0.0;
            }
            let way = push[axis].signum();
            if self.surface_at(position, Vec2::AXES[axis] * way).is_barrier() { way } else { 0.0 }
        };
        Vec2::new(on(0), on(1))
    }

    /// That of what a particle with this [`support`](Self::support) slides on.
    pub fn friction(&self, position: Vec2, support: Vec2) -> f32 {
        if support == Vec2::ZERO || self.walls.friction + self.params.bounds.friction == 0.0 {
            return 0.0;
        }
        self.surface_at(position, if support.y == 0.0 { support } else { support * Vec2::Y }).friction
    }

    /// Whether a particle stands still against something sticky. So it needs no flag, and falls when its wall is gone.
    #[inline]
    pub fn is_stuck(&self, position: Vec2, velocity: Vec2) -> bool {
        let sticks = |surface: Surface| surface.contact == contact::STICK;
        (sticks(self.walls) || sticks(self.params.bounds))
            && contact::rests(velocity).all()
            && [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .iter()
                .any(|&way| sticks(self.surface_at(position, way)))
    }

    /// The barrier that a particle touches on the side that `way` points to, or else one with no contact.
    #[inline]
    fn surface_at(&self, position: Vec2, way: Vec2) -> Surface {
        let (params, reach) = (self.params, way * 3.0 * self.skin(position));
        let probe = position + reach;
        let is_wall = |solids: &Solids| solids.contains(probe) && !solids.contains(position - reach);
        if params.bounds.is_barrier() && probe.clamp(params.bounds_min, params.bounds_max) != probe {
            params.bounds
        } else if self.walls.is_barrier() && self.solids.is_some_and(is_wall) {
            self.walls
        } else {
            Surface::default()
        }
    }

    /// Where a particle is born that its area puts at `position`, around a play at `origin`. It comes out
    /// of a wall toward the play. A child is also kept on its parent's side of a wall.
    pub fn birthplace(&self, origin: Vec2, position: Vec2, is_child: bool) -> Vec2 {
        if !self.solids.is_some_and(|solids| is_child || solids.contains(position)) {
            return position;
        }
        let hit =
            self.wall_hit(&Path::line(origin, position), &mut Walk { through: !is_child, ..Walk::FREE });
        hit.map_or(position, |hit| hit.point)
    }

    /// How far a particle gets that is pushed straight from `start` toward `end`.
    pub fn push_toward(&self, start: Vec2, end: Vec2) -> Vec2 {
        let params = self.params;
        let end =
            if params.bounds.is_barrier() { end.clamp(params.bounds_min, params.bounds_max) } else { end };
        self.birthplace(start, end, true)
    }

    /// How far short of a wall a particle stops: enough that rounding cannot put it inside.
    fn skin(&self, position: Vec2) -> Vec2 {
        (position.abs() + self.params.walls_origin.abs() + self.params.walls_cell) * SKIN_SHARE + SKIN_UNITS
    }

    #[inline]
    fn edge_hit(&self, path: &Path) -> Option<Hit> {
        let SimParams { bounds_min: mut min, bounds_max: mut max, bounds: surface, .. } = *self.params;
        let contact = surface.contact;
        // Without walls to meet on the other side, any number of wraps can be made at once, afterward.
        if contact == contact::NONE || contact == contact::WRAP && self.solids.is_none() {
            return None;
        }
        if contact == contact::REMOVE {
            // The closed form lifts what starts at rest before it falls. That must not remove snow born on the edge.
            let lift = path.push * path.drag.lead * path.drag.lead;
            (min, max) = (min - lift.max(Vec2::ZERO), max - lift.min(Vec2::ZERO));
            if path.start.clamp(min, max) != path.start {
                return Some(Hit { ticks: 0.0, point: path.start, axis: 0, surface });
            }
        }
        let stop = path.end.clamp(min, max);
        if stop == path.end {
            return None;
        }
        let time =
            |axis| if stop[axis] == path.end[axis] { f32::MAX } else { path.time_to(axis, stop[axis]) };
        let times = Vec2::new(time(0), time(1));
        let axis = usize::from(times.y < times.x);
        let mut point = path.at(times[axis]).0.clamp(min, max);
        point[axis] = stop[axis];
        Some(Hit { ticks: times[axis], point, axis, surface })
    }

    /// Walks the cells along the path (Amanatides and Woo, "A fast voxel traversal algorithm"). A path that
    /// starts in a wall meets nothing until it is out.
    #[inline]
    fn wall_hit(&self, path: &Path, walk: &mut Walk) -> Option<Hit> {
        let solids = self.solids?;
        // A point on a border has not crossed it yet.
        let forward = (path.end - path.start + walk.support).cmpgt(Vec2::ZERO);
        let cell_of = |point: Vec2| {
            let place = (point - solids.origin) / solids.cell;
            Vec2::select(forward, place.ceil() - 1.0, place.floor())
        };
        let is_solid = |cell: Vec2| solids.is_solid(cell.as_ivec2());
        let (mut cell, last, ahead) = (cell_of(path.start), cell_of(path.end), Vec2::from(forward));
        let mut hit = None;
        while cell != last && walk.cells_left > 0 && (hit.is_none() || walk.through) {
            walk.cells_left -= 1;
            let border = solids.origin + (cell + ahead) * solids.cell;
            let time = |axis| path.time_to(axis, border[axis]);
            let axis = usize::from(cell.x == last.x || cell.y != last.y && time(1) < time(0));
            let next = cell + Vec2::AXES[axis] * (ahead * 2.0 - 1.0);
            let is_ledge = is_solid(cell + walk.support) && !is_solid(next + walk.support);
            if !is_solid(cell) && (is_solid(next) || is_ledge) {
                let (open, surface) =
                    if is_solid(next) { (cell, self.walls) } else { (next, Surface::default()) };
                let (ticks, corner) = (time(axis), solids.origin + open * solids.cell);
                let skin = self.skin(corner);
                let point = path.at(ticks).0.max(corner + skin).min(corner + solids.cell - skin);
                hit = Some(Hit { ticks, point, axis, surface });
            }
            cell = next;
        }
        hit
    }
}
