//! Compiles a user's shader by itself, so that a mistake has a place in the user's own text.

use std::path::Path;

// The oldest, as a renderer of any major may be given the shader.
#[cfg(feature = "wgpu-29")]
use naga_29 as naga;
#[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
use naga_31 as naga;

use super::names::{Token, declared, tokens};
use crate::error::Error;

const SHAPE: &str = include_str!("../../../shaders/blended/user_shape.wgsl");
const NOISE: &str = "fn noise(point: vec2f) -> f32 { return point.x; }\n";
const CALLER: &str = "@fragment fn emberlight_calls() -> @location(0) vec4f { return shade(Shape()); }\n";
const SIGNATURE: &str = "`fn shade(shape: Shape) -> vec4f`";
/// The compiler recurses for each bracket and each operator of a statement, and must not run out of stack.
const MAX_OPERATORS: usize = 128;
const MAX_BRACES: usize = 24;

pub(super) struct Mistake {
    /// In bytes.
    offset: usize,
    problem: String,
}

impl Mistake {
    pub fn in_file(self, path: &Path, text: &str) -> Error {
        let before = text.get(..self.offset).unwrap_or(text);
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let (line, cause) = (Some(before.matches('\n').count() + 1), Error::Malformed(self.problem).into());
        Error::File { path: path.into(), line, column: Some(column), cause }
    }
}

pub(super) fn check(text: &str) -> Result<(), Mistake> {
    let tokens = tokens(text);
    check_tokens(&tokens)?;
    let names = declared(&tokens);
    let place_of = |name| names.iter().find(|token| token.text == name).map(|token| token.offset);
    let prelude = [SHAPE, if place_of("noise").is_some() { "" } else { NOISE }].concat();
    let compile = |caller: &str| {
        compile(&[caller, &prelude, text].concat()).map_err(|(offsets, problem)| {
            let own = offsets.iter().find_map(|offset| offset.checked_sub(caller.len() + prelude.len()));
            Mistake { offset: own.unwrap_or(0), problem }
        })
    };
    compile("")?;
    compile(CALLER).map_err(|_| Mistake {
        offset: place_of("shade").unwrap_or(0),
        problem: format!("a shader must define {SIGNATURE}, and use only what a fragment shader may"),
    })
}

/// Refuses what WGSL allows, but one function of a larger module may not have.
fn check_tokens(tokens: &[Token<'_>]) -> Result<(), Mistake> {
    let (mut braces, mut operators) = (0usize, 0);
    for token in tokens {
        match token.text {
            "{" => (braces, operators) = (braces + 1, 0),
            "}" => braces = braces.saturating_sub(1),
            ";" => operators = 0,
            "(" | "[" | "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" => {
                operators += 1
            }
            _ => {}
        }
        let problem = match token.text {
            "var" | "override" if braces == 0 => {
                format!("`{}` cannot stand outside a function: write `const`", token.text)
            }
            "@" if braces == 0 => {
                format!("a shader has no bindings or entry points of its own: define {SIGNATURE}")
            }
            _ if operators > MAX_OPERATORS => {
                format!(
                    "a statement may have at most {MAX_OPERATORS} operators and brackets: split it with `let`"
                )
            }
            _ if braces > MAX_BRACES => format!("blocks may nest at most {MAX_BRACES} deep"),
            _ => continue,
        };
        return Err(Mistake { offset: token.offset, problem });
    }
    Ok(())
}

/// An error has the offsets that it points to, the most telling first.
fn compile(source: &str) -> Result<(), (Vec<usize>, String)> {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let start = |span: naga::Span| span.to_range().map(|range| range.start);
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        (error.labels().filter_map(|(span, _)| start(span)).collect(), error.message().into())
    })?;
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map(drop).map_err(
        |error| {
            let mut offsets = Vec::from_iter(error.spans().filter_map(|&(span, _)| start(span)));
            // Both go from the whole function to the expression that is wrong.
            offsets.reverse();
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |it| it.source());
            (offsets, causes.last().map(ToString::to_string).unwrap_or_default())
        },
    )
}
