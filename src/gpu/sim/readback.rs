//! Reads a compute pool's counters back without waiting for the device.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Weak};

use super::device::Context;
use super::{compat, wgpu};
use crate::shaders::Counters;
use crate::sim::{Counts, DropCause};

pub(super) const COUNTERS_BYTES: u64 = size_of::<Counters>() as u64;

/// A staging buffer for the counters, and what its last copy said.
#[derive(Debug)]
pub(super) struct Readback {
    buffer: wgpu::Buffer,
    counts: Weak<Counts>,
    pending: AtomicBool,
    /// The particles that had been spawned when the last copy to arrive was made, less those then alive.
    gone: AtomicU64,
    /// The device's counts, which start again with each set of buffers.
    dropped: [AtomicU64; DropCause::ON_DEVICE],
}

/// Frees the buffer for another copy, whether this one arrives or its encoder is never submitted.
struct Pending(Arc<Readback>);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.pending.store(false, Release);
    }
}

impl Readback {
    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web, where wgpu keeps to one thread")]
    pub fn new(context: &Context, counts: &Arc<Counts>) -> Arc<Self> {
        Arc::new(Self {
            buffer: context.buffer("readback", COUNTERS_BYTES, wgpu::BufferUsages::MAP_READ),
            counts: Arc::downgrade(counts),
            pending: AtomicBool::new(false),
            gone: AtomicU64::new(0),
            dropped: Default::default(),
        })
    }

    pub fn gone(&self) -> u64 {
        self.gone.load(Relaxed)
    }

    /// Asks for a copy. Returns false if the last one is still on its way.
    pub fn request(
        self: &Arc<Self>,
        encoder: &mut wgpu::CommandEncoder,
        counters: &wgpu::Buffer,
        spawned: u64,
    ) -> bool {
        if self.pending.swap(true, Acquire) {
            return false;
        }
        let pending = Pending(self.clone());
        encoder.copy_buffer_to_buffer(counters, 0, &self.buffer, 0, COUNTERS_BYTES);
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., move |mapped| {
            let pending = pending;
            if mapped.is_ok() {
                pending.0.receive(spawned);
            }
        });
        true
    }

    fn receive(&self, spawned: u64) {
        let read = |bytes: wgpu::BufferView| bytemuck::pod_read_unaligned::<Counters>(&bytes);
        let Some(counters) = compat::mapped(&self.buffer).map(read) else { return };
        self.buffer.unmap();
        self.gone.store(spawned.wrapping_sub(counters.live.into()), Relaxed);
        let Some(counts) = self.counts.upgrade() else { return };
        counts.live.store(counters.live, Relaxed);
        for (([low, high], known), total) in
            counters.dropped.into_iter().zip(&self.dropped).zip(&counts.dropped)
        {
            let dropped = u64::from(high) << 32 | u64::from(low);
            total.fetch_add(dropped.wrapping_sub(known.swap(dropped, Relaxed)), Relaxed);
        }
    }
}
