//! Reads a compute pool's counters and events back without waiting for the device.

use std::mem::offset_of;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use super::device::{Context, Staging};
use super::wgpu;
use crate::shaders::Counters;
use crate::sim::events::{EventList, EventRecord, MAX_WAITING_EVENTS};
use crate::sim::{Counts, DropCause};

const COUNTERS_BYTES: u64 = size_of::<Counters>() as u64;
/// Those of the counters, and of the events that follow them.
pub(super) const WITH_EVENTS_BYTES: u64 =
    COUNTERS_BYTES + (MAX_WAITING_EVENTS * size_of::<EventRecord>()) as u64;

#[derive(Debug)]
pub(super) struct Readback {
    counters: Staging,
    /// It is made for the first burst that reports any.
    events: Option<Staging>,
    arrived: Arc<Arrived>,
}

/// What the last copy of the counters said.
#[derive(Debug, Default)]
struct Arrived {
    counts: Weak<Counts>,
    /// The particles that had been spawned when it was made, less those then alive.
    gone: AtomicU64,
    /// The device's counts, which start again with each set of buffers.
    dropped: [AtomicU64; DropCause::ON_DEVICE],
}

impl Readback {
    pub fn new(context: &Context, counts: &Arc<Counts>) -> Self {
        Self {
            counters: Staging::new(context, "readback", COUNTERS_BYTES),
            events: None,
            arrived: Arc::new(Arrived { counts: Arc::downgrade(counts), ..Arrived::default() }),
        }
    }

    pub fn gone(&self) -> u64 {
        self.arrived.gone.load(Relaxed)
    }

    /// Asks for a copy of the counts. Returns false if the last one is still on its way.
    pub fn request_counts(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        counters: &wgpu::Buffer,
        spawned: u64,
    ) -> bool {
        let arrived = self.arrived.clone();
        self.counters.request(
            encoder,
            |encoder, copy| encoder.copy_buffer_to_buffer(counters, 0, copy, 0, COUNTERS_BYTES),
            move |bytes| arrived.receive(bytemuck::pod_read_unaligned(bytes), spawned),
        )
    }

    /// Moves the device's events to `list`. While the last are still on their way it returns false, and they wait there.
    pub fn request_events(
        &mut self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        counters: &wgpu::Buffer,
        list: Arc<EventList>,
    ) -> bool {
        let copy = |encoder: &mut wgpu::CommandEncoder, copy: &wgpu::Buffer| {
            encoder.copy_buffer_to_buffer(counters, 0, copy, 0, WITH_EVENTS_BYTES);
            encoder.clear_buffer(counters, offset_of!(Counters, event_count) as u64, Some(4));
        };
        let receive = move |bytes: &[u8]| {
            let (counters, records) = bytes.split_at(size_of::<Counters>());
            let count = bytemuck::pod_read_unaligned::<Counters>(counters).event_count as usize;
            list.extend(
                records.chunks_exact(size_of::<EventRecord>()).map(bytemuck::pod_read_unaligned),
                count,
            );
        };
        let staging = self.events.get_or_insert_with(|| Staging::new(context, "events", WITH_EVENTS_BYTES));
        staging.request(encoder, copy, receive)
    }
}

impl Arrived {
    fn receive(&self, counters: Counters, spawned: u64) {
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
