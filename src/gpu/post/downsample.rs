//! Downsamples the light to between 180 and 360 rows: `post/downsample.wgsl` and `downsample_join.wgsl`.

use glam::UVec2;

use super::additive::{ByStorage, Light, LightLayouts};
use super::device::{
    CLEAR, Context, LIGHT_FORMAT, Memo, Program, Raster, Recorder, Uniform, binding, draw_fullscreen,
    texture_binding,
};
use super::wgpu;
use crate::shaders::{BlocksUniform, Shader};

/// The fewest rows that a picture is downsampled to.
pub(crate) const ROWS: u32 = 180;
/// Downsampled light is stored this many times too bright, to keep faint halos clear of half floats' floor.
pub(crate) const BOOST: f32 = 64.0;
/// Programs have seen this name in `View::passes`.
const PASS_NAME: &str = "gather";

#[derive(Debug)]
pub(crate) struct DownsamplePass {
    blocks_layout: wgpu::BindGroupLayout,
    shares_layout: wgpu::BindGroupLayout,
    downsample: ByStorage<wgpu::RenderPipeline>,
    join: wgpu::RenderPipeline,
}

impl DownsamplePass {
    pub fn new(context: &Context, light_layouts: &LightLayouts) -> Self {
        let blocks_layout = context.layout("blocks", wgpu::ShaderStages::FRAGMENT, &[binding::UNIFORM]);
        let shares_layout = context.layout("shares", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED; 4]);
        let downsample = light_layouts.each(|storage, light| {
            let module = &context.module(&Shader::new("post/downsample").with_light(storage));
            let program = Program { module, groups: &[&blocks_layout, light], overrides: &[] };
            context.render_pipeline(
                program,
                "downsample",
                Raster { targets: &[LIGHT_FORMAT; 4], ..Raster::default() },
            )
        });
        let module = &context.module(&Shader::new("post/downsample_join"));
        let join = context.render_pipeline(
            Program { module, groups: &[&shares_layout], overrides: &[] },
            "join",
            Raster::default(),
        );
        Self { blocks_layout, shares_layout, downsample, join }
    }
}

/// A frame's light at low resolution. The middle of texel (x, y) is at pixel corner `side × (x, y)`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LowResLight {
    pub texture: wgpu::TextureView,
    pub size: UVec2,
    pub side: u32,
}

#[derive(Debug)]
struct Shares {
    textures: [wgpu::TextureView; 4],
    group: wgpu::BindGroup,
    blocks: wgpu::BindGroup,
    low_res: LowResLight,
}

#[derive(Debug, Default)]
pub(crate) struct Downsampler(Memo<UVec2, Shares>);

impl Downsampler {
    pub fn run(
        &mut self,
        pass: &DownsamplePass,
        recorder: &mut Recorder<'_>,
        light: &Light,
        size: UVec2,
    ) -> &LowResLight {
        let context = recorder.context;
        let shares = self.0.get(size, |_| {
            // A picture as wide as the device allows has one corner too many, unless it is halved.
            let side = (size.y / ROWS).max(1 + size.x / context.limits.max_texture_dimension_2d);
            let blocks = size.map(|pixels| pixels.div_ceil(side));
            let uniform = Uniform::new(context, "blocks");
            uniform.write(context, &BlocksUniform { size, side, gain: BOOST / (side * side) as f32 });
            let textures = std::array::from_fn(|_| context.attachment("shares", blocks, LIGHT_FORMAT));
            Shares {
                group: context.bind(&pass.shares_layout, &textures.each_ref().map(texture_binding)),
                blocks: context.bind(&pass.blocks_layout, &[uniform.binding()]),
                low_res: LowResLight {
                    texture: context.attachment("downsampled light", blocks + 1, LIGHT_FORMAT),
                    size: blocks + 1,
                    side,
                },
                textures,
            }
        });
        let downsample = pass.downsample.get(light.storage);
        draw_fullscreen(
            &mut recorder.render(PASS_NAME, shares.textures.each_ref(), CLEAR),
            downsample,
            &[&shares.blocks, &light.group],
        );
        draw_fullscreen(
            &mut recorder.render(PASS_NAME, [&shares.low_res.texture], CLEAR),
            &pass.join,
            &[&shares.group],
        );
        &shares.low_res
    }
}
