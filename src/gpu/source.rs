//! A source of marks: records in three lanes, and the shader that turns each into light.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::context::Context;
use super::memo::Memo;
use super::pipeline::{binding, viewed};
use super::wgpu;
use crate::camera::{Picture, Space};
use crate::error::{Error, Result};
use crate::shaders::{Origin, SourceUniform};

/// One record's share of one lane.
pub(super) type Lane = [u32; 3];

#[derive(Debug)]
pub(super) struct SourceLayouts {
    /// The uniform and the table of looks.
    pub common: wgpu::BindGroupLayout,
    /// The lanes and a counters, on devices with compute.
    pub lanes: Option<wgpu::BindGroupLayout>,
    /// The counters of a source that the host has counted: it sets no limit.
    no_counters: wgpu::Buffer,
}

impl SourceLayouts {
    pub fn new(context: &Context) -> Self {
        let compute = if context.computes() { wgpu::ShaderStages::COMPUTE } else { wgpu::ShaderStages::NONE };
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | compute;
        let no_counters = context.buffer("no counters", 16, lane_usage(context));
        context.write(&no_counters, &[u32::MAX; 4]);
        Self {
            common: context.layout("source", stages, &[binding::UNIFORM, binding::LOADED]),
            lanes: context.computes().then(|| context.layout("lanes", compute, &[binding::READ; 4])),
            no_counters,
        }
    }
}

pub(super) fn lane_usage(context: &Context) -> wgpu::BufferUsages {
    let storage = if context.computes() { wgpu::BufferUsages::STORAGE } else { wgpu::BufferUsages::empty() };
    wgpu::BufferUsages::VERTEX | storage
}

/// Records on their way to the device.
#[derive(Debug, Default)]
pub(super) struct Records(pub [Vec<Lane>; 3]);

impl Records {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn push(&mut self, first: impl Pod, second: impl Pod, third: impl Pod) {
        self.0[0].push(bytemuck::cast(first));
        self.0[1].push(bytemuck::cast(second));
        self.0[2].push(bytemuck::cast(third));
    }

    pub fn len(&self) -> usize {
        self.0[0].len()
    }
}

#[derive(Debug)]
pub(super) struct Source {
    pub origin: Origin,
    pub lanes: [wgpu::Buffer; 3],
    /// A compute pool's counters, which holds its true count.
    pub counters: Option<wgpu::Buffer>,
    /// The records; with a counters, an estimate.
    pub count: u32,
    /// The most marks that a record makes.
    pub pieces: u32,
    pub only_thin: bool,
    uniform: wgpu::Buffer,
    common: Memo<wgpu::TextureView, wgpu::BindGroup>,
    storage: Memo<[wgpu::Buffer; 3], Option<wgpu::BindGroup>>,
}

impl Source {
    pub fn new(context: &Context, origin: Origin) -> Self {
        Self {
            origin,
            lanes: std::array::from_fn(|_| context.buffer("lane", 12 * 256, lane_usage(context))),
            counters: None,
            count: 0,
            pieces: 1,
            only_thin: false,
            uniform: context.uniform::<SourceUniform>("source"),
            common: Memo::default(),
            storage: Memo::default(),
        }
    }

    pub fn upload(&mut self, context: &Context, name: &'static str, records: &Records) -> Result<()> {
        check_records(context, name, records.len() as u64)?;
        self.count = records.len() as u32;
        for (buffer, lane) in self.lanes.iter_mut().zip(&records.0).filter(|(_, lane)| !lane.is_empty()) {
            context.write_growing(buffer, "lane", lane);
        }
        Ok(())
    }

    /// Makes the source ready to draw. `forces` is its pool's acceleration and the logarithm of its drag.
    pub fn aim(
        &mut self,
        context: &Context,
        layouts: &SourceLayouts,
        picture: &Picture,
        looks: &wgpu::TextureView,
        forces: (Vec2, f32),
    ) {
        if self.count == 0 {
            return;
        }
        let (pixels, anchor) = (picture.pixels_from(Space::World), picture.camera.position);
        let uniform = SourceUniform {
            anchor,
            turn: pixels.matrix2.x_axis.as_vec2(),
            offset: pixels.transform_point2(anchor.as_dvec2()).as_vec2(),
            size: picture.size.as_vec2(),
            acceleration: forces.0,
            log_drag: forces.1,
            pixel: picture.scale as f32,
            unit: picture.scale as f32 * picture.camera.zoom,
            count: if self.counters.is_some() { u32::MAX } else { self.count },
            piece_bits: self.pieces.next_power_of_two().ilog2(),
            ..Zeroable::zeroed()
        };
        context.write(&self.uniform, &[uniform]);
        self.common.get(looks.clone(), |looks| {
            context.bind(&layouts.common, &[self.uniform.as_entire_binding(), viewed(looks)])
        });
        self.storage.get(self.lanes.clone(), |[first, second, third]| {
            let counters = self.counters.as_ref().unwrap_or(&layouts.no_counters);
            let buffers = [first, second, third, counters].map(wgpu::Buffer::as_entire_binding);
            layouts.lanes.as_ref().map(|layout| context.bind(layout, &buffers))
        });
    }

    /// How many threads draw it.
    pub fn marks(&self) -> u32 {
        self.count * self.pieces.next_power_of_two()
    }

    pub fn common(&self) -> Option<&wgpu::BindGroup> {
        self.common.last()
    }

    pub fn storage(&self) -> Option<&wgpu::BindGroup> {
        self.storage.last()?.as_ref()
    }
}

/// Refuses more records than one of the device's buffers can hold.
pub(super) fn check_records(context: &Context, name: &'static str, records: u64) -> Result<()> {
    let most = context.largest_buffer() / size_of::<Lane>() as u64;
    if records <= most {
        return Ok(());
    }
    Err(Error::invalid(name, format!("must be at most {most} on this device, not {records}")))
}
