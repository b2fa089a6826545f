//! Spreads the downsampled light into a halo, down a mip pyramid and back up: `post/bloom.wgsl`.

use glam::Vec4;

use super::device::{
    CLEAR, Context, LIGHT_FORMAT, Memo, Program, Raster, Recorder, RenderPipeline, Uniform, binding, blend,
    draw_fullscreen, texture_binding,
};
use super::downsample::{LowResLight, ROWS};
use super::wgpu;
use super::wgpu::BlendFactor::{Constant, One, Zero};
use crate::light::Bloom;
use crate::shaders::constants::{BLOOM_MARGIN, BOOST};
use crate::shaders::{HaloUniform, Module};

/// The halo is this many lobes, each twice as wide as the last.
const LOBES: usize = 6;
/// A lobe falls between two levels.
const LEVELS: usize = LOBES + 1;

#[derive(Debug)]
pub(crate) struct BloomPass {
    layout: wgpu::BindGroupLayout,
    finish_layout: wgpu::BindGroupLayout,
    downsample_base: RenderPipeline,
    /// It scales what it writes: the top level needs its share at once, as nothing is added to it.
    downsample: RenderPipeline,
    /// Adds the level above to a share of the target.
    upsample: RenderPipeline,
    finish: RenderPipeline,
}

impl BloomPass {
    pub fn new(context: &Context) -> Self {
        let layout =
            context.layout("bloom", wgpu::ShaderStages::FRAGMENT, &[binding::FILTERED, binding::SAMPLER]);
        let finish_layout =
            context.layout("halo", wgpu::ShaderStages::FRAGMENT, &[binding::UNIFORM, binding::FILTERED]);
        let program =
            Program { module: &Module::new("post/bloom").into(), groups: &[&layout], overrides: &[] };
        let pipeline =
            |entry, blend| context.render_pipeline(program, entry, Raster { blend, ..Raster::default() });
        Self {
            downsample_base: pipeline("downsample_base", None),
            downsample: pipeline("downsample", Some(blend(Constant, Zero))),
            upsample: pipeline("upsample", Some(blend(One, Constant))),
            finish: context.render_pipeline(
                Program { groups: &[&layout, &finish_layout], ..program },
                "finish",
                Raster::default(),
            ),
            finish_layout,
            layout,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BloomLayer {
    /// Its alpha is 1 wherever the picture has light, or a halo that shows.
    pub texture: wgpu::TextureView,
    /// From a position in the picture to the texture: a scale, then an offset.
    pub from_picture: Vec4,
    pub gain: f32,
}

#[derive(Debug)]
struct Levels {
    /// The first, the base, is the downsampled light itself.
    levels: [(wgpu::TextureView, wgpu::BindGroup); LEVELS],
    halo: wgpu::TextureView,
    uniform: Uniform<HaloUniform>,
    finish_group: wgpu::BindGroup,
}

impl Levels {
    fn new(context: &Context, pass: &BloomPass, base: &LowResLight) -> Self {
        let levels: [_; LEVELS] = std::array::from_fn(|level| {
            let size = base.size.map(|texels| texels.div_ceil(1 << level) + 2 * BLOOM_MARGIN);
            let texture = if level == 0 {
                base.texture.clone()
            } else {
                context.attachment("bloom", size, LIGHT_FORMAT)
            };
            let resources = [texture_binding(&texture), wgpu::BindingResource::Sampler(&context.bilinear)];
            let group = context.bind(&pass.layout, &resources);
            (texture, group)
        });
        let uniform = Uniform::new(context, "halo");
        let finish_group =
            context.bind(&pass.finish_layout, &[uniform.binding(), texture_binding(&levels[1].0)]);
        Self { levels, halo: context.attachment("halo", base.size, LIGHT_FORMAT), uniform, finish_group }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pyramid(Memo<LowResLight, Levels>);

impl Pyramid {
    /// The halo of a picture of this `height`, in which less light than the `faintest` does not show.
    pub fn run(
        &mut self,
        pass: &BloomPass,
        recorder: &mut Recorder<'_>,
        low_res: &LowResLight,
        height: u32,
        bloom: &Bloom,
        faintest: f32,
    ) -> BloomLayer {
        let context = recorder.context;
        let Levels { levels, halo, uniform, finish_group } =
            self.0.get(low_res.clone(), |base| Levels::new(context, pass, base));
        let weights = weights(height as f32 / low_res.side as f32, bloom.spread);
        let top = weights.iter().rposition(|&weight| weight > 0.0).unwrap_or(0).max(2);
        let grey = |weight: f32| wgpu::Color { r: weight.into(), g: weight.into(), b: weight.into(), a: 0.0 };

        for level in 1..=top {
            let pipeline = if level == 1 { &pass.downsample_base } else { &pass.downsample };
            let mut target = recorder.render("bloom", [&levels[level].0], CLEAR);
            target.set_blend_constant(grey(if level == top { weights[top] } else { 1.0 }));
            draw_fullscreen(&mut target, pipeline, &[&levels[level - 1].1]);
        }
        for level in (1..top).rev() {
            let mut target = recorder.render("bloom", [&levels[level].0], wgpu::LoadOp::Load);
            target.set_blend_constant(grey(weights[level]));
            draw_fullscreen(&mut target, &pass.upsample, &[&levels[level + 1].1]);
        }
        let gain = bloom.intensity / BOOST;
        uniform.write(context, &HaloUniform { base_weight: weights[0], faintest: faintest / gain });
        draw_fullscreen(
            &mut recorder.render("bloom", [halo], CLEAR),
            &pass.finish,
            &[&levels[0].1, finish_group],
        );

        let texel = low_res.size.as_vec2().recip();
        let from_picture = Vec4::from((texel / low_res.side as f32, texel / 2.0));
        BloomLayer { texture: halo.clone(), from_picture, gain }
    }
}

/// Each level's share of the halo, when the first has this many rows. A lobe is split between the
/// two levels around it so that its mean width is the same share of the picture at any size.
fn weights(rows: f32, spread: f32) -> [f32; LEVELS] {
    let falloff = 0.35 + 0.9 * spread;
    let total: f32 = (0..LOBES as i32).map(|lobe| falloff.powi(lobe)).sum();
    let mut weights = [0.0; LEVELS];
    for lobe in 0..LOBES as i32 {
        let width = (rows / ROWS as f32 * 2f32.powi(lobe)).max(1.0);
        let level = ((width as u32).ilog2() as usize).min(LEVELS - 2);
        let upper = (width / (1 << level) as f32 - 1.0).min(1.0);
        weights[level] += falloff.powi(lobe) / total * (1.0 - upper);
        weights[level + 1] += falloff.powi(lobe) / total * upper;
    }
    weights
}
