//! Adds marks to the accumulation buffer with integer atomics: `additive/splat.wgsl`, and for large marks
//! `splat_large.wgsl` and `splat_discs.wgsl`.

use glam::UVec2;

use super::device::{Context, Program, Recorder, WIDE_ATOMICS, binding};
use super::sources::Sources;
use super::wgpu;
use crate::shaders::constants::{DISC_TILE_PIXELS, INTERLEAVED_ROWS, MAX_DISCS, WORKGROUP_SIZE};
use crate::shaders::{JOB_BYTES, JOB_COUNTS_BYTES, MARK_BYTES, Shader, SourceKind};

const PIXEL_BYTES: u64 = 8;
/// The parts of large marks in a frame. What does not fit is rasterised by one thread.
const JOBS: u64 = 65_536;
const JOB_WORKGROUPS: u32 = 1024;
const TILES_TO_A_WORKGROUP: u32 = 8;

#[derive(Debug)]
pub(crate) struct SplatPass {
    layout: wgpu::BindGroupLayout,
    by_kind: [wgpu::ComputePipeline; 3],
    only_lines: wgpu::ComputePipeline,
    large: wgpu::ComputePipeline,
    discs: wgpu::ComputePipeline,
    /// Filled and emptied within a view's passes, so all views share it.
    jobs: wgpu::Buffer,
}

/// The buffer in which a picture's light adds up.
#[derive(Debug)]
pub(crate) struct Accumulation {
    pub buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    size: UVec2,
}

impl SplatPass {
    pub fn new(context: &Context, common: &wgpu::BindGroupLayout, lanes: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("accumulation", wgpu::ShaderStages::COMPUTE, &[binding::READ_WRITE; 2]);
        let wide = context.device.features().contains(WIDE_ATOMICS);
        let pipeline = |module: &wgpu::ShaderModule, entry, only_lines| {
            let program = Program {
                module,
                groups: &[common, lanes, &layout],
                overrides: &[("ONLY_LINES", only_lines)],
            };
            context.compute_pipeline(program, entry)
        };
        let shader = |name| Shader::new(name).with_atomics(wide);
        let queue_bytes = JOB_COUNTS_BYTES + u64::from(MAX_DISCS) * MARK_BYTES + JOBS * JOB_BYTES;
        let modules = SourceKind::ALL.map(|kind| context.module(&shader("additive/splat").with_source(kind)));
        Self {
            by_kind: modules.each_ref().map(|module| pipeline(module, "splat", false)),
            only_lines: pipeline(&modules[SourceKind::Particles as usize], "splat", true),
            large: pipeline(&context.module(&shader("additive/splat_large")), "splat_large", false),
            discs: pipeline(&context.module(&shader("additive/splat_discs")), "splat_discs", false),
            jobs: context.buffer("large marks", queue_bytes, wgpu::BufferUsages::STORAGE),
            layout,
        }
    }

    pub fn fits(context: &Context, size: UVec2) -> bool {
        bytes(size) <= context.largest_buffer()
    }

    pub fn accumulation(&self, context: &Context, size: UVec2) -> Accumulation {
        let buffer = context.buffer("light", bytes(size), wgpu::BufferUsages::STORAGE);
        let group = context.bind(&self.layout, &[buffer.as_entire_binding(), self.jobs.as_entire_binding()]);
        Accumulation { buffer, group, size }
    }

    pub fn draw(&self, recorder: &mut Recorder<'_>, sources: &Sources, accumulation: &Accumulation) {
        let context = recorder.context;
        let any_large = sources.iter().any(|source| !source.only_lines);
        recorder.encoder.clear_buffer(&accumulation.buffer, 0, None);
        if any_large {
            recorder.encoder.clear_buffer(&self.jobs, 0, Some(JOB_COUNTS_BYTES));
        }
        let mut pass = recorder.compute("splat");
        pass.set_bind_group(2, &accumulation.group, &[]);
        for source in sources.iter() {
            let general = &self.by_kind[source.kind as usize];
            pass.set_pipeline(if source.only_lines { &self.only_lines } else { general });
            pass.set_bind_group(0, source.common(), &[]);
            pass.set_bind_group(1, source.storage(), &[]);
            pass.dispatch_workgroups(context.workgroups(source.marks()), 1, 1);
        }
        if any_large {
            // The last source stays bound, for the size of the picture.
            pass.set_pipeline(&self.large);
            pass.dispatch_workgroups(JOB_WORKGROUPS, 1, 1);
            pass.set_pipeline(&self.discs);
            let tiles = accumulation.size.element_product() / DISC_TILE_PIXELS.pow(2);
            pass.dispatch_workgroups(context.workgroups(tiles / TILES_TO_A_WORKGROUP * WORKGROUP_SIZE), 1, 1);
        }
    }
}

fn bytes(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y.next_multiple_of(INTERLEAVED_ROWS)) * PIXEL_BYTES
}
