// The layout of the accumulation buffer, in which light adds up. A pixel is 64 bits: from the lowest, a
// flag that says that green is saturated, and three channels of 21 bits.

#import generated/constants

// Light is summed in fixed point, with 12 fraction bits.
const UNITS = 4096.0;
const CHANNEL_BITS = 21u;
const MOST_UNITS = (1u << CHANNEL_BITS) - 1u;
// The top bits of a channel.
const SATURATED = u32(MAX_LIGHT * UNITS);
const GREEN_IS_SATURATED = 1u;

// Rows are interleaved, so that a cache line holds a block of pixels and a streak at any angle touches
// few lines.
fn accumulation_index(pixel: vec2u, width: u32) -> u32 {
    return (pixel.y / INTERLEAVED_ROWS * width + pixel.x) * INTERLEAVED_ROWS + pixel.y % INTERLEAVED_ROWS;
}

fn units_of(words: vec2u) -> vec3u {
    return vec3u(words.x >> 1u, (words.x >> 22u) | (words.y << 10u), words.y >> 11u) & vec3u(MOST_UNITS);
}

fn words_of(units: vec3u) -> vec2u {
    return vec2u((units.r << 1u) | (units.g << 22u), (units.g >> 10u) | (units.b << 11u));
}
