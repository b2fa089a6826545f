//! Gives a compute pool its orders back when the encoder that took them is never submitted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::wgpu;
use crate::sim::CommandList;

/// A copy of the orders last taken from a pool.
#[derive(Debug, Default)]
pub(super) struct Receipt {
    taken: CommandList,
    /// Counts from 1.
    number: u64,
    /// The number of the latest receipt whose encoder was dropped.
    void: Arc<AtomicU64>,
}

impl Receipt {
    /// Notes that `encoder` is about to carry out these orders.
    pub fn issue(&mut self, waiting: &CommandList, encoder: &wgpu::CommandEncoder) {
        self.taken.copy_from(waiting);
        self.number += 1;
        let stub = Stub { number: self.number, void: self.void.clone() };
        encoder.on_submitted_work_done(|| stub.honour());
    }

    /// Puts the orders back at the head of the queue, if their encoder has been dropped.
    pub fn refund(&mut self, waiting: &mut CommandList) {
        if self.void.swap(0, Relaxed) == self.number {
            waiting.requeue(&mut self.taken);
        }
    }
}

/// Travels with the encoder, and voids its receipt unless the work gets done.
struct Stub {
    number: u64,
    void: Arc<AtomicU64>,
}

impl Stub {
    fn honour(mut self) {
        self.number = 0;
    }
}

impl Drop for Stub {
    fn drop(&mut self) {
        self.void.fetch_max(self.number, Relaxed);
    }
}
