//! Draws tile maps and draw lists.

mod grid;
mod items;
mod pass;
mod plan;
mod sheets;
mod tables;
mod tiles;

pub(super) use pass::{Art, ArtPass};

use super::{device, wgpu};
