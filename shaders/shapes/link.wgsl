// A piece of a wide trail: a bowed box with round joints, which are cut across the trail's heading. Its neighbour has the
// other side of each cut, so the two leave no gap and do not overlap.
//
// Its `reach` is that of a box. `cuts` has the sine of each cut's angle. `fade` is the share of its light that it loses
// from its middle to its far end, and gains toward its near end. With a negative `fade`, it gains nothing.

#import generated/constants
#import shapes/box
#import shared/mark
#import shared/math

// `headings` are the trail's at its near end and at its far end, in either sense.
fn make_link(center: vec2f, axis: vec2f, reach: vec2f, headings: array<vec2f, 2>, fade: f32, light: vec3f) -> Mark {
    let cuts = pack2x16snorm(vec2f(sine_to(axis, headings[0]), sine_to(axis, headings[1])));
    return Mark(center, axis, reach, SHAPE_LINK, cuts, select(vec3f(0.0), light, reach.x > 1e-4), fade);
}

fn sine_to(axis: vec2f, heading: vec2f) -> f32 {
    let turned = direction_of(clamp(heading, vec2f(-1e15), vec2f(1e15)), axis);
    return dot(turned, perp(axis)) * select(-1.0, 1.0, dot(turned, axis) > 0.0);
}

// How far its middle lies to the side, on the parabola that turns as the trail does between its cuts.
fn bow_of(mark: Mark, sines: vec2f) -> f32 {
    return clamp(sines.x - sines.y, -0.6, 0.6) * mark.reach.x / 4.0;
}

// The box that holds it.
fn link_bounds(mark: Mark) -> Mark {
    let sines = unpack2x16snorm(mark.cuts);
    var box = mark;
    box.reach += vec2f(max(abs(sines.x), abs(sines.y)) * (mark.reach.y + 1.0), abs(bow_of(mark, sines)));
    return box;
}

fn link_extent(mark: Mark) -> vec2f {
    return box_extent(link_bounds(mark));
}

fn link_coverage(mark: Mark, offset: vec2f) -> f32 {
    let inside = vec2f(dot(offset, mark.axis), dot(offset, perp(mark.axis)));
    let along = clamp(inside.x, -mark.reach.x, mark.reach.x);
    let share = along / max(mark.reach.x, 1e-4);
    let sines = unpack2x16snorm(mark.cuts);
    let aside = inside.y - bow_of(mark, sines) * (1.0 - share * share);
    let sides = saturate(mark.reach.y + 0.5 - length(vec2f(inside.x - along, aside)));
    let past_cuts = (inside.x + vec2f(mark.reach.x, -mark.reach.x)) * sqrt(max(1.0 - sines * sines, vec2f(0.0))) + inside.y * sines;
    let shares = saturate(past_cuts + 0.5);
    let fall = abs(mark.fade) * select(share, max(share, 0.0), mark.fade < 0.0);
    return sides * max(shares.x - shares.y, 0.0) * (1.0 - fall);
}

fn link_area(mark: Mark) -> f32 {
    return box_area(link_bounds(mark));
}

fn link_span(mark: Mark, y: f32) -> vec3f {
    return box_span(link_bounds(mark), y);
}

fn link_corner(mark: Mark, corner: vec2f) -> vec2f {
    return box_corner(link_bounds(mark), corner);
}
