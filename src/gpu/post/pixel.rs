//! Pixel mode: `post/pixel.wgsl`.

use std::collections::HashMap;

use glam::{Mat3, UVec2, Vec3, Vec4};

use super::composite::Composite;
use super::device::{
    CLEAR, Context, Memo, Program, Raster, Recorder, RenderPipeline, ShaderModule, Uniform, binding,
    draw_fullscreen, texture_binding,
};
use super::target::Target;
use super::wgpu;
use crate::camera::{Picture, Space};
use crate::color::Color;
use crate::light::PixelMode;
use crate::shaders::constants::{CHROMA_WEIGHT, OKLAB_FLARE};
use crate::shaders::{Module, PixelsUniform};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The pixels along a side of the dither's pattern.
const PATTERN: f64 = 4.0;

#[derive(Debug)]
pub(crate) struct PixelPass {
    layout: wgpu::BindGroupLayout,
    module: ShaderModule,
    quantize: RenderPipeline,
    enlarge: HashMap<Target, RenderPipeline>,
}

impl PixelPass {
    pub fn new(context: &Context) -> Self {
        use binding::{LOADED, UNIFORM};
        let layout =
            context.layout("pixel", wgpu::ShaderStages::VERTEX_FRAGMENT, &[UNIFORM, LOADED, UNIFORM]);
        let module = Module::new("post/pixel").into();
        let program = Program { module: &module, groups: &[&layout], overrides: &[] };
        let quantize = context.render_pipeline(
            program,
            "fs_quantize",
            Raster { targets: &[FORMAT], ..Raster::default() },
        );
        Self { layout, module, quantize, enlarge: HashMap::new() }
    }

    /// What the composite draws to, in place of the host's pass.
    pub fn canvas() -> Target {
        Target { blending: false, has_grain: false, ..Target::new(FORMAT) }
    }

    fn enlarge(&mut self, context: &Context, target: &Target) -> &wgpu::RenderPipeline {
        self.enlarge.entry(*target).or_insert_with(|| {
            let overrides = &[("LINEAR_OUTPUT", target.takes_linear())];
            let program = Program { module: &self.module, groups: &[&self.layout], overrides };
            context.render_pipeline(program, "fs_enlarge", target.quad("vs_enlarge", context))
        })
    }
}

/// A view's part of pixel mode. The first frame in that makes it.
#[derive(Debug)]
pub(crate) struct Pixels {
    uniform: Uniform<PixelsUniform>,
    palette: wgpu::Buffer,
    /// The picture before and after it is quantized, each with the bind group that reads it.
    textures: Memo<UVec2, [(wgpu::TextureView, wgpu::BindGroup); 2]>,
    ready: Option<wgpu::RenderPipeline>,
}

impl Pixels {
    pub fn new(context: &Context) -> Self {
        let bytes = size_of::<[Vec4; PixelMode::MAX_COLORS]>() as u64;
        Self {
            uniform: Uniform::new(context, "pixel"),
            palette: context.buffer("pixel palette", bytes, wgpu::BufferUsages::UNIFORM),
            textures: Memo::default(),
            ready: None,
        }
    }

    pub fn hide(&mut self) {
        self.ready = None;
    }

    /// Takes a composite of logical pixels to the palette, and makes that ready to be drawn between these corners of
    /// the target's clip space.
    pub fn show(
        &mut self,
        pass: &mut PixelPass,
        recorder: &mut Recorder<'_>,
        composite: &Composite,
        mode: &PixelMode,
        picture: &Picture,
        (target, corners): (&Target, Vec4),
    ) {
        let context = recorder.context;
        // The pattern goes with the world, so that it does not crawl as the camera moves.
        let origin = picture.pixels_from(Space::World).translation.round();
        let uniform = PixelsUniform {
            corners,
            phase: (-origin).rem_euclid([PATTERN; 2].into()).as_uvec2(),
            dither: mode.dither,
            colors: self.load(context, &mode.palette),
        };
        self.uniform.write(context, &uniform);
        let [(smooth, reads_smooth), (quantized, _)] = self.textures.get(picture.size, |&size| {
            [(); 2].map(|()| {
                let texture = context.attachment("pixel", size, FORMAT);
                let resources =
                    [self.uniform.binding(), texture_binding(&texture), self.palette.as_entire_binding()];
                let group = context.bind(&pass.layout, &resources);
                (texture, group)
            })
        });
        composite.draw(&mut recorder.render("pixel composite", [smooth], CLEAR));
        draw_fullscreen(
            &mut recorder.render("quantize", [quantized], CLEAR),
            &pass.quantize,
            &[reads_smooth],
        );
        self.ready = Some(pass.enlarge(context, target).clone());
    }

    /// Uploads the colours that can be chosen, and returns their number.
    fn load(&self, context: &Context, palette: &[Color]) -> u32 {
        let (mut entries, shown) =
            ([Vec4::ZERO; PixelMode::MAX_COLORS], palette.iter().filter(|color| color.a > 0));
        for (entry, color) in entries.iter_mut().zip(shown.clone()) {
            *entry = oklab(color.light()).extend(u32::from_be_bytes([0, color.r, color.g, color.b]) as f32);
        }
        context.write(&self.palette, &entries);
        shown.count() as u32
    }

    pub fn is_shown(&self) -> bool {
        self.ready.is_some()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let (Some(pipeline), Some([_, (_, group)])) = (&self.ready, self.textures.last()) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..4, 0..1);
        }
    }
}

/// Björn Ottosson's space, in which distance is how different two colours look. `post/pixel.wgsl` has the same.
fn oklab(light: Vec3) -> Vec3 {
    const CONES: Mat3 = Mat3::from_cols_array(&[
        0.4122215, 0.2119035, 0.0883025, 0.5363325, 0.6806995, 0.2817188, 0.051446, 0.107397, 0.6299787,
    ]);
    const OPPONENTS: Mat3 = Mat3::from_cols_array(&[
        0.2104543, 1.9779985, 0.025904, 0.7936178, -2.4285922, 0.7827718, -0.004072, 0.4505937, -0.8086758,
    ]);
    OPPONENTS * (CONES * light + OKLAB_FLARE).map(f32::cbrt) * Vec3::new(1.0, CHROMA_WEIGHT, CHROMA_WEIGHT)
}
