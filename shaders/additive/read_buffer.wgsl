// Reads the light that `splat` has summed.

#import additive/accumulation
#import generated/constants

@group(1) @binding(0) var<storage> accumulation: array<vec2u>;

// `pixel` must be inside the picture, which is `width` wide.
fn light_at(pixel: vec2i, width: i32) -> vec3f {
    let words = accumulation[accumulation_index(vec2u(pixel), u32(width))];
    let units = units_of(words) | vec3u(0u, (words.x & GREEN_IS_SATURATED) * SATURATED, 0u);
    return min(vec3f(units) / UNITS, vec3f(MAX_LIGHT));
}
