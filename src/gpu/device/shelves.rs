//! Packs rectangles into a square, on shelves.

use glam::UVec2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shelves {
    side: u32,
    /// Each one's first free corner, and its height.
    shelves: Vec<(UVec2, u32)>,
}

impl Shelves {
    pub fn new(side: u32) -> Self {
        Self { side, shelves: Vec::new() }
    }

    /// As [`new`](Self::new), but it keeps its memory.
    pub fn reset(&mut self, side: u32) {
        self.side = side;
        self.shelves.clear();
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    /// The top left of a free place of this size, on the lowest shelf that has one.
    pub fn take(&mut self, size: UVec2) -> Option<UVec2> {
        let fits = |(free, height): &&mut (UVec2, u32)| size.y <= *height && free.x + size.x <= self.side;
        if let Some((free, _)) = self.shelves.iter_mut().filter(fits).min_by_key(|(_, height)| *height) {
            free.x += size.x;
            return Some(free.with_x(free.x - size.x));
        }
        let top = self.shelves.last().map_or(0, |(free, height)| free.y + height);
        (size.x <= self.side && top + size.y <= self.side).then(|| {
            self.shelves.push((UVec2::new(size.x, top), size.y));
            UVec2::new(0, top)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_inside_and_apart() {
        let (mut shelves, mut random) = (Shelves::new(64), fastrand::Rng::with_seed(1));
        let sizes = (0..200).map(|_| UVec2::new(random.u32(1..20), random.u32(1..20)));
        let taken =
            Vec::from_iter(sizes.filter_map(|size| shelves.take(size).map(|corner| [corner, corner + size])));
        assert!((15..200).contains(&taken.len()));
        for (i, [start, end]) in taken.iter().enumerate() {
            assert!(end.max_element() <= 64);
            assert!(taken[..i].iter().all(
                |[other_start, other_end]| start.cmpge(*other_end).any() || other_start.cmpge(*end).any()
            ));
        }
    }
}
