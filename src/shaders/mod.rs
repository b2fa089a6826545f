//! The shaders, and the layouts of what they read. Nothing here names wgpu.

mod compose;
pub(crate) mod constants;
mod declare;
mod files;
mod layouts;
pub(crate) mod look;
mod modules;
mod sim_constants;
#[cfg(test)]
mod tests;

pub(crate) use compose::Shader;
pub(crate) use layouts::*;
pub(crate) use modules::*;
