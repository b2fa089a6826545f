//! The layouts and pipelines of billboards and strokes: `blended/billboards.wgsl`, `strokes.wgsl` and `underlay.wgsl`.

use std::sync::OnceLock;

use glam::UVec2;

use super::device::{Context, Program, Raster, binding};
use super::device_sort::SortPass;
use super::output::Output;
use super::wgpu;
use crate::effect::Shader;
use crate::shaders::{Module, noise};

/// A pair of entry points. A layer has the shortest that can draw all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    /// Billboards that are plain textures.
    Textures,
    Billboards,
    /// Strokes of one colour each.
    PlainStrokes,
    Strokes,
}

/// The pipelines that have one list of users' shaders.
#[derive(Debug, Default)]
pub(super) struct Pipelines {
    pub shaders: Vec<Shader>,
    /// Of billboards, and of strokes.
    modules: [OnceLock<wgpu::ShaderModule>; 2],
    /// Then by variant, and by whether its billboards vary.
    by_output: [[[OnceLock<wgpu::RenderPipeline>; 2]; 4]; Output::COUNT],
}

impl Pipelines {
    pub fn new(shaders: Vec<Shader>) -> Self {
        Self { shaders, ..Self::default() }
    }

    pub fn has(&self, output: Output, variant: Variant, varies: bool) -> bool {
        self.by_output[output as usize][variant as usize][usize::from(varies)].get().is_some()
    }

    pub fn get(
        &self,
        context: &Context,
        pass: &BillboardPass,
        output: Output,
        variant: Variant,
        varies: bool,
    ) -> &wgpu::RenderPipeline {
        self.by_output[output as usize][variant as usize][usize::from(varies)].get_or_init(|| {
            let (vertex, fragment) = match variant {
                Variant::Textures => ("vs_texture", "fs_texture"),
                Variant::Billboards if output == Output::Distortion => {
                    ("vs_billboard", "fs_billboard_distortion")
                }
                Variant::Billboards => ("vs_billboard", "fs_billboard"),
                Variant::PlainStrokes => ("vs_stroke", "fs_plain_stroke"),
                Variant::Strokes => ("vs_stroke", "fs_stroke"),
            };
            let (module, name, layout) = match variant {
                Variant::Textures | Variant::Billboards => {
                    (&self.modules[0], "blended/billboards", &pass.pool_layout)
                }
                Variant::PlainStrokes | Variant::Strokes => {
                    (&self.modules[1], "blended/strokes", &pass.strokes_layout)
                }
            };
            let module =
                module.get_or_init(|| context.module(&Module::new(name).with_shaders(&self.shaders)));
            let overrides =
                Vec::from_iter(output.overrides().into_iter().chain(varies.then_some(("VARIES", true))));
            context.render_pipeline(
                Program { module, groups: &[layout, &pass.shared_layout], overrides: &overrides },
                fragment,
                Raster {
                    vertex,
                    targets: output.targets(),
                    blend: Some(output.blend_state()),
                    ..Raster::default()
                },
            )
        })
    }
}

/// The first frame with a billboard or a stroke makes this, and each pipeline is compiled when it is first needed.
#[derive(Debug)]
pub(crate) struct BillboardPass {
    /// A pool's uniform, looks and records.
    pub(super) pool_layout: wgpu::BindGroupLayout,
    /// The strokes' target and tables.
    pub(super) strokes_layout: wgpu::BindGroupLayout,
    /// The atlas, the noise and the lighting.
    pub(super) shared_layout: wgpu::BindGroupLayout,
    pub(super) underlay_layout: wgpu::BindGroupLayout,
    pub(super) noise: wgpu::TextureView,
    pub(super) tiling: wgpu::Sampler,
    /// Those with no user's shader.
    pub(super) pipelines: Pipelines,
    underlays: [OnceLock<wgpu::RenderPipeline>; Output::COUNT],
    sort: OnceLock<SortPass>,
}

impl BillboardPass {
    pub fn new(context: &Context) -> Self {
        use binding::{FILTERED, INTEGERS, LOADED, SAMPLER, UNIFORM};
        let layout = |kinds: &[_]| context.layout("billboards", wgpu::ShaderStages::VERTEX_FRAGMENT, kinds);
        let tiling = context.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            pool_layout: layout(&[UNIFORM, LOADED, INTEGERS]),
            strokes_layout: layout(&[UNIFORM, LOADED, LOADED]),
            shared_layout: layout(&[FILTERED, SAMPLER, FILTERED, SAMPLER, FILTERED, UNIFORM]),
            underlay_layout: layout(&[LOADED; 2]),
            noise: context.mipmapped("noise", UVec2::splat(noise::SIDE), noise::levels()),
            tiling,
            pipelines: Default::default(),
            underlays: Default::default(),
            sort: OnceLock::new(),
        }
    }

    pub(super) fn underlay(&self, context: &Context, output: Output) -> &wgpu::RenderPipeline {
        self.underlays[output as usize].get_or_init(|| {
            let module = &context.module(&Module::new("blended/underlay"));
            let raster = Raster { vertex: "vs_underlay", targets: output.targets(), ..Raster::default() };
            context.render_pipeline(
                Program { module, groups: &[&self.underlay_layout], overrides: &[] },
                "fs_underlay",
                raster,
            )
        })
    }

    pub(super) fn sort(&self, context: &Context) -> &SortPass {
        self.sort.get_or_init(|| SortPass::new(context))
    }
}
