//! What all views on one device share.

use std::sync::OnceLock;

use glam::UVec2;

use super::additive::AdditivePass;
use super::art::ArtPass;
use super::blended::{BillboardPass, Images};
use super::device::{Context, LIGHT_FORMAT, WIDE_ATOMICS, attempt};
use super::lighting::LightingPass;
use super::post::{BloomPass, CompositePass, DownsamplePass, PixelPass};
use super::sim::{DevicePools, SimulatePass};
use super::vortex::VortexPass;
use super::wgpu;
use crate::effect::Texture;
use crate::error::{Error, Result};
use crate::revision::Revision;

/// The pipelines, uploaded art and compute pools of one device. Make one, and a
/// [`View`](super::View) for each picture.
///
/// It never blocks or installs a handler on the device, and only a warm-up submits. If the device is lost, request a new
/// one, and make a new renderer and new views: pools, maps and palettes carry on.
#[derive(Debug)]
pub struct Renderer {
    pub(super) id: Revision,
    pub(super) context: Context,
    /// Only on devices with compute.
    pub(super) simulate: Option<SimulatePass>,
    pub(super) art: ArtPass,
    pub(super) additive: AdditivePass,
    /// It has a texture of noise, which takes a while to make.
    billboards: OnceLock<BillboardPass>,
    pub(super) vortices: VortexPass,
    pub(super) images: Images,
    pub(super) downsample: DownsamplePass,
    pub(super) bloom: BloomPass,
    pub(super) lighting: LightingPass,
    pub(super) composite: CompositePass,
    pub(super) pixel: PixelPass,
    pub(super) pools: DevicePools,
}

impl Renderer {
    /// Features that make drawing faster. None is needed: ask for those that the adapter has.
    pub const OPTIONAL_FEATURES: wgpu::Features = WIDE_ATOMICS;

    /// Fails if the device is lost, or has too little to run the renderer.
    ///
    /// It compiles nothing. Each pipeline is compiled by the first frame that needs it, or ahead by [`View::warm_up`](super::View::warm_up).
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let context = Context::new(device, queue)?;
        let refusal =
            |cause: String| Error::Unsupported(format!("this device cannot run the renderer: {cause}"));
        check_limits(&context.limits).map_err(refusal)?;
        context.try_attachment(LIGHT_FORMAT, 1)?;
        let (renderer, error) = attempt(device, || Self::describe(context));
        error.map_or(Ok(renderer), |cause| Err(refusal(cause.to_string())))
    }

    fn describe(context: Context) -> Self {
        let additive = AdditivePass::new(&context);
        Self {
            id: Revision::next(),
            simulate: context.computes().then(|| SimulatePass::new(&context)),
            art: ArtPass::new(&context),
            downsample: DownsamplePass::new(&context, &additive.light_layouts),
            bloom: BloomPass::new(&context),
            lighting: LightingPass::new(&context),
            billboards: OnceLock::new(),
            vortices: VortexPass::new(&context),
            images: Images::new(&context),
            composite: CompositePass::new(&context, &additive.light_layouts),
            pixel: PixelPass::new(&context),
            pools: DevicePools::default(),
            additive,
            context,
        }
    }

    /// How many pipelines it has compiled. If this grows during play, a frame has waited for the compiler.
    pub fn compiled_pipelines(&self) -> u32 {
        self.context.compiler.compiled()
    }

    /// Whether the device has compute shaders, which [`Simulator::Gpu`](crate::Simulator::Gpu) needs.
    pub fn has_compute(&self) -> bool {
        self.context.computes()
    }

    /// Makes the host's own texture one for particles, a lamp, a backdrop or its normals.
    ///
    /// It must be 2D, of a colour format, and have the usage `TEXTURE_BINDING`. What a shader reads from it is taken
    /// as linear light with straight alpha, so art needs an sRGB format. A view copies it in the first `prepare` that
    /// shows it, and makes its mipmaps. But normals, and a backdrop of the picture's own size, are read in place as the
    /// picture is drawn, so they must not be its target. The renderer holds it until the last clone of the handle is dropped.
    pub fn import_texture(&mut self, texture: &wgpu::Texture) -> Result<Texture> {
        let handle = Texture::on_device(UVec2::new(texture.width(), texture.height()))?;
        self.update_texture(&handle, texture).map(|()| handle)
    }

    /// Has an [imported](Self::import_texture) texture copied again, from this one of the same size. Call it when the
    /// host has drawn to it, and on a new renderer after the device was lost.
    pub fn update_texture(&mut self, handle: &Texture, texture: &wgpu::Texture) -> Result<()> {
        self.context.check_alive()?;
        self.images.hosts.set(handle, texture)
    }

    pub(super) fn billboards(&self) -> &BillboardPass {
        self.billboards.get_or_init(|| BillboardPass::new(&self.context))
    }

    /// Records a copy of a compute pool's counters and lanes into buffers that can be mapped.
    #[cfg(feature = "app")]
    #[allow(dead_code, reason = "only the wgpu major of `app` calls it")]
    pub(crate) fn copy_pool(
        &self,
        pool: &crate::Pool,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<[wgpu::Buffer; 4]> {
        self.pools.get(pool).filter(|pool| pool.estimate > 0).map(|pool| pool.copy(&self.context, encoder))
    }
}

/// The limits that only a pipeline would meet, and so not until some frame needs it.
fn check_limits(limits: &wgpu::Limits) -> Result<(), String> {
    let needs = [
        ("color attachments", limits.max_color_attachments, 4),
        ("bytes of color attachments", limits.max_color_attachment_bytes_per_sample, 32),
        ("bind groups", limits.max_bind_groups, 4),
        ("textures in a shader", limits.max_sampled_textures_per_shader_stage, 16),
        ("vertex attributes", limits.max_vertex_attributes, 7),
        ("inter-stage variables", limits.max_inter_stage_shader_variables, 11),
    ];
    let short = needs.iter().find(|(_, has, needed)| has < needed);
    short
        .map_or(Ok(()), |(what, has, needed)| Err(format!("it allows {has} {what}, and {needed} are needed")))
}
