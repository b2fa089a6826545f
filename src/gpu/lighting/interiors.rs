//! The insides of concave occluders, so that one part of a figure does not shade another: `lighting/interiors.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::device::{ADD, CLEAR, Context, Program, Raster, Recorder};
use super::field::Field;
use super::mask_atlas::{FORMAT, MaskAtlas};
use super::occluders::{Occluders, Polygon};
use super::wgpu;
use crate::shaders::Module;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    ends: [Vec2; 2],
    bounds: [Vec2; 2],
    atlas_size: Vec2,
}

#[derive(Debug)]
pub(super) struct InteriorsPass(wgpu::RenderPipeline);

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
        let module = &context.module(&Module::new("lighting/interiors"));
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

    /// Gives a place to each occluder that needs one, while the atlas has room.
    pub fn place(&mut self, occluders: &Occluders, field: &Field) {
        self.places.clear();
        self.edges.clear();
        self.atlas.clear();
        for polygon in occluders.iter() {
            let place = self.add(polygon, field).unwrap_or_default();
            self.places.push(place);
        }
    }

    fn add(&mut self, polygon: Polygon<'_>, field: &Field) -> Option<Interior> {
        let texel = field.texel.as_vec2();
        let end = (polygon.bounds[1] / texel).ceil().as_uvec2().min(field.size());
        let first = (polygon.bounds[0] / texel).as_uvec2().min(end);
        if polygon.self_shadow || !first.cmplt(end).all() || polygon.is_convex() {
            return None;
        }
        let corner = self.atlas.take(end - first)?;
        let (bounds, offset) =
            ([corner, corner + end - first].map(|it| it.as_vec2()), corner.as_vec2() - first.as_vec2());
        let edges =
            polygon.edges().map(|ends| ends.map(|end| end / texel + offset)).filter(|[a, b]| a.y != b.y);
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
