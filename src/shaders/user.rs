//! Joins users' functions into `generated/user_shaders`. They share one module, so matter stays in one draw and in order.

use crate::effect::Shader;

/// Declares `user_shade`, which calls one of them by its number from 1 on.
pub(super) fn dispatcher(count: usize) -> String {
    let call = |i| format!("    if number == {i}u {{ return user{i}_shade(shape); }}\n");
    let calls = String::from_iter((1..=count).map(call));
    format!(
        "#import blended/user_shape
const HAS_SHADERS = {};
fn user_shade(number: u32, shape: Shape) -> vec4f {{\n{calls}    return vec4f(1.0);\n}}\n",
        count > 0
    )
}

/// Their own texts, in which no line is ours to read as an import.
pub(super) fn texts(shaders: &[Shader]) -> String {
    (1..).zip(shaders).map(|(i, shader)| shader.prefixed(&format!("user{i}_")) + "\n").collect()
}
