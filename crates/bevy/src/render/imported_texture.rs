//! Imports a camera's part of a texture into the library.

use bevy::prelude::*;
use emberlight::wgpu29::Renderer;
use emberlight::{Error, Result, Texture};

use super::device::Scratch;

/// What recording a camera's passes takes.
pub(super) struct Recorder<'a> {
    pub renderer: &'a mut Renderer,
    pub device: &'a wgpu::Device,
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The camera's part of its target.
    pub viewport: URect,
}

/// A texture that the viewport fills is read where it is. From a larger one, the viewport is copied out.
#[derive(Default)]
pub(super) struct ImportedTexture {
    handle: Option<Texture>,
    copy: Option<Scratch>,
}

impl ImportedTexture {
    /// `format` is the texture's own, or its sRGB twin.
    pub fn renew(
        &mut self,
        Recorder { renderer, device, encoder, viewport }: &mut Recorder,
        texture: &wgpu::Texture,
        format: wgpu::TextureFormat,
    ) -> Result<&Texture> {
        let size = wgpu::Extent3d { width: viewport.width(), height: viewport.height(), ..default() };
        let source = if (size, format) == (texture.size(), texture.format()) {
            self.copy = None;
            texture
        } else if texture.usage().contains(wgpu::TextureUsages::COPY_SRC) {
            let copy = self.copy.get_or_insert_default().get(device, size, format, 1).texture();
            let origin = wgpu::Origin3d { x: viewport.min.x, y: viewport.min.y, z: 0 };
            let from = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
            encoder.copy_texture_to_texture(from, copy.as_image_copy(), size);
            copy
        } else {
            return Err(Error::other("its `CameraMainTextureUsages` must have `COPY_SRC`"));
        };
        let handle = match self.handle.take().filter(|old| old.size() == [size.width, size.height]) {
            Some(old) => renderer.update_texture(&old, source).map(|()| old),
            None => renderer.import_texture(source),
        };
        Ok(self.handle.insert(handle?))
    }

    pub fn is_copy(&self) -> bool {
        self.copy.is_some()
    }
}
