//! Text in a font from a sheet, placed.

use std::fmt::Display;

use glam::Vec2;

use super::quad::{Quad, on_grid};
use super::sheet_font::SheetFont;
use super::sprite::Sprite;
use crate::error::{Error, Result, finite_point};
use crate::setters::setters;

/// Text in a [`SheetFont`] at a place, for a [`DrawList`](crate::DrawList) to draw.
///
/// ```
/// use emberlight::{DrawList, IndexedImage, Label, Sheet, SheetFont};
///
/// let digits = IndexedImage::from_text(".#", "### .#.\n#.# .#.\n### .#.")?;
/// let font = SheetFont::proportional(&Sheet::from_grid(&digits, [3, 3])?, "01")?;
/// let score = Label::new(&font, 100).with_scale(2);
/// assert_eq!(score.size(), [18.0, 6.0]);
///
/// let mut hud = DrawList::new();
/// hud.label(score.with_position([160.0, 4.0]).with_anchor([0.5, 0.0]));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Label<'a, T> {
    pub(crate) font: &'a SheetFont,
    text: T,
    position: Vec2,
    anchor: Vec2,
    scale: u32,
    palette_offset: u16,
    opacity: f32,
}

impl<'a, T: Display> Label<'a, T> {
    /// Text at the origin. `\n` starts a line; `format_args!` allocates nothing.
    pub const fn new(font: &'a SheetFont, text: T) -> Self {
        Self {
            font,
            text,
            position: Vec2::ZERO,
            anchor: Vec2::ZERO,
            scale: 1,
            palette_offset: 0,
            opacity: 1.0,
        }
    }

    /// Puts its [anchor](Self::with_anchor) on the whole pixel nearest to `position`.
    #[must_use]
    pub fn with_position(mut self, position: impl Into<[f32; 2]>) -> Self {
        self.position = on_grid(position);
        self
    }

    /// The point that stands at its position, in shares of its [size](Self::size). Default its top left.
    ///
    /// `[0.5, 0.0]` centres it, and `[1.0, 1.0]` is its bottom right. Its lines all start at its left.
    #[must_use]
    pub fn with_anchor(mut self, anchor: impl Into<[f32; 2]>) -> Self {
        self.anchor = anchor.into().into();
        self
    }

    setters! {
        /// Enlarges it by a whole number, from 1 to 256. Default 1.
        with_scale(scale: u32);
        /// Is added to every slot but 0, to give the same glyphs other colours. Default 0.
        with_palette_offset(palette_offset: u16);
        /// From 0 to 1. Default 1.
        with_opacity(opacity: f32);
    }

    /// The width of its widest line and the height of all its lines, as scaled.
    pub fn size(&self) -> [f32; 2] {
        (self.font.lay_out(&self.text, |_, _| ()).unwrap_or_default() * self.clamped_scale()).into()
    }

    /// Gives `draw` the quad of each glyph.
    pub(crate) fn for_each_quad(&self, mut draw: impl FnMut(Quad)) -> Result<()> {
        finite_point("anchor", self.anchor)?;
        let size = if self.anchor == Vec2::ZERO { Vec2::ZERO } else { self.size().into() };
        let top_left = self.position + on_grid(-size * self.anchor);
        let mut checked = self.glyph(0, top_left).map(drop);
        let laid_out = self.font.lay_out(&self.text, |frame, offset| {
            if checked.is_ok() {
                checked = self.glyph(frame, top_left + offset * self.clamped_scale()).map(&mut draw);
            }
        });
        checked.and(laid_out.map(drop).map_err(|_| Error::invalid("text", "could not be formatted")))
    }

    fn glyph(&self, frame: u32, position: Vec2) -> Result<Quad> {
        let sprite = Sprite::new(&self.font.sheet, frame)
            .with_position(position)
            .with_scale(self.scale)
            .with_palette_offset(self.palette_offset)
            .with_opacity(self.opacity);
        sprite.placed().map(|(quad, _)| quad)
    }

    fn clamped_scale(&self) -> f32 {
        self.scale.clamp(1, Sprite::MAX_SCALE) as f32
    }
}
