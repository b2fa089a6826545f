//! The tiling noise that shapes puffs and dissolves billboards. Read by `blended/noise.wgsl`.

use glam::{IVec2, Vec2, Vec4};

use crate::sim::random::{draw, hash, unit};

pub(crate) const SIDE: u32 = 256;
/// The cells across a tile, and the weight, of each octave.
const BILLOWS: [(i32, f32); 2] = [(6, 0.8), (13, 0.2)];
const EROSION: [(i32, f32); 3] = [(5, 0.55), (11, 0.3), (24, 0.15)];
/// How sharp the creases between billows are.
const CREASE: f32 = 14.0;
/// Brings the steepest slope, in heights for a texel, to about 1.
const SLOPE_GAIN: f32 = 16.0;

/// The texels of each mip level, from the finest.
pub(crate) fn levels() -> impl Iterator<Item = Vec<[u8; 4]>> {
    let halved = |finer: &Vec<Vec4>| {
        let side = finer.len().isqrt();
        let mean = |i: usize| {
            let first = i / (side / 2) * 2 * side + i % (side / 2) * 2;
            [0, 1, side, side + 1].map(|offset| finer[first + offset]).iter().sum::<Vec4>() / 4.0
        };
        (side > 1).then(|| (0..finer.len() / 4).map(mean).collect())
    };
    let to_bytes = |texel: &Vec4| (texel * 255.0).round().to_array().map(|value| value as u8);
    std::iter::successors(Some(finest()), halved).map(move |level| level.iter().map(to_bytes).collect())
}

fn finest() -> Vec<Vec4> {
    let side = SIDE as usize;
    let field = |octaves: &[(i32, f32)]| {
        let at = |i: usize| {
            let point = Vec2::new((i % side) as f32, (i / side) as f32) / SIDE as f32;
            octaves.iter().map(|&(cells, weight)| weight * billows(point, cells)).sum::<f32>()
        };
        Vec::from_iter((0..side * side).map(at))
    };
    let (heights, erosion) = (field(&BILLOWS), field(&EROSION));
    let mut sorted = erosion.clone();
    sorted.sort_unstable_by(f32::total_cmp);
    let texel = |i: usize| {
        let beside = |x: usize, y: usize| heights[(i / side + y) % side * side + (i + x) % side];
        let slope = Vec2::new(beside(1, 0) - beside(side - 1, 0), beside(0, 1) - beside(0, side - 1)) / 2.0;
        let rank = sorted.partition_point(|&other| other < erosion[i]) as f32 / sorted.len() as f32;
        let slope = slope * SLOPE_GAIN / 2.0 + 0.5;
        Vec4::new(heights[i], slope.x, slope.y, rank)
    };
    (0..side * side).map(texel).collect()
}

/// Domes around random points, one to a cell (Worley, "A cellular texture basis function"), joined by a smooth maximum.
fn billows(point: Vec2, cells: i32) -> f32 {
    let point = point * cells as f32;
    let dome = |neighbour: i32| {
        let cell = point.as_ivec2() + IVec2::new(neighbour % 3, neighbour / 3) - 1;
        let tiled = cell.rem_euclid(IVec2::splat(cells));
        let key = hash(((cells * 64 + tiled.y) * 64 + tiled.x) as u32);
        let middle = cell.as_vec2() + 0.1 + 0.8 * Vec2::new(unit(draw(key, 0)), unit(draw(key, 1)));
        (-CREASE * point.distance_squared(middle)).exp()
    };
    0.98 + 1.6 * (0..9).map(dome).sum::<f32>().ln() / CREASE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tiles_and_its_erosion_is_even() {
        let (side, finest) = (SIDE as usize, levels().next().unwrap());
        let step = |from: usize, to: usize| {
            (0..side).map(|y| finest[y * side + from][0].abs_diff(finest[y * side + to][0])).max()
        };
        assert!(step(side - 1, 0) < Some(24), "a seam");
        let below = finest.iter().filter(|texel| texel[3] < 64).count() as f32 / finest.len() as f32;
        assert!((below - 0.25).abs() < 0.01, "{below}");
        assert_eq!(levels().count() as u32, SIDE.ilog2() + 1);
    }
}
