//! Reads a count back without waiting for the device.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::context::Context;
use super::{compat, wgpu};

/// Room for the widest texel.
const BYTES: u64 = 16;

/// The first word of the last copy to have arrived from the device.
#[derive(Debug)]
pub(crate) struct LateCount(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    buffer: wgpu::Buffer,
    is_pending: AtomicBool,
    /// Whether `count`, and any pending copy, are from before the last reset.
    is_stale: AtomicBool,
    count: AtomicU32,
}

/// Frees the buffer for another copy, whether this one arrives or its encoder is never submitted.
struct Pending(Arc<Shared>);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.is_pending.store(false, Release);
    }
}

impl LateCount {
    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web, where wgpu keeps to one thread")]
    pub fn new(context: &Context) -> Self {
        Self(Arc::new(Shared {
            buffer: context.buffer("count", BYTES, wgpu::BufferUsages::MAP_READ),
            is_pending: AtomicBool::new(false),
            is_stale: AtomicBool::new(false),
            count: AtomicU32::new(0),
        }))
    }

    pub fn get(&self) -> u32 {
        if self.0.is_stale.load(Relaxed) { 0 } else { self.0.count.load(Relaxed) }
    }

    /// For a frame in which the device counts nothing.
    pub fn reset(&self) {
        self.0.is_stale.store(true, Relaxed);
    }

    /// Has `copy` record a copy into the buffer that it is given, unless the last is still on its way.
    pub fn request(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) {
        if self.0.is_pending.swap(true, Acquire) {
            return;
        }
        if self.0.is_stale.swap(false, Relaxed) {
            self.0.count.store(0, Relaxed);
        }
        let pending = Pending(self.0.clone());
        copy(encoder, &self.0.buffer);
        encoder.map_buffer_on_submit(&self.0.buffer, wgpu::MapMode::Read, .., move |mapped| {
            let pending = pending;
            if mapped.is_ok() {
                pending.0.receive();
            }
        });
    }
}

impl Shared {
    fn receive(&self) {
        let read = |bytes: wgpu::BufferView| bytemuck::pod_read_unaligned(&bytes[..size_of::<u32>()]);
        let Some(count) = compat::mapped(&self.buffer).map(read) else { return };
        self.buffer.unmap();
        self.count.store(count, Relaxed);
    }
}
