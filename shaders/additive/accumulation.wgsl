// The layout of the accumulation buffer, in which light adds up. A pixel is three channels of 21 bits.

#import generated/constants

// Light is summed in fixed point, with 12 fraction bits.
const UNITS = 4096.0;
const MOST_UNITS = 0x1fffffu;
// The top bits of a channel, which whoever overflows it sets.
const SATURATED = u32(MAX_LIGHT * UNITS);

// Rows are interleaved, so that a cache line holds a block of pixels and a streak at any angle touches
// few lines.
fn accumulation_index(pixel: vec2u, width: u32) -> u32 {
    return (pixel.y / INTERLEAVED_ROWS * width + pixel.x) * INTERLEAVED_ROWS + pixel.y % INTERLEAVED_ROWS;
}

fn units_of(words: vec2u) -> vec3u {
    return vec3u(words.x, (words.x >> 21u) | (words.y << 11u), words.y >> 10u) & vec3u(MOST_UNITS);
}

fn words_of(units: vec3u) -> vec2u {
    return vec2u(units.r | (units.g << 21u), (units.g >> 11u) | (units.b << 10u));
}
