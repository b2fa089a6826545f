//! The billboards of one view.

use std::collections::BTreeMap;

use glam::Vec3;

use super::atlas::Atlas;
use super::device::{Context, Memo, Recorder, Uniform, texture_binding};
use super::host_textures::HostTextures;
use super::indices::Indices;
use super::pass::{BillboardPass, Output};
use super::pool::{Loading, Needs, PoolBillboards};
use super::post::Shading;
use super::sim::DevicePools;
use super::sorter::Sorter;
use super::wgpu;
use crate::camera::Picture;
use crate::effect::{Blend, Burst, Depth, Texture};
use crate::error::Result;
use crate::frame::Frame;
use crate::revision::Revision;
use crate::shaders::ShadingUniform;
use crate::shaders::sheet::SheetKey;
use crate::sim::Pool;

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
    /// By [`Blend`].
    atlases: [Atlas; 2],
    indices: Indices,
    shading: Uniform<ShadingUniform>,
    /// Bind group 1, by [`Output`].
    shared: [Memo<[wgpu::TextureView; 2], wgpu::BindGroup>; Output::COUNT],
    /// Scratch space.
    sorter: Sorter,
    wanted: Vec<(SheetKey, Texture)>,
}

impl Billboards {
    pub fn new(context: &Context) -> Self {
        Self {
            pools: BTreeMap::new(),
            shown: Vec::new(),
            frames: 0,
            atlases: [Blend::Add, Blend::Alpha].map(Atlas::new),
            indices: Indices::default(),
            shading: Uniform::new(context, "shading"),
            shared: Default::default(),
            sorter: Sorter::default(),
            wanted: Vec::new(),
        }
    }

    /// Finds the frame's pools that have billboards. Returns false if there are none.
    pub fn find(&mut self, frame: &Frame<'_>) -> bool {
        self.frames += 1;
        self.pools.retain(|_, pool| pool.tenant.is_present() && pool.last_frame + KEPT_FRAMES > self.frames);
        self.shown.clear();
        self.shown.extend(frame.all_pools().filter(|pool| has_billboards(pool)).map(|pool| pool.id));
        !self.shown.is_empty()
    }

    /// Uploads the textures of the pools that were [found](Self::find), and sorts their particles.
    pub fn update(
        &mut self,
        pass: &BillboardPass,
        recorder: &mut Recorder<'_>,
        hosts: &HostTextures,
        device_pools: &DevicePools,
        frame: &Frame<'_>,
        picture: &Picture,
    ) -> Result<()> {
        let (context, pools) = (recorder.context, || frame.all_pools().filter(|pool| has_billboards(pool)));
        for (atlas, blend) in self.atlases.iter_mut().zip([Blend::Add, Blend::Alpha]) {
            let bursts = pools().flat_map(Pool::living).filter(|burst| burst.blend == blend);
            self.wanted.extend(bursts.filter_map(SheetKey::of).map(|(key, texture)| (key, texture.clone())));
            let updated = atlas.update(pass, recorder, hosts, &self.wanted);
            self.wanted.clear();
            updated?;
        }
        let loading = &mut Loading {
            pass,
            picture,
            palette: frame.palette,
            device_pools,
            atlases: &self.atlases,
            sorter: &mut self.sorter,
            indices: &mut self.indices,
            budget: MAX_PIXELS / self.shown.len() as f32,
        };
        for pool in pools() {
            let entry = self.pools.entry(pool.id).or_insert_with(|| PoolBillboards::new(context, pool));
            entry.last_frame = self.frames;
            entry.load(recorder, pool, loading);
        }
        for output in [Output::Light, Output::Emission] {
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
        let textures = [self.atlases[output.blend() as usize].texture.as_ref(), lighting];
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
        let shows = |needs: Needs| match output {
            Output::Light | Output::Color | Output::ByteColor => true,
            Output::ColorAndOwn => needs.glows || needs.has_unlit,
            Output::Emission => needs.glows,
        };
        self.shown().filter_map(|pool| pool.needs(depth, output.blend())).any(shows)
    }

    /// Whether all the matter at this depth is plain textures.
    pub fn is_plain(&self, depth: Depth) -> bool {
        self.shown().filter_map(|pool| pool.needs(depth, Blend::Alpha)).all(|needs| !needs.has_figures)
    }

    /// Draws those at one depth. A later pool covers an earlier one.
    pub fn draw(
        &self,
        context: &Context,
        render: &mut wgpu::RenderPass<'_>,
        pass: &BillboardPass,
        depth: Depth,
        output: Output,
    ) {
        for pool in self.shown() {
            render.set_bind_group(1, self.shared[output as usize].last(), &[]);
            pool.draw(context, render, pass, &self.indices, depth, output);
        }
    }

    /// The billboards that the last frame had no room for.
    pub fn left_out(&self) -> u64 {
        self.shown().map(PoolBillboards::left_out).sum()
    }

    fn shown(&self) -> impl Iterator<Item = &PoolBillboards> {
        self.shown.iter().filter_map(|id| self.pools.get(id))
    }
}

fn has_billboards(pool: &Pool) -> bool {
    pool.lease.is_held() && pool.living().any(Burst::is_billboard)
}
