//! The limits past which a pool drops particles, and its counts of those.

use std::fmt;

use super::handle::MAX_RUNNING;

/// The most kinds alive at once: the rows of the smallest texture that a device may offer.
pub(super) const MAX_KINDS: usize = 2048;
/// The most series that may wait. An emitter adds one for each delayed burst, in each frame that it plays in.
pub(super) const MAX_DELAYED: usize = 1 << 21;
/// Past this many waiting commands, spawns that need another are dropped. A backlog is shortened long before.
pub(super) const MAX_COMMANDS: usize = 8192;
/// The most waiting spawns: as many as any device can bind.
pub(crate) const MAX_SPAWNS: usize = 1 << 20;
/// Past this many waiting directives, the oldest commands are merged.
pub(crate) const MAX_DIRECTIVES: usize = 1 << 18;

/// The limit that dropped particles, for [`Pool::dropped_by`](super::Pool::dropped_by). It displays as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropCause {
    /// The pool was full.
    Capacity,
    /// Too many particles were spawned and died within one step.
    Work,
    /// The burst or the play had a value that is nonsense.
    Invalid,
    /// Too many different bursts were alive in the pool.
    Kinds,
    /// Too many plays were waiting out a delay.
    Delayed,
    /// A compute pool had queued too many plays since a view last showed it.
    Queue,
    /// Too many effects were running in the pool to start another.
    Running,
}

impl DropCause {
    /// Every cause.
    pub const ALL: &'static [Self] =
        &[Self::Capacity, Self::Work, Self::Invalid, Self::Kinds, Self::Delayed, Self::Queue, Self::Running];
    /// Those that only a simulator can find, which come first.
    pub(crate) const ON_DEVICE: usize = 2;
}

impl fmt::Display for DropCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Capacity => write!(f, "the pool's `capacity` is too small"),
            Self::Work => write!(f, "too many were spawned and died within one step"),
            Self::Invalid => write!(f, "their burst or play is invalid"),
            Self::Kinds => write!(f, "a pool may have at most {MAX_KINDS} different bursts alive"),
            Self::Delayed => write!(f, "at most {MAX_DELAYED} plays may wait out a `delay` in a pool"),
            Self::Running => write!(f, "at most {MAX_RUNNING} effects may run in a pool"),
            Self::Queue => {
                write!(f, "a compute pool may queue at most {MAX_SPAWNS} plays and {MAX_COMMANDS} steps")
            }
        }
    }
}

/// A count of particles for each cause.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drops([u64; DropCause::ALL.len()]);

impl Drops {
    pub fn add(&mut self, cause: DropCause, particles: u64) {
        self.0[cause as usize] = self.get(cause).saturating_add(particles);
    }

    pub fn get(&self, cause: DropCause) -> u64 {
        self.0[cause as usize]
    }
}
