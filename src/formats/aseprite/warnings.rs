//! What was left out of a file, or guessed.

use std::collections::BTreeSet;

use super::chunks::Layer;

/// Each is kept once, however many frames give rise to it.
#[derive(Default)]
pub(super) struct Warnings(BTreeSet<String>);

impl Warnings {
    pub fn add(&mut self, warning: impl Into<String>) {
        self.0.insert(warning.into());
    }

    pub fn about(&mut self, layer: &Layer, problem: &str) {
        self.add(format!("the layer {:?} {problem}", layer.name));
    }

    pub fn finish(self) -> Vec<String> {
        self.0.into_iter().collect()
    }
}
