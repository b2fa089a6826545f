//! The one shape that sprites, rectangles, lines, text and loose tiles come down to.

use glam::{Affine2, Vec2};

use super::sheet::Cut;
use crate::color::Color;

/// A rectangle of art. A pixel of the grid shows it if the pixel's centre is inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quad {
    /// From the quad's own pixels to the grid.
    pub place: Affine2,
    /// Its top left, in its own pixels. Far from the origin, `place` could not hold a part of a pixel.
    pub corner: Vec2,
    /// In its own pixels. A picture smaller than this repeats.
    pub size: Vec2,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Slot(u16),
    /// Pixels of a sheet.
    Picture(Cut, Coloring),
}

/// What changes the colours of a picture's slots, other than 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coloring {
    pub palette_offset: u16,
    pub opacity: f32,
    /// Its alpha is the share of each colour that it replaces.
    pub flash: Color,
    pub lit: bool,
}

impl Coloring {
    pub const PLAIN: Self = Self { palette_offset: 0, opacity: 1.0, flash: Color::TRANSPARENT, lit: true };
}

impl Quad {
    pub fn filled(top_left: Vec2, size: Vec2, slot: u16) -> Self {
        Self {
            place: Affine2::from_translation(top_left),
            corner: Vec2::ZERO,
            size,
            paint: Paint::Slot(slot),
        }
    }

    pub fn picture(place: Affine2, size: Vec2, cut: Cut) -> Self {
        Self { place, corner: Vec2::ZERO, size, paint: Paint::Picture(cut, Coloring::PLAIN) }
    }

    /// Whether there is a way back from the grid to its own pixels.
    pub fn has_area(&self) -> bool {
        self.place.matrix2.determinant().abs() > 1e-12
    }

    pub fn flashes(&self) -> bool {
        matches!(self.paint, Paint::Picture(_, coloring) if coloring.flash.a > 0)
    }

    /// The top left and bottom right of the upright box around it.
    pub fn bounds(&self) -> [Vec2; 2] {
        let reach = self.place.matrix2.abs() * self.size / 2.0;
        let middle = self.place.transform_point2(self.corner + self.size / 2.0);
        [middle - reach, middle + reach]
    }
}

/// The grid point nearest to `point`. Halves go the same way on both sides of 0, so gaps are kept.
pub(crate) fn on_grid(point: impl Into<[f32; 2]>) -> Vec2 {
    (Vec2::from(point.into()).as_dvec2() + 0.5).floor().as_vec2()
}
