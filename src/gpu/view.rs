//! One picture: its buffers, and the order of its passes.

use std::collections::hash_map::Entry;

use glam::UVec2;

use super::additive::{Light, LightBuffer, Sources};
use super::art::Art;
use super::device::{Memo, Recorder, attempt};
use super::lighting::{LightField, LowResInputs};
use super::post::{Composite, CompositePass, Downsampler, Layers, Pyramid};
use super::renderer::Renderer;
use super::sim::Simulation;
use super::target::{Drawing, Target};
use super::wgpu;
use crate::art::ArtStats;
use crate::camera::Picture;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::frame::{Frame, Settings};
use crate::light::LeftOut;
use crate::revision::Revision;

/// Draws frames to one target, in two calls: [`prepare`](Self::prepare) on an encoder, and then
/// [`render`](Self::render) in a pass.
///
/// Prepare a view once between submits. For two pictures in one submit, use two views. An encoder
/// may be dropped instead of submitted: the next `prepare` makes up for it. Its uploads still wait in
/// the queue for a submit, so do not drop one every frame.
///
/// ```
/// # use wgpu_30 as wgpu;
/// use emberlight::{Camera, Frame, Pool, Renderer, View, presets};
///
/// # let instance = wgpu::Instance::default();
/// # let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
/// # let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
/// # let format = wgpu::TextureFormat::Bgra8UnormSrgb;
/// # let texture = device.create_texture(&wgpu::TextureDescriptor {
/// #     label: None,
/// #     size: wgpu::Extent3d { width: 1280, height: 720, depth_or_array_layers: 1 },
/// #     mip_level_count: 1,
/// #     sample_count: 1,
/// #     dimension: wgpu::TextureDimension::D2,
/// #     format,
/// #     usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
/// #     view_formats: &[],
/// # });
/// # let view = &texture.create_view(&Default::default());
/// # let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
/// # let your_pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
/// let mut renderer = Renderer::new(&device, &queue)?;
/// let mut view = View::new(&mut renderer, format, [1280, 720])?;
/// let mut pool = Pool::default();
/// pool.play(&presets::EXPLOSION, [160.0, 90.0]);
///
/// // Every frame:
/// pool.step(1.0);
/// let frame = Frame::new(Camera::new([320, 180])).particles(&pool);
/// let mut encoder = device.create_command_encoder(&Default::default());
/// view.prepare(&mut renderer, &mut encoder, &frame)?;
/// let mut pass = encoder.begin_render_pass(&your_pass);
/// view.render(&mut pass);
/// drop(pass);
/// queue.submit([encoder.finish()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct View {
    renderer: Revision,
    target: Target,
    size: UVec2,
    simulation: Simulation,
    art: Art,
    sources: Sources,
    light: LightBuffer,
    low_res_light: Downsampler,
    /// The art's emission, bound as light.
    emission: Memo<wgpu::TextureView, Light>,
    low_res_emission: Downsampler,
    light_field: LightField,
    pyramid: Pyramid,
    composite: Composite,
    left_out: LeftOut,
    passes: Vec<&'static str>,
    timestamps: Option<wgpu::QuerySet>,
}

impl View {
    /// A view of `size` device pixels, for passes like `target`.
    pub fn new(
        renderer: &mut Renderer,
        target: impl Into<Target>,
        size: impl Into<[u32; 2]>,
    ) -> Result<Self> {
        let (target, context) = (target.into(), &renderer.context);
        context.check_alive()?;
        target.validate(context.device.features())?;
        if target.drawing == Drawing::Compute && !context.computes() {
            return Err(Error::Unsupported("drawing by compute needs a device with compute shaders".into()));
        }
        if let Entry::Vacant(entry) = renderer.composites.entry(target) {
            let pass = attempt(&context.device, || {
                CompositePass::new(context, &renderer.additive.light_layouts, &target)
            });
            entry.insert(pass.map_err(|cause| target.refused(&cause))?);
        }
        Ok(Self {
            renderer: renderer.id,
            target,
            size: size.into().into(),
            simulation: Simulation::default(),
            art: Art::new(context),
            sources: Sources::new(context),
            light: LightBuffer::default(),
            low_res_light: Downsampler::default(),
            emission: Memo::default(),
            low_res_emission: Downsampler::default(),
            light_field: LightField::new(context),
            pyramid: Pyramid::default(),
            composite: Composite::new(context),
            left_out: LeftOut::default(),
            passes: Vec::new(),
            timestamps: None,
        })
    }

    /// Sets the size in device pixels: that of the target, or of the viewport that it is rendered
    /// in. At 0 nothing is drawn, and compute pools are still simulated.
    pub fn resize(&mut self, size: impl Into<[u32; 2]>) {
        self.size = size.into().into();
    }

    /// The size in device pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// Records all the work that comes before the host's pass. After an error, `render` draws nothing.
    ///
    /// After [`Error::DeviceLost`], request a new device, and make a new renderer and new views.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
    ) -> Result<()> {
        self.composite.hide();
        self.passes.clear();
        self.left_out = LeftOut::default();
        if self.renderer != renderer.id {
            return Err(Error::invalid("renderer", "is not the one that this view was made with"));
        }
        renderer.context.check_alive()?;
        let settings = frame.settings()?;
        self.left_out.invalid = frame.count_invalid();
        let picture = (self.size.min_element() > 0).then(|| settings.camera.fit(self.size));
        picture.map_or(Ok(()), |picture| renderer.context.check_texture("size", picture.size))?;

        let (mut passes, timestamps) = (std::mem::take(&mut self.passes), self.timestamps.clone());
        let context = &renderer.context.clone();
        let recorder =
            &mut Recorder { context, encoder, passes: &mut passes, timestamps: timestamps.as_ref() };
        let result = (self.simulation.run(renderer.simulate.as_ref(), recorder, &mut renderer.pools, frame))
            .and_then(|()| {
                picture.map_or(Ok(()), |picture| self.draw(renderer, recorder, frame, &settings, &picture))
            });
        self.passes = passes;
        result
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        recorder: &mut Recorder<'_>,
        frame: &Frame<'_>,
        settings: &Settings,
        picture: &Picture,
    ) -> Result<()> {
        let Renderer { context, art: art_pass, additive, downsample, pools, .. } = renderer;
        let size = picture.size;
        let (background, art, lighting) = if self.target.light_only {
            (Color::TRANSPARENT, Default::default(), None)
        } else {
            self.art.update(context, art_pass, frame, picture)?;
            (frame.background, self.art.draw(art_pass, recorder, size), settings.lighting)
        };
        self.sources.update(context, &additive.source_layouts, pools, frame, picture)?;
        let light = self.light.draw(additive, recorder, &self.sources, size, self.target.drawing)?;
        let emission = lighting.and_then(|_| self.art.draw_emission(art_pass, recorder, size));

        let blooms = settings.bloom.intensity > 0.0;
        let spreads = blooms || lighting.is_some_and(|lighting| lighting.spill > 0.0);
        let low_res = LowResInputs {
            light: (spreads && light.lit).then(|| self.low_res_light.run(downsample, recorder, &light, size)),
            emission: emission.as_ref().filter(|_| spreads).map(|texture| {
                let bind = |texture: &_| additive.light_layouts.of_texture(context, texture);
                self.low_res_emission.run(
                    downsample,
                    recorder,
                    self.emission.get(texture.clone(), bind),
                    size,
                )
            }),
        };
        let shading = lighting
            .map(|lighting| {
                self.light_field.draw(&renderer.lighting, recorder, frame, &lighting, picture, low_res)
            })
            .transpose()?;
        let bloom = (blooms.then(|| self.light_field.glow(&renderer.lighting, recorder, low_res)).flatten())
            .map(|glow| self.pyramid.run(&renderer.bloom, recorder, &glow, size.y, &settings.bloom));

        let layers =
            Layers { background, light, bloom, art: art.each_ref().map(Option::as_ref), shading, emission };
        self.composite.show(context, &renderer.composites[&self.target], picture, self.size, layers);
        Ok(())
    }

    /// Draws the frame last prepared over the pass's viewport, with premultiplied alpha. It leaves
    /// its own pipeline and bind groups set. Before any `prepare`, it draws nothing.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.composite.draw(pass);
    }

    /// The names of the passes that the last `prepare` recorded, in order.
    pub fn passes(&self) -> &[&'static str] {
        &self.passes
    }

    /// The draw calls and uploads that the art of the last picture took.
    pub fn art_stats(&self) -> ArtStats {
        self.art.stats
    }

    /// What the last picture lacks of its frame, because it was nonsense or past a frame's limits.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// Makes pass `i`, counted from 1, write timestamps `2i` and `2i + 1` of this set, as it begins and ends.
    #[allow(dead_code, reason = "only `app` calls it, on one wgpu major")]
    pub(crate) fn set_timestamps(&mut self, queries: Option<wgpu::QuerySet>) {
        self.timestamps = queries;
    }
}
