//! Tells when an encoder that work was recorded on is dropped, and never submitted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::wgpu;

#[derive(Debug, Default)]
pub(crate) struct Submissions {
    /// Counts from 1.
    serial: u64,
    /// The latest serial whose encoder was dropped.
    dropped: Arc<AtomicU64>,
}

impl Submissions {
    pub fn track(&mut self, encoder: &wgpu::CommandEncoder) {
        self.serial += 1;
        let guard = DropGuard { serial: self.serial, dropped: self.dropped.clone() };
        encoder.on_submitted_work_done(|| guard.disarm());
    }

    /// If any encoder has been dropped since the last call, whether the last one to be tracked has.
    pub fn take_dropped(&mut self) -> Option<bool> {
        let dropped = self.dropped.swap(0, Relaxed);
        (dropped > 0).then_some(dropped == self.serial)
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
