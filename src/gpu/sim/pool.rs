//! A compute pool's buffers on the device: `sim/pool.wgsl`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::device::{Context, Memo, texture_binding};
use super::in_flight::InFlight;
use super::owner::Claim;
use super::readback::{Readback, WITH_EVENTS_BYTES};
use super::solids::SolidsTexture;
use super::wgpu;
use crate::error::{Error, Result};
use crate::revision::Revision;
use crate::shaders::{Counters, PARENT_BYTES};
use crate::sim::burst_params::has;
use crate::sim::state::Lane;
use crate::sim::{Anchor, BurstParams, CommandList, Counts, Pool, WeakLiveness};

/// The list of parents holds two generations that each fill the pool, and this many more for a small one.
const SPARE_PARENTS: u64 = 65_536;
/// Bounds the work of one generation, and the memory.
const MAX_PARENTS: u64 = 16_000_000;
const ANCHOR_BYTES: u64 = Anchor::DEVICE_BYTES as u64;

#[derive(Debug, Default)]
pub(crate) struct DevicePools(BTreeMap<Revision, DevicePool>);

impl DevicePools {
    pub fn get(&self, pool: &Pool) -> Option<&DevicePool> {
        self.0.get(&pool.id)
    }

    /// The pool's buffers, which are made now if they have not been.
    pub fn open(
        &mut self,
        context: &Context,
        pool: &Pool,
        counts: &Arc<Counts>,
        list: &mut CommandList,
    ) -> &mut DevicePool {
        let device_pool = self.0.entry(pool.id).or_insert_with(|| DevicePool::new(context, pool, counts));
        if !device_pool.claim.as_ref().is_some_and(|claim| claim.holds(list)) {
            // Whatever is in the buffers is from before the pool changed hands.
            (device_pool.claim, list.clear) = (Some(Claim::new(context, list)), true);
        }
        device_pool
    }

    pub fn put_to_sleep(&mut self, pool: &Pool) {
        self.0.entry(pool.id).and_modify(|pool| pool.estimate = 0);
    }

    pub fn read_back(&mut self, context: &Context, pool: &Pool, encoder: &mut wgpu::CommandEncoder) {
        self.0.entry(pool.id).and_modify(|it| it.read_back(context, pool, encoder));
    }

    /// Frees the buffers of pools that have been dropped or cleared.
    pub fn sweep(&mut self) {
        self.0.retain(|_, pool| pool.liveness.is_alive());
    }

    pub fn check(&self, context: &Context, pool: &Pool, list: &CommandList) -> Result<()> {
        Claim::check(self.get(pool).and_then(|pool| pool.claim.as_ref()), list)?;
        context.check_records("capacity", pool.capacity.into())?;
        let most = context.largest_buffer() / ANCHOR_BYTES;
        if u64::from(pool.capacity) > most && pool.any_has(has::ANCHOR) {
            let problem = format!(
                "must be at most {most} on this device for a pool with billboards, orbits or running effects, not {}",
                pool.capacity
            );
            return Err(Error::invalid("capacity", problem));
        }
        pool.physics.solids().map_or(Ok(()), |solids| context.check_texture("walls", solids.size))
    }
}

#[derive(Debug)]
pub(crate) struct DevicePool {
    pub lanes: [wgpu::Buffer; 3],
    /// Room for one, until the pool has a kind that needs them.
    pub anchors: wgpu::Buffer,
    pub counters: wgpu::Buffer,
    /// About how many particles there are, and 0 only if there are none.
    pub estimate: u32,
    /// The particles that commands have asked for so far.
    pub spawned: u64,
    /// Whether it has changed since the last readback was asked for.
    pub changed: bool,
    /// The same for its events.
    pub may_have_events: bool,
    pub(super) in_flight: InFlight,
    liveness: WeakLiveness,
    claim: Option<Claim>,
    /// Room for one, until the pool has a sub-emitter.
    parents: wgpu::Buffer,
    burst_params: wgpu::Buffer,
    burst_params_revision: Option<Revision>,
    solids: SolidsTexture,
    group: Memo<([wgpu::Buffer; 3], wgpu::TextureView), wgpu::BindGroup>,
    readback: Readback,
}

impl DevicePool {
    fn new(context: &Context, pool: &Pool, counts: &Arc<Counts>) -> Self {
        use wgpu::BufferUsages as Usage;
        let capacity = u64::from(pool.capacity);
        let lane = |_| {
            context.buffer(
                "pool",
                capacity * size_of::<Lane>() as u64,
                context.lane_usage() | Usage::COPY_SRC,
            )
        };
        // A slot for every death, and for every hole, of which there are half as many at most. The events
        // make the struct a multiple of 8 bytes.
        let slots = (capacity + capacity / 2).next_multiple_of(2);
        Self {
            lanes: std::array::from_fn(lane),
            counters: context.buffer(
                "counters",
                WITH_EVENTS_BYTES + 4 * slots,
                Usage::STORAGE | Usage::INDIRECT | Usage::COPY_SRC,
            ),
            anchors: context.buffer("anchors", ANCHOR_BYTES, Usage::STORAGE),
            estimate: 0,
            spawned: 0,
            changed: false,
            may_have_events: false,
            in_flight: InFlight::default(),
            liveness: pool.liveness.downgrade(),
            claim: None,
            parents: context.buffer("parents", PARENT_BYTES, Usage::STORAGE),
            burst_params: context.buffer(
                "burst_params",
                16 * size_of::<BurstParams>() as u64,
                Usage::STORAGE,
            ),
            burst_params_revision: None,
            solids: SolidsTexture::default(),
            group: Memo::default(),
            readback: Readback::new(context, counts),
        }
    }

    /// Uploads what has changed, and returns bind group 0 of `sim/simulate.wgsl`. So many cells have changed since the
    /// first of the commands to run.
    pub fn bind(
        &mut self,
        context: &Context,
        layout: &wgpu::BindGroupLayout,
        pool: &Pool,
        fresh_walls: usize,
    ) -> wgpu::BindGroup {
        let revision = pool.kinds.revisions.iter().copied().max();
        if std::mem::replace(&mut self.burst_params_revision, revision) != revision {
            context.write_growing(&mut self.burst_params, "burst_params", &pool.kinds.params);
        }
        let solids =
            pool.solids().map_or(&context.blank, |solids| self.solids.update(context, solids, fresh_walls));
        if self.parents.size() == PARENT_BYTES && pool.living().any(|burst| !burst.children().is_empty()) {
            let count = (2 * u64::from(pool.capacity) + SPARE_PARENTS)
                .min(MAX_PARENTS)
                .min(context.largest_buffer() / PARENT_BYTES);
            self.parents = context.buffer("parents", count * PARENT_BYTES, wgpu::BufferUsages::STORAGE);
        }
        let anchors = u64::from(pool.capacity) * ANCHOR_BYTES;
        if self.anchors.size() < anchors && pool.any_has(has::ANCHOR) {
            self.anchors = context.buffer("anchors", anchors, wgpu::BufferUsages::STORAGE);
        }
        let buffers = [self.burst_params.clone(), self.parents.clone(), self.anchors.clone()];
        let group = self.group.get((buffers, solids.clone()), |(buffers, solids)| {
            let [first, second, third] = self.lanes.each_ref().map(wgpu::Buffer::as_entire_binding);
            let [burst_params, parents, anchors] = buffers.each_ref().map(wgpu::Buffer::as_entire_binding);
            let counters = self.counters.as_entire_binding();
            context.bind(
                layout,
                &[first, second, third, counters, burst_params, texture_binding(solids), parents, anchors],
            )
        });
        group.clone()
    }

    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.counters, std::mem::offset_of!(Counters, live) as u64, Some(4));
    }

    /// The last count to arrive, and all that has been spawned since.
    pub fn most_alive(&self) -> u64 {
        self.spawned.wrapping_sub(self.readback.gone())
    }

    /// Asks for the counts and the events if they may have changed.
    fn read_back(&mut self, context: &Context, pool: &Pool, encoder: &mut wgpu::CommandEncoder) {
        self.changed = self.changed && !self.readback.request_counts(encoder, &self.counters, self.spawned);
        self.may_have_events = self.may_have_events
            && !self.readback.request_events(context, encoder, &self.counters, pool.events.clone());
    }

    /// Records a copy of the counters and the three lanes into buffers that can be mapped.
    #[cfg(feature = "app")]
    pub fn copy(&self, context: &Context, encoder: &mut wgpu::CommandEncoder) -> [wgpu::Buffer; 4] {
        let [first, second, third] = self.lanes.each_ref().map(|lane| (lane, lane.size()));
        [(&self.counters, size_of::<Counters>() as u64), first, second, third].map(|(buffer, size)| {
            let copy = context.buffer("copy", size, wgpu::BufferUsages::MAP_READ);
            encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, size);
            copy
        })
    }
}
