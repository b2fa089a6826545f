//! Reads bytes back without waiting for the device.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::context::Context;
use super::{compat, wgpu};

/// A buffer that can be mapped, with one copy on its way at a time.
#[derive(Debug)]
pub(crate) struct Staging {
    buffer: wgpu::Buffer,
    is_pending: Arc<AtomicBool>,
}

/// Frees the buffer for another copy, whether this one arrives or its encoder is never submitted.
struct Pending(Arc<AtomicBool>);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.store(false, Release);
    }
}

impl Staging {
    pub fn new(context: &Context, label: &'static str, bytes: u64) -> Self {
        Self {
            buffer: context.buffer(label, bytes, wgpu::BufferUsages::MAP_READ),
            is_pending: Arc::default(),
        }
    }

    /// Has `copy` record a copy into the buffer that it is given, and `receive` read that once it has arrived.
    /// Returns false, and calls neither, if the last one is still on its way.
    pub fn request(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        receive: impl FnOnce(&[u8]) + Send + 'static,
    ) -> bool {
        if self.is_pending.swap(true, Acquire) {
            return false;
        }
        let (buffer, pending) = (self.buffer.clone(), Pending(self.is_pending.clone()));
        copy(encoder, &self.buffer);
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., move |mapped| {
            let _pending = pending;
            if mapped.ok().and_then(|()| compat::mapped(&buffer)).map(|bytes| receive(&bytes)).is_some() {
                buffer.unmap();
            }
        });
        true
    }
}
