// Changes a pixel of the accumulation buffer with two 32-bit atomics.

@group(2) @binding(0) var<storage, read_write> accumulation: array<atomic<u32>>;

// Returns the words that were there.
fn add_words(pixel: u32, words: vec2u) -> vec2u {
    let low = atomicAdd(&accumulation[2u * pixel], words.x);
    let carry = u32(low + words.x < low);
    return vec2u(low, atomicAdd(&accumulation[2u * pixel + 1u], words.y + carry));
}

fn set_bits(pixel: u32, words: vec2u) {
    atomicOr(&accumulation[2u * pixel], words.x);
    atomicOr(&accumulation[2u * pixel + 1u], words.y);
}
