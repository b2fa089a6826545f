// The tiling noise that `src/shaders/noise.rs` makes.

@group(1) @binding(2) var noise_texture: texture_2d<f32>;
@group(1) @binding(3) var tiling: sampler;

struct Noise {
    // Round billows, from 0 in the creases to 1 on the tops.
    height: f32,
    // The way uphill, from −1 to 1.
    slope: vec2f,
    // Another noise, in which every value from 0 to 1 is as common as any other.
    erosion: f32,
}

// `place` is in tiles.
fn noise_at(place: vec2f, level: f32) -> Noise {
    let texel = textureSampleLevel(noise_texture, tiling, place, level);
    return Noise(texel.r, texel.gb * 2.0 - 1.0, texel.a);
}

// The width of the edge that dissolves, in values of the noise.
const EROSION_EDGE = 0.2;

// The coarsest levels are one grey, which would dissolve all at once.
const COARSEST_EROSION = 3.0;

// What is left of a shape that has dissolved by this share.
fn undissolved(erosion: f32, dissolve: f32, blur: f32) -> f32 {
    let edge = EROSION_EDGE + 2.0 * blur;
    return smoothstep(0.0, edge, erosion + edge - dissolve * (1.0 + edge));
}
