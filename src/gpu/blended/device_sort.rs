//! Lists and sorts a compute pool's billboards on the device: `blended/sort.wgsl`.

use super::device::{
    ComputePipeline, Context, DynamicUniforms, LateCount, Memo, Program, Recorder, Uniform, binding,
    texture_binding,
};
use super::indices::Polygon;
use super::sim::DevicePool;
use super::sorter::MAX_BILLBOARDS;
use super::wgpu;
use super::wgpu::BufferUsages as Usage;
use crate::shaders::billboard_look::LAYERS;
use crate::shaders::constants::SORT_RUN;
use crate::shaders::{DRAW_BYTES, MergeUniform, Module, SortUniform, TALLY_COUNTS_BYTES};

const KEY_BYTES: u64 = 16;

#[derive(Debug)]
pub(super) struct SortPass {
    source_layout: wgpu::BindGroupLayout,
    buffers_layout: wgpu::BindGroupLayout,
    records_layout: wgpu::BindGroupLayout,
    /// Every merge that there can be.
    merges: wgpu::BindGroup,
    list: ComputePipeline,
    sort_runs: ComputePipeline,
    merge_runs: ComputePipeline,
    gather: ComputePipeline,
}

impl SortPass {
    pub fn new(context: &Context) -> Self {
        use binding::{DYNAMIC_UNIFORM, LOADED, READ, READ_WRITE, UNIFORM, WRITTEN_INTEGERS};
        let layout = |kinds: &[_]| context.layout("sort", wgpu::ShaderStages::COMPUTE, kinds);
        let (source_layout, merges_layout) = (layout(&[UNIFORM, LOADED]), layout(&[DYNAMIC_UNIFORM]));
        let buffers_layout = layout(&[READ, READ, READ, READ, READ, READ_WRITE, READ_WRITE, UNIFORM]);
        let records_layout = layout(&[WRITTEN_INTEGERS]);
        let module = &Module::new("blended/sort").into();
        let groups = &[&source_layout, &buffers_layout, &merges_layout, &records_layout];
        let [list, sort_runs, merge_runs, gather] =
            ["list_billboards", "sort_runs", "merge_runs", "gather_records"]
                .map(|entry| context.compute_pipeline(Program { module, groups, overrides: &[] }, entry));

        let mut merges = DynamicUniforms::new(context, "merges");
        let merge = |number: u32| MergeUniform { run: SORT_RUN << number, half: number % 2 };
        merges.write(context, "merges", &Vec::from_iter((0..merges_for(MAX_BILLBOARDS)).map(merge)));
        let merges = context.bind(&merges_layout, &[merges.binding()]);
        Self { source_layout, buffers_layout, records_layout, merges, list, sort_runs, merge_runs, gather }
    }
}

fn merges_for(keys: u32) -> u32 {
    keys.div_ceil(SORT_RUN).next_power_of_two().ilog2()
}

/// What one sort reads and writes.
pub(super) struct SortJob<'a> {
    pub pool: &'a DevicePool,
    /// The pool's `Source`, whose `count` is `most`, and its looks.
    pub source: wgpu::BindingResource<'a>,
    pub looks: &'a wgpu::TextureView,
    pub records: &'a wgpu::TextureView,
    /// No fewer than its billboards, and the most that `records` can hold.
    pub most: u32,
    pub room: u32,
    pub now: u32,
    pub budget: f32,
}

#[derive(Debug)]
pub(super) struct DeviceSort {
    uniform: Uniform<SortUniform>,
    tally: wgpu::Buffer,
    pub left_out: LateCount,
    source: Memo<wgpu::TextureView, wgpu::BindGroup>,
    buffers: Memo<(u32, wgpu::Buffer), wgpu::BindGroup>,
    records: Memo<wgpu::TextureView, wgpu::BindGroup>,
}

impl DeviceSort {
    pub fn new(context: &Context) -> Self {
        let bytes = TALLY_COUNTS_BYTES + 2 * LAYERS as u64 * DRAW_BYTES;
        Self {
            uniform: Uniform::new(context, "sort"),
            tally: context.buffer("tally", bytes, Usage::STORAGE | Usage::INDIRECT | Usage::COPY_SRC),
            left_out: LateCount::new(context),
            source: Memo::default(),
            buffers: Memo::default(),
            records: Memo::default(),
        }
    }

    pub fn run(&mut self, pass: &SortPass, recorder: &mut Recorder<'_>, job: SortJob<'_>) {
        let context = recorder.context;
        let SortJob { pool, most, now, budget, .. } = job;
        let merges = merges_for(most);
        self.uniform.write(context, &SortUniform { now, budget, last_half: merges % 2 });
        let source = self.source.get(job.looks.clone(), |looks| {
            context.bind(&pass.source_layout, &[job.source, texture_binding(looks)])
        });
        let buffers = self.buffers.get((job.room, pool.anchors.clone()), |(room, anchors)| {
            let keys = context.buffer("sort keys", 2 * KEY_BYTES * u64::from(*room), Usage::STORAGE);
            let [first, second, third] = &pool.lanes;
            let buffers = [first, second, third, anchors, &pool.counters, &keys, &self.tally]
                .map(wgpu::Buffer::as_entire_binding);
            context.bind(&pass.buffers_layout, &[&buffers[..], &[self.uniform.binding()]].concat())
        });
        let records = self.records.get(job.records.clone(), |records| {
            context.bind(&pass.records_layout, &[texture_binding(records)])
        });

        recorder.encoder.clear_buffer(&self.tally, 0, Some(TALLY_COUNTS_BYTES));
        let mut compute = recorder.compute("sort");
        compute.set_bind_group(0, &*source, &[]);
        compute.set_bind_group(1, &*buffers, &[]);
        compute.set_bind_group(3, &*records, &[]);
        let mut run = |pipeline, merge: u32, threads| {
            compute.set_pipeline(pipeline);
            compute.set_bind_group(
                2,
                &pass.merges,
                &[DynamicUniforms::<MergeUniform>::offset(merge as usize)],
            );
            compute.dispatch_workgroups(context.workgroups(threads), 1, 1);
        };
        let likely = pool.estimate.min(most);
        run(&pass.list, 0, pool.estimate);
        run(&pass.sort_runs, 0, likely.div_ceil(SORT_RUN));
        (0..merges).for_each(|merge| run(&pass.merge_runs, merge, likely.div_ceil(SORT_RUN)));
        run(&pass.gather, 0, likely);
        drop(compute);
        self.left_out.request(recorder.encoder, |encoder, buffer| {
            encoder.copy_buffer_to_buffer(&self.tally, 0, buffer, 0, buffer.size());
        });
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, layer: usize, polygon: Polygon) {
        pass.draw_indexed_indirect(
            &self.tally,
            TALLY_COUNTS_BYTES + (2 * layer as u64 + polygon as u64) * DRAW_BYTES,
        );
    }
}
