//! Lists a CPU pool's billboards, and sorts them by layer and birth. Mirrored by `blended/sort.wgsl`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::effect::Blend;
use crate::shaders::SourceUniform;
use crate::shaders::billboard_look::{Footprint, LAYERS, layer_of};
use crate::shaders::constants::{BILLBOARD_MARGIN, RECORD_TEXELS, RECORDS_IN_A_ROW};
use crate::sim::random::{draw, seed_stream, unit};
use crate::sim::state::scale_of;
use crate::sim::{Pool, State};

/// The most billboards of one pool in a picture: the records in the largest texture that every device has.
pub(super) const MAX_BILLBOARDS: u32 = 2048 * RECORDS_IN_A_ROW;
const INDEX_BITS: u32 = MAX_BILLBOARDS.ilog2();
const ORDER_BITS: u32 = 96;
const LAYER_SHIFT: u32 = ORDER_BITS + INDEX_BITS;

/// Mirrored by `blended/record.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Record {
    state: State,
    origin: Vec2,
    stance: u32,
}

const _: () = assert!(size_of::<Record>() == RECORD_TEXELS as usize * size_of::<[u32; 4]>());

/// Scratch space, kept from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Sorter {
    listed: Vec<Record>,
    /// The layer, the order of birth, and the index in `listed`.
    keys: Vec<u128>,
    sorted: Vec<Record>,
    /// The corners of a box around those listed, in the picture's pixels.
    pub bounds: [Vec2; 2],
}

impl Sorter {
    /// If they would cover more than `budget` pixels, each one's identity decides whether it is drawn. Returns how many are not.
    pub fn sort(&mut self, pool: &Pool, source: &SourceUniform, budget: f32) -> u64 {
        self.listed.clear();
        self.keys.clear();
        self.bounds = [Vec2::INFINITY, Vec2::NEG_INFINITY];
        let (now, mut pixels, mut seen) = (pool.date(), 0.0, 0);
        for kind in pool.living_kinds().filter(|&kind| pool.kinds.bursts[kind].is_billboard()) {
            let burst = &pool.kinds.bursts[kind];
            let (footprint, layer) = (Footprint::of(burst), layer_of(burst));
            let reversal = if burst.is_newest_behind() { (1 << ORDER_BITS) - 1 } else { 0 };
            for (state, anchor) in pool.read(kind) {
                let Some((covered, center, reach)) = extent(&state, &footprint, source) else { continue };
                self.bounds = [self.bounds[0].min(center - reach), self.bounds[1].max(center + reach)];
                seen += 1;
                if self.listed.len() < MAX_BILLBOARDS as usize {
                    // Light and distortion add up in any order.
                    let order = if burst.blend == Blend::Alpha { anchor.order(now) ^ reversal } else { 0 };
                    self.keys.push(
                        (layer as u128) << LAYER_SHIFT | order << INDEX_BITS | self.listed.len() as u128,
                    );
                    let state = State { age: anchor.running_age(state.age, now), ..state };
                    self.listed.push(Record { state, origin: anchor.origin, stance: anchor.stance() });
                    pixels += f64::from(covered);
                }
            }
        }
        let record_of = |key: &u128| self.listed[(key % (1 << INDEX_BITS)) as usize];
        if pixels > budget.into() {
            let share = budget / pixels as f32;
            self.keys.retain(|key| unit(draw(record_of(key).state.seed(), seed_stream::ADMISSION)) < share);
        }
        self.keys.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(self.keys.iter().map(record_of));
        seen - self.keys.len() as u64
    }

    pub fn texels(&self) -> &[[u32; 4]] {
        bytemuck::cast_slice(&self.sorted)
    }

    /// The records of each layer.
    pub fn layers(&self) -> [Range<u32>; LAYERS] {
        let start = |layer: usize| self.keys.partition_point(|key| key >> LAYER_SHIFT < layer as u128) as u32;
        std::array::from_fn(|layer| start(layer)..start(layer + 1))
    }
}

/// No fewer than the pixels that it covers, its centre, and its reach from there. `None` if it is outside the picture
/// and its margin.
fn extent(state: &State, footprint: &Footprint, source: &SourceUniform) -> Option<(f32, Vec2, f32)> {
    let unit = scale_of(state.tint_scale) * source.unit;
    let stroke = footprint.stroke * source.pixel + BILLBOARD_MARGIN;
    let reach = footprint.reach * unit + stroke;
    let center = source.offset + source.turn.rotate(state.position - source.anchor);
    let outside = (center - source.size / 2.0).abs() - source.size / 2.0 - source.margin;
    let trail = state.velocity.length() * footprint.longest_trail * source.unit;
    let pixels = footprint.area * unit * unit + 2.0 * stroke * (2.0 * reach + trail);
    let reach = if footprint.longest_trail > 0.0 { f32::INFINITY } else { reach };
    (outside.max_element() < reach).then(|| (pixels.min(source.size.element_product()), center, reach))
}
