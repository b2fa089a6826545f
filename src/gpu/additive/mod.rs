//! Additive blending: adds the light of a frame's particles, portals and marks into one buffer.

mod census;
mod light;
mod looks;
mod pass;
mod quads;
mod reach;
mod records;
mod resolve;
mod source;
mod sources;
mod splat;

pub(super) use light::{ByStorage, Light, LightLayouts};
pub(super) use looks::LookTable;
pub(super) use pass::{AdditivePass, LightBuffer, LightTexture};
pub(super) use source::{Forces, source_uniform};
pub(super) use sources::{Sources, Stratum};

use super::{device, margin, sim, target, wgpu};
