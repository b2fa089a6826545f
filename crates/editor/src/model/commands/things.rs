//! Adding, duplicating and deleting.

use super::art::light_up;
use super::names::{free_name, quoted, uses};
use super::starter::Starter;
use crate::model::{KeyPath, Result, Tree};

/// What can be added to a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// Another burst for the selected effect, or else for the first.
    Burst(Starter),
    /// An effect of one burst, and an emitter that plays it.
    Effect,
    /// An emitter of the selected effect.
    Emitter,
    /// An emitter of this preset.
    Preset(&'static str),
    /// A lamp, and lighting if there is none.
    Lamp,
    /// An occluder that is a circle.
    Circle,
    /// An occluder that is a polygon.
    Polygon,
    /// A vortex.
    Portal,
    /// A line of light.
    Mark,
    /// A named pool.
    Pool,
    /// An item for any other list of the top level, with the defaults of the keys that it requires.
    Item(&'static str),
}

/// Adds a thing around the world point `middle`, sized for a view `height` units high, and returns its path.
pub fn add(tree: &mut Tree, thing: Thing, selected: &KeyPath, middle: [f32; 2], height: f32) -> KeyPath {
    let size = |share: f32| (share * height).round();
    let at = |x: f32, y: f32| format!("[{}, {}]", middle[0].round() + size(x), middle[1].round() + size(y));
    let effects = KeyPath::of("effects");
    let effect = selected.effect_name().or(tree.text(&selected.key("effect")));
    let effect = effect.or(tree.keys(&effects).first().copied()).map(String::from);
    let play = |tree: &mut Tree, name: &str| {
        tree.push(
            &KeyPath::of("emitters"),
            &format!("{{ effect = {}, position = {} }}", quoted(name), at(0.0, 0.0)),
        )
    };
    if matches!(thing, Thing::Lamp | Thing::Circle | Thing::Polygon) {
        light_up(tree);
    }
    let (list, keys) = match (thing, effect) {
        (Thing::Burst(starter), Some(name)) => return starter.add_to(tree, &KeyPath::effect(&name)),
        (Thing::Emitter, Some(name)) => return play(tree, &name),
        (Thing::Preset(name), _) => return play(tree, name),
        (Thing::Burst(_) | Thing::Emitter | Thing::Effect, _) => {
            let name = free_name(tree, &effects, "effect");
            let starter = if let Thing::Burst(starter) = thing { starter } else { Starter::SPARKS };
            let burst = starter.add_to(tree, &effects.key(&name));
            // A game's library has no emitters, and gets none.
            if tree.has(&KeyPath::of("emitters")) || tree.keys(&effects).len() == 1 {
                play(tree, &name);
            }
            return burst;
        }
        (Thing::Pool, _) => {
            let pool = KeyPath::of("pools").key(&free_name(tree, &KeyPath::of("pools"), "pool"));
            tree.write(&pool, "{}");
            return pool;
        }
        (Thing::Item(list), _) => {
            let required = KeyPath::of(list).index(0).rows().iter().filter(|row| row.required);
            let keys = required
                .filter_map(|row| Some(format!("{} = {}", row.name, row.format_value(&row.default)?)));
            (list, Vec::from_iter(keys).join(", "))
        }
        (Thing::Lamp, _) => (
            "lights",
            format!(
                r##"position = {}, radius = {}, color = "#ffd9a0", intensity = 2"##,
                at(-0.3, -0.2),
                size(0.7)
            ),
        ),
        (Thing::Circle, _) => ("occluders", format!("position = {}, radius = {}", at(0.25, 0.0), size(0.07))),
        (Thing::Polygon, _) => {
            let it = size(0.07).max(1.0);
            (
                "occluders",
                format!(
                    "position = {}, points = [[-{it}, -{it}], [{it}, -{it}], [{it}, {it}], [-{it}, {it}]]",
                    at(0.0, 0.25)
                ),
            )
        }
        (Thing::Portal, _) => {
            ("portals", format!("position = {}, radius = {}, vortex = {{}}", at(0.4, 0.0), size(0.22)))
        }
        (Thing::Mark, _) => {
            ("marks", format!(r#"shape = "line", position = {}, to = {}"#, at(-0.3, 0.3), at(0.3, 0.3)))
        }
    };
    tree.push(&KeyPath::of(list), &format!("{{ {keys} }}"))
}

/// Whether a thing can be duplicated and deleted.
pub fn is_removable(path: &KeyPath) -> bool {
    path.position().is_some() || path.is_named()
}

/// Adds a copy of a thing after the last of its kind, and returns its path.
pub fn duplicate(tree: &mut Tree, path: &KeyPath) -> Result<KeyPath> {
    let parent =
        path.parent().filter(|_| is_removable(path) && tree.has(path)).ok_or("This cannot be duplicated.")?;
    let before = tree.clone();
    let Some(name) = path.name().filter(|_| path.is_named()) else {
        return Ok(copy_item(&before, path, tree, &parent));
    };
    let copy = parent.key(&free_name(tree, &parent, name));
    if path.effect_name().is_none() {
        tree.write(&copy, &before.spelling(path).unwrap_or_default());
    }
    before.items(path).iter().for_each(|burst| drop(copy_item(&before, burst, tree, &copy)));
    Ok(copy)
}

pub(super) fn copy_item(from: &Tree, item: &KeyPath, to: &mut Tree, list: &KeyPath) -> KeyPath {
    let copy = to.push(list, &from.spelling(item).unwrap_or_default());
    to.set_note(&copy, from.note(item).unwrap_or_default());
    copy
}

/// Deletes a thing. An effect goes with its last burst, and its emitters go with it.
pub fn delete(tree: &mut Tree, path: &KeyPath) -> Result<()> {
    let parent = path.parent().filter(|_| is_removable(path)).ok_or("This cannot be deleted.")?;
    if path.is_burst() && tree.items(&parent).len() == 1 {
        return delete(tree, &parent);
    }
    let mut users = if path.is_named() { uses(tree, path) } else { Vec::new() };
    users.sort_by_key(|key| std::cmp::Reverse(key.parent().and_then(|table| table.position())));
    for key in users {
        let is_required = key.row().is_some_and(|row| row.required);
        tree.remove(&key.parent().filter(|_| is_required).unwrap_or(key));
    }
    tree.remove(path);
    Ok(())
}
