//! The text of a file, and its history.

use std::collections::VecDeque;

use super::patch::{self, Comments};
use super::tree::Tree;

/// The most bytes in all steps that can be undone. An effect of 4 KB has room for 60,000 steps.
const HISTORY_BYTES: usize = 256 << 20;

/// A text, byte for byte as it will be saved. Changes join one step until it is [ended](Self::end_step).
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: String,
    saved: String,
    past: VecDeque<String>,
    future: Vec<String>,
    /// The text before the step that is still open.
    step_start: Option<String>,
}

impl Document {
    /// A document with no unsaved change.
    pub fn new(text: String) -> Self {
        Self { saved: text.clone(), text, ..Self::default() }
    }

    /// The text, with the file's own byte order mark and line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text to show and to type in: it has no byte order mark, and its lines end in LF.
    pub fn plain_text(&self) -> String {
        patch::plain(&self.text)
    }

    /// The text as it was last read or written.
    pub fn saved(&self) -> &str {
        &self.saved
    }

    /// Whether it differs from what was [saved](Self::saved).
    pub fn is_modified(&self) -> bool {
        self.text != self.saved
    }

    /// Notes what the file now holds.
    pub fn set_saved(&mut self, text: String) {
        self.saved = text;
    }

    /// Its text with the change from `before`, which is its own tree, to `after`.
    pub(super) fn with_change(&self, before: &Tree, after: &Tree) -> String {
        let after = after.to_string();
        let text = patch::carry(&self.text, &before.to_string(), &after, Comments::Stay);
        let keys = |text: &str| {
            let tree = patch::plain(text).parse::<Tree>().unwrap_or_default().to_string();
            let lines = tree.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
            let mut lines = Vec::from_iter(lines.map(String::from));
            lines.sort_unstable();
            lines
        };
        // Where lines were in another order, a change in one of them may not be whole without the others.
        if patch::plain(&text) == after || keys(&text) == keys(&after) {
            text
        } else {
            self.with_typed(&after)
        }
    }

    /// Its text, changed into one that was typed over its [plain text](Self::plain_text).
    pub(super) fn with_typed(&self, typed: &str) -> String {
        patch::carry(&self.text, &self.plain_text(), &patch::plain(typed), Comments::AsTyped)
    }

    pub(super) fn set_text(&mut self, text: String) {
        let before = std::mem::replace(&mut self.text, text);
        self.step_start.get_or_insert(before);
    }

    /// Changes every text that it has been or may become again.
    pub(super) fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        self.end_step();
        self.past
            .iter_mut()
            .chain(&mut self.future)
            .chain([&mut self.text])
            .for_each(|text| *text = change(text));
    }

    /// Makes the changes since the last call one step. A step that changed nothing is none.
    pub fn end_step(&mut self) {
        let Some(start) = self.step_start.take().filter(|start| *start != self.text) else { return };
        self.future.clear();
        self.past.push_back(start);
        while self.past.iter().map(String::len).sum::<usize>() > HISTORY_BYTES {
            self.past.pop_front();
        }
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.step_start.is_some()
    }

    /// Whether there is a step to do again.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self) {
        self.end_step();
        self.future.extend(self.past.pop_back().map(|text| std::mem::replace(&mut self.text, text)));
    }

    pub(super) fn redo(&mut self) {
        self.end_step();
        self.past.extend(self.future.pop().map(|text| std::mem::replace(&mut self.text, text)));
    }
}
