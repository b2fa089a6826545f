//! The image behind a frame's art, resampled to the picture if need be, so that the composite reads it as it does art.

use glam::UVec2;

use super::device::{Context, Memo, Recorder, Submissions};
use super::images::Images;
use super::mipmaps::atlas_format;
use super::post::BackdropLayer;
use super::wgpu;
use crate::effect::{Blend, Texture};
use crate::error::Result;
use crate::revision::Revision;

/// An image is shrunk by at most this factor, which bounds the work of one pixel.
const MAX_SHRINKING: u32 = 64;

/// Which image a texture was filled from, and the revision of one that is the host's.
type Content = (u64, Option<Revision>);

#[derive(Debug, Default)]
pub(crate) struct Backdrop {
    /// By the image's id.
    uploaded: Memo<u64, wgpu::TextureView>,
    uploaded_normals: Memo<u64, wgpu::TextureView>,
    /// The texture, and the id and the revision of what has been drawn to it.
    stretched: Memo<UVec2, (wgpu::TextureView, Option<Content>)>,
    submissions: Submissions,
}

impl Backdrop {
    /// A copy is drawn again only when the image or the size has changed.
    pub fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        images: &Images,
        image: &Texture,
        size: UVec2,
    ) -> Result<BackdropLayer> {
        let context = recorder.context;
        let revision = images.revision(context, "backdrop", image)?;
        let source = images.view(context, image, &mut self.uploaded)?;
        let sample_type = source.texture().format().sample_type(None, Some(context.device.features()));
        let is_filterable = sample_type == Some(wgpu::TextureSampleType::Float { filterable: true });
        // A host's picture changes every frame, so a copy would cost a pass each time, and lose what is above 1.
        if revision.is_some() && image.image.size == size && is_filterable {
            return Ok(BackdropLayer { texture: source, is_linear: true });
        }
        let (target, drawn) = self.stretched.get(size.max(image.image.size / MAX_SHRINKING), |&size| {
            (context.attachment("backdrop", size, atlas_format(Blend::Alpha)), None)
        });
        let wanted = (image.image.id, revision);
        let was_dropped = self.submissions.take_dropped().is_some();
        if drawn.replace(wanted) != Some(wanted) || was_dropped {
            images.mipmaps.stretch(recorder, "backdrop", &source, true, target, Blend::Alpha);
            self.submissions.track(recorder.encoder);
        }
        Ok(BackdropLayer { texture: target.clone(), is_linear: false })
    }

    /// A normal map, which is read as it is.
    pub fn normals(
        &mut self,
        context: &Context,
        images: &Images,
        normals: &Texture,
    ) -> Result<wgpu::TextureView> {
        images.revision(context, "normals", normals)?;
        images.view(context, normals, &mut self.uploaded_normals)
    }
}
