//! Turns a frame's pools, portals and free marks into sources.

use std::collections::BTreeMap;

use super::device::{Context, LateCount};
use super::looks::LookTable;
use super::margin::Margin;
use super::reach::reach_in_margin;
use super::records::Records;
use super::sim::{DevicePool, DevicePools};
use super::source::{Forces, Setting, Source, SourceLayouts};
use crate::art::Palette;
use crate::camera::{Picture, Space};
use crate::effect::{Burst, Depth, Style};
use crate::error::Result;
use crate::frame::Frame;
use crate::revision::Revision;
use crate::shaders::constants::{MAX_SMALL_PIXELS, THIN_WIDTH};
use crate::shaders::{SourceKind, look};
use crate::sim::{Pool, Simulator, WeakLiveness};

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
    pools: BTreeMap<PoolKey, PoolSource>,
    /// Those of this frame.
    shown: Vec<PoolKey>,
    records: Records,
    frames: u64,
    /// The marks past [`MAX_MARKS`].
    too_many: u64,
    /// The marks of each [`Stratum`] that the device has left out.
    too_large: [LateCount; 5],
}

/// A pool is a source for each depth at which it has marks.
type PoolKey = (Revision, Stratum);

/// Marks that are drawn together. The first two share a buffer, and the world's are drawn first, so that their light
/// can be read alone. The next two have only particles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stratum {
    World,
    Screen,
    Front,
    Overlay,
    /// Those of the world and of the front again, in the picture's margin.
    Margin,
}

impl Stratum {
    pub fn at(depth: Depth) -> Self {
        [Self::World, Self::Front, Self::Overlay][depth as usize]
    }
}

/// The sources of one stratum.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    all: &'a Sources,
    stratum: Stratum,
    pub(super) left_out: &'a LateCount,
}

impl<'a> Layer<'a> {
    /// Those that have something to draw.
    pub(super) fn sources(self) -> impl Iterator<Item = &'a Source> {
        let Sources { marks, portals, pools, shown, .. } = self.all;
        let own = [(Stratum::World, &marks[0]), (Stratum::Screen, &marks[1]), (Stratum::World, portals)];
        let pools = shown.iter().filter_map(|key| Some((key.1, &pools.get(key)?.source)));
        own.into_iter().chain(pools).filter_map(move |(stratum, source)| {
            let belongs = if self.in_margin() { source.meets_margin } else { stratum == self.stratum };
            (belongs && source.records() > 0).then_some(source)
        })
    }

    pub(super) fn in_margin(self) -> bool {
        self.stratum == Stratum::Margin
    }

    /// `None` if it has nothing to draw, and so leaves nothing out.
    pub fn unless_empty(self) -> Option<Self> {
        if self.sources().next().is_none() {
            self.left_out.reset();
            return None;
        }
        Some(self)
    }

    /// Whether no light has been drawn before it.
    pub(super) fn is_first(self) -> bool {
        self.stratum != Stratum::Screen || self.all.layer(Stratum::World).sources().next().is_none()
    }
}

#[derive(Debug)]
struct PoolSource {
    source: Source,
    uploaded: Option<Revision>,
    depth: Depth,
    looks: LookTable,
    last_frame: u64,
    liveness: WeakLiveness,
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

    pub fn layer(&self, stratum: Stratum) -> Layer<'_> {
        Layer { all: self, stratum, left_out: &self.too_large[stratum as usize] }
    }

    /// The marks that the last frame had no room for.
    pub fn left_out(&self) -> u64 {
        let in_picture = &self.too_large[..Stratum::Margin as usize];
        self.too_many + in_picture.iter().map(|count| u64::from(count.get())).sum::<u64>()
    }

    pub fn update(
        &mut self,
        context: &Context,
        layouts: &SourceLayouts,
        device_pools: &DevicePools,
        frame: &Frame<'_>,
        picture: &Picture,
        margin: Option<&Margin>,
    ) -> Result<()> {
        self.load_marks(context, frame, picture, margin)?;
        self.load_pools(context, device_pools, frame, picture)?;
        let allowance = MAX_SMALL_PIXELS / self.share_room().max(1) as f32;
        let setting = Setting { layouts, picture, margin, allowance };
        for source in self.marks.iter_mut().chain([&mut self.portals]) {
            source.prepare(context, setting, &context.blank, Forces::default());
        }
        for (pool, depth) in pools_with_marks(frame) {
            if let Some(entry) = self.pools.get_mut(&(pool.id, Stratum::at(depth))) {
                entry.prepare(context, setting, pool, frame.palette);
            }
        }
        Ok(())
    }

    fn load_marks(
        &mut self,
        context: &Context,
        frame: &Frame<'_>,
        picture: &Picture,
        margin: Option<&Margin>,
    ) -> Result<()> {
        let portals = || frame.all_portals().filter(|portal| portal.fade > 0.0 && portal.vortex.is_none());
        for space in [Space::World, Space::Screen] {
            self.records.clear();
            let rings = portals().filter_map(|portal| portal.ring_mark(frame.seconds()));
            let marks = frame.all_marks().chain(rings).filter(|mark| mark.space == space);
            let margin = margin.filter(|_| space == Space::World);
            self.marks[space as usize].meets_margin =
                marks.fold(false, |meets, mark| meets | self.records.push_mark(&mark, picture, margin));
            self.marks[space as usize].upload(context, "marks", &self.records)?;
        }
        self.records.clear();
        self.portals.meets_margin = portals().fold(false, |meets, portal| {
            meets | self.records.push_portal(&portal, frame.seconds(), picture, margin)
        });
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
        self.pools.retain(|_, pool| pool.liveness.is_alive());
        for (pool, depth) in pools_with_marks(frame) {
            let key = (pool.id, Stratum::at(depth));
            let entry = self.pools.entry(key).or_insert_with(|| PoolSource {
                source: Source::new(context, SourceKind::Particles),
                uploaded: None,
                depth,
                looks: LookTable::default(),
                last_frame: 0,
                liveness: pool.liveness.downgrade(),
            });
            entry.last_frame = self.frames;
            entry.load(context, pool, device_pools.get(pool), &mut self.records)?;
            // The same for all depths, which share a compute pool's count of vertices.
            let marks = || pool.living().filter(|burst| burst.is_mark());
            entry.source.only_lines = marks().all(|burst| makes_short_lines(burst, picture));
            entry.source.pieces = marks().map(look::pieces).fold(1, u32::max);
            self.shown.push(key);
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
        for key in &self.shown {
            self.too_many += self.pools.get_mut(key).map_or(0, |pool| pool.source.take_room(&mut room));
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
        } else if pool.simulator() == Simulator::Cpu && self.uploaded != Some(pool.revision) {
            records.clear();
            let kinds = pool
                .living_kinds()
                .filter(|&kind| look::depth_of_marks(&pool.kinds.bursts[kind]) == Some(self.depth));
            kinds.for_each(|kind| pool.for_each_state(kind, |state| records.push_particle(state)));
            self.source.upload(context, "capacity", records)?;
            self.uploaded = Some(pool.revision);
        }
        Ok(())
    }

    fn prepare(&mut self, context: &Context, setting: Setting<'_>, pool: &Pool, palette: Option<&Palette>) {
        if self.source.records() == 0 {
            return;
        }
        let reach = setting.margin.and_then(|margin| reach_in_margin(pool, self.depth, margin));
        (self.source.meets_margin, self.source.reach) = (reach.is_some(), reach.unwrap_or_default());
        let looks = self
            .looks
            .update(context, pool, palette, None, |burst, palette| look::bake(burst, palette, self.depth));
        self.source.prepare(context, setting, looks, Forces::of(pool));
    }
}

/// Each pool, with each depth at which it may have marks.
fn pools_with_marks<'a>(frame: &Frame<'a>) -> impl Iterator<Item = (&'a Pool, Depth)> {
    let pools = frame.all_pool_parts().filter(|pool| pool.liveness.is_alive());
    let has_marks = |(pool, depth): &(&Pool, Depth)| {
        pool.living().any(|burst| look::depth_of_marks(burst) == Some(*depth))
    };
    pools.flat_map(|pool| Depth::ALL.map(|depth| (pool, depth))).filter(has_marks)
}

fn makes_short_lines(burst: &Burst, picture: &Picture) -> bool {
    let speed = burst.speed.min.abs().max(burst.speed.max.abs());
    let length = speed * burst.trail / look::pieces(burst) as f32 * picture.camera.zoom;
    let (width, scale) = (burst.width.max * burst.growth.most(), picture.scale as f32);
    burst.style == Style::Streak && width * scale <= THIN_WIDTH && length * scale <= SHORT
}
