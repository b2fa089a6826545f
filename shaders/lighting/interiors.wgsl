// Fills a polygon with the share of each texel that it covers. Each edge adds to all that is to its
// right, or takes from it, so the polygon need not be cut into triangles.

#import shared/math

struct Edge {
    // In texels of the atlas. Edges run clockwise.
    @location(0) ends: vec4f,
    // The top left and bottom right of its polygon's place there.
    @location(1) bounds: vec4f,
    @location(2) atlas_size: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) ends: vec4f,
}

@vertex
fn vs_interior(@builtin(vertex_index) vertex: u32, edge: Edge) -> Fragment {
    let first = floor(min(edge.ends.xy, edge.ends.zw));
    let end = vec2f(edge.bounds.z, ceil(max(edge.ends.y, edge.ends.w)));
    let corner = select(first, end, vec2u(vertex & 1u, vertex >> 1u) == vec2u(1u));
    return Fragment(to_clip(clamp(corner, edge.bounds.xy, edge.bounds.zw), edge.atlas_size), edge.ends);
}

@fragment
fn fs_interior(in: Fragment) -> @location(0) vec4f {
    let ends = in.ends - in.position.xyxy;
    let rows = clamp(ends.yw, vec2f(-0.5), vec2f(0.5));
    let columns = mix(ends.xx, ends.zz, (rows - ends.y) / (ends.w - ends.y));
    let middle = (columns.x + columns.y) / 2.0;
    return vec4f((rows.x - rows.y) * saturate(0.5 - middle / max(abs(columns.x - columns.y), 1.0)));
}
