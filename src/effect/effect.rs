//! An effect: bursts that play together.

use std::ops::Deref;
use std::sync::Arc;

use super::Burst;
use crate::error::{Error, Result};

/// One or more bursts, known to be valid and cheap to clone. It derefs to `[Burst]`.
///
/// ```
/// use emberlight::{Burst, Effect};
///
/// let error = Effect::new([Burst::new(10).with_speed(6.0, 2.0)]).unwrap_err();
/// assert_eq!(error.to_string(), "`speed` is inverted: 6 is above 2");
/// ```
#[derive(Clone, Debug)]
pub struct Effect(Bursts);

#[derive(Clone, Debug)]
enum Bursts {
    Preset(&'static [Burst]),
    Shared(Arc<[Burst]>),
}

impl Effect {
    /// The most bursts in an effect.
    pub const MAX_BURSTS: usize = 256;

    /// Checks the bursts, and names the first value that is wrong.
    pub fn new(bursts: impl IntoIterator<Item = Burst>) -> Result<Self> {
        let bursts: Arc<[Burst]> = bursts.into_iter().take(Self::MAX_BURSTS + 1).collect();
        if bursts.len() > Self::MAX_BURSTS {
            return Err(Error::invalid("effect", format!("may have at most {} bursts", Self::MAX_BURSTS)));
        }
        bursts.iter().try_for_each(Burst::validate)?;
        Ok(Self(Bursts::Shared(bursts)))
    }

    pub(super) const fn preset(bursts: &'static [Burst]) -> Self {
        Self(Bursts::Preset(bursts))
    }
}

impl Deref for Effect {
    type Target = [Burst];

    fn deref(&self) -> &[Burst] {
        match &self.0 {
            Bursts::Preset(bursts) => bursts,
            Bursts::Shared(bursts) => bursts,
        }
    }
}

impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq::<[Burst]>(&**self, &**other) || **self == **other
    }
}
