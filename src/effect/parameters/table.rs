//! Types that are a table of parameters.

use super::field::Field;
use super::limits::Limits;
use super::parameter::{Kind, Parameter};
use super::value::Value;
use crate::error::{Error, Result};

/// Only this crate implements [`Parameters`], so that it can gain methods.
pub trait Sealed {}

/// A type whose parameters can be listed, and read and written by name.
pub trait Parameters: Clone + Sealed {
    /// Every parameter, by [group](super::Group).
    fn parameters() -> &'static [Parameter];

    /// The parameter of this name.
    fn parameter(name: &str) -> Result<&'static Parameter> {
        Self::parameters().iter().find(|row| row.name == name).ok_or_else(|| unknown(name))
    }

    /// A value with every parameter at its default.
    fn defaults() -> Self;

    /// The value of a parameter.
    fn get(&self, name: &str) -> Result<Value>;

    /// Changes a parameter, if its [`check`](Parameter::check) allows. On an error nothing changes.
    fn set(&mut self, name: &str, value: Value) -> Result<()>;

    /// Names the first parameter that is outside its limits, or that does not go with the others.
    fn validate(&self) -> Result<()>;
}

/// A value whose numbers have limits, such as any table of parameters.
pub(crate) trait Clamp: Clone {
    /// Clamps every number that is just outside its limits. Returns false if any nonsense is left.
    /// It allocates only for a broken rule between rows, or a bad gradient.
    fn clamp_in_place(&mut self) -> bool;

    /// A valid copy. `None` if this is nonsense.
    fn clamped(&self) -> Option<Self> {
        let mut copy = self.clone();
        copy.clamp_in_place().then_some(copy)
    }

    /// As [`clamped`](Self::clamped), with an error that names nonsense.
    fn try_clamped(&self) -> Result<Self>
    where
        Self: Parameters,
    {
        let mut copy = self.clone();
        if copy.clamp_in_place() { Ok(copy) } else { copy.validate().map(|()| copy) }
    }
}

pub(crate) fn unknown(name: &str) -> Error {
    Error::invalid("name", format!("must be that of a parameter, not {name:?}"))
}

/// A table can be a row of another.
impl<T: Parameters + Clamp> Field for T {
    fn kind() -> Kind {
        Kind::Table(T::parameters())
    }

    fn to_value(&self) -> Value {
        let entry = |row: &Parameter| Some((row.name, self.get(row.name).ok()?));
        Value::Table(T::parameters().iter().filter_map(entry).collect())
    }

    fn from_value(name: &'static str, value: Value, old: Option<&Self>) -> Result<Self> {
        let Value::Table(entries) = value else { return Err(Self::mismatch(name, &value)) };
        let mut table = old.cloned().unwrap_or_else(T::defaults);
        entries.into_iter().try_for_each(|(name, value)| table.set(name, value))?;
        Ok(table)
    }

    fn check(&self, _: &'static str, _: Limits) -> Result<()> {
        self.validate()
    }

    fn clamp_to(&mut self, _: Limits) -> bool {
        self.clamp_in_place()
    }
}
