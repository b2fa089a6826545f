// Reads the light that `splat` has summed.

#import additive/accumulation
#import generated/constants

@group(1) @binding(0) var<storage> accumulation: array<vec2u>;

// `pixel` must be inside the picture, which is `width` wide.
fn light_at(pixel: vec2i, width: i32) -> vec3f {
    let units = units_of(accumulation[accumulation_index(vec2u(pixel), u32(width))]);
    return min(vec3f(units) / UNITS, vec3f(MAX_LIGHT));
}
