//! The work in bevy_enoki, which simulates on the CPU and draws blended squares.

use bevy::prelude::*;
use bevy_enoki::prelude::*;

use super::peer::{COLORS, DRAG, Peer, SPEED};
use super::work::{Case, LENGTH, LIFE, MEAN_LIFE, Mode, PUFF_SIDE, WIDTH};
use crate::SIZE;
use crate::stage::seconds;

/// It has no emitter that fills a box, so round ones tile the picture.
const GRID: UVec2 = UVec2::new(16, 9);
/// It only blends by alpha. A colour this much brighter and as much more transparent all but adds.
const ADDITIVE: f32 = 4096.0;

pub fn peer(case: Case) -> Peer {
    let count =
        |world: &mut World| Some(world.query::<&ParticleStore>().iter(world).map(|store| store.len()).sum());
    let mut peer = Peer::new(EnokiPlugin, case, count);
    let material = SpriteParticle2dMaterial::from_texture(peer.add_puff_texture());
    let world = peer.stage.world();
    let material = world.resource_mut::<Assets<SpriteParticle2dMaterial>>().add(material);
    let (size, cells) = (UVec2::from(SIZE).as_vec2(), GRID.element_product());
    let cell_size = size / GRID.as_vec2();
    let births_before = |cell| case.live / MEAN_LIFE * cell / cells;
    for cell in 0..cells {
        let effect = effect(case.mode, births_before(cell + 1) - births_before(cell), cell_size.x / 2.0);
        let effect = world.resource_mut::<Assets<Particle2dEffect>>().add(effect);
        let middle = (UVec2::new(cell % GRID.x, cell / GRID.x).as_vec2() + 0.5) * cell_size - size / 2.0;
        let place = Transform::from_translation(middle.extend(0.0));
        let mut spawner = world.spawn((
            ParticleEffectHandle(effect),
            ParticleSpawnerState { max_particles: u32::MAX, ..default() },
            place,
            GlobalTransform::from(place),
        ));
        match case.mode {
            Mode::Sparks => spawner.insert(ParticleSpawner::<ColorParticle2dMaterial>::default()),
            Mode::Puffs => spawner.insert(ParticleSpawner(material.clone())),
        };
    }
    peer
}

fn effect(mode: Mode, births_a_frame: u32, radius: f32) -> Particle2dEffect {
    let between = |[least, most]: [f32; 2]| Rval((least + most) / 2.0, (most - least) / (least + most));
    // A spark is a square of a streak's area.
    let (boost, side) =
        if mode == Mode::Sparks { (ADDITIVE, (WIDTH * between(LENGTH).0).sqrt()) } else { (1.0, PUFF_SIDE) };
    let [young, old] = COLORS.map(|color| (color * boost).with_alpha(color.alpha / boost));
    Particle2dEffect {
        // Seconds between births: just under a frame, so that rounding never skips one.
        spawn_rate: 0.9996 * seconds(1),
        spawn_amount: births_a_frame,
        emission_shape: EmissionShape::Circle(radius),
        lifetime: between(LIFE.map(seconds)),
        linear_speed: Some(between(SPEED)),
        direction: Some(Rval(Vec2::Y, 1.0)),
        // It rises from 0 over life, so this is its end.
        linear_damp: Some(Rval(2.0 * DRAG, 0.0)),
        scale: Some(Rval(side, 0.0)),
        // 1 to 3 degrees a frame.
        angular_speed: (mode == Mode::Puffs)
            .then(|| between([1f32, 3.0].map(|degrees| degrees.to_radians() / seconds(1)))),
        color_curve: Some(MultiCurve::new().with_point(young, 0.0, None).with_point(old, 1.0, None)),
        ..default()
    }
}
