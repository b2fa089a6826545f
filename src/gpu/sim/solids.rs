//! The cells of a compute pool's walls, as a texture.
//!
//! A texel is 0 for an open cell and 255 for a solid one. Commands that were queued before a cell changed must still
//! meet it as it was, so a fresh change moves the texel toward the middle by its number.

use glam::UVec2;

use super::device::{Context, Memo};
use super::wgpu;
use crate::revision::Revision;
use crate::solids::Solids;

#[derive(Debug, Default)]
pub(super) struct SolidsTexture(Memo<UVec2, (wgpu::TextureView, Option<Revision>)>);

impl SolidsTexture {
    /// Uploads the cells that have changed. The last `fresh` changes came after the first of the commands to run.
    pub fn update(&mut self, context: &Context, solids: &Solids, fresh: usize) -> &wgpu::TextureView {
        let (texture, uploaded) = self
            .0
            .get(solids.size, |&size| (context.table("solids", size, wgpu::TextureFormat::R8Unorm), None));
        let missed =
            solids.changes().position(|(before, ..)| Some(before) == *uploaded).map(|oldest| oldest + 1);
        if missed.is_none() && *uploaded != Some(solids.revision) {
            context.write_texels(texture, UVec2::ZERO, solids.size, &solids.cells);
        }
        for (later, (_, cell, value)) in
            solids.changes().take(fresh.max(missed.unwrap_or(0))).enumerate().rev()
        {
            let number = fresh.saturating_sub(later).min(127) as u8;
            context.write_texels(texture, cell, UVec2::ONE, &[value ^ number]);
        }
        // So the next update takes their numbers away.
        *uploaded =
            Some(solids.changes().take(fresh).next_back().map_or(solids.revision, |(before, ..)| before));
        texture
    }
}
