//! Works out the light that falls on the art.

mod cascades;
mod field;
mod filter;
mod lamps;
mod pass;
mod walls;

pub(super) use pass::{LightField, LightingPass, LowResInputs};

use super::{device, post, wgpu};
