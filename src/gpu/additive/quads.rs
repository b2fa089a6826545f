//! Blends marks into a texture as instanced quads: `additive/quads.wgsl`.

use glam::UVec2;

use super::census::{Census, CensusPass};
use super::device::{ADD, CLEAR, Context, LIGHT_FORMAT, Program, Raster, Recorder, RenderPipeline};
use super::source::Source;
use super::sources::Layer;
use super::wgpu;
use super::wgpu::PrimitiveTopology::{PointList, TriangleList};
use crate::shaders::constants::{MAX_LARGE_PIXELS, QUAD_VERTICES};
use crate::shaders::{Module, SourceKind};
use crate::sim::state::Lane;

type ByKind = [RenderPipeline; 3];

#[derive(Debug)]
pub(crate) struct QuadsPass {
    /// For the picture and for its margin. Of each, one for any marks and one for only lines.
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
        let census = CensusPass::new(context);
        let modules = SourceKind::ALL.map(|kind| Module::new("additive/quads").with_source(kind).into());
        let by_kind = |groups: &[_], overrides: &[_], entries, topology| {
            modules
                .each_ref()
                .map(|module| pipeline(context, Program { module, groups, overrides }, entries, topology))
        };
        let draws = |in_margin, only_lines| {
            let overrides = [("ONLY_LINES", only_lines), ("IN_MARGIN", in_margin)];
            by_kind(&[common, &census.integers_layout], &overrides, ["vs_quad", "fs_quad"], TriangleList)
        };
        let counts = |in_margin| {
            by_kind(&[common], &[("IN_MARGIN", in_margin)], ["vs_census", "fs_census"], PointList)
        };
        Self {
            draws: [false, true]
                .map(|in_margin| [false, true].map(|only_lines| draws(in_margin, only_lines))),
            counts: [false, true].map(counts),
            census,
        }
    }

    pub fn warm_up_census(&self) {
        for (draws, counts) in self.draws.iter().zip(&self.counts) {
            for (kind, count) in counts.iter().enumerate() {
                if draws.iter().any(|by_kind| by_kind[kind].is_used()) {
                    count.compile();
                    self.census.compile();
                }
            }
        }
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
                    pass.set_pipeline(&self.counts[usize::from(in_margin)][source.kind as usize]);
                    draw_instances(context, pass, source, in_margin, 1);
                }
            })
        };
        let load = if layer.is_first() { CLEAR } else { wgpu::LoadOp::Load };
        let mut pass = recorder.render("quads", [&light.texture], load);
        pass.set_bind_group(1, verdict, &[]);
        for source in layer.sources() {
            pass.set_pipeline(
                &self.draws[usize::from(in_margin)][usize::from(source.only_lines)][source.kind as usize],
            );
            draw_instances(context, &mut pass, source, in_margin, QUAD_VERTICES);
        }
    }
}

fn pipeline(
    context: &Context,
    program: Program<'_>,
    [vertex, fragment]: [&'static str; 2],
    topology: wgpu::PrimitiveTopology,
) -> RenderPipeline {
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
