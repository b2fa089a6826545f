//! Copies the light of marks into the texture of all the other light: `additive/resolve.wgsl`.
//!
//! Distortion reads light between pixels. That is one tap of a texture, but four loads from a buffer.

use glam::{IVec4, UVec2};

use super::device::{ADD, Context, Program, Raster, RenderPipeline, Uniform, binding, draw_fullscreen};
use super::light::{ByStorage, Light, LightLayouts};
use super::wgpu;
use crate::shaders::Module;

#[derive(Debug)]
pub(crate) struct ResolvePass {
    layout: wgpu::BindGroupLayout,
    /// To replace what is there, and to add to it.
    pipelines: ByStorage<[RenderPipeline; 2]>,
}

impl ResolvePass {
    pub(super) fn new(context: &Context, light_layouts: &LightLayouts) -> Self {
        let layout = context.layout("resolve", wgpu::ShaderStages::FRAGMENT, &[binding::UNIFORM]);
        let pipelines = light_layouts.each(|storage, light| {
            let module = &Module::new("additive/resolve").with_light(storage).into();
            [None, Some(ADD)].map(|blend| {
                let program = Program { module, groups: &[&layout, light], overrides: &[] };
                context.render_pipeline(program, "resolve", Raster { blend, ..Raster::default() })
            })
        });
        Self { layout, pipelines }
    }

    /// The group that [`draw`](Self::draw) needs for a picture of this size.
    pub fn bind(&self, context: &Context, size: UVec2) -> wgpu::BindGroup {
        let uniform = Uniform::new(context, "resolve");
        uniform.write(context, &IVec4::from((size.as_ivec2(), 0, 0)));
        context.bind(&self.layout, &[uniform.binding()])
    }

    pub fn draw(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        group: &wgpu::BindGroup,
        marks: &Light,
        adds: bool,
    ) {
        draw_fullscreen(
            render,
            &self.pipelines.get(marks.storage)[usize::from(adds)],
            &[group, &marks.group],
        );
    }
}
