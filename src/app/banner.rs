//! A game's message, across the top of the window.

use super::ink::{self, ALARM, BRIGHT};
use crate::{Camera, DrawList};

const MARGIN: f32 = 4.0;

/// Draws it in as many lines as it needs, and returns the height that they take.
pub(super) fn draw(list: &mut DrawList, camera: &Camera, message: &str) -> f32 {
    let (font, [advance, line_height]) = ink::font_for(camera);
    let width = camera.size()[0] as f32;
    let lines = wrap(message, ((width - 2.0 * MARGIN) / advance).max(1.0) as usize);
    let top = |line: usize| MARGIN + line as f32 * line_height;
    let height = top(lines.len()) + MARGIN;
    list.fill_rect([0.0; 2], [width, height], ALARM);
    for (number, line) in lines.iter().enumerate() {
        list.text([MARGIN, top(number)], font, BRIGHT, line);
    }
    height
}

/// Breaks between words, and within one only if it is longer than a line.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in Vec::from_iter(word.chars()).chunks(columns) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() < columns => {
                    line.extend([' '].iter().chain(piece))
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_fit_and_lose_nothing() {
        assert_eq!(super::wrap("é/long/path:3: no key x", 6), ["é/long", "/path:", "3: no", "key x"]);
    }
}
