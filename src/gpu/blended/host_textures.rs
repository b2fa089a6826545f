//! The wgpu textures that a host has lent.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::UVec2;

use super::wgpu;
use crate::effect::texture::{Image, Texture};
use crate::error::{Error, Result};
use crate::revision::Revision;

#[derive(Debug)]
struct Loan {
    handle: Weak<Image>,
    view: wgpu::TextureView,
    revision: Revision,
}

#[derive(Debug, Default)]
pub(crate) struct HostTextures(HashMap<u64, Loan>);

impl HostTextures {
    pub fn set(&mut self, handle: &Texture, texture: &wgpu::Texture) -> Result<()> {
        let format = texture.format();
        let is_color = format.has_color_aspect()
            && matches!(format.sample_type(None, None), Some(wgpu::TextureSampleType::Float { .. }));
        let is_flat = (texture.dimension(), texture.depth_or_array_layers(), texture.sample_count())
            == (wgpu::TextureDimension::D2, 1, 1);
        let problem = if handle.texels().is_some() {
            "must have come from `import_texture`".into()
        } else if !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) {
            "needs the usage `TEXTURE_BINDING`".into()
        } else if !is_color {
            format!("must have a colour format that is read as floats, not {format:?}")
        } else if !is_flat {
            "must be 2D, with one layer and one sample".into()
        } else if UVec2::new(texture.width(), texture.height()) != handle.image.size {
            format!("must keep its size of {}×{}", handle.image.size.x, handle.image.size.y)
        } else {
            let usage = Some(wgpu::TextureUsages::TEXTURE_BINDING);
            let view = texture.create_view(&wgpu::TextureViewDescriptor { usage, ..Default::default() });
            self.0.insert(
                handle.image.id,
                Loan { handle: Arc::downgrade(&handle.image), view, revision: Revision::next() },
            );
            return Ok(());
        };
        Err(handle.fault(Error::invalid("texture", problem)))
    }

    /// Lets go of those whose handles are all gone.
    pub fn sweep(&mut self) {
        self.0.retain(|_, loan| loan.handle.strong_count() > 0);
    }

    /// The view, and when it last changed. `None` for a texture that has texels of its own.
    pub(super) fn find(&self, texture: &Texture) -> Result<Option<(&wgpu::TextureView, Revision)>> {
        match self.0.get(&texture.image.id) {
            None if texture.texels().is_none() => {
                let problem = "was imported by another renderer: give it to this one by `update_texture`";
                Err(texture.fault(Error::invalid("texture", problem)))
            }
            loan => Ok(loan.map(|loan| (&loan.view, loan.revision))),
        }
    }
}
