//! Ordered dithering.

use glam::UVec2;

/// A pixel's threshold, between 0 and 1, in Bayer's matrix of 4×4. `post/pixel.wgsl` has the same.
pub(crate) fn bayer(UVec2 { x, y }: UVec2) -> f32 {
    const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(RANKS[y as usize % 4][x as usize % 4]) + 0.5) / 16.0
}
