//! A frame's outline as a few polygons, for its shadow.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{IVec2, UVec2, Vec2};

use super::contours;

/// Each edge costs every lamp that reaches it, so a frame keeps only its largest shapes and its plainest corners.
const MAX_SHAPES: usize = 32;
const MAX_CORNERS: usize = 256;
/// The pixels by which an edge may stray. It bridges a stair's steps rather than cutting them, so a round shape stays
/// convex, and has no notch to throw a streak of shadow across it.
const MOST_OUTSIDE: f32 = 1.0;
const MOST_INSIDE: f32 = 0.4;
/// An edge is then moved in by this share of the gap that it bridges, where the ground would show as lit specks.
const INSET: f32 = 0.75;

/// Polygons in a frame's own pixels.
pub(super) type Silhouette = Arc<[Vec<[f32; 2]>]>;

/// Those of a sheet that have been asked for, by the place of their first pixel and their size. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Silhouettes(Arc<Mutex<HashMap<(u32, UVec2), Silhouette>>>);

impl Silhouettes {
    pub fn get(&self, start: u32, size: UVec2, has_ink: impl Fn(UVec2) -> bool) -> Silhouette {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((start, size)).or_insert_with(|| simplify(contours::trace(size, has_ink))).clone()
    }
}

impl fmt::Debug for Silhouettes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Silhouettes")
    }
}

/// An edge that stands for a contour's corners from `first` to `last`.
struct Edge {
    shape: usize,
    first: usize,
    last: usize,
    /// The corner that it misses by most, and that distance as a share of what is allowed.
    worst: usize,
    error: f32,
}

impl Edge {
    fn new(contours: &[Vec<IVec2>], shape: usize, first: usize, last: usize) -> Self {
        let corner = |index: usize| contours[shape][index % contours[shape].len()].as_vec2();
        let (start, along) = (corner(first), corner(last) - corner(first));
        let error = |index| {
            let offset = corner(index) - start;
            let nearest = along * (offset.dot(along) / along.length_squared().max(1.0)).clamp(0.0, 1.0);
            offset.distance(nearest) / if along.perp_dot(offset) > 0.0 { MOST_OUTSIDE } else { MOST_INSIDE }
        };
        let errors = (first + 1..last).map(|index| (index, error(index)));
        let (worst, error) = errors.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((first, 0.0));
        Self { shape, first, last, worst, error }
    }

    /// Its inward normal, and how far in from it the contour gets.
    fn gap(&self, contour: &[IVec2]) -> (Vec2, f32) {
        let offset = |index: usize| (contour[index % contour.len()] - contour[self.first]).as_vec2();
        let inward = offset(self.last).perp().normalize_or_zero();
        (inward, (self.first..self.last).map(|index| offset(index).dot(inward)).fold(0.0, f32::max))
    }

    fn split(&self, contours: &[Vec<IVec2>]) -> [Self; 2] {
        [(self.first, self.worst), (self.worst, self.last)]
            .map(|(first, last)| Self::new(contours, self.shape, first, last))
    }
}

/// The Douglas–Peucker method, with the worst edge of all split first, so that it can stop at any number of corners.
fn simplify(mut contours: Vec<Vec<IVec2>>) -> Silhouette {
    contours.sort_by_cached_key(|contour| Reverse(double_area(contour)));
    contours.truncate(MAX_SHAPES);
    let contours = &contours[..];
    let halves = |shape: usize| Edge::new(contours, shape, 0, contours[shape].len()).split(contours);
    let mut edges = Vec::from_iter((0..contours.len()).flat_map(halves));
    while edges.len() < MAX_CORNERS {
        let worst = (0..edges.len()).max_by(|&a, &b| edges[a].error.total_cmp(&edges[b].error));
        let Some(worst) = worst.filter(|&index| edges[index].error > 1.0) else { break };
        let halves = edges[worst].split(contours);
        edges.splice(worst..=worst, halves);
    }
    // A corner that was the worst at first may be needless between those that came later.
    edges.dedup_by(|next, edge| {
        let joined =
            (edge.shape == next.shape).then(|| Edge::new(contours, edge.shape, edge.first, next.last));
        joined.filter(|joined| joined.error <= 1.0).map(|joined| *edge = joined).is_some()
    });
    edges.chunk_by(|a, b| a.shape == b.shape).map(|edges| inset(contours, edges)).collect()
}

/// The corners of one shape, with each edge moved in.
fn inset(contours: &[Vec<IVec2>], edges: &[Edge]) -> Vec<[f32; 2]> {
    let before = edges.iter().cycle().skip(edges.len() - 1);
    let corner = |(edge, before): (&Edge, &Edge)| {
        let [(a, gap_a), (b, gap_b)] = [edge, before].map(|edge| edge.gap(&contours[edge.shape]));
        let shift = (a * gap_a + b * gap_b) / (1.0 + a.dot(b).max(0.0));
        (contours[edge.shape][edge.first].as_vec2() + INSET * shift).to_array()
    };
    edges.iter().zip(before).map(corner).collect()
}

fn double_area(contour: &[IVec2]) -> i64 {
    let edges = contour.iter().zip(contour.iter().cycle().skip(1));
    edges.map(|(a, b)| i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(size: u32, has_ink: impl Fn(UVec2) -> bool) -> Silhouette {
        Silhouettes::default().get(0, UVec2::splat(size), has_ink)
    }

    fn contains(polygon: &[[f32; 2]], point: Vec2) -> bool {
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let turn = |(&a, &b)| (Vec2::from(a) - point).angle_to(Vec2::from(b) - point);
        edges.map(turn).sum::<f32>() > 3.0
    }

    #[test]
    fn a_box_keeps_its_corners_and_a_stair_is_one_edge() {
        assert_eq!(of(9, |_| true)[0], [[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]);
        assert_eq!(of(30, |pixel| pixel.x <= pixel.y)[0].len(), 5);
    }

    #[test]
    fn a_disc_has_few_corners_and_strays_by_a_pixel_at_most() {
        let radius = |point: Vec2| point.distance(Vec2::splat(16.0));
        let disc = of(32, |pixel| radius(pixel.as_vec2() + 0.5) < 15.0);
        assert!(disc.len() == 1 && disc[0].len() <= 24, "{disc:?}");
        for point in (0..32 * 32).map(|i| UVec2::new(i % 32, i / 32).as_vec2() + 0.5) {
            let is_near = (14.0..15.0).contains(&radius(point));
            assert!(is_near || contains(&disc[0], point) == (radius(point) < 15.0), "{point}");
        }
    }

    #[test]
    fn a_pixel_among_eight_of_its_kind_is_on_the_right_side() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            // Bars that hang from one edge leave no holes.
            let ends = [(); 8].map(|()| random.i32(0..24));
            let has_ink = |IVec2 { x, y }| (0..24).contains(&x) && (0..ends[x as usize / 3]).contains(&y);
            let shapes = of(24, |pixel| has_ink(pixel.as_ivec2()));
            for pixel in (0..24 * 24).map(|i| IVec2::new(i % 24, i / 24)) {
                let is_inside = shapes.iter().any(|shape| contains(shape, pixel.as_vec2() + 0.5));
                let mut around = (0..9).map(|i| pixel + IVec2::new(i % 3, i / 3) - 1);
                assert!(around.any(|pixel| has_ink(pixel) == is_inside), "{pixel} of round {round}");
            }
        }
    }

    #[test]
    fn a_comb_among_specks_keeps_to_the_limits() {
        let shapes =
            of(400, |UVec2 { x, y }| if y < 100 { x % 2 + y % 2 == 0 } else { x % 4 == 0 || y == 399 });
        assert!(shapes.len() == MAX_SHAPES && shapes.iter().map(Vec::len).sum::<usize>() <= MAX_CORNERS);
        assert!(shapes[0].len() > MAX_CORNERS / 2);
    }

    #[test]
    fn a_frame_is_traced_once_for_all_clones() {
        let known = Silhouettes::default();
        let first = known.clone().get(0, UVec2::ONE, |_| true);
        assert!(Arc::ptr_eq(&first, &known.get(0, UVec2::ONE, |_| unreachable!())));
    }
}
