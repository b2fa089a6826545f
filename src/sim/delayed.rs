//! The plays that wait for their time, soonest first.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use super::drops::MAX_DELAYED;
use super::series::{ALLOWANCE, Series};
use crate::effect::Burst;

/// How many of the bursts last delayed are kept, for further plays to share.
const RECENT: usize = 256;

#[derive(Debug)]
pub(super) struct Waiting {
    pub burst: Arc<Burst>,
    pub series: Series,
    /// The pool's time at the first play.
    pub due: f64,
    /// Its place among all that have waited.
    serial: u64,
}

#[derive(Debug, Default)]
pub(super) struct Delayed {
    queue: BinaryHeap<Waiting>,
    recent: VecDeque<Arc<Burst>>,
    serial: u64,
}

impl Delayed {
    #[cfg(feature = "scene")]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Makes a series ready to wait, at the pool's time `now`.
    pub fn enlist(&mut self, burst: &Burst, series: Series, now: f64) -> Waiting {
        let burst = self.recent.iter().find(|known| ***known == *burst).cloned().unwrap_or_else(|| {
            let burst = Arc::new(burst.clone());
            self.recent.truncate(RECENT - 1);
            self.recent.push_front(burst.clone());
            burst
        });
        self.serial += 1;
        Waiting { burst, series, due: now - series.age, serial: self.serial }
    }

    /// Returns false if there is no room.
    pub fn push(&mut self, waiting: Waiting) -> bool {
        (self.queue.len() < MAX_DELAYED).then(|| self.queue.push(waiting)).is_some()
    }

    /// Moves those whose time has come to `due`: tick by tick, and within a tick in the order that they were asked for.
    pub fn take_due(&mut self, now: f64, due: &mut Vec<Waiting>) {
        while self.queue.peek().is_some_and(|next| now - next.due + ALLOWANCE >= 0.0) {
            due.extend(self.queue.pop());
        }
        due.sort_unstable_by_key(|waiting| ((waiting.due - ALLOWANCE).ceil() as i64, waiting.serial));
    }
}

/// The soonest is the greatest, which a heap gives first.
impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        other.due.total_cmp(&self.due)
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}
