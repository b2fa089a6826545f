//! What a view holds for the billboards of one pool.

use std::ops::Range;

use glam::{UVec2, Vec2};

use super::additive::{Forces, LookTable, source_uniform};
use super::device::{Context, Memo, Recorder, Uniform, texture_binding};
use super::device_sort::{DeviceSort, SortJob};
use super::indices::{Indices, Polygon};
use super::margin::Margin;
use super::materials::Materials;
use super::needs::Needs;
use super::output::Output;
use super::pass::BillboardPass;
use super::post::at_low_res;
use super::sim::{DevicePool, DevicePools};
use super::sorter::{MAX_BILLBOARDS, Sorter};
use super::wgpu;
use crate::art::Palette;
use crate::camera::Picture;
use crate::shaders::SourceUniform;
use crate::shaders::billboard_look::{self, LAYERS, layer_of};
use crate::shaders::constants::{RECORD_TEXELS, RECORDS_IN_A_ROW};
use crate::sim::{Pool, Simulator, WeakLiveness};

/// What all the pools of a picture are loaded with.
pub(super) struct Loading<'a> {
    pub pass: &'a BillboardPass,
    pub picture: &'a Picture,
    pub margin: Option<&'a Margin>,
    pub palette: Option<&'a Palette>,
    /// The clock of users' shaders.
    pub seconds: f32,
    pub device_pools: &'a DevicePools,
    pub materials: &'a Materials,
    pub sorter: &'a mut Sorter,
    pub indices: &'a mut Indices,
    /// The pixels that each may cover.
    pub budget: f32,
}

#[derive(Debug)]
pub(super) struct PoolBillboards {
    pub liveness: WeakLiveness,
    pub last_frame: u64,
    /// `None` for one that it has nothing in.
    pub layers: [Option<Needs>; LAYERS],
    /// Whether any may lie in the picture's margin.
    pub meets_margin: bool,
    /// For the picture, for its emission at low resolution, and for its margin.
    uniforms: [Uniform<SourceUniform>; 3],
    looks: LookTable,
    /// The records that the texture holds. It only grows.
    room: u32,
    records: Memo<u32, wgpu::TextureView>,
    groups: Memo<[wgpu::TextureView; 2], [wgpu::BindGroup; 3]>,
    /// A CPU pool's records of each layer, and how many are left out.
    ranges: [Range<u32>; LAYERS],
    left_out: u64,
    device_sort: Option<DeviceSort>,
}

impl PoolBillboards {
    pub fn new(context: &Context, pool: &Pool) -> Self {
        Self {
            liveness: pool.liveness.downgrade(),
            last_frame: 0,
            layers: Default::default(),
            meets_margin: false,
            uniforms: std::array::from_fn(|_| Uniform::new(context, "billboards")),
            looks: LookTable::default(),
            room: RECORDS_IN_A_ROW,
            records: Memo::default(),
            groups: Memo::default(),
            ranges: Default::default(),
            left_out: 0,
            device_sort: None,
        }
    }

    /// Puts the records of the pool's billboards in their order.
    pub fn load(&mut self, recorder: &mut Recorder<'_>, pool: &Pool, with: &mut Loading<'_>) {
        let context = recorder.context;
        let margin = with.margin.map_or(Vec2::ZERO, |margin| margin.reach.as_vec2());
        let mut source =
            SourceUniform { seconds: with.seconds, margin, ..source_uniform(with.picture, Forces::of(pool)) };
        let on_device = with.device_pools.get(pool).filter(|it| it.estimate > 0);
        source.count = if pool.simulator() == Simulator::Cpu {
            self.left_out = with.sorter.sort(pool, &source, with.budget);
            self.ranges = with.sorter.layers();
            self.ranges[LAYERS - 1].end
        } else {
            // Children are counted late, so only the capacity bounds them.
            let most =
                |it: &DevicePool| if pool.has_billboard_children() { u64::MAX } else { it.most_alive() };
            on_device.map_or(0, most).min(pool.capacity.min(MAX_BILLBOARDS).into()) as u32
        };
        self.layers = Default::default();
        if source.count == 0 {
            return;
        }
        for burst in pool.living().filter(|burst| burst.is_billboard()) {
            let layer = layer_of(burst);
            if on_device.is_some() || !self.ranges[layer].is_empty() {
                self.layers[layer].get_or_insert_default().add(
                    burst,
                    with.materials.of(burst).sheet,
                    source.unit,
                );
            }
        }
        for needs in self.layers.iter().flatten() {
            for is_coarse in [false, true] {
                with.indices.reserve(context, needs.polygon(is_coarse), source.count);
            }
        }

        self.uniforms[0].write(context, &source);
        self.uniforms[1].write(context, &at_low_res(context, &source));
        let [low, high] = with.sorter.bounds;
        let margin = with
            .margin
            .filter(|margin| on_device.is_some() || margin.has_all_emission || margin.meets(low, high));
        self.meets_margin = margin.is_some();
        if let Some(margin) = margin {
            self.uniforms[2].write(context, &margin.for_billboards(&source));
        }
        let looks = self.looks.update(
            context,
            pool,
            with.palette,
            Some(with.materials.revision()),
            |burst, palette| billboard_look::bake(burst, palette, with.materials.of(burst)),
        );
        self.room = self.room.max(source.count.next_power_of_two());
        let records = self.records.get(self.room, |room| {
            let size = UVec2::new(RECORDS_IN_A_ROW * RECORD_TEXELS, room / RECORDS_IN_A_ROW);
            let make = if on_device.is_some() { Context::storage } else { Context::table };
            make(context, "billboards", size, wgpu::TextureFormat::Rgba32Uint)
        });
        self.groups.get([looks.clone(), records.clone()], |[looks, records]| {
            self.uniforms.each_ref().map(|uniform| {
                context.bind(
                    &with.pass.pool_layout,
                    &[uniform.binding(), texture_binding(looks), texture_binding(records)],
                )
            })
        });
        let Some(on_device) = on_device else {
            return context.write_wrapped(records, 0, with.sorter.texels());
        };
        let job = SortJob {
            pool: on_device,
            source: self.uniforms[0].binding(),
            looks,
            records,
            most: source.count,
            room: self.room,
            now: pool.date(),
            budget: with.budget,
        };
        if let Some(pass) = &with.pass.sort {
            self.device_sort.get_or_insert_with(|| DeviceSort::new(context)).run(pass, recorder, job);
        }
    }

    pub fn left_out(&self) -> u64 {
        self.device_sort.as_ref().map_or(self.left_out, |sort| sort.left_out.get().into())
    }

    /// Draws one layer, in a pass that has its pipeline, its indices and the shared group.
    pub fn draw(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        layer: usize,
        polygon: Polygon,
        output: Output,
        in_margin: bool,
    ) {
        let target = if in_margin { 2 } else { usize::from(output == Output::Emission) };
        render.set_bind_group(0, self.groups.last().map(|groups| &groups[target]), &[]);
        if let Some(sort) = &self.device_sort {
            return sort.draw(render, layer, polygon);
        }
        let (Range { start, end }, each) = (&self.ranges[layer], polygon.indices().len() as u32);
        render.draw_indexed(start * each..end * each, 0, 0..1);
    }
}
