//! What an import only approximates.

/// The most characters of a file's own text that a message repeats.
const MAX_QUOTED: usize = 80;
/// The most warnings. Only a made-up file has more.
const MAX_WARNINGS: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Warnings(Vec<String>);

impl Warnings {
    /// Each is told once.
    pub fn add(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.0.len() < MAX_WARNINGS && !self.0.contains(&warning) {
            self.0.push(warning);
        }
    }

    pub fn add_if(&mut self, holds: bool, warning: &str) {
        if holds {
            self.add(warning);
        }
    }
}

impl From<Warnings> for Vec<String> {
    fn from(warnings: Warnings) -> Self {
        warnings.0
    }
}

/// A file's own text, cut short and with no control character.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
