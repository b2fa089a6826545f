//! Particles that go with their effect, and plays that are flipped or stretched.

use emberlight::app::Screenshot;
use emberlight::{
    Attractor, Bounds, BoundsMode, Color, Emitter, Particle, Physics, Play, Simulator, Solids, Turbulence,
    Walls,
};

use crate::canvas::{SIZE, canvas, lights, mismatch, moment, pictures};
use crate::game::{Game, effect, effect_with};
use crate::stage::{every_run, outcome, scene, strays};
use crate::support::{assert_at, assert_near, bare, devices, png_of, total};

fn moved(particles: &[Particle], linear: impl Fn([f32; 2]) -> [f32; 2], [x, y]: [f32; 2]) -> Vec<Particle> {
    Vec::from_iter(particles.iter().map(|&(mut it)| {
        (it.position, it.velocity) = (linear(it.position), linear(it.velocity));
        it.position = [it.position[0] + x, it.position[1] + y];
        it
    }))
}

#[test]
fn local_particles_and_their_local_children_move_turn_flip_and_scale_with_the_effect() {
    let more = "effects.pop = [{ count = 2, space = 'local', life = 30 }]";
    let aura = effect_with(
        "{ space = 'local', rate = 1.5, area = { ring = [5, 9] }, life = [4, 20], drag = 0.9, orbit = 6, on_death = 'pop' }",
        more,
    );
    let mut still = Game::new(Simulator::Cpu, 60.0, &Physics::new());
    still.pool.start(&aura, [0.0, 0.0]);
    still.wait(24.0);
    for mut game in Game::each(&Physics::new()) {
        let handle = game.pool.start(&aura, [0.0, 0.0]);
        game.run(24.0, |pool, time| {
            let mut aura = pool.effect(handle);
            aura.set_position([time * time, -time]).set_angle(3.75 * time).set_flip([time > 10.0, false]);
            aura.set_scale(1.0 + time / 24.0).set_stretch([1.0, 1.0 - time / 48.0]);
        });
        game.assert_has(&moved(&still.particles(), |[x, y]| [-y, -2.0 * x], [576.0, -24.0]));
    }
}

#[test]
fn a_local_parent_leaves_its_other_children_where_it_died() {
    let shedding = effect_with(
        "{ space = 'local', rate = 1, life = 2.5, speed = 0, offset = [50, 0], on_death = 'mark' }",
        "effects.mark = [{ speed = 0, life = 99 }]",
    );
    for mut game in Game::each(&Physics::new()) {
        let handle = game.pool.start(&shedding, [0.0, 0.0]);
        game.run(12.0, |pool, time| {
            _ = pool.effect(handle).set_position([4.0 * time, 0.0]).set_angle(6.0 * time)
        });
        let marks = Vec::from_iter(game.particles().into_iter().filter(|it| it.life == 99.0));
        assert_eq!(marks.len(), 10);
        for mark in marks {
            let time = 12.0 - mark.age;
            let (sin, cos) = (6.0 * time).to_radians().sin_cos();
            assert_at(mark.position, [4.0 * time + 50.0 * cos, 50.0 * sin], 0.02, &game);
        }
    }
}

#[test]
fn local_particles_follow_an_emitter_in_code_and_in_a_scene() {
    let bursts = "{ space = 'local', delay = 2, life = 9.5, on_death = 'pop' }, { speed = 0, life = 5 }";
    let more = "effects.pop = [{ space = 'local', life = 6 }]";
    let at = |keys: &str| {
        scene(&format!(
            "effects.e = [{bursts}]\n{more}\n[[emitters]]\neffect = 'e'\nrate = 1\nprewarm = 30\n{keys}"
        ))
    };
    let local = |mut found: Vec<Particle>| {
        found.retain(|it| it.life != 5.0);
        found
    };
    let right = moved(&local(outcome(&at(""), Simulator::Cpu, 3.0, 60.0)), |it| it, [15.0, 0.0]);
    for (simulator, fps) in every_run() {
        let found = local(outcome(&at("velocity = [5, 0]"), simulator, 3.0, fps));
        assert_eq!((found.len(), strays(&found, &right, 0.01)), (16, 0), "{simulator:?} at {fps}");

        let mut game = Game::new(simulator, fps, &Physics::new());
        let mut emitter =
            Emitter::new(&effect("{ space = 'local', speed = 0, offset = [2, 0] }"), 1.0).unwrap();
        for frame in 1..=6 {
            game.pool.step(1.0);
            emitter.step(&mut game.pool, Play::at([frame as f32, 0.0]).with_angle(15.0 * frame as f32), 1.0);
        }
        emitter.clone().step(&mut game.pool, [99.0, 0.0], 0.0);
        assert_eq!(game.particles().len(), 7);
        game.particles().iter().for_each(|it| assert_at(it.position, [6.0, 2.0], 0.01, &game));
    }
}

#[test]
fn local_particles_are_the_same_wherever_their_effect_goes() {
    let aura = effect(
        "{ space = 'local', rate = 1, walls = { mode = 'kill' } },
        { space = 'local', rate = 1, acceleration = [0, -0.1], turbulence = { strength = 0.2, size = 9 } }",
    );
    let open = Physics::new().with_gravity([0.0, 0.05]).with_turbulence(Turbulence::new(0.1, 12.0));
    let mut still = Game::new(Simulator::Cpu, 60.0, &open);
    still.pool.play(&aura, [0.0, 0.0]);
    still.wait(24.0);
    let walls = Walls::new(Solids::from_fn([9, 9], [10.0, 10.0], |x, _| x == 2).unwrap());
    let closed =
        open.with_walls(walls).with_bounds(Bounds::new(BoundsMode::Bounce, [0.0, 0.0], [50.0, 50.0]));
    for mut game in Game::each(&closed) {
        game.pool.set_attractors(&[Attractor::new([30.0, 30.0], 50.0)]).unwrap();
        let handle = game.pool.start(&aura, [0.0, 0.0]);
        game.run(24.0, |pool, time| _ = pool.effect(handle).set_position([3.0 * time, time * time / 8.0]));
        game.assert_has(&moved(&still.particles(), |it| it, [72.0, 72.0]));
    }
}

#[test]
fn a_flipped_or_stretched_play_is_the_same_motion_in_other_axes() {
    let bursts = "{ count = 30, area = [9, 4], offset = [6, 2], angle = 20, cone = 90, orbit = [2, 8], drag = 0.95 },
        { count = 30, area = { disc = 8 }, heading = 'outward', radial = -0.05, tangential = 0.1, sideways = 0.3 }";
    let at = |keys: &str| scene(&format!("effects.e = [{bursts}]\n[[emitters]]\neffect = 'e'\n{keys}"));
    let plain = outcome(&at(""), Simulator::Cpu, 21.0, 60.0);
    type Linear = fn([f32; 2]) -> [f32; 2];
    let cases: [(_, Linear); 4] = [
        ("flip = [true, false]", |[x, y]| [-x, y]),
        ("flip = [true, true]", |[x, y]| [-x, -y]),
        ("stretch = [1, 0.25]", |[x, y]| [x, y / 4.0]),
        ("flip = [false, true]\nstretch = [2, 1]\nangle = 90", |[x, y]| [y, 2.0 * x]),
    ];
    for (keys, linear) in cases {
        for (simulator, fps) in every_run() {
            let found = outcome(&at(keys), simulator, 21.0, fps);
            assert_eq!(
                strays(&found, &moved(&plain, linear, [0.0; 2]), 0.03),
                0,
                "{keys}, {simulator:?} at {fps}"
            );
        }
    }
}

#[test]
fn a_flipped_play_is_the_mirror_image() {
    let image =
        png_of([4, 4], |x, y| if x < 3 && y < 1 || x < 1 { Color::WHITE } else { Color::TRANSPARENT });
    let bursts = [
        "texture = 'image'; size = 14; offset = [15, 9]; rotation = 20; spin = 3",
        "texture = 'image'; size = 14; align = 'velocity'; speed = 2; angle = 30; cone = 0",
        "style = 'arc'; size = 20; sweep = [10, 100]; width = 5; taper = [1, 0]; rotation = 15",
        "style = 'beam'; to = [30, 12]; width = 5; taper = [1, 0]",
    ];
    for burst in bursts {
        let at = |keys: &str| {
            canvas(&format!("emitters = [{{ effect = 'e', position = [48, 48]{keys} }}]"), &[burst], &image)
        };
        let [plain, ..] = lights(&at(""), 8.0);
        for (flip, axis) in [("[true, false]", 0), ("[false, true]", 1)] {
            for light in lights(&at(&format!(", flip = {flip}")), 8.0) {
                let place = |i: usize| {
                    if axis == 0 { i / 96 * 96 + 95 - i % 96 } else { (95 - i / 96) * 96 + i % 96 }
                };
                let misses = (0..96 * 96)
                    .map(|i| f64::from((light.pixels()[place(i)][0] - plain.pixels()[i][0]).abs()));
                assert!(misses.sum::<f64>() < 0.03 * total(&plain), "{burst}, {flip}");
            }
        }
    }
}

#[test]
fn a_puff_that_is_flipped_upside_down_is_still_lit_from_above() {
    let [[plain, ..], [flipped, ..]] = [false, true].map(|flip| {
        let top = format!("emitters = [{{ effect = 'e', position = [48, 48], flip = [false, {flip}] }}]");
        pictures(&canvas(&top, &["style = 'puff'; size = 30; blend = 'alpha'; color = '#909090'"], &[]), 0.0)
    });
    let half = |picture: &Screenshot, which: usize| {
        picture.pixels()[which * 48 * 96..][..48 * 96].iter().map(|it| f64::from(it.r)).sum::<f64>()
    };
    assert!(half(&flipped, 0) > 1.05 * half(&plain, 1) && half(&flipped, 1) < 0.95 * half(&plain, 0));
}

#[test]
fn a_stretch_lays_rings_and_arcs_on_the_ground_and_leaves_dots_round() {
    let laid = |burst| {
        canvas("emitters = [{ effect = 'e', position = [48, 48], stretch = [1, 0.25] }]", &[burst], &[])
    };
    let flatness = |light: &_| (moment(light, |_, y| y * y) / moment(light, |x, _| x * x)).sqrt();
    for burst in ["style = 'ring'; size = 40", "style = 'arc'; size = 40; sweep = [0, 360]; spin = 9"] {
        lights(&laid(burst), 5.0).iter().for_each(|light| {
            assert!((0.2..0.36).contains(&flatness(light)), "{burst}: {}", flatness(light))
        });
    }
    lights(&laid("style = 'dot'; size = 9"), 0.0)
        .iter()
        .for_each(|light| assert_near(flatness(light), 1.0, 0.01, "a dot"));
}

#[test]
fn a_move_shows_in_the_next_picture_with_no_step() {
    let shield = effect(
        "{ space = 'local', style = 'dot', size = 3, offset = [9, 0], speed = 0, life = inf },
        { space = 'local', style = 'star', size = 7, offset = [0, 9], speed = 0, life = inf },
        { space = 'local', style = 'arc', size = 15, speed = 0, life = inf }",
    );
    let there = Play::at([60.0, 40.0]).with_angle(50.0).with_scale(2.0).with_flip([true, false]);
    let light = |game: &Game| devices().best.light(&bare(SIZE).particles(&game.pool), SIZE).unwrap();
    let mut right = Game::new(Simulator::Cpu, 60.0, &Physics::new());
    right.pool.play(&shield, there);
    for mut game in Game::each(&Physics::new()) {
        let handle = game.pool.start(&shield, [20.0, 70.0]);
        game.wait(3.0);
        assert!(mismatch(&light(&right), &light(&game)) > 1.0);
        game.pool.effect(handle).set_play(there);
        assert!(mismatch(&light(&right), &light(&game)) < 0.01, "{game:?}");
    }
}

#[test]
fn a_shield_keeps_its_shape_for_an_hour() {
    let mut game = Game::new(Simulator::Cpu, 60.0, &Physics::new());
    let handle =
        game.pool.start(&effect("{ space = 'local', offset = [20, 0], speed = 0, life = inf }"), [0.0, 0.0]);
    game.run(216_000.0, |pool, time| {
        _ = pool
            .effect(handle)
            .set_position([300.0 + 200.0 * (time / 70.0).sin(), 150.0])
            .set_angle(time * 1.5 % 360.0)
    });
    game.pool.effect(handle).set_play([0.0, 0.0]);
    assert_at(game.particles()[0].position, [20.0, 0.0], 0.2, &game);
}
