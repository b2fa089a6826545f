//! What is drawn in the host's pass: `post/composite.wgsl`.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4};

use super::additive::{ByStorage, Light, LightLayouts};
use super::bloom::BloomLayer;
use super::device::{
    Context, Memo, Program, Recorder, RenderPipeline, ShaderModule, Uniform, binding, texture_binding,
};
use super::extent::{Extent, ExtentPass};
use super::target::{Encoding, Target};
use super::wgpu;
use crate::camera::Picture;
use crate::color::Color;
use crate::effect::Depth;
use crate::shaders::{CompositeUniform, Module, ShadingUniform, Storage};

/// Those of bind group 0.
const TEXTURES: usize = 15;

/// What a variant of the composite reads. Each has all that those before it have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Base {
    Light,
    Bloom,
    BackArt,
    Art,
    Lighting,
}

/// The same, for what only billboards and the depths of particles bring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Extra {
    None,
    BackLight,
    OwnColors,
    UpperLights,
}

/// What is behind the art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Behind {
    Background,
    Image,
    HostPicture,
    /// A host's picture that is all the art there is, which has an entry point of its own.
    OnlyHostPicture {
        has_bloom: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Variant {
    storage: Storage,
    base: Base,
    extra: Extra,
    behind: Behind,
    has_distortion: bool,
    has_relief: bool,
}

#[derive(Debug)]
pub(crate) struct CompositePass {
    layout: wgpu::BindGroupLayout,
    modules: ByStorage<(ShaderModule, wgpu::BindGroupLayout)>,
    pipelines: HashMap<(Target, Variant), RenderPipeline>,
    extent: ExtentPass,
    /// For the background alone, outside the extent of the light.
    fills: HashMap<Target, RenderPipeline>,
}

impl CompositePass {
    pub fn new(context: &Context, light_layouts: &LightLayouts) -> Self {
        use binding::{FILTERED, SAMPLER, UNIFORM};
        let kinds = [&[UNIFORM, SAMPLER][..], &[FILTERED; TEXTURES]].concat();
        let module = |storage| Module::new("post/composite").with_light(storage).into();
        Self {
            layout: context.layout("composite", wgpu::ShaderStages::VERTEX_FRAGMENT, &kinds),
            modules: light_layouts.each(|storage, light| (module(storage), light.clone())),
            pipelines: HashMap::new(),
            extent: ExtentPass::new(context),
            fills: HashMap::new(),
        }
    }

    fn fill(&mut self, context: &Context, target: Target) -> &wgpu::RenderPipeline {
        self.fills.entry(target).or_insert_with(|| {
            let ((module, _), overrides) =
                (self.modules.get(Storage::Texture), &[("LINEAR_OUTPUT", target.takes_linear())]);
            let program = Program { module, groups: &[&self.layout], overrides };
            context.render_pipeline(program, "fs_fill", target.quad("vs_fill", context))
        })
    }

    fn pipeline(&mut self, context: &Context, target: &Target, variant: Variant) -> &wgpu::RenderPipeline {
        self.pipelines.entry((*target, variant)).or_insert_with(|| {
            let Variant { storage, base, extra, behind, has_distortion, has_relief } = variant;
            let (module, light) = self.modules.get(storage);
            let (fragment, has_bloom) = match behind {
                Behind::OnlyHostPicture { has_bloom } => ("fs_over_host", has_bloom),
                _ => ("fs_composite", base >= Base::Bloom),
            };
            let overrides = &[
                ("HAS_BLOOM", has_bloom),
                ("HAS_ART", base >= Base::BackArt),
                ("HAS_UPPER_ART", base >= Base::Art),
                ("LIGHTS_ART", base >= Base::Lighting),
                ("HAS_BACK_LIGHT", extra >= Extra::BackLight),
                ("HAS_OWN_COLORS", extra >= Extra::OwnColors),
                ("HAS_UPPER_LIGHTS", extra >= Extra::UpperLights),
                ("HAS_BACKDROP", behind == Behind::Image),
                ("HAS_HOST_PICTURE", behind == Behind::HostPicture),
                ("HAS_RELIEF", has_relief),
                ("HAS_DISTORTION", has_distortion),
                ("HAS_GRAIN", target.has_grain),
                ("TONE_MAPS", target.encoding != Encoding::Hdr),
                ("LINEAR_OUTPUT", target.takes_linear()),
            ];
            let raster = target.quad("vs_composite", context);
            context.render_pipeline(
                Program { module, groups: &[&self.layout, light], overrides },
                fragment,
                raster,
            )
        })
    }
}

/// What the composite needs to light the art.
#[derive(Clone, Debug)]
pub(crate) struct Shading {
    /// Lamps and spill, if the frame has either.
    pub texture: Option<wgpu::TextureView>,
    /// That light, weighted by the x and the y of the way to its sources, if the frame has normal maps.
    pub directions: Option<[wgpu::TextureView; 2]>,
    pub uniform: ShadingUniform,
}

#[derive(Clone, Debug)]
pub(crate) struct BackdropLayer {
    pub texture: wgpu::TextureView,
    /// Whether it reads as linear light with straight alpha. If not, it holds premultiplied sRGB values, as art does.
    pub is_linear: bool,
}

/// What a frame's passes have left for the composite.
pub(crate) struct Layers<'a> {
    pub background: Color,
    pub backdrop: Option<BackdropLayer>,
    pub distortion: Option<wgpu::TextureView>,
    pub light: Light,
    pub bloom: Option<BloomLayer>,
    /// The art and matter of each depth: premultiplied sRGB values.
    pub colors: [Option<&'a wgpu::TextureView>; 3],
    /// What of that lighting leaves alone, at the back and the front.
    pub own: [Option<&'a wgpu::TextureView>; 2],
    /// The top left and the size of what those cover at each depth, if that is not just the picture.
    pub spans: [Option<Vec4>; 3],
    /// The light of each depth that is not in `light`.
    pub blended_light: [Option<&'a wgpu::TextureView>; 3],
    pub shading: Option<Shading>,
    /// All the light that falls on the art, if some of it is not flat.
    pub relief: Option<wgpu::TextureView>,
    /// The linear light that the art gives off.
    pub emission: Option<wgpu::TextureView>,
    /// They hide what is behind them, even where they are dark.
    pub has_vortices: bool,
}

impl Layers<'_> {
    fn has_art(&self) -> bool {
        self.backdrop.is_some() || self.colors.iter().any(Option::is_some)
    }

    /// The halo, if there is nothing but the plain background beyond it. The overlay's light has no halo.
    fn bounding_halo(&self) -> Option<&wgpu::TextureView> {
        let has_more = self.has_art()
            || self.has_vortices
            || self.distortion.is_some()
            || self.blended_light[Depth::Overlay as usize].is_some()
            || self.shading.is_some() && self.background.a > 0;
        self.bloom.as_ref().filter(|_| !has_more).map(|bloom| &bloom.texture)
    }
}

#[derive(Debug)]
pub(crate) struct Composite {
    uniform: Uniform<CompositeUniform>,
    group: Memo<[wgpu::TextureView; TEXTURES], wgpu::BindGroup>,
    extent: Extent,
    ready: Option<(wgpu::RenderPipeline, wgpu::BindGroup)>,
    fill: Option<wgpu::RenderPipeline>,
}

impl Composite {
    pub fn new(context: &Context) -> Self {
        Self {
            uniform: Uniform::new(context, "composite"),
            group: Memo::default(),
            extent: Extent::default(),
            ready: None,
            fill: None,
        }
    }

    pub fn hide(&mut self) {
        self.ready = None;
    }

    pub fn is_shown(&self) -> bool {
        self.ready.is_some()
    }

    pub fn show(
        &mut self,
        recorder: &mut Recorder<'_>,
        pass: &mut CompositePass,
        picture: &Picture,
        (target, corners): (&Target, Vec4),
        layers: Layers<'_>,
    ) {
        let Layers {
            background,
            colors: art,
            own,
            blended_light: [back_light, front_light, overlay_light],
            ..
        } = layers;
        let (context, has_art) = (recorder.context, layers.has_art());
        let extras = [
            (Extra::UpperLights, front_light.or(overlay_light)),
            (Extra::OwnColors, own[0].or(own[1])),
            (Extra::BackLight, back_light),
        ];
        let extra =
            extras.iter().find_map(|&(extra, texture)| texture.and(Some(extra))).unwrap_or(Extra::None);
        if !has_art && extra == Extra::None && !layers.light.lit && background.a == 0 && target.blending {
            return;
        }

        let extent = layers.bounding_halo().map(|halo| self.extent.find(&pass.extent, recorder, halo));
        // An opaque background replaces what is there, which costs less than blending.
        let target = &Target { blending: target.blending && background.a < u8::MAX, ..*target };
        self.fill = (extent.is_some() && (background.a > 0 || !target.blends(context)))
            .then(|| pass.fill(context, *target).clone());

        let Color { r, g, b, a } =
            Color::BLACK.lerp(background, f32::from(background.a) / 255.0).with_alpha(background.a);
        let uniform = CompositeUniform {
            corners,
            background: Vec4::from([r, g, b, a].map(f32::from)) / 255.0,
            background_light: Vec3::from(Color::rgb(r, g, b).to_linear()),
            bloom_gain: layers.bloom.as_ref().map_or(0.0, |bloom| bloom.gain),
            bloom_from_picture: layers.bloom.as_ref().map_or(Vec4::ZERO, |bloom| bloom.from_picture),
            spans: layers.spans.map(|span| span.unwrap_or((Vec2::ZERO, picture.size.as_vec2()).into())),
            size: picture.size.as_vec2(),
            least_extent: if extent.is_some() { 0.0 } else { 1.0 },
            shading: layers.shading.as_ref().map_or(Default::default(), |shading| shading.uniform),
        };
        self.uniform.write(context, &uniform);

        let bloom = layers.bloom.as_ref().map(|bloom| &bloom.texture);
        let lighting = layers.shading.as_ref().and_then(|shading| shading.texture.as_ref());
        let emission = layers.emission.as_ref();
        let textures = [
            bloom,
            art[0],
            art[1],
            art[2],
            lighting,
            emission,
            back_light,
            front_light,
            overlay_light,
            own[0],
            own[1],
            layers.backdrop.as_ref().map(|backdrop| &backdrop.texture),
            layers.distortion.as_ref(),
            layers.relief.as_ref(),
            extent.as_ref(),
        ];
        self.group.get(textures.map(|texture| texture.unwrap_or(&context.blank).clone()), |textures| {
            let common = [self.uniform.binding(), wgpu::BindingResource::Sampler(&context.bilinear)];
            context.bind(&pass.layout, &[&common[..], &textures.each_ref().map(texture_binding)].concat())
        });
        let needs = [
            (Base::Lighting, layers.shading.is_some()),
            (Base::Art, art[1].or(art[2]).is_some()),
            (Base::BackArt, has_art),
            (Base::Bloom, layers.bloom.is_some()),
        ];
        let base = needs.iter().find(|(_, is_needed)| *is_needed).map_or(Base::Light, |&(base, _)| base);
        let needs_srgb_values = art.iter().any(Option::is_some)
            || background.a > 0
            || extra > Extra::BackLight
            || layers.distortion.is_some()
            || !target.takes_linear();
        let behind = match layers.backdrop {
            None => Behind::Background,
            Some(BackdropLayer { is_linear: false, .. }) => Behind::Image,
            Some(_) if needs_srgb_values => Behind::HostPicture,
            Some(_) => Behind::OnlyHostPicture { has_bloom: layers.bloom.is_some() },
        };
        let variant = Variant {
            storage: layers.light.storage,
            base,
            extra,
            behind,
            has_distortion: layers.distortion.is_some(),
            has_relief: layers.relief.is_some(),
        };
        self.ready = Some((pass.pipeline(context, target, variant).clone(), layers.light.group));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((pipeline, light)) = &self.ready {
            pass.set_bind_group(0, self.group.last(), &[]);
            if let Some(fill) = &self.fill {
                pass.set_pipeline(fill);
                pass.draw(0..4, 0..4);
            }
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, light, &[]);
            pass.draw(0..4, 0..1);
        }
    }
}
