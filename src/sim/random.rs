//! Randomness by integer hashing, so that both simulators draw the same numbers. Mirrored by
//! `shaders/shared/random.wgsl`.

/// Chris Wellons's `lowbias32` mixer.
pub(super) fn hash(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}

/// The `index`th number that `key` stands for.
pub(super) fn draw(key: u32, index: u32) -> u32 {
    hash(key.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9)))
}

/// The top 24 bits as a number in [0, 1), which an `f32` holds exactly.
pub(super) fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / 16_777_216.0
}
