// What a draw of marks knows about the picture, and about the records that it draws.

#import shared/math

struct Source {
    // The most pixels that a particle's marks reach: a fixed part, and parts for each unit of its scale and speed.
    reach: vec3f,
    // Device pixels are `offset + rotate(turn, world − anchor)`: the difference keeps precision far out.
    anchor: vec2f,
    turn: vec2f,
    offset: vec2f,
    size: vec2f,
    // The pixels past each edge within which billboards are kept, for the light that they spill.
    margin: vec2f,
    // On the grid of that margin, whose texels are `shrink_offset + rotate(shrink, pixels)`. In the picture, all are 0.
    shrink: vec2f,
    shrink_offset: vec2f,
    // The middle of the picture, and half the size of the part of it that the grid leaves out.
    hole_center: vec2f,
    hole: vec2f,
    // Those of a pool, which add to each burst's own.
    acceleration: vec2f,
    log_drag: f32,
    // 1 if attractors or turbulence act as well.
    in_field: u32,
    // Device pixels to a logical pixel, and to a world unit.
    pixel: f32,
    unit: f32,
    count: u32,
    // Each record makes up to 2 to this power of marks.
    piece_bits: u32,
    // The pixels that every mark of the frame could cover, within `MAX_SMALL_PIXELS`.
    allowance: f32,
    // The frame's clock, for users' shaders.
    seconds: f32,
}

@group(0) @binding(0) var<uniform> source: Source;

fn to_pixels(world: vec2f) -> vec2f {
    return source.offset + rotate(source.turn, world - source.anchor);
}

fn is_in_margin() -> bool {
    return any(source.shrink != vec2f(0.0));
}

// Whether a circle on the margin's grid is well inside the picture, which has its light already.
fn is_in_hole(center: vec2f, radius: f32) -> bool {
    let back = direction_of(source.shrink * 1e4, vec2f(1.0, 0.0)) * vec2f(1.0, -1.0);
    return all(abs(rotate(back, center - source.hole_center)) + radius < source.hole);
}

// The corner and the size of a square that snaps to whole units of the world, and then to whole pixels, as art does.
fn snapped_square(position: vec2f, size: f32) -> vec4f {
    let side = max(floor(size + 0.5), 1.0);
    let center = to_pixels(floor(position - side / 2.0 + 0.5) + side / 2.0);
    let corner = ceil(center - side * source.unit / 2.0 - 0.5);
    return vec4f(corner, max(ceil(center + side * source.unit / 2.0 - 0.5) - corner, vec2f(1.0)));
}
