//! Chooses between the two ways of drawing, and holds the light that either leaves.

use glam::UVec2;

use super::device::{Context, LIGHT_FORMAT, Memo, Recorder};
use super::light::{Light, LightLayouts};
use super::quads::QuadsPass;
use super::source::SourceLayouts;
use super::sources::Sources;
use super::splat::{Accumulation, SplatPass};
use super::target::Drawing;
use super::wgpu;
use crate::error::{Error, Result};

#[derive(Debug)]
pub(crate) struct AdditivePass {
    pub source_layouts: SourceLayouts,
    pub light_layouts: LightLayouts,
    /// Only on devices with compute.
    splat: Option<SplatPass>,
    quads: QuadsPass,
}

impl AdditivePass {
    pub fn new(context: &Context) -> Self {
        let layouts = SourceLayouts::new(context);
        Self {
            light_layouts: LightLayouts::new(context),
            splat: layouts.lanes.as_ref().map(|lanes| SplatPass::new(context, &layouts.common, lanes)),
            quads: QuadsPass::new(context, &layouts.common),
            source_layouts: layouts,
        }
    }
}

#[derive(Debug)]
enum Store {
    Buffer(Accumulation),
    Texture(wgpu::TextureView),
}

/// A view's light. It is allocated by the first frame that has any.
#[derive(Debug, Default)]
pub(crate) struct LightBuffer(Memo<UVec2, (Store, Light)>);

impl LightBuffer {
    pub fn draw(
        &mut self,
        pass: &AdditivePass,
        recorder: &mut Recorder<'_>,
        sources: &Sources,
        size: UVec2,
        drawing: Drawing,
    ) -> Result<Light> {
        let (context, layouts) = (recorder.context, &pass.light_layouts);
        if sources.iter().next().is_none() {
            return Ok(layouts.darkness());
        }
        let splat =
            pass.splat.as_ref().filter(|_| drawing != Drawing::Quads && SplatPass::fits(context, size));
        if drawing == Drawing::Compute && splat.is_none() {
            let problem = format!("is {}×{}, too large for this device to draw by compute", size.x, size.y);
            return Err(Error::invalid("size", problem));
        }
        let (store, light) = self.0.get(size, |_| match splat {
            Some(splat) => {
                let accumulation = splat.accumulation(context, size);
                let light = layouts.of_buffer(context, &accumulation.buffer);
                (Store::Buffer(accumulation), light)
            }
            None => {
                let texture = context.attachment("light", size, LIGHT_FORMAT);
                (Store::Texture(texture.clone()), layouts.of_texture(context, &texture))
            }
        });
        match store {
            Store::Buffer(accumulation) => {
                splat.iter().for_each(|splat| splat.draw(recorder, sources, accumulation))
            }
            Store::Texture(texture) => pass.quads.draw(recorder, sources, texture),
        }
        Ok(light.clone())
    }
}
