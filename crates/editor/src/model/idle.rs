//! The keys that do nothing beside a burst's other keys. The library says which, so none is listed here.

use std::collections::HashMap;

use emberlight::parameters::{Kind, Parameter, Parameters, Value};
use emberlight::{Burst, Color, Curve};

use super::key_path::KeyPath;
use super::lanes;
use super::project::Project;

/// Each idle key, with the reason. Every key is tried with a value of its own, so also one that is not set yet is found.
pub fn keys(burst: &Burst) -> HashMap<&'static str, &'static str> {
    let reason = |row: &'static Parameter| {
        let mut tried = burst.clone();
        if tried.get(row.name).ok()? == row.default {
            tried.set(row.name, other_value(row)?).ok()?;
        }
        let idle = tried.idle_keys().find(|idle| idle.keys.contains(&row.name))?;
        Some((row.name, idle.reason))
    };
    Burst::parameters().iter().filter_map(reason).collect()
}

/// The first burst whose idle keys a warning tells of, if any, and the reason with that burst's name.
pub fn place(warning: &str, project: &Project) -> (Option<KeyPath>, String) {
    let tree = project.tree();
    for (name, effect) in project.scene().effects() {
        for (index, burst) in effect.iter().enumerate() {
            let path = KeyPath::effect(name).index(index);
            let told = burst.idle_keys().find(|idle| warning.ends_with(&idle.to_string()));
            if let Some(idle) = told.filter(|_| tree.has(&path)) {
                let words = format!("{}: {}", lanes::label(tree, &path), idle.reason);
                return (Some(path), words);
            }
        }
    }
    (None, warning.into())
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
