//! A compute pool's buffers, and the counts that come back from them.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Weak};

use glam::UVec2;

use super::context::Context;
use super::memo::Memo;
use super::pipeline::viewed;
use super::receipt::Receipt;
use super::source::{Lane, check_records, lane_usage};
use super::{compat, wgpu};
use crate::error::Result;
use crate::revision::Revision;
use crate::shaders::Counters;
use crate::sim::{BurstParams, Counts, Pool};
use crate::solids::Solids;

/// Slots beyond the capacity, for children to be born in while their dead parents are still read.
const HEADROOM: u32 = 65_536;
const HEADER_BYTES: u64 = size_of::<Counters>() as u64;

#[derive(Debug, Default)]
pub(super) struct DevicePools(BTreeMap<Revision, DevicePool>);

impl DevicePools {
    pub fn get(&self, pool: &Pool) -> Option<&DevicePool> {
        self.0.get(&pool.id)
    }

    /// The pool's buffers, which are made now if they have not been.
    pub fn open(&mut self, context: &Context, pool: &Pool, counts: &Arc<Counts>) -> &mut DevicePool {
        self.0.entry(pool.id).or_insert_with(|| DevicePool::new(context, pool.capacity, counts))
    }

    pub fn put_to_sleep(&mut self, pool: &Pool) {
        self.0.entry(pool.id).and_modify(|pool| pool.estimate = 0);
    }

    pub fn report(&mut self, pool: &Pool, encoder: &mut wgpu::CommandEncoder) {
        self.0.entry(pool.id).and_modify(|pool| pool.report(encoder));
    }

    /// Frees the buffers of pools that are gone.
    pub fn sweep(&mut self) {
        self.0.retain(|_, pool| pool.report.counts.strong_count() > 0);
    }

    pub fn check(context: &Context, pool: &Pool) -> Result<()> {
        check_records(context, "capacity", pool.capacity.into())?;
        pool.physics.solids().map_or(Ok(()), |solids| context.check_texture("walls", solids.size))
    }
}

#[derive(Debug)]
pub(super) struct DevicePool {
    pub lanes: [wgpu::Buffer; 3],
    pub counters: wgpu::Buffer,
    /// About how many particles there are, and 0 only if there are none.
    pub estimate: u32,
    /// Births ordered so far.
    pub ordered: u64,
    /// Whether it has changed since the last report was asked for.
    pub changed: bool,
    pub receipt: Receipt,
    burst_params: wgpu::Buffer,
    burst_params_revision: Option<Revision>,
    solids: Memo<Option<Solids>, wgpu::TextureView>,
    group: Memo<(wgpu::Buffer, wgpu::TextureView), wgpu::BindGroup>,
    report: Arc<Report>,
}

/// A copy of the counters's header on its way back.
#[derive(Debug)]
struct Report {
    buffer: wgpu::Buffer,
    counts: Weak<Counts>,
    pending: AtomicBool,
    /// Births ordered when the last copy to arrive was made, less the particles then alive.
    gone: AtomicU64,
    /// The counters's count, which wraps.
    dropped: AtomicU32,
}

/// Frees the report for another copy, whether this one arrives or its encoder is never submitted.
struct Pending(Arc<Report>);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.pending.store(false, Release);
    }
}

impl DevicePool {
    #[allow(clippy::arc_with_non_send_sync, reason = "only on the web, where wgpu keeps to one thread")]
    fn new(context: &Context, capacity: u32, counts: &Arc<Counts>) -> Self {
        use wgpu::BufferUsages as Usage;
        let most = context.largest_buffer() / size_of::<Lane>() as u64;
        let capacity = u64::from(capacity + capacity.min(HEADROOM)).min(most);
        let lane = |_| {
            context.buffer("pool", capacity * size_of::<Lane>() as u64, lane_usage(context) | Usage::COPY_SRC)
        };
        // A slot for every death, and for every gap, of which there are half as many at most.
        let slots = capacity + capacity / 2;
        Self {
            lanes: std::array::from_fn(lane),
            counters: context.buffer(
                "counters",
                HEADER_BYTES + 4 * slots,
                Usage::STORAGE | Usage::INDIRECT | Usage::COPY_SRC,
            ),
            estimate: 0,
            ordered: 0,
            changed: false,
            receipt: Receipt::default(),
            burst_params: context.buffer(
                "burst_params",
                16 * size_of::<BurstParams>() as u64,
                Usage::STORAGE,
            ),
            burst_params_revision: None,
            solids: Memo::default(),
            group: Memo::default(),
            report: Arc::new(Report {
                buffer: context.buffer("report", HEADER_BYTES, Usage::MAP_READ),
                counts: Arc::downgrade(counts),
                pending: AtomicBool::new(false),
                gone: AtomicU64::new(0),
                dropped: AtomicU32::new(0),
            }),
        }
    }

    /// Uploads what has changed, and returns bind group 0 of `simulate.wgsl`.
    pub fn bind(
        &mut self,
        context: &Context,
        layout: &wgpu::BindGroupLayout,
        pool: &Pool,
    ) -> wgpu::BindGroup {
        let revision = pool.kinds.revisions.iter().copied().max();
        if std::mem::replace(&mut self.burst_params_revision, revision) != revision {
            context.write_growing(&mut self.burst_params, "burst_params", &pool.kinds.params);
        }
        let solids = self.solids.get(pool.physics.solids().cloned(), |solids| {
            let Some(solids) = solids else { return context.blank.clone() };
            let table = context.table("solids", solids.size, wgpu::TextureFormat::R8Unorm);
            context.write_texels(&table, UVec2::ZERO, solids.size, &solids.cells);
            table
        });
        let group = self.group.get((self.burst_params.clone(), solids.clone()), |(burst_params, solids)| {
            let [places, paces, traits] = self.lanes.each_ref().map(wgpu::Buffer::as_entire_binding);
            let (counters, burst_params) =
                (self.counters.as_entire_binding(), burst_params.as_entire_binding());
            context.bind(layout, &[places, paces, traits, counters, burst_params, viewed(solids)])
        });
        group.clone()
    }

    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.counters, std::mem::offset_of!(Counters, live) as u64, Some(4));
    }

    /// The last count to arrive, and all that has been ordered since.
    pub fn most_alive(&self) -> u64 {
        self.ordered.wrapping_sub(self.report.gone.load(Relaxed))
    }

    /// Asks for the counts if they have changed, unless the last request is still out.
    fn report(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !self.changed || self.report.pending.swap(true, Acquire) {
            return;
        }
        self.changed = false;
        let (pending, ordered) = (Pending(self.report.clone()), self.ordered);
        encoder.copy_buffer_to_buffer(&self.counters, 0, &self.report.buffer, 0, HEADER_BYTES);
        encoder.map_buffer_on_submit(&self.report.buffer, wgpu::MapMode::Read, .., move |mapped| {
            let pending = pending;
            if mapped.is_ok() {
                pending.0.receive(ordered);
            }
        });
    }

    /// Records a copy of the counters's header and the three lanes into buffers that can be mapped.
    #[cfg(feature = "app")]
    pub fn copy(&self, context: &Context, encoder: &mut wgpu::CommandEncoder) -> [wgpu::Buffer; 4] {
        let [places, paces, traits] = self.lanes.each_ref().map(|lane| (lane, lane.size()));
        [(&self.counters, HEADER_BYTES), places, paces, traits].map(|(buffer, size)| {
            let copy = context.buffer("copy", size, wgpu::BufferUsages::MAP_READ);
            encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, size);
            copy
        })
    }
}

impl Report {
    fn receive(&self, ordered: u64) {
        let Some(header) =
            compat::mapped(&self.buffer).map(|bytes| bytemuck::pod_read_unaligned::<Counters>(&bytes))
        else {
            return;
        };
        self.buffer.unmap();
        self.gone.store(ordered.wrapping_sub(header.live.into()), Relaxed);
        let newly_dropped = header.dropped.wrapping_sub(self.dropped.swap(header.dropped, Relaxed));
        if let Some(counts) = self.counts.upgrade() {
            counts.live.store(header.live, Relaxed);
            counts.dropped.fetch_add(newly_dropped.into(), Relaxed);
        }
    }
}
