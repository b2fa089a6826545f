//! Draws the normals of a camera's sprites to a texture.

mod pass;
mod pieces;
mod quads;

pub(super) use pass::{Normals, NormalsPass};
pub(super) use quads::Sprites;
