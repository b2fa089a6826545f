//! The image behind a frame's art, resampled to the picture so that the composite reads it as it does art.

use glam::UVec2;

use super::atlas::upload;
use super::device::{Memo, Recorder, Submissions};
use super::host_textures::HostTextures;
use super::mipmaps::atlas_format;
use super::pass::BillboardPass;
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
    /// The texture, and the id and the revision of what has been drawn to it.
    stretched: Memo<UVec2, (wgpu::TextureView, Option<Content>)>,
    submissions: Submissions,
}

impl Backdrop {
    /// Premultiplied sRGB values. It is drawn again only when the image or the size has changed.
    pub fn draw(
        &mut self,
        pass: &BillboardPass,
        recorder: &mut Recorder<'_>,
        hosts: &HostTextures,
        image: &Texture,
        size: UVec2,
    ) -> Result<wgpu::TextureView> {
        let (context, host) = (recorder.context, hosts.find(image)?);
        context.check_texture("backdrop", image.image.size).map_err(|cause| image.fault(cause))?;
        let (target, drawn) = self.stretched.get(size.max(image.image.size / MAX_SHRINKING), |&size| {
            (context.attachment("backdrop", size, atlas_format(Blend::Alpha)), None)
        });
        let wanted = (image.image.id, host.map(|(_, revision)| revision));
        let was_dropped = self.submissions.take_dropped().is_some();
        if drawn.replace(wanted) != Some(wanted) || was_dropped {
            let source = match host {
                Some((view, _)) => view,
                None => self.uploaded.get(wanted.0, |_| upload(context, image)),
            };
            pass.mipmaps(context).stretch(recorder, source, target);
            self.submissions.track(recorder.encoder);
        }
        Ok(target.clone())
    }
}
