//! A decoded picture, before its colours are given slots.

use glam::UVec2;

use crate::color::Color;

#[derive(Clone)]
pub(super) struct Bitmap {
    pub size: UVec2,
    /// The file's own colours, if it is indexed.
    pub palette: Vec<Color>,
    /// Each pixel's colour, and its index in `palette` if it has one.
    pub pixels: Vec<(Color, u8)>,
}

impl Bitmap {
    /// An index past the end of the palette is black, as in most viewers.
    pub fn indexed(size: UVec2, mut palette: Vec<Color>, indices: &[u8]) -> Self {
        let used = indices.iter().max().map_or(0, |&index| usize::from(index) + 1);
        palette.resize(palette.len().clamp(used, 256), Color::BLACK);
        let pixels = indices.iter().map(|&index| (palette[usize::from(index)], index)).collect();
        Self { size, palette, pixels }
    }

    pub fn direct(size: UVec2, colors: impl Iterator<Item = Color>) -> Self {
        Self { size, palette: Vec::new(), pixels: colors.map(|color| (color, 0)).collect() }
    }
}

/// The colours of bytes that come as red, green and blue.
pub(super) fn rgb_colors(bytes: &[u8]) -> impl Iterator<Item = Color> {
    bytes.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b))
}
