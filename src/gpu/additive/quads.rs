//! Blends marks into a texture as instanced quads: `additive/quads.wgsl`.

use std::sync::OnceLock;

use glam::UVec2;

use super::census::{Census, CensusPass};
use super::device::{ADD, CLEAR, Context, LIGHT_FORMAT, Program, Raster, Recorder};
use super::source::Source;
use super::sources::Layer;
use super::wgpu;
use crate::shaders::constants::{MAX_LARGE_PIXELS, QUAD_VERTICES};
use crate::shaders::{Module, SourceKind};
use crate::sim::state::Lane;

type ByKind = [OnceLock<wgpu::RenderPipeline>; 3];

#[derive(Debug)]
pub(crate) struct QuadsPass {
    modules: [wgpu::ShaderModule; 3],
    common: wgpu::BindGroupLayout,
    /// For the picture and for its margin, whose pipelines are compiled by the first frame that needs them.
    /// Of each, one for any marks and one for only lines.
    draws: [[ByKind; 2]; 2],
    counts: [ByKind; 2],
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
        let pass = Self {
            modules: SourceKind::ALL
                .map(|kind| context.module(&Module::new("additive/quads").with_source(kind))),
            common: common.clone(),
            draws: Default::default(),
            counts: Default::default(),
            census: CensusPass::new(context),
        };
        for kind in SourceKind::ALL {
            pass.drawing(context, kind, false, false);
            pass.counting(context, kind, false);
        }
        pass.drawing(context, SourceKind::Particles, true, false);
        pass
    }

    fn drawing(
        &self,
        context: &Context,
        kind: SourceKind,
        only_lines: bool,
        in_margin: bool,
    ) -> &wgpu::RenderPipeline {
        self.draws[usize::from(in_margin)][usize::from(only_lines)][kind as usize].get_or_init(|| {
            let program = Program {
                module: &self.modules[kind as usize],
                groups: &[&self.common, &self.census.integers_layout],
                overrides: &[("ONLY_LINES", only_lines), ("IN_MARGIN", in_margin)],
            };
            pipeline(context, program, ["vs_quad", "fs_quad"], wgpu::PrimitiveTopology::TriangleList)
        })
    }

    fn counting(&self, context: &Context, kind: SourceKind, in_margin: bool) -> &wgpu::RenderPipeline {
        self.counts[usize::from(in_margin)][kind as usize].get_or_init(|| {
            let (module, overrides) = (&self.modules[kind as usize], &[("IN_MARGIN", in_margin)]);
            let program = Program { module, groups: &[&self.common], overrides };
            pipeline(context, program, ["vs_census", "fs_census"], wgpu::PrimitiveTopology::PointList)
        })
    }

    pub fn draw(&self, recorder: &mut Recorder<'_>, layer: Layer<'_>, light: &mut Blended) {
        let (context, in_margin) = (recorder.context, layer.in_margin());
        let most_marks: f32 = layer.sources().map(Source::most_marks).sum();
        let verdict = if most_marks * light.size.element_product() as f32 <= MAX_LARGE_PIXELS {
            layer.left_out.reset();
            &self.census.admit_all
        } else {
            let marks = layer.sources().map(Source::marks).sum();
            light.census.take(&self.census, recorder, marks, layer.left_out, |pass| {
                for source in layer.sources() {
                    pass.set_pipeline(self.counting(context, source.kind, in_margin));
                    draw_instances(context, pass, source, in_margin, 1);
                }
            })
        };
        let load = if layer.is_first() { CLEAR } else { wgpu::LoadOp::Load };
        let mut pass = recorder.render("quads", [&light.texture], load);
        pass.set_bind_group(1, verdict, &[]);
        for source in layer.sources() {
            pass.set_pipeline(self.drawing(context, source.kind, source.only_lines, in_margin));
            draw_instances(context, &mut pass, source, in_margin, QUAD_VERTICES);
        }
    }
}

fn pipeline(
    context: &Context,
    program: Program<'_>,
    [vertex, fragment]: [&str; 2],
    topology: wgpu::PrimitiveTopology,
) -> wgpu::RenderPipeline {
    let attributes = [0, 1, 2].map(|location| wgpu::vertex_attr_array![location => Uint32x3]);
    let buffers = &attributes.each_ref().map(|attributes| wgpu::VertexBufferLayout {
        array_stride: size_of::<Lane>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    });
    context.render_pipeline(
        program,
        fragment,
        Raster { vertex, buffers, topology, blend: Some(ADD), ..Raster::default() },
    )
}

/// A compute pool has room for one count of vertices, that of its quads. The points too many are unlit pieces.
fn draw_instances(
    context: &Context,
    pass: &mut wgpu::RenderPass<'_>,
    source: &Source,
    in_margin: bool,
    vertices: u32,
) {
    pass.set_bind_group(0, source.common(in_margin), &[]);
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
