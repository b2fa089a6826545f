//! The one draw in the host's pass: `post/composite.wgsl`.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::additive::{ByStorage, Light, LightLayouts};
use super::bloom::BloomLayer;
use super::device::{Context, Memo, Program, Raster, Uniform, binding, texture_binding};
use super::target::{Encoding, Target};
use super::wgpu;
use crate::camera::Picture;
use crate::color::Color;
use crate::shaders::{CompositeUniform, Shader, ShadingUniform};

#[derive(Debug)]
pub(crate) struct CompositePass {
    layout: wgpu::BindGroupLayout,
    /// For light alone; with bloom too; with art too; and with lighting too.
    pipelines: ByStorage<[wgpu::RenderPipeline; 4]>,
}

impl CompositePass {
    pub fn new(context: &Context, light_layouts: &LightLayouts, target: &Target) -> Self {
        use binding::{FILTERED, LOADED, SAMPLER, UNIFORM};
        let kinds = [UNIFORM, SAMPLER, FILTERED, LOADED, LOADED, LOADED, FILTERED, LOADED];
        let layout = context.layout("composite", wgpu::ShaderStages::VERTEX_FRAGMENT, &kinds);
        let raster = Raster {
            vertex: "vs_composite",
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            targets: &[target.format],
            blend: target
                .blends(context.device.features())
                .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            samples: target.samples,
            depth: target.depth,
            buffers: &[],
        };
        let pipelines = light_layouts.each(|storage, light| {
            let module = &context.module(&Shader::new("post/composite").with_light(storage));
            std::array::from_fn(|variant| {
                let overrides = &[
                    ("HAS_BLOOM", variant >= 1),
                    ("HAS_ART", variant >= 2),
                    ("LIGHTS_ART", variant >= 3),
                    ("TONE_MAPS", target.encoding != Encoding::Hdr),
                    ("LINEAR_OUTPUT", target.takes_linear()),
                ];
                context.render_pipeline(
                    Program { module, groups: &[&layout, light], overrides },
                    "fs_composite",
                    raster.clone(),
                )
            })
        });
        Self { layout, pipelines }
    }
}

/// What the composite needs to light the art.
#[derive(Clone, Debug)]
pub(crate) struct Shading {
    /// Lamps and spill, if the frame has either.
    pub texture: Option<wgpu::TextureView>,
    pub uniform: ShadingUniform,
}

/// What a frame's passes have left for the composite.
pub(crate) struct Layers<'a> {
    pub background: Color,
    pub light: Light,
    pub bloom: Option<BloomLayer>,
    /// Behind the light, in front of it, and the overlay: premultiplied sRGB values.
    pub art: [Option<&'a wgpu::TextureView>; 3],
    pub shading: Option<Shading>,
    /// The linear light that the art gives off.
    pub emission: Option<wgpu::TextureView>,
}

#[derive(Debug)]
pub(crate) struct Composite {
    uniform: Uniform<CompositeUniform>,
    group: Memo<[wgpu::TextureView; 6], wgpu::BindGroup>,
    ready: Option<(wgpu::RenderPipeline, wgpu::BindGroup)>,
}

impl Composite {
    pub fn new(context: &Context) -> Self {
        Self { uniform: Uniform::new(context, "composite"), group: Memo::default(), ready: None }
    }

    pub fn hide(&mut self) {
        self.ready = None;
    }

    pub fn is_shown(&self) -> bool {
        self.ready.is_some()
    }

    pub fn show(
        &mut self,
        context: &Context,
        pass: &CompositePass,
        picture: &Picture,
        view: UVec2,
        layers: Layers<'_>,
    ) {
        let Layers { background, art, .. } = layers;
        let has_art = art.iter().any(Option::is_some);
        if !has_art && !layers.light.lit && background.a == 0 {
            return;
        }

        let clip = |pixel: UVec2| (pixel.as_vec2() / view.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let Color { r, g, b, a } =
            Color::BLACK.lerp(background, f32::from(background.a) / 255.0).with_alpha(background.a);
        let uniform = CompositeUniform {
            corners: Vec4::from((clip(picture.origin), clip(picture.origin + picture.size))),
            background: Vec4::from([r, g, b, a].map(f32::from)) / 255.0,
            background_light: Vec3::from(Color::rgb(r, g, b).to_linear()),
            bloom_gain: layers.bloom.as_ref().map_or(0.0, |bloom| bloom.gain),
            bloom_from_picture: layers.bloom.as_ref().map_or(Vec4::ZERO, |bloom| bloom.from_picture),
            size: picture.size.as_vec2(),
            shading: layers.shading.as_ref().map_or(Default::default(), |shading| shading.uniform),
        };
        self.uniform.write(context, &uniform);

        let bloom = layers.bloom.as_ref().map(|bloom| &bloom.texture);
        let lighting = layers.shading.as_ref().and_then(|shading| shading.texture.as_ref());
        let textures = [bloom, art[0], art[1], art[2], lighting, layers.emission.as_ref()];
        self.group.get(textures.map(|texture| texture.unwrap_or(&context.blank).clone()), |textures| {
            let common = [self.uniform.binding(), wgpu::BindingResource::Sampler(&context.bilinear)];
            context.bind(&pass.layout, &[&common[..], &textures.each_ref().map(texture_binding)].concat())
        });
        let needs = [true, layers.bloom.is_some(), has_art, layers.shading.is_some()];
        let variant = needs.iter().rposition(|&needed| needed).unwrap_or(0);
        self.ready = Some((pass.pipelines.get(layers.light.storage)[variant].clone(), layers.light.group));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((pipeline, light)) = &self.ready {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, self.group.last(), &[]);
            pass.set_bind_group(1, light, &[]);
            pass.draw(0..4, 0..1);
        }
    }
}
