//! The render world's half. What a camera has drawn becomes the backdrop of a frame, which is drawn in its place.

mod device;
mod extract;
mod imported_texture;
mod lamp_textures;
mod lens;
mod normals;
mod pass;

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
use emberlight::wgpu29::Renderer;

use crate::particles::Simulation;

/// The set in the `Core2d` schedule that lights a camera's picture and draws its effects. It comes after the main pass,
/// and before all post-processing and the UI.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EmberlightSystems;

pub(crate) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .init_resource::<extract::Extracted>()
        .configure_sets(
            Core2d,
            EmberlightSystems.after(Core2dSystems::MainPass).before(Core2dSystems::EarlyPostProcess),
        )
        .add_systems(RenderStartup, start)
        .add_systems(ExtractSchedule, (extract::cameras, extract::things, extract::normal_maps))
        .add_systems(Render, pass::prepare.in_set(RenderSystems::PrepareResources))
        .add_systems(Core2d, pass::draw.in_set(EmberlightSystems));
}

/// This runs again for each new device.
fn start(
    mut commands: Commands,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut simulation: ResMut<Simulation>,
) {
    match Renderer::new(device.wgpu_device(), &queue) {
        Ok(renderer) => {
            simulation.has_compute = renderer.has_compute();
            commands.insert_resource(pass::Painter::new(renderer));
        }
        Err(cause) => {
            error!("Effects and lighting are not drawn: {cause}");
            commands.remove_resource::<pass::Painter>();
        }
    }
}
