//! Validates every shader, and checks its structs against Rust's, with no GPU.

use std::mem::offset_of;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::*;
use crate::sim::params::AttractorParams;
use crate::sim::{BurstParams, SimParams, Spawn};

fn all() -> Vec<Shader> {
    let mut shaders = vec![art(), simulate(), splat_large(false), splat_large(true), gather_join(), bloom()];
    shaders.extend([splat_discs(false), splat_discs(true)]);
    shaders.extend([spill(), cascades(), lamps(), faces(), glow()]);
    shaders.extend(
        Origin::ALL.into_iter().flat_map(|origin| [splat(origin, false), splat(origin, true), quads(origin)]),
    );
    shaders.extend(
        [Storage::Buffer, Storage::Texture]
            .into_iter()
            .flat_map(|storage| [gather(storage), composite(storage)]),
    );
    shaders
}

fn parse(shader: &Shader) -> naga::Module {
    let source = shader.source();
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}: {}", shader.name, error.emit_to_string(&source)))
}

/// The size of a struct, and the name and offset of each member.
fn layout(shader: &Shader, name: &str) -> (usize, Vec<(String, usize)>) {
    let module = parse(shader);
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    (
        *span as usize,
        members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize)).collect(),
    )
}

macro_rules! offsets {
    ($rust:ty: $($field:ident)*) => { vec![$((stringify!($field).to_owned(), offset_of!($rust, $field))),*] };
}

macro_rules! assert_layout {
    ($shader:expr, $name:literal, $rust:ty: $($field:ident)*) => {
        assert_eq!(layout(&$shader, $name), (size_of::<$rust>(), offsets!($rust: $($field)*)))
    };
}

#[test]
fn every_shader_is_valid() {
    for shader in all() {
        let wide = Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_ALL_OPS;
        let capabilities = if shader.parts.contains(&adder(true)) { wide } else { Capabilities::empty() };
        if let Err(error) = Validator::new(ValidationFlags::all(), capabilities).validate(&parse(&shader)) {
            panic!("{}: {}", shader.name, error.emit_to_string(&shader.source()));
        }
    }
}

/// It becomes GLSL's `mix`, which takes integers on every driver but WebGL2's.
#[test]
fn no_render_shader_selects_among_integers_by_a_vector() {
    for shader in all() {
        let module = parse(&shader);
        if module.entry_points.iter().any(|entry| entry.stage == naga::ShaderStage::Compute) {
            continue;
        }
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
        let entries = module.entry_points.iter().enumerate();
        for (function, info) in
            functions.chain(entries.map(|(i, entry)| (&entry.function, info.get_entry_point(i))))
        {
            for (_, expression) in function.expressions.iter() {
                let &naga::Expression::Select { condition, accept, .. } = expression else { continue };
                let [condition, accept] = [condition, accept].map(|of| info[of].ty.inner_with(&module.types));
                let by_vector = matches!(condition, naga::TypeInner::Vector { .. });
                let of_floats = accept.scalar_kind() == Some(naga::ScalarKind::Float);
                assert!(of_floats || !by_vector, "{}: in {:?}", shader.name, function.name);
            }
        }
    }
}

#[test]
fn every_file_is_part_of_a_shader() {
    let used: Vec<&str> = all().into_iter().flat_map(|shader| shader.parts).collect();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(used.iter().any(|part| part.contains(&text)), "{path:?} is not validated");
    }
}

#[test]
fn the_simulator_reads_what_rust_writes() {
    assert_layout!(simulate(), "AttractorParams", AttractorParams: position strength swirl softening);
    assert_layout!(simulate(), "SimParams", SimParams: acceleration log_drag ageing bounds_min bounds_max bounds_bounce
        walls_bounce walls_origin walls_cell bounds walls attractor_count band_count turbulence_phase turbulence_strength
        turbulence_frequency attractors bands);
    assert_layout!(simulate(), "Command", CommandUniform: params ticks ageing first_spawn spawn_count births capacity threads_per_parent padding);
    assert_eq!(size_of::<CommandUniform>() % 256, 0);
    assert_layout!(simulate(), "BurstParams", BurstParams: acceleration extent speed spray_min spray_max log_drag life_min
        life_spread round heading angle cone sideways inherit count padding child_count children shades);
    assert_layout!(simulate(), "Spawn", Spawn: position position_stride velocity age age_stride angle angle_stride
        scale tint_scale kind count seed first total before);
    let mut counters = offsets!(Counters: vertex_count live first_vertex first_instance dropped dead born room first_parent parents_end
        holes_found holes_filled);
    counters.push(("slots".into(), size_of::<Counters>()));
    assert_eq!(layout(&simulate(), "Counters").1, counters);
}

#[test]
fn the_drawing_passes_read_what_rust_writes() {
    assert_layout!(quads(Origin::Sparks), "Source", SourceUniform: anchor turn offset size acceleration log_drag
        pixel unit count piece_bits padding);
    assert_eq!(layout(&splat_large(false), "Job").0 as u64, JOB_BYTES);
    assert_eq!(layout(&splat_large(false), "Jobs").1[3], ("list".into(), JOBS_START as usize));
    assert_layout!(gather(Storage::Texture), "Blocks", BlocksUniform: size side gain);
    assert_layout!(composite(Storage::Texture), "Composite", CompositeUniform: corners background
        background_light bloom_gain halo_from_picture size padding shading);
}

#[test]
fn the_art_pass_reads_what_rust_writes() {
    assert_layout!(art(), "Grid", GridUniform: from_picture to_clip corner margin visible);
    assert_layout!(art(), "Stamp", Stamp: axes place area source colors tint);
}

#[test]
fn the_lighting_passes_read_what_rust_writes() {
    assert_layout!(lamps(), "Field", FieldUniform: small_from_probes probes_from_small picture_corner picture_size
        probes first_probe wall_offset wall_shift probe_size extinction spill source_gains padding);
    assert_layout!(composite(Storage::Texture), "Shading", ShadingUniform: art_from_picture field_from_art ambient
        bands art_corner padding);
}
