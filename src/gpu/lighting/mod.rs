//! Works out the light that falls on the art.

mod cascades;
mod cover;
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
mod spill;
mod walls;

pub(super) use pass::{LightField, LightingInputs, LightingPass};
pub(super) use resolve::{Relief, Resolve};
pub(super) use spill::{LowResInputs, MarginLight, Spilling};

use super::{blended, device, margin, post, target, wgpu};
