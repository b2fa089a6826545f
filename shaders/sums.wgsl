// The layout of the light buffer. A pixel's sum is 64 bits, in three channels of 21.

const MOST_UNITS = 0x1fffffu;

// Four rows are interleaved, so that a cache line holds 2×4 pixels and a streak at any angle touches
// few lines.
fn sum_index(pixel: vec2i, width: i32) -> u32 {
    return u32((((pixel.y >> 2u) * width + pixel.x) << 2u) + (pixel.y & 3));
}

fn units_of(words: vec2u) -> vec3u {
    return vec3u(words.x, (words.x >> 21u) | (words.y << 11u), words.y >> 10u) & vec3u(MOST_UNITS);
}

fn words_of(units: vec3u) -> vec2u {
    return vec2u(units.r | (units.g << 21u), (units.g >> 11u) | (units.b << 10u));
}
