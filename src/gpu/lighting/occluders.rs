//! The occluders that can shade a picture, as polygons in the world's units from the top left of the field.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, Vec2};

use super::field::Field;
use crate::light::Outline;

/// The most corners that the occluders of one picture may have in all.
const MAX_CORNERS: usize = 1 << 18;
/// Spill measures each edge of an occluder from each probe of the box around it. This is the most such pairs.
const MAX_PAIRS: f32 = (1 << 28) as f32;
/// A circle is a polygon that strays from it by at most this share of a texel.
const TOLERANCE: f64 = 0.1;
const MOST_SIDES: f64 = 256.0;
/// An occluder is cut off at this many times the size of the region that matters. With ends much farther out, an
/// edge would lose its place in `f32`.
const FARTHEST: f64 = 16.0;

#[derive(Clone, Debug)]
struct Entry {
    corners: Range<usize>,
    bounds: [Vec2; 2],
    self_shadow: bool,
}

/// One occluder. Its corners run clockwise, with y down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polygon<'a> {
    pub corners: &'a [Vec2],
    /// The top left and the bottom right.
    pub bounds: [Vec2; 2],
    pub self_shadow: bool,
}

impl<'a> Polygon<'a> {
    pub fn edges(self) -> impl Iterator<Item = [Vec2; 2]> + 'a {
        edges(self.corners)
    }

    pub fn is_convex(self) -> bool {
        let next = self.edges().skip(1).chain(self.edges());
        self.edges().zip(next).all(|([a, b], [_, c])| (b - a).perp_dot(c - b) > 0.0)
    }

    /// Half the shorter side of a rectangle with the same area and perimeter, or else of a square.
    pub fn half_width(self) -> f32 {
        let (area, perimeter) =
            (signed_area(self.corners), self.edges().map(|[a, b]| a.distance(b)).sum::<f32>());
        let root = (perimeter * perimeter - 16.0 * area).max(0.0).sqrt();
        (2.0 * area / (perimeter + root)).min(perimeter / 8.0)
    }

    /// By the even-odd rule.
    pub fn contains(self, point: Vec2) -> bool {
        let is_crossed = |&[a, b]: &[Vec2; 2]| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.edges().filter(is_crossed).count() % 2 == 1
    }
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// Positive if the corners run clockwise.
fn signed_area(corners: &[Vec2]) -> f32 {
    edges(corners).map(|[a, b]| (a - corners[0]).perp_dot(b - corners[0])).sum::<f32>() / 2.0
}

/// How far an edge is from the origin.
pub(super) fn distance_of([a, b]: [Vec2; 2]) -> f32 {
    a.lerp(b, (a.dot(a - b) / a.distance_squared(b).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)).length()
}

/// Keeps the part of a polygon that is no farther than `limit` along a `way`, as Sutherland and Hodgman do.
fn clip(corners: &mut Vec<DVec2>, way: DVec2, limit: f64) {
    let past = |corner: DVec2| corner.dot(way) - limit;
    let count = corners.len();
    if corners.iter().all(|&corner| past(corner) <= 0.0) {
        return;
    }
    for index in 0..count {
        let (a, b) = (corners[index], corners[(index + 1) % count]);
        if past(a) <= 0.0 {
            corners.push(a);
        }
        if (past(a) <= 0.0) != (past(b) <= 0.0) {
            corners.push(a.lerp(b, past(a) / (past(a) - past(b))));
        }
    }
    corners.drain(..count);
}

#[derive(Debug, Default)]
pub(super) struct Occluders {
    /// Scratch space for the corners of one.
    traced: Vec<DVec2>,
    corners: Vec<Vec2>,
    entries: Vec<Entry>,
    /// Those past the limits.
    pub left_out: u64,
}

impl Occluders {
    /// Takes those that touch a `region`, which is given by its top left and its bottom right.
    pub fn update<'a>(
        &mut self,
        outlines: impl Iterator<Item = Outline<'a>>,
        field: &Field,
        region: [Vec2; 2],
    ) {
        self.corners.clear();
        self.entries.clear();
        self.left_out = 0;
        let (mut pairs, middle) = (0.0, region[0].midpoint(region[1]).as_dvec2());
        let farthest = FARTHEST * f64::from((region[1] - region[0]).max_element());
        for outline in outlines {
            let start = self.corners.len();
            self.trace(&outline, field);
            for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                clip(&mut self.traced, way, middle.dot(way) + farthest);
            }
            self.corners.extend(self.traced.drain(..).map(|corner| corner.as_vec2()));
            let corners = &mut self.corners[start..];
            let bounds = corners
                .iter()
                .fold([Vec2::MAX, Vec2::MIN], |[least, most], &it| [least.min(it), most.max(it)]);
            let touches = bounds[0].cmple(region[1]).all() && bounds[1].cmpge(region[0]).all();
            let is_wanted = touches && bounds[0] != bounds[1];
            let probes =
                ((bounds[1] - bounds[0]) / field.probe_size() + 3.0).min(field.all_probes().as_vec2());
            pairs += if is_wanted { probes.element_product() * corners.len() as f32 } else { 0.0 };
            if !is_wanted || start + corners.len() > MAX_CORNERS || pairs > MAX_PAIRS {
                self.left_out += u64::from(is_wanted);
                self.corners.truncate(start);
                continue;
            }
            if signed_area(corners) < 0.0 {
                corners.reverse();
            }
            self.entries.push(Entry {
                corners: start..self.corners.len(),
                bounds,
                self_shadow: outline.self_shadow,
            });
        }
    }

    fn trace(&mut self, outline: &Outline<'_>, field: &Field) {
        let (axes, radius) = (outline.place.matrix2.as_dmat2(), f64::from(outline.radius));
        let origin =
            field.texels_from_world().transform_point2(outline.place.translation.as_dvec2()) * field.texel;
        let placed = |point: DVec2| origin + axes * point;
        if !outline.points.is_empty() {
            return self
                .traced
                .extend(outline.points.iter().map(|&point| placed(Vec2::from(point).as_dvec2())));
        }
        let texels = radius * axes.x_axis.length().max(axes.y_axis.length()) / field.texel.min_element();
        let sides = (TAU * (texels / (12.0 * TOLERANCE)).sqrt()).ceil().clamp(8.0, MOST_SIDES);
        // The corners lie a little outside, so that the polygon has the circle's area.
        let outer = radius * (TAU / sides / (TAU / sides).sin()).sqrt();
        self.traced
            .extend((0..sides as u32).map(|i| placed(DVec2::from_angle(TAU * f64::from(i) / sides) * outer)));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Those of all the occluders, in their order.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Polygon<'_>> + Clone {
        self.entries.iter().map(|Entry { corners, bounds, self_shadow }| Polygon {
            corners: &self.corners[corners.clone()],
            bounds: *bounds,
            self_shadow: *self_shadow,
        })
    }
}
