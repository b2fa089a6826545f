//! The pipelines of `art/art.wgsl`, and the sheets that all views share.

use super::device::{Context, LIGHT_FORMAT, Program, Raster, RenderPipeline, ShaderModule, binding, blend};
use super::sheets::Sheets;
use super::wgpu;
use crate::shaders::{Instance, Module};

/// As premultiplied alpha, but the blend constant can put the light out and leave only the cover.
const EMISSION_BLEND: wgpu::BlendState = wgpu::BlendState {
    color: blend(wgpu::BlendFactor::Constant, wgpu::BlendFactor::OneMinusSrcAlpha).color,
    ..wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING
};
/// As premultiplied alpha, but alpha stays 0, as that is for the cover of matter.
const UNLIT_BLEND: wgpu::BlendState = wgpu::BlendState {
    alpha: blend(wgpu::BlendFactor::Zero, wgpu::BlendFactor::Zero).alpha,
    ..wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING
};
pub(super) const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// By [`Kind`](super::plan::Kind).
pub(super) type Pipelines = [RenderPipeline; 2];

#[derive(Debug)]
pub(crate) struct ArtPass {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) color: Pipelines,
    pub(super) emission: Pipelines,
    pub(super) surface: Pipelines,
    pub(super) unlit: Pipelines,
    pub(super) sheets: Sheets,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Color,
    Emission,
    Surface,
    Unlit,
}

impl ArtPass {
    pub fn new(context: &Context) -> Self {
        let layout = context.layout(
            "art",
            wgpu::ShaderStages::VERTEX_FRAGMENT,
            &[binding::UNIFORM, binding::INTEGERS],
        );
        let (sheets, module) = (Sheets::new(context), Module::new("art/art").into());
        let [color, emission, surface, unlit] =
            [Output::Color, Output::Emission, Output::Surface, Output::Unlit]
                .map(|output| pipelines(context, &module, &[&layout, &sheets.layout], output));
        Self { layout, color, emission, surface, unlit, sheets }
    }
}

fn pipelines(
    context: &Context,
    module: &ShaderModule,
    groups: &[&wgpu::BindGroupLayout],
    output: Output,
) -> Pipelines {
    let (format, blend) = match output {
        Output::Emission => (LIGHT_FORMAT, EMISSION_BLEND),
        Output::Unlit => (COLOR_FORMAT, UNLIT_BLEND),
        Output::Color | Output::Surface => (COLOR_FORMAT, wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };
    let overrides = &[
        ("EMISSION", output == Output::Emission),
        ("SURFACE", output == Output::Surface),
        ("ONLY_UNLIT", output == Output::Unlit),
    ];
    let raster = Raster {
        vertex: "vs_instance",
        buffers: &[wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32x4, 4 => Uint32x4, 5 => Float32x4,
                6 => Float32x4,
            ],
        }],
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        targets: &[format],
        blend: Some(blend),
        ..Raster::default()
    };
    ["fs_quad", "fs_chunk"]
        .map(|shade| context.render_pipeline(Program { module, groups, overrides }, shade, raster.clone()))
}
