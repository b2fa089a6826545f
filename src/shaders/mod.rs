//! The shaders, and the layouts of what they read. Nothing here names wgpu.

pub(crate) mod billboard_look;
mod compose;
pub(crate) mod constants;
mod declare;
mod files;
mod layouts;
pub(crate) mod look;
mod modules;
pub(crate) mod noise;
pub(crate) mod sheet;
mod sim_constants;
#[cfg(test)]
mod tests;
mod user;

pub(crate) use compose::Module;
pub(crate) use layouts::*;
pub(crate) use modules::*;
