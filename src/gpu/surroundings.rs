//! Draws all that gives off light a second time, on the coarse grid of the picture's [`Margin`], for spill alone.

use glam::UVec2;

use super::additive::{Light, LightBuffer, LightTexture, Stratum};
use super::art::Art;
use super::blended::Output;
use super::device::{CLEAR, Context, Memo, Recorder};
use super::glow::Givers;
use super::lighting::MarginLight;
use super::margin::Margin;
use super::post::Downsampler;
use super::renderer::Renderer;
use super::target::Drawing;
use super::wgpu;
use crate::camera::Space;
use crate::effect::Depth;
use crate::error::Result;
use crate::frame::Frame;

const PASS_NAME: &str = "surroundings";
const LIT: [Depth; 2] = [Depth::Back, Depth::Front];

/// A view's textures and buffers for that. Each is made by the first frame that needs it.
#[derive(Debug, Default)]
pub(super) struct Surroundings {
    marks: LightBuffer,
    resolve: Memo<UVec2, wgpu::BindGroup>,
    light: LightTexture,
    art: Option<Art>,
    has_art: bool,
    /// The art's emission, bound as light.
    art_emission: Memo<wgpu::TextureView, Light>,
    emission: Downsampler,
}

impl Surroundings {
    /// Finds the art in the margin, if any art glows, and settles whether its emission stands in for the picture's.
    pub fn find_art(
        &mut self,
        context: &Context,
        renderer: &mut Renderer,
        frame: &Frame<'_>,
        margin: &mut Margin,
    ) {
        let (picture, _) = margin.for_art();
        // More art than a device can hold is an error only if the picture shows it.
        self.has_art = frame.all_art().any(|item| item.is_in_world() && item.glows())
            && (self.art.get_or_insert_with(|| Art::new(context)))
                .update_around(context, &mut renderer.art, frame, &picture, Some(&margin.picture))
                .is_ok();
        // In the picture, an art pixel jumps, grows and shrinks as the camera moves. On the grid it keeps still.
        margin.has_all_emission = self.has_art && picture.scale >= 1.0;
    }

    pub fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &Givers<'_>,
        margin: &Margin,
    ) -> Result<MarginLight> {
        let first_pass = recorder.passes.len();
        let light = self.draw_light(recorder, from, margin.size)?;
        let emission = self.draw_emission(recorder, from, margin);
        // These are the picture's own stages, but their cost is the margin's.
        recorder.passes[first_pass..].fill(PASS_NAME);
        Ok(MarginLight { margin: *margin, light, emission })
    }

    fn draw_light(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &Givers<'_>,
        size: UVec2,
    ) -> Result<Option<wgpu::TextureView>> {
        let Givers { renderer, sources, billboards, vortices, target, .. } = *from;
        let (context, additive) = (recorder.context, &renderer.additive);
        let drawing = if target.drawing == Drawing::Quads { Drawing::Quads } else { Drawing::Auto };
        let marks = self.marks.draw(additive, recorder, sources.layer(Stratum::Margin), size, drawing)?;
        let has_others = marks.is_some()
            || vortices.meet_margin()
            || LIT.iter().any(|&depth| billboards.has_in_margin(depth, Output::Light));
        let draw = has_others.then_some(|render: &mut wgpu::RenderPass<'_>| {
            if let Some(marks) = &marks {
                let resolve = &additive.resolve;
                let group = self.resolve.get(size, |&size| resolve.bind(context, size));
                resolve.draw(render, group, marks, false);
            }
            if vortices.meet_margin() {
                vortices.draw_in_margin(render, &renderer.vortices);
            }
            for depth in LIT.into_iter().filter(|&depth| billboards.has_in_margin(depth, Output::Light)) {
                billboards.draw_in_margin(render, renderer.billboards(), depth, Output::Light);
            }
        });
        Ok(self.light.draw(additive, recorder, size, None, draw).map(|(texture, _)| texture))
    }

    /// That of art, and over it that of matter.
    fn draw_emission(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &Givers<'_>,
        margin: &Margin,
    ) -> Option<wgpu::TextureView> {
        let Givers { renderer, billboards, .. } = *from;
        let (context, (picture, side)) = (recorder.context, margin.for_art());
        let art = (self.art.as_mut().filter(|_| self.has_art))
            .and_then(|art| art.draw_emission(&renderer.art, recorder, picture.size, Space::World));
        let bind = |texture: &_| renderer.additive.light_layouts.of_texture(context, texture);
        let art = art.map(|texture| &*self.art_emission.get(texture, bind));
        self.emission.set_side(side);
        let of_art = self.emission.run(&renderer.downsample, recorder, art.into_iter(), picture.size);
        let output = if of_art.is_some() { Output::Color } else { Output::Emission };
        if !LIT.iter().any(|&depth| billboards.has_in_margin(depth, output)) {
            return of_art.map(|low_res| low_res.texture);
        }
        let load = if of_art.is_some() { wgpu::LoadOp::Load } else { CLEAR };
        let texture = &self.emission.target(&renderer.downsample, context, picture.size).texture;
        let mut render = recorder.render(PASS_NAME, [texture], load);
        for depth in LIT {
            billboards.draw_in_margin(&mut render, renderer.billboards(), depth, Output::Emission);
        }
        Some(texture.clone())
    }
}
