//! What a tool is told of keys that do nothing.

use std::fmt;

/// Keys that do nothing beside a burst's other keys, from [`Burst::idle_keys`](crate::Burst::idle_keys).
///
/// The texts are lines of Markdown for a user, and a later version may word them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct IdleKeys {
    /// Their [names](super::Parameter::name), though the burst may set only some of them. There are none if
    /// the burst as a whole will not look as meant, as when it lacks a key.
    pub keys: &'static [&'static str],
    /// What is wrong.
    pub reason: &'static str,
    /// What to do about it in a scene file.
    pub advice: Option<&'static str>,
}

/// Writes the reason, and then any advice.
impl fmt::Display for IdleKeys {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.reason)?;
        self.advice.map_or(Ok(()), |advice| write!(out, ": {advice}"))
    }
}
