// Draws how deep each probe is in the occluders, for spill. It is a half at an edge, so the depths of
// occluders that touch add up and leave no gap.

#import generated/constants
#import lighting/field
#import shared/math

// In world units from the field's top left.
@group(1) @binding(0) var corners: texture_2d<f32>;

struct Occluder {
    // The top left and bottom right of its quad.
    @location(0) bounds: vec4f,
    // Its first corner, and how many it has.
    @location(1) range: vec2f,
    // The world units by which it is thickened, and the depth that each of them adds.
    @location(2) ramp: vec2f,
    // What it counts for: to block light, and to be dark itself.
    @location(3) weights: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) range: vec2u,
    @location(1) @interpolate(flat, either) ramp_and_weights: vec4f,
}

@vertex
fn vs_cover(@builtin(vertex_index) vertex: u32, it: Occluder) -> Fragment {
    let size = vec2f(field.probes + 2 * field.outer_probes);
    let corner = select(it.bounds.xy, it.bounds.zw, vec2u(vertex & 1u, vertex >> 1u) == vec2u(1u));
    let probe = clamp(corner / field.probe_size + vec2f(field.outer_probes), vec2f(0.0), size);
    return Fragment(to_clip(probe, size), vec2u(it.range), vec4f(it.ramp, it.weights));
}

fn corner_at(index: u32) -> vec2f {
    return textureLoad(corners, vec2u(index % CORNERS_IN_A_ROW, index / CORNERS_IN_A_ROW), 0).xy;
}

@fragment
fn fs_cover(in: Fragment) -> @location(0) vec4f {
    let point = (in.position.xy - vec2f(field.outer_probes)) * field.probe_size;
    var start = corner_at(in.range.x + in.range.y - 1u) - point;
    var nearest = length(start);
    var is_inside = false;
    for (var i = 0u; i < in.range.y; i++) {
        let end = corner_at(in.range.x + i) - point;
        let edge = end - start;
        nearest = min(nearest, length(start + edge * saturate(-dot(start, edge) / max(dot(edge, edge), 1e-12))));
        let is_crossed = (start.y > 0.0) != (end.y > 0.0) && (dot(perp(start), end) > 0.0) == (edge.y > 0.0);
        is_inside = is_inside != is_crossed;
        start = end;
    }
    let depth = 0.5 + (select(-nearest, nearest, is_inside) + in.ramp_and_weights.x) * in.ramp_and_weights.y;
    return vec4f(clamp(depth, 0.0, FULL_COVER) * in.ramp_and_weights.zw, 0.0, 0.0);
}
