//! A window's surface, and the device that was chosen for it.

use std::sync::Arc;

use wgpu_30 as wgpu;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::device::{DeviceLimits, Gpu, device_error};
use super::swapchain::{Acquired, Surface};
use crate::error::{Error, Result};

pub(super) struct WindowSurface {
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    pub window: Arc<Window>,
}

impl WindowSurface {
    pub fn new(events: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let display = Box::new(events.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        // With no back end there is no surface either, and the adapter's error says what to install.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::open(&instance, surface.as_ref().ok(), DeviceLimits::Adapter)?;
        let surface = surface.map_err(device_error)?;
        let unsupported = || Error::Device("the graphics adapter cannot draw to this window".into());
        let mut config = surface.get_default_config(&gpu.adapter, 0, 0).ok_or_else(unsupported)?;
        // The composite encodes sRGB itself, and can then dither.
        let plain =
            |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        config.format =
            surface.get_capabilities(&gpu.adapter).formats.into_iter().find(plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { surface: Some(surface), config, gpu, instance, window })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    #[cfg(test)]
    pub fn is_released(&self) -> bool {
        self.surface.is_none()
    }
}

impl Surface for WindowSurface {
    type Texture = wgpu::SurfaceTexture;

    fn configure(&mut self, size: [u32; 2]) -> Result<()> {
        let create = || self.instance.create_surface(self.window.clone()).map_err(device_error);
        let surface = self.surface.take().map_or_else(create, Ok)?;
        [self.config.width, self.config.height] = size;
        self.surface.insert(surface).configure(&self.gpu.device, &self.config);
        // On a lost device that fails without a word.
        if is_alive(&self.gpu) { self.gpu.check() } else { Err(Error::DeviceLost) }
    }

    fn acquire(&mut self) -> Acquired<Self::Texture> {
        use wgpu::CurrentSurfaceTexture as Current;
        match self.surface.as_ref().map_or(Current::Lost, wgpu::Surface::get_current_texture) {
            Current::Success(texture) => Acquired::Optimal(texture),
            Current::Suboptimal(texture) => Acquired::Suboptimal(texture),
            Current::Outdated => Acquired::Outdated,
            Current::Lost => Acquired::Lost,
            Current::Timeout | Current::Occluded => Acquired::NotNow,
            // The device's handler has the cause. A lost device may not have called its own yet.
            Current::Validation => Acquired::Failed(self.gpu.check().err().unwrap_or(Error::DeviceLost)),
        }
    }

    fn release(&mut self) {
        self.surface = None;
    }
}

/// The callback for a loss may come late, but a lost device refuses memory for an upload at once.
fn is_alive(gpu: &Gpu) -> bool {
    const BYTES: wgpu::BufferSize = wgpu::BufferSize::new(4).unwrap();
    let probe = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("probe"),
        size: BYTES.get(),
        usage: wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    gpu.queue.write_buffer_with(&probe, 0, BYTES).is_some()
}

/// The size of the window's surface, in device pixels.
pub(super) fn size_of_surface(window: &Window) -> [u32; 2] {
    // On iOS the inner size is only the safe area, and the surface covers the notch too.
    if cfg!(target_os = "ios") { window.outer_size() } else { window.inner_size() }.into()
}
