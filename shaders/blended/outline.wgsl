// The polygon that is rasterised for a billboard: a box, whose corners a large one has cut off.

#import generated/constants

// Its lengths are shares of the billboard's radii.
struct Outline {
    low: vec2f,
    high: vec2f,
    // How far each corner is cut back along both sides, clockwise from the top left.
    cuts: vec4f,
}

// The octagon around an ellipse.
fn round_outline(reach: vec2f) -> Outline {
    return Outline(-reach, reach, vec4f(0.58 * min(reach.x, reach.y)));
}

// The first four vertices are a quad's corners, and the last eight an octagon's.
fn outline_vertex(outline: Outline, vertex: u32) -> vec2f {
    let is_octagon = vertex >= BILLBOARD_VERTICES / 2u;
    let corner = select(vertex, vertex / 2u, is_octagon) % 4u;
    let is_high = vec2(corner == 1u || corner == 2u, corner >= 2u);
    let inward = select(vec2f(1.0), vec2f(-1.0), is_high);
    let along = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), (vertex + corner) % 2u == 1u);
    return select(outline.low, outline.high, is_high) + inward * along * select(0.0, outline.cuts[corner], is_octagon);
}
