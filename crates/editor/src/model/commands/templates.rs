//! What a file starts as, and the presets that it takes in.

use std::sync::{LazyLock, OnceLock};

use emberlight::parameters::Value;
use emberlight::{Scene, Template};

use super::names::names_an_effect;
use super::things::{Thing, add, copy_item};
use crate::model::{KeyPath, Result, Tree};

/// Each template is parsed once, when it is first needed.
static TEMPLATES: LazyLock<Vec<OnceLock<Option<Tree>>>> =
    LazyLock::new(|| Template::all().map(|_| OnceLock::new()).collect());

/// The text that a new effect starts as.
pub fn blank() -> String {
    let mut tree = "size = [320, 180]\n".parse().unwrap_or_default();
    add(&mut tree, Thing::Effect, &KeyPath::default(), [160.0, 90.0], 180.0);
    tree.to_string()
}

/// The text that a template starts as. Where it repeats one play to make a loop, that plays once and from its
/// birth, since the timeline loops.
pub fn from_template(template: &Template) -> Result<String> {
    let mut tree: Tree =
        template.text().map_err(|it| it.to_string())?.parse().map_err(|it| format!("{it}"))?;
    let number =
        |tree: &Tree, key: &KeyPath| if let Value::Number(it) = tree.get(key) { it } else { f32::NAN };
    for emitter in tree.items(&KeyPath::of("emitters")) {
        if number(&tree, &emitter.key("rate")) * number(&tree, &KeyPath::of("ticks")) < 1.1 {
            ["rate", "prewarm", "duration"].iter().for_each(|key| tree.remove(&emitter.key(key)));
        }
    }
    Ok(tree.to_string())
}

/// Adds the presets that `tree` names and does not have. `scene` is its own.
pub(in crate::model) fn write_out_presets(tree: &mut Tree, scene: &Scene) {
    for key in tree.find(names_an_effect) {
        let Some(name) = tree.text(&key).filter(|name| !tree.has(&KeyPath::effect(name))).map(String::from)
        else {
            continue;
        };
        let parsed = |text: emberlight::Result<String>| text.ok()?.parse::<Tree>().ok();
        // A template has names for its bursts, but those of its sub-effects may be taken.
        let template = Template::all().zip(TEMPLATES.iter()).find(|(it, _)| it.name() == name);
        let template = template.and_then(|(it, tree)| tree.get_or_init(|| parsed(it.text())).clone());
        let fits =
            |it: &Tree| it.keys(&KeyPath::of("effects")).iter().all(|name| !tree.has(&KeyPath::effect(name)));
        let in_scene = || {
            parsed(
                scene
                    .effect(&name)
                    .and_then(|it| scene.clone().with_effect(&name, it))
                    .map(|it| it.to_string()),
            )
        };
        copy_effect(&template.filter(fits).or_else(in_scene).unwrap_or_default(), tree, &name);
    }
}

/// Copies an effect that `to` lacks, with its sub-effects.
pub(in crate::model) fn copy_effect(from: &Tree, to: &mut Tree, name: &str) {
    let effect = KeyPath::effect(name);
    let bursts = if to.has(&effect) { Vec::new() } else { from.items(&effect) };
    bursts.iter().for_each(|burst| drop(copy_item(from, burst, to, &effect)));
    for child in bursts.iter().filter_map(|burst| from.text(&burst.key("on_death"))) {
        copy_effect(from, to, child);
    }
}
