//! The centre line of a stroke that is one particle.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2};

use super::bolt::Bolt;
use super::knot::{Knot, Lines};
use super::paint::Canvas;
use crate::effect::{Burst, Style};
use crate::sim::anchor::direction;
use crate::sim::random::{draw, seed_stream};
use crate::sim::{Anchor, State};

/// The most pixels by which the segments of an arc stray from it.
const TOLERANCE: f32 = 0.05;
const MAX_ARC_SEGMENTS: f32 = 1024.0;

pub(super) fn trace(lines: &mut Lines, burst: &Burst, state: &State, anchor: &Anchor, canvas: &Canvas<'_>) {
    let (start, unit) = (canvas.knot(burst, state, anchor), state.scale() * canvas.source.unit);
    let (own_turn, stretch) = (state.own_direction(burst), Vec2::from(burst.stretch));
    let mirror = Vec2::new(1.0, if anchor.is_mirrored() { -1.0 } else { 1.0 });
    let aligned = state.aligned_direction(burst, anchor);
    // From the stroke's own space to the picture.
    let [x, y] = Vec2::AXES.map(|axis| {
        let in_play = own_turn.rotate(axis * stretch);
        let along = |direction: Vec2| direction.rotate(in_play * anchor.axes.abs() * mirror);
        canvas.source.turn.rotate(aligned.map_or_else(|| anchor.to_world(in_play), along))
    });
    let place = Mat2::from_cols(x, y);
    if burst.style == Style::Arc {
        let radius = state.size(burst) / state.scale() * burst.growth.at(state.share());
        let point = |turns: f32| start.at + place * direction(turns) * radius;
        return arc(lines, start, burst.sweep(), x.length().max(y.length()) * radius, point);
    }
    let aimed = |to| canvas.source.turn.rotate((own_turn * mirror).rotate(to));
    let way = anchor.to.map_or(place * Vec2::from(burst.to), aimed);
    if burst.style == Style::Bolt {
        // The allowance keeps a sum of short steps from changing the shape a frame late.
        let number = ((state.ticks() + 1e-3) / burst.every) as u32;
        let seed = draw(draw(state.seed(), seed_stream::BOLT), number);
        Bolt { start, way, jitter: burst.jitter * unit, seed }.trace(lines, burst.branches, unit);
    } else {
        lines.move_to(start);
        lines.line_to(Knot { at: start.at + way, ..start });
    }
}

/// `point` gives the place at an angle in turns.
fn arc(lines: &mut Lines, knot: Knot, [from, to]: [f32; 2], radius: f32, point: impl Fn(f32) -> Vec2) {
    let (first, sweep) = (from % 360.0 / 360.0, ((to - from) / 360.0).clamp(-1.0, 1.0));
    // The outer edge is round at the joints, and a small arc needs a few of them to keep its length.
    let step = (8.0 * TOLERANCE / radius).sqrt().min(0.3);
    let segments = (sweep.abs() * TAU / step).ceil().clamp(1.0, MAX_ARC_SEGMENTS);
    lines.is_closed = sweep.abs() == 1.0;
    lines.move_to(Knot { at: point(first), ..knot });
    for i in 1..=segments as u32 {
        lines.line_to(Knot { at: point(first + sweep * i as f32 / segments), ..knot });
    }
}
