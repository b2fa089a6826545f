// Randomness by integer hashing. Mirrors `src/sim/random.rs`.

#import generated/constants

// Chris Wellons's `lowbias32` mixer.
fn hash(seed: u32) -> u32 {
    var x = (seed ^ (seed >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// The `index`th number that `key` stands for.
fn draw(key: u32, index: u32) -> u32 {
    return hash(key + (index + 1u) * GOLDEN);
}

fn unit(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

fn between(range: vec2f, bits: u32) -> f32 {
    return range.x + (range.y - range.x) * unit(bits);
}
