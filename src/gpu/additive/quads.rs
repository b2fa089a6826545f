//! Blends marks into a texture as instanced quads: `additive/quads.wgsl`.

use glam::UVec2;

use super::census::{Census, CensusPass};
use super::device::{ADD, CLEAR, Context, LIGHT_FORMAT, Program, Raster, Recorder};
use super::source::Source;
use super::sources::Layer;
use super::wgpu;
use crate::shaders::constants::{MAX_LARGE_PIXELS, QUAD_VERTICES};
use crate::shaders::{Module, SourceKind};
use crate::sim::state::Lane;

#[derive(Debug)]
pub(crate) struct QuadsPass {
    by_kind: [wgpu::RenderPipeline; 3],
    only_lines: wgpu::RenderPipeline,
    count_by_kind: [wgpu::RenderPipeline; 3],
    census: CensusPass,
}

/// The texture in which a picture's light is blended.
#[derive(Debug)]
pub(crate) struct Blended {
    pub texture: wgpu::TextureView,
    size: UVec2,
    census: Census,
}

impl Blended {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self { texture: context.attachment("light", size, LIGHT_FORMAT), size, census: Census::default() }
    }
}

impl QuadsPass {
    pub fn new(context: &Context, common: &wgpu::BindGroupLayout) -> Self {
        let attributes = [0, 1, 2].map(|location| wgpu::vertex_attr_array![location => Uint32x3]);
        let buffers = &attributes.each_ref().map(|attributes| wgpu::VertexBufferLayout {
            array_stride: size_of::<Lane>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        });
        let (census, raster) =
            (CensusPass::new(context), Raster { buffers, blend: Some(ADD), ..Raster::default() });
        let pipeline = |module: &wgpu::ShaderModule, only_lines| {
            let groups = &[common, &census.integers_layout];
            let program = Program { module, groups, overrides: &[("ONLY_LINES", only_lines)] };
            context.render_pipeline(program, "fs_quad", Raster { vertex: "vs_quad", ..raster })
        };
        let count = |module: &wgpu::ShaderModule| {
            let points =
                Raster { vertex: "vs_census", topology: wgpu::PrimitiveTopology::PointList, ..raster };
            context.render_pipeline(
                Program { module, groups: &[common], overrides: &[] },
                "fs_census",
                points,
            )
        };
        let modules =
            SourceKind::ALL.map(|kind| context.module(&Module::new("additive/quads").with_source(kind)));
        Self {
            by_kind: modules.each_ref().map(|module| pipeline(module, false)),
            only_lines: pipeline(&modules[SourceKind::Particles as usize], true),
            count_by_kind: modules.each_ref().map(count),
            census,
        }
    }

    pub fn draw(&self, recorder: &mut Recorder<'_>, layer: Layer<'_>, light: &mut Blended) {
        let context = recorder.context;
        let most_marks: f32 = layer.sources().map(Source::most_marks).sum();
        let verdict = if most_marks * light.size.element_product() as f32 <= MAX_LARGE_PIXELS {
            layer.left_out.reset();
            &self.census.admit_all
        } else {
            let marks = layer.sources().map(Source::marks).sum();
            light.census.take(&self.census, recorder, marks, layer.left_out, |pass| {
                for source in layer.sources() {
                    pass.set_pipeline(&self.count_by_kind[source.kind as usize]);
                    draw_instances(context, pass, source, 1);
                }
            })
        };
        let load = if layer.is_first() { CLEAR } else { wgpu::LoadOp::Load };
        let mut pass = recorder.render("quads", [&light.texture], load);
        pass.set_bind_group(1, verdict, &[]);
        for source in layer.sources() {
            let general = &self.by_kind[source.kind as usize];
            pass.set_pipeline(if source.only_lines { &self.only_lines } else { general });
            draw_instances(context, &mut pass, source, QUAD_VERTICES);
        }
    }
}

/// A compute pool has room for one count of vertices, that of its quads. The points too many are unlit pieces.
fn draw_instances(context: &Context, pass: &mut wgpu::RenderPass<'_>, source: &Source, vertices: u32) {
    pass.set_bind_group(0, source.common(), &[]);
    for (slot, lane) in (0..).zip(&source.lanes) {
        pass.set_vertex_buffer(slot, lane.slice(..));
    }
    match source.counters.as_ref().filter(|_| source.records() == source.count) {
        Some(counters) => {
            context.write(counters, &[QUAD_VERTICES * source.pieces]);
            pass.draw_indirect(counters, 0);
        }
        None => pass.draw(0..vertices * source.pieces, 0..source.records()),
    }
}
