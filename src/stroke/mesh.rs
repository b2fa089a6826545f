//! The strokes of one picture, as the tables that the shader reads.

use glam::{UVec2, Vec4};

use super::bins::Bins;
use super::knot::{Knot, Lines};
use super::paint::{Canvas, Header};
use super::{lines, ribbon};
use crate::easing::Easing;
use crate::effect::{Blend, Burst, Style};
use crate::shaders::billboard_look::{LAYERS, Resources, layer_of};
use crate::sim::{Anchor, Pool, State};

/// The most texels in a picture's table: half of the largest texture that every device has. A segment takes
/// two for each tile that it touches.
const MAX_TEXELS: usize = 1 << 21;
/// The most segments in a picture, seen or not, and the most times that its pixels try one.
const MAX_SEGMENTS: usize = 1 << 20;
const MAX_TRIES: u64 = 1 << 29;
/// A taper that is not one line is sampled this often.
const TAPER_STEPS: f32 = 48.0;

#[derive(Debug, Default)]
pub(crate) struct Mesh {
    /// For each stroke: its header, its paints, and its segments tile by tile.
    pub texels: Vec<Vec4>,
    /// By layer. Each is a rectangle of pixels; and then its first segment, their number, and its stroke.
    pub tiles: [Vec<[Vec4; 2]>; LAYERS],
    /// The strokes past the limits.
    pub left_out: u64,
    segment_count: usize,
    tries: u64,
    /// Scratch space.
    members: Vec<Member>,
    strokes: Vec<Stroke>,
    lines: Lines,
    knots: Vec<Knot>,
    segments: Vec<[Vec4; 2]>,
    bins: Bins,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    state: State,
    anchor: Anchor,
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    order: u128,
    /// Its members, of which only a ribbon has more than one.
    first: usize,
    count: usize,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.texels.clear();
        self.tiles.iter_mut().for_each(Vec::clear);
        (self.left_out, self.segment_count, self.tries) = (0, 0, 0);
    }

    /// Adds the strokes of a pool, in the order of their birth.
    pub fn add<'a>(&mut self, pool: &Pool, canvas: &Canvas<'_>, resources: impl Fn(&Burst) -> Resources<'a>) {
        let Some(pool) = pool.on_host() else { return };
        self.list(pool);
        for i in 0..self.strokes.len() {
            let Stroke { first, count, .. } = self.strokes[i];
            let members = &self.members[first..][..count];
            // A ribbon is as old as its oldest particle.
            let Member { state, anchor } = members[count - 1];
            let burst = &pool.kinds.bursts[state.kind()];
            if self.is_full() {
                self.left_out += 1;
                continue;
            }
            self.lines.clear();
            let (width, seed, ticks) = if burst.style == Style::Ribbon {
                let knots = members.iter().map(|member| canvas.knot(burst, &member.state, &member.anchor));
                ribbon::trace(&mut self.lines, knots, &mut self.knots);
                // Its particles come and go, and its texture must not jump with them.
                (burst.width.max, anchor.rank, pool.elapsed())
            } else {
                lines::trace(&mut self.lines, burst, &state, &anchor, canvas);
                (state.width(burst), state.seed(), state.ticks().into())
            };
            if canvas.leaves_out(&self.lines.knots, burst) {
                continue;
            }
            let length = self.lines.length();
            // Its share of life must not step back as each particle dies, so it counts from the one before them.
            let next = members[count.saturating_sub(2)].state;
            let share = (2.0 * state.share() - next.share()).min(1.0);
            let shares = [burst.retract, burst.reveal].map(|curve| curve.at(share).min(1.0));
            let header = Header {
                burst,
                resources: resources(burst),
                state: &state,
                share,
                width,
                seed,
                ticks,
                length,
                mitre: self.lines.mitre(),
                loop_growth: self.lines.is_closed.then(|| burst.growth.at(share)),
                shown: shares.map(|share| share * length),
                is_closed: self.lines.is_closed && shares == [0.0, 1.0],
            };
            self.add_stroke(&header, canvas);
        }
    }

    fn is_full(&self) -> bool {
        self.segment_count > MAX_SEGMENTS || self.tries > MAX_TRIES
    }

    fn list(&mut self, pool: &Pool) {
        self.members.clear();
        self.strokes.clear();
        let now = pool.date();
        for kind in pool.living_kinds().filter(|&kind| pool.kinds.bursts[kind].style.is_stroke()) {
            let mut first = self.members.len();
            self.members.extend(pool.read(kind).map(|(state, anchor)| Member {
                state: State { age: anchor.running_age(state.age, now), ..state },
                anchor,
            }));
            let (members, is_ribbon) =
                (&mut self.members[first..], pool.kinds.bursts[kind].style == Style::Ribbon);
            if is_ribbon {
                members.sort_unstable_by_key(|it| (it.anchor.rank, !it.anchor.order(now)));
            }
            for group in members.chunk_by(|a, b| is_ribbon && a.anchor.rank == b.anchor.rank) {
                let order = if is_ribbon { group[0].anchor.rank.into() } else { group[0].anchor.order(now) };
                self.strokes.push(Stroke { order, first, count: group.len() });
                first += group.len();
            }
        }
        self.strokes.sort_unstable_by_key(|stroke| (stroke.order, stroke.first));
    }

    /// Adds the stroke whose centre lines have been traced. If it passes a limit, it is taken out again.
    fn add_stroke(&mut self, header: &Header<'_>, canvas: &Canvas<'_>) {
        let (first_texel, layer) = (self.texels.len(), layer_of(header.burst));
        let first_tile = self.tiles[layer].len();
        self.texels.extend(header.texels(canvas));
        self.cut_segments(header);
        let fits = self.bin_segments(header.burst, canvas) && {
            self.add_tiles(layer, first_texel);
            self.tries <= MAX_TRIES
        };
        if !fits {
            (self.left_out, self.tries) = (self.left_out + 1, u64::MAX);
            self.tiles[layer].truncate(first_tile);
        }
        if self.tiles[layer].len() == first_tile {
            self.texels.truncate(first_texel);
        }
    }

    /// Makes segments of the part that shows, and tapers them. Their paints go into the table.
    fn cut_segments(&mut self, &Header { burst, shown: [start, end], .. }: &Header<'_>) {
        self.segments.clear();
        self.segment_count += self.lines.knots.len();
        let is_straight = burst.taper.is_line() && burst.taper.easing() == Easing::Linear;
        let longest = if is_straight { f32::INFINITY } else { (end - start) / TAPER_STEPS };
        let (is_ribbon, first_paint) = (burst.style == Style::Ribbon, self.texels.len());
        if let (false, Some(knot)) = (is_ribbon, self.lines.knots.first()) {
            self.texels.extend([knot.paint; 2].as_flattened());
        }
        for pair in self.lines.iter().flat_map(|line| line.windows(2)) {
            let (low, high) = (pair[0].along.max(start), pair[1].along.min(end));
            if high - low < 1e-4 {
                continue;
            }
            let knot_at = |along: f32| {
                let knot = pair[0].lerp(&pair[1], (along - pair[0].along) / (pair[1].along - pair[0].along));
                Knot { radius: knot.radius * burst.taper.at((along - start) / (end - start)), ..knot }
            };
            let (pieces, mut from) = (((high - low) / longest - 1e-3).ceil().max(1.0), knot_at(low));
            for piece in 1..=pieces as u32 {
                let to = knot_at(low + (high - low) * piece as f32 / pieces);
                let paint = if is_ribbon { self.texels.len() } else { first_paint };
                if is_ribbon {
                    self.texels.extend([from.paint, to.paint].as_flattened());
                }
                let measures = Vec4::new(from.radius, to.radius, from.along - start, paint as f32);
                self.segments.push([Vec4::from((from.at, to.at)), measures]);
                from = to;
            }
        }
    }

    /// Returns false if the table has no room for them.
    fn bin_segments(&mut self, burst: &Burst, canvas: &Canvas<'_>) -> bool {
        let emits = burst.blend == Blend::Alpha && !burst.glow.is_always(0.0);
        let (margin, size) = (if emits { canvas.low_res_side } else { 0.5 }, canvas.source.size.as_uvec2());
        self.bins.clear();
        (0..).zip(&self.segments).all(|(number, &[ends, measures])| {
            let reach = measures.x.max(measures.y) * (1.0 + burst.softness) + margin;
            if (ends.length_squared() + reach).is_finite() {
                self.bins.add(number, bytemuck::cast(ends), reach, size);
            }
            self.texels.len() + 2 * self.bins.len() <= MAX_TEXELS
        })
    }

    fn add_tiles(&mut self, layer: usize, stroke: usize) {
        for entries in self.bins.tiles() {
            let (first, end) = (entries.iter()).fold((UVec2::MAX, UVec2::ZERO), |(first, end), entry| {
                (first.min(entry.first), end.max(entry.end))
            });
            let list = Vec4::new(self.texels.len() as f32, entries.len() as f32, stroke as f32, 0.0);
            self.tiles[layer].push([Vec4::from((first.as_vec2(), end.as_vec2())), list]);
            self.texels.extend(entries.iter().flat_map(|entry| self.segments[entry.segment as usize]));
            self.tries += u64::from((end - first).element_product()) * entries.len() as u64;
        }
    }
}
