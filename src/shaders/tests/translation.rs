//! Every entry point translates to HLSL for Direct3D 12, and to MSL for Metal, as wgpu has naga do it.

use std::error::Error;

use naga::back::{PipelineConstants, hlsl, msl, pipeline_constants};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::validity::{capabilities, modules, parse};
use crate::effect::Shader;
use crate::shaders::Module;

type Outcome = Result<String, Box<dyn Error>>;

/// Up to this many constants, every setting of them is tried.
const FEW_CONSTANTS: usize = 8;

/// The module must have one entry point.
fn to_hlsl(module: &naga::Module, info: &ModuleInfo, capabilities: Capabilities) -> Outcome {
    // 5.1 is all that FXC knows, which wgpu falls back to. wgpu offers 64-bit atomics from 6.6 on.
    let shader_model =
        if capabilities.is_empty() { hlsl::ShaderModel::V5_1 } else { hlsl::ShaderModel::V6_6 };
    let (options, mut text) = (hlsl::Options { shader_model, ..Default::default() }, String::new());
    let written = hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;
    holding(text, written.entry_point_names)
}

fn to_msl(module: &naga::Module, info: &ModuleInfo) -> Outcome {
    let check = BoundsCheckPolicy::Restrict;
    let options = msl::Options {
        // That of macOS 10.13 and iOS 11.
        lang_version: (2, 0),
        bounds_check_policies: BoundsCheckPolicies {
            index: check,
            buffer: check,
            image_load: check,
            ..Default::default()
        },
        ..Default::default()
    };
    let (text, written) = msl::write_string(module, info, &options, &Default::default())?;
    holding(text, written.entry_point_names)
}

/// naga leaves out an entry point that it cannot write, and says so only in its list of names.
fn holding<E: Error + 'static>(text: String, names: Vec<Result<String, E>>) -> Outcome {
    let name = names.into_iter().next().ok_or("no entry point was written")??;
    if text.contains(&format!(" {name}(")) { Ok(text) } else { Err(format!("{name} is missing").into()) }
}

/// The module with one entry point, and only the constants that it reads.
fn only(module: &naga::Module, entry: &naga::EntryPoint) -> naga::Module {
    let mut module = module.clone();
    module.entry_points.retain(|other| other.name == entry.name);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    module
}

/// Every setting of a few constants. Of many, those in which all agree, or all but one or two.
fn settings(module: &naga::Module) -> Vec<PipelineConstants> {
    let names = Vec::from_iter(module.overrides.iter().map(|(_, constant)| {
        assert_eq!(module.types[constant.ty].inner, naga::TypeInner::Scalar(naga::Scalar::BOOL));
        constant.name.clone().unwrap()
    }));
    let is_tried = |bits: &u32| {
        let ones = bits.count_ones() as usize;
        names.len() <= FEW_CONSTANTS || ones.min(names.len() - ones) <= 2
    };
    let setting =
        |bits: u32| (0..).zip(&names).map(|(i, name)| (name.clone(), f64::from(bits >> i & 1))).collect();
    (0..1 << names.len()).filter(is_tried).map(setting).collect()
}

/// Returns how many pairs of an entry point and a setting it has translated.
fn translate(name: &str, whole: &naga::Module, capabilities: Capabilities) -> Result<usize, String> {
    let mut count = 0;
    for entry in &whole.entry_points {
        let module = only(whole, entry);
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).unwrap();
        for constants in settings(&module) {
            let both = || {
                let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &constants)?;
                let hlsl = to_hlsl(&module, &info, capabilities)?;
                // Metal has no 64-bit atomic add, so it never gets those shaders.
                if capabilities.is_empty() { to_msl(&module, &info) } else { Ok(hlsl) }
            };
            both().map_err(|error| format!("{} of {name}, with {constants:?}: {error}", entry.name))?;
            count += 1;
        }
    }
    Ok(count)
}

#[test]
fn every_shader_translates_to_hlsl_and_msl() {
    let text = "fn shade(shape: Shape) -> vec4f { return vec4f(noise(shape.place)); }";
    let users = [Shader::new(text, "a.wgsl").unwrap()];
    let with_users = |shader: &Module| {
        Some(shader.clone().with_shaders(&users)).filter(|_| shader.source().contains("fn user_shade("))
    };
    let mut shaders = modules();
    let customised = Vec::from_iter(shaders.iter().filter_map(with_users));
    assert!(!customised.is_empty());
    shaders.extend(customised);
    for shader in shaders {
        let name = format!("{} {:?}", shader.name, shader.choices);
        let count = translate(&name, &parse(&shader), capabilities(&shader))
            .unwrap_or_else(|error| panic!("{error}"));
        assert!(count > 0, "{name}");
    }
}

#[test]
fn a_valid_shader_that_does_not_translate_is_found() {
    let failure = |text: &str| {
        translate("a", &naga::front::wgsl::parse_str(text).unwrap(), Capabilities::empty()).unwrap_err()
    };
    // MSL 2.0 has no `invariant`.
    let error = failure("@vertex fn vs() -> @builtin(position) @invariant vec4f { return vec4f(); }");
    assert!(error.starts_with("vs of a") && error.contains("invariant"), "{error}");
    let error = failure("override ON: bool; @compute @workgroup_size(1) fn cs() { _ = 1 / i32(!ON); }");
    assert!(error.contains("\"ON\": 1.0"), "{error}");
}
