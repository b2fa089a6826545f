//! Blends marks into a texture as instanced quads: `additive/quads.wgsl`.

use super::device::{ADD, CLEAR, Context, Program, Raster, Recorder};
use super::sources::Sources;
use super::wgpu;
use crate::shaders::constants::QUAD_VERTICES;
use crate::shaders::{Shader, SourceKind};
use crate::sim::state::Lane;

#[derive(Debug)]
pub(crate) struct QuadsPass {
    by_kind: [wgpu::RenderPipeline; 3],
    only_lines: wgpu::RenderPipeline,
}

impl QuadsPass {
    pub fn new(context: &Context, common: &wgpu::BindGroupLayout) -> Self {
        let attributes = [0, 1, 2].map(|location| wgpu::vertex_attr_array![location => Uint32x3]);
        let buffers = &attributes.each_ref().map(|attributes| wgpu::VertexBufferLayout {
            array_stride: size_of::<Lane>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        });
        let pipeline = |module: &wgpu::ShaderModule, only_lines| {
            let program = Program { module, groups: &[common], overrides: &[("ONLY_LINES", only_lines)] };
            context.render_pipeline(
                program,
                "fs_quad",
                Raster { vertex: "vs_quad", buffers, blend: Some(ADD), ..Raster::default() },
            )
        };
        let modules =
            SourceKind::ALL.map(|kind| context.module(&Shader::new("additive/quads").with_source(kind)));
        Self {
            by_kind: modules.each_ref().map(|module| pipeline(module, false)),
            only_lines: pipeline(&modules[SourceKind::Particles as usize], true),
        }
    }

    pub fn draw(&self, recorder: &mut Recorder<'_>, sources: &Sources, light: &wgpu::TextureView) {
        let context = recorder.context;
        let mut pass = recorder.render("quads", [light], CLEAR);
        for source in sources.iter() {
            pass.set_pipeline(if source.only_lines {
                &self.only_lines
            } else {
                &self.by_kind[source.kind as usize]
            });
            pass.set_bind_group(0, source.common(), &[]);
            for (slot, lane) in (0..).zip(&source.lanes) {
                pass.set_vertex_buffer(slot, lane.slice(..));
            }
            match &source.counters {
                Some(counters) => {
                    context.write(counters, &[QUAD_VERTICES * source.pieces]);
                    pass.draw_indirect(counters, 0);
                }
                None => pass.draw(0..QUAD_VERTICES * source.pieces, 0..source.count),
            }
        }
    }
}
