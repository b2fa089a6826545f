//! The work in bevy_hanabi, which simulates in compute shaders and draws blended quads.

use bevy::prelude::*;
use bevy_hanabi::prelude::*;

use super::peer::{COLORS, DRAG, Peer, SPEED};
use super::work::{Case, LENGTH, LIFE, MEAN_LIFE, Mode, PUFF_SIDE, WIDTH};
use crate::SIZE;
use crate::stage::seconds;

pub fn peer(case: Case) -> Peer {
    let mut peer = Peer::new(HanabiPlugin, case, |_| None);
    let images = Vec::from_iter((case.mode == Mode::Puffs).then(|| peer.add_puff_texture()));
    let world = peer.stage.world();
    let effect = world.resource_mut::<Assets<EffectAsset>>().add(effect(case));
    world.spawn((ParticleEffect::new(effect), EffectMaterial { images }));
    peer
}

fn effect(case: Case) -> EffectAsset {
    let writer = ExprWriter::new();
    let between = |[least, most]: [f32; 2]| writer.lit(least).uniform(writer.lit(most));
    let corner = UVec2::from(SIZE).as_vec2().extend(0.0) / 2.0;
    let size = |length| {
        if case.mode == Mode::Sparks { Vec3::new(length, WIDTH, 1.0) } else { Vec3::splat(PUFF_SIDE) }
    };
    let [shortest, longest] = LENGTH.map(|length| writer.lit(size(length)));
    // A random expression is drawn anew at each use, so the angle is kept in an attribute.
    let angle = writer.attr(Attribute::F32_0);
    let births = [
        (Attribute::POSITION, writer.lit(-corner).uniform(writer.lit(corner))),
        (Attribute::F32_0, between([0.0, std::f32::consts::TAU])),
        (Attribute::VELOCITY, angle.clone().cos().vec3(angle.sin(), writer.lit(0.0)) * between(SPEED)),
        (Attribute::AGE, writer.lit(0.0)),
        (Attribute::LIFETIME, between(LIFE.map(seconds))),
        (Attribute::SIZE3, shortest.uniform(longest)),
    ]
    .map(|(attribute, value)| SetAttributeModifier::new(attribute, value.expr()));
    let drag = LinearDragModifier::new(writer.lit(DRAG).expr());

    let spawner = SpawnerSettings::rate((case.live as f32 / seconds(MEAN_LIFE)).into());
    let colors = bevy_hanabi::Gradient::linear(COLORS[0].to_vec4(), COLORS[1].to_vec4());
    let slot = writer.lit(0u32).expr();
    let mut module = writer.finish();
    if case.mode == Mode::Puffs {
        module.add_texture_slot("puff");
    }
    let effect = births
        .into_iter()
        .fold(EffectAsset::new(case.capacity(), spawner, module), EffectAsset::init)
        .with_simulation_condition(SimulationCondition::Always)
        .update(drag)
        .render(ColorOverLifetimeModifier::new(colors))
        .render(OrientModifier::new(OrientMode::AlongVelocity));
    match case.mode {
        Mode::Sparks => effect.with_alpha_mode(bevy_hanabi::AlphaMode::Add),
        Mode::Puffs => {
            effect.with_alpha_mode(bevy_hanabi::AlphaMode::Blend).render(ParticleTextureModifier::new(slot))
        }
    }
}
