//! What all views on one device share.

use std::collections::HashMap;
use std::sync::OnceLock;

use glam::UVec2;

use super::additive::AdditivePass;
use super::art::ArtPass;
use super::blended::{BillboardPass, Images};
use super::device::{Context, WIDE_ATOMICS, attempt};
use super::lighting::LightingPass;
use super::post::{BloomPass, CompositePass, DownsamplePass, PixelPass};
use super::sim::{DevicePools, SimulatePass};
use super::target::Target;
use super::vortex::VortexPass;
use super::wgpu;
use crate::effect::Texture;
use crate::error::{Error, Result};
use crate::revision::Revision;

/// The pipelines, uploaded art and compute pools of one device. Make one, and a
/// [`View`](super::View) for each picture.
///
/// It never submits, blocks or installs a handler on the device. If the device is lost, request a new
/// one, and make a new renderer and new views: pools, maps and palettes carry on.
#[derive(Debug)]
pub struct Renderer {
    pub(super) id: Revision,
    pub(super) context: Context,
    /// Only on devices with compute.
    pub(super) simulate: Option<SimulatePass>,
    pub(super) art: ArtPass,
    pub(super) additive: AdditivePass,
    billboards: OnceLock<BillboardPass>,
    vortices: OnceLock<VortexPass>,
    pub(super) images: Images,
    pub(super) downsample: DownsamplePass,
    pub(super) bloom: BloomPass,
    pub(super) lighting: LightingPass,
    pub(super) composites: HashMap<Target, CompositePass>,
    /// The first frame in pixel mode makes it.
    pub(super) pixel: Option<PixelPass>,
    pub(super) pools: DevicePools,
}

impl Renderer {
    /// Features that make drawing faster. None is needed: ask for those that the adapter has.
    pub const OPTIONAL_FEATURES: wgpu::Features = WIDE_ATOMICS;

    /// Compiles the pipelines for art, lighting and plain particles. Fails if the device is lost or refuses one.
    ///
    /// Those for billboards, strokes, vortices, distortion, pixel mode, occluders, normal maps and lamps with a cone or a texture,
    /// and for bursts with physics of their own, are compiled by the first frame that needs them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let context = Context::new(device, queue)?;
        attempt(device, || Self::compile(context))
            .map_err(|cause| Error::Unsupported(format!("this device cannot run the renderer: {cause}")))
    }

    fn compile(context: Context) -> Self {
        let additive = AdditivePass::new(&context);
        Self {
            id: Revision::next(),
            simulate: context.computes().then(|| SimulatePass::new(&context)),
            art: ArtPass::new(&context),
            downsample: DownsamplePass::new(&context, &additive.light_layouts),
            bloom: BloomPass::new(&context),
            lighting: LightingPass::new(&context),
            billboards: OnceLock::new(),
            vortices: OnceLock::new(),
            images: Images::default(),
            composites: HashMap::new(),
            pixel: None,
            pools: DevicePools::default(),
            additive,
            context,
        }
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

    pub(super) fn vortices(&self) -> &VortexPass {
        self.vortices.get_or_init(|| VortexPass::new(&self.context))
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
