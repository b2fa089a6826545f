//! Randomness by integer hashing, so that both simulators draw the same numbers. Mirrored by
//! `shaders/shared/random.wgsl`.

use glam::Vec2;

/// The golden ratio's fraction, in fixed point. Its multiples are spread evenly.
pub(crate) const GOLDEN: u32 = 0x9e37_79b9;

/// Chris Wellons's `lowbias32` mixer.
pub(crate) fn hash(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}

/// The `index`th number that `key` stands for.
pub(crate) fn draw(key: u32, index: u32) -> u32 {
    hash(key.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN)))
}

/// The top 24 bits as a number in [0, 1), which an `f32` holds exactly.
pub(crate) fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / 16_777_216.0
}

/// The number of a range that these bits stand for.
pub(crate) fn between(range: Vec2, bits: u32) -> f32 {
    range.x + (range.y - range.x) * unit(bits)
}

/// Which number of a particle's seed decides each of its lasting values. The first ones are for its bounces and children.
pub(crate) mod seed_stream {
    pub const RADIAL: u32 = 16;
    pub const TANGENTIAL: u32 = 17;
    pub const ORBIT: u32 = 18;
    pub const ESCAPE: u32 = 19;
    pub const ROTATION: u32 = 20;
    pub const SPIN: u32 = 21;
    pub const FRAME: u32 = 22;
    pub const NOISE: u32 = 23;
    pub const ADMISSION: u32 = 24;
    pub const BOLT: u32 = 25;
    pub const USER: u32 = 26;
    pub const END_SIZE: u32 = 27;
    pub const END_ROTATION: u32 = 28;
    pub const COLOR: u32 = 29;
    pub const END_COLOR: u32 = 30;
}
