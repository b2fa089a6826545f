//! Draws the planned art into one texture for each depth: `art/art.wgsl`.

use glam::{UVec2, Vec4};

use super::device::{CLEAR, Context, LIGHT_FORMAT, Memo, Recorder, Uniform, texture_binding};
use super::grid::Grid;
use super::pipelines::{ArtPass, COLOR_FORMAT, Pipelines};
use super::plan::{Batch, Plan};
use super::{items, wgpu};
use crate::art::{ArtStats, Depth};
use crate::camera::{Picture, Space};
use crate::error::Result;
use crate::frame::Frame;
use crate::shaders::{GridUniform, Instance};

/// A depth goes back to the logical size after this many frames in phase. So layers that glide apart do not change
/// textures whenever they meet.
const SETTLING_FRAMES: u32 = 120;

/// A size at which art is drawn, with its grids and the tables.
#[derive(Debug)]
struct Resolution {
    size: UVec2,
    grids: Uniform<[GridUniform; 2]>,
    group: Memo<wgpu::TextureView, wgpu::BindGroup>,
}

impl Resolution {
    fn new(context: &Context) -> Self {
        Self { size: UVec2::ONE, grids: Uniform::new(context, "art grids"), group: Memo::default() }
    }
}

/// One view's art. Whatever can change is uploaded by view, so views in one submit do not collide.
#[derive(Debug)]
pub(crate) struct Art {
    plan: Plan,
    device: Resolution,
    /// By [`Depth`], for those that have a span.
    coarse: [Resolution; 3],
    /// For each depth that has a texel to a logical pixel, the part of the picture that its texture covers: the top
    /// left and the size, in device pixels. That is the same picture from a fraction of the fragments.
    pub spans: [Option<Vec4>; 3],
    /// The frames for which each depth still keeps to device pixels.
    unsettled: [u32; 3],
    instances: wgpu::Buffer,
    /// What `instances` holds.
    uploaded: Vec<Instance>,
    colors: [Memo<UVec2, wgpu::TextureView>; 3],
    unlit: [Memo<UVec2, wgpu::TextureView>; 2],
    emission: Memo<UVec2, wgpu::TextureView>,
    surface: Memo<UVec2, wgpu::TextureView>,
    pub stats: ArtStats,
}

impl Art {
    pub fn new(context: &Context) -> Self {
        Self {
            plan: Plan::new(context),
            device: Resolution::new(context),
            coarse: std::array::from_fn(|_| Resolution::new(context)),
            spans: Default::default(),
            unsettled: Default::default(),
            instances: context.buffer("art instances", 0, wgpu::BufferUsages::VERTEX),
            uploaded: Vec::new(),
            colors: Default::default(),
            unlit: Default::default(),
            emission: Memo::default(),
            surface: Memo::default(),
            stats: ArtStats::default(),
        }
    }

    /// Finds what the picture shows of the frame's art, and uploads what the device lacks of it.
    pub fn update(
        &mut self,
        context: &Context,
        pass: &mut ArtPass,
        frame: &Frame<'_>,
        picture: &Picture,
    ) -> Result<()> {
        self.update_around(context, pass, frame, picture, None)
    }

    /// The same for a picture that may be the margin of another, which is `seen`.
    pub fn update_around(
        &mut self,
        context: &Context,
        pass: &mut ArtPass,
        frame: &Frame<'_>,
        picture: &Picture,
        seen: Option<&Picture>,
    ) -> Result<()> {
        (self.stats, self.spans) = Default::default();
        pass.sheets.evict();
        items::fill(&mut self.plan, frame, picture, seen)?;
        if self.plan.batches.is_empty() {
            return Ok(());
        }
        for pixels in self.plan.batches.iter().filter_map(|batch| batch.pixels.as_ref()) {
            self.stats.uploaded_bytes += pass.sheets.upload(context, pixels)?;
        }
        let tables = self.plan.tables.upload(context, &mut self.stats.uploaded_bytes).clone();
        let grids = Grid::both(picture);
        let set = |resolution: &mut Resolution, size, uniforms| {
            let Resolution { grids, group, .. } = resolution;
            grids.write(context, &uniforms);
            group.get(tables.clone(), |tables| {
                context.bind(&pass.layout, &[grids.binding(), texture_binding(tables)])
            });
            resolution.size = size;
        };
        set(&mut self.device, picture.size, grids.map(|grid| grid.uniform));
        for depth in Depth::ALL.into_iter().filter(|&depth| self.plan.at(depth).next().is_some()) {
            let (phase, unsettled) = (self.plan.phase(depth), &mut self.unsettled[depth as usize]);
            *unsettled = if phase.is_some() { unsettled.saturating_sub(1) } else { SETTLING_FRAMES };
            let Some(phase) = phase.filter(|_| *unsettled == 0) else { continue };
            // Between whole pixels, the camera sees a part of one more.
            let texels = picture.camera.size + 1;
            set(&mut self.coarse[depth as usize], texels, grids.map(|grid| grid.coarse(phase, texels)));
            self.spans[depth as usize] =
                Some(Vec4::from((-phase.as_vec2(), texels.as_vec2() * picture.scale as f32)));
        }
        if self.plan.instances != self.uploaded {
            std::mem::swap(&mut self.plan.instances, &mut self.uploaded);
            context.write_growing(&mut self.instances, "art instances", &self.uploaded);
            self.stats.uploaded_bytes += size_of_val(&self.uploaded[..]);
        }
        Ok(())
    }

    /// Draws the back, the front and the overlay as premultiplied sRGB values. An empty one is `None`.
    pub fn draw(&mut self, pass: &ArtPass, recorder: &mut Recorder<'_>) -> [Option<wgpu::TextureView>; 3] {
        let context = recorder.context;
        let depths =
            [(Depth::Back, "art back"), (Depth::Front, "art front"), (Depth::Overlay, "art overlay")];
        depths.map(|(depth, name)| {
            self.plan.at(depth).next()?;
            let make = |&size: &UVec2| context.attachment(name, size, COLOR_FORMAT);
            let texels = self.resolution(depth).size;
            let target = self.colors[depth as usize].get(texels, make).clone();
            self.draw_depth(&mut recorder.render(name, [&target], CLEAR), &pass.color, pass, depth);
            Some(target)
        })
    }

    /// Draws the part of each depth's colour that is unlit, after [`draw`](Self::draw) and at the same size, with no
    /// alpha. `None` for a depth that has none, and for the overlay, which takes no light.
    pub fn draw_unlit(
        &mut self,
        pass: &ArtPass,
        recorder: &mut Recorder<'_>,
    ) -> [Option<wgpu::TextureView>; 3] {
        let context = recorder.context;
        Depth::ALL.map(|depth| {
            self.plan.at(depth).find(|batch| batch.has_unlit && depth != Depth::Overlay)?;
            let make = |&size: &UVec2| context.attachment("art unlit", size, COLOR_FORMAT);
            let texels = self.resolution(depth).size;
            let target = self.unlit[depth as usize].get(texels, make).clone();
            let render = &mut recorder.render("art unlit", [&target], CLEAR);
            self.draw_depth(render, &pass.unlit, pass, depth);
            Some(target)
        })
    }

    fn resolution(&self, depth: Depth) -> &Resolution {
        if self.spans[depth as usize].is_some() { &self.coarse[depth as usize] } else { &self.device }
    }

    fn draw_depth(
        &mut self,
        render: &mut wgpu::RenderPass<'_>,
        pipelines: &Pipelines,
        pass: &ArtPass,
        depth: Depth,
    ) {
        render.set_bind_group(0, self.resolution(depth).group.last(), &[]);
        for batch in self.plan.at(depth) {
            self.record(render, pipelines, pass, batch);
            self.stats.draw_calls += 1;
        }
    }

    /// Draws the linear light that the emissive slots and flashes of the back and the front give off, less
    /// what other art covers. For the world, art in screen space only covers; for the screen, all art glows.
    /// `None` if that space has no flash, and no palette with such a slot.
    pub fn draw_emission(
        &mut self,
        pass: &ArtPass,
        recorder: &mut Recorder<'_>,
        size: UVec2,
        space: Space,
    ) -> Option<wgpu::TextureView> {
        let (context, on_screen) = (recorder.context, space == Space::Screen);
        self.plan.in_scene().find(|batch| batch.glows && batch.glows_on_screen == on_screen)?;
        let target =
            self.emission.get(size, |&size| context.attachment("art emission", size, LIGHT_FORMAT)).clone();
        let mut render = recorder.render("art emission", [&target], CLEAR);
        render.set_bind_group(0, self.device.group.last(), &[]);
        for batch in self.plan.in_scene().skip_while(|batch| !batch.glows) {
            let is_out = batch.glows_on_screen && !on_screen;
            render.set_blend_constant(if is_out { wgpu::Color::BLACK } else { wgpu::Color::WHITE });
            self.record(&mut render, &pass.emission, pass, batch);
            self.stats.draw_calls += 1;
        }
        Some(target)
    }

    /// Whether any of the back and the front that shows has a normal map.
    pub fn has_normals(&self) -> bool {
        self.plan.in_scene().filter_map(|batch| batch.pixels.as_ref()).any(|pixels| pixels.normals.is_some())
    }

    /// Draws the normals of the back and the front, premultiplied: their x and y along the picture's axes, each as
    /// (128 + 127 n) / 255. `None` if there is no such art.
    pub fn draw_surface(
        &mut self,
        pass: &ArtPass,
        recorder: &mut Recorder<'_>,
        size: UVec2,
    ) -> Option<wgpu::TextureView> {
        let context = recorder.context;
        self.plan.in_scene().next()?;
        let target =
            self.surface.get(size, |&size| context.attachment("art surface", size, COLOR_FORMAT)).clone();
        let mut render = recorder.render("art surface", [&target], CLEAR);
        render.set_bind_group(0, self.device.group.last(), &[]);
        for batch in self.plan.in_scene() {
            self.record(&mut render, &pass.surface, pass, batch);
            self.stats.draw_calls += 1;
        }
        Some(target)
    }

    fn record(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        pipelines: &Pipelines,
        pass: &ArtPass,
        batch: &Batch,
    ) {
        render.set_pipeline(&pipelines[batch.kind as usize]);
        render.set_bind_group(1, pass.sheets.group(batch.pixels.as_ref()), &[]);
        // WebGL2 cannot start a draw at any instance but 0.
        let start = (batch.instances.start * size_of::<Instance>()) as u64;
        render.set_vertex_buffer(0, self.instances.slice(start..));
        render.draw(0..4, 0..batch.instances.len() as u32);
    }
}
