//! Draws one picture with no window.

use std::path::Path;
use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::asset::LoadState;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_emberlight::prelude::*;

const FRAMES_A_SECOND: u32 = 30;
/// Bevy lays out its UI and compiles its pipelines in the first frames that it draws.
const WARM_UP_FRAMES: u32 = 3;

#[derive(Resource)]
struct Captured(Image);

pub fn plugins() -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>()
}

pub fn save(mut app: App, seconds: u16, path: &Path) -> Result {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.finish();
    app.cleanup();
    play(&mut app, 1)?;
    while is_loading(app.world_mut())? {
        play(&mut app, 1)?;
    }

    // The camera has no target yet, so these frames are quick.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FRAMES_A_SECOND));
    play(&mut app, u32::from(seconds) * FRAMES_A_SECOND)?;
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));

    let world = app.world_mut();
    let target = world.add_asset(Image::new_target_texture(1280, 720, TextureFormat::Rgba8UnormSrgb, None));
    *world.query::<&mut RenderTarget>().single_mut(world)? = target.clone().into();
    play(&mut app, WARM_UP_FRAMES)?;
    app.world_mut().spawn(Screenshot::image(target)).observe(keep);
    loop {
        play(&mut app, 1)?;
        if let Some(Captured(image)) = app.world_mut().remove_resource() {
            return Ok(image.try_into_dynamic()?.to_rgb8().save(path)?);
        }
    }
}

fn play(app: &mut App, frames: u32) -> Result {
    (0..frames).for_each(|_| app.update());
    app.should_exit().map_or(Ok(()), |_| Err("Bevy has stopped drawing".into()))
}

fn is_loading(world: &mut World) -> Result<bool> {
    let mut is_loading = false;
    for effect in world.query::<&ParticleEffect>().iter(world) {
        match world.resource::<AssetServer>().load_state(&effect.effect) {
            LoadState::Failed(cause) => return Err(cause.to_string().into()),
            state => is_loading |= !state.is_loaded(),
        }
    }
    Ok(is_loading)
}

fn keep(captured: On<ScreenshotCaptured>, mut commands: Commands) {
    commands.insert_resource(Captured(captured.image.clone()));
}
