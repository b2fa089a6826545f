//! A value of a parsed file that knows its key and its place, so that a mistake can name both.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, line_at};

/// How alike two names must be for one to be suggested in place of the other.
const NEAR_MISS: f64 = 0.5;
/// A message quotes at most this many characters of a name or value.
const LONGEST_QUOTE: usize = 60;
/// A message lists at most this many names.
const LONGEST_LIST: usize = 32;
/// An example of a table shows this many of its keys.
const KEYS_IN_A_HINT: usize = 2;

pub(super) type Read<T> = Result<T, Mistake>;

/// An error, and the byte of the text that it is about.
#[derive(Debug)]
pub(super) struct Mistake {
    pub offset: usize,
    pub cause: Error,
}

impl Mistake {
    /// The error at its line of `text`, which is the file at `path`.
    pub fn in_file(self, path: &Path, text: &str) -> Error {
        self.cause.in_file(path, Some(line_at(text, self.offset)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<'a> {
    /// The key that holds it, or holds the list that it is in.
    pub key: &'static str,
    pub value: &'a DeValue<'a>,
    pub offset: usize,
}

impl<'a> Node<'a> {
    pub fn new(key: &'static str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { key, value: value.get_ref(), offset: value.span().start }
    }

    pub fn get(self, key: &'static str) -> Option<Self> {
        self.value.get(key).map(|value| Self::new(key, value))
    }

    /// The value of a key, or failing that this table: the nearest place to point at.
    pub fn at(self, key: &'static str) -> Self {
        self.get(key).unwrap_or(Self { key, ..self })
    }

    /// The items of a list. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.value.as_array().into_iter().flatten().map(move |item| Self::new(self.key, item))
    }

    /// The names and values of a table, in the file's order. Anything else has none.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = self.value.as_table().into_iter().flat_map(DeTable::iter);
        entries.map(move |(name, value)| (name.get_ref().as_ref(), Self::new(self.key, value)))
    }

    /// Reads each item of a list.
    pub fn list<T>(self, read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        match self.value {
            DeValue::Array(_) => self.items().map(read).collect(),
            DeValue::Table(_) => Err(self.expected("a list (write this header in [[double brackets]])")),
            _ => Err(self.expected("a list")),
        }
    }

    /// Refuses anything but a table whose keys are all `known`.
    pub fn check_keys(self, known: impl Iterator<Item = &'static str> + Clone) -> Read<()> {
        if !self.value.is_table() {
            let keys = Vec::from_iter(known.take(KEYS_IN_A_HINT).map(|key| format!("{key} = ...")));
            return Err(self.expected(&format!("a table, such as {{ {} }}", keys.join(", "))));
        }
        match self.entries().find(|&(name, _)| !known.clone().any(|known| known == name)) {
            Some((name, value)) => Err(value.unknown("key", name, known)),
            None => Ok(()),
        }
    }

    /// The mistake of a table that lacks a key.
    pub fn missing(self, key: &'static str) -> Mistake {
        self.at(key).invalid("is missing")
    }

    pub fn mistake(self, cause: Error) -> Mistake {
        Mistake { offset: self.offset, cause }
    }

    pub fn invalid(self, problem: impl Into<String>) -> Mistake {
        self.mistake(Error::invalid(self.key, problem))
    }

    /// The mistake of not being `what`.
    pub fn expected(self, what: &str) -> Mistake {
        let found = match self.value {
            DeValue::String(text) => format!("the text {}", quoted(text)),
            DeValue::Integer(number) => shortened(&number.to_string()),
            DeValue::Float(number) => shortened(number.as_str()),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Datetime(_) => "a date or time".into(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".into(),
        };
        self.invalid(format!("must be {what}, not {found}"))
    }

    /// Places an error at the key of this table that it names.
    pub fn blame(self, cause: Error) -> Mistake {
        match cause {
            Error::Invalid { name, .. } => self.at(name).mistake(cause),
            _ => self.mistake(cause),
        }
    }

    /// The mistake of naming a `kind` of thing that is none of `known`.
    pub fn unknown<'k>(self, kind: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> Mistake {
        self.mistake(unknown(kind, name, known))
    }
}

/// Says that `name` is none of `known`, and suggests the nearest of them or lists them.
pub(super) fn unknown<'k>(kind: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> Error {
    let (typed, known) = (shortened(name).to_lowercase(), Vec::from_iter(known));
    let scored = known.iter().map(|other| (likeness(&typed, &shortened(other).to_lowercase()), other));
    let hint = match scored.min_by(|a, b| b.0.total_cmp(&a.0)) {
        Some((likeness, other)) if likeness > NEAR_MISS => format!("did you mean {}?", quoted(other)),
        Some(_) => {
            let listed = known.iter().copied().take(LONGEST_LIST).map(quoted);
            let rest =
                (known.len() > LONGEST_LIST).then(|| format!("and {} more", known.len() - LONGEST_LIST));
            format!("expected one of {}", Vec::from_iter(listed.chain(rest)).join(", "))
        }
        None => "none is defined".into(),
    };
    Error::Malformed(format!("unknown {kind} {}; {hint}", quoted(name)))
}

/// From 0 to 1. A name that begins the other, as `life` does `lifetime`, is at least a near miss.
fn likeness(a: &str, b: &str) -> f64 {
    let likeness = strsim::normalized_damerau_levenshtein(a, b);
    let begins = a.len().min(b.len()) >= 3 && (a.starts_with(b) || b.starts_with(a));
    if begins { likeness.max(NEAR_MISS + likeness / 10.0) } else { likeness }
}

/// A user's text, safe to show in a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let escape =
        |c| if matches!(c, '"' | '\'' | '\\') { c.to_string() } else { c.escape_debug().to_string() };
    format!("`{}`", String::from_iter(shortened(text).chars().map(escape)))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
