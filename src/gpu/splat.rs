//! Adds marks to the light buffer with integer atomics: `splat.wgsl`, with `splat_large.wgsl` and
//! `splat_discs.wgsl` for large marks.

use glam::UVec2;

use super::context::Context;
use super::pipeline::{Program, binding};
use super::recorder::Recorder;
use super::sources::Sources;
use super::{Renderer, wgpu};
use crate::shaders::{self, JOB_BYTES, JOBS_START, Origin};

const PIXEL_BYTES: u64 = 8;
/// The parts of large marks in a frame. What does not fit is walked by one thread.
const JOBS: u64 = 65_536;
const JOB_WORKGROUPS: u32 = 1024;

#[derive(Debug)]
pub(super) struct SplatPass {
    layout: wgpu::BindGroupLayout,
    by_origin: [wgpu::ComputePipeline; 3],
    thin_sparks: wgpu::ComputePipeline,
    large: wgpu::ComputePipeline,
    discs: wgpu::ComputePipeline,
    /// Filled and emptied within a view's passes, so all views share it.
    jobs: wgpu::Buffer,
}

/// A picture's sums of light.
#[derive(Debug)]
pub(super) struct Sums {
    pub buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    size: UVec2,
}

impl SplatPass {
    pub fn new(context: &Context, common: &wgpu::BindGroupLayout, lanes: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("sums", wgpu::ShaderStages::COMPUTE, &[binding::READ_WRITE; 2]);
        let wide = context.device.features().contains(Renderer::OPTIONAL_FEATURES);
        let pipeline = |module: &wgpu::ShaderModule, entry, only_thin| {
            let program =
                Program { module, groups: &[common, lanes, &layout], switches: &[("ONLY_THIN", only_thin)] };
            context.compute_pipeline(program, entry)
        };
        let modules = Origin::ALL.map(|origin| context.module(&shaders::splat(origin, wide)));
        Self {
            by_origin: modules.each_ref().map(|module| pipeline(module, "splat", false)),
            thin_sparks: pipeline(&modules[Origin::Sparks as usize], "splat", true),
            large: pipeline(&context.module(&shaders::splat_large(wide)), "splat_large", false),
            discs: pipeline(&context.module(&shaders::splat_discs(wide)), "splat_discs", false),
            jobs: context.buffer("large marks", JOBS_START + JOBS * JOB_BYTES, wgpu::BufferUsages::STORAGE),
            layout,
        }
    }

    pub fn fits(context: &Context, size: UVec2) -> bool {
        bytes(size) <= context.largest_buffer()
    }

    pub fn sums(&self, context: &Context, size: UVec2) -> Sums {
        let buffer = context.buffer("light", bytes(size), wgpu::BufferUsages::STORAGE);
        let group = context.bind(&self.layout, &[buffer.as_entire_binding(), self.jobs.as_entire_binding()]);
        Sums { buffer, group, size }
    }

    pub fn draw(&self, context: &Context, recorder: &mut Recorder<'_>, sources: &Sources, sums: &Sums) {
        let any_large = sources.iter().any(|source| !source.only_thin);
        recorder.encoder.clear_buffer(&sums.buffer, 0, None);
        if any_large {
            recorder.encoder.clear_buffer(&self.jobs, 0, Some(8));
        }
        let mut pass = recorder.compute("splat");
        pass.set_bind_group(2, &sums.group, &[]);
        for source in sources.iter() {
            let general = &self.by_origin[source.origin as usize];
            pass.set_pipeline(if source.only_thin { &self.thin_sparks } else { general });
            pass.set_bind_group(0, source.common(), &[]);
            pass.set_bind_group(1, source.storage(), &[]);
            pass.dispatch_workgroups(context.workgroups(source.marks()), 1, 1);
        }
        if any_large {
            // The last source stays bound, for the size of the picture.
            pass.set_pipeline(&self.large);
            pass.dispatch_workgroups(JOB_WORKGROUPS, 1, 1);
            pass.set_pipeline(&self.discs);
            // Eight tiles to a workgroup.
            pass.dispatch_workgroups(context.workgroups(sums.size.element_product() / 128), 1, 1);
        }
    }
}

/// `sums.wgsl` interleaves four rows.
fn bytes(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y.next_multiple_of(4)) * PIXEL_BYTES
}
