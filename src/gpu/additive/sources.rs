//! Turns a frame's pools, portals and free marks into sources.

use std::collections::BTreeMap;

use glam::UVec2;

use super::device::{Context, LateCount, Memo};
use super::records::Records;
use super::sim::{DevicePool, DevicePools};
use super::source::{Forces, Source, SourceLayouts};
use super::wgpu;
use crate::art::Palette;
use crate::camera::{Picture, Space};
use crate::effect::{Burst, Style};
use crate::error::Result;
use crate::frame::Frame;
use crate::revision::Revision;
use crate::shaders::constants::{MAX_SMALL_PIXELS, THIN_WIDTH};
use crate::shaders::{SourceKind, look};
use crate::sim::{Backing, Pool, SimParams, Tenant};

/// A pool's buffers are kept for this many frames after its last, in case it comes back, while all that are
/// kept so are within this many bytes.
const KEPT_FRAMES: u64 = 120;
const KEPT_BYTES: u64 = 16 << 20;
/// Streaks that set off longer than this, in device pixels, are better shared among threads.
const SHORT: f32 = 64.0;
/// The most marks in a frame. Each takes a thread or a quad, even where it covers nothing.
const MAX_MARKS: u32 = 1 << 25;

#[derive(Debug)]
pub(crate) struct Sources {
    /// By [`Space`].
    marks: [Source; 2],
    portals: Source,
    pools: BTreeMap<Revision, PoolSource>,
    /// The pools of this frame.
    shown: Vec<Revision>,
    records: Records,
    frames: u64,
    /// The marks past [`MAX_MARKS`].
    too_many: u64,
    /// The marks of each [`Space`] that the device has left out.
    too_large: [LateCount; 2],
}

/// The sources in one space. The world's are drawn first, so that their light can be read alone.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    all: &'a Sources,
    space: Space,
    pub(super) left_out: &'a LateCount,
}

impl<'a> Layer<'a> {
    /// Those that have something to draw.
    pub(super) fn sources(self) -> impl Iterator<Item = &'a Source> {
        let Sources { marks, portals, pools, shown, .. } = self.all;
        let pools = shown.iter().filter_map(|id| pools.get(id)).map(|pool| &pool.source);
        let others = [portals].into_iter().chain(pools).take_while(move |_| self.space == Space::World);
        [&marks[self.space as usize]].into_iter().chain(others).filter(|source| source.records() > 0)
    }

    /// Whether no light has been drawn before it.
    pub(super) fn is_first(self) -> bool {
        self.space == Space::World || self.all.layer(Space::World).sources().next().is_none()
    }
}

/// The revisions of a kind, and of the palette that its colour came from.
type Baked = (Revision, Option<Revision>);

#[derive(Debug)]
struct PoolSource {
    source: Source,
    uploaded: Option<Revision>,
    /// The table, and what each of its rows holds.
    looks: Memo<u32, (wgpu::TextureView, Vec<Option<Baked>>)>,
    last_frame: u64,
    tenant: Tenant,
}

impl Sources {
    pub fn new(context: &Context) -> Self {
        Self {
            marks: std::array::from_fn(|_| Source::new(context, SourceKind::Marks)),
            portals: Source::new(context, SourceKind::Portals),
            pools: BTreeMap::new(),
            shown: Vec::new(),
            records: Records::default(),
            frames: 0,
            too_many: 0,
            too_large: std::array::from_fn(|_| LateCount::new(context)),
        }
    }

    pub fn layer(&self, space: Space) -> Layer<'_> {
        Layer { all: self, space, left_out: &self.too_large[space as usize] }
    }

    /// The marks that the last frame had no room for.
    pub fn left_out(&self) -> u64 {
        self.too_many + self.too_large.iter().map(|count| u64::from(count.get())).sum::<u64>()
    }

    pub fn update(
        &mut self,
        context: &Context,
        layouts: &SourceLayouts,
        device_pools: &DevicePools,
        frame: &Frame<'_>,
        picture: &Picture,
    ) -> Result<()> {
        self.load_marks(context, frame, picture)?;
        self.load_pools(context, device_pools, frame, picture)?;
        let allowance = MAX_SMALL_PIXELS / self.share_room().max(1) as f32;
        for source in self.marks.iter_mut().chain([&mut self.portals]) {
            source.prepare(context, layouts, picture, &context.blank, Forces::default(), allowance);
        }
        for pool in frame.all_pools() {
            if let Some(entry) = self.pools.get_mut(&pool.id) {
                entry.prepare(context, layouts, pool, frame.palette, picture, allowance);
            }
        }
        Ok(())
    }

    fn load_marks(&mut self, context: &Context, frame: &Frame<'_>, picture: &Picture) -> Result<()> {
        let portals = || frame.all_portals().filter(|portal| portal.fade > 0.0);
        for space in [Space::World, Space::Screen] {
            self.records.clear();
            let rings = portals().filter_map(|portal| portal.ring_mark(frame.seconds));
            let marks = frame.all_marks().chain(rings).filter(|mark| mark.space == space);
            marks.for_each(|mark| self.records.push_mark(&mark, picture));
            self.marks[space as usize].upload(context, "marks", &self.records)?;
        }
        self.records.clear();
        portals().for_each(|portal| self.records.push_portal(&portal, frame.seconds, picture));
        self.portals.pieces = portals().map(|portal| portal.motes).fold(1, u32::max);
        self.portals.upload(context, "portals", &self.records)
    }

    fn load_pools(
        &mut self,
        context: &Context,
        device_pools: &DevicePools,
        frame: &Frame<'_>,
        picture: &Picture,
    ) -> Result<()> {
        self.frames += 1;
        self.shown.clear();
        self.pools.retain(|_, pool| pool.tenant.is_present());
        for pool in frame.all_pools().filter(|pool| pool.lease.is_held()) {
            let entry = self.pools.entry(pool.id).or_insert_with(|| PoolSource {
                source: Source::new(context, SourceKind::Particles),
                uploaded: None,
                looks: Memo::default(),
                last_frame: 0,
                tenant: pool.lease.tenant(),
            });
            entry.last_frame = self.frames;
            entry.load(context, pool, device_pools.get(pool), &mut self.records)?;
            entry.source.only_lines = pool.living().all(|burst| makes_short_lines(burst, picture));
            entry.source.pieces = pool.living().map(look::pieces).fold(1, u32::max);
            self.shown.push(pool.id);
        }
        let mut kept_bytes = 0;
        self.pools.retain(|_, pool| {
            pool.last_frame == self.frames || {
                kept_bytes += pool.source.bytes();
                pool.last_frame + KEPT_FRAMES > self.frames && kept_bytes <= KEPT_BYTES
            }
        });
        Ok(())
    }

    /// Gives the frame's room to marks, portals and pools, in that order. Returns how much they take.
    fn share_room(&mut self) -> u32 {
        let mut room = MAX_MARKS;
        let sources = self.marks.iter_mut().chain([&mut self.portals]);
        self.too_many = sources.map(|source| source.take_room(&mut room)).sum();
        for id in &self.shown {
            self.too_many += self.pools.get_mut(id).map_or(0, |pool| pool.source.take_room(&mut room));
        }
        MAX_MARKS - room
    }
}

impl PoolSource {
    /// Points the source at a compute pool's own buffers, or uploads a CPU pool's particles.
    fn load(
        &mut self,
        context: &Context,
        pool: &Pool,
        on_device: Option<&DevicePool>,
        records: &mut Records,
    ) -> Result<()> {
        if let Some(DevicePool { lanes, counters, estimate, .. }) = on_device {
            let source = &mut self.source;
            (source.lanes, source.counters, source.count) =
                (lanes.clone(), Some(counters.clone()), *estimate);
        } else if let Backing::Cpu(cpu) = &pool.backing
            && self.uploaded != Some(pool.revision)
        {
            records.clear();
            cpu.states().for_each(|state| records.push_particle(state));
            self.source.upload(context, "capacity", records)?;
            self.uploaded = Some(pool.revision);
        }
        Ok(())
    }

    fn prepare(
        &mut self,
        context: &Context,
        layouts: &SourceLayouts,
        pool: &Pool,
        palette: Option<&Palette>,
        picture: &Picture,
        allowance: f32,
    ) {
        if self.source.records() == 0 {
            return;
        }
        let width = look::TEXELS as u32;
        let (table, rows) = self.looks.get(pool.kinds.len().next_power_of_two().max(16) as u32, |&rows| {
            let table = context.table("looks", UVec2::new(width, rows), wgpu::TextureFormat::Rgba32Float);
            (table, vec![None; rows as usize])
        });
        for (row, (burst, &revision)) in pool.kinds.bursts.iter().zip(&pool.kinds.revisions).enumerate() {
            let palette = palette.filter(|_| burst.slot.is_some());
            let wanted = (revision, palette.map(|palette| palette.revision));
            if rows[row].replace(wanted) != Some(wanted) {
                let (corner, size) = (UVec2::new(0, row as u32), UVec2::new(width, 1));
                context.write_texels(table, corner, size, bytemuck::bytes_of(&look::bake(burst, palette)));
            }
        }
        let SimParams { acceleration, log_drag, .. } = pool.params;
        let forces = Forces { acceleration, log_drag, in_field: pool.params.has_field() };
        self.source.prepare(context, layouts, picture, table, forces, allowance);
    }
}

fn makes_short_lines(burst: &Burst, picture: &Picture) -> bool {
    let speed = burst.speed.min.abs().max(burst.speed.max.abs());
    let length = speed * burst.trail / look::pieces(burst) as f32 * picture.camera.zoom;
    let (width, scale) = (burst.width * burst.growth.most(), picture.scale as f32);
    burst.style == Style::Streak && width * scale <= THIN_WIDTH && length * scale <= SHORT
}
