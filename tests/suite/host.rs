//! A host of the tests' own: a bare wgpu device, textures to draw to, and a way to read them.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use emberlight::{Frame, Renderer, Target, View};
use wgpu_30 as wgpu;

/// It installs no error handler, so a validation error panics.
pub struct Host {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub renderer: Renderer,
}

/// A host with compute and one under WebGL2's limits, which tests take turns on.
pub fn hosts() -> MutexGuard<'static, [Host; 2]> {
    static HOSTS: LazyLock<Mutex<[Host; 2]>> = LazyLock::new(|| {
        Mutex::new([
            Host::with_compute(),
            Host::on(&instance(), |_| wgpu::Limits::downlevel_webgl2_defaults()),
        ])
    });
    HOSTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

pub fn open_device(
    instance: &wgpu::Instance,
    limits: fn(&wgpu::Adapter) -> wgpu::Limits,
) -> (wgpu::Device, wgpu::Queue) {
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor { required_limits: limits(&adapter), ..Default::default() };
    pollster::block_on(adapter.request_device(&descriptor)).unwrap()
}

impl Host {
    pub fn with_compute() -> Self {
        let host = Self::on(&instance(), wgpu::Adapter::limits);
        assert!(host.renderer.has_compute(), "the tests need an adapter with compute shaders");
        host
    }

    pub fn on(instance: &wgpu::Instance, limits: fn(&wgpu::Adapter) -> wgpu::Limits) -> Self {
        let (device, queue) = open_device(instance, limits);
        Self { renderer: Renderer::new(&device, &queue).unwrap(), device, queue }
    }

    pub fn view(&mut self, target: impl Into<Target>, size: [u32; 2]) -> View {
        View::new(&mut self.renderer, target, size).unwrap()
    }

    pub fn texture(&self, format: wgpu::TextureFormat, size: [u32; 2], samples: u32) -> wgpu::TextureView {
        let copy = if samples == 1 { wgpu::TextureUsages::COPY_SRC } else { wgpu::TextureUsages::empty() };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("host"),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | copy,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// A new encoder with the frame prepared on it.
    pub fn prepare(&mut self, view: &mut View, frame: &Frame<'_>) -> wgpu::CommandEncoder {
        let mut encoder = self.encoder();
        view.prepare(&mut self.renderer, &mut encoder, frame).unwrap();
        encoder
    }

    pub fn finish(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    /// Renders the view, on this encoder, to a texture of its size that is cleared to `under`.
    pub fn render(
        &self,
        mut encoder: wgpu::CommandEncoder,
        view: &View,
        format: wgpu::TextureFormat,
        under: [f64; 4],
    ) -> Pixels {
        let texture = self.texture(format, view.size().map(|side| side.max(1)), 1);
        view.render(&mut begin(&mut encoder, &texture, under));
        self.finish(encoder);
        self.read(&texture)
    }

    /// The view's picture of a frame, over transparency.
    pub fn draw(&mut self, view: &mut View, frame: &Frame<'_>) -> Pixels {
        let encoder = self.prepare(view, frame);
        self.render(encoder, view, RGBA, CLEAR)
    }

    /// The picture of a view that has drawn nothing else.
    pub fn draw_solo(&mut self, frame: &Frame<'_>, size: [u32; 2]) -> Pixels {
        let mut view = self.view(RGBA, size);
        self.draw(&mut view, frame)
    }

    /// The same for any target of this format, cleared to `under`.
    pub fn draw_to(
        &mut self,
        (format, target): (wgpu::TextureFormat, fn(Target) -> Target),
        frame: &Frame<'_>,
        under: [f64; 4],
    ) -> Pixels {
        let mut view = self.view(target(format.into()), frame.camera().size());
        let encoder = self.prepare(&mut view, frame);
        self.render(encoder, &view, format, under)
    }

    pub fn read(&self, view: &wgpu::TextureView) -> Pixels {
        let texture = view.texture();
        let (width, texel) = (texture.width(), texture.format().block_copy_size(None).unwrap());
        let pitch = (width * texel).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (pitch * texture.height()).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let mut encoder = self.encoder();
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        self.finish(encoder);
        let bytes = buffer.get_mapped_range(..).unwrap();
        let texels =
            bytes.chunks(pitch as usize).flat_map(|row| row.chunks(texel as usize).take(width as usize));
        Pixels { width, values: texels.map(|texel| unpack(texture.format(), texel)).collect() }
    }
}

pub const RGBA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const CLEAR: [f64; 4] = [0.0; 4];
/// One step of an 8-bit channel, with room for the rounding of `f32`.
pub const STEP: f32 = 1.001 / 255.0;

pub fn attachment(view: &wgpu::TextureView, [r, g, b, a]: [f64; 4]) -> wgpu::RenderPassColorAttachment<'_> {
    let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: [f64; 4],
) -> wgpu::RenderPass<'a> {
    let color_attachments = &[Some(attachment(view, clear))];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

/// The values that a texture stores, in RGBA order. sRGB formats are not decoded.
#[derive(PartialEq)]
pub struct Pixels {
    pub width: u32,
    pub values: Vec<[f32; 4]>,
}

impl Pixels {
    pub fn at(&self, x: u32, y: u32) -> [f32; 4] {
        self.values[(y * self.width + x) as usize]
    }

    pub fn map(&self, change: impl Fn(u32, u32, [f32; 4]) -> [f32; 4]) -> Self {
        let values = (0..).zip(&self.values).map(|(i, &value)| change(i % self.width, i / self.width, value));
        Self { width: self.width, values: values.collect() }
    }

    pub fn crop(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        let values = (0..width * height).map(|i| self.at(left + i % width, top + i / width));
        Self { width, values: values.collect() }
    }

    /// How many pixels have a red above `least`.
    pub fn above(&self, least: f32) -> usize {
        self.values.iter().filter(|value| value[0] > least).count()
    }

    /// Every channel is within `allowance`, which is relative for values above 1.
    #[track_caller]
    pub fn assert_within(&self, allowance: f32, right: &Self, what: impl std::fmt::Display) {
        assert_eq!((self.width, self.values.len()), (right.width, right.values.len()), "{what}");
        for (i, (value, right)) in (0..).zip(self.values.iter().zip(&right.values)) {
            let near = (0..4).all(|c| (value[c] - right[c]).abs() <= allowance * right[c].max(1.0));
            assert!(near, "{what}: ({}, {}) is {value:?}, not {right:?}", i % self.width, i / self.width);
        }
    }
}

fn unpack(format: wgpu::TextureFormat, texel: &[u8]) -> [f32; 4] {
    use wgpu::TextureFormat::*;
    match format.remove_srgb_suffix() {
        Rgba8Unorm => [0, 1, 2, 3].map(|c| f32::from(texel[c]) / 255.0),
        Bgra8Unorm => [2, 1, 0, 3].map(|c| f32::from(texel[c]) / 255.0),
        Rgb10a2Unorm => {
            let bits: u32 = bytemuck::pod_read_unaligned(texel);
            [(0, 1023), (10, 1023), (20, 1023), (30, 3)]
                .map(|(low, most)| (bits >> low & most) as f32 / most as f32)
        }
        Rgba16Float => bytemuck::pod_read_unaligned::<[u16; 4]>(texel)
            .map(|bits| exr::prelude::f16::from_bits(bits).to_f32()),
        Rgba32Float => bytemuck::pod_read_unaligned(texel),
        _ => panic!("the tests cannot read {format:?}"),
    }
}
