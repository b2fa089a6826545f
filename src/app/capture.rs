//! Drawing with no window, and reading the result back.

use std::time::Duration;

use exr::prelude::f16;
use wgpu_30 as wgpu;

use super::device::{DeviceLimits, Gpu, begin_pass};
use super::{LightMap, Screenshot};
use crate::error::{Error, Result, within};
use crate::majors::TIMESTAMPS;
use crate::shaders::Counters;
use crate::sim::state::Lane;
use crate::{
    ArtStats, Camera, Color, Drawing, Frame, LeftOut, Particle, Pool, Renderer, Simulator, Target, View,
};

/// The most bytes read back in one copy.
const BAND_BYTES: u32 = 64 << 20;

/// A device of its own, for drawing frames off screen. Every call waits for it.
///
/// ```
/// use emberlight::app::{Capture, DeviceLimits};
/// use emberlight::{Camera, Color, Frame};
///
/// let mut capture = Capture::new(DeviceLimits::Adapter)?;
/// let frame = Frame::new(Camera::new([32, 32])).with_background(Color::hex(0x102030));
/// assert_eq!(capture.screenshot(&frame, [64, 64])?.pixel(5, 5), Color::hex(0x102030));
/// # Ok::<(), emberlight::Error>(())
/// ```
#[derive(Debug)]
pub struct Capture {
    gpu: Gpu,
    renderer: Renderer,
    color: Canvas,
    light: Canvas,
    left_out: LeftOut,
}

/// A view, and a texture that follows its size.
#[derive(Debug)]
struct Canvas {
    view: View,
    format: wgpu::TextureFormat,
    texture: Option<wgpu::TextureView>,
}

impl Capture {
    /// Opens a device on the best adapter that `WGPU_BACKEND` allows.
    pub fn new(limits: DeviceLimits) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = Gpu::open(&instance, None, limits)?;
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue)?;
        let [color, light] = Canvas::both(&mut renderer, Drawing::Auto)?;
        gpu.check().map(|()| Self { gpu, renderer, color, light, left_out: LeftOut::default() })
    }

    /// Forces a way of drawing.
    pub fn set_drawing(&mut self, drawing: Drawing) -> Result<()> {
        Canvas::both(&mut self.renderer, drawing).map(|both| [self.color, self.light] = both)
    }

    /// The adapter's name and back end.
    pub fn adapter(&self) -> String {
        let info = self.gpu.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    /// The kind of adapter, and its driver's name and version.
    pub fn driver(&self) -> String {
        let info = self.gpu.adapter.get_info();
        format!("{:?}, {}", info.device_type, format!("{} {}", info.driver, info.driver_info).trim())
    }

    /// The optional features that the device was opened with.
    pub fn features(&self) -> wgpu::Features {
        self.gpu.device.features()
    }

    /// Whether the device has compute shaders.
    pub fn has_compute(&self) -> bool {
        self.renderer.has_compute()
    }

    /// Carries out what a compute pool has queued, and draws nothing.
    pub fn simulate(&mut self, pool: &Pool) -> Result<()> {
        if pool.simulator() == Simulator::Cpu {
            return Ok(());
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.color.view.resize([0, 0]);
        self.color.view.prepare(
            &mut self.renderer,
            &mut encoder,
            &Frame::new(Camera::new([1, 1])).particles(pool),
        )?;
        self.gpu.finish(encoder)
    }

    /// The live particles of a pool on either simulator, in no particular order.
    pub fn particles(&mut self, pool: &Pool) -> Result<Vec<Particle>> {
        let mut particles = Vec::new();
        for part in pool.parts() {
            match part.simulator() {
                Simulator::Cpu => particles.extend(part.particles()?),
                Simulator::Gpu => particles.extend(self.read_back(part)?),
            }
        }
        Ok(particles)
    }

    fn read_back(&mut self, pool: &Pool) -> Result<Vec<Particle>> {
        self.simulate(pool)?;
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let Some([counters, first, second, third]) = self.renderer.copy_pool(pool, &mut encoder) else {
            return Ok(Vec::new());
        };
        self.gpu.finish(encoder)?;
        let live = self.gpu.read::<Counters>(&counters)?[0].live as usize;
        let read = |lane| self.gpu.read::<Lane>(lane);
        let lanes = [read(&first)?, read(&second)?, read(&third)?];
        Ok((0..live).map(|i| pool.inspect(&bytemuck::cast(lanes.each_ref().map(|lane| lane[i])))).collect())
    }

    /// Draws a frame to an 8-bit target of `size`, and reads nothing back. Returns the names of its
    /// passes before the composite.
    pub fn draw(&mut self, frame: &Frame<'_>, size: impl Into<[u32; 2]>) -> Result<&[&'static str]> {
        let (encoder, _) = self.color.record(&self.gpu, &mut self.renderer, frame, size.into(), None)?;
        self.gpu.finish(encoder)?;
        self.left_out = self.color.view.left_out();
        Ok(self.color.view.passes())
    }

    /// The draw calls and uploads that the art of the last 8-bit picture took.
    pub fn art_stats(&self) -> ArtStats {
        self.color.view.art_stats()
    }

    /// What the last picture of either kind lacks of its frame. Here no count is late.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// Draws a frame, and returns the time that the device spent on each kind of pass, in order.
    /// A device with no timestamp queries gives an empty list.
    pub fn profile(
        &mut self,
        frame: &Frame<'_>,
        size: impl Into<[u32; 2]>,
    ) -> Result<Vec<(&'static str, Duration)>> {
        let size = size.into();
        let Gpu { device, queue, .. } = &self.gpu;
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return self.draw(frame, size).map(|_| Vec::new());
        }
        let (ty, count) = (wgpu::QueryType::Timestamp, TIMESTAMPS + 2);
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count });
        let (mut encoder, _) =
            self.color.record(&self.gpu, &mut self.renderer, frame, size, Some(&queries))?;
        let names = self.color.timed_passes().iter().copied().chain(["composite"]);
        let count = 2 * (1 + names.clone().count() as u32);
        let resolved =
            buffer(device, 8 * count, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let readable = buffer(device, 8 * count, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        encoder.resolve_query_set(&queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        self.gpu.finish(encoder)?;
        self.left_out = self.color.view.left_out();

        let mut times: Vec<(&'static str, Duration)> = Vec::new();
        // From end to end: passes overlap on a GPU, and lavapipe stamps a beginning late.
        let stamps = self.gpu.read::<[u64; 2]>(&readable)?;
        for (name, &[[_, before], [_, end]]) in names.zip(stamps.windows(2).flat_map(<&[_; 2]>::try_from)) {
            let nanoseconds = end.saturating_sub(before) as f64 * f64::from(queue.get_timestamp_period());
            let time = Duration::from_nanos(nanoseconds as u64);
            match times.iter_mut().find(|(known, _)| *known == name) {
                Some((_, total)) => *total += time,
                None => times.push((name, time)),
            }
        }
        Ok(times)
    }

    /// Draws a frame at `size` device pixels.
    pub fn screenshot(&mut self, frame: &Frame<'_>, size: impl Into<[u32; 2]>) -> Result<Screenshot> {
        let size = size.into();
        Ok(Screenshot { size, pixels: self.read(frame, size)? }.unpremultiplied())
    }

    /// Draws a frame at `size` device pixels, and returns their RGBA bytes as the target has them: with
    /// premultiplied alpha, to which light adds nothing.
    pub fn bytes(&mut self, frame: &Frame<'_>, size: impl Into<[u32; 2]>) -> Result<Vec<u8>> {
        self.read(frame, size.into()).map(|pixels| bytemuck::cast_slice(&pixels).to_vec())
    }

    fn read(&mut self, frame: &Frame<'_>, size: [u32; 2]) -> Result<Vec<Color>> {
        let pixels = self.color.read(&self.gpu, &mut self.renderer, frame, size)?;
        self.left_out = self.color.view.left_out();
        Ok(pixels)
    }

    /// Draws the light that a frame adds, with its bloom: linear, with no art and no tone mapping.
    /// It has the precision of half floats on a device that cannot draw to whole ones.
    pub fn light(&mut self, frame: &Frame<'_>, size: impl Into<[u32; 2]>) -> Result<LightMap> {
        let size = size.into();
        let pixels: Vec<[f32; 4]> = if self.light.format == wgpu::TextureFormat::Rgba32Float {
            self.light.read(&self.gpu, &mut self.renderer, frame, size)?
        } else {
            let halves: Vec<[u16; 4]> = self.light.read(&self.gpu, &mut self.renderer, frame, size)?;
            halves.into_iter().map(|pixel| pixel.map(|bits| f16::from_bits(bits).to_f32())).collect()
        };
        self.left_out = self.light.view.left_out();
        Ok(LightMap { size, pixels: pixels.into_iter().map(|[r, g, b, _]| [r, g, b]).collect() })
    }
}

impl Canvas {
    fn both(renderer: &mut Renderer, drawing: Drawing) -> Result<[Self; 2]> {
        let mut canvas = |format, light_only| {
            let target = Target::new(format).with_drawing(drawing).with_light_only(light_only);
            View::new(renderer, target, [0, 0]).map(|view| Self { view, format, texture: None })
        };
        use wgpu::TextureFormat::{Rgba8Unorm, Rgba16Float, Rgba32Float};
        let light = canvas(Rgba32Float, true).or_else(|_| canvas(Rgba16Float, true))?;
        Ok([canvas(Rgba8Unorm, false)?, light])
    }

    fn timed_passes(&self) -> &[&'static str] {
        &self.view.passes()[..self.view.passes().len().min(TIMESTAMPS as usize / 2 - 1)]
    }

    fn record(
        &mut self,
        gpu: &Gpu,
        renderer: &mut Renderer,
        frame: &Frame<'_>,
        [width, height]: [u32; 2],
        queries: Option<&wgpu::QuerySet>,
    ) -> Result<(wgpu::CommandEncoder, wgpu::Texture)> {
        let most = gpu.device.limits().max_texture_dimension_2d;
        within("size", width, 1..=most).and(within("size", height, 1..=most))?;
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        self.texture.take_if(|view| view.texture().size() != size);
        let target = self.texture.get_or_insert_with(|| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("capture"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: self.format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        let target = target.clone();

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let stamps = |pass: u32| {
            queries.map(|query_set| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(2 * pass),
                end_of_pass_write_index: Some(2 * pass + 1),
            })
        };
        if queries.is_some() {
            // An empty pass, from whose end the first is timed.
            begin_pass(&mut encoder, &target, wgpu::Color::TRANSPARENT, stamps(0));
        }
        self.view.resize([width, height]);
        self.view.set_timestamps(queries.cloned());
        let prepared = self.view.prepare(renderer, &mut encoder, frame);
        self.view.set_timestamps(None);
        prepared?;
        let last = stamps(1 + self.timed_passes().len() as u32);
        self.view.render(&mut begin_pass(&mut encoder, &target, wgpu::Color::TRANSPARENT, last));
        Ok((encoder, target.texture().clone()))
    }

    fn read<Pixel: bytemuck::Pod>(
        &mut self,
        gpu: &Gpu,
        renderer: &mut Renderer,
        frame: &Frame<'_>,
        size: [u32; 2],
    ) -> Result<Vec<Pixel>> {
        let (encoder, texture) = self.record(gpu, renderer, frame, size, None)?;
        gpu.finish(encoder)?;
        let [width, height] = size;
        let pitch = (width * size_of::<Pixel>() as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let mut pixels = Vec::new();
        pixels
            .try_reserve_exact(width as usize * height as usize)
            .map_err(|cause| Error::invalid("size", format!("is too large: {cause}")))?;
        for y in (0..height).step_by((BAND_BYTES / pitch) as usize) {
            let rows = (height - y).min(BAND_BYTES / pitch);
            let band = buffer(
                &gpu.device,
                pitch * rows,
                wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            );
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo { buffer: &band, layout },
                wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
            );
            gpu.finish(encoder)?;
            for row in gpu.read::<Pixel>(&band)?.chunks(pitch as usize / size_of::<Pixel>()) {
                pixels.extend_from_slice(&row[..width as usize]);
            }
        }
        Ok(pixels)
    }
}

fn buffer(device: &wgpu::Device, size: u32, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size.into(),
        usage,
        mapped_at_creation: false,
    })
}
