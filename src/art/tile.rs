//! What one cell of a map holds.

use super::orientation::{Orientation, orientation_setters};

/// A frame of a map's sheet, flipped and turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) frame: u32,
    pub(crate) orientation: Orientation,
}

impl Tile {
    /// This frame, upright.
    pub const fn new(frame: u32) -> Self {
        Self { frame, orientation: Orientation::UPRIGHT }
    }

    orientation_setters!();

    /// Its frame of the sheet, before any animation.
    pub const fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether it is mirrored left to right.
    pub const fn flip_x(&self) -> bool {
        self.orientation.flip_x
    }

    /// Whether it is mirrored top to bottom.
    pub const fn flip_y(&self) -> bool {
        self.orientation.flip_y
    }

    /// Its clockwise quarter turns, from 0 to 3. On a hexagonal map, each turn is a sixth.
    pub const fn turns(&self) -> i32 {
        self.orientation.turns as i32
    }
}
