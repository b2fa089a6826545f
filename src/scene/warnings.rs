//! What a sound scene says that its picture cannot show.

use super::Scene;
use super::node::quoted;
use crate::effect::{Area, Blend, Burst, EmitterSettings, Gradient, Heading, Style, Texture};

impl Scene {
    /// Why parts of the file will not show in a [`ScenePlayer`](super::ScenePlayer)'s picture, for a
    /// tool to pass on. None of them matters to a game that only takes its effects.
    pub fn warnings(&self) -> Vec<String> {
        let Self { document, art, .. } = self;
        let lit = document.lighting.is_some();
        let has_art =
            art.map.is_some() || document.background.light().max_element() > 0.0 || self.plays_matter();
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
        for (name, effect) in self.effects() {
            let mut slots = effect.iter().filter_map(|burst| burst.slot);
            let missing = slots.find(|&slot| slot == 0 || usize::from(slot) >= art.palette.slot_count());
            warnings.extend(
                missing.map(|slot| format!("{} uses `slot` {slot}, which has no colour", quoted(name))),
            );
            let mut idle =
                Vec::from_iter(effect.iter().flat_map(|burst| idle_keys(burst, art.solids.is_some())));
            idle.sort_unstable();
            idle.dedup();
            warnings.extend(idle.iter().map(|why| format!("in {}, {why}", quoted(name))));
        }
        for emitter in document.emitters.iter().filter(|emitter| plays_again(emitter)) {
            let is_endless = |burst: &Burst| burst.rate.is_some() && burst.duration.is_infinite();
            if self.effect(&emitter.effect).is_ok_and(|effect| effect.iter().any(is_endless)) {
                let name = quoted(&emitter.effect);
                warnings.push(format!(
                    "{name} repeats by itself for ever, and its emitter's `rate` starts it again and again: remove that `rate`, or add a `duration` that ends it after one play"
                ));
            }
        }
        warnings
    }

    fn plays_matter(&self) -> bool {
        let played = self.emitters().iter().filter_map(|emitter| self.effect(&emitter.effect).ok());
        let own = self.effects().map(|(_, effect)| effect.clone());
        own.chain(played).any(|effect| effect.iter().any(|burst| burst.blend == Blend::Alpha))
    }
}

fn plays_again(emitter: &EmitterSettings) -> bool {
    let ticks = emitter.duration.map_or(f32::INFINITY, |duration| duration + emitter.prewarm);
    emitter.rate.is_some_and(|rate| rate * ticks > 1.0)
}

/// The keys that a burst sets and its style or heading has no use for, with what to write for each.
fn idle_keys(burst: &Burst, has_walls: bool) -> impl Iterator<Item = &'static str> {
    let (texture, default) = (burst.texture(), Burst::new(1));
    let is = |style| texture.is_none() && burst.style == style;
    let has_corners = is(Style::Star) || is(Style::Polygon);
    let is_miscut = |(texture, grid): (&Texture, [u32; 2])| {
        texture.size().into_iter().zip(grid).any(|(side, frames)| !side.is_multiple_of(frames))
    };
    let is_matter = burst.blend == Blend::Alpha;
    let is_opaque =
        |texture: &Texture| texture.texels().is_some_and(|texels| texels.iter().all(|it| it.a == 255));
    let colors = burst.gradient.iter().flat_map(Gradient::stops).map(|&(_, color)| color);
    let has_alpha = colors.chain([burst.color]).any(|color| color.a < 255);
    let [size, width, trail] =
        [burst.size != default.size, burst.width != default.width, burst.trail != default.trail];
    let keys = [
        (
            size && is(Style::Streak),
            r#"`size` does nothing to a streak: write `width` or `trail`, or `style = "dot"`"#,
        ),
        (size && is(Style::Splat), r#"`size` does nothing to a splat: write `style = "dot"`"#),
        (
            width && !is(Style::Streak) && !is(Style::Ring),
            "`width` is only for a streak or a ring: write `size`",
        ),
        (trail && !is(Style::Streak), r#"`trail` is only for a streak: write `style = "streak"`"#),
        (
            burst.speed != default.speed && burst.heading == Heading::Inward,
            r#"`speed` does nothing with `heading = "inward"`: a shorter `life` is faster"#,
        ),
        (
            burst.cone != default.cone && burst.heading != Heading::Cone && burst.area != Area::Point,
            r#"`cone` is only for `heading = "cone"`: write `sideways`"#,
        ),
        (texture.is_some() && !size, "the `texture` is only 2 units wide: write a `size`"),
        (
            (is(Style::Puff) || is(Style::Glow) || has_corners) && !size,
            "a shape is only 2 units wide: write a `size`",
        ),
        (
            !has_corners && (burst.sides != default.sides || burst.irregularity != default.irregularity),
            "`sides` and `irregularity` are only for a star or a polygon",
        ),
        (burst.notch != default.notch && !is(Style::Star), "`notch` is only for a star"),
        (
            burst.sheet().is_some_and(|(_, frames)| frames.count == 1) && burst.flipbook != default.flipbook,
            "`flipbook` has only one frame to show: write `frames = [columns, rows]`",
        ),
        (
            texture.zip(burst.frames).is_some_and(is_miscut),
            "`frames` does not cut the `texture` into equal frames: it counts columns and rows, not texels",
        ),
        (texture.is_some() && burst.style != default.style, "`style` does nothing beside a `texture`"),
        (
            texture.is_none()
                && (burst.frames.is_some()
                    || burst.flipbook != default.flipbook
                    || burst.filter != default.filter),
            "`frames`, `flipbook` and `filter` need a `texture`",
        ),
        (
            is_matter && texture.is_some_and(is_opaque),
            r#"the `texture` has no transparency, so it is a solid square: one that is drawn on black needs `blend = "add"`"#,
        ),
        (
            !is_matter && (burst.lit != default.lit || burst.glow != default.glow),
            r#"`lit` and `glow` are only for matter: write `blend = "alpha"`"#,
        ),
        (
            is_matter && burst.intensity != default.intensity && burst.glow.is_always(0.0),
            "`intensity` does nothing to matter that has no `glow`: write `gain` for its opacity",
        ),
        (has_alpha && !burst.heeds_alpha(), "a plain mark of light ignores a colour's alpha: write `gain`"),
        (burst.walls.is_some() && !has_walls, "`walls` do nothing without a `map` that has `solid` layers"),
    ];
    keys.into_iter().filter_map(|(is_idle, why)| is_idle.then_some(why))
}
