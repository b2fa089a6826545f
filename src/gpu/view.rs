//! One picture: its buffers, and the order of its passes.

use glam::{UVec2, Vec4};

use super::additive::Sources;
use super::art::Art;
use super::blended::{Backdrop, Billboards, Matter, MatterInputs, Surface};
use super::device::{Context, Recorder};
use super::distortion::Distortion;
use super::glow::{Givers, Glow, GlowTargets};
use super::lighting::{LightField, LightingInputs, Relief, Resolve, Spilling};
use super::margin::Margin;
use super::post::{BackdropLayer, BloomLayer, Composite, Layers, PixelPass, Pixels, Pyramid, Shading};
use super::renderer::Renderer;
use super::sim::Simulation;
use super::surroundings::Surroundings;
use super::target::{Drawing, Target};
use super::vortex::Vortices;
use super::wgpu;
use crate::art::ArtStats;
use crate::camera::Picture;
use crate::color::Color;
use crate::effect::Depth;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::light::{Bloom, LeftOut, Lighting, PixelMode};
use crate::revision::Revision;

/// What every step of a picture is drawn from. The settings are those of the frame, within their limits.
#[derive(Clone, Copy)]
struct Shot<'a> {
    frame: &'a Frame<'a>,
    picture: &'a Picture,
    lighting: Option<&'a Lighting>,
    bloom: &'a Bloom,
    /// Where the picture goes in the clip space of the host's pass.
    corners: Vec4,
    /// In this, `picture` is of logical pixels.
    pixel_mode: Option<&'a PixelMode>,
}

/// All of a picture that takes light, but for its matter.
struct ArtLayers {
    background: Color,
    backdrop: Option<BackdropLayer>,
    /// By [`Depth`].
    surfaces: [Surface; 3],
    relief: Relief,
}

impl ArtLayers {
    fn is_empty(&self) -> bool {
        self.background.a == 0 && self.backdrop.is_none() && self.surfaces.iter().all(|it| it.color.is_none())
    }
}

/// A picture's light, what of it falls on the art, and its halo.
struct Lights {
    glow: Glow,
    shading: Option<Shading>,
    bloom: Option<BloomLayer>,
}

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
    backdrop: Backdrop,
    art: Art,
    sources: Sources,
    billboards: Billboards,
    vortices: Vortices,
    distortion: Distortion,
    glow: GlowTargets,
    surroundings: Surroundings,
    /// By [`Depth`].
    matter: [Matter; 3],
    light_field: LightField,
    resolve: Resolve,
    pyramid: Pyramid,
    composite: Composite,
    pixels: Option<Pixels>,
    /// But for the marks, which `sources`, `billboards` and `vortices` count.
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
        target.attachments(context)?;
        Ok(Self {
            renderer: renderer.id,
            target,
            size: size.into().into(),
            simulation: Simulation::default(),
            backdrop: Backdrop::default(),
            art: Art::new(context),
            sources: Sources::new(context),
            billboards: Billboards::new(context),
            vortices: Vortices::new(),
            distortion: Distortion::default(),
            glow: GlowTargets::default(),
            surroundings: Surroundings::default(),
            matter: Default::default(),
            light_field: LightField::new(context),
            resolve: Resolve::new(&renderer.lighting.resolve),
            pyramid: Pyramid::default(),
            composite: Composite::new(context),
            pixels: None,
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
    /// [`Error::Unsupported`] may mean that the device refused a pipeline, so drop the encoder after it.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame<'_>,
    ) -> Result<()> {
        self.hide();
        self.passes.clear();
        self.left_out = LeftOut::default();
        self.check(renderer)?;
        renderer.images.hosts.sweep();
        let settings = frame.settings()?;
        self.left_out.invalid = frame.count_invalid();
        let picture = (self.size.min_element() > 0).then(|| settings.camera.fit(self.size));
        let pixel_mode = settings.pixel_mode.as_deref();
        let drawn = picture.map(|picture| if pixel_mode.is_some() { picture.logical() } else { picture });
        drawn.map_or(Ok(()), |picture| renderer.context.check_texture("size", picture.size))?;

        let (mut passes, timestamps) = (std::mem::take(&mut self.passes), self.timestamps.clone());
        let context = &renderer.context.clone();
        let recorder =
            &mut Recorder { context, encoder, passes: &mut passes, timestamps: timestamps.as_ref() };
        let lighting = settings.lighting.as_ref().filter(|_| !self.target.light_only);
        let shot = drawn.as_ref().zip(picture).map(|(picture, placed)| Shot {
            frame,
            picture,
            lighting,
            bloom: &settings.bloom,
            corners: placed.corners_in(self.size),
            pixel_mode,
        });
        let result = (self.simulation.run(renderer.simulate.as_ref(), recorder, &mut renderer.pools, frame))
            .and_then(|()| shot.map_or(Ok(()), |shot| self.draw(renderer, recorder, shot)));
        self.passes = passes;
        context.compiler.check().inspect_err(|_| self.hide()).and(result)
    }

    pub(super) fn target(&self) -> &Target {
        &self.target
    }

    pub(super) fn hide(&mut self) {
        self.composite.hide();
        self.resolve.hide();
        self.pixels.iter_mut().for_each(Pixels::hide);
    }

    fn check(&self, renderer: &Renderer) -> Result<()> {
        if self.renderer != renderer.id {
            return Err(Error::invalid("renderer", "is not the one that this view was made with"));
        }
        renderer.context.check_alive()
    }

    fn draw(&mut self, renderer: &mut Renderer, recorder: &mut Recorder<'_>, shot: Shot<'_>) -> Result<()> {
        let (context, size) = (recorder.context, shot.picture.size);
        let art = self.draw_art(renderer, recorder, shot)?;
        let margin = self.find_margin(renderer, context, shot);
        let has_billboards = self.load_sources(renderer, recorder, shot, margin.as_ref())?;
        // A host's own picture is not ours to bend, and light alone would slide over it.
        let distortion = (!self.target.light_only)
            .then(|| self.distortion.draw(renderer, recorder, &self.billboards, &self.vortices, size))
            .flatten();
        let Lights { glow, shading, bloom } = self.draw_lights(
            renderer,
            recorder,
            shot,
            margin.as_ref(),
            art.relief.has_slopes(),
            distortion.is_some(),
        )?;

        if let Some(shading) = &shading {
            self.left_out = LeftOut { invalid: self.left_out.invalid, ..self.light_field.left_out() };
            self.resolve.show(shading, &art.relief, shot.picture, shot.corners);
        }
        let relief = (!art.is_empty()).then(|| self.resolve.draw_relief(recorder, size)).flatten();
        let mut surfaces = art.surfaces;
        if has_billboards && !self.target.light_only {
            let needs_cover = glow.emission.is_some() || relief.is_some();
            self.draw_matter(renderer, recorder, size, shading.as_ref(), needs_cover, &mut surfaces);
        }

        let layers = Layers {
            background: art.background,
            backdrop: art.backdrop,
            distortion,
            light: glow.marks.unwrap_or_else(|| renderer.additive.light_layouts.darkness()),
            bloom,
            colors: surfaces.each_ref().map(|surface| surface.color.as_ref()),
            own: [surfaces[0].own.as_ref(), surfaces[1].own.as_ref()],
            spans: surfaces.each_ref().map(|surface| surface.span),
            blended_light: glow.blended.each_ref().map(|light| light.as_ref().map(|(texture, _)| texture)),
            shading,
            relief,
            emission: glow.emission,
            has_vortices: !self.vortices.is_empty(),
        };
        self.show(renderer, recorder, shot, layers);
        Ok(())
    }

    /// Makes the layers ready for the host's pass. In pixel mode they are put together before it.
    fn show(
        &mut self,
        renderer: &mut Renderer,
        recorder: &mut Recorder<'_>,
        shot: Shot<'_>,
        layers: Layers<'_>,
    ) {
        let (context, Shot { picture, corners, .. }) = (recorder.context, shot);
        let (target, in_target) = match shot.pixel_mode {
            None => (self.target, corners),
            Some(_) => (PixelPass::canvas(), picture.corners_in(picture.size)),
        };
        self.composite.show(recorder, &mut renderer.composite, picture, (&target, in_target), layers);
        if let Some(mode) = shot.pixel_mode {
            let pixels = self.pixels.get_or_insert_with(|| Pixels::new(context));
            pixels.show(
                &mut renderer.pixel,
                recorder,
                &self.composite,
                mode,
                picture,
                (&self.target, corners),
            );
        }
    }

    fn draw_art(
        &mut self,
        renderer: &mut Renderer,
        recorder: &mut Recorder<'_>,
        shot: Shot<'_>,
    ) -> Result<ArtLayers> {
        let (Shot { frame, picture, .. }, size) = (shot, shot.picture.size);
        if self.target.light_only {
            let (backdrop, surfaces, relief) = Default::default();
            return Ok(ArtLayers { background: Color::TRANSPARENT, backdrop, surfaces, relief });
        }
        self.art.update(recorder.context, &mut renderer.art, frame, picture)?;
        let (mut colors, spans) = (self.art.draw(&renderer.art, recorder), self.art.spans);
        let mut surfaces =
            std::array::from_fn(|i| Surface { color: colors[i].take(), own: None, span: spans[i] });
        if shot.lighting.is_some() {
            let unlit = self.art.draw_unlit(&renderer.art, recorder);
            surfaces.iter_mut().zip(unlit).for_each(|(surface, unlit)| surface.own = unlit);
        }
        let backdrop =
            frame.backdrop.map(|image| self.backdrop.draw(recorder, &renderer.images, image, size));
        let backdrop = backdrop.transpose()?;
        let relief = shot.lighting.map(|it| self.draw_surfaces(renderer, recorder, frame, size, it.relief));
        let relief = relief.transpose()?.unwrap_or_default();
        Ok(ArtLayers { background: frame.background, backdrop, surfaces, relief })
    }

    /// The normals of the art and of what is behind it.
    fn draw_surfaces(
        &mut self,
        renderer: &Renderer,
        recorder: &mut Recorder<'_>,
        frame: &Frame<'_>,
        size: UVec2,
        strength: f32,
    ) -> Result<Relief> {
        let normals = (frame.normals.filter(|_| strength > 0.0))
            .map(|normals| self.backdrop.normals(recorder.context, &renderer.images, normals))
            .transpose()?;
        let has_slopes = normals.is_some() || strength > 0.0 && self.art.has_normals();
        // Flat art is drawn too, as it covers the normals behind it.
        let surface = has_slopes.then(|| self.art.draw_surface(&renderer.art, recorder, size)).flatten();
        Ok(Relief { surface, normals, strength })
    }

    /// `None` if nothing spills from outside the picture.
    fn find_margin(&mut self, renderer: &mut Renderer, context: &Context, shot: Shot<'_>) -> Option<Margin> {
        let mut margin = Margin::new(shot.picture, shot.lighting?)?;
        self.surroundings.find_art(context, renderer, shot.frame, &mut margin);
        Some(margin)
    }

    /// Uploads the vortices, marks, billboards and strokes. Returns false if there is no billboard and no stroke.
    fn load_sources(
        &mut self,
        renderer: &Renderer,
        recorder: &mut Recorder<'_>,
        Shot { frame, picture, .. }: Shot<'_>,
        margin: Option<&Margin>,
    ) -> Result<bool> {
        let (context, Renderer { additive, images, pools, .. }) = (recorder.context, renderer);
        self.vortices.find(frame, picture, margin);
        if !self.vortices.is_empty() || self.vortices.meet_margin() {
            self.vortices.upload(context, &renderer.vortices);
        }
        self.sources.update(context, &additive.source_layouts, pools, frame, picture, margin)?;
        let has_billboards = self.billboards.find(frame);
        if has_billboards {
            self.billboards.update(
                renderer.billboards(),
                recorder,
                images,
                pools,
                frame,
                (picture, margin),
            )?;
        }
        Ok(has_billboards)
    }

    /// Only the world's light falls on the art, so the lighting is worked out before the screen's is added.
    fn draw_lights(
        &mut self,
        renderer: &Renderer,
        recorder: &mut Recorder<'_>,
        Shot { frame, picture, lighting, bloom, .. }: Shot<'_>,
        margin: Option<&Margin>,
        needs_directions: bool,
        is_distorted: bool,
    ) -> Result<Lights> {
        let givers = &mut Givers {
            renderer,
            sources: &self.sources,
            billboards: &self.billboards,
            vortices: &self.vortices,
            art: &mut self.art,
            target: self.target,
            has_lighting: lighting.is_some(),
            is_distorted,
            size: picture.size,
        };
        let mut glow = self.glow.draw_world(recorder, givers)?;
        let around = margin.map(|margin| self.surroundings.draw(recorder, givers, margin)).transpose()?;
        let shading = lighting.map(|lighting| {
            let low_res = (lighting.spill > 0.0).then(|| self.glow.downsample(recorder, givers, &mut glow));
            let spilling = Spilling { picture: low_res.unwrap_or_default(), around };
            let inputs =
                LightingInputs { frame, lighting, picture, images: &renderer.images, needs_directions };
            self.light_field.draw(&renderer.lighting, recorder, inputs, &spilling)
        });
        let shading = shading.transpose()?;
        self.glow.add_screen(recorder, givers, &mut glow)?;
        let bloom = (bloom.intensity > 0.0).then(|| {
            let low_res = self.glow.downsample(recorder, givers, &mut glow);
            let sum = self.light_field.glow(&renderer.lighting, recorder, &low_res)?;
            Some(self.pyramid.run(
                &renderer.bloom,
                recorder,
                &sum,
                picture.size.y,
                bloom,
                self.target.faintest(),
            ))
        });
        Ok(Lights { glow, shading, bloom: bloom.flatten() })
    }

    /// Blends the matter of each depth over its surface.
    fn draw_matter(
        &mut self,
        renderer: &Renderer,
        recorder: &mut Recorder<'_>,
        size: UVec2,
        shading: Option<&Shading>,
        needs_cover: bool,
        surfaces: &mut [Surface; 3],
    ) {
        let (pass, has_lighting) = (renderer.billboards(), shading.is_some());
        self.billboards.set_shading(recorder.context, pass, shading);
        let inputs = MatterInputs { pass, billboards: &self.billboards, size, has_lighting, needs_cover };
        for ((matter, depth), surface) in self.matter.iter_mut().zip(Depth::ALL).zip(surfaces) {
            matter.draw(recorder, inputs, depth, surface);
        }
    }

    /// Multiplies what the pass already holds by the lighting of the frame last prepared, over the same viewport as
    /// [`render`](Self::render). Call it after your own picture, and before `render` adds the light.
    ///
    /// It draws nothing for a frame without [lighting](Frame::with_lighting), for a target that is
    /// [light only](Target::with_light_only), or in a format that cannot blend. A float format takes any factor.
    /// Others hold each channel's to 1 more than the weakest channel's, and to 2.
    pub fn render_lighting(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.resolve.multiply(pass, self.target);
    }

    /// Records a pass that draws the lighting of the frame last prepared, and returns its texture, for your own shaders.
    ///
    /// That has the view's size and the format `Rgba16Float`. Its RGB is the factor on a pixel's linear colour, and is 1 where
    /// [`render_lighting`](Self::render_lighting) would leave the pixel alone. It stays the same texture until the view is resized.
    pub fn lighting_texture(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<wgpu::TextureView> {
        let (context, size) = (&renderer.context, self.size.max(UVec2::ONE));
        self.check(renderer).and(context.check_texture("size", size))?;
        let recorder = &mut Recorder { context, encoder, passes: &mut self.passes, timestamps: None };
        let texture = self.resolve.draw_texture(recorder, size);
        context.compiler.check().map(|()| texture)
    }

    /// Draws the frame last prepared over the pass's viewport, with premultiplied alpha. It leaves
    /// its own pipeline and bind groups set. Before any `prepare`, it draws nothing.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        match self.pixels.as_ref().filter(|pixels| pixels.is_shown()) {
            Some(pixels) => pixels.draw(pass),
            None => self.composite.draw(pass),
        }
    }

    /// The names of the passes that the last `prepare` recorded, and then any `lighting_texture`, in order.
    pub fn passes(&self) -> &[&'static str] {
        &self.passes
    }

    /// The draw calls and uploads that the art of the last picture took.
    pub fn art_stats(&self) -> ArtStats {
        self.art.stats
    }

    /// What the last picture lacks of its frame, because it was nonsense or past a frame's limits.
    pub fn left_out(&self) -> LeftOut {
        let marks = if self.composite.is_shown() {
            self.sources.left_out() + self.billboards.left_out() + self.vortices.left_out
        } else {
            0
        };
        LeftOut { marks, ..self.left_out }
    }

    /// Makes pass `i`, counted from 1, write timestamps `2i` and `2i + 1` of this set, as it begins and ends.
    #[allow(dead_code, reason = "only `app` calls it, on one wgpu major")]
    pub(crate) fn set_timestamps(&mut self, queries: Option<wgpu::QuerySet>) {
        self.timestamps = queries;
    }
}
