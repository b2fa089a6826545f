//! The occluders on the probes, where they block spill: `lighting/cover.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::device::{
    ADD, CLEAR, Context, Memo, Program, Raster, Recorder, RenderPipeline, Table, binding, texture_binding,
};
use super::field::Field;
use super::occluders::{Occluders, Polygon};
use super::wgpu;
use crate::shaders::Module;
use crate::shaders::constants::CORNERS_IN_A_ROW;

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg16Float;
/// Half the thickness, in probes, that a thinner occluder is given, so that light cannot pass between probes.
const LEAST_HALF_WIDTH: f32 = 0.85;
/// The depth that the probe nearest to the middle of a thin occluder has at least.
const SEALING_DEPTH: f32 = 1.4;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    bounds: [Vec2; 2],
    range: Vec2,
    ramp: Vec2,
    weights: Vec2,
}

impl Instance {
    fn new(polygon: Polygon<'_>, first_corner: usize, probe: f32) -> Self {
        let half_width = polygon.half_width() / probe;
        let thickening = (LEAST_HALF_WIDTH - half_width).max(0.0);
        // That probe may be half a probe from the middle.
        let slope = ((SEALING_DEPTH - 0.5) / (thickening + half_width - 0.5)).max(1.0);
        // What is smaller than a probe every way would cast far too wide a shadow, so it casts a fainter one.
        let weight = ((polygon.bounds[1] - polygon.bounds[0]).length() / probe).min(1.0);
        let margin = (thickening + 0.5 / slope) * probe;
        Self {
            bounds: [polygon.bounds[0] - margin, polygon.bounds[1] + margin],
            range: Vec2::new(first_corner as f32, polygon.corners.len() as f32),
            ramp: Vec2::new(thickening * probe, slope / probe),
            weights: Vec2::new(1.0, polygon.self_shadow.into()) * weight,
        }
    }
}

#[derive(Debug)]
pub(super) struct CoverPass {
    layout: wgpu::BindGroupLayout,
    pub pipeline: RenderPipeline,
}

impl CoverPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("cover", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED]);
        let raster = Raster {
            vertex: "vs_cover",
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2],
            }],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            targets: &[FORMAT],
            blend: Some(ADD),
            ..Raster::default()
        };
        let module = &Module::new("lighting/cover").into();
        let program = Program { module, groups: &[field, &layout], overrides: &[] };
        Self { pipeline: context.render_pipeline(program, "fs_cover", raster), layout }
    }
}

#[derive(Debug)]
pub(super) struct Cover {
    instances: Vec<Instance>,
    buffer: wgpu::Buffer,
    corners: Table,
    group: Memo<wgpu::TextureView, wgpu::BindGroup>,
}

impl Cover {
    pub fn new(context: &Context) -> Self {
        Self {
            instances: Vec::new(),
            buffer: context.buffer("occluders", 0, wgpu::BufferUsages::VERTEX),
            corners: Table::new("occluders", CORNERS_IN_A_ROW, wgpu::TextureFormat::Rg32Float),
            group: Memo::default(),
        }
    }

    /// There must be an occluder.
    pub fn draw(
        &mut self,
        pass: &CoverPass,
        recorder: &mut Recorder<'_>,
        (field, field_group): (&Field, &wgpu::BindGroup),
        occluders: &Occluders,
        target: &wgpu::TextureView,
    ) {
        let (context, probe, mut next) = (recorder.context, field.probe_size().max_element(), 0);
        self.instances.clear();
        for polygon in occluders.iter() {
            self.instances.push(Instance::new(polygon, next, probe));
            next += polygon.corners.len();
        }
        context.write_growing(&mut self.buffer, "occluders", &self.instances);
        let corners = self.corners.write(context, occluders.corners());
        let group =
            self.group.get(corners, |corners| context.bind(&pass.layout, &[texture_binding(corners)]));

        let mut render = recorder.render("cover", [target], CLEAR);
        render.set_pipeline(&pass.pipeline);
        render.set_bind_group(0, field_group, &[]);
        render.set_bind_group(1, &*group, &[]);
        render.set_vertex_buffer(0, self.buffer.slice(..));
        render.draw(0..4, 0..self.instances.len() as u32);
    }
}
