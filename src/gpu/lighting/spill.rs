//! Spill, from the frame's own light to the field: `lighting/spill.wgsl`, around the cascades.

use glam::UVec2;

use super::cascades::{Cascades, CascadesPass};
use super::cover::{Cover, CoverPass};
use super::device::{Context, Memo, Recorder};
use super::field::Field;
use super::filter::{Filter, Inputs};
use super::margin::Margin;
use super::occluders::Occluders;
use super::planes::Planes;
use super::post::LowResLight;
use super::wgpu;

/// A frame's own light at low resolution, where it has any.
#[derive(Clone, Debug, Default)]
pub(crate) struct LowResInputs {
    pub light: Option<LowResLight>,
    pub emission: Option<LowResLight>,
}

impl LowResInputs {
    pub(super) fn textures(&self) -> [Option<&wgpu::TextureView>; 2] {
        [&self.light, &self.emission].map(|low_res| low_res.as_ref().map(|low_res| &low_res.texture))
    }
}

/// The same on the grid of the picture's margin.
#[derive(Debug)]
pub(crate) struct MarginLight {
    pub margin: Margin,
    pub light: Option<wgpu::TextureView>,
    pub emission: Option<wgpu::TextureView>,
}

/// All the light that spills.
#[derive(Debug)]
pub(crate) struct Spilling {
    pub picture: LowResInputs,
    pub around: Option<MarginLight>,
}

impl Spilling {
    /// Either texture of the picture, for its size.
    pub(super) fn low_res(&self) -> Option<&LowResLight> {
        self.picture.light.as_ref().or(self.picture.emission.as_ref())
    }

    /// `None` if nothing was drawn in the margin.
    fn lit_margin(&self) -> Option<&MarginLight> {
        self.around.as_ref().filter(|around| around.light.is_some() || around.emission.is_some())
    }

    /// Gives a field the outer probes that this light needs.
    pub(super) fn extend(&self, context: &Context, field: Field) -> Field {
        match (self.lit_margin(), &self.around) {
            (Some(lit), _) => field.reaching(context, lit.margin),
            (None, Some(_)) => field.with_rim(),
            (None, None) => field,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.low_res().is_none() && self.lit_margin().is_none()
    }
}

#[derive(Debug)]
pub(super) struct SpillPass {
    collect: Filter,
    collect_margin: Filter,
    cover: CoverPass,
    cascades: CascadesPass,
    blur: Filter,
    upsample: Filter,
}

impl SpillPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let filter = |entry| Filter::new(context, field, "lighting/spill", entry);
        Self {
            collect: filter("collect"),
            collect_margin: Filter::adding(context, field, "lighting/spill", "collect_margin"),
            cover: CoverPass::new(context, field),
            cascades: CascadesPass::new(context, field),
            blur: filter("blur"),
            upsample: filter("upsample"),
        }
    }

    /// If spill has been used, compiles it both with occluders in reach and without.
    pub fn warm_up_occluders(&self) {
        if self.cascades.warm_up_occluders() {
            self.cover.pipeline.compile();
        }
    }
}

/// One view's textures and bind groups for that.
#[derive(Debug, Default)]
pub(super) struct Spill {
    /// For a dark margin and for a lit one, as sparks come and go there.
    cascades: [Memo<(UVec2, UVec2, u32), Cascades>; 2],
    collect: Inputs,
    collect_margin: Inputs,
    cover: Option<Cover>,
    /// The light that falls on each probe but the outer ones, and the same blurred.
    received: Memo<(UVec2, bool), [Planes; 2]>,
    /// One for each plane.
    blur: [Inputs; 3],
    upsample: [Inputs; 3],
}

impl Spill {
    /// Fills `target`, which has the field's size.
    pub fn draw(
        &mut self,
        pass: &SpillPass,
        recorder: &mut Recorder<'_>,
        (field, group): (&Field, &wgpu::BindGroup),
        inputs: &Spilling,
        occluders: &Occluders,
        target: &Planes,
    ) {
        let context = recorder.context;
        let key = (field.probes, field.outer_probes, field.top_level);
        let cascades = self.cascades[usize::from(inputs.lit_margin().is_some())]
            .get(key, |_| Cascades::new(context, &pass.cascades, field));
        let low_res = pass.collect.bind(context, &mut self.collect, inputs.picture.textures());
        let mut render = pass.collect.begin(recorder, [group, low_res], &cascades.sources);
        if let Some(MarginLight { light, emission, .. }) = inputs.lit_margin() {
            let textures = [light.as_ref(), emission.as_ref()];
            let around = pass.collect_margin.bind(context, &mut self.collect_margin, textures);
            pass.collect_margin.draw(&mut render, [group, around]);
        }
        drop(render);
        if !occluders.is_empty() {
            let cover = self.cover.get_or_insert_with(|| Cover::new(context));
            cover.draw(&pass.cover, recorder, (field, group), occluders, &cascades.cover);
        }
        let key = (field.probes, target.directions.is_some());
        let [received, blurred] = &*self.received.get(key, |key| [(); 2].map(|()| Planes::new(context, key)));
        cascades.run(&pass.cascades, recorder, group, !occluders.is_empty(), received);
        for (filter, inputs, from, to) in [
            (&pass.blur, &mut self.blur, received, blurred),
            (&pass.upsample, &mut self.upsample, blurred, target),
        ] {
            for ((from, to), inputs) in from.iter().zip(to.iter()).zip(inputs) {
                filter.run(recorder, [group, filter.bind(context, inputs, [Some(from), None])], to);
            }
        }
    }
}
