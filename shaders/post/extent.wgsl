// Finds the box around all of a picture's light and halo. Each cell of a grid that has any draws a point, and the
// blend keeps the greatest of their sides.

#import generated/constants

// Its alpha is above 0 wherever there is light, or a halo that shows.
@group(0) @binding(0) var halo: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Cell {
    @builtin(position) clip: vec4f,
    // Its far side from the right, the bottom, the left and the top, in shares of the halo's texture.
    @location(0) @interpolate(flat, either) sides: vec4f,
}

// A tap between four texels reads them all.
fn has_light(first: vec2f, end: vec2f, size: vec2f) -> bool {
    var corner = first + 1.0;
    loop {
        if textureSampleLevel(halo, bilinear, corner / size, 0.0).a > 0.0 {
            return true;
        }
        corner = select(vec2f(first.x + 1.0, corner.y + 2.0), corner + vec2f(2.0, 0.0), corner.x + 1.0 < end.x);
        if corner.y > end.y { break; }
    }
    return false;
}

@vertex
fn vs_cell(@builtin(vertex_index) vertex: u32) -> Cell {
    let size = vec2f(textureDimensions(halo));
    let cell = vec2f(vec2u(vertex % EXTENT_CELLS, vertex / EXTENT_CELLS));
    let box = vec4f(cell, cell + 1.0) / f32(EXTENT_CELLS);
    // The point of a dark cell is clipped.
    let x = select(4.0, 0.0, has_light(floor(box.xy * size), ceil(box.zw * size), size));
    return Cell(vec4f(x, 0.0, 0.0, 1.0), vec4f(1.0 - box.xy, box.zw));
}

@fragment
fn fs_cell(in: Cell) -> @location(0) vec4f {
    return in.sides;
}
