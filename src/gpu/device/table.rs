//! A texture that is read as a list, which WebGL2 can.

use bytemuck::Pod;
use glam::UVec2;

use super::context::Context;
use super::memo::Memo;
use super::wgpu;

/// Its rows double as they are needed, and it never shrinks.
#[derive(Debug)]
pub(crate) struct Table {
    label: &'static str,
    format: wgpu::TextureFormat,
    size: UVec2,
    texture: Memo<UVec2, wgpu::TextureView>,
}

impl Table {
    pub fn new(label: &'static str, width: u32, format: wgpu::TextureFormat) -> Self {
        Self { label, format, size: UVec2::new(width, 1), texture: Memo::default() }
    }

    /// Returns its texture, which is a new one if it has grown.
    pub fn write<T: Pod>(&mut self, context: &Context, texels: &[T]) -> wgpu::TextureView {
        self.size.y = self.size.y.max((texels.len() as u32).div_ceil(self.size.x).next_power_of_two());
        let texture = self.texture.get(self.size, |&size| context.table(self.label, size, self.format));
        context.write_wrapped(texture, 0, texels);
        texture.clone()
    }
}
