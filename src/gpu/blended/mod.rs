//! Billboards: the particles that are drawn as blended quads. They are textured or procedural, and light or matter.

mod atlas;
mod billboards;
mod device_sort;
mod host_textures;
mod indices;
mod matter;
mod mipmaps;
mod pass;
mod pool;
mod shelves;
mod sorter;

pub(super) use billboards::Billboards;
pub(super) use host_textures::HostTextures;
pub(super) use matter::{Matter, MatterInputs, Surface};
pub(super) use pass::{BillboardPass, Output};

use super::{additive, device, post, sim, wgpu};
