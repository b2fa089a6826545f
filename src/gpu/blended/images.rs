//! Whole images on the device, whether their texels are ours or the host's.

use glam::UVec2;

use super::device::{Context, Memo, Recorder};
use super::host_textures::HostTextures;
use super::mipmaps::MipmapPass;
use super::wgpu;
use crate::effect::{Blend, Texture};
use crate::error::Result;
use crate::revision::Revision;

/// What a renderer has for reading images.
#[derive(Debug)]
pub(crate) struct Images {
    pub hosts: HostTextures,
    pub(super) mipmaps: MipmapPass,
}

impl Images {
    pub fn new(context: &Context) -> Self {
        Self { hosts: HostTextures::default(), mipmaps: MipmapPass::new(context) }
    }

    /// When the host last changed an image, if it is the host's. Fails if the device cannot read it, as the value of this `name`.
    pub fn revision(
        &self,
        context: &Context,
        name: &'static str,
        image: &Texture,
    ) -> Result<Option<Revision>> {
        context.check_texture(name, image.image.size).map_err(|cause| image.fault(cause))?;
        Ok(self.hosts.find(image)?.map(|(_, revision)| revision))
    }

    /// The host's texture, or else the image's texels, which `uploaded` keeps by its id.
    pub fn view(
        &self,
        context: &Context,
        image: &Texture,
        uploaded: &mut Memo<u64, wgpu::TextureView>,
    ) -> Result<wgpu::TextureView> {
        Ok(match self.hosts.find(image)? {
            Some((view, _)) => view.clone(),
            None => uploaded.get(image.image.id, |_| upload(context, image)).clone(),
        })
    }

    /// Fills each level, which is no larger than the one before, with the image as light.
    pub fn shrink(
        &self,
        recorder: &mut Recorder<'_>,
        image: &Texture,
        levels: &[wgpu::TextureView],
    ) -> Result<()> {
        let whole = self.view(recorder.context, image, &mut Memo::default())?;
        let pass = &self.mipmaps;
        for (finer, level) in [&whole].into_iter().chain(levels).zip(levels) {
            pass.stretch(recorder, "mipmaps", finer, *finer == whole, level, Blend::Add);
        }
        Ok(())
    }
}

fn upload(context: &Context, texture: &Texture) -> wgpu::TextureView {
    let image = context.table("texture", texture.image.size, wgpu::TextureFormat::Rgba8UnormSrgb);
    context.write_texels(
        &image,
        UVec2::ZERO,
        texture.image.size,
        bytemuck::cast_slice(texture.texels().unwrap_or_default()),
    );
    image
}
