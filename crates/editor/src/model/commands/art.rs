//! Images, maps and the light that falls on them.

use emberlight::Color;
use emberlight::parameters::Value;

use super::names::quoted;
use crate::model::{KeyPath, Tree};

/// Greys for smoke, and a ramp each of fire, ice and green.
const FIRST_PIXEL_MODE: &str = r##"{ palette = ["#000000", "#1c1c2c", "#46485e", "#8a8c9e", "#ffffff", "#4a1420", "#a02820", "#f06020", "#ffb030", "#fff0a0", "#28286e", "#3c64d8", "#78d0ff", "#8a3cb8", "#1c6a44", "#6ce070"], dither = 0.5 }"##;

/// Gives the file an optional table, with what it needs to show.
pub fn turn_on(tree: &mut Tree, table: &KeyPath) {
    match table.row().map(|row| row.name) {
        Some("lighting") => light_up(tree),
        Some("pixel") => tree.write(table, FIRST_PIXEL_MODE),
        _ => tree.write(table, "{}"),
    }
}

/// Turns lighting on, if it is off, and gives it something to fall on.
pub(super) fn light_up(tree: &mut Tree) {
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
    ["backdrop", "backdrop_normals"].iter().for_each(|key| tree.remove(&KeyPath::of(key)));
}

/// The keys that speak of its layers and colours go too.
fn remove_map(tree: &mut Tree) {
    if tree.has(&KeyPath::of("map")) {
        [
            "map",
            "solid",
            "solid_shapes",
            "solid_classes",
            "solid_cell_size",
            "shadowless",
            "unlit",
            "map_normals",
            "emissive",
        ]
        .iter()
        .for_each(|key| tree.remove(&KeyPath::of(key)));
    }
}
