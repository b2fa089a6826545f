//! The way to a value in a file.

use emberlight::Scene;
use emberlight::parameters::{Kind, Parameter};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

/// The keys and indices that lead to a value, such as `effects.fire[0].life`. The default is the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct KeyPath(pub(super) Vec<Step>);

impl KeyPath {
    /// A key of the top level.
    pub fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    /// The list of an effect's bursts.
    pub fn effect(name: &str) -> Self {
        Self::of("effects").key(name)
    }

    /// A key of this table.
    pub fn key(&self, key: &str) -> Self {
        Self([&self.0[..], &[Step::Key(key.into())]].concat())
    }

    /// An item of this list.
    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    /// The table or the list that holds it.
    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, steps)| Self(steps.into()))
    }

    /// Its last step, if that is an index.
    pub fn position(&self) -> Option<usize> {
        if let Some(&Step::Index(index)) = self.0.last() { Some(index) } else { None }
    }

    /// The key of the top level that it starts with.
    pub fn section(&self) -> Option<&str> {
        self.key_at(0)
    }

    /// The name of the effect or the pool that it is, or is in.
    pub fn name(&self) -> Option<&str> {
        self.key_at(1).filter(|_| matches!(self.section(), Some("effects" | "pools")))
    }

    /// The name of the effect that it is, or is in.
    pub fn effect_name(&self) -> Option<&str> {
        self.name().filter(|_| self.section() == Some("effects"))
    }

    /// Whether it is one burst.
    pub fn is_burst(&self) -> bool {
        self.effect_name().is_some() && self.0.len() == 3
    }

    /// Whether it is a whole effect or a named pool.
    pub fn is_named(&self) -> bool {
        self.name().is_some() && self.0.len() == 2
    }

    /// The row of the last key on the way that has one.
    pub fn row(&self) -> Option<&'static Parameter> {
        self.follow().map(|(row, _)| row)
    }

    /// The rows of the table that it leads to.
    pub fn rows(&self) -> &'static [Parameter] {
        match self.follow() {
            Some((_, Kind::Table(rows))) => rows,
            None if self.0.is_empty() => Scene::parameters(),
            _ => &[],
        }
    }

    fn key_at(&self, depth: usize) -> Option<&str> {
        if let Some(Step::Key(key)) = self.0.get(depth) { Some(key) } else { None }
    }

    fn follow(&self) -> Option<(&'static Parameter, &'static Kind)> {
        let find = |rows: &'static [Parameter], key: &str| {
            rows.iter().find(|row| row.name == key).map(|row| (row, &row.kind))
        };
        let first = find(Scene::parameters(), self.section()?)?;
        self.0[1..].iter().try_fold(first, |(row, kind), step| match (kind, step) {
            (Kind::Table(rows), Step::Key(key)) => find(rows, key),
            (Kind::Named(item), Step::Key(_)) | (Kind::List(item), Step::Index(_)) => Some((row, &**item)),
            _ => None,
        })
    }
}
