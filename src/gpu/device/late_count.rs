//! Reads a count back without waiting for the device.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::context::Context;
use super::staging::Staging;
use super::wgpu;

/// Room for the widest texel.
const BYTES: u64 = 16;

/// The first word of the last copy to have arrived from the device.
#[derive(Debug)]
pub(crate) struct LateCount {
    staging: Staging,
    /// Whether `count`, and any pending copy, are from before the last reset.
    is_stale: AtomicBool,
    count: Arc<AtomicU32>,
}

impl LateCount {
    pub fn new(context: &Context) -> Self {
        Self { staging: Staging::new(context, "count", BYTES), is_stale: false.into(), count: Arc::default() }
    }

    pub fn get(&self) -> u32 {
        if self.is_stale.load(Relaxed) { 0 } else { self.count.load(Relaxed) }
    }

    /// For a frame in which the device counts nothing.
    pub fn reset(&self) {
        self.is_stale.store(true, Relaxed);
    }

    /// Has `copy` record a copy into the buffer that it is given, unless the last is still on its way.
    pub fn request(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) {
        let count = self.count.clone();
        let receive = move |bytes: &[u8]| {
            count.store(bytemuck::pod_read_unaligned(&bytes[..size_of::<u32>()]), Relaxed)
        };
        if self.staging.request(encoder, copy, receive) && self.is_stale.swap(false, Relaxed) {
            self.count.store(0, Relaxed);
        }
    }
}
