//! The plays that wait for their time, soonest first.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use super::drops::MAX_DELAYED;
use super::series::{ALLOWANCE, Series};
use crate::effect::Burst;

/// How many of the bursts last delayed are kept, for further plays to share.
const RECENT: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Waiting {
    pub burst: Arc<Burst>,
    pub series: Series,
    /// The pool's time at the first play.
    pub due: f64,
    /// Its place among all that have waited.
    serial: u64,
}

impl Waiting {
    pub fn particles(&self) -> u64 {
        self.series.particles(&self.burst)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Delayed {
    /// Those of emitters, and then the single plays.
    queues: [BinaryHeap<Waiting>; 2],
    recent: VecDeque<Arc<Burst>>,
    serial: u64,
    /// How many of them have physics of their own.
    steering: usize,
}

impl Delayed {
    pub fn steers(&self) -> bool {
        self.steering > 0
    }

    #[cfg(feature = "scene")]
    pub fn is_empty(&self) -> bool {
        self.queues.iter().all(BinaryHeap::is_empty)
    }

    pub fn next_single(&self) -> Option<&Waiting> {
        self.queues[1].peek()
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
        let has_room = self.queues.iter().map(BinaryHeap::len).sum::<usize>() < MAX_DELAYED;
        self.steering += usize::from(has_room && waiting.burst.family().steers);
        has_room.then(|| self.queues[usize::from(waiting.series.is_single)].push(waiting)).is_some()
    }

    /// Moves those whose time has come to `due`: tick by tick, and within a tick in the order that
    /// they were asked for. A longer delay was asked for sooner, even if a prewarm has enlisted it later.
    pub fn take_due(&mut self, now: f64, due: &mut Vec<Waiting>) {
        for queue in &mut self.queues {
            while let Some(next) = queue.peek().filter(|next| now - next.due + ALLOWANCE >= 0.0) {
                self.steering -= usize::from(next.burst.family().steers);
                due.extend(queue.pop());
            }
        }
        due.sort_unstable_by_key(|it| {
            ((it.due - ALLOWANCE).ceil() as i64, Reverse(it.burst.delay.min.max(0.0).to_bits()), it.serial)
        });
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
