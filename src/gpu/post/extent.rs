//! Finds the box around a picture's light and halo, so that the composite can skip the rest: `post/extent.wgsl`.

use glam::UVec2;

use super::device::{
    CLEAR, Context, LIGHT_FORMAT, Memo, Program, Raster, Recorder, RenderPipeline, binding, texture_binding,
};
use super::wgpu;
use crate::shaders::Module;
use crate::shaders::constants::EXTENT_CELLS;

const GREATEST: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Max,
};

#[derive(Debug)]
pub(super) struct ExtentPass {
    layout: wgpu::BindGroupLayout,
    pipeline: RenderPipeline,
}

impl ExtentPass {
    pub fn new(context: &Context) -> Self {
        let layout =
            context.layout("extent", wgpu::ShaderStages::VERTEX, &[binding::FILTERED, binding::SAMPLER]);
        let program =
            Program { module: &Module::new("post/extent").into(), groups: &[&layout], overrides: &[] };
        let raster = Raster {
            vertex: "vs_cell",
            topology: wgpu::PrimitiveTopology::PointList,
            blend: Some(wgpu::BlendState { color: GREATEST, alpha: GREATEST }),
            ..Raster::default()
        };
        Self { pipeline: context.render_pipeline(program, "fs_cell", raster), layout }
    }
}

#[derive(Debug, Default)]
pub(super) struct Extent(Memo<wgpu::TextureView, (wgpu::BindGroup, wgpu::TextureView)>);

impl Extent {
    /// One texel with the box, which is all zeros if the picture is dark.
    pub fn find(
        &mut self,
        pass: &ExtentPass,
        recorder: &mut Recorder<'_>,
        halo: &wgpu::TextureView,
    ) -> wgpu::TextureView {
        let context = recorder.context;
        let (group, target) = self.0.get(halo.clone(), |halo| {
            let resources = [texture_binding(halo), wgpu::BindingResource::Sampler(&context.bilinear)];
            (context.bind(&pass.layout, &resources), context.attachment("extent", UVec2::ONE, LIGHT_FORMAT))
        });
        let mut render = recorder.render("extent", [target], CLEAR);
        render.set_pipeline(&pass.pipeline);
        render.set_bind_group(0, &*group, &[]);
        render.draw(0..EXTENT_CELLS.pow(2), 0..1);
        target.clone()
    }
}
