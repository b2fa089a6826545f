//! Explosions that light a wall, on a canvas: by WebGPU where the browser has it, and otherwise by WebGL2.

#![cfg(target_arch = "wasm32")]

mod wall;

use std::time::Duration;

use emberlight::{Bloom, Camera, Clock, Color, Frame, Lighting, Pool, Renderer, Simulator, View, presets};
use wall::Wall;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

const SIZE: [u32; 2] = [480, 270];

#[wasm_bindgen]
pub struct Show {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    view: View,
    wall: Wall,
    pool: Pool,
    clock: Clock,
}

#[wasm_bindgen]
impl Show {
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Show, JsError> {
        console_error_panic_hook::set_once();
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let config = surface
            .get_default_config(&adapter, 0, 0)
            .ok_or(JsError::new("the canvas cannot be drawn to"))?;

        let mut renderer = Renderer::new(&device, &queue)?;
        let view = View::new(&mut renderer, config.format, [0, 0])?;
        let simulator = if renderer.has_compute() { Simulator::Gpu } else { Simulator::Cpu };
        let pool = Pool::new(20_000, simulator)?;
        Ok(Self {
            surface,
            config,
            device,
            queue,
            renderer,
            view,
            wall: Wall::new()?,
            pool,
            clock: Clock::new(),
        })
    }

    /// What draws, and how many particles are alive.
    pub fn status(&self) -> String {
        let how = if self.renderer.has_compute() { "WebGPU, compute" } else { "WebGL2, CPU and quads" };
        format!("{how}: {} particles", self.pool.len())
    }

    /// Sets off an explosion at a device pixel of the canvas.
    pub fn explode(&mut self, x: f32, y: f32) {
        let place = Camera::new(SIZE).target_to_world([x, y], self.view.size());
        self.pool.play(&presets::GRENADE, place);
        self.pool.play(&presets::BLAST, place);
    }

    /// Steps and draws, at the time that `requestAnimationFrame` gives. Returns the ticks stepped.
    pub fn draw(&mut self, milliseconds: f64, width: u32, height: u32) -> Result<f32, JsError> {
        let ticks = self.clock.advance(Duration::try_from_secs_f64(milliseconds / 1e3)?);
        self.pool.step(ticks);
        let size = [width, height].map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
            self.view.resize(size);
        }
        let wgpu::CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture() else {
            self.config.width = 0;
            return Ok(ticks);
        };

        let frame = Frame::new(Camera::new(SIZE))
            .with_lighting(Lighting::new(0.07).with_ambient_color(Color::hex(0x7890ff)))
            .tiles(&self.wall.map, &self.wall.palette)
            .with_bloom(Bloom::new(0.8))
            .particles(&self.pool);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.view.prepare(&mut self.renderer, &mut encoder, &frame)?;
        self.view.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
        Ok(ticks)
    }
}
