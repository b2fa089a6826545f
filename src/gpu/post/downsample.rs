//! Downsamples the light to between 180 and 360 rows: `post/downsample.wgsl` and `downsample_join.wgsl`.

use glam::UVec2;

use super::additive::{ByStorage, Light, LightLayouts};
use super::device::{
    ADD, CLEAR, Context, LIGHT_FORMAT, Memo, Program, Raster, Recorder, RenderPipeline, Uniform, binding,
    draw_fullscreen, texture_binding,
};
use super::wgpu;
use crate::shaders::constants::BOOST;
use crate::shaders::{BlocksUniform, Module, SourceUniform, Storage};

/// The fewest rows that a picture is downsampled to.
pub(crate) const ROWS: u32 = 180;
/// Programs have seen this name in `View::passes`.
const PASS_NAME: &str = "gather";

#[derive(Debug)]
pub(crate) struct DownsamplePass {
    blocks_layout: wgpu::BindGroupLayout,
    shares_layout: wgpu::BindGroupLayout,
    downsample: ByStorage<RenderPipeline>,
    /// Adds a texture's light to that which has been downsampled.
    add: RenderPipeline,
    join: RenderPipeline,
}

impl DownsamplePass {
    pub fn new(context: &Context, light_layouts: &LightLayouts) -> Self {
        let blocks_layout = context.layout("blocks", wgpu::ShaderStages::FRAGMENT, &[binding::UNIFORM]);
        let shares_layout = context.layout("shares", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED; 4]);
        let pipeline = |storage, blend| {
            let light = light_layouts.get(storage);
            let module = &Module::new("post/downsample").with_light(storage).into();
            let program = Program { module, groups: &[&blocks_layout, light], overrides: &[] };
            context.render_pipeline(
                program,
                "downsample",
                Raster { targets: &[LIGHT_FORMAT; 4], blend, ..Raster::default() },
            )
        };
        let (downsample, add) =
            (light_layouts.each(|storage, _| pipeline(storage, None)), pipeline(Storage::Texture, Some(ADD)));
        let module = &Module::new("post/downsample_join").into();
        let join = context.render_pipeline(
            Program { module, groups: &[&shares_layout], overrides: &[] },
            "join",
            Raster::default(),
        );
        Self { blocks_layout, shares_layout, downsample, add, join }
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
pub(crate) struct Downsampler {
    shares: Memo<(UVec2, Option<u32>), Shares>,
    side: Option<u32>,
}

impl Downsampler {
    /// Sets the pixels across a block, which otherwise follow the picture's height.
    pub fn set_side(&mut self, side: u32) {
        self.side = Some(side);
    }

    /// The sum of the lights, of which only the first may be in a buffer. `None` if there are none.
    pub fn run<'a>(
        &mut self,
        pass: &DownsamplePass,
        recorder: &mut Recorder<'_>,
        mut lights: impl Iterator<Item = &'a Light>,
        size: UVec2,
    ) -> Option<LowResLight> {
        let first = lights.next()?;
        let shares = self.shares(pass, recorder.context, size);
        let mut render = recorder.render(PASS_NAME, shares.textures.each_ref(), CLEAR);
        draw_fullscreen(&mut render, pass.downsample.get(first.storage), &[&shares.blocks, &first.group]);
        lights.for_each(|light| draw_fullscreen(&mut render, &pass.add, &[&shares.blocks, &light.group]));
        drop(render);
        draw_fullscreen(
            &mut recorder.render(PASS_NAME, [&shares.low_res.texture], CLEAR),
            &pass.join,
            &[&shares.group],
        );
        Some(shares.low_res.clone())
    }

    /// Where [`run`](Self::run) leaves its light, for more to be drawn there.
    pub fn target(&mut self, pass: &DownsamplePass, context: &Context, size: UVec2) -> &LowResLight {
        &self.shares(pass, context, size).low_res
    }

    fn shares(&mut self, pass: &DownsamplePass, context: &Context, size: UVec2) -> &Shares {
        self.shares.get((size, self.side), |&(_, side)| {
            let (side, blocks) = side.map_or_else(|| blocks_of(context, size), |side| (side, size / side));
            let uniform = Uniform::new(context, "blocks");
            uniform.write(context, &BlocksUniform { size, side, gain: BOOST / (side * side) as f32 });
            let textures = std::array::from_fn(|_| context.attachment("shares", blocks, LIGHT_FORMAT));
            let texture = context.attachment("downsampled light", blocks + 1, LIGHT_FORMAT);
            Shares {
                group: context.bind(&pass.shares_layout, &textures.each_ref().map(texture_binding)),
                blocks: context.bind(&pass.blocks_layout, &[uniform.binding()]),
                low_res: LowResLight { texture, size: blocks + 1, side },
                textures,
            }
        })
    }
}

/// The pixels across a block, and the number of blocks.
fn blocks_of(context: &Context, size: UVec2) -> (u32, UVec2) {
    // A picture as wide as the device allows has one corner too many, unless it is halved.
    let side = (size.y / ROWS).max(1 + size.x / context.limits.max_texture_dimension_2d);
    (side, size.map(|pixels| pixels.div_ceil(side)))
}

/// A source that draws to a [`LowResLight`] in place of its picture.
pub(crate) fn at_low_res(context: &Context, source: &SourceUniform) -> SourceUniform {
    let (side, blocks) = blocks_of(context, source.size.as_uvec2());
    let scale = (side as f32).recip();
    SourceUniform {
        turn: source.turn * scale,
        offset: source.offset * scale + 0.5,
        size: (blocks + 1).as_vec2(),
        pixel: source.pixel * scale,
        unit: source.unit * scale,
        ..*source
    }
}
