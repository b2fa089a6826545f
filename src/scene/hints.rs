//! What to write in place of the mistakes that people often make.

use toml_writer::ToTomlKey;

use super::node::quoted;
use crate::easing::Easing;
use crate::effect::parameters::{Kind, Parameter, Parameters};
use crate::effect::{Burst, EmitterSettings, PoolSettings};
use crate::light::{Occluder, Portal, Vortex};

/// Keys of one table, and the key of another that does the nearest thing there.
const COUNTERPARTS: [(&str, &str); 4] =
    [("gravity", "acceleration"), ("wind", "acceleration"), ("acceleration", "gravity"), ("tint", "color")];

/// Keys of the top level that no table has. TOML gives one that is written after a table to that table.
const TOP_LEVEL: [&str; 8] =
    ["ticks", "background", "backdrop", "map", "camera", "bloom", "lighting", "emitters"];

/// More of them. In a burst, they are more likely meant for its particles.
const TOP_LEVEL_ART: [&str; 4] = ["backdrop_normals", "map_normals", "shadowless", "unlit"];

/// What other tools call playing again and again.
const LOOPS: [&str; 4] = ["loop", "looping", "loops", "repeat"];

/// What other tools call the keys of a burst.
const SYNONYMS: [(&[&str], &str); 9] = [
    (&["length", "target", "end"], "to"),
    (&["thickness"], "width"),
    (&["radius"], "size"),
    (&["image", "sprite", "sheet"], "texture"),
    (&["fps", "animation"], "flipbook"),
    (&["columns", "rows"], "frames"),
    (&["alpha", "opacity", "fade"], "gain"),
    (&["angular_velocity", "rotation_speed"], "spin"),
    (&["emission", "emissive"], "glow"),
];

/// The key that does here what another tool's does.
pub(super) fn foreign_key(key: &str, rows: &[Parameter]) -> Option<String> {
    if LOOPS.contains(&key) && [Burst::parameters(), EmitterSettings::parameters()].contains(&rows) {
        return Some(
            "is not a key: to repeat, write a `rate`, such as `rate = 0.1` for once in 10 ticks".into(),
        );
    }
    if ["size", "width", "height", "shape"].contains(&key) && rows == Occluder::parameters() {
        return Some("is not a key of an occluder: write a circle's `radius`, or any other shape's corners as `points`".into());
    }
    let (_, own) = SYNONYMS.iter().find(|(others, _)| others.contains(&key))?;
    (rows == Burst::parameters()).then(|| format!("is not a key of a burst: write `{own}`"))
}

/// Where a key belongs that is in the wrong table.
pub(super) fn misplaced_key(key: &str, rows: &[Parameter]) -> Option<String> {
    if TOP_LEVEL.contains(&key) || TOP_LEVEL_ART.contains(&key) && rows != Burst::parameters() {
        return Some("belongs to the top level: put it above the first `[table]`".into());
    }
    if rows == Portal::parameters() && Vortex::parameter(key).is_ok() {
        return Some(format!("belongs to the portal's vortex: write `vortex = {{ {key} = … }}`"));
    }
    let tables = [
        (Burst::parameters(), "a burst: put it under `[[effects.NAME]]`"),
        (PoolSettings::parameters(), "a pool: put it under `[pool]`"),
        (EmitterSettings::parameters(), "an emitter: put it under `[[emitters]]`"),
    ];
    let has = |rows: &[Parameter], name: &str| rows.iter().any(|row| row.name == name);
    tables.iter().find(|(table, _)| *table == rows)?;
    let (_, home) = tables.iter().find(|(table, _)| has(table, key))?;
    let counterpart = COUNTERPARTS.iter().find(|&&(typed, own)| typed == key && has(rows, own));
    let other_way = counterpart.map(|(_, own)| format!(", or write `{own}` here")).unwrap_or_default();
    Some(format!("belongs to {home}{other_way}"))
}

/// What is wrong with a value that does not suit its `row`, but would suit the `rival` that the row replaces.
pub(super) fn rival_key(row: &Parameter, rival: &Parameter) -> String {
    format!("must be a {}; for this value, write `{}` in its place", row.kind, rival.name)
}

/// What is wrong with a `word` in place of a table of these rows, if the table has a `mode`.
pub(super) fn bare_mode(key: &str, word: &str, rows: &[Parameter]) -> Option<String> {
    let Kind::Word(modes) = rows.iter().find(|row| row.name == "mode")?.kind else { return None };
    let mode = modes.iter().find(|mode| mode.word.eq_ignore_ascii_case(word)).or(modes.first())?.word;
    Some(format!("must be a table: write `{key} = {{ mode = \"{mode}\" }}`"))
}

/// What is wrong with an effect that is one table.
pub(super) fn single_brackets(effect: &str) -> String {
    let header = quoted(&format!("[[effects.{}]]", effect.to_toml_key()));
    format!("an effect is a list of bursts, so its header needs double brackets: write {header}")
}

/// How TOML spells the number at this byte of a text, if it lacks a digit beside its point.
pub(super) fn number_spelling(text: &str, offset: usize) -> Option<String> {
    let is_outside = |c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c);
    let (before, after) = text.split_at_checked(offset)?;
    let typed = [before.rsplit(is_outside).next()?, after.split(is_outside).next()?].concat();
    let (whole, fraction) = typed.split_once('.')?;
    let has_both =
        whole.ends_with(|c: char| c.is_ascii_digit()) && fraction.starts_with(|c: char| c.is_ascii_digit());
    typed
        .parse::<f64>()
        .ok()
        .filter(|number| !has_both && number.is_finite())
        .map(|number| format!("{number:?}"))
}

/// The easing that other tools call by this name, such as `quad-out` or `easeInOutSine`.
pub(super) fn easing_called(name: &str) -> Option<Easing> {
    let mut name = name.to_lowercase();
    name.retain(|c| c.is_ascii_alphabetic());
    let families =
        ["cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce", "quad", "ease"];
    let family = families.into_iter().find(|family| name.contains(family))?;
    let rest = name.replace(family, "");
    let end = match (rest.contains("in"), rest.contains("out")) {
        (true, true) => "in-out",
        (true, false) => "in",
        (false, true) => "out",
        (false, false) => return None,
    };
    format!("{}-{end}", family.replace("quad", "ease")).parse().ok()
}
