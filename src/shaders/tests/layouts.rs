//! Holds each struct that a shader reads to its namesake in Rust.

use std::mem::offset_of;

use encase::{ShaderSize, StorageBuffer, UniformBuffer};

use super::validity::{parse, variants};
use crate::shaders::billboard_look::LAYERS;
use crate::shaders::constants::STROKE_TEXELS;
use crate::shaders::layouts::*;
use crate::sim::contact::Surface;
use crate::sim::events::{EventRecord, MAX_WAITING_EVENTS};
use crate::sim::grid::Interval;
use crate::sim::params::AttractorParams;
use crate::sim::{Anchor, BurstParams, Command, SimParams, Spawn, State};

/// The size of a struct, and the name and offset of each member.
type Layout = (usize, Vec<(String, usize)>);

fn layout(file: &'static str, name: &str) -> Layout {
    let module = parse(&variants(file)[0]);
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    let members = members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize));
    (*span as usize, members.collect())
}

/// The layout of a struct that bytemuck copies.
macro_rules! plain {
    ($rust:ty: $($field:ident)*) => {
        (size_of::<$rust>(), vec![$((stringify!($field).to_owned(), offset_of!($rust, $field))),*])
    };
}

/// The layout of a struct that encase writes: a field starts at the first byte that it changes.
macro_rules! uniform {
    ($rust:ident: $($field:ident)*) => {{
        let size = $rust::SHADER_SIZE.get() as usize;
        assert_eq!(size % 16, 0, "WebGL2 binds only multiples of 16 bytes");
        let filled: $rust = StorageBuffer::new(vec![1u8; size]).create().unwrap();
        let offset = |one_field: $rust| {
            let bytes: Vec<u8> = UniformBuffer::<()>::content_of(&one_field).unwrap();
            bytes.iter().position(|&byte| byte != 0).unwrap()
        };
        (size, vec![$((stringify!($field).to_owned(), offset($rust { $field: filled.$field, ..Default::default() }))),*])
    }};
}

#[test]
fn the_simulator_reads_what_rust_writes() {
    let wgsl = |name| layout("sim/simulate", name);
    assert_eq!(wgsl("AttractorParams"), uniform!(AttractorParams: position strength swirl softening));
    assert_eq!(
        wgsl("SimParams"),
        uniform!(SimParams: bounds walls acceleration log_drag ageing bounds_min bounds_max
            walls_origin walls_cell time_scales attractor_count band_count longest_step turbulence_rate turbulence_strength
            turbulence_frequency is_steered wall_changes attractors bands)
    );
    assert_eq!(
        wgsl("Command"),
        uniform!(Command: params interval scope spawn_count directive_count orders first_directive first_spawn
            particle_count is_surplus capacity max_expired threads_per_parent)
    );
    assert_eq!(wgsl("Interval"), uniform!(Interval: ticks ageing now turbulence_turns rounding tick));
    assert_eq!(
        wgsl("Anchor"),
        (Anchor::DEVICE_BYTES, plain!(Anchor: origin carry axes turn birth rank number effect_id shade).1)
    );
    assert_eq!(wgsl("Surface"), plain!(Surface: contact restitution roughness friction));
    assert_eq!(wgsl("EventRecord"), plain!(EventRecord: position velocity normal tag tick time effect_id));
    assert_eq!(wgsl("Parent").0 as u64, PARENT_BYTES);
    assert_eq!(
        wgsl("BurstParams"),
        plain!(BurstParams: acceleration extent speed spray_min spray_max offset radial tangential orbit sector end_radius walls
            flags tag turbulence_strength turbulence_frequency turbulence_rate turbulence_step log_drag life_min life_spread round
            heading angle cone sideways inherit max_speed spare count_min count_max sub_particles child_count children shades
            pace)
    );
    assert_eq!(
        wgsl("Spawn"),
        plain!(Spawn: position position_stride velocity own_offset world_offset axes age age_stride angle angle_stride scatter
            tint_scale effect_id shade kind count members rank seed first total before)
    );
    let (size, mut counters) = plain!(Counters: vertex_count live first_vertex first_instance dropped dead spawned
        expired in_order set_aside parent_count first_parent parents_end holes_found holes_filled event_count padding);
    counters.extend([
        ("events".into(), size),
        ("slots".into(), size + MAX_WAITING_EVENTS * size_of::<EventRecord>()),
    ]);
    assert_eq!(wgsl("Counters").1, counters);
    assert_eq!(3 * wgsl("Lane").0, size_of::<State>());
}

#[test]
fn the_drawing_passes_read_what_rust_writes() {
    assert_eq!(
        layout("additive/quads", "Source"),
        uniform!(SourceUniform: reach anchor turn offset size margin shrink shrink_offset hole_center hole
            acceleration log_drag in_field pixel unit count piece_bits allowance seconds)
    );
    assert_eq!(layout("additive/splat_large", "Job").0 as u64, JOB_BYTES);
    assert_eq!(layout("additive/splat_large", "Mark").0 as u64, MARK_BYTES);
    let (_, jobs) = layout("additive/splat_large", "Jobs");
    assert!(
        jobs.contains(&("left_out".into(), 0)) && jobs.contains(&("discs".into(), JOB_COUNTS_BYTES as usize))
    );
    assert_eq!(layout("post/downsample", "Blocks"), uniform!(BlocksUniform: size side gain));
    assert_eq!(layout("post/bloom", "Halo"), uniform!(HaloUniform: base_weight faintest));
    assert_eq!(
        layout("post/composite", "Composite"),
        uniform!(CompositeUniform: corners background background_light bloom_gain bloom_from_picture spans size least_extent shading)
    );
    assert_eq!(layout("post/pixel", "Pixels"), uniform!(PixelsUniform: corners phase dither colors));
    assert_eq!(
        layout("lighting/resolve", "Resolve"),
        uniform!(ResolveUniform: corners size relief normals_are_decoded shading)
    );
}

#[test]
fn the_billboard_passes_read_what_rust_writes() {
    assert_eq!(layout("blended/sort", "Sort"), uniform!(SortUniform: now budget last_half));
    assert_eq!(layout("blended/sort", "Merge"), uniform!(MergeUniform: run half));
    assert_eq!(layout("blended/resample", "Resample"), plain!(Resample: cell finer_cell blur));
    assert_eq!(
        layout("blended/strokes", "StrokeTarget"),
        uniform!(StrokeTargetUniform: clip_from_picture pixel seconds)
    );
    assert_eq!(layout("blended/strokes", "Stroke").0, 16 * STROKE_TEXELS);
    assert_eq!(layout("vortex/vortex", "Vortex"), plain!(VortexInstance: place size arms edges light lens));
    let (size, tally) = layout("blended/sort", "Tally");
    assert!(
        tally.contains(&("left_out".into(), 0))
            && tally.contains(&("draws".into(), TALLY_COUNTS_BYTES as usize))
    );
    assert_eq!(size as u64, TALLY_COUNTS_BYTES + 2 * LAYERS as u64 * DRAW_BYTES);
}

#[test]
fn the_art_pass_reads_what_rust_writes() {
    assert_eq!(layout("art/art", "Grid"), uniform!(GridUniform: from_picture to_clip corner margin visible));
    assert_eq!(layout("art/art", "Instance"), plain!(Instance: axes place area source colors tint flash));
}

#[test]
fn the_lighting_passes_read_what_rust_writes() {
    assert_eq!(
        layout("lighting/lamps", "Field"),
        uniform!(FieldUniform: light_from_probes probes_from_light margin_from_probes picture_corner picture_size
            margin_reach probes outer_probes first_probe wall_offset wall_shift probe_size extinction spill
            source_gains picture_shares face_texels)
    );
    assert_eq!(
        layout("post/composite", "Shading"),
        uniform!(ShadingUniform: art_from_picture field_from_art ambient bands art_corner)
    );
}
