// Reads the light that `splat` has summed.

#import additive/accumulation
#import additive/occupancy
#import generated/constants

@group(1) @binding(0) var<storage> accumulation: array<vec2u>;
@group(1) @binding(1) var<storage> occupancy: array<u32, OCCUPANCY_CELLS>;

// `pixel` must be inside the picture, which is `width` wide.
fn light_at(pixel: vec2i, width: i32) -> vec3f {
    let words = accumulation[accumulation_index(vec2u(pixel), u32(width))];
    let units = units_of(words) | vec3u(0u, (words.x & GREEN_IS_SATURATED) * SATURATED, 0u);
    return min(vec3f(units) / UNITS, vec3f(MAX_LIGHT));
}

// False only if no pixel from `first` to `last` has light. They are no further apart than a cell is high.
fn may_have_light(first: vec2i, last: vec2i, size: vec2i) -> bool {
    let cells = cells_between(vec2f(first), vec2f(last), vec2f(size));
    return ((occupancy[cells.first_row] | occupancy[cells.last_row]) & cells.columns) != 0u;
}
