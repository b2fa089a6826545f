//! Gives a compute pool its commands back when the encoder that took them is never submitted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::wgpu;
use crate::sim::CommandList;

/// A copy of the commands last taken from a pool.
#[derive(Debug, Default)]
pub(super) struct InFlight {
    taken: CommandList,
    /// Counts from 1.
    serial: u64,
    /// The latest serial whose encoder was dropped.
    dropped: Arc<AtomicU64>,
}

impl InFlight {
    /// Notes that `encoder` is about to run these commands.
    pub fn track(&mut self, list: &CommandList, encoder: &wgpu::CommandEncoder) {
        self.taken.copy_from(list);
        self.serial += 1;
        let guard = DropGuard { serial: self.serial, dropped: self.dropped.clone() };
        encoder.on_submitted_work_done(|| guard.disarm());
    }

    /// Puts the commands back at the head of the queue, if their encoder has been dropped.
    pub fn requeue_if_dropped(&mut self, list: &mut CommandList) {
        if self.dropped.swap(0, Relaxed) == self.serial {
            list.requeue(&mut self.taken);
        }
    }
}

/// Travels with the encoder, and reports its serial as dropped unless the work gets done.
struct DropGuard {
    serial: u64,
    dropped: Arc<AtomicU64>,
}

impl DropGuard {
    fn disarm(mut self) {
        self.serial = 0;
    }
}

impl Drop for DropGuard {
    fn drop(&mut self) {
        self.dropped.fetch_max(self.serial, Relaxed);
    }
}
