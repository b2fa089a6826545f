//! Adds marks to the accumulation buffer with integer atomics: `additive/splat.wgsl`, and for large marks
//! `splat_verdict.wgsl`, `splat_large.wgsl` and `splat_discs.wgsl`.

use glam::UVec2;

use super::device::{ComputePipeline, Context, Program, Recorder, ShaderModule, WIDE_ATOMICS, binding};
use super::source::Source;
use super::sources::Layer;
use super::wgpu;
use super::wgpu::BufferUsages as Usage;
use crate::shaders::constants::{INTERLEAVED_ROWS, MAX_DISCS, MAX_JOBS, OCCUPANCY_CELLS};
use crate::shaders::{JOB_BYTES, JOB_COUNTS_BYTES, MARK_BYTES, Module, SourceKind};

const PIXEL_BYTES: u64 = 8;
const DISPATCH_BYTES: u64 = size_of::<wgpu::util::DispatchIndirectArgs>() as u64;
/// In the margin, where most are passed over.
const MARKS_TO_A_THREAD: u32 = 16;

/// The first walk over a source's marks draws the small ones. The second is for frames that cover too much.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    First,
    Second,
}

/// The dispatches that `splat_verdict` sizes, in the order of their arguments.
#[derive(Clone, Copy)]
enum Dispatch {
    SecondWalk,
    Large,
    Discs,
}

#[derive(Debug)]
pub(crate) struct SplatPass {
    layout: wgpu::BindGroupLayout,
    by_kind: [ComputePipeline; 3],
    /// For any marks and for only lines, by kind.
    in_margin: [[ComputePipeline; 3]; 2],
    /// One for each `Walk`.
    only_lines: [ComputePipeline; 2],
    verdict: ComputePipeline,
    large: ComputePipeline,
    discs: ComputePipeline,
    /// Filled and emptied within a view's passes, so all views share it.
    jobs: wgpu::Buffer,
    /// By [`Dispatch`].
    dispatches: wgpu::Buffer,
    verdict_group: wgpu::BindGroup,
}

/// The buffer in which a picture's light adds up.
#[derive(Debug)]
pub(crate) struct Accumulation {
    pub buffer: wgpu::Buffer,
    /// Where it has any: `additive/occupancy.wgsl`.
    pub occupancy: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl SplatPass {
    pub fn new(context: &Context, common: &wgpu::BindGroupLayout, lanes: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("accumulation", wgpu::ShaderStages::COMPUTE, &[binding::READ_WRITE; 3]);
        let verdict_layout =
            context.layout("verdict", wgpu::ShaderStages::COMPUTE, &[binding::READ_WRITE; 2]);
        let wide = context.device.features().contains(WIDE_ATOMICS);
        let pipeline = |module: &ShaderModule, entry, overrides: &[_]| {
            context.compute_pipeline(Program { module, groups: &[common, lanes, &layout], overrides }, entry)
        };
        let shader = |name| Module::new(name).with_atomics(wide);
        let queue_bytes =
            JOB_COUNTS_BYTES + u64::from(MAX_DISCS) * MARK_BYTES + 2 * u64::from(MAX_JOBS) * JOB_BYTES;
        let jobs = context.buffer("large marks", queue_bytes, Usage::STORAGE | Usage::COPY_SRC);
        let dispatches = context.buffer("dispatches", 3 * DISPATCH_BYTES, Usage::STORAGE | Usage::INDIRECT);
        let modules = SourceKind::ALL.map(|kind| shader("additive/splat").with_source(kind).into());
        Self {
            by_kind: modules.each_ref().map(|module| pipeline(module, "splat", &[])),
            only_lines: [Walk::First, Walk::Second].map(|walk| {
                let overrides = [("ONLY_LINES", true), ("ONLY_FIRST_WALK", walk == Walk::First)];
                pipeline(&modules[SourceKind::Particles as usize], "splat", &overrides)
            }),
            verdict: context.compute_pipeline(
                Program {
                    module: &shader("additive/splat_verdict").into(),
                    groups: &[common, lanes, &verdict_layout],
                    overrides: &[],
                },
                "splat_verdict",
            ),
            large: pipeline(&shader("additive/splat_large").into(), "splat_large", &[]),
            discs: pipeline(&shader("additive/splat_discs").into(), "splat_discs", &[]),
            verdict_group: context
                .bind(&verdict_layout, &[dispatches.as_entire_binding(), jobs.as_entire_binding()]),
            in_margin: [false, true].map(|only_lines| {
                let overrides = [("IN_MARGIN", true), ("ONLY_LINES", only_lines)];
                modules.each_ref().map(|module| pipeline(module, "splat", &overrides))
            }),
            jobs,
            dispatches,
            layout,
        }
    }

    pub fn fits(context: &Context, size: UVec2) -> bool {
        bytes(size) <= context.largest_buffer()
    }

    pub fn accumulation(&self, context: &Context, size: UVec2) -> Accumulation {
        let buffer = context.buffer("light", bytes(size), Usage::STORAGE);
        let occupancy =
            context.buffer("occupancy", size_of::<[u32; OCCUPANCY_CELLS as usize]>() as u64, Usage::STORAGE);
        let group = context
            .bind(&self.layout, &[&buffer, &self.jobs, &occupancy].map(wgpu::Buffer::as_entire_binding));
        Accumulation { buffer, occupancy, group }
    }

    pub fn draw(&self, recorder: &mut Recorder<'_>, layer: Layer<'_>, accumulation: &Accumulation) {
        let context = recorder.context;
        if layer.is_first() {
            recorder.encoder.clear_buffer(&accumulation.buffer, 0, None);
            recorder.encoder.clear_buffer(&accumulation.occupancy, 0, None);
        }
        recorder.encoder.clear_buffer(&self.jobs, 0, Some(JOB_COUNTS_BYTES));
        let mut pass = recorder.compute("splat");
        pass.set_bind_group(2, &accumulation.group, &[]);
        let each = if layer.in_margin() { MARKS_TO_A_THREAD } else { 1 };
        for source in layer.sources() {
            self.bind(&mut pass, layer, source, Walk::First);
            pass.dispatch_workgroups(context.workgroups(source.marks() / each), 1, 1);
        }
        pass.set_pipeline(&self.verdict);
        pass.set_bind_group(2, &self.verdict_group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        pass.set_bind_group(2, &accumulation.group, &[]);
        for source in layer.sources() {
            self.bind(&mut pass, layer, source, Walk::Second);
            self.dispatch(&mut pass, Dispatch::SecondWalk);
        }
        if layer.sources().any(|source| !source.only_lines) {
            // The last source stays bound, for the size of the picture.
            pass.set_pipeline(&self.large);
            self.dispatch(&mut pass, Dispatch::Large);
            pass.set_pipeline(&self.discs);
            self.dispatch(&mut pass, Dispatch::Discs);
        }
        drop(pass);
        layer.left_out.request(recorder.encoder, |encoder, buffer| {
            encoder.copy_buffer_to_buffer(&self.jobs, 0, buffer, 0, buffer.size());
        });
    }

    fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, which: Dispatch) {
        pass.dispatch_workgroups_indirect(&self.dispatches, which as u64 * DISPATCH_BYTES);
    }

    fn bind(&self, pass: &mut wgpu::ComputePass<'_>, layer: Layer<'_>, source: &Source, walk: Walk) {
        pass.set_pipeline(match (layer.in_margin(), source.only_lines) {
            (true, _) => &self.in_margin[usize::from(source.only_lines)][source.kind as usize],
            (false, true) => &self.only_lines[walk as usize],
            (false, false) => &self.by_kind[source.kind as usize],
        });
        pass.set_bind_group(0, source.common(layer.in_margin()), &[]);
        pass.set_bind_group(1, source.storage(), &[]);
    }
}

fn bytes(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y.next_multiple_of(INTERLEAVED_ROWS)) * PIXEL_BYTES
}
