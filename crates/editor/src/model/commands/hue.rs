//! Recolours many stops at once.

use emberlight::parameters::Value;
use emberlight::{Color, Gradient};

use crate::model::{KeyPath, Tree};

/// The colours and gradients that a burst, or all bursts of an effect, have been given.
pub fn colors_of(tree: &Tree, thing: &KeyPath) -> Vec<(KeyPath, Value)> {
    let bursts = if thing.is_burst() { vec![thing.clone()] } else { tree.items(thing) };
    let keys = bursts.iter().flat_map(|burst| burst.rows().iter().map(|row| burst.key(row.name)));
    let values = keys.filter(|key| tree.has(key)).map(|key| (tree.get(&key), key));
    values
        .filter(|(value, _)| matches!(value, Value::Color(_) | Value::Gradient(_)))
        .map(|(value, key)| (key, value))
        .collect()
}

/// Writes those colours again, turned around the colour wheel.
pub fn shift_hue(tree: &mut Tree, colors: &[(KeyPath, Value)], degrees: f32) {
    for (key, value) in colors {
        match value {
            Value::Color(color) => tree.set(key, &Value::Color(turned(*color, degrees))),
            Value::Gradient(gradient) => {
                let stops = Vec::from_iter(
                    gradient.stops().iter().map(|&(place, color)| (place, turned(color, degrees))),
                );
                tree.set(key, &Value::Gradient(Gradient::new(&stops)));
            }
            _ => {}
        }
    }
}

/// A colour with the same highest and lowest channel, and another hue.
pub fn turned(color: Color, degrees: f32) -> Color {
    let [r, g, b] = [color.r, color.g, color.b].map(f32::from);
    let (most, chroma) = (r.max(g).max(b), r.max(g).max(b) - r.min(g).min(b));
    let (sector, lead) = if most == r {
        (0.0, g - b)
    } else if most == g {
        (2.0, b - r)
    } else {
        (4.0, r - g)
    };
    let hue = sector + lead / chroma.max(1.0) + degrees / 60.0;
    let channel = |start: f32| {
        let place = (start + hue).rem_euclid(6.0);
        (most - chroma * place.min(4.0 - place).clamp(0.0, 1.0)).round() as u8
    };
    Color::rgba(channel(5.0), channel(3.0), channel(1.0), color.a)
}
