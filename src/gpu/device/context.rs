//! The host's device and queue, with short ways to make and fill buffers and textures.

use std::sync::Arc;

use bytemuck::Pod;
use glam::UVec2;

use super::compiler::Compiler;
use super::error_scope::attempt;
use super::wgpu;
use super::wgpu::util::DeviceExt;
use crate::error::{Error, Result};
use crate::shaders::constants::WORKGROUP_SIZE;
use crate::sim::state::Lane;

/// The format of every texture that holds light.
pub(crate) const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// With these, one atomic adds all three channels of a pixel.
pub(crate) const WIDE_ATOMICS: wgpu::Features =
    wgpu::Features::SHADER_INT64.union(wgpu::Features::SHADER_INT64_ATOMIC_ALL_OPS);

const PROBE_BYTES: wgpu::BufferSize = wgpu::BufferSize::new(4).unwrap();

#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    pub compiler: Arc<Compiler>,
    /// Clamps to the edge.
    pub bilinear: wgpu::Sampler,
    /// One transparent black texel, bound in place of whatever a frame lacks.
    pub blank: wgpu::TextureView,
    /// Written to, to learn whether the device is lost.
    probe: wgpu::Buffer,
}

impl Context {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        // Any living device can make these.
        let (context, None) = attempt(device, || Self::make(device, queue)) else {
            return Err(Error::DeviceLost);
        };
        context.check_alive().map(|()| context)
    }

    fn make(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let bilinear = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::empty());
        let blank = create_texture(device, "blank", UVec2::ONE, format, usage);
        let probe = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("probe"),
            size: PROBE_BYTES.get(),
            usage: wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            limits: device.limits(),
            compiler: Compiler::new(device),
            bilinear,
            blank,
            probe,
        }
    }

    /// What a lost device makes is invalid, and using that panics. The callback for a loss is the
    /// host's, but a lost device also quietly refuses memory for an upload.
    pub fn check_alive(&self) -> Result<()> {
        let upload = self.queue.write_buffer_with(&self.probe, 0, PROBE_BYTES);
        upload.map(drop).ok_or(Error::DeviceLost)
    }

    /// Whether the device can run the compute simulator and the compute rasteriser.
    pub fn computes(&self) -> bool {
        self.limits.max_storage_buffers_per_shader_stage >= 8
            && self.limits.max_compute_workgroup_size_x >= WORKGROUP_SIZE
    }

    /// The most bytes in a buffer that shaders may bind.
    pub fn largest_buffer(&self) -> u64 {
        let binding = if self.computes() { self.limits.max_storage_buffer_binding_size } else { u64::MAX };
        binding.min(self.limits.max_buffer_size)
    }

    pub fn check_texture(&self, name: &'static str, size: UVec2) -> Result<()> {
        let most = self.limits.max_texture_dimension_2d;
        if size.max_element() <= most {
            return Ok(());
        }
        Err(Error::invalid(name, format!("is {}×{}, and this device allows {most} a side", size.x, size.y)))
    }

    /// Refuses more records than one of the device's buffers can hold a lane of.
    pub fn check_records(&self, name: &'static str, records: u64) -> Result<()> {
        let most = self.largest_buffer() / size_of::<Lane>() as u64;
        if records <= most {
            return Ok(());
        }
        Err(Error::invalid(name, format!("must be at most {most} on this device, not {records}")))
    }

    /// Lanes are read as instances by quads, and as storage by compute.
    pub fn lane_usage(&self) -> wgpu::BufferUsages {
        let storage = if self.computes() { wgpu::BufferUsages::STORAGE } else { wgpu::BufferUsages::empty() };
        wgpu::BufferUsages::VERTEX | storage
    }

    /// Workgroups for this many threads. Shaders stride over whatever the limit cuts off.
    pub fn workgroups(&self, threads: u32) -> u32 {
        threads.div_ceil(WORKGROUP_SIZE).clamp(1, self.limits.max_compute_workgroups_per_dimension)
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn write<T: Pod>(&self, buffer: &wgpu::Buffer, values: &[T]) {
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(values));
    }

    /// Writes `values` to a buffer, which is first replaced by a larger one if need be.
    pub fn write_growing<T: Pod>(&self, buffer: &mut wgpu::Buffer, label: &str, values: &[T]) {
        let size = size_of_val(values) as u64;
        if size > buffer.size() {
            let roomy = (values.len() as u64 * 3 / 2).min(self.largest_buffer() / size_of::<T>() as u64);
            *buffer = self.buffer(label, roomy * size_of::<T>() as u64, buffer.usage());
        }
        self.write(buffer, values);
    }

    /// A texture that passes draw to and read.
    pub fn attachment(&self, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        create_texture(&self.device, label, size, format, wgpu::TextureUsages::RENDER_ATTACHMENT)
    }

    /// One texel to draw to. Some devices lack what a format's guarantees promise, as GL does `Rgba32Float`.
    pub fn try_attachment(&self, format: wgpu::TextureFormat, samples: u32) -> Result<wgpu::TextureView> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let mut descriptor = super::compat::texture("trial", extent(UVec2::ONE), format, usage);
        descriptor.sample_count = samples;
        match attempt(&self.device, || {
            self.device.create_texture(&descriptor).create_view(&Default::default())
        }) {
            (view, None) => Ok(view),
            (_, Some(cause)) => {
                Err(Error::Unsupported(format!("this device cannot draw to {format:?}: {cause}")))
            }
        }
    }

    /// An [attachment](Self::attachment) that can also be copied from.
    pub fn readable(&self, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        create_texture(&self.device, label, size, format, usage)
    }

    /// A texture that [`Self::write_texels`] fills and passes read.
    pub fn table(&self, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        create_texture(&self.device, label, size, format, wgpu::TextureUsages::COPY_DST)
    }

    /// A texture that a compute pass fills and other passes read.
    pub fn storage(&self, label: &str, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        create_texture(&self.device, label, size, format, wgpu::TextureUsages::STORAGE_BINDING)
    }

    /// A texture with these mip levels, which go from `size` down to one texel.
    pub fn mipmapped(
        &self,
        label: &str,
        size: UVec2,
        levels: impl Iterator<Item = Vec<[u8; 4]>>,
    ) -> wgpu::TextureView {
        let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
        let mut descriptor = super::compat::texture(label, extent(size), format, usage);
        descriptor.mip_level_count = size.max_element().ilog2() + 1;
        let texels = Vec::from_iter(levels.flatten());
        self.device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), texels.as_flattened())
            .create_view(&Default::default())
    }

    /// Writes a rectangle of tightly packed texels.
    pub fn write_texels(&self, table: &wgpu::TextureView, corner: UVec2, size: UVec2, texels: &[u8]) {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let bytes_per_row = Some((texels.len() / size.y as usize) as u32);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..table.texture().as_image_copy() },
            texels,
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            extent(size),
        );
    }

    /// Writes texels from the start of a row on, over as many rows as they take.
    pub fn write_wrapped<T: Pod>(&self, table: &wgpu::TextureView, row: u32, texels: &[T]) {
        let width = table.texture().width();
        let (rows, rest) = (texels.len() as u32 / width, texels.len() as u32 % width);
        let (whole, last) = texels.split_at((rows * width) as usize);
        for (row, size, texels) in [(row, [width, rows], whole), (row + rows, [rest, 1], last)] {
            if !texels.is_empty() {
                self.write_texels(table, UVec2::new(0, row), size.into(), bytemuck::cast_slice(texels));
            }
        }
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn create_texture(
    device: &wgpu::Device,
    label: &str,
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let usage = usage | wgpu::TextureUsages::TEXTURE_BINDING;
    device
        .create_texture(&super::compat::texture(label, extent(size), format, usage))
        .create_view(&Default::default())
}
