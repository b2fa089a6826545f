//! A texture of one channel, which holds many parts of the field side by side.

use glam::UVec2;

use super::device::{Context, Memo, Shelves};
use super::wgpu;
use crate::shaders::constants::MASK_ATLAS_SIDE;

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R16Float;

#[derive(Debug, Default)]
pub(super) struct MaskAtlas {
    shelves: Shelves,
    /// It only grows.
    size: UVec2,
    texture: Memo<UVec2, wgpu::TextureView>,
}

impl MaskAtlas {
    /// Frees all of it.
    pub fn clear(&mut self) {
        self.shelves.reset(MASK_ATLAS_SIDE);
    }

    /// The top left of a free place of this size.
    pub fn take(&mut self, size: UVec2) -> Option<UVec2> {
        let corner = self.shelves.take(size)?;
        self.size = self.size.max((corner + size).map(u32::next_power_of_two));
        Some(corner)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// It holds every place that has been taken, of which there must be one.
    pub fn texture(&mut self, context: &Context) -> wgpu::TextureView {
        self.texture.get(self.size, |&size| context.attachment("masks", size, FORMAT)).clone()
    }
}
