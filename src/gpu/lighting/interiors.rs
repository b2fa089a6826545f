//! The insides of concave occluders, so that one part of a figure does not shade another: `lighting/interiors.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::device::{ADD, CLEAR, Context, Program, Raster, Recorder, RenderPipeline};
use super::field::Field;
use super::mask_atlas::{FORMAT, MaskAtlas};
use super::occluders::{Occluders, Polygon};
use super::wgpu;
use crate::shaders::Module;

/// The most texels that all edges draw. Each draws those to its right, so a comb costs far more than its area.
const MAX_TEXELS: f32 = (1 << 28) as f32;
/// In texels. A thinner occluder has no inside, and a flatter edge adds nothing: the shader would divide by its height.
const NEGLIGIBLE: f32 = 1.0 / 512.0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    ends: [Vec2; 2],
    bounds: [Vec2; 2],
    atlas_size: Vec2,
}

#[derive(Debug)]
pub(super) struct InteriorsPass(pub RenderPipeline);

impl InteriorsPass {
    pub fn new(context: &Context) -> Self {
        let raster = Raster {
            vertex: "vs_interior",
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Edge>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x2],
            }],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            targets: &[FORMAT],
            blend: Some(ADD),
            ..Raster::default()
        };
        let module = &Module::new("lighting/interiors").into();
        Self(context.render_pipeline(Program { module, groups: &[], overrides: &[] }, "fs_interior", raster))
    }
}

/// Where the inside of one occluder is in the atlas. The default is nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Interior {
    pub bounds: [Vec2; 2],
    /// From a texel of the field to one of the atlas.
    pub offset: Vec2,
}

#[derive(Debug)]
pub(super) struct Interiors {
    /// One for each occluder.
    pub places: Vec<Interior>,
    edges: Vec<Edge>,
    atlas: MaskAtlas,
    buffer: wgpu::Buffer,
}

impl Interiors {
    pub fn new(context: &Context) -> Self {
        let buffer = context.buffer("interior edges", 0, wgpu::BufferUsages::VERTEX);
        Self { places: Vec::new(), edges: Vec::new(), atlas: MaskAtlas::default(), buffer }
    }

    /// Gives a place to each occluder that needs one, while the atlas has room and the work is within its limit.
    pub fn place(&mut self, occluders: &Occluders, field: &Field) {
        self.places.clear();
        self.edges.clear();
        self.atlas.clear();
        let mut budget = MAX_TEXELS;
        for polygon in occluders.iter() {
            let place = self.add(polygon, field, &mut budget).unwrap_or_default();
            self.places.push(place);
        }
    }

    fn add(&mut self, polygon: Polygon<'_>, field: &Field, budget: &mut f32) -> Option<Interior> {
        let texel = field.texel.as_vec2();
        let end = (polygon.bounds[1] / texel).ceil().as_uvec2().min(field.size());
        let first = (polygon.bounds[0] / texel).as_uvec2().min(end);
        if polygon.self_shadow || !first.cmplt(end).all() || polygon.is_convex() {
            return None;
        }
        let within = |point: Vec2| (point / texel).clamp(first.as_vec2(), end.as_vec2());
        let drawn = |[a, b]: [Vec2; 2]| (end.x as f32 - a.x.min(b.x)) * ((a.y - b.y).abs() + 1.0);
        let cost: f32 = polygon.edges().map(|ends| drawn(ends.map(within))).sum();
        if cost > *budget || polygon.half_width() < NEGLIGIBLE * texel.min_element() {
            return None;
        }
        let corner = self.atlas.take(end - first)?;
        *budget -= cost;
        let (bounds, offset) =
            ([corner, corner + end - first].map(|it| it.as_vec2()), corner.as_vec2() - first.as_vec2());
        let edges = polygon
            .edges()
            .map(|ends| ends.map(|end| end / texel + offset))
            .filter(|[a, b]| (a.y - b.y).abs() > NEGLIGIBLE);
        self.edges.extend(edges.map(|ends| Edge { ends, bounds, atlas_size: Vec2::ZERO }));
        Some(Interior { bounds, offset })
    }

    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    pub fn draw(&mut self, pass: &InteriorsPass, recorder: &mut Recorder<'_>) -> wgpu::TextureView {
        let (context, size) = (recorder.context, self.atlas.size());
        self.edges.iter_mut().for_each(|edge| edge.atlas_size = size.as_vec2());
        context.write_growing(&mut self.buffer, "interior edges", &self.edges);
        let atlas = self.atlas.texture(context);
        let mut render = recorder.render("shadows", [&atlas], CLEAR);
        render.set_pipeline(&pass.0);
        render.set_vertex_buffer(0, self.buffer.slice(..));
        render.draw(0..4, 0..self.edges.len() as u32);
        atlas
    }
}
