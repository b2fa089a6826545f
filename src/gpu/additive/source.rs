//! A source of marks: records in three lanes, and the shader that turns each into light.

use glam::{Vec2, Vec3};

use super::device::{Context, Memo, Uniform, binding, texture_binding};
use super::margin::Margin;
use super::records::Records;
use super::wgpu;
use crate::camera::{Picture, Space};
use crate::error::Result;
use crate::shaders::{SourceKind, SourceUniform};
use crate::sim::state::Lane;
use crate::sim::{Pool, SimParams};

#[derive(Debug)]
pub(crate) struct SourceLayouts {
    /// The uniform and the table of looks.
    pub common: wgpu::BindGroupLayout,
    /// The lanes and counters, on devices with compute.
    pub lanes: Option<wgpu::BindGroupLayout>,
    /// The counters of a source that the host has counted: they set no limit.
    no_counters: wgpu::Buffer,
}

impl SourceLayouts {
    pub fn new(context: &Context) -> Self {
        let compute = if context.computes() { wgpu::ShaderStages::COMPUTE } else { wgpu::ShaderStages::NONE };
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | compute;
        let no_counters = context.buffer("no counters", 16, context.lane_usage());
        context.write(&no_counters, &[u32::MAX; 4]);
        Self {
            common: context.layout("source", stages, &[binding::UNIFORM, binding::LOADED]),
            lanes: context.computes().then(|| context.layout("lanes", compute, &[binding::READ; 4])),
            no_counters,
        }
    }
}

/// What acts on all of a pool's particles, for a streak to follow backward.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forces {
    pub acceleration: Vec2,
    pub log_drag: f32,
    /// Whether forces with no closed form act as well.
    pub in_field: bool,
}

impl Forces {
    pub fn of(pool: &Pool) -> Self {
        let SimParams { acceleration, log_drag, is_steered, .. } = pool.params;
        Self { acceleration, log_drag, in_field: pool.params.has_field() || is_steered == 1 }
    }
}

/// What `shared/source.wgsl` knows of the picture and the forces. It has no records yet.
pub(crate) fn source_uniform(picture: &Picture, forces: Forces) -> SourceUniform {
    let (pixels, anchor) = (picture.pixels_from(Space::World), picture.camera.position);
    SourceUniform {
        anchor,
        turn: pixels.matrix2.x_axis.as_vec2(),
        offset: pixels.transform_point2(anchor.as_dvec2()).as_vec2(),
        size: picture.size.as_vec2(),
        acceleration: forces.acceleration,
        log_drag: forces.log_drag,
        in_field: forces.in_field.into(),
        pixel: picture.scale as f32,
        unit: picture.scale as f32 * picture.camera.zoom,
        ..SourceUniform::default()
    }
}

/// What all the sources of a picture are made ready with.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub layouts: &'a SourceLayouts,
    pub picture: &'a Picture,
    pub margin: Option<&'a Margin>,
    pub allowance: f32,
}

#[derive(Debug)]
pub(crate) struct Source {
    pub kind: SourceKind,
    pub lanes: [wgpu::Buffer; 3],
    /// A compute pool's counters, which hold its true count.
    pub counters: Option<wgpu::Buffer>,
    /// The records; with counters, an estimate.
    pub count: u32,
    /// The most records that the frame has room for.
    room: u32,
    /// The most marks that a record makes.
    pub pieces: u32,
    /// Whether all of them are thin lines.
    pub only_lines: bool,
    /// Whether any of them may give the picture's margin light.
    pub meets_margin: bool,
    /// How far those of a particle reach, as `shared/source.wgsl` has it.
    pub reach: Vec3,
    /// For the picture, and for its margin.
    uniforms: [Uniform<SourceUniform>; 2],
    common: Memo<wgpu::TextureView, [wgpu::BindGroup; 2]>,
    storage: Memo<[wgpu::Buffer; 3], Option<wgpu::BindGroup>>,
}

impl Source {
    pub fn new(context: &Context, kind: SourceKind) -> Self {
        Self {
            kind,
            lanes: std::array::from_fn(|_| context.buffer("lane", 12 * 256, context.lane_usage())),
            counters: None,
            count: 0,
            room: 0,
            pieces: 1,
            only_lines: false,
            meets_margin: false,
            reach: Vec3::ZERO,
            uniforms: std::array::from_fn(|_| Uniform::new(context, "source")),
            common: Memo::default(),
            storage: Memo::default(),
        }
    }

    pub fn upload(&mut self, context: &Context, name: &'static str, records: &Records) -> Result<()> {
        context.check_records(name, records.len() as u64)?;
        self.count = records.len() as u32;
        for (buffer, lane) in self.lanes.iter_mut().zip(&records.0).filter(|(_, lane)| !lane.is_empty()) {
            context.write_growing(buffer, "lane", lane);
        }
        Ok(())
    }

    /// Takes its marks out of the `room` left in the frame, and returns how many do not fit.
    pub fn take_room(&mut self, room: &mut u32) -> u64 {
        self.room = *room / self.pieces.next_power_of_two();
        *room -= self.marks();
        u64::from(self.count - self.records()) * u64::from(self.pieces)
    }

    /// Makes the source ready to draw.
    pub(super) fn prepare(
        &mut self,
        context: &Context,
        setting: Setting<'_>,
        looks: &wgpu::TextureView,
        forces: Forces,
    ) {
        let Setting { layouts, picture, margin, allowance } = setting;
        if self.records() == 0 {
            return;
        }
        let uniform = SourceUniform {
            count: if self.counters.is_some() { self.room } else { self.records() },
            piece_bits: self.pieces.next_power_of_two().ilog2(),
            allowance,
            reach: self.reach,
            ..source_uniform(picture, forces)
        };
        self.uniforms[0].write(context, &uniform);
        if let Some(margin) = margin.filter(|_| self.meets_margin) {
            self.uniforms[1].write(context, &margin.for_marks(&uniform));
        }
        self.common.get(looks.clone(), |looks| {
            self.uniforms
                .each_ref()
                .map(|uniform| context.bind(&layouts.common, &[uniform.binding(), texture_binding(looks)]))
        });
        self.storage.get(self.lanes.clone(), |[first, second, third]| {
            let counters = self.counters.as_ref().unwrap_or(&layouts.no_counters);
            let buffers = [first, second, third, counters].map(wgpu::Buffer::as_entire_binding);
            layouts.lanes.as_ref().map(|layout| context.bind(layout, &buffers))
        });
    }

    /// The records to draw.
    pub fn records(&self) -> u32 {
        self.count.min(self.room)
    }

    /// The bytes of its lanes.
    pub fn bytes(&self) -> u64 {
        self.lanes.iter().map(wgpu::Buffer::size).sum()
    }

    /// No fewer than its marks, even if its count is only an estimate.
    pub fn most_marks(&self) -> f32 {
        let slots = self.lanes[0].size() / size_of::<Lane>() as u64;
        (if self.counters.is_some() { slots as f32 } else { self.count as f32 }) * self.pieces as f32
    }

    /// How many threads draw it.
    pub fn marks(&self) -> u32 {
        self.records() * self.pieces.next_power_of_two()
    }

    pub fn common(&self, in_margin: bool) -> Option<&wgpu::BindGroup> {
        self.common.last().map(|groups| &groups[usize::from(in_margin)])
    }

    pub fn storage(&self) -> Option<&wgpu::BindGroup> {
        self.storage.last()?.as_ref()
    }
}
