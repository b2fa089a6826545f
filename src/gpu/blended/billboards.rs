//! The billboards of one view, and the strokes that are drawn with them.

use std::collections::BTreeMap;

use glam::Vec3;

use super::device::{Context, Memo, Recorder, Uniform, texture_binding};
use super::images::Images;
use super::indices::Indices;
use super::margin::Margin;
use super::materials::Materials;
use super::needs::Needs;
use super::output::Output;
use super::pass::{BillboardPass, Variant};
use super::pool::{Loading, PoolBillboards};
use super::post::Shading;
use super::sim::DevicePools;
use super::sorter::Sorter;
use super::strokes::Strokes;
use super::wgpu;
use crate::camera::Picture;
use crate::effect::{Blend, Burst, Depth};
use crate::error::Result;
use crate::frame::Frame;
use crate::revision::Revision;
use crate::shaders::ShadingUniform;
use crate::shaders::billboard_look::layer_at;
use crate::sim::Pool;

/// The clock of users' shaders starts again after this long, which keeps it exact to a quarter of a millisecond.
const CLOCK_SECONDS: f64 = 3600.0;
/// The most pixels that a frame's billboards may cover, each counted at its largest. Its pools have equal shares.
const MAX_PIXELS: f32 = (1 << 29) as f32;
/// What is held for a pool is kept for this many frames after its last billboard.
const KEPT_FRAMES: u64 = 600;

#[derive(Debug)]
pub(crate) struct Billboards {
    pools: BTreeMap<Revision, PoolBillboards>,
    /// The pools of this frame that have any.
    shown: Vec<Revision>,
    frames: u64,
    /// Those of the picture, and those of its margin.
    strokes: [Strokes; 2],
    materials: Materials,
    indices: Indices,
    shading: Uniform<ShadingUniform>,
    /// Bind group 1, by [`Output`].
    shared: [Memo<[wgpu::TextureView; 2], wgpu::BindGroup>; Output::ALL.len()],
    /// Scratch space.
    sorter: Sorter,
}

impl Billboards {
    pub fn new(context: &Context) -> Self {
        Self {
            pools: BTreeMap::new(),
            shown: Vec::new(),
            frames: 0,
            strokes: std::array::from_fn(|_| Strokes::new(context)),
            materials: Materials::new(),
            indices: Indices::default(),
            shading: Uniform::new(context, "shading"),
            shared: Default::default(),
            sorter: Sorter::default(),
        }
    }

    /// Finds the frame's pools that have billboards. Returns false if none has a billboard or a stroke.
    pub fn find(&mut self, frame: &Frame<'_>) -> bool {
        self.frames += 1;
        self.pools.retain(|_, pool| pool.liveness.is_alive() && pool.last_frame + KEPT_FRAMES > self.frames);
        self.shown.clear();
        self.strokes.iter_mut().for_each(Strokes::clear);
        self.shown.extend(frame.all_pool_parts().filter(|pool| has_billboards(pool)).map(|pool| pool.id));
        bursts_of(frame).next().is_some()
    }

    /// Uploads the textures of the pools that were [found](Self::find), sorts their billboards, and traces their strokes.
    pub fn update(
        &mut self,
        pass: &BillboardPass,
        recorder: &mut Recorder<'_>,
        images: &Images,
        device_pools: &DevicePools,
        frame: &Frame<'_>,
        (picture, margin): (&Picture, Option<&Margin>),
    ) -> Result<()> {
        let context = recorder.context;
        self.materials.update(pass, recorder, images, || bursts_of(frame))?;
        let loading = &mut Loading {
            pass,
            picture,
            margin,
            palette: frame.palette,
            device_pools,
            seconds: frame.seconds().rem_euclid(CLOCK_SECONDS) as f32,
            materials: &self.materials,
            sorter: &mut self.sorter,
            indices: &mut self.indices,
            budget: MAX_PIXELS / self.shown.len() as f32,
        };
        for pool in frame.all_pool_parts().filter(|pool| has_billboards(pool)) {
            let entry = self.pools.entry(pool.id).or_insert_with(|| PoolBillboards::new(context, pool));
            entry.last_frame = self.frames;
            entry.load(recorder, pool, loading);
        }
        self.strokes[0].load(context, frame, loading, None);
        if margin.is_some() {
            self.strokes[1].load(context, frame, loading, margin);
        }
        for output in [Output::Light, Output::Emission, Output::Distortion] {
            self.bind(context, pass, output, None);
        }
        Ok(())
    }

    /// Gives matter the lighting that shapes its puffs. Call it before any colour is drawn.
    pub fn set_shading(&mut self, context: &Context, pass: &BillboardPass, shading: Option<&Shading>) {
        let daylight = ShadingUniform { ambient: Vec3::ONE, ..Default::default() };
        self.shading.write(context, shading.map_or(&daylight, |shading| &shading.uniform));
        for output in [Output::Color, Output::ByteColor, Output::ColorAndOwn] {
            self.bind(context, pass, output, shading.and_then(|shading| shading.texture.as_ref()));
        }
    }

    fn bind(
        &mut self,
        context: &Context,
        pass: &BillboardPass,
        output: Output,
        lighting: Option<&wgpu::TextureView>,
    ) {
        let textures = [self.materials.atlas(output.blend()), lighting];
        self.shared[output as usize].get(
            textures.map(|texture| texture.unwrap_or(&context.blank).clone()),
            |textures| {
                let [atlas, lighting] = textures.each_ref().map(texture_binding);
                let [bilinear, tiling] =
                    [&context.bilinear, &pass.tiling].map(wgpu::BindingResource::Sampler);
                let noise = texture_binding(&pass.noise);
                context.bind(
                    &pass.shared_layout,
                    &[atlas, bilinear, noise, tiling, lighting, self.shading.binding()],
                )
            },
        );
    }

    /// Whether there is anything at this depth that needs this output.
    pub fn has(&self, depth: Depth, output: Output) -> bool {
        self.needs(depth, output.blend(), false).any(|needs| needs.has(output))
    }

    pub fn has_in_margin(&self, depth: Depth, output: Output) -> bool {
        self.needs(depth, output.blend(), true).any(|needs| needs.has(output))
    }

    /// Whether all the matter at this depth is plain textures.
    pub fn is_plain(&self, depth: Depth) -> bool {
        self.needs(depth, Blend::Alpha, false).all(|needs| needs.variant() == Variant::Textures)
    }

    /// Draws those at one depth. Billboards cover strokes, and a later pool covers an earlier one.
    pub fn draw(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        pass: &BillboardPass,
        depth: Depth,
        output: Output,
    ) {
        self.draw_layer(render, pass, (depth, output), false);
    }

    pub fn draw_in_margin(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        pass: &BillboardPass,
        depth: Depth,
        output: Output,
    ) {
        self.draw_layer(render, pass, (depth, output), true);
    }

    fn draw_layer(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        pass: &BillboardPass,
        (depth, output): (Depth, Output),
        in_margin: bool,
    ) {
        let (layer, strokes) = (layer_at(depth, output.blend()), &self.strokes[usize::from(in_margin)]);
        let is_coarse = in_margin || output == Output::Emission;
        let set_up = |render: &mut wgpu::RenderPass<'_>, needs: &Needs| {
            render.set_pipeline(self.materials.pipeline(pass, output, needs));
            render.set_bind_group(1, self.shared[output as usize].last(), &[]);
            self.indices.bind(render, needs.polygon(is_coarse));
        };
        if let Some(needs) = &strokes.layers[layer] {
            set_up(render, needs);
            strokes.draw(render, layer, output);
        }
        for pool in self.shown(in_margin) {
            if let Some(needs) = &pool.layers[layer] {
                set_up(render, needs);
                pool.draw(render, layer, needs.polygon(is_coarse), output, in_margin);
            }
        }
    }

    /// The billboards and strokes that the last frame had no room for.
    pub fn left_out(&self) -> u64 {
        self.strokes[0].left_out() + self.shown(false).map(PoolBillboards::left_out).sum::<u64>()
    }

    fn needs(&self, depth: Depth, blend: Blend, in_margin: bool) -> impl Iterator<Item = Needs> {
        let layers = self
            .shown(in_margin)
            .map(|pool| &pool.layers)
            .chain([&self.strokes[usize::from(in_margin)].layers]);
        layers.filter_map(move |layers| layers[layer_at(depth, blend)])
    }

    fn shown(&self, in_margin: bool) -> impl Iterator<Item = &PoolBillboards> {
        self.shown
            .iter()
            .filter_map(|id| self.pools.get(id))
            .filter(move |pool| pool.meets_margin || !in_margin)
    }
}

fn has_billboards(pool: &Pool) -> bool {
    pool.liveness.is_alive() && pool.living().any(Burst::is_billboard)
}

/// Those that may have billboards or strokes.
fn bursts_of<'a>(frame: &Frame<'a>) -> impl Iterator<Item = &'a Burst> {
    let pools = frame.all_pool_parts().filter(|pool| pool.liveness.is_alive());
    pools.flat_map(Pool::living).filter(|burst| burst.is_blended())
}
