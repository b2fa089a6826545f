//! Billboards and strokes: the particles that are drawn as blended quads. They are textured or procedural, and they are
//! light, matter or distortion.

mod atlas;
mod backdrop;
mod billboards;
mod device_sort;
mod host_textures;
mod images;
mod indices;
mod materials;
mod matter;
mod mipmaps;
mod needs;
mod output;
mod pass;
mod pool;
mod sorter;
mod strokes;

pub(super) use backdrop::Backdrop;
pub(super) use billboards::Billboards;
pub(super) use images::Images;
pub(super) use matter::{Matter, MatterInputs, Surface};
pub(super) use output::Output;
pub(super) use pass::BillboardPass;

use super::{additive, device, margin, post, sim, wgpu};
