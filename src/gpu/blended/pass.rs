//! The pipelines of billboards: `blended/billboards.wgsl` and `underlay.wgsl`.

use std::sync::OnceLock;

use glam::UVec2;

use super::device::{ADD, Context, LIGHT_FORMAT, Program, Raster, binding};
use super::device_sort::SortPass;
use super::mipmaps::MipmapPass;
use super::wgpu;
use crate::effect::Blend;
use crate::shaders::{Shader, noise};

/// What a draw of billboards gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Light,
    /// The colour of matter, as premultiplied sRGB values. They are half floats, as the rounding of many thin layers
    /// shifts the hue of smoke, and lighting magnifies that.
    Color,
    /// The same in eight bits, as art is: half the memory traffic, for plain textures in a frame without lighting.
    ByteColor,
    /// `Color`, and in a second target the part of it that is the matter's own, which lighting leaves alone.
    ColorAndOwn,
    /// The light that matter gives off, at low resolution.
    Emission,
}

impl Output {
    pub(super) const COUNT: usize = Self::Emission as usize + 1;

    pub(super) fn targets(self) -> &'static [wgpu::TextureFormat] {
        match self {
            Self::Light | Self::Color | Self::Emission => &[LIGHT_FORMAT],
            Self::ByteColor => &[wgpu::TextureFormat::Rgba8Unorm],
            Self::ColorAndOwn => &[LIGHT_FORMAT; 2],
        }
    }

    pub(super) fn blend(self) -> Blend {
        if self == Self::Light { Blend::Add } else { Blend::Alpha }
    }
}

/// The first frame with a billboard makes this, and each pipeline is compiled when it is first needed.
#[derive(Debug)]
pub(crate) struct BillboardPass {
    /// A pool's uniform, looks and records.
    pub(super) pool_layout: wgpu::BindGroupLayout,
    /// The atlas, the noise and the lighting.
    pub(super) shared_layout: wgpu::BindGroupLayout,
    pub(super) underlay_layout: wgpu::BindGroupLayout,
    pub(super) noise: wgpu::TextureView,
    pub(super) tiling: wgpu::Sampler,
    module: wgpu::ShaderModule,
    /// By [`Output`]: for any billboards, and for only textures.
    pipelines: [[OnceLock<wgpu::RenderPipeline>; 2]; Output::COUNT],
    underlays: [OnceLock<wgpu::RenderPipeline>; Output::COUNT],
    mipmaps: OnceLock<MipmapPass>,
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
            shared_layout: layout(&[FILTERED, SAMPLER, FILTERED, SAMPLER, FILTERED, UNIFORM]),
            underlay_layout: layout(&[LOADED]),
            noise: context.mipmapped("noise", UVec2::splat(noise::SIDE), noise::levels()),
            tiling,
            module: context.module(&Shader::new("blended/billboards")),
            pipelines: Default::default(),
            underlays: Default::default(),
            mipmaps: OnceLock::new(),
            sort: OnceLock::new(),
        }
    }

    pub(super) fn pipeline(
        &self,
        context: &Context,
        output: Output,
        only_textures: bool,
    ) -> &wgpu::RenderPipeline {
        self.pipelines[output as usize][usize::from(only_textures)].get_or_init(|| {
            let overrides = &[
                ("IS_LIGHT", output == Output::Light),
                ("EMISSION", output == Output::Emission),
                ("HAS_OWN", output == Output::ColorAndOwn),
            ];
            let program = Program {
                module: &self.module,
                groups: &[&self.pool_layout, &self.shared_layout],
                overrides,
            };
            let (vertex, fragment) =
                if only_textures { ("vs_texture", "fs_texture") } else { ("vs_billboard", "fs_billboard") };
            let blend =
                if output == Output::Light { ADD } else { wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING };
            context.render_pipeline(
                program,
                fragment,
                Raster { vertex, targets: output.targets(), blend: Some(blend), ..Raster::default() },
            )
        })
    }

    pub(super) fn underlay(&self, context: &Context, output: Output) -> &wgpu::RenderPipeline {
        self.underlays[output as usize].get_or_init(|| {
            let module = &context.module(&Shader::new("blended/underlay"));
            let raster = Raster { vertex: "vs_underlay", targets: output.targets(), ..Raster::default() };
            context.render_pipeline(
                Program { module, groups: &[&self.underlay_layout], overrides: &[] },
                "fs_underlay",
                raster,
            )
        })
    }

    pub(super) fn mipmaps(&self, context: &Context) -> &MipmapPass {
        self.mipmaps.get_or_init(|| MipmapPass::new(context))
    }

    pub(super) fn sort(&self, context: &Context) -> &SortPass {
        self.sort.get_or_init(|| SortPass::new(context))
    }
}
