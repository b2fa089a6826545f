// Draws the shadow of an occluder's edge: the share of a lamp's bulb that it hides from each texel.
//
// Shares are added, so edges and occluders that meet leave no gap between their shadows. Nothing is
// sampled, and so a shadow moves without noise or steps. Lengths are in world units, from the lamp.

#import generated/constants
#import lighting/field
#import shared/math

// The share of each texel that is inside a concave occluder.
@group(1) @binding(0) var interiors: texture_2d<f32>;

override HAS_INTERIORS: bool = false;

struct Edge {
    // It hides the lamp from the places that see it run clockwise around the lamp.
    @location(0) ends: vec4f,
    // The lamp's place in the atlas, the radius of its bulb, and how far its mask reaches.
    @location(1) lamp: vec4f,
    // The lamp's place in its mask, and the mask's size, in texels.
    @location(2) mask: vec4f,
    // The top left and bottom right of its occluder in `interiors`, and the way there from a texel of the atlas.
    @location(3) interior: vec4f,
    @location(4) to_interior: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends: vec4f,
    @location(1) @interpolate(flat, either) lamp: vec3f,
    @location(2) @interpolate(flat, either) texel: vec2f,
    @location(3) @interpolate(flat, either) interior: vec4f,
    @location(4) @interpolate(flat, either) to_interior: vec2f,
}

// Half the width of a beam where it sets off, which smooths the edges of shadows.
fn half_width(texel: vec2f) -> f32 {
    return 0.75 * max(texel.x, texel.y);
}

// A trapezoid around the shadow and its penumbras, or all of the mask where they spread too wide for one.
@vertex
fn vs_shadow(@builtin(vertex_index) vertex: u32, edge: Edge) -> Fragment {
    let corner = vec2f(vec2u(vertex & 1u, vertex >> 1u));
    let texel = field.probe_size / f32(PROBE_TEXELS);
    let margin = 2.3 * half_width(texel);
    let first = direction_of(edge.ends.xy, vec2f(0.0));
    let axis = direction_of(first + direction_of(edge.ends.zw, vec2f(0.0)), perp(first));
    let along = vec2f(dot(edge.ends.xy, axis), dot(edge.ends.zw, axis));
    let across = vec2f(dot(edge.ends.xy, perp(axis)), dot(edge.ends.zw, perp(axis)));
    let nearest = max(min(along.x, along.y), 1e-6);
    let spread = acos(saturate(dot(first, axis))) + asin(saturate(edge.lamp.z / nearest));

    let start = nearest - margin;
    let x = mix(start, max(edge.lamp.w, start), corner.x);
    let widening = margin + (x - start) * tan(min(spread, 1.3));
    let y = mix(min(across.x, across.y) - widening, max(across.x, across.y) + widening, corner.y);
    let in_mask = select(corner * edge.mask.zw, edge.mask.xy + rotate(axis, vec2f(x, y)) / texel, spread < 1.3);
    return Fragment(to_clip(in_mask, edge.mask.zw), edge.ends, edge.lamp.xyz, texel, edge.interior, edge.to_interior);
}

// The edge is clipped to the beam from the texel to the bulb, and what is left of it is measured across that beam.
@fragment
fn fs_shadow(in: Fragment) -> @location(0) vec4f {
    let point = (in.position.xy - in.lamp.xy) * in.texel;
    let span = max(length(point), 1e-3);
    let axis = -point / span;
    let ends = in.ends - point.xyxy;
    let along = vec2f(dot(ends.xy, axis), dot(ends.zw, axis));
    let across = vec2f(dot(ends.xy, perp(axis)), dot(ends.zw, perp(axis)));
    let near = half_width(in.texel);
    let width = near + (in.lamp.z - near) * along / span;

    // How far each end is inside the beam's two sides, its start and its end.
    let first = vec4f(width.x - across.x, width.x + across.x, along.x + 2.0 * near, span - along.x);
    let last = vec4f(width.y - across.y, width.y + across.y, along.y + 2.0 * near, span - along.y);
    let crossing = first / select(first - last, vec4f(1.0), first == last);
    let enters = select(vec4f(0.0), crossing, first < vec4f(0.0));
    let leaves = select(vec4f(1.0), crossing, last < vec4f(0.0));
    let kept = vec2f(max(max(enters.x, enters.y), max(enters.z, enters.w)), min(min(leaves.x, leaves.y), min(leaves.z, leaves.w)));
    let misses = kept.x >= kept.y || any(max(first, last) < vec4f(0.0));

    let sides = mix(across.xx, across.yy, kept) / max(mix(width.xx, width.yy, kept), vec2f(1e-6));
    let hidden = smoothstep(vec2f(-1.0), vec2f(1.0), sides);
    // A shadow comes on just before its edge, as a lit fringe on the floor behind a figure would show.
    let ahead = mix(along.x, along.y, (kept.x + kept.y) / 2.0) / near;
    var behind = saturate(1.0 + 0.5 * ahead);
    if HAS_INTERIORS {
        let place = in.position.xy + in.to_interior;
        let is_there = all(place > in.interior.xy) && all(place < in.interior.zw);
        let inside = textureLoad(interiors, vec2i(select(vec2f(0.0), place, is_there)), 0).r;
        behind *= 1.0 - saturate(inside) * saturate(ahead) * f32(is_there);
    }
    return vec4f(select(max(hidden.x - hidden.y, 0.0) * behind, 0.0, misses));
}
