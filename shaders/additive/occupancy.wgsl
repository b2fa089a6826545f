// A coarse grid over the accumulation buffer, with a word for each row and a bit for each cell that may have light.

#import generated/constants

struct Cells {
    columns: u32,
    first_row: u32,
    last_row: u32,
}

// The cells from the one that holds the point `first` to the one that holds `last`.
fn cells_between(first: vec2f, last: vec2f, size: vec2f) -> Cells {
    let side = f32(OCCUPANCY_CELLS);
    let cells = vec4u(vec4i(clamp(vec4f(first, last) * (side / size).xyxy, vec4f(0.0), vec4f(side - 1.0))));
    return Cells((2u << cells.z) - (1u << cells.x), cells.y, cells.w);
}
