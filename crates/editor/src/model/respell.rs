//! Changes TOML values in the manner in which they were written.

use emberlight::Color;
use toml_edit::{Array, Decor, InlineTable, Key, RawString, Value};

/// Makes `old` say what `new` does. The parts that already do keep their spelling, such as `2.0` or `"#FFF"`.
pub(super) fn replace(old: &mut Value, mut new: Value) {
    match (&mut *old, &new) {
        (Value::Array(old), Value::Array(new)) => replace_items(old, new),
        (Value::InlineTable(old), Value::InlineTable(new))
            if old.len() == new.len() && new.iter().all(|(key, _)| old.contains_key(key)) =>
        {
            old.iter_mut().for_each(|(key, old)| replace(old, new[key.get()].clone()));
        }
        (old, new) if means_the_same(old, new) => {}
        _ => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

/// The items that the two lists end with are paired, so one that comes or goes moves no comment.
fn replace_items(old: &mut Array, new: &Array) {
    let (olds, news) = (Vec::from_iter(old.iter()), Vec::from_iter(new.iter()));
    let same = |(a, b): &(&&Value, &&Value)| means_the_same(a, b);
    let start = olds.iter().zip(&news).take_while(same).count();
    let end = olds[start..].iter().rev().zip(news[start..].iter().rev()).take_while(same).count();
    let paired = old.len().min(new.len()) - end;
    old.iter_mut().zip(new).take(paired).for_each(|(old, new)| replace(old, new.clone()));
    while old.len() > new.len() {
        remove(old, paired);
    }
    for (index, mut value) in new.iter().cloned().enumerate().skip(paired).take(new.len() - old.len()) {
        value.decor_mut().clear();
        let Some(next) = old.get_mut(index) else {
            push(old, value);
            continue;
        };
        let before = text(next.decor().prefix()).to_owned();
        next.decor_mut().set_prefix(before.rfind('\n').map_or(" ", |start| &before[start..]));
        old.insert_formatted(index, value.decorated(before, ""));
    }
}

fn means_the_same(a: &Value, b: &Value) -> bool {
    if let (Value::Array(a), Value::Array(b)) = (a, b) {
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| means_the_same(a, b));
    }
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    let color = |text: &str| text.parse::<Color>().ok().filter(|_| text.starts_with('#'));
    match (a.as_str(), b.as_str()) {
        (Some(a), Some(b)) => a == b || color(a).is_some() && color(a) == color(b),
        _ => number(a).is_some() && number(a) == number(b) || a.is_bool() && a.as_bool() == b.as_bool(),
    }
}

/// Adds a key. In a table of several lines, it gets a line of its own.
pub(super) fn insert(table: &mut InlineTable, key: &str, mut value: Value) {
    let last = table.iter().last().and_then(|(key, _)| table.key(key));
    let Some(indent) = last.and_then(|key| line_start(key.leaf_decor().prefix())) else {
        table.insert(key, value);
        return tidy(table);
    };
    let trailing = table.trailing().clone();
    let (comment, end) = take_ending(table.iter_mut().last().map(|(_, last)| last), &trailing);
    value.decor_mut().set_suffix("");
    table.insert_formatted(&Key::new(key).with_leaf_decor(Decor::new(comment + &indent, " ")), value);
    table.set_trailing(end);
}

/// Removes a key. As in an array, what stands before it stays.
pub(super) fn remove_key(table: &mut InlineTable, key: &str) {
    let next = table.iter().map(|(name, _)| name).skip_while(|&name| name != key).nth(1).map(String::from);
    let Some((key, value)) = table.remove_entry(key) else { return };
    let before = text(key.leaf_decor().prefix());
    if let Some(mut next) = next.and_then(|next| table.key_mut(&next)) {
        let prefix = joined(before, text(next.leaf_decor().prefix()));
        prefix.into_iter().for_each(|prefix| next.leaf_decor_mut().set_prefix(prefix));
    } else if let Some(end) =
        joined(before, &[text(value.decor().suffix()), text(Some(table.trailing()))].concat())
    {
        table.set_trailing(end);
    }
    tidy(table);
}

/// Evens the spaces of a table on one line, after a key has come or gone.
fn tidy(table: &mut InlineTable) {
    let mut bare = table.clone();
    bare.decor_mut().clear();
    if !bare.to_string().contains('\n') {
        table.fmt();
        table.set_trailing("");
    }
}

/// Adds an item, on a line of its own if the last one has one.
pub(super) fn push(array: &mut Array, mut value: Value) {
    let Some(indent) = array.iter().last().and_then(|last| line_start(last.decor().prefix())) else {
        return array.push(value);
    };
    let trailing = array.trailing().clone();
    let (comment, end) = take_ending(array.iter_mut().last(), &trailing);
    value.decor_mut().set_prefix(comment + &indent);
    array.push_formatted(value);
    array.set_trailing(end);
}

/// Removes an item. What stands before it ends the line above, and stays.
pub(super) fn remove(array: &mut Array, index: usize) {
    let removed = array.remove(index);
    let before = text(removed.decor().prefix());
    if let Some(next) = array.get_mut(index) {
        let prefix = joined(before, text(next.decor().prefix())).unwrap_or(before.into());
        next.decor_mut().set_prefix(prefix);
    } else if let Some(end) =
        joined(before, &[text(removed.decor().suffix()), text(Some(array.trailing()))].concat())
    {
        array.set_trailing(end);
    }
}

/// Takes what follows the last item: its comment, and the line break before the closing bracket.
fn take_ending(last: Option<&mut Value>, trailing: &RawString) -> (String, String) {
    let mut comment = String::new();
    if let Some(last) = last {
        comment += text(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    comment += text(Some(trailing));
    let end = comment.split_off(comment.rfind('\n').unwrap_or(0));
    (comment, end)
}

/// What stands around an item, without the item's own line. `None` if it has none.
fn joined(before: &str, after: &str) -> Option<String> {
    Some(format!("{}{}", &before[..before.rfind('\n')?], &after[after.find('\n')?..]))
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The last line break of a prefix, with the indentation after it.
fn line_start(prefix: Option<&RawString>) -> Option<String> {
    text(prefix).rfind('\n').map(|start| text(prefix)[start..].into())
}
