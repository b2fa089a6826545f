//! The room in bevy_emberlight, with or without sparks as further sources.

use bevy::prelude::*;
use bevy_emberlight::emberlight::Scene;
use bevy_emberlight::prelude::*;

use super::room::{AMBIENT, BULB, INTENSITY, Room, Shape};
use super::sprites;
use crate::Result;
use crate::particles::work::{Case, LIFE, Mode};
use crate::stage::{Stage, seconds};

/// Those of the contest in particles.
pub const SPARKS: Case = Case { mode: Mode::Sparks, live: 100_000, bloom: false };
/// Together they cover most of the picture, so they and their spill are dimmed, or it would be white.
const SPARK_TINT: LinearRgba = LinearRgba::rgb(0.1, 0.1, 0.1);
const SPILL: f32 = 0.2;
/// The least by which spill must brighten the picture, as a mean of its bytes.
const LEAST_SPILL: f64 = 3.0;

pub fn stage(room: &Room, quality: Quality) -> Stage {
    let mut stage = sprites::stage(EmberlightPlugin, room);
    stage.camera().insert((
        EmberlightCamera { bloom: 0.0, ..default() },
        Lighting2d { ambient: AMBIENT, quality, ..default() },
    ));
    let world = stage.world();
    for lamp in &room.lamps {
        let color = lamp.color.into();
        let light = Lamp2d { color, intensity: INTENSITY, source_radius: BULB, ..Lamp2d::new(lamp.radius) };
        world.spawn((light, lamp.transform()));
    }
    for &occluder in &room.occluders {
        let shape = match occluder.shape {
            Shape::Circle(circle) => Occluder2d::circle(circle.radius),
            Shape::Box(rectangle) => Occluder2d::rectangle(rectangle.size().x, rectangle.size().y),
        };
        world.spawn((occluder, shape));
    }
    stage
}

/// Starts the sparks, and plays until they are steady in number.
pub fn add_sparks(stage: &mut Stage) -> Result<()> {
    set_spill(stage, SPILL);
    let world = stage.world();
    let capacity = SPARKS.capacity() as usize;
    world.insert_resource(ParticleSettings { capacity, simulator: Simulator::Gpu, ..default() });
    let effect = Scene::parse(&SPARKS.scene(), "sparks.toml")?.effect("work")?;
    let effect = world.resource_mut::<Assets<EffectAsset>>().add(effect);
    let per_second = SPARKS.births_a_frame() as f32 / seconds(1);
    world.spawn(ParticleEffect::repeating(effect, per_second).with_tint(SPARK_TINT));
    stage.play(LIFE[1]).map(drop)
}

/// Refuses too few sparks, or sparks that light nothing. This plays one more frame, without spill.
pub fn check_sparks(stage: &mut Stage) -> Result<()> {
    SPARKS.check_count(stage.world().resource::<ParticleStats>().alive)?;
    let with_spill = brightness(stage)?;
    set_spill(stage, 0.0);
    stage.play(1)?;
    match with_spill - brightness(stage)? {
        gain if gain >= LEAST_SPILL => Ok(()),
        gain => Err(format!("the sparks' spill brightened the picture by only {gain:.1} of 255").into()),
    }
}

fn set_spill(stage: &mut Stage, spill: f32) {
    stage.camera().get_mut::<Lighting2d>().expect("it was given one").spill = spill;
}

fn brightness(stage: &Stage) -> Result<f64> {
    let bytes = stage.pixels()?.into_flattened();
    Ok(bytes.iter().map(|&byte| f64::from(byte)).sum::<f64>() / bytes.len() as f64)
}
