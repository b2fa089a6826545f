// Changes a pixel of the accumulation buffer with one 64-bit atomic.

@group(2) @binding(0) var<storage, read_write> accumulation: array<atomic<u64>>;

fn joined(words: vec2u) -> u64 {
    return u64(words.x) | (u64(words.y) << 32u);
}

// Returns the words that were there.
fn add_words(pixel: u32, words: vec2u) -> vec2u {
    let old = atomicAdd(&accumulation[pixel], joined(words));
    return vec2u(u32(old), u32(old >> 32u));
}

fn set_bits(pixel: u32, words: vec2u) {
    atomicOr(&accumulation[pixel], joined(words));
}
