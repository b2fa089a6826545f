//! A file's own text in a message.

const MAX_QUOTED: usize = 80;

/// Cut short, and with no control character.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
