//! A compute pool carries out a game's orders to running effects, however late a view shows it.

use emberlight::{Burst, Color, Effect, EffectHandle, Pool, Simulator};
use fastrand::Rng;

use crate::canvas::SIZE;
use crate::game::{effect, effect_with, one};
use crate::stage::strays;
use crate::support::{SIMULATORS, bare, between, devices, particles, total};

/// One random call on one of the effects.
fn meddle(pool: &mut Pool, handles: &mut [EffectHandle], effects: &[Effect], random: &mut Rng) {
    let (handle, point) = (random.usize(..handles.len()), [(); 2].map(|()| between(random, -50.0, 50.0)));
    let mut effect = pool.effect(handles[handle]);
    match random.u32(..14) {
        0 | 1 => handles[handle] = pool.start(&effects[random.usize(..effects.len())], point),
        2 => _ = effect.teleport(point),
        3 => _ = effect.set_angle(7.0 * point[0]),
        4 => _ = effect.set_flip([random.bool(), random.bool()]),
        5 => _ = effect.set_scale(between(random, 0.5, 2.0)).set_stretch([1.0, between(random, 0.3, 1.0)]),
        6 => _ = effect.set_paused(random.bool()),
        7 => _ = effect.set_time_scale([0.5, 1.0, 2.0][random.usize(..3)]),
        8 => _ = effect.set_rate_scale([0.0, 0.5, 2.0][random.usize(..3)]),
        9 => effect.stop(),
        10 => effect.kill(),
        _ => _ = effect.set_position(point),
    }
}

#[test]
fn any_calls_give_the_same_particles_on_both_simulators_however_seldom_a_view_shows_them() {
    let more = "effects.pop = [{ count = 2, life = 4.3, space = 'local' }, { life = 3.1 }]";
    let effects = [
        effect_with("{ rate = 0.7, life = [0.2, 6], space = 'local', orbit = 5, on_death = 'pop' }", more),
        effect_with(
            "{ rate = 0.4, delay = [0, 3], life = [2, 9], on_death = 'pop' }, { life = inf, space = 'local', speed = 0.1 }",
            more,
        ),
        effect(
            "{ rate = 0.3, life = 7.7, style = 'bolt', space = 'local' }, { count = 5, life = 11.3, radial = 0.01 }",
        ),
    ];
    let mut compared = 0;
    for seed in 0..24 {
        let [right, found] = SIMULATORS.map(|simulator| {
            let (mut pool, random) = (Pool::new(5000, simulator).unwrap(), &mut Rng::with_seed(seed));
            let mut handles = [0, 1, 2, 0].map(|number| pool.start(&effects[number], [0.0, 0.0]));
            for frame in 0..60 {
                meddle(&mut pool, &mut handles, &effects, random);
                pool.step(between(random, 0.2, 1.5));
                meddle(&mut pool, &mut handles, &effects, random);
                if frame % [1, 7, 100][seed as usize % 3] == 0 {
                    devices().best.simulate(&pool).unwrap();
                }
            }
            (particles(&pool), handles.map(|handle| pool.is_finished(handle)))
        });
        assert_eq!(
            (strays(&found.0, &right.0, 0.05), found.1),
            (0, right.1),
            "seed {seed}, of {}",
            right.0.len()
        );
        compared += right.0.len();
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn kills_and_pauses_hold_in_a_compute_pool_that_has_long_been_unseen() {
    let (mut pool, stays) =
        (Pool::new(5000, Simulator::Gpu).unwrap(), effect("{ life = inf, speed = 0, space = 'local' }"));
    let [mut current, paused] =
        [&stays, &one(Burst::new(1).with_life(20.0, 20.0))].map(|it| pool.start(it, [0.0, 0.0]));
    pool.step(2.0);
    devices().best.simulate(&pool).unwrap();
    pool.effect(paused).set_paused(true);
    for frame in 0..3000 {
        if frame % 10 == 0 {
            pool.effect(current).kill();
            current = pool.start(&stays, [0.0, 0.0]);
        }
        pool.effect(current).set_position([frame as f32, 0.0]);
        pool.step(1.0);
    }
    let mut found = particles(&pool);
    found.sort_by(|a, b| a.life.total_cmp(&b.life));
    assert_eq!(found.len(), 2);
    assert!((found[0].age - 2.0).abs() < 0.1 && found[1].position == [2999.0, 0.0], "{found:?}");
}

#[test]
fn a_tint_holds_in_a_compute_pool_that_has_long_been_unseen() {
    let mut pool = Pool::new(10, Simulator::Gpu).unwrap();
    let handle =
        pool.start(&effect("{ life = inf, speed = 0, style = 'dot', space = 'local' }"), [0.0, 48.0]);
    for frame in 0..700 {
        pool.step(1.0);
        pool.effect(handle).set_position([frame as f32 / 10.0, 48.0]).set_tint(Color::hex(0x00ff00));
    }
    let light = devices().best.light(&bare(SIZE).particles(&pool), SIZE).unwrap();
    assert!(total(&light) == 0.0 && light.pixels().iter().any(|pixel| pixel[1] > 0.5));
}

#[test]
fn a_slowed_effect_gives_back_the_kinds_that_it_no_longer_has() {
    let mut pool = Pool::new(100, Simulator::Gpu).unwrap();
    let handle = pool.start(&effect("{ style = 'ring', rate = 1, life = 3 }, { life = inf }"), [0.0, 0.0]);
    for frame in 0..2500 {
        pool.effect(handle).set_stretch([1.0, 0.2 + frame as f32 / 5000.0]).set_time_scale(0.9);
        pool.step(1.0);
        if frame % 100 == 0 {
            devices().best.simulate(&pool).unwrap();
        }
    }
    assert_eq!(pool.dropped(), 0);
}
