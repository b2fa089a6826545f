//! Finds the entity behind a pool's event. An event has only its burst's tag, so each run of an effect gets tags of its own.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use emberlight::{Burst, Effect};

/// What a tag stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub entity: Entity,
    /// The one that the burst was written with.
    pub tag: u32,
}

#[derive(Debug, Default)]
pub(super) struct Tags {
    sources: HashMap<u32, Source>,
    last: u32,
}

impl Tags {
    /// The effect, with a new tag on each burst that reports. Those tags are added to `given`.
    pub fn mark(&mut self, effect: &Effect, entity: Entity, given: &mut Vec<u32>) -> Effect {
        if marked_bursts(effect) == 0 {
            return effect.clone();
        }
        let bursts = effect.iter().map(|burst| {
            let mut marked = burst.clone();
            if burst.report().is_some() {
                self.last = self.last.wrapping_add(1);
                self.sources.insert(self.last, Source { entity, tag: burst.tag() });
                given.push(self.last);
                marked = marked.with_tag(self.last);
            }
            match burst.on_death() {
                Some(child) => marked.with_on_death(self.mark(child, entity, given)),
                None => marked,
            }
        });
        Effect::new(bursts).expect("no tag makes a valid effect invalid")
    }

    pub fn source(&self, tag: u32) -> Option<Source> {
        self.sources.get(&tag).copied()
    }

    pub fn release(&mut self, tags: &[u32]) {
        for tag in tags {
            self.sources.remove(tag);
        }
    }
}

/// How many bursts [`Tags::mark`] changes: those that report, and their ancestors.
pub(super) fn marked_bursts(bursts: &[Burst]) -> usize {
    let count = |burst: &Burst| {
        let below = burst.on_death().map_or(0, |child| marked_bursts(child));
        below + usize::from(below > 0 || burst.report().is_some())
    };
    bursts.iter().map(count).sum()
}
