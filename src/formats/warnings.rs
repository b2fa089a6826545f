//! What a file's reader has left out or guessed.

/// A damaged file can have a fault in every line.
const MOST_LISTED: usize = 50;

#[derive(Default)]
pub(crate) struct Warnings {
    listed: Vec<String>,
    has_more: bool,
}

impl Warnings {
    /// Each is listed once.
    pub fn add(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        match (self.listed.contains(&warning), self.listed.len()) {
            (true, _) => {}
            (false, MOST_LISTED) => self.has_more = true,
            (false, _) => self.listed.push(warning),
        }
    }

    #[cfg(feature = "import")]
    pub fn add_if(&mut self, holds: bool, warning: &str) {
        if holds {
            self.add(warning);
        }
    }

    pub fn about(&mut self, layer: &str, problem: &str) {
        self.add(format!("the layer {layer:?} {problem}"));
    }

    pub fn finish(mut self) -> Vec<String> {
        self.listed
            .extend(self.has_more.then(|| format!("there are more than these {MOST_LISTED} warnings")));
        self.listed
    }
}
