//! Ways of looking at a scene, which change the stage and never the file.

use std::collections::HashSet;

use emberlight::Scene;
use emberlight::parameters::Value;

use super::commands::{self, Thing};
use super::key_path::KeyPath;
use super::lanes;
use super::tree::Tree;

/// Light to try an effect in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Daylight {
    /// The art has its own colours.
    Day,
    /// The art is dark and blue, until the effect lights it.
    Night,
}

/// What the stage shows otherwise than the file says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewing {
    /// Bursts that are hidden.
    pub muted: HashSet<KeyPath>,
    /// If there are any, only these bursts show.
    pub soloed: HashSet<KeyPath>,
    /// In place of the file's ambient light.
    pub daylight: Option<Daylight>,
    /// An effect that no emitter plays, shown alone in the middle.
    pub audition: Option<String>,
}

impl Viewing {
    /// Whether a burst shows.
    pub fn shows(&self, burst: &KeyPath) -> bool {
        if self.soloed.is_empty() { !self.muted.contains(burst) } else { self.soloed.contains(burst) }
    }

    /// Picks the effect to audition: the selected one, or the first in a file that plays none.
    pub(super) fn follow(&mut self, tree: &Tree, selected: &KeyPath) {
        let effects = tree.keys(&KeyPath::of("effects"));
        let played = lanes::played(tree);
        let before = self
            .audition
            .take()
            .filter(|name| effects.contains(&name.as_str()) && !played.contains(&name.as_str()));
        let first = effects.first().map(|name| name.to_string());
        let wanted = selected.effect_name().filter(|name| effects.contains(name)).map(String::from);
        // A sub-effect is seen in the effect that plays it.
        let is_part =
            |name: &String| before.iter().any(|it| lanes::family(tree, it).contains(&name.as_str()));
        self.audition = match wanted {
            Some(name) if is_part(&name) => before,
            Some(name) => Some(name).filter(|name| !played.contains(&name.as_str())),
            None => before.or(first).filter(|_| played.is_empty()),
        };
        self.muted.retain(|burst| tree.has(burst));
        self.soloed.retain(|burst| tree.has(burst));
    }

    /// Changes a file's tree into the stage's. `scene` is the file's, and `middle` the world point in the middle of its picture.
    pub(super) fn apply(&self, tree: &mut Tree, scene: &Scene, middle: [f32; 2]) {
        if let Some(name) = &self.audition {
            // The rest of a game's library would only be read again for nothing.
            *tree = tree.with_effects(&lanes::family(tree, name));
            tree.remove(&KeyPath::of("emitters"));
            if let (false, Ok(effect)) = (tree.has(&KeyPath::of("ticks")), scene.effect(name)) {
                tree.set(&KeyPath::of("ticks"), &Value::Number(lanes::length_of(tree, name, &effect)));
            }
            commands::add(tree, Thing::Emitter, &KeyPath::effect(name), middle, 0.0);
        }
        let effects = Vec::from_iter(tree.keys(&KeyPath::of("effects")).into_iter().map(KeyPath::effect));
        for burst in Vec::from_iter(effects.iter().flat_map(|effect| tree.items(effect))) {
            // It is still simulated, so the others keep their particles, and its sub-effect still plays.
            if !self.shows(&burst) {
                tree.write(&burst.key("gain"), "0");
            }
        }
        let (ambient, tint, background) = match self.daylight {
            Some(Daylight::Day) => ("1", "'#ffffff'", "'#7f9cba'"),
            Some(Daylight::Night) => ("0.06", "'#a8b8ff'", "'#303850'"),
            None => return,
        };
        tree.write(&KeyPath::of("lighting").key("ambient"), ambient);
        tree.write(&KeyPath::of("lighting").key("ambient_color"), tint);
        let is_clear = matches!(tree.get(&KeyPath::of("background")), Value::Color(color) if color.a < 255);
        if !commands::has_art(tree) || is_clear {
            tree.write(&KeyPath::of("background"), background);
        }
    }
}
