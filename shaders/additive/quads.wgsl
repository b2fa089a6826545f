// Additive blending by instanced quads, for devices without compute.

#import $source
#import generated/constants
#import shared/lane
#import shared/mark
#import shared/math
#import shared/shape
#import shared/source

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) center: vec2f,
    @location(1) @interpolate(flat, either) axis: vec2f,
    @location(2) @interpolate(flat, either) reach: vec2f,
    @location(3) @interpolate(flat, either) shape: u32,
    @location(4) @interpolate(flat, either) light: vec3f,
}

fn lane_of(words: vec3u) -> Lane {
    return Lane(words.x, words.y, words.z);
}

@vertex
fn vs_quad(
    @builtin(vertex_index) vertex: u32,
    @location(0) first: vec3u,
    @location(1) second: vec3u,
    @location(2) third: vec3u,
) -> Fragment {
    let mark = mark_of(lane_of(first), lane_of(second), lane_of(third), vertex / QUAD_VERTICES);
    let pixel = select(vec2f(0.0), shape_corner(mark, unit_corner(vertex) * 2.0 - 1.0), is_lit(mark));
    return Fragment(to_clip(pixel, source.size), mark.center, mark.axis, mark.reach, mark.shape, mark.light);
}

@fragment
fn fs_quad(in: Fragment) -> @location(0) vec4f {
    let mark = Mark(in.center, in.axis, in.reach, in.shape, in.light);
    let light = mark.light * max(shape_coverage(mark, in.position.xy - mark.center), 0.0);
    return vec4f(min(light, vec3f(MAX_LIGHT)), 0.0);
}
