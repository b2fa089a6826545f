//! Draws an export, a little in each frame of the interface.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use eframe::wgpu;
use emberlight::export::{Export, File, Picture, Settings};
use emberlight::{Error, Result, Scene, View};
use web_time::Instant;

use crate::gpu::Gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The time that it takes from each frame.
const BUDGET: Duration = Duration::from_millis(30);
/// The most pixels in all frames. The files wait in memory, of which a page has little.
const MAX_PIXELS: u64 = Export::MAX_HELD_PIXELS;

/// An export under way. It keeps its files in memory, so dropping it leaves nothing.
pub struct Exporter {
    export: Export,
    view: View,
    target: wgpu::TextureView,
    readback: wgpu::Buffer,
    /// The bytes from one row to the next in `readback`.
    pitch: u32,
    /// Tells when the drawing that is on its way can be read.
    mapping: Option<Receiver<Result<(), wgpu::BufferAsyncError>>>,
}

impl Exporter {
    pub fn new(gpu: &mut Gpu, scene: Scene, settings: &Settings, name: &str) -> Result<Self> {
        let export = Export::new(scene, settings, name)?;
        let ([width, height], limits) = (export.size(), gpu.device.limits());
        let pitch = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(pitch) * u64::from(height);
        if width.max(height) > limits.max_texture_dimension_2d || bytes > limits.max_buffer_size {
            return Err(Error::Unsupported(format!(
                "this device cannot draw a frame of {width} × {height} pixels"
            )));
        }
        if u64::from(width) * u64::from(height) * export.frame_count() as u64 > MAX_PIXELS {
            let (frames, most) = (export.frame_count(), MAX_PIXELS / 1_000_000);
            return Err(Error::Unsupported(format!(
                "{frames} frames of {width} × {height} are over the {most} million pixels that the editor holds. `emberlight render` can export more."
            )));
        }
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("export"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let readback = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("export"),
            size: bytes,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let view = View::new(&mut gpu.renderer, FORMAT, [width, height])?;
        Ok(Self {
            export,
            view,
            target: target.create_view(&Default::default()),
            readback,
            pitch,
            mapping: None,
        })
    }

    pub fn export(&self) -> &Export {
        &self.export
    }

    /// Works for a moment, and hands on each picture that is complete. Returns whether all are.
    pub fn advance(&mut self, gpu: &mut Gpu, mut take: impl FnMut(Picture)) -> Result<bool> {
        let start = Instant::now();
        while start.elapsed() < BUDGET {
            if let Some(mapping) = &self.mapping {
                // A browser may not wait, and has the drawing by a later frame.
                let wait = if cfg!(target_family = "wasm") {
                    wgpu::PollType::Poll
                } else {
                    wgpu::PollType::wait_indefinitely()
                };
                gpu.device.poll(wait).map_err(Error::other)?;
                let Ok(mapped) = mapping.try_recv() else { break };
                mapped.map_err(Error::other)?;
                let pixels = self.read()?;
                self.export.push(&pixels)?.into_iter().for_each(&mut take);
            }
            if !self.draw(gpu)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn finish(self) -> Result<Vec<File>> {
        self.export.finish()
    }

    /// Returns false if nothing is left to draw.
    fn draw(&mut self, gpu: &mut Gpu) -> Result<bool> {
        let Some(frame) = self.export.next_frame() else { return Ok(false) };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.view.prepare(&mut gpu.renderer, &mut encoder, &frame)?;
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.view.render(&mut encoder.begin_render_pass(&pass));
        let (texture, layout) = (
            self.target.texture(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.pitch), ..Default::default() },
        );
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        let (sender, mapping) = mpsc::channel();
        self.readback.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.mapping = Some(mapping);
        Ok(true)
    }

    fn read(&mut self) -> Result<Vec<u8>> {
        let mapped = self.readback.get_mapped_range(..).map_err(Error::other)?;
        let row = 4 * self.export.size()[0] as usize;
        let pixels = Vec::from_iter(mapped.chunks(self.pitch as usize).map(|padded| &padded[..row])).concat();
        drop(mapped);
        self.readback.unmap();
        self.mapping = None;
        Ok(pixels)
    }
}
