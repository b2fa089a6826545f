//! The changes that take more than one key.

use std::sync::{LazyLock, OnceLock};

use emberlight::parameters::{Kind, Parameter, Value};
use emberlight::{Color, Scene, Template, presets};

use super::Result;
use super::key_path::KeyPath;
use super::tree::Tree;

const FIRST_BURST: &str = r##"{ count = 40, life = [25, 50], speed = [0.5, 3], drag = 0.95, trail = 4, color = "#ffb050", intensity = 2 }"##;
/// Greys for smoke, and a ramp each of fire, ice and green.
const FIRST_PIXEL_MODE: &str = r##"{ palette = ["#000000", "#1c1c2c", "#46485e", "#8a8c9e", "#ffffff", "#4a1420", "#a02820", "#f06020", "#ffb030", "#fff0a0", "#28286e", "#3c64d8", "#78d0ff", "#8a3cb8", "#1c6a44", "#6ce070"] }"##;

/// Each template is parsed once, when it is first needed.
static TEMPLATES: LazyLock<Vec<OnceLock<Option<Tree>>>> =
    LazyLock::new(|| Template::all().map(|_| OnceLock::new()).collect());

/// What can be added to a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// Another burst for the selected effect, or else for the first.
    Burst,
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
        (Thing::Burst, Some(name)) => return tree.push(&KeyPath::effect(&name), FIRST_BURST),
        (Thing::Emitter, Some(name)) => return play(tree, &name),
        (Thing::Preset(name), _) => return play(tree, name),
        (Thing::Burst | Thing::Emitter | Thing::Effect, _) => {
            let name = free_name(tree, &effects, "effect");
            let burst = tree.push(&effects.key(&name), FIRST_BURST);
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

/// Gives the file an optional table, with what it needs to show.
pub fn turn_on(tree: &mut Tree, table: &KeyPath) {
    match table.row().map(|row| row.name) {
        Some("lighting") => light_up(tree),
        Some("pixel") => tree.write(table, FIRST_PIXEL_MODE),
        _ => tree.write(table, "{}"),
    }
}

/// Turns lighting on, if it is off, and gives it something to fall on.
fn light_up(tree: &mut Tree) {
    if !tree.has(&KeyPath::of("lighting")) {
        tree.write(&KeyPath::of("lighting"), "{ ambient = 0.3 }");
    }
    if !has_art(tree) && !tree.has(&KeyPath::of("background")) {
        tree.set(&KeyPath::of("background"), &Value::Color(Color::hex(0x404860)));
    }
}

/// Whether an image or a map stands behind the effect.
pub fn has_art(tree: &Tree) -> bool {
    tree.has(&KeyPath::of("backdrop")) || tree.has(&KeyPath::of("map"))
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

fn copy_item(from: &Tree, item: &KeyPath, to: &mut Tree, list: &KeyPath) -> KeyPath {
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

/// Renames an effect or a pool, also where it is used, and returns its new path. A burst's name is a comment.
pub fn rename(tree: &mut Tree, path: &KeyPath, name: &str) -> Result<KeyPath> {
    if path.is_burst() {
        return tree
            .set_note(path, name)
            .then(|| path.clone())
            .ok_or("A burst that is written inline cannot have a name.".into());
    }
    let (table, old) = path.parent().zip(path.name()).ok_or("This has no name.")?;
    let renamed = table.key(name);
    if name.is_empty() {
        return Err("A name may not be empty.".into());
    } else if name != old && (tree.has(&renamed) || !uses(tree, &renamed).is_empty()) {
        return Err(format!("The name `{name}` is taken."));
    }
    uses(tree, path).iter().for_each(|key| tree.write(key, &quoted(name)));
    tree.rename(&table, old, name);
    Ok(renamed)
}

/// Whether a row's value is the name of an effect.
pub fn names_an_effect(row: &Parameter, kind: &Kind) -> bool {
    *kind == Kind::Effect || (*kind == Kind::Text && row.name == "effect")
}

/// Whether a row's value is the name of a pool.
pub fn names_a_pool(row: &Parameter, kind: &Kind) -> bool {
    *kind == Kind::Text && row.name == "pool"
}

/// The keys that name an effect or a pool.
fn uses(tree: &Tree, named: &KeyPath) -> Vec<KeyPath> {
    let mut keys = tree.find(if named.effect_name().is_some() { names_an_effect } else { names_a_pool });
    keys.retain(|key| tree.text(key) == named.name());
    keys
}

/// Copies an effect that `to` lacks, with its sub-effects.
pub(super) fn copy_effect(from: &Tree, to: &mut Tree, name: &str) {
    let effect = KeyPath::effect(name);
    let bursts = if to.has(&effect) { Vec::new() } else { from.items(&effect) };
    bursts.iter().for_each(|burst| drop(copy_item(from, burst, to, &effect)));
    for child in bursts.iter().filter_map(|burst| from.text(&burst.key("on_death"))) {
        copy_effect(from, to, child);
    }
}

/// Adds the presets that `tree` names and does not have. `scene` is its own.
pub(super) fn write_out_presets(tree: &mut Tree, scene: &Scene) {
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

/// Gives a burst a texture, and a size at which it shows.
pub fn use_texture(tree: &mut Tree, burst: &KeyPath, name: &str) {
    tree.write(&burst.key("texture"), &quoted(name));
    if !tree.has(&burst.key("size")) {
        tree.write(&burst.key("size"), "8");
    }
}

/// Puts an image of `size` pixels behind the effect, to be lit by it. The picture takes the image's shape.
pub fn use_backdrop(tree: &mut Tree, name: &str, size: [u32; 2]) {
    tree.write(&KeyPath::of("backdrop"), &quoted(name));
    if let Value::Grid([width, _]) = tree.get(&KeyPath::of("size")) {
        let height = (f64::from(width) * f64::from(size[1]) / f64::from(size[0])).round().max(1.0);
        tree.set(&KeyPath::of("size"), &Value::Grid([width, height as u32]));
    }
    light_up(tree);
}

/// Puts a Tiled map behind the effect, to be lit by it.
pub fn use_map(tree: &mut Tree, name: &str) {
    if tree.text(&KeyPath::of("map")) != Some(name) {
        remove_map(tree);
    }
    tree.write(&KeyPath::of("map"), &quoted(name));
    light_up(tree);
}

/// Takes away the image and the map that stand behind the effect.
pub fn remove_art(tree: &mut Tree) {
    remove_map(tree);
    ["backdrop", "normals"].iter().for_each(|key| tree.remove(&KeyPath::of(key)));
}

/// The keys that speak of its layers and colours go too.
fn remove_map(tree: &mut Tree) {
    if tree.has(&KeyPath::of("map")) {
        ["map", "solid", "shadowless", "unlit", "map_normals", "emissive"]
            .iter()
            .for_each(|key| tree.remove(&KeyPath::of(key)));
    }
}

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

/// `stem`, with a number if that is taken.
fn free_name(tree: &Tree, table: &KeyPath, stem: &str) -> String {
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let is_free =
        |name: &String| !tree.has(&table.key(name)) && presets::ALL.iter().all(|(it, _)| it != name);
    names.find(is_free).unwrap_or_default()
}

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}
