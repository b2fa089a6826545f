//! The library's renderer on egui's device.

use std::sync::Arc;

use eframe::egui::{self, Rect, mutex::Mutex};
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use eframe::wgpu;
use emberlight::{Frame, Renderer, Result, View};

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub renderer: Renderer,
    format: wgpu::TextureFormat,
    /// Such as `WebGPU`.
    pub backend: &'static str,
}

impl Gpu {
    pub fn new(state: &RenderState) -> Result<Self> {
        let backend = match state.adapter.get_info().backend {
            wgpu::Backend::BrowserWebGpu => "WebGPU",
            wgpu::Backend::Gl if cfg!(target_family = "wasm") => "WebGL2",
            wgpu::Backend::Gl => "OpenGL",
            wgpu::Backend::Vulkan => "Vulkan",
            wgpu::Backend::Metal => "Metal",
            wgpu::Backend::Dx12 => "Direct3D 12",
            other => other.to_str(),
        };
        let (device, queue) = (state.device.clone(), state.queue.clone());
        Ok(Self {
            renderer: Renderer::new(&device, &queue)?,
            device,
            queue,
            format: state.target_format,
            backend,
        })
    }
}

/// A picture that is drawn straight into egui's own pass. It stays as it is until it is drawn again.
#[derive(Clone)]
pub struct Canvas(Arc<Mutex<View>>);

impl Canvas {
    pub fn new(gpu: &mut Gpu) -> Result<Self> {
        View::new(&mut gpu.renderer, gpu.format, [0, 0]).map(|view| Self(Arc::new(Mutex::new(view))))
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.lock().size()
    }

    pub fn draw(&self, gpu: &mut Gpu, frame: &Frame<'_>, size: [u32; 2]) -> Result<()> {
        let (mut view, mut encoder) = (self.0.lock(), gpu.device.create_command_encoder(&Default::default()));
        view.resize(size);
        let outcome = view.prepare(&mut gpu.renderer, &mut encoder, frame);
        gpu.queue.submit([encoder.finish()]);
        outcome
    }

    /// Stretches it over `rect`, which may reach far past the painter's clip.
    pub fn paint(&self, painter: &egui::Painter, rect: Rect) {
        let visible = rect.intersect(painter.clip_rect());
        if visible.is_positive() {
            painter.add(Callback::new_paint_callback(visible, Paint { canvas: self.clone(), rect }));
        }
    }
}

struct Paint {
    canvas: Canvas,
    rect: Rect,
}

impl CallbackTrait for Paint {
    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        // egui's own viewport ends at the window's edge, and would squeeze the picture.
        let pixels = self.rect * info.pixels_per_point;
        let (corner, size) = (pixels.min.round(), pixels.size().round().max(egui::Vec2::splat(1.0)));
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        self.canvas.0.lock().render(pass);
    }
}
