//! The lighting at a picture's own resolution, for normal maps and for hosts: `lighting/resolve.wgsl`.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{UVec2, Vec4};

use super::device::{
    Context, LIGHT_FORMAT, Memo, Program, Raster, Recorder, RenderPipeline, ShaderModule, Uniform, binding,
    blend, texture_binding,
};
use super::post::Shading;
use super::target::Target;
use super::wgpu;
use crate::camera::Picture;
use crate::shaders::{Module, ResolveUniform};

/// Multiplies the target's colour by the shader's colour plus its alpha, and keeps the target's alpha.
const MULTIPLY: wgpu::BlendState = wgpu::BlendState {
    color: blend(wgpu::BlendFactor::Dst, wgpu::BlendFactor::SrcAlpha).color,
    alpha: blend(wgpu::BlendFactor::Zero, wgpu::BlendFactor::One).alpha,
};
const WHITE: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::WHITE);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Output {
    /// A texture of the picture's size.
    Picture,
    /// A texture of the view's size, which may have bars.
    View,
    /// The host's pass.
    Multiply(Target),
}

/// Views share it, as they compile its pipelines in the host's pass, where they have no renderer.
#[derive(Debug)]
pub(crate) struct ResolvePass {
    context: Context,
    layout: wgpu::BindGroupLayout,
    module: ShaderModule,
    /// With a surface, and without.
    pipelines: Mutex<HashMap<(Output, bool), RenderPipeline>>,
}

impl ResolvePass {
    pub fn new(context: &Context) -> Self {
        use binding::{FILTERED, LOADED, SAMPLER, UNIFORM};
        let kinds = [UNIFORM, SAMPLER, FILTERED, FILTERED, FILTERED, LOADED, LOADED];
        Self {
            context: context.clone(),
            layout: context.layout("lighting", wgpu::ShaderStages::VERTEX_FRAGMENT, &kinds),
            module: Module::new("lighting/resolve").into(),
            pipelines: Mutex::default(),
        }
    }

    fn pipeline(&self, output: Output, has_surface: bool) -> RenderPipeline {
        let compile = || {
            let topology = wgpu::PrimitiveTopology::TriangleStrip;
            let in_view = Raster { vertex: "vs_in_view", topology, ..Raster::default() };
            let (fragment, raster, is_linear) = match &output {
                Output::Picture => ("fs_lighting", Raster { vertex: "vs_picture", ..in_view }, true),
                Output::View => ("fs_lighting", in_view, true),
                Output::Multiply(target) => {
                    let (targets, Target { samples, depth, .. }) =
                        (std::slice::from_ref(&target.format), *target);
                    let raster = Raster { targets, blend: Some(MULTIPLY), samples, depth, ..in_view };
                    ("fs_multiply", raster, target.takes_linear())
                }
            };
            let module = &self.module;
            let overrides = &[("HAS_SURFACE", has_surface), ("LINEAR_OUTPUT", is_linear)];
            self.context.render_pipeline(
                Program { module, groups: &[&self.layout], overrides },
                fragment,
                raster,
            )
        };
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry((output, has_surface)).or_insert_with(compile).clone()
    }
}

/// The normal maps that shape a picture's light.
#[derive(Debug, Default)]
pub(crate) struct Relief {
    /// The art's normals.
    pub surface: Option<wgpu::TextureView>,
    /// The normal map of what is behind the art.
    pub normals: Option<wgpu::TextureView>,
    pub strength: f32,
}

impl Relief {
    pub fn has_slopes(&self) -> bool {
        self.surface.is_some() || self.normals.is_some()
    }
}

#[derive(Debug)]
pub(crate) struct Resolve {
    pass: Arc<ResolvePass>,
    uniform: Uniform<ResolveUniform>,
    group: Memo<[wgpu::TextureView; 5], wgpu::BindGroup>,
    /// Whether the picture has a surface. `None` if it has no lighting.
    ready: Option<bool>,
    of_picture: Memo<UVec2, wgpu::TextureView>,
    of_view: Memo<UVec2, wgpu::TextureView>,
}

impl Resolve {
    pub fn new(pass: &Arc<ResolvePass>) -> Self {
        Self {
            pass: pass.clone(),
            uniform: Uniform::new(&pass.context, "lighting"),
            group: Memo::default(),
            ready: None,
            of_picture: Memo::default(),
            of_view: Memo::default(),
        }
    }

    pub fn hide(&mut self) {
        self.ready = None;
    }

    /// Makes it ready to draw the lighting of a picture, which has these corners in the view's clip space.
    pub fn show(&mut self, shading: &Shading, relief: &Relief, picture: &Picture, corners: Vec4) {
        let (context, Relief { surface, normals, strength }) = (&self.pass.context, relief);
        let format = normals.as_ref().map(|normals| normals.texture().format());
        let uniform = ResolveUniform {
            corners,
            size: picture.size.as_vec2(),
            relief: *strength,
            normals_are_decoded: format.is_some_and(|format| format.remove_srgb_suffix() != format).into(),
            shading: shading.uniform,
        };
        self.uniform.write(context, &uniform);
        let [x, y] = [0, 1].map(|axis| shading.directions.as_ref().map(|directions| &directions[axis]));
        let textures = [shading.texture.as_ref(), x, y, surface.as_ref(), normals.as_ref()];
        self.group.get(textures.map(|texture| texture.unwrap_or(&context.blank).clone()), |textures| {
            let common = [self.uniform.binding(), wgpu::BindingResource::Sampler(&context.bilinear)];
            context
                .bind(&self.pass.layout, &[&common[..], &textures.each_ref().map(texture_binding)].concat())
        });
        self.ready = Some(relief.has_slopes());
    }

    /// The lighting of the art, for the composite. `None` if all of it is flat.
    pub fn draw_relief(&mut self, recorder: &mut Recorder<'_>, size: UVec2) -> Option<wgpu::TextureView> {
        self.ready.filter(|&has_surface| has_surface)?;
        let target = self
            .of_picture
            .get(size, |&size| recorder.context.attachment("relief", size, LIGHT_FORMAT))
            .clone();
        self.draw(&mut recorder.render("relief", [&target], WHITE), Output::Picture);
        Some(target)
    }

    /// The lighting for a host, which is 1 wherever there is none.
    pub fn draw_texture(&mut self, recorder: &mut Recorder<'_>, size: UVec2) -> wgpu::TextureView {
        let target =
            self.of_view.get(size, |&size| recorder.context.readable("lighting", size, LIGHT_FORMAT)).clone();
        self.draw(&mut recorder.render("lighting texture", [&target], WHITE), Output::View);
        target
    }

    /// Multiplies what the host has drawn.
    pub fn multiply(&self, render: &mut wgpu::RenderPass<'_>, target: Target) {
        if target.can_blend(self.pass.context.device.features()) {
            self.draw(render, Output::Multiply(target));
        }
    }

    fn draw(&self, render: &mut wgpu::RenderPass<'_>, output: Output) {
        if let Some(has_surface) = self.ready {
            render.set_pipeline(&self.pass.pipeline(output, has_surface));
            render.set_bind_group(0, self.group.last(), &[]);
            render.draw(0..4, 0..1);
        }
    }
}
