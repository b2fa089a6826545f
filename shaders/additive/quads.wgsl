// Additive blending by instanced quads, for devices without compute.
//
// With no atomics, the census of large marks is taken by blending too: each adds 1 to a texel in the row of
// its class. `quads_verdict` reads those.

#import $source
#import additive/budget
#import additive/shrink
#import generated/constants
#import shared/lane
#import shared/mark
#import shared/math
#import shared/random
#import shared/shape
#import shared/source

// The marks left out, and the threshold.
@group(1) @binding(0) var verdict: texture_2d<u32>;

struct Record {
    @builtin(instance_index) index: u32,
    @location(0) first: vec3u,
    @location(1) second: vec3u,
    @location(2) third: vec3u,
}

fn lane_of(words: vec3u) -> Lane {
    return Lane(words.x, words.y, words.z);
}

fn mark_in(record: Record, piece: u32) -> Mark {
    return on_target(mark_of(lane_of(record.first), lane_of(record.second), lane_of(record.third), piece));
}

// The fragments of its quad, which for a ring are far more than it covers.
fn quad_area(mark: Mark) -> f32 {
    let corner = shape_corner(mark, vec2f(-1.0));
    let across = shape_corner(mark, vec2f(1.0, -1.0)) - corner;
    let down = shape_corner(mark, vec2f(-1.0, 1.0)) - corner;
    return select(0.0, min(abs(dot(perp(across), down)), visible_box(mark)), is_lit(mark));
}

fn is_large(area: f32) -> bool {
    return area > min(source.allowance, SMALL);
}

struct Count {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) channel: u32,
}

// A half float counts to 2,048, so a class is scattered over its row and the four channels.
@vertex
fn vs_census(@builtin(vertex_index) piece: u32, record: Record) -> Count {
    let area = quad_area(mark_in(record, piece));
    let lot = draw(hash(record.index), piece);
    let texel = vec2f(mix(0.01, 0.99, unit(lot)), select(-9.0, f32(size_class(area)) + 0.5, is_large(area)));
    return Count(to_clip(texel, vec2f(1.0, f32(SIZE_CLASSES))), lot % 4u);
}

@fragment
fn fs_census(in: Count) -> @location(0) vec4f {
    return vec4f(vec4u(in.channel) == vec4u(0u, 1u, 2u, 3u));
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) center: vec2f,
    @location(1) @interpolate(flat, either) axis: vec2f,
    @location(2) @interpolate(flat, either) reach: vec2f,
    @location(3) @interpolate(flat, either) shape_and_cuts: vec2u,
    @location(4) @interpolate(flat, either) light_and_fade: vec4f,
}

@vertex
fn vs_quad(@builtin(vertex_index) vertex: u32, record: Record) -> Fragment {
    let piece = vertex / QUAD_VERTICES;
    let mark = mark_in(record, piece);
    let area = quad_area(mark);
    let identity = identity_of(lane_of(record.third), record.index);
    let is_admitted = priority(area, identity, piece) >= textureLoad(verdict, vec2u(0u), 0).y;
    let is_drawn = select(area > 0.0, is_admitted, is_large(area));
    let pixel = select(vec2f(0.0), shape_corner(mark, unit_corner(vertex) * 2.0 - 1.0), is_drawn);
    return Fragment(to_clip(pixel, source.size), mark.center, mark.axis, mark.reach, vec2u(mark.shape, mark.cuts), vec4f(mark.light, mark.fade));
}

@fragment
fn fs_quad(in: Fragment) -> @location(0) vec4f {
    let mark = Mark(in.center, in.axis, in.reach, in.shape_and_cuts.x, in.shape_and_cuts.y, in.light_and_fade.rgb, in.light_and_fade.a);
    let light = mark.light * max(shape_coverage(mark, in.position.xy - mark.center), 0.0);
    return vec4f(min(light, vec3f(MAX_LIGHT)), 0.0);
}
