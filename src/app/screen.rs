//! Draws frames to a window.

use std::sync::Arc;

use wgpu_30 as wgpu;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::device::begin_pass;
use super::surface::WindowSurface;
use super::swapchain::Swapchain;
use crate::error::{Error, Result};
use crate::{Effect, Frame, Renderer, View};

pub(super) struct Screen {
    pub view: View,
    pub renderer: Renderer,
    pub swapchain: Swapchain<WindowSurface>,
    has_presented: bool,
    is_warm: bool,
    /// The device is lost, or can no longer draw to the window.
    lost: bool,
}

impl Screen {
    pub fn new(events: &ActiveEventLoop, window: Arc<Window>) -> Result<Self> {
        let surface = WindowSurface::new(events, window)?;
        let mut renderer = Renderer::new(&surface.gpu.device, &surface.gpu.queue)?;
        let view = View::new(&mut renderer, surface.format(), [0, 0])?;
        Ok(Self {
            view,
            renderer,
            swapchain: Swapchain::new(surface),
            has_presented: false,
            is_warm: false,
            lost: false,
        })
    }

    /// Whether it must be made anew.
    pub fn is_lost(&self) -> bool {
        self.lost || self.swapchain.surface.gpu.is_lost()
    }

    /// It does this once, for the first frame that has a pool and is shown.
    pub fn warm_up(
        &mut self,
        frame: &Frame<'_>,
        size: [u32; 2],
        effects: impl FnOnce() -> Vec<Effect>,
    ) -> Result<()> {
        if size.contains(&0)
            || frame.all_pools().next().is_none()
            || std::mem::replace(&mut self.is_warm, true)
        {
            return Ok(());
        }
        self.view.resize(self.fitted(size));
        match self.view.warm_up(&mut self.renderer, frame, &effects()) {
            // Drawing meets that too, and recovers from it.
            Err(Error::DeviceLost) => Ok(()),
            outcome => outcome,
        }
    }

    fn fitted(&self, size: [u32; 2]) -> [u32; 2] {
        let most = self.swapchain.surface.gpu.device.limits().max_texture_dimension_2d;
        size.map(|side| side.min(most))
    }

    /// Returns whether the picture reached the screen. At a size of 0, it only simulates compute pools.
    pub fn draw(&mut self, frame: &Frame<'_>, size: [u32; 2]) -> Result<bool> {
        let drawn = self.draw_and_present(frame, size);
        self.has_presented |= matches!(drawn, Ok(true));
        // A window that has moved to another screen may need another adapter.
        self.lost |=
            matches!(drawn, Err(Error::DeviceLost)) || self.has_presented && self.swapchain.is_broken();
        if self.is_lost() { Ok(false) } else { drawn }
    }

    fn draw_and_present(&mut self, frame: &Frame<'_>, size: [u32; 2]) -> Result<bool> {
        let size = self.fitted(size);
        let target = self.swapchain.acquire(size)?;
        let WindowSurface { gpu, window, .. } = &self.swapchain.surface;
        self.view.resize(if target.is_some() { size } else { [0, 0] });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if let Err(error) = self.view.prepare(&mut self.renderer, &mut encoder, frame) {
            // Only a submit frees the uploads, and only configuring a texture that is never presented.
            gpu.queue.submit([]);
            self.swapchain.invalidate();
            return Err(error);
        }
        if let Some(target) = &target {
            let target = target.texture.create_view(&Default::default());
            self.view.render(&mut begin_pass(&mut encoder, &target, wgpu::Color::BLACK, None));
        }
        gpu.queue.submit([encoder.finish()]);
        // After the notice, Wayland asks for no frame until one has been presented, which a lost device cannot do.
        let Some(target) = target.filter(|_| !gpu.is_lost()) else { return gpu.check().map(|()| false) };
        window.pre_present_notify();
        gpu.queue.present(target);
        gpu.check().map(|()| true)
    }
}
