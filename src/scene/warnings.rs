//! What a sound scene says that its picture cannot show.

use std::collections::HashSet;

use super::Scene;
use super::idle_lighting::idle_lighting;
use super::node::quoted;
use crate::effect::parameters::IdleKeys;
use crate::effect::{Area, Blend, Burst, EmitterSettings, Physics, Style};
use crate::light::Portal;
use crate::solids::Solids;

const NO_WALLS: IdleKeys = IdleKeys {
    keys: &["walls"],
    reason: "`walls` do nothing without a `map` that has `solid` layers",
    advice: None,
};

impl Scene {
    /// Why parts of the file will not show in a [`ScenePlayer`](super::ScenePlayer)'s picture, for a
    /// tool to pass on. An [`EffectLibrary`](super::EffectLibrary) has only those that matter to a game.
    ///
    /// A warning about a burst's [idle keys](Burst::idle_keys) ends with their text. It is given for the first burst of
    /// each effect that has them, in the order of the effects.
    pub fn warnings(&self) -> Vec<String> {
        let Self { document, art, .. } = self;
        let lit = document.lighting.is_some();
        let has_art = art.map.is_some()
            || art.backdrop.is_some()
            || document.background.light().max_element() > 0.0
            || self.plays(|burst| burst.blend == Blend::Alpha);
        let has_motes = |portal: &Portal| {
            portal.motes > 0
                && (portal.motes, portal.mote_size) != (Portal::DEFAULT.motes, Portal::DEFAULT.mote_size)
        };
        let owns = |wanted: fn(&Burst) -> bool| self.effects().any(|(_, effect)| effect.iter().any(wanted));
        let idle = [
            (
                !document.effects.0.is_empty() && document.emitters.is_empty(),
                "no effect is played: name one in `[[emitters]]`",
            ),
            (!lit && !document.lights.lamps.is_empty(), "`lights` do nothing without `[lighting]`"),
            (
                !lit && !document.emitters.is_empty()
                    && owns(|burst| burst.style == Style::Lamp && burst.shake == 0.0),
                r#"`style = "lamp"` does nothing without `[lighting]`"#,
            ),
            (
                art.map.is_none()
                    && art.backdrop.is_none()
                    && document.marks.is_empty()
                    && document.portals.is_empty()
                    && self.plays(|_| true)
                    && !self.plays(|burst| burst.blend != Blend::Distort),
                r#"`blend = "distort"` has nothing to bend: add a `backdrop` or a `map`"#,
            ),
            (
                document.portals.iter().any(|portal| portal.vortex.is_some() && has_motes(portal)),
                "a portal with a `vortex` has no motes: add a second portal for them",
            ),
            (
                document.solid_cell_size.is_some() && art.solids.is_none(),
                "`solid_cell_size` does nothing without `solid`, `solid_shapes` or `solid_classes`",
            ),
            (!lit && !document.emissive.is_empty(), "`emissive` colours do nothing without `[lighting]`"),
            (
                lit && !has_art,
                "`[lighting]` has nothing to fall on: add a `map`, or a `background` that is not black",
            ),
        ];
        let mut warnings =
            Vec::from_iter(idle.iter().filter(|(holds, _)| *holds).map(|(_, why)| why.to_string()));
        warnings
            .extend(self.file_warnings.iter().chain(art.solids.iter().flat_map(Solids::warnings)).cloned());
        warnings.extend(idle_lighting(document));
        for (name, effect) in self.effects() {
            let mut slots = effect.iter().filter_map(|burst| burst.slot);
            let missing = slots.find(|&slot| slot == 0 || usize::from(slot) >= art.palette.slot_count());
            warnings.extend(
                missing.map(|slot| format!("{} uses `slot` {slot}, which has no colour", quoted(name))),
            );
            warnings.extend(idle_keys_of(name, effect, art.solids.is_some() || document.emitters.is_empty()));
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
        for emitter in &document.emitters {
            let Ok(effect) = self.effect(&emitter.effect) else { continue };
            let ribbons = effect.iter().filter(|burst| burst.style == Style::Ribbon);
            let faults = ribbons.filter_map(|ribbon| self.why_a_point(ribbon, emitter));
            warnings.extend(faults.map(|why| format!("the ribbon of {} {why}", quoted(&emitter.effect))));
        }
        warnings
    }

    /// Those that also hold in a game, which has its own walls, palette and lighting.
    pub(super) fn warnings_for_a_game(&self) -> impl Iterator<Item = String> {
        let idle = self.effects().flat_map(|(name, effect)| idle_keys_of(name, effect, true));
        self.file_warnings.iter().cloned().chain(idle)
    }

    /// Why a ribbon has no length.
    fn why_a_point(&self, ribbon: &Burst, emitter: &EmitterSettings) -> Option<&'static str> {
        if emitter.rate.is_none() && ribbon.rate.is_none() && ribbon.count.max < 2 {
            return Some("has only one particle to join: give the burst or its emitter a `rate`");
        }
        let has_forces =
            self.pools().any(|(_, pool)| pool.physics != Physics::new() || !pool.attractors.is_empty());
        let is_thrown = !ribbon.speed.is_zero()
            || [ribbon.spray[0], ribbon.spray[1], ribbon.acceleration] != [[0.0; 2]; 3];
        let moves = has_forces || is_thrown || ribbon.steers() || emitter.play.velocity.is_some();
        (!moves && ribbon.area == Area::Point)
            .then_some("has all its particles in one place: give them a `speed`, or its emitter a `velocity`")
    }

    fn plays(&self, wanted: fn(&Burst) -> bool) -> bool {
        let played = self.emitters().iter().filter_map(|emitter| self.effect(&emitter.effect).ok());
        let own = self.effects().map(|(_, effect)| effect.clone());
        own.chain(played).any(|effect| effect.iter().any(wanted))
    }
}

/// Each is told once, for the first burst that has it.
fn idle_keys_of(name: &str, effect: &[Burst], has_walls: bool) -> Vec<String> {
    let (mut told, mut warnings) = (HashSet::new(), Vec::new());
    for (number, burst) in (1..).zip(effect) {
        let which = if effect.len() > 1 { format!("burst {number} of ") } else { String::new() };
        let no_walls = (burst.walls.is_some() && !has_walls).then_some(NO_WALLS);
        let idle = burst.idle_keys().chain(no_walls).filter(|&why| told.insert(why));
        warnings.extend(idle.map(|why| format!("in {which}{}, {why}", quoted(name))));
    }
    warnings
}

fn plays_again(emitter: &EmitterSettings) -> bool {
    let ticks = emitter.duration.map_or(f32::INFINITY, |duration| duration + emitter.prewarm);
    emitter.rate.is_some_and(|rate| rate * ticks > 1.0)
}
