//! The outer edges of the shapes in a picture.

use glam::{IVec2, UVec2};

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    /// Empty, and not reached from outside.
    Hole,
    Outside,
    Ink,
    /// Ink whose top edge has been walked.
    Traced,
}

/// A picture with an empty border of one pixel.
struct Canvas {
    size: IVec2,
    cells: Vec<Cell>,
}

/// The corners of each shape, clockwise from its top left. Holes count as filled, and pixels that touch by a
/// corner are one shape.
pub(super) fn trace(size: UVec2, has_ink: impl Fn(UVec2) -> bool) -> Vec<Vec<IVec2>> {
    let pixels = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let cell = |place: IVec2| {
        let pixel = (place - 1).as_uvec2();
        if pixel.cmplt(size).all() && has_ink(pixel) { Cell::Ink } else { Cell::Hole }
    };
    let padded = size.as_ivec2() + 2;
    let mut canvas = Canvas { size: padded, cells: pixels(padded).map(cell).collect() };
    canvas.flood_outside();
    let mut contours = Vec::new();
    for place in pixels(padded) {
        if *canvas.at(place) == Cell::Ink && *canvas.at(place - IVec2::Y) == Cell::Outside {
            contours.push(canvas.walk(place));
        }
    }
    contours
}

impl Canvas {
    fn at(&mut self, place: IVec2) -> &mut Cell {
        &mut self.cells[(place.y * self.size.x + place.x) as usize]
    }

    fn flood_outside(&mut self) {
        let mut front = std::collections::VecDeque::from([IVec2::ZERO]);
        while let Some(place) = front.pop_front() {
            if place.cmpge(IVec2::ZERO).all() && place.cmplt(self.size).all() && *self.at(place) == Cell::Hole
            {
                *self.at(place) = Cell::Outside;
                front.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| place + step));
            }
        }
    }

    /// Follows the edges between pixels from the top left of `start`, with the shape on the right.
    fn walk(&mut self, start: IVec2) -> Vec<IVec2> {
        let (mut corners, mut corner, mut way) = (vec![start - 1], start, IVec2::X);
        loop {
            if way == IVec2::X {
                *self.at(corner) = Cell::Traced;
            }
            corner += way;
            if corner == start {
                return corners;
            }
            let right = way.perp();
            let [is_left_open, is_right_open] =
                [-right, right].map(|side| *self.at(corner + (way + side - 1) / 2) == Cell::Outside);
            if !is_left_open || is_right_open {
                way = if is_left_open { right } else { -right };
                corners.push(corner - 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corners(rows: &[&str]) -> Vec<Vec<[i32; 2]>> {
        let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
        let contours = trace(size, |pixel| rows[pixel.y as usize].as_bytes()[pixel.x as usize] == b'#');
        contours.iter().map(|contour| contour.iter().map(|corner| corner.to_array()).collect()).collect()
    }

    #[test]
    fn holes_and_what_is_in_them_have_no_contour() {
        let eye = ["#####.#", "#...#..", "#.#.#..", "#...#..", "#####.."];
        assert_eq!(corners(&eye), [[[0, 0], [5, 0], [5, 5], [0, 5]], [[6, 0], [7, 0], [7, 1], [6, 1]]]);
        assert!(corners(&[".."]).is_empty());
    }

    #[test]
    fn pixels_that_touch_by_a_corner_are_one_shape() {
        assert_eq!(
            corners(&[".#", "#."]),
            [[[1, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1], [1, 1]]]
        );
    }
}
