//! Draws the normals of a camera's sprites to a texture of its size.

mod pass;
mod quads;

pub(super) use pass::{Normals, NormalsPass};
pub(super) use quads::Sprites;
