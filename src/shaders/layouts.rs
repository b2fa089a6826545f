//! The Rust side of shaders' structs. encase lays out the uniforms, and bytemuck copies the rest. The tests
//! hold each to naga's layout of its namesake.

use bytemuck::{Pod, Zeroable};
use encase::ShaderType;
use glam::{IVec2, UVec2, UVec4, Vec2, Vec3, Vec4};

use crate::sim::DropCause;

/// Large marks are counted by their area, in four classes to each doubling.
pub(crate) const SIZE_CLASSES: u32 = 128;
/// The sizes of what `additive/jobs.wgsl` holds: counts, of which the first is the marks left out, discs and jobs.
pub(crate) const JOB_COUNTS_BYTES: u64 = 32 + 4 * SIZE_CLASSES as u64;
pub(crate) const MARK_BYTES: u64 = 48;
pub(crate) const JOB_BYTES: u64 = 64;

/// The size of a `Parent` of `sim/pool.wgsl`, which only shaders read.
pub(crate) const PARENT_BYTES: u64 = 40;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Counters {
    pub vertex_count: u32,
    pub live: u32,
    pub first_vertex: u32,
    pub first_instance: u32,
    /// The low word, and the high one.
    pub dropped: [[u32; 2]; DropCause::ON_DEVICE],
    pub dead: u32,
    pub spawned: u32,
    pub expired: u32,
    pub in_order: u32,
    pub set_aside: u32,
    pub parent_count: u32,
    pub first_parent: u32,
    pub parents_end: u32,
    pub holes_found: u32,
    pub holes_filled: u32,
    pub event_count: u32,
    pub padding: u32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct SourceUniform {
    pub reach: Vec3,
    pub anchor: Vec2,
    pub turn: Vec2,
    pub offset: Vec2,
    pub size: Vec2,
    pub margin: Vec2,
    pub shrink: Vec2,
    pub shrink_offset: Vec2,
    pub hole_center: Vec2,
    pub hole: Vec2,
    pub acceleration: Vec2,
    pub log_drag: f32,
    pub in_field: u32,
    pub pixel: f32,
    pub unit: f32,
    pub count: u32,
    pub piece_bits: u32,
    pub allowance: f32,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct BlocksUniform {
    pub size: UVec2,
    pub side: u32,
    pub gain: f32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct HaloUniform {
    pub base_weight: f32,
    #[shader(size(12))]
    pub faintest: f32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct CompositeUniform {
    pub corners: Vec4,
    pub background: Vec4,
    pub background_light: Vec3,
    pub bloom_gain: f32,
    pub bloom_from_picture: Vec4,
    pub spans: [Vec4; 3],
    pub size: Vec2,
    pub least_extent: f32,
    pub shading: ShadingUniform,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct PixelsUniform {
    pub corners: Vec4,
    pub phase: UVec2,
    pub dither: f32,
    pub colors: u32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct ResolveUniform {
    pub corners: Vec4,
    pub size: Vec2,
    pub relief: f32,
    pub normals_are_decoded: u32,
    pub shading: ShadingUniform,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct ShadingUniform {
    pub art_from_picture: Vec4,
    pub field_from_art: Vec4,
    pub ambient: Vec3,
    pub bands: f32,
    pub art_corner: Vec2,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct FieldUniform {
    pub light_from_probes: Vec4,
    pub probes_from_light: Vec4,
    pub margin_from_probes: Vec4,
    pub picture_corner: Vec2,
    pub picture_size: Vec2,
    pub margin_reach: Vec2,
    pub probes: IVec2,
    pub outer_probes: IVec2,
    pub first_probe: IVec2,
    pub wall_offset: IVec2,
    pub wall_shift: UVec2,
    pub probe_size: Vec2,
    pub extinction: f32,
    pub spill: f32,
    pub source_gains: Vec2,
    pub picture_shares: Vec2,
    pub face_texels: IVec2,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct GridUniform {
    pub from_picture: Vec4,
    pub to_clip: Vec4,
    pub corner: Vec2,
    pub margin: Vec2,
    pub visible: Vec4,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub axes: Vec4,
    pub place: Vec4,
    pub area: Vec4,
    pub source: UVec4,
    pub colors: UVec4,
    pub tint: Vec4,
    pub flash: Vec4,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct SortUniform {
    pub now: u32,
    pub budget: f32,
    #[shader(size(8))]
    pub last_half: u32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct MergeUniform {
    pub run: u32,
    #[shader(size(12))]
    pub half: u32,
}

/// The counts at the start of a `Tally` of `blended/sort.wgsl`, and the size of each of its draws.
pub(crate) const TALLY_COUNTS_BYTES: u64 = 16;
pub(crate) const DRAW_BYTES: u64 = 20;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Resample {
    pub cell: Vec4,
    pub finer_cell: Vec4,
    pub blur: Vec4,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct StrokeTargetUniform {
    pub clip_from_picture: Vec4,
    pub pixel: f32,
    #[shader(size(12))]
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct VortexInstance {
    pub place: Vec4,
    pub size: Vec4,
    pub arms: Vec4,
    pub edges: Vec4,
    pub light: Vec4,
    pub lens: Vec4,
}
