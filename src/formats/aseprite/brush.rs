//! Draws the image of a cel, or of a tile, onto a picture.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{IVec2, UVec2, Vec2Swizzles};

use super::blend::{blend, multiply};
use crate::color::Color;
use crate::formats::bitmap::Bitmap;

/// Along x, along y, and across the diagonal, which comes first.
pub(super) type Flips = [bool; 3];

pub(super) struct Brush<'a> {
    pub canvas: &'a mut Bitmap,
    /// The bytes of a pixel.
    pub depth: usize,
    /// A background has none.
    pub transparent_index: Option<u8>,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    /// Whether a pixel had an index that the palette lacks.
    pub has_left_palette: bool,
}

impl Brush<'_> {
    /// Pixels that `bytes` is too short for are left out.
    pub fn draw(&mut self, bytes: &[u8], size: UVec2, corner: IVec2, [flip_x, flip_y, is_transposed]: Flips) {
        let (start, end) =
            (corner.max(IVec2::ZERO), (corner + size.as_ivec2()).min(self.canvas.size.as_ivec2()));
        for y in start.y..end.y {
            for x in start.x..end.x {
                let (u, v) = ((x - corner.x) as u32, (y - corner.y) as u32);
                let source = UVec2::new(
                    if flip_x { size.x - 1 - u } else { u },
                    if flip_y { size.y - 1 - v } else { v },
                );
                let source = if is_transposed { source.yx() } else { source };
                if source.cmpge(size).any() {
                    continue;
                }
                let offset = (source.y * size.x + source.x) as usize * self.depth;
                if let Some(pixel) = bytes.get(offset..offset + self.depth).and_then(|it| self.decode(it)) {
                    self.put((y as u32 * self.canvas.size.x + x as u32) as usize, pixel);
                }
            }
        }
    }

    /// Blends a colour, and the index that it came from, into the pixel at `place`.
    pub fn put(&mut self, place: usize, (color, index): (Color, u8)) {
        let front = color.with_alpha(multiply(color.a, self.opacity));
        if front.a > 0 {
            let pixel = &mut self.canvas.pixels[place];
            let covers = front.a == 255 && self.blend_mode == BlendMode::Normal;
            *pixel = (if covers { front } else { blend(pixel.0, front, self.blend_mode) }, index);
        }
    }

    fn decode(&mut self, bytes: &[u8]) -> Option<(Color, u8)> {
        match *bytes {
            [r, g, b, a] => Some((Color::rgba(r, g, b, a), 0)),
            [grey, a] => Some((Color::rgba(grey, grey, grey, a), 0)),
            [index] if Some(index) != self.transparent_index => {
                let color = self.canvas.palette.get(usize::from(index));
                self.has_left_palette |= color.is_none();
                color.map(|&color| (color, index))
            }
            _ => None,
        }
    }
}
