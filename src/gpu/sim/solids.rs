//! The cells of a compute pool's walls, as a texture.

use glam::UVec2;

use super::device::{Context, Memo};
use super::wgpu;
use crate::revision::Revision;
use crate::solids::Solids;

#[derive(Debug, Default)]
pub(super) struct SolidsTexture(Memo<UVec2, (wgpu::TextureView, Option<Revision>)>);

impl SolidsTexture {
    /// Uploads the cells that have changed.
    pub fn update(&mut self, context: &Context, solids: &Solids) -> &wgpu::TextureView {
        let (texture, uploaded) = self
            .0
            .get(solids.size, |&size| (context.table("solids", size, wgpu::TextureFormat::R8Unorm), None));
        match uploaded.replace(solids.revision).and_then(|revision| solids.changes_since(revision)) {
            Some(changes) => {
                changes.for_each(|(cell, value)| context.write_texels(texture, cell, UVec2::ONE, &[value]))
            }
            None => context.write_texels(texture, UVec2::ZERO, solids.size, &solids.cells),
        }
        texture
    }
}
