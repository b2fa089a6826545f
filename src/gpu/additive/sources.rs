//! Turns a frame's pools, portals and free marks into sources.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};

use super::device::{Context, Memo};
use super::records::Records;
use super::sim::{DevicePool, DevicePools};
use super::source::{Source, SourceLayouts};
use super::wgpu;
use crate::art::Palette;
use crate::camera::Picture;
use crate::effect::{Burst, Style};
use crate::error::{Result, within};
use crate::frame::Frame;
use crate::revision::Revision;
use crate::shaders::constants::THIN_WIDTH;
use crate::shaders::{SourceKind, look};
use crate::sim::{Backing, Pool};

/// A pool's buffers are kept for this many frames after its last, in case it comes back.
const KEPT_FRAMES: u64 = 120;
/// Streaks that set off longer than this, in device pixels, are better shared among threads.
const SHORT: f32 = 64.0;
/// Keeps the count of all motes within 32 bits.
const MAX_PORTALS: usize = 500_000;

#[derive(Debug)]
pub(crate) struct Sources {
    marks: Source,
    portals: Source,
    pools: BTreeMap<Revision, PoolSource>,
    /// The pools of this frame.
    shown: Vec<Revision>,
    records: Records,
    frames: u64,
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
}

impl Sources {
    pub fn new(context: &Context) -> Self {
        Self {
            marks: Source::new(context, SourceKind::Marks),
            portals: Source::new(context, SourceKind::Portals),
            pools: BTreeMap::new(),
            shown: Vec::new(),
            records: Records::default(),
            frames: 0,
        }
    }

    /// The sources that have something to draw.
    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        let pools = self.shown.iter().filter_map(|id| self.pools.get(id)).map(|pool| &pool.source);
        [&self.marks, &self.portals].into_iter().chain(pools).filter(|source| source.count > 0)
    }

    pub fn update(
        &mut self,
        context: &Context,
        layouts: &SourceLayouts,
        device_pools: &DevicePools,
        frame: &Frame<'_>,
        picture: &Picture,
    ) -> Result<()> {
        let portals = || frame.all_portals().filter(|portal| portal.fade > 0.0);

        self.records.clear();
        let rings = portals().filter_map(|portal| portal.ring_mark(frame.seconds));
        frame.all_marks().chain(rings).for_each(|mark| self.records.push_mark(&mark, picture));
        self.marks.upload(context, "marks", &self.records)?;

        self.records.clear();
        portals().for_each(|portal| self.records.push_portal(&portal, frame.seconds, picture));
        within("portals", self.records.len(), 0..=MAX_PORTALS)?;
        self.portals.upload(context, "portals", &self.records)?;
        self.portals.pieces = portals().map(|portal| portal.motes).fold(1, u32::max);

        for source in [&mut self.marks, &mut self.portals] {
            source.prepare(context, layouts, picture, &context.blank, (Vec2::ZERO, 0.0));
        }

        self.frames += 1;
        self.shown.clear();
        for pool in frame.all_pools() {
            let entry = self.pools.entry(pool.id).or_insert_with(|| PoolSource {
                source: Source::new(context, SourceKind::Particles),
                uploaded: None,
                looks: Memo::default(),
                last_frame: 0,
            });
            entry.last_frame = self.frames;
            entry.load(context, pool, device_pools.get(pool), &mut self.records)?;
            entry.prepare(context, layouts, pool, frame.palette, picture);
            self.shown.push(pool.id);
        }
        self.pools.retain(|_, pool| pool.last_frame + KEPT_FRAMES > self.frames);
        Ok(())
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
    ) {
        let source = &mut self.source;
        if source.count == 0 {
            return;
        }
        source.only_lines = pool.living().all(|burst| makes_short_lines(burst, picture));
        source.pieces = pool.living().map(look::pieces).fold(1, u32::max);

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
        source.prepare(context, layouts, picture, table, (pool.params.acceleration, pool.params.log_drag));
    }
}

fn makes_short_lines(burst: &Burst, picture: &Picture) -> bool {
    let speed = burst.speed.min.abs().max(burst.speed.max.abs());
    let length = speed * burst.trail / look::pieces(burst) as f32 * picture.camera.zoom;
    let (width, scale) = (burst.width * burst.growth.most(), picture.scale as f32);
    burst.style == Style::Streak && width * scale <= THIN_WIDTH && length * scale <= SHORT
}
