//! Draws tile maps and draw lists.

mod grid;
mod items;
mod pass;
mod pipelines;
mod plan;
mod sheets;
mod tables;
mod tiles;

pub(super) use pass::Art;
pub(super) use pipelines::ArtPass;

use super::{device, wgpu};
