//! Writes the reference of a parameter table as Markdown, for `docs/scenes.md`.

use std::fmt::Write;

use super::tables;
use crate::effect::parameters::{Choice, Kind, Limits, Parameter};

/// Up to this many words are explained in their row. More get a table of their own.
const FEW_WORDS: usize = 4;

/// A table of the rows, and then a section for each row that needs one.
pub(super) fn markdown(rows: &[Parameter]) -> String {
    let mut text = String::from("| Key | Default | Takes | Meaning |\n|---|---|---|---|\n");
    let mut sections = String::new();
    for row in rows {
        let default = match tables::write(&row.default, &row.kind) {
            _ if row.required => "*required*".into(),
            Some(value) => format!("`{value}`"),
            None => "none".into(),
        };
        let mut meaning = row.help.to_owned();
        let mut kind = row.kind.to_string();
        let section = match &row.kind {
            Kind::Word(words) if words.len() <= FEW_WORDS => {
                meaning.extend(words.iter().map(|Choice { word, help }| format!(" `\"{word}\"`: {help}")));
                None
            }
            Kind::Word(words) => {
                let lines = words.iter().map(|Choice { word, help }| format!("| `\"{word}\"` | {help} |\n"));
                Some(format!("| Word | Meaning |\n|---|---|\n{}", String::from_iter(lines)))
            }
            Kind::Curve => {
                kind = format!("[{kind}](#curves)");
                None
            }
            other => nested(other).map(markdown),
        };
        if let Some(section) = section {
            kind = format!("[{kind}](#{})", row.name);
            write!(sections, "\n### `{}`\n\n{section}", row.name).unwrap();
        }
        let takes = [Some(kind), numbers(row), row.unit.map(|unit| format!("in {unit}"))];
        let takes = Vec::from_iter(takes.into_iter().flatten()).join(", ");
        writeln!(text, "| `{}` | {default} | {takes} | {meaning} |", row.name).unwrap();
    }
    text + &sections
}

/// The rows of a table, or of each table of a list.
pub(super) fn nested(kind: &Kind) -> Option<&'static [Parameter]> {
    match kind {
        Kind::Table(rows) => Some(rows),
        Kind::List(item) => nested(item),
        _ => None,
    }
}

/// The limits, unless they are those of any number.
fn numbers(row: &Parameter) -> Option<String> {
    let Limits { min, max, excludes_min, allows_infinity, max_items } = row.limits;
    let span = match (min <= Limits::FINITE.min, max >= Limits::FINITE.max && row.kind != Kind::Whole) {
        (true, true) => None,
        (false, true) => Some(format!("{} or more", grouped(min))),
        _ if excludes_min => Some(format!("above {} and up to {}", grouped(min), grouped(max))),
        _ => Some(format!("{} to {}", grouped(min), grouped(max))),
    };
    let span = span.map(|span| if allows_infinity { span + " or `inf`" } else { span });
    let items = (max_items < usize::MAX).then(|| {
        format!("at most {max_items} {}", if row.kind == Kind::Effect { "bursts" } else { "of them" })
    });
    [items, span].into_iter().flatten().reduce(|items, span| format!("{items}, each {span}"))
}

fn grouped(number: f64) -> String {
    if number.abs() < 1000.0 {
        return number.to_string();
    }
    format!("{},{:03}", grouped((number / 1000.0).trunc()), number.abs() % 1000.0)
}
