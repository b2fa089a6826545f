//! Sorts a stroke's segments into the tiles of the picture that they touch.

use glam::{UVec2, Vec2};

/// The pixels across a tile. Smaller tiles have fewer segments for each pixel to try, but are more triangles.
const TILE: u32 = 16;

/// One segment in one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The row, above the column.
    tile: u32,
    pub segment: u32,
    /// The first pixel that it may cover there, and one past the last.
    pub first: UVec2,
    pub end: UVec2,
}

#[derive(Debug, Default)]
pub(super) struct Bins(Vec<Entry>);

impl Bins {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Lists a segment for the pixels within `reach` of it, in a picture of this `size`.
    pub fn add(&mut self, segment: u32, ends: [Vec2; 2], reach: f32, size: UVec2) {
        let (low, high) = (ends[0].min(ends[1]) - reach, ends[0].max(ends[1]) + reach);
        if high.min_element() < 0.0 || low.cmpgt(size.as_vec2()).any() {
            return;
        }
        let turned = ends.map(|end| Vec2::new(end.y, end.x));
        for (row, rows) in tiles_of(pixels_between(low.y, high.y, size.y)) {
            for (column, columns) in tiles_of(span(ends, rows, reach, size.x)) {
                let [top, bottom] = span(turned, columns, reach, size.y);
                let (first, end) =
                    (UVec2::new(columns[0], top.max(rows[0])), UVec2::new(columns[1], bottom.min(rows[1])));
                if first.y < end.y {
                    self.0.push(Entry { tile: row << 16 | column, segment, first, end });
                }
            }
        }
    }

    /// The entries of each tile that has any.
    pub fn tiles(&mut self) -> impl Iterator<Item = &[Entry]> {
        self.0.sort_unstable_by_key(|entry| (entry.tile, entry.segment));
        self.0.chunk_by(|a, b| a.tile == b.tile)
    }
}

/// The first pixel whose middle lies between two places, and one past the last.
fn pixels_between(low: f32, high: f32, limit: u32) -> [u32; 2] {
    [low, high].map(|place| ((place + 0.5) as u32).min(limit))
}

/// Cuts a run of pixels at the edges of tiles, and numbers each part by its tile.
fn tiles_of([first, end]: [u32; 2]) -> impl Iterator<Item = (u32, [u32; 2])> {
    let part = move |tile: u32| (tile, [first.max(tile * TILE), end.min((tile + 1) * TILE)]);
    (first / TILE..if first < end { end.div_ceil(TILE) } else { 0 }).map(part)
}

/// No fewer than the columns that are within `reach` of a segment in these rows.
fn span([start, end]: [Vec2; 2], rows: [u32; 2], reach: f32, limit: u32) -> [u32; 2] {
    let way = end - start;
    let share = |y: f32| ((y - start.y) / way.y).clamp(0.0, 1.0);
    let shares = if way.y == 0.0 {
        [0.0, 1.0]
    } else {
        [share(rows[0] as f32 - reach), share(rows[1] as f32 + reach)]
    };
    let [a, b] = shares.map(|share| start.x + way.x * share);
    pixels_between(a.min(b) - reach, a.max(b) + reach, limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_in_reach_is_listed_once() {
        let (random, size) = (&mut fastrand::Rng::with_seed(1), UVec2::new(70, 50));
        for round in 0..300 {
            let mut ends = [(); 2].map(|()| Vec2::new(random.f32(), random.f32()) * 130.0 - 30.0);
            if round % 5 == 0 {
                ends[1][round % 2] = ends[0][round % 2];
            }
            let (mut bins, reach, way) =
                (Bins::default(), 0.5 + 20.0 * random.f32().powi(3), ends[1] - ends[0]);
            bins.add(0, ends, reach, size);
            for pixel in (0..size.element_product()).map(|i| UVec2::new(i % size.x, i / size.x)) {
                let offset = pixel.as_vec2() + 0.5 - ends[0];
                let distance =
                    offset.distance(way * (offset.dot(way) / way.length_squared()).clamp(0.0, 1.0));
                let holds = |entry: &&Entry| entry.first.cmple(pixel).all() && pixel.cmplt(entry.end).all();
                let listed = bins.0.iter().filter(holds).count();
                assert!(listed == 1 || (listed == 0 && distance > reach - 1e-3), "{ends:?} {reach} {pixel}");
            }
        }
    }
}
