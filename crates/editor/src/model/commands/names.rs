//! The names of effects and pools, and the keys that use them.

use emberlight::parameters::{Kind, Parameter};
use emberlight::presets;

use crate::model::{KeyPath, Result, Tree};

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
pub(super) fn uses(tree: &Tree, named: &KeyPath) -> Vec<KeyPath> {
    let mut keys = tree.find(if named.effect_name().is_some() { names_an_effect } else { names_a_pool });
    keys.retain(|key| tree.text(key) == named.name());
    keys
}

/// `stem`, with a number if that is taken.
pub(super) fn free_name(tree: &Tree, table: &KeyPath, stem: &str) -> String {
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let is_free =
        |name: &String| !tree.has(&table.key(name)) && presets::ALL.iter().all(|(it, _)| it != name);
    names.find(is_free).unwrap_or_default()
}

pub(super) fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}
