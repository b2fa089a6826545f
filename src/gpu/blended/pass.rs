//! The layouts and pipelines of billboards and strokes: `blended/billboards.wgsl`, `strokes.wgsl` and `underlay.wgsl`.

use glam::UVec2;

use super::device::{Context, Program, Raster, RenderPipeline, binding};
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

impl Variant {
    const ALL: [Self; 4] = [Self::Textures, Self::Billboards, Self::PlainStrokes, Self::Strokes];

    fn entry_points(self, output: Output) -> [&'static str; 2] {
        match self {
            Self::Textures => ["vs_texture", "fs_texture"],
            Self::Billboards if output == Output::Distortion => ["vs_billboard", "fs_billboard_distortion"],
            Self::Billboards => ["vs_billboard", "fs_billboard"],
            Self::PlainStrokes => ["vs_stroke", "fs_plain_stroke"],
            Self::Strokes => ["vs_stroke", "fs_stroke"],
        }
    }
}

/// The pipelines that have one list of users' shaders: by output, by variant, and by whether its billboards vary.
#[derive(Debug)]
pub(super) struct Pipelines([[[RenderPipeline; 2]; Variant::ALL.len()]; Output::ALL.len()]);

impl Pipelines {
    /// The layouts are those of a pool, of strokes, and of what both share.
    fn new(
        context: &Context,
        [pool, strokes, shared]: [&wgpu::BindGroupLayout; 3],
        shaders: &[Shader],
    ) -> Self {
        let modules = ["blended/billboards", "blended/strokes"]
            .map(|name| Module::new(name).with_shaders(shaders).into());
        let pipeline = |output: Output, variant: Variant, varies: bool| {
            let (module, layout) = match variant {
                Variant::Textures | Variant::Billboards => (&modules[0], pool),
                Variant::PlainStrokes | Variant::Strokes => (&modules[1], strokes),
            };
            let [vertex, fragment] = variant.entry_points(output);
            let overrides =
                &Vec::from_iter(output.overrides().into_iter().chain(varies.then_some(("VARIES", true))));
            let raster = Raster {
                vertex,
                targets: output.targets(),
                blend: Some(output.blend_state()),
                ..Raster::default()
            };
            context.render_pipeline(
                Program { module, groups: &[layout, shared], overrides },
                fragment,
                raster,
            )
        };
        Self(Output::ALL.map(|output| {
            Variant::ALL.map(|variant| [false, true].map(|varies| pipeline(output, variant, varies)))
        }))
    }

    pub fn get(&self, output: Output, variant: Variant, varies: bool) -> &RenderPipeline {
        &self.0[output as usize][variant as usize][usize::from(varies)]
    }
}

/// The first frame with a billboard or a stroke makes this.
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
    /// By [`Output`].
    pub(super) underlays: [RenderPipeline; Output::ALL.len()],
    /// Only on devices with compute.
    pub(super) sort: Option<SortPass>,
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
        let (pool_layout, strokes_layout) =
            (layout(&[UNIFORM, LOADED, INTEGERS]), layout(&[UNIFORM, LOADED, LOADED]));
        let shared_layout = layout(&[FILTERED, SAMPLER, FILTERED, SAMPLER, FILTERED, UNIFORM]);
        let underlay_layout = layout(&[LOADED, LOADED, UNIFORM]);
        let program = Program {
            module: &Module::new("blended/underlay").into(),
            groups: &[&underlay_layout],
            overrides: &[],
        };
        Self {
            noise: context.mipmapped("noise", UVec2::splat(noise::SIDE), noise::levels()),
            pipelines: Pipelines::new(context, [&pool_layout, &strokes_layout, &shared_layout], &[]),
            underlays: Output::ALL.map(|output| {
                let raster = Raster { targets: output.targets(), ..Raster::default() };
                context.render_pipeline(program, "fs_underlay", raster)
            }),
            sort: context.computes().then(|| SortPass::new(context)),
            pool_layout,
            strokes_layout,
            shared_layout,
            underlay_layout,
            tiling,
        }
    }

    pub(super) fn pipelines_with(&self, context: &Context, shaders: &[Shader]) -> Pipelines {
        Pipelines::new(context, [&self.pool_layout, &self.strokes_layout, &self.shared_layout], shaders)
    }
}
