//! Draws all that gives off light in a view, and downsamples it for spill and bloom.

use glam::UVec2;

use super::additive::{Light, LightBuffer, LightTexture, Sources, Stratum};
use super::art::Art;
use super::blended::{Billboards, Output};
use super::device::{CLEAR, Memo, Recorder};
use super::lighting::LowResInputs;
use super::post::{Downsampler, LowResLight};
use super::renderer::Renderer;
use super::target::Target;
use super::vortex::Vortices;
use super::wgpu;
use crate::camera::Space;
use crate::effect::Depth;
use crate::error::Result;

/// What a picture's light is drawn from.
pub(super) struct Givers<'a> {
    pub renderer: &'a Renderer,
    pub sources: &'a Sources,
    pub billboards: &'a Billboards,
    pub vortices: &'a Vortices,
    pub art: &'a mut Art,
    pub target: Target,
    pub has_lighting: bool,
    pub is_distorted: bool,
    pub size: UVec2,
}

impl Givers<'_> {
    /// `None` if no art glows in this space.
    fn draw_emission(&mut self, recorder: &mut Recorder<'_>, space: Space) -> Option<wgpu::TextureView> {
        self.has_lighting.then(|| self.art.draw_emission(&self.renderer.art, recorder, self.size, space))?
    }
}

/// A picture's light at full resolution. What is `None` has none.
#[derive(Default)]
pub(super) struct Glow {
    /// Of the marks at the back. Under distortion, that is in `blended` instead.
    pub marks: Option<Light>,
    /// All other light, by [`Depth`]: the texture, and the same bound as light.
    pub blended: [Option<(wgpu::TextureView, Light)>; 3],
    /// Of emissive art.
    pub emission: Option<wgpu::TextureView>,
    /// Each is `None` until it has been downsampled, and again when more has been added to it.
    low_res: LowResInputs,
}

/// A view's textures and buffers for that.
#[derive(Debug, Default)]
pub(super) struct GlowTargets {
    marks: LightBuffer,
    blended: [LightTexture; 3],
    resolve: Memo<UVec2, wgpu::BindGroup>,
    /// The art's emission, bound as light.
    emission: Memo<wgpu::TextureView, Light>,
    low_res_light: Downsampler,
    low_res_emission: Downsampler,
}

impl GlowTargets {
    /// The light of the world.
    pub fn draw_world(&mut self, recorder: &mut Recorder<'_>, from: &mut Givers<'_>) -> Result<Glow> {
        let Givers { renderer, sources, billboards, vortices, target, size, .. } = *from;
        let (context, additive) = (recorder.context, &renderer.additive);
        let mut marks =
            self.marks.draw(additive, recorder, sources.layer(Stratum::World), size, target.drawing)?;
        // If the screen has marks, they join these first, and `add_screen` resolves the sum.
        let resolves = from.is_distorted && sources.layer(Stratum::Screen).unless_empty().is_none();
        let mut resolved = marks
            .take_if(|_| resolves)
            .map(|marks| (marks, &*self.resolve.get(size, |&size| additive.resolve.bind(context, size))));
        let blended = Depth::ALL.map(|depth| {
            let marks = (depth != Depth::Back).then(|| sources.layer(Stratum::at(depth)));
            let has_vortices = depth == Depth::Back && !vortices.is_empty();
            let has_billboards = billboards.has(depth, Output::Light);
            let resolved = resolved.take_if(|_| depth == Depth::Back);
            let has_others = has_vortices || has_billboards || resolved.is_some();
            let others = has_others.then_some(|render: &mut wgpu::RenderPass<'_>| {
                if let Some((marks, group)) = resolved {
                    additive.resolve.draw(render, group, &marks, false);
                }
                if has_vortices {
                    vortices.draw(render, &renderer.vortices, Output::Light);
                }
                if has_billboards {
                    billboards.draw(render, renderer.billboards(), depth, Output::Light);
                }
            });
            self.blended[depth as usize].draw(additive, recorder, size, marks, others)
        });
        Ok(Glow { marks, blended, emission: from.draw_emission(recorder, Space::World), ..Glow::default() })
    }

    /// Adds the light of the screen.
    pub fn add_screen(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &mut Givers<'_>,
        glow: &mut Glow,
    ) -> Result<()> {
        let (additive, layer) = (&from.renderer.additive, from.sources.layer(Stratum::Screen));
        if let Some(marks) = self.marks.draw(additive, recorder, layer, from.size, from.target.drawing)? {
            (glow.marks, glow.low_res.light) = (None, None);
            if from.is_distorted {
                self.resolve_over(recorder, from, &marks, &mut glow.blended[Depth::Back as usize]);
            } else {
                glow.marks = Some(marks);
            }
        }
        if let Some(emission) = from.draw_emission(recorder, Space::Screen) {
            (glow.emission, glow.low_res.emission) = (Some(emission), None);
        }
        Ok(())
    }

    /// Adds marks to the light at the `back`.
    fn resolve_over(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &Givers<'_>,
        marks: &Light,
        back: &mut Option<(wgpu::TextureView, Light)>,
    ) {
        let (context, additive) = (recorder.context, &from.renderer.additive);
        let group = &*self.resolve.get(from.size, |&size| additive.resolve.bind(context, size));
        let draw = |render: &mut wgpu::RenderPass<'_>| additive.resolve.draw(render, group, marks, true);
        match back {
            Some((texture, _)) => draw(&mut recorder.render("billboards", [&*texture], wgpu::LoadOp::Load)),
            None => {
                *back =
                    self.blended[Depth::Back as usize].draw(additive, recorder, from.size, None, Some(draw))
            }
        }
    }

    /// All the light but the overlay's, and the emission of art and matter.
    pub fn downsample(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &Givers<'_>,
        glow: &mut Glow,
    ) -> LowResInputs {
        let Glow { marks, blended: [back, front, _], emission, low_res } = glow;
        if low_res.light.is_none() {
            let lights = marks.iter().chain([&*back, front].into_iter().flatten().map(|(_, light)| light));
            low_res.light = self.low_res_light.run(&from.renderer.downsample, recorder, lights, from.size);
        }
        if low_res.emission.is_none() {
            low_res.emission = self.downsample_emission(recorder, from, emission.as_ref());
        }
        low_res.clone()
    }

    /// Only spill and bloom need the emission of matter, so it is drawn at their size.
    fn downsample_emission(
        &mut self,
        recorder: &mut Recorder<'_>,
        from: &Givers<'_>,
        art: Option<&wgpu::TextureView>,
    ) -> Option<LowResLight> {
        const LIT: [Depth; 2] = [Depth::Back, Depth::Front];
        let Givers { renderer, billboards, target, size, .. } = *from;
        let context = recorder.context;
        let bind = |texture: &_| renderer.additive.light_layouts.of_texture(context, texture);
        let art = art.map(|texture| &*self.emission.get(texture.clone(), bind));
        let of_art = self.low_res_emission.run(&renderer.downsample, recorder, art.into_iter(), size);
        let output = if of_art.is_some() { Output::Color } else { Output::Emission };
        if target.light_only || !LIT.iter().any(|&depth| billboards.has(depth, output)) {
            return of_art;
        }
        let load = if of_art.is_some() { wgpu::LoadOp::Load } else { CLEAR };
        let low_res = self.low_res_emission.target(&renderer.downsample, context, size);
        let mut render = recorder.render("matter emission", [&low_res.texture], load);
        LIT.into_iter()
            .for_each(|depth| billboards.draw(&mut render, renderer.billboards(), depth, Output::Emission));
        Some(low_res.clone())
    }
}
