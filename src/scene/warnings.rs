//! What a sound scene says that its picture cannot show.

use super::Scene;
use super::node::quoted;
use crate::effect::{Area, Burst, Heading, Style};

impl Scene {
    /// Why parts of the file will not show in a [`ScenePlayer`](super::ScenePlayer)'s picture, for a
    /// tool to pass on. None of them matters to a game that only takes its effects.
    pub fn warnings(&self) -> Vec<String> {
        let Self { document, art, .. } = self;
        let lit = document.lighting.is_some();
        let has_art = art.map.is_some() || document.background.light().max_element() > 0.0;
        let idle = [
            (
                !document.effects.0.is_empty() && document.emitters.is_empty(),
                "no effect is played: name one in `[[emitters]]`",
            ),
            (!lit && !document.lights.is_empty(), "`lights` do nothing without `[lighting]`"),
            (!lit && !document.emissive.is_empty(), "`emissive` colours do nothing without `[lighting]`"),
            (
                lit && !has_art,
                "`[lighting]` has nothing to fall on: add a `map`, or a `background` that is not black",
            ),
        ];
        let mut warnings =
            Vec::from_iter(idle.iter().filter(|(holds, _)| *holds).map(|(_, why)| why.to_string()));
        for (name, tables) in &document.effects.0 {
            let mut slots = tables.iter().filter_map(|table| table.burst.slot);
            let missing = slots.find(|&slot| slot == 0 || usize::from(slot) >= art.palette.slot_count());
            warnings.extend(
                missing.map(|slot| format!("{} uses `slot` {slot}, which has no colour", quoted(name))),
            );
            let mut idle = Vec::from_iter(tables.iter().flat_map(|table| idle_keys(&table.burst)));
            idle.sort_unstable();
            idle.dedup();
            warnings.extend(idle.iter().map(|why| format!("in {}, {why}", quoted(name))));
        }
        warnings
    }
}

/// The keys that a burst sets and its style or heading has no use for, with what to write for each.
fn idle_keys(burst: &Burst) -> impl Iterator<Item = &'static str> {
    let (style, default) = (burst.style, Burst::new(1));
    let [size, width, trail] =
        [burst.size != default.size, burst.width != default.width, burst.trail != default.trail];
    let keys = [
        (
            size && style == Style::Streak,
            r#"`size` does nothing to a streak: write `width` or `trail`, or `style = "dot"`"#,
        ),
        (size && style == Style::Splat, r#"`size` does nothing to a splat: write `style = "dot"`"#),
        (
            width && !matches!(style, Style::Streak | Style::Ring),
            "`width` is only for a streak or a ring: write `size`",
        ),
        (trail && style != Style::Streak, r#"`trail` is only for a streak: write `style = "streak"`"#),
        (
            burst.speed != default.speed && burst.heading == Heading::Inward,
            r#"`speed` does nothing with `heading = "inward"`: a shorter `life` is faster"#,
        ),
        (
            burst.cone != default.cone && burst.heading != Heading::Cone && burst.area != Area::Point,
            r#"`cone` is only for `heading = "cone"`: write `sideways`"#,
        ),
    ];
    keys.into_iter().filter_map(|(is_idle, why)| is_idle.then_some(why))
}
