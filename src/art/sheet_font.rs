//! A font whose glyphs are the frames of a sheet.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::sheet::{Cut, Sheet};
use crate::error::{Result, within};
use crate::setters::setters;

/// A font whose glyphs are the frames of a [`Sheet`], for a [`Label`](crate::Label). Clones share it.
///
/// A character that it lacks shows in its other case, or else as `?`, or else as a space. White space
/// that it lacks is a space.
#[derive(Clone, Debug)]
pub struct SheetFont {
    pub(crate) sheet: Sheet,
    /// Each character and its frame, sorted by character.
    frames: Arc<[(char, u32)]>,
    /// The width of a space that has no frame, and the height of the tallest glyph.
    blank: UVec2,
    spacing: i32,
    line_height: u32,
}

impl SheetFont {
    /// A font in which the nth of `characters` is frame n, and is as wide as that frame.
    ///
    /// If a character comes twice, the first counts. A space that has no frame is as wide as the widest.
    pub fn new(sheet: &Sheet, characters: &str) -> Result<Self> {
        let count = characters.chars().count();
        within("characters", count, 1..=sheet.cuts.len())?;
        let mut frames = Vec::from_iter(characters.chars().zip(0..));
        frames.sort_unstable();
        frames.dedup_by_key(|&mut (character, _)| character);
        let blank = sheet.cuts[..count].iter().fold(UVec2::ZERO, |most, cut| most.max(cut.size));
        let mut sheet = sheet.clone();
        sheet.cuts = sheet.cuts[..count].into();
        Ok(Self { sheet, frames: frames.into(), blank, spacing: 0, line_height: blank.y })
    }

    /// As [`new`](Self::new), but each glyph loses the empty columns at its sides, a space is half as
    /// wide, and the spacing is 1.
    pub fn proportional(sheet: &Sheet, characters: &str) -> Result<Self> {
        let mut font = Self::new(sheet, characters)?;
        font.sheet.cuts = font.sheet.cuts.iter().map(|&cut| trimmed(cut, &sheet.pixels.slots)).collect();
        font.blank.x = font.blank.x.div_ceil(2);
        Ok(font.with_spacing(1))
    }

    setters! {
        /// The pixels between two glyphs. Below 0 they overlap, as outlines may.
        with_spacing(spacing: i32);
        /// The pixels from the top of a line to the top of the next. Default the tallest glyph's height.
        with_line_height(line_height: u32);
    }

    /// Gives `place` the frame and the top left of each glyph, and returns the size of the whole.
    pub(crate) fn lay_out(
        &self,
        text: impl Display,
        place: impl FnMut(u32, Vec2),
    ) -> Result<Vec2, fmt::Error> {
        let mut typesetter = Typesetter { font: self, place, cursor: Vec2::ZERO, width: 0.0 };
        write!(typesetter, "{text}")?;
        Ok(Vec2::new(typesetter.width, typesetter.cursor.y + self.blank.y as f32))
    }

    fn frame(&self, character: char) -> Option<u32> {
        let find = |wanted| self.frames.binary_search_by_key(&wanted, |&(known, _)| known).ok();
        let stand_in = if character.is_whitespace() { ' ' } else { '?' };
        let index = find(character).or_else(|| {
            character.to_uppercase().chain(character.to_lowercase()).chain([stand_in, ' ']).find_map(find)
        })?;
        Some(self.frames[index].1)
    }
}

/// A frame without the empty columns at its sides. An empty frame keeps half its width.
fn trimmed(cut: Cut, slots: &[u16]) -> Cut {
    let has_ink = |&x: &u32| (0..cut.size.y).any(|y| slots[cut.address(UVec2::new(x, y))] != 0);
    let (left, width) = match (0..cut.size.x).find(has_ink).zip((0..cut.size.x).rfind(has_ink)) {
        Some((left, right)) => (left, right - left + 1),
        None => (0, cut.size.x.div_ceil(2)),
    };
    Cut { corner: cut.corner + UVec2::new(left, 0), size: cut.size.with_x(width), ..cut }
}

/// Takes formatted text piece by piece, so that none is gathered into a string.
struct Typesetter<'a, F> {
    font: &'a SheetFont,
    place: F,
    cursor: Vec2,
    width: f32,
}

impl<F: FnMut(u32, Vec2)> Typesetter<'_, F> {
    fn glyph(&mut self, character: char) {
        let mut width = self.font.blank.x;
        if let Some(frame) = self.font.frame(character) {
            (self.place)(frame, self.cursor);
            width = self.font.sheet.cuts[frame as usize].size.x;
        }
        self.width = self.width.max(self.cursor.x + width as f32);
        self.cursor.x += width as f32 + self.font.spacing as f32;
    }
}

impl<F: FnMut(u32, Vec2)> Write for Typesetter<'_, F> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            match character {
                '\r' => {}
                '\n' => self.cursor = Vec2::new(0.0, self.cursor.y + self.font.line_height as f32),
                _ => self.glyph(character),
            }
        }
        Ok(())
    }
}
