//! Every module is valid, with every choice of its imports.

use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::effect::Style;
use crate::effect::parameters::{Field, Value};
use crate::shaders::files::{FILES, defining};
use crate::shaders::{Module, SourceKind, Storage};

/// The file with each choice of what it may import, whether it does or not.
pub(super) fn variants(name: &'static str) -> Vec<Module> {
    let choices = SourceKind::ALL.into_iter().flat_map(|kind| {
        [(Storage::Buffer, true), (Storage::Texture, false)].map(|(storage, has_64_bits)| {
            Module::new(name).with_source(kind).with_light(storage).with_atomics(has_64_bits)
        })
    });
    choices.collect()
}

/// Every distinct module that has an entry point.
pub(super) fn modules() -> Vec<Module> {
    let has_entry = |text: &str| text.contains("@compute") || text.contains("@fragment");
    let mut seen = std::collections::HashSet::new();
    let all = FILES.iter().filter(|(_, text)| has_entry(text)).flat_map(|(name, _)| variants(name));
    all.filter(|shader| seen.insert(shader.source())).collect()
}

/// Fails with naga's message. That counts lines in the joined module, so this finds the file and line too.
fn fail(shader: &Module, location: Option<naga::SourceLocation>, message: &str) -> ! {
    let source = shader.source();
    let culprit = location.and_then(|at| source.lines().nth(at.line_number as usize - 1));
    let places = FILES.iter().filter_map(|(name, text)| {
        let line = text.lines().position(|line| Some(line) == culprit)?;
        Some(format!("shaders/{name}.wgsl:{}", line + 1))
    });
    panic!("{}, in the module {}: {message}", Vec::from_iter(places).join(" or "), shader.name)
}

pub(super) fn parse(shader: &Module) -> naga::Module {
    let source = shader.source();
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| fail(shader, error.location(&source), &error.emit_to_string(&source)))
}

/// What it needs beyond WebGPU's core.
pub(super) fn capabilities(shader: &Module) -> Capabilities {
    let wide = Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_ALL_OPS;
    let is_wide = shader.choices.contains(&("$add", "additive/add_64")) && shader.name.contains("splat");
    if is_wide { wide } else { Capabilities::empty() }
}

#[test]
fn every_shader_is_valid() {
    for shader in modules() {
        let capabilities = capabilities(&shader);
        if let Err(error) = Validator::new(ValidationFlags::all(), capabilities).validate(&parse(&shader)) {
            let source = shader.source();
            fail(&shader, error.location(&source), &error.emit_to_string(&source));
        }
    }
}

#[test]
fn every_file_is_part_of_a_shader() {
    let sources = Vec::from_iter(modules().iter().map(Module::source));
    for (name, text) in FILES {
        let comment = text.lines().next().filter(|line| line.starts_with("// "));
        let comment =
            comment.unwrap_or_else(|| panic!("shaders/{name}.wgsl must begin with a comment on its job"));
        assert!(sources.iter().any(|source| source.contains(comment)), "{name} is not validated");
    }
}

#[test]
fn every_style_has_a_file_and_every_shape_has_bounds() {
    let files = |folder, function| Vec::from_iter(defining(folder, function));
    let mut styles = Vec::from_iter(Style::WORDS.iter().map(|choice| choice.word));
    let style = |word| Style::from_value("style", Value::Word(word), None).unwrap();
    styles.retain(|word| style(word).is_figure());
    styles.sort_unstable();
    for function in ["figure", "sample"] {
        assert_eq!(
            files("figures", function),
            styles,
            "shaders/figures/WORD.wgsl must define WORD_{function}"
        );
    }
    styles.retain(|word| style(word).is_mark());
    assert_eq!(files("shapes", "mark"), styles, "shaders/shapes/WORD.wgsl must define WORD_mark");
    assert_eq!(files("shapes", "extent"), files("shapes", "coverage"));
}

/// It becomes GLSL's `mix`, which takes integers on every driver but WebGL2's.
#[test]
fn no_render_shader_selects_among_integers_by_a_vector() {
    for shader in modules() {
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
