//! Blends marks into a texture as quads: `quads.wgsl`.

use super::context::Context;
use super::pipeline::{ADD, Program, Raster};
use super::recorder::{CLEAR, Recorder};
use super::source::Lane;
use super::sources::Sources;
use super::wgpu;
use crate::shaders::{self, Origin};

const VERTICES: u32 = 6;

#[derive(Debug)]
pub(super) struct QuadsPass {
    by_origin: [wgpu::RenderPipeline; 3],
    thin_sparks: wgpu::RenderPipeline,
}

impl QuadsPass {
    pub fn new(context: &Context, common: &wgpu::BindGroupLayout) -> Self {
        let attributes = [0, 1, 2].map(|location| wgpu::vertex_attr_array![location => Uint32x3]);
        let buffers = &attributes.each_ref().map(|attributes| wgpu::VertexBufferLayout {
            array_stride: size_of::<Lane>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        });
        let pipeline = |module: &wgpu::ShaderModule, only_thin| {
            let program = Program { module, groups: &[common], switches: &[("ONLY_THIN", only_thin)] };
            context.render_pipeline(
                program,
                "shade",
                Raster { vertex: "place", buffers, blend: Some(ADD), ..Raster::default() },
            )
        };
        let modules = Origin::ALL.map(|origin| context.module(&shaders::quads(origin)));
        Self {
            by_origin: modules.each_ref().map(|module| pipeline(module, false)),
            thin_sparks: pipeline(&modules[Origin::Sparks as usize], true),
        }
    }

    pub fn draw(
        &self,
        context: &Context,
        recorder: &mut Recorder<'_>,
        sources: &Sources,
        light: &wgpu::TextureView,
    ) {
        let mut pass = recorder.render("quads", [light], CLEAR);
        for source in sources.iter() {
            pass.set_pipeline(if source.only_thin {
                &self.thin_sparks
            } else {
                &self.by_origin[source.origin as usize]
            });
            pass.set_bind_group(0, source.common(), &[]);
            for (slot, lane) in (0..).zip(&source.lanes) {
                pass.set_vertex_buffer(slot, lane.slice(..));
            }
            match &source.counters {
                Some(counters) => {
                    context.write(counters, &[VERTICES * source.pieces]);
                    pass.draw_indirect(counters, 0);
                }
                None => pass.draw(0..VERTICES * source.pieces, 0..source.count),
            }
        }
    }
}
