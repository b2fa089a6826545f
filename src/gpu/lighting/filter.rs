//! A pass that covers its target from the field and two textures.

use super::device::{
    ADD, CLEAR, Context, Memo, Program, Raster, Recorder, RenderPipeline, binding, draw_fullscreen,
    texture_binding,
};
use super::wgpu;
use crate::shaders::Module;

/// A filter's bind group, kept while its textures stay the same.
pub(super) type Inputs = Memo<[wgpu::TextureView; 2], wgpu::BindGroup>;

#[derive(Debug)]
pub(super) struct Filter {
    name: &'static str,
    layout: wgpu::BindGroupLayout,
    pipeline: RenderPipeline,
}

impl Filter {
    pub fn new(
        context: &Context,
        field: &wgpu::BindGroupLayout,
        file: &'static str,
        entry: &'static str,
    ) -> Self {
        Self::blending(context, field, file, entry, None)
    }

    /// One that adds to what its target has.
    pub fn adding(
        context: &Context,
        field: &wgpu::BindGroupLayout,
        file: &'static str,
        entry: &'static str,
    ) -> Self {
        Self::blending(context, field, file, entry, Some(ADD))
    }

    fn blending(
        context: &Context,
        field: &wgpu::BindGroupLayout,
        file: &'static str,
        entry: &'static str,
        blend: Option<wgpu::BlendState>,
    ) -> Self {
        let name = file.trim_start_matches("lighting/");
        let layout = context.layout(name, wgpu::ShaderStages::FRAGMENT, &[binding::FILTERED; 2]);
        let program =
            Program { module: &Module::new(file).into(), groups: &[field, &layout], overrides: &[] };
        Self {
            name,
            pipeline: context.render_pipeline(program, entry, Raster { blend, ..Raster::default() }),
            layout,
        }
    }

    /// Binds textures, of which a missing one reads as black.
    pub fn bind<'a>(
        &self,
        context: &Context,
        inputs: &'a mut Inputs,
        textures: [Option<&wgpu::TextureView>; 2],
    ) -> &'a wgpu::BindGroup {
        let textures = textures.map(|texture| texture.unwrap_or(&context.blank).clone());
        inputs.get(textures, |textures| context.bind(&self.layout, &textures.each_ref().map(texture_binding)))
    }

    pub fn run(
        &self,
        recorder: &mut Recorder<'_>,
        groups: [&wgpu::BindGroup; 2],
        target: &wgpu::TextureView,
    ) {
        self.begin(recorder, groups, target);
    }

    /// Runs it, and leaves the pass open for more.
    pub fn begin<'a>(
        &self,
        recorder: &'a mut Recorder<'_>,
        groups: [&wgpu::BindGroup; 2],
        target: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let mut render = recorder.render(self.name, [target], CLEAR);
        self.draw(&mut render, groups);
        render
    }

    pub fn draw(&self, render: &mut wgpu::RenderPass<'_>, groups: [&wgpu::BindGroup; 2]) {
        draw_fullscreen(render, &self.pipeline, &groups);
    }
}
