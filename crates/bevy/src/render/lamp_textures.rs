//! The images that lamps shine with, as the library's textures.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::TextureViewId;
use bevy::render::texture::GpuImage;
use emberlight::Texture;
use emberlight::wgpu29::Renderer;

/// Each is the import of one view of its image. There is no texture if the image was refused.
#[derive(Default)]
pub(super) struct LampTextures(HashMap<AssetId<Image>, (TextureViewId, Option<Texture>)>);

impl LampTextures {
    /// Keeps those that are `wanted`, and imports those of them that are new or have changed.
    pub fn update(
        &mut self,
        renderer: &mut Renderer,
        wanted: impl Iterator<Item = AssetId<Image>>,
        images: &RenderAssets<GpuImage>,
        events: &[AssetEvent<Image>],
    ) {
        let mut old = std::mem::take(&mut self.0);
        old.retain(|&id, _| !events.iter().any(|event| event.is_modified(id)));
        for (id, image) in wanted.filter_map(|id| Some((id, images.get(id)?))) {
            let view = image.texture_view.id();
            self.0.entry(id).or_insert_with(|| {
                old.remove(&id).filter(|(imported, _)| *imported == view).unwrap_or_else(|| {
                    let texture = renderer.import_texture(&image.texture);
                    (view, texture.inspect_err(|cause| error!("A `Lamp2d` stays dark: {cause}")).ok())
                })
            });
        }
    }

    pub fn get(&self, id: AssetId<Image>) -> Option<&Texture> {
        self.0.get(&id)?.1.as_ref()
    }
}
