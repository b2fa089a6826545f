//! Puts a list's draws in the order of their y.

use std::ops::Range;

use super::runs::Runs;

#[derive(Clone, Debug, Default)]
pub(super) struct YSort {
    /// In the order of their quads. Only a sort finds where each ends.
    groups: Vec<Group>,
    /// Empty between sorts, and kept for its memory.
    spare: Runs,
}

/// A sprite, and whatever was drawn between it and the next.
#[derive(Clone, Debug)]
struct Group {
    y: f32,
    quads: Range<usize>,
}

impl YSort {
    pub fn clear(&mut self) {
        self.groups.clear();
    }

    /// The quads that `runs` gets from now on stand at `y`.
    pub fn begin_group(&mut self, runs: &Runs, y: f32) {
        self.groups.push(Group { y, quads: runs.quads.len()..runs.quads.len() });
    }

    pub fn sort(&mut self, runs: &mut Runs) {
        let mut end = runs.quads.len();
        for group in self.groups.iter_mut().rev() {
            group.quads.end = std::mem::replace(&mut end, group.quads.start);
        }
        self.groups.retain(|group| !group.quads.is_empty());
        // The standard stable sort allocates, so the place in the list breaks ties.
        self.groups.sort_unstable_by(|a, b| a.y.total_cmp(&b.y).then(a.quads.start.cmp(&b.quads.start)));

        std::mem::swap(runs, &mut self.spare);
        runs.extend_from(&self.spare, 0..end);
        for group in &mut self.groups {
            let start = runs.quads.len();
            runs.extend_from(&self.spare, group.quads.clone());
            group.quads = start..runs.quads.len();
        }
        self.spare.clear();
        // Shapes that come next belong to no sprite, and stay on top if the list is sorted again.
        self.begin_group(runs, f32::INFINITY);
    }
}
