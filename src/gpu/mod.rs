//! The renderer. This module is compiled once for each wgpu major, so it names wgpu only through
//! its parent, and its siblings by relative paths.
//!
//! Each stage has two halves: a `…Pass` with its pipelines, which the [`Renderer`] holds, and the
//! textures and buffers that a [`View`] holds for it. A stage takes its pass and its inputs, and
//! returns its outputs.

mod additive;
mod art;
mod blended;
mod device;
mod distortion;
mod glow;
mod lighting;
mod margin;
mod post;
mod renderer;
mod sim;
mod surroundings;
mod target;
mod view;
mod vortex;
mod warm_up;

pub use renderer::Renderer;
pub use target::{Drawing, Encoding, Target};
pub use view::View;

use super::{compat, wgpu};
