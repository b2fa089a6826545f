//! Effects as entities.
//!
//! With pipelined rendering, one frame is drawn while the next is updated. So the pools belong to the render world,
//! and are stepped during extraction, when neither world is running. They are never locked or copied.

mod effect;
mod messages;
mod pools;
mod run;
mod settings;
mod simulation;
mod stats;

use bevy::prelude::*;
use bevy::render::{MainWorld, RenderApp};

pub use effect::ParticleEffect;
pub use messages::{ClearLingeringParticles, EffectFinished, ParticleDeath, ParticleHit};
pub use settings::ParticleSettings;
pub(crate) use simulation::Simulation;
pub use stats::ParticleStats;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(ParticleEffect, ParticleSettings, ParticleStats)>()
        .init_resource::<ParticleSettings>()
        .init_resource::<ParticleStats>()
        .add_message::<ParticleHit>()
        .add_message::<ParticleDeath>()
        .add_message::<EffectFinished>()
        .add_message::<ClearLingeringParticles>()
        .add_systems(PostUpdate, effect::despawn_finished);
    match app.get_sub_app_mut(RenderApp) {
        Some(render_app) => {
            render_app.init_resource::<Simulation>().add_systems(ExtractSchedule, step_between_frames);
        }
        None => {
            app.add_systems(Last, step_unseen);
        }
    }
}

fn step_between_frames(mut world: ResMut<MainWorld>, mut simulation: ResMut<Simulation>) -> Result {
    Ok(world.run_system_cached_with(simulation::step, &mut *simulation)?)
}

fn step_unseen(world: &mut World, mut simulation: Local<Simulation>) -> Result {
    Ok(world.run_system_cached_with(simulation::step, &mut *simulation)?)
}
