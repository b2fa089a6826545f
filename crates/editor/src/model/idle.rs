//! The keys that do nothing beside a burst's other keys. The library's own warnings say which, so none is listed here.

use std::collections::HashMap;

use emberlight::parameters::{Kind, Parameter, Parameters, Value};
use emberlight::{Burst, Color, Curve, Effect, Scene};

use super::key_path::KeyPath;
use super::lanes;
use super::tree::Tree;

/// What follows the keys in a warning that they are idle.
const VERBS: [&str; 5] = [" is only for", " are only for", " does nothing", " do nothing", " need a"];

/// Each idle key, with the reason. Every key is tried with a value of its own, so also one that is not set yet is found.
pub fn keys(burst: &Burst) -> HashMap<&'static str, String> {
    let reason = |row: &'static Parameter| {
        let mut tried = burst.clone();
        tried.set("on_death", Value::None).ok()?;
        if tried.get(row.name).ok()? == row.default {
            tried.set(row.name, other_value(row)?).ok()?;
        }
        let warnings = Scene::default().with_effect("it", Effect::new([tried]).ok()?).ok()?.warnings();
        let mut facts =
            warnings.iter().filter_map(|warning| warning.strip_prefix("in `it`, ")).map(without_advice);
        let is_about_it = |fact: &&str| {
            VERBS
                .iter()
                .filter_map(|verb| fact.split_once(verb))
                .any(|(keys, _)| keys.contains(&format!("`{}`", row.name)))
        };
        Some((row.name, facts.find(is_about_it)?.into()))
    };
    Burst::parameters().iter().filter_map(reason).collect()
}

/// The burst that a warning is about, if any, and its words with that burst's name.
pub fn place(warning: &str, tree: &Tree) -> (Option<KeyPath>, String) {
    let parts = || {
        let (place, fact) = warning.strip_prefix("in ")?.split_once("`, ")?;
        let (number, effect) = place.split_once('`')?;
        let number: usize = number.split(' ').nth(1).map_or(Some(1), |it| it.parse().ok())?;
        Some((KeyPath::effect(effect).index(number - 1), fact)).filter(|(burst, _)| tree.has(burst))
    };
    let Some((burst, fact)) = parts() else { return (None, warning.into()) };
    let words = format!("{}: {}", lanes::label(tree, &burst), without_advice(fact));
    (Some(burst), words)
}

/// Leaves out what to write in the file.
fn without_advice(warning: &str) -> &str {
    warning.split_once(": write ").map_or(warning, |(fact, _)| fact)
}

fn other_value(row: &Parameter) -> Option<Value> {
    let other = |number: f32| {
        if number > row.limits.min as f32 {
            row.limits.min.max(0.0) as f32 / 2.0 + number.min(9.0) / 2.0
        } else {
            number + 0.5
        }
    };
    Some(match (&row.default, &row.kind) {
        (&Value::Bool(truth), _) => Value::Bool(!truth),
        (&Value::Whole(number), _) => Value::Whole(number + 1),
        (&Value::Number(number), _) => Value::Number(other(number)),
        (&Value::Range([number, _]), _) => Value::Range([other(number); 2]),
        (&Value::Span([from, to]), _) => Value::Span([from + 1.0, to]),
        (&Value::Vector([x, y]), _) => Value::Vector([x + 1.0, y]),
        (Value::Color(_), _) => Value::Color(Color::hex(0xff0000)),
        (Value::Curve(_), _) => Value::Curve(Curve::new(0.5, 0.5)),
        (Value::Flipbook(_), _) => Value::Flipbook(emberlight::Flipbook::Random),
        (default, Kind::Word(words)) => {
            words.iter().map(|choice| Value::Word(choice.word)).find(|word| word != default)?
        }
        (_, Kind::Number) => Value::Number(1.0),
        (_, Kind::Grid) => Value::Grid([2, 1]),
        _ => return None,
    })
}
