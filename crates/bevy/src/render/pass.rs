//! Draws one camera's frame.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use emberlight::wgpu29::{Encoding, Renderer, Target, View};
use emberlight::{Effect, Error, Frame, LeftOut, Result, Simulator};

use super::device::{attachment, set_viewport};
use super::extract::{CameraSettings, Extracted};
use super::imported_texture::{ImportedTexture, Recorder};
use super::lamp_textures::{Images, LampTextures};
use super::lens::Lens;
use super::normals::{Normals, NormalsPass, Sprites};
use crate::particles::Simulation;

/// All that belongs to the device.
#[derive(Resource)]
pub(super) struct Painter {
    renderer: Renderer,
    lamp_textures: LampTextures,
    normals: NormalsPass,
    pictures: EntityHashMap<Picture>,
    /// What was last logged for each camera, so that a lasting fault is logged once.
    faults: EntityHashMap<String>,
}

/// What a camera keeps from frame to frame.
struct Picture {
    target: Target,
    view: View,
    backdrop: ImportedTexture,
    normals: Normals,
    warmed: Vec<Effect>,
}

/// What there is to draw.
#[derive(SystemParam)]
pub(super) struct Drawables<'w> {
    extracted: Res<'w, Extracted>,
    simulation: Res<'w, Simulation>,
    sprites: Sprites<'w>,
}

type CameraView<'a> = (&'a ExtractedCamera, &'a ExtractedView, &'a ViewTarget, &'a ViewDepthTexture);

pub(super) fn prepare(
    mut painter: If<ResMut<Painter>>,
    mut simulation: ResMut<Simulation>,
    extracted: Res<Extracted>,
    images: Images,
) {
    let Painter { renderer, lamp_textures, pictures, faults, .. } = &mut **painter;
    simulation.compiled_pipelines = renderer.compiled_pipelines();
    pictures.retain(|camera, _| extracted.cameras.contains_key(camera));
    faults.retain(|camera, _| extracted.cameras.contains_key(camera));
    let wanted = extracted.groups.iter().flat_map(|group| &group.textured_lamps).map(|&(_, cookie)| cookie);
    lamp_textures.update(renderer, wanted, &images);
}

pub(super) fn draw(
    view: ViewQuery<CameraView>,
    mut painter: If<ResMut<Painter>>,
    drawables: Drawables,
    mut context: RenderContext,
) {
    let (entity, view) = (view.entity(), view.into_inner());
    let Some(settings) = drawables.extracted.cameras.get(&entity) else { return };
    if !drawables.has_work_for(settings) && painter.is_warm(entity, settings) {
        return;
    }
    match painter.draw(entity, view, settings, &drawables, &mut context) {
        Ok(()) => drop(painter.faults.remove(&entity)),
        Err(cause) => {
            if painter.faults.insert(entity, cause.to_string()) != Some(cause.to_string()) {
                let camera = view.1.retained_view_entity.main_entity.id();
                error!("Camera {camera} is drawn without effects and lighting: {cause}");
            }
        }
    }
}

impl Drawables<'_> {
    /// A compute pool may have events to hand over after its last particle has gone.
    fn has_work_for(&self, camera: &CameraSettings) -> bool {
        camera.lighting.is_some()
            || self.extracted.groups_on(&camera.layers).any(|group| !group.portals.is_empty())
            || (self.simulation.pools(&camera.layers))
                .any(|pool| !pool.is_empty() || pool.simulator() == Simulator::Gpu)
    }

    fn frame<'a>(&'a self, lens: Lens, camera: &CameraSettings, textures: &'a LampTextures) -> Frame<'a> {
        let frame = Frame::new(lens.camera).with_seconds(self.extracted.seconds).with_bloom(camera.bloom);
        let mut frame = self.simulation.pools(&camera.layers).fold(frame, Frame::particles);
        frame = camera.lighting.into_iter().fold(frame, Frame::with_lighting);
        frame = self.extracted.solids.iter().fold(frame, Frame::with_solids);
        for group in self.extracted.groups_on(&camera.layers) {
            frame = frame.lamps(&group.lamps).occluders(&group.occluders).portals(&group.portals);
            for &(lamp, cookie) in &group.textured_lamps {
                if let Some(texture) = textures.get(cookie) {
                    frame = frame.textured_lamp(lamp, texture);
                }
            }
        }
        frame
    }
}

impl Picture {
    /// Whether these effects are still to be warmed up.
    fn lacks(&self, effects: &[Effect]) -> bool {
        !effects.is_empty() && effects != self.warmed
    }
}

impl Painter {
    pub fn new(renderer: Renderer) -> Self {
        Self {
            renderer,
            lamp_textures: default(),
            normals: default(),
            pictures: default(),
            faults: default(),
        }
    }

    fn is_warm(&self, camera: Entity, settings: &CameraSettings) -> bool {
        self.pictures
            .get(&camera)
            .map_or(settings.warm_up.is_empty(), |picture| !picture.lacks(&settings.warm_up))
    }

    /// After an error, the camera's own picture is untouched.
    fn draw(
        &mut self,
        entity: Entity,
        (camera, view, main, depth): CameraView,
        settings: &CameraSettings,
        drawables: &Drawables,
        context: &mut RenderContext,
    ) -> Result<()> {
        let viewport = URect::from_corners(view.viewport.xy(), view.viewport.xy() + view.viewport.zw());
        if viewport.is_empty() {
            return Ok(());
        }
        let drawn = main.main_texture();
        if viewport.max.cmpgt(uvec2(drawn.width(), drawn.height())).any() {
            return Err(Error::other("its viewport must lie within its target"));
        }
        let (renderer, lens) = (&mut self.renderer, Lens::of(view)?);
        let (target, backdrop_format) = formats(camera, main.main_texture_format())?;
        if self.pictures.get(&entity).is_none_or(|picture| picture.target != target) {
            let view = View::new(renderer, target, lens.size)?;
            self.pictures.insert(
                entity,
                Picture { target, view, backdrop: default(), normals: default(), warmed: Vec::new() },
            );
        }
        let picture = self.pictures.get_mut(&entity).expect("it has just been made");
        let is_cold = picture.lacks(&settings.warm_up);
        let device = &context.render_device().wgpu_device().clone();
        let recorder = &mut Recorder { renderer, device, encoder: context.command_encoder(), viewport };

        let mut frame = drawables.frame(lens, settings, &self.lamp_textures);
        if settings.lighting.is_some_and(|lighting| lighting.relief() > 0.0)
            && let Some(quads) = drawables.sprites.quads(view, &drawables.extracted.normal_maps)
        {
            frame = frame.with_normals(picture.normals.draw(recorder, &mut self.normals, &quads, depth)?);
        }
        frame = frame.with_backdrop(picture.backdrop.renew(recorder, drawn, backdrop_format)?);
        picture.view.resize(lens.size);
        if is_cold {
            picture.warmed.clone_from(&settings.warm_up);
            // The camera has no pools until an effect plays.
            let pool = drawables.simulation.empty_pool();
            picture.view.warm_up(recorder.renderer, &frame.clone().particles(&pool), &settings.warm_up)?;
        }
        picture.view.prepare(recorder.renderer, recorder.encoder, &frame)?;
        picture.view.render(&mut begin_pass(recorder, main, picture.backdrop.is_copy()));
        warn_of(picture.view.left_out());
        Ok(())
    }
}

/// A picture that is read in place is drawn to Bevy's other main texture. A copy is drawn back, so that the pixels of
/// other cameras stay as they are.
fn begin_pass<'a>(recorder: &'a mut Recorder, target: &ViewTarget, is_copy: bool) -> wgpu::RenderPass<'a> {
    let color = if is_copy {
        attachment(target.main_texture_view(), wgpu::LoadOp::Load)
    } else {
        attachment(target.post_process_write().destination, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))
    };
    let mut pass = recorder.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("emberlight"),
        color_attachments: &[Some(color)],
        ..default()
    });
    set_viewport(&mut pass, recorder.viewport);
    pass
}

fn warn_of(left_out: LeftOut) {
    if left_out.invalid > 0 {
        warn_once!("A `Lamp2d`, `Occluder2d` or `Portal2d` is left out: a value is NaN or out of range");
    }
    if left_out.lamps > 0 || left_out.occluders > 0 || left_out.marks > 0 {
        warn_once!("Some lamps, occluders or particles are left out: there are too many for one picture");
    }
}

/// What a camera's main texture is as a target, and the format in which it reads as linear light.
fn formats(camera: &ExtractedCamera, format: wgpu::TextureFormat) -> Result<(Target, wgpu::TextureFormat)> {
    let (encoding, readable) =
        match (camera.compositing_space.unwrap_or(CompositingSpace::Linear), camera.hdr) {
            (CompositingSpace::Linear, true) => (Encoding::Hdr, format),
            (CompositingSpace::Linear, false) if format.is_srgb() => (Encoding::Srgb, format),
            (CompositingSpace::Linear, false) => (Encoding::Linear, format),
            (CompositingSpace::Srgb, false) => (Encoding::Srgb, format.add_srgb_suffix()),
            _ => {
                return Err(Error::other("its `CompositingSpace` must be `Linear`, or `Srgb` without `Hdr`"));
            }
        };
    Ok((Target::new(format).with_encoding(encoding).with_blending(false), readable))
}
