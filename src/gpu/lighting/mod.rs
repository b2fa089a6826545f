//! Works out the light that falls on the art.

mod cascades;
mod field;
mod filter;
mod interiors;
mod lamp_textures;
mod lamps;
mod mask_atlas;
mod occluders;
mod pass;
mod placed_lamp;
mod planes;
mod resolve;
mod shadows;
mod walls;

pub(super) use pass::{LightField, LightingInputs, LightingPass, LowResInputs};
pub(super) use resolve::{Relief, Resolve};

use super::{blended, device, post, target, wgpu};
