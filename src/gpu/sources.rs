//! Turns a frame's pools, portals and free marks into sources.

use std::collections::BTreeMap;

use glam::{DVec2, UVec2, Vec2, Vec3};

use super::context::Context;
use super::memo::Memo;
use super::source::{Records, Source};
use super::{Renderer, wgpu};
use crate::art::Palette;
use crate::camera::{Picture, Space};
use crate::effect::{Burst, Style};
use crate::error::{Result, within};
use crate::frame::Frame;
use crate::light::{Mark, Portal, Shape};
use crate::revision::Revision;
use crate::shaders::Look;
use crate::shaders::Origin;
use crate::sim::{Backing, Pool, state::Lane};

/// A pool's buffers are kept for this many frames after its last, in case it comes back.
const KEPT_FRAMES: u64 = 120;
/// The widest line, in device pixels, that `mark.wgsl` calls thin.
const THIN: f32 = 2.5;
/// Streaks that set off longer than this, in device pixels, are better shared among threads.
const SHORT: f32 = 64.0;
const RING_WIDTH: f32 = 1.4;
/// Keeps the count of all motes within 32 bits.
const MAX_PORTALS: usize = 500_000;

#[derive(Debug)]
pub(super) struct Sources {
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
            marks: Source::new(context, Origin::FreeMarks),
            portals: Source::new(context, Origin::Portals),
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

    pub fn update(&mut self, renderer: &Renderer, frame: &Frame<'_>, picture: &Picture) -> Result<()> {
        let Renderer { context, source_layouts, .. } = renderer;
        let portals = || frame.all_portals().filter(|portal| portal.fade > 0.0);

        self.records.clear();
        let rings = portals().filter(|portal| portal.ring).map(|portal| ring_of(portal, frame.seconds));
        frame.all_marks().copied().chain(rings).for_each(|mark| push_mark(&mut self.records, &mark, picture));
        self.marks.upload(context, "marks", &self.records)?;

        self.records.clear();
        portals().for_each(|portal| push_portal(&mut self.records, portal, frame.seconds, picture));
        within("portals", self.records.len(), 0..=MAX_PORTALS)?;
        self.portals.upload(context, "portals", &self.records)?;
        self.portals.pieces = portals().map(|portal| portal.motes).fold(1, u32::max);

        for source in [&mut self.marks, &mut self.portals] {
            source.aim(context, source_layouts, picture, &context.blank, (Vec2::ZERO, 0.0));
        }

        self.frames += 1;
        self.shown.clear();
        for pool in frame.all_pools() {
            let entry = self.pools.entry(pool.id).or_insert_with(|| PoolSource {
                source: Source::new(context, Origin::Sparks),
                uploaded: None,
                looks: Memo::default(),
                last_frame: 0,
            });
            entry.last_frame = self.frames;
            entry.update(renderer, pool, frame.palette, picture, &mut self.records)?;
            self.shown.push(pool.id);
        }
        self.pools.retain(|_, pool| pool.last_frame + KEPT_FRAMES > self.frames);
        Ok(())
    }
}

impl PoolSource {
    fn update(
        &mut self,
        renderer: &Renderer,
        pool: &Pool,
        palette: Option<&Palette>,
        picture: &Picture,
        records: &mut Records,
    ) -> Result<()> {
        let (context, source) = (&renderer.context, &mut self.source);
        if let Some(device_pool) = renderer.pools.get(pool) {
            (source.lanes, source.counters) = (device_pool.lanes.clone(), Some(device_pool.counters.clone()));
            source.count = device_pool.estimate;
        } else if let Backing::Cpu(cpu) = &pool.backing
            && self.uploaded != Some(pool.revision)
        {
            records.clear();
            cpu.states().for_each(|state| {
                let [a, b, c]: [Lane; 3] = bytemuck::cast(state);
                records.push(a, b, c)
            });
            source.upload(context, "capacity", records)?;
            self.uploaded = Some(pool.revision);
        }
        if source.count == 0 {
            return Ok(());
        }

        let thin = |burst: &Burst| {
            let speed = burst.speed.min.abs().max(burst.speed.max.abs());
            let length = speed * burst.trail / Look::pieces(burst) as f32 * picture.camera.zoom;
            let (width, scale) = (burst.width * burst.growth.most(), picture.scale as f32);
            burst.style == Style::Streak && width * scale <= THIN && length * scale <= SHORT
        };
        source.only_thin = pool.living().all(thin);
        source.pieces = pool.living().map(Look::pieces).fold(1, u32::max);

        let (table, rows) = self.looks.get(pool.kinds.len().next_power_of_two().max(16) as u32, |&rows| {
            let table =
                context.table("looks", UVec2::new(Look::TEXELS, rows), wgpu::TextureFormat::Rgba32Float);
            (table, vec![None; rows as usize])
        });
        for (row, (burst, &revision)) in pool.kinds.bursts.iter().zip(&pool.kinds.revisions).enumerate() {
            let palette = palette.filter(|_| burst.slot.is_some());
            let wanted = (revision, palette.map(|palette| palette.revision));
            if rows[row].replace(wanted) != Some(wanted) {
                let (corner, size) = (UVec2::new(0, row as u32), UVec2::new(Look::TEXELS, 1));
                context.write_texels(table, corner, size, bytemuck::bytes_of(&Look::new(burst, palette)));
            }
        }
        source.aim(
            context,
            &renderer.source_layouts,
            picture,
            table,
            (pool.params.acceleration, pool.params.log_drag),
        );
        Ok(())
    }
}

fn ring_of(portal: &Portal, seconds: f64) -> Mark {
    Mark::ring(portal.position, portal.radius)
        .with_width(RING_WIDTH)
        .with_color(portal.color)
        .with_intensity(portal.intensity * portal.fade * portal.ring_gain(seconds))
}

/// A record of `free_marks.wgsl`.
fn push_mark(records: &mut Records, mark: &Mark, picture: &Picture) {
    let pixels = picture.pixels_from(mark.space);
    let place = |point: Vec2| pixels.transform_point2(point.as_dvec2());
    let length = |length: f32| DVec2::X * f64::from(length) * pixels.matrix2.x_axis.length();
    let width = mark.width * picture.scale as f32;
    let (start, end, shape) = match mark.shape {
        Shape::Line { to } => {
            let [start, end] = trim([place(mark.position), place(to)], picture.size, width);
            (start, end, 0u32)
        }
        Shape::Dot { radius } => (place(mark.position), length(radius), 1),
        Shape::Ring { radius } => (place(mark.position), length(radius), 2),
    };
    let end = end.as_vec2().to_array().map(f32::to_bits);
    records.push(start.as_vec2().extend(width), [end[0], end[1], shape], mark.color.light() * mark.intensity);
}

/// Cuts off what lies far outside the picture, so that a beam to the horizon keeps its place in `f32`.
fn trim([start, end]: [DVec2; 2], size: UVec2, width: f32) -> [DVec2; 2] {
    let (middle, axis) = (size.as_dvec2() / 2.0, (end - start).normalize_or_zero());
    let reach = middle.length() + 2.0 * f64::from(width) + 2.0;
    [start, end].map(|point| {
        let along = (point - middle).dot(axis);
        point + axis * (along.clamp(-reach, reach) - along)
    })
}

/// A record of `portal.wgsl`.
fn push_portal(records: &mut Records, portal: &Portal, seconds: f64, picture: &Picture) {
    let center = picture.pixels_from(Space::World).transform_point2(portal.position.as_dvec2()).as_vec2();
    let unit = picture.scale as f32 * picture.camera.zoom;
    let (journey, share) = portal.journey(seconds);
    let clock = [share.to_bits(), (portal.mote_size * unit).to_bits(), journey << 16 | portal.motes];
    let light: Vec3 = portal.color.light() * portal.intensity * portal.fade;
    records.push(center.extend(portal.radius * unit), clock, light);
}
