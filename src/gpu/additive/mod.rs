//! Additive blending: adds the light of a frame's particles, portals and marks into one buffer.

mod census;
mod light;
mod pass;
mod quads;
mod records;
mod source;
mod sources;
mod splat;

pub(super) use light::{ByStorage, Light, LightLayouts};
pub(super) use pass::{AdditivePass, LightBuffer};
pub(super) use sources::Sources;

use super::{device, sim, target, wgpu};
