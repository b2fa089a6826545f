//! Compiles a user's shader by itself, so that a mistake has a place in the user's own text.

use std::path::Path;

// The oldest, as a renderer of any major may be given the shader.
#[cfg(feature = "wgpu-29")]
use naga_29 as naga;
#[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
use naga_31 as naga;

use super::names::{Token, declared, tokens};
use crate::error::{Error, line_at};

const SHAPE: &str = include_str!("../../../shaders/blended/user_shape.wgsl");
const NOISE: &str = "fn noise(point: vec2f) -> f32 { return point.x; }\n";
const CALLER: &str = "@fragment fn emberlight_calls() -> @location(0) vec4f { return shade(Shape()); }\n";
const SIGNATURE: &str = "`fn shade(shape: Shape) -> vec4f`";
/// The compiler recurses for each of these, and must not run out of stack.
const MAX_OPERATORS: usize = 128;
const MAX_BRACES: usize = 24;
const MAX_ELSES: usize = 32;
const MAX_DECLARATIONS: usize = 128;
/// A driver inlines every call and keeps arrays in registers. Past these, it would take minutes to compile.
const MAX_EXPRESSIONS: usize = 1 << 15;
const MAX_TYPE_BYTES: u32 = 4096;

/// The starts of the compiler's messages that show its own numbering or say too little, and what to tell instead.
const PLAIN_WORDS: [(&str, &str); 4] = [
    ("The `return` expression None", "a function must end with a `return`"),
    (
        "The `return` expression",
        "this is not of the type that the function returns, which for `shade` is `vec4f`",
    ),
    ("Argument ", "this argument is not of the type that the function takes, which for `noise` is `vec2f`"),
    ("invalid left-hand side of assignment", "only a `var`, or one component of it, can be assigned to"),
];

pub(super) struct Mistake {
    /// In bytes.
    offset: usize,
    problem: String,
}

impl Mistake {
    pub fn in_file(self, path: &Path, text: &str) -> Error {
        let before = text.get(..self.offset).unwrap_or(text);
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let (line, cause) = (Some(line_at(text, self.offset)), Error::Malformed(self.problem).into());
        Error::File { path: path.into(), line, column: Some(column), cause }
    }
}

pub(super) fn check(text: &str) -> Result<(), Mistake> {
    let tokens = tokens(text);
    check_tokens(&tokens)?;
    let names = declared(&tokens);
    if let Some(name) = names.get(MAX_DECLARATIONS) {
        let problem =
            format!("a shader may declare at most {MAX_DECLARATIONS} functions, constants and types");
        return Err(Mistake { offset: name.offset, problem });
    }
    let place_of = |name| names.iter().find(|token| token.text == name).map(|token| token.offset);
    let prelude = [SHAPE, if place_of("noise").is_some() { "" } else { NOISE }].concat();
    let compile = |caller: &str| {
        compile(&[caller, &prelude, text].concat()).map_err(|(offsets, problem)| {
            let own = offsets.iter().find_map(|offset| offset.checked_sub(caller.len() + prelude.len()));
            let offset = own.or_else(|| place_of("shade")).unwrap_or(0);
            Mistake { offset, problem: in_plain_words(problem, text.get(..offset).unwrap_or_default()) }
        })
    };
    compile("")?;
    compile(CALLER).map_err(|_| Mistake {
        offset: place_of("shade").unwrap_or(0),
        problem: format!("a shader must define {SIGNATURE}, and use only what a fragment shader may"),
    })
}

/// `before` is the text up to the mistake.
fn in_plain_words(problem: String, before: &str) -> String {
    if before.ends_with("shape.") {
        return problem + ": a `Shape` has `place`, `size`, `pixel`, `age`, `random` and `seconds`";
    }
    let plain = PLAIN_WORDS.iter().find(|(start, _)| problem.starts_with(start));
    plain.map_or_else(
        || problem.replace("found \"\"", "found the end of the file"),
        |(_, words)| (*words).into(),
    )
}

/// Refuses what WGSL allows, but one function of a larger module may not have.
fn check_tokens(tokens: &[Token<'_>]) -> Result<(), Mistake> {
    let (mut braces, mut operators, mut elses) = (0usize, 0, 0);
    for (i, token) in tokens.iter().enumerate() {
        let next = tokens.get(i + 1).map_or("", |next| next.text);
        match token.text {
            "{" => (braces, operators) = (braces + 1, 0),
            "}" => braces = braces.saturating_sub(1),
            ";" => operators = 0,
            "fn" => elses = 0,
            "else" => elses += 1,
            "." if next.starts_with(|c: char| c.is_ascii_digit()) => {}
            "." | "(" | "[" | "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" => {
                operators += 1
            }
            _ => {}
        }
        let problem = match token.text {
            "var" | "override" if braces == 0 => {
                format!("`{}` cannot stand outside a function: write `const`", token.text)
            }
            "enable" | "requires" | "diagnostic" if braces == 0 => {
                format!("`{}` would act on other shaders too: remove it", token.text)
            }
            "@" if braces == 0 && next != "must_use" => {
                format!("a shader has no bindings or entry points of its own: define {SIGNATURE}")
            }
            name if next == "(" && ["dpdx", "dpdy", "fwidth"].iter().any(|start| name.starts_with(start)) => {
                format!("`{name}` is wrong at the edge of a shape: `shape.pixel` is the size of a pixel")
            }
            _ if operators > MAX_OPERATORS => {
                format!(
                    "a statement may have at most {MAX_OPERATORS} operators and brackets: split it with `let`"
                )
            }
            _ if braces > MAX_BRACES => format!("blocks may nest at most {MAX_BRACES} deep"),
            _ if elses > MAX_ELSES => format!("a function may have `else` at most {MAX_ELSES} times"),
            _ => continue,
        };
        return Err(Mistake { offset: token.offset, problem });
    }
    Ok(())
}

/// The offsets that it points to, the most telling first, and what is wrong.
type Fault = (Vec<usize>, String);

fn offsets(spans: impl IntoIterator<Item = naga::Span>) -> Vec<usize> {
    spans.into_iter().filter_map(|span| Some(span.to_range()?.start)).collect()
}

fn compile(source: &str) -> Result<(), Fault> {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = naga::front::wgsl::parse_str(source)
        .map_err(|error| (offsets(error.labels().map(|(span, _)| span)), error.message().into()))?;
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
        let mut offsets = offsets(error.spans().map(|&(span, _)| span));
        // Both go from the whole function to the expression that is wrong.
        offsets.reverse();
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |it| it.source());
        (offsets, causes.last().map(ToString::to_string).unwrap_or_default())
    })?;
    check_size(&module, source)
}

fn check_size(module: &naga::Module, source: &str) -> Result<(), Fault> {
    if module.types.iter().any(|(_, it)| it.inner.size(module.to_ctx()) > MAX_TYPE_BYTES) {
        let problem = format!("an array or a struct may be at most {MAX_TYPE_BYTES} bytes long");
        // The compiler keeps no place for a type.
        return Err((source.find("array").into_iter().collect(), problem));
    }
    // A function comes after all that it calls.
    let mut sizes = Vec::new();
    for (handle, function) in module.functions.iter() {
        sizes.push(function.expressions.len() + 1 + size_of_calls(&function.body, &sizes));
        if sizes[handle.index()] > MAX_EXPRESSIONS {
            let problem =
                format!("with all that it calls, a function may have at most {MAX_EXPRESSIONS} expressions");
            return Err((offsets([module.functions.get_span(handle)]), problem));
        }
    }
    Ok(())
}

fn size_of_calls(block: &naga::Block, sizes: &[usize]) -> usize {
    use naga::Statement::{Block, Call, If, Loop, Switch};
    let size = |block| size_of_calls(block, sizes);
    let of_statement = |statement| match statement {
        &Call { function, .. } => sizes[function.index()],
        Block(block) => size(block),
        If { accept: a, reject: b, .. } | Loop { body: a, continuing: b, .. } => size(a) + size(b),
        Switch { cases, .. } => cases.iter().map(|case| size(&case.body)).sum(),
        _ => 0,
    };
    block.iter().map(of_statement).sum()
}
