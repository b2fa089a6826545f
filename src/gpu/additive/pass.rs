//! Chooses between the two ways of drawing, and holds the light that either leaves.

use glam::UVec2;

use super::device::{CLEAR, Context, Memo, Recorder};
use super::light::{Light, LightLayouts};
use super::quads::{Blended, QuadsPass};
use super::resolve::ResolvePass;
use super::source::SourceLayouts;
use super::sources::Layer;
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
    pub resolve: ResolvePass,
}

impl AdditivePass {
    pub fn new(context: &Context) -> Self {
        let (layouts, light_layouts) = (SourceLayouts::new(context), LightLayouts::new(context));
        Self {
            splat: layouts.lanes.as_ref().map(|lanes| SplatPass::new(context, &layouts.common, lanes)),
            quads: QuadsPass::new(context, &layouts.common),
            resolve: ResolvePass::new(context, &light_layouts),
            light_layouts,
            source_layouts: layouts,
        }
    }

    /// After a warm-up, compiles what quads need in a frame that may cover too much.
    pub fn warm_up_census(&self) {
        self.quads.warm_up_census();
    }

    fn blended(&self, context: &Context, size: UVec2) -> (Blended, Light) {
        let blended = Blended::new(context, size);
        let light = self.light_layouts.of_texture(context, &blended.texture);
        (blended, light)
    }
}

#[derive(Debug)]
enum Store {
    Buffer(Accumulation),
    Texture(Box<Blended>),
}

/// A view's light. It is allocated by the first frame that has any.
#[derive(Debug, Default)]
pub(crate) struct LightBuffer(Memo<UVec2, (Store, Light)>);

impl LightBuffer {
    /// Adds a layer to the light of those before it, and returns their sum. `None` if the layer is empty.
    pub fn draw(
        &mut self,
        pass: &AdditivePass,
        recorder: &mut Recorder<'_>,
        layer: Layer<'_>,
        size: UVec2,
        drawing: Drawing,
    ) -> Result<Option<Light>> {
        let (context, layouts) = (recorder.context, &pass.light_layouts);
        let Some(layer) = layer.unless_empty() else { return Ok(None) };
        let splat =
            pass.splat.as_ref().filter(|_| drawing != Drawing::Quads && SplatPass::fits(context, size));
        if drawing == Drawing::Compute && splat.is_none() {
            let problem = format!("is {}×{}, too large for this device to draw by compute", size.x, size.y);
            return Err(Error::invalid("size", problem));
        }
        let (store, light) = self.0.get(size, |_| match splat {
            Some(splat) => {
                let accumulation = splat.accumulation(context, size);
                let light = layouts.of_buffer(context, &accumulation);
                (Store::Buffer(accumulation), light)
            }
            None => {
                let (blended, light) = pass.blended(context, size);
                (Store::Texture(Box::new(blended)), light)
            }
        });
        match store {
            Store::Buffer(accumulation) => {
                splat.iter().for_each(|splat| splat.draw(recorder, layer, accumulation))
            }
            Store::Texture(blended) => pass.quads.draw(recorder, layer, blended),
        }
        Ok(Some(light.clone()))
    }
}

/// Light that is blended into a texture: that of billboards, strokes and vortices, and of the marks in front of the back.
#[derive(Debug, Default)]
pub(crate) struct LightTexture(Memo<UVec2, (Blended, Light)>);

impl LightTexture {
    /// The texture, and the same bound as light. `None` if there is nothing to draw.
    pub fn draw(
        &mut self,
        pass: &AdditivePass,
        recorder: &mut Recorder<'_>,
        size: UVec2,
        marks: Option<Layer<'_>>,
        billboards: Option<impl FnOnce(&mut wgpu::RenderPass<'_>)>,
    ) -> Option<(wgpu::TextureView, Light)> {
        let (context, marks) = (recorder.context, marks.and_then(Layer::unless_empty));
        if marks.is_none() && billboards.is_none() {
            return None;
        }
        let (blended, light) = self.0.get(size, |&size| pass.blended(context, size));
        marks.inspect(|&marks| pass.quads.draw(recorder, marks, blended));
        if let Some(draw) = billboards {
            let load = if marks.is_some() { wgpu::LoadOp::Load } else { CLEAR };
            draw(&mut recorder.render("billboards", [&blended.texture], load));
        }
        Some((blended.texture.clone(), light.clone()))
    }
}
