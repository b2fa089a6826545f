//! A prewarm gives what running would have given, at a cost that has a limit.

use emberlight::{Bounds, BoundsMode, Burst, Emitter, Physics, Pool, ScenePlayer, Simulator, Turbulence};

use crate::stage::{outcome, play, scene, scene_with_walls, strays};
use crate::support::{SIMULATORS, assert_at, assert_near, particles, pool_with};

#[test]
fn a_moving_emitter_has_left_its_trail() {
    let scene = scene(
        "effects.e = [{ speed = 0, life = 50 }]
        emitters = [{ effect = 'e', position = [200, 10], velocity = [3, 0], rate = 1, prewarm = 80 }]",
    );
    for simulator in SIMULATORS {
        let trail = outcome(&scene, simulator, 0.0, 60.0);
        assert_eq!(trail.len(), 50);
        for (age, particle) in trail.iter().rev().enumerate() {
            assert_at(particle.position, [200.0 - 3.0 * age as f32, 10.0], 0.01, simulator);
        }
    }
}

#[test]
fn it_equals_the_run_whatever_the_pool_does() {
    let pools = [
        "turbulence = { strength = 0.1, size = 20, speed = 2 }",
        "attractors = [{ position = [20, 0], strength = 40, swirl = 1 }]",
        "gravity = [0, 0.1], walls.roughness = 0.3",
        "gravity = [0, 0.1], walls.mode = 'kill'",
        "ageing = 0.4, bands = [0.5, 2]",
        "bounds = { mode = 'wrap', min = [-9, -9], max = [9, 9] }",
        "collisions.radius = 0.2",
        "capacity = 30",
    ];
    for pool in pools {
        let scene = |prewarm: u32| {
            let text = format!(
                "pool = {{ {pool} }}
                effects.e = [{{ count = 2, life = [20, 30], area = [9, 9], on_death = 'ash' }}, {{ delay = 7, life = 9 }}]
                effects.ash = [{{ life = 8 }}]
                emitters = [{{ effect = 'e', rate = 0.7, prewarm = {prewarm} }}]"
            );
            if pool.contains("walls") {
                scene_with_walls(&text, &["########"], 8, [-32, 12])
            } else {
                scene(&text)
            }
        };
        let right = outcome(&scene(0), Simulator::Cpu, 100.0, 60.0);
        assert!(right.len() > 20, "{pool}");
        for simulator in SIMULATORS.into_iter().take(if pool.contains("collisions") { 1 } else { 2 }) {
            let found = outcome(&scene(100), simulator, 0.0, 60.0);
            if pool.contains("capacity") && simulator == Simulator::Gpu {
                // Threads race for the last slots.
                assert_near(found.len() as f64, right.len() as f64, 0.1, pool);
            } else {
                assert_eq!(strays(&found, &right, 0.05), 0, "{pool} on {simulator:?}");
            }
        }
    }
}

#[test]
fn a_full_pool_has_the_particles_that_a_long_run_leaves() {
    let scene = |prewarm: u32| {
        scene(&format!(
            "pool.capacity = 10\neffects.e = [{{ life = 100 }}]\nemitters = [{{ effect = 'e', rate = 1, prewarm = {prewarm} }}]"
        ))
    };
    let right = outcome(&scene(0), Simulator::Cpu, 1050.0, 60.0);
    assert_eq!(
        (right.len(), strays(&outcome(&scene(1050), Simulator::Cpu, 0.0, 60.0), &right, 0.01)),
        (10, 0)
    );
}

#[test]
fn it_leaves_the_particles_that_are_there_alone() {
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 500, &Physics::new().with_turbulence(Turbulence::new(0.1, 20.0)));
        pool.emit(&Burst::new(1).with_life(9.0, 9.0), [500.0, 0.0], [1.0, 0.0]);
        Emitter::new(&[Burst::new(1)], 1.0).unwrap().with_prewarm(200.0).unwrap().step(
            &mut pool,
            [0.0, 0.0],
            0.0,
        );
        let found = particles(&pool);
        assert_eq!(found.len(), 61);
        assert!(found.iter().any(|it| (it.position, it.age) == ([500.0, 0.0], 0.0)), "{simulator:?}");
    }
}

#[test]
fn a_level_full_of_prewarmed_fires_drops_nothing() {
    let emitters = "{ effect = 'fire', rate = 1, prewarm = 60 },".repeat(400);
    let scene = scene(&format!("pool.capacity = 500000\nemitters = [{emitters}]"));
    let [cpu, gpu] = SIMULATORS.map(|simulator| {
        let player = play(&scene, simulator, 0.0, 60.0);
        let pool = &player.pools()[0];
        (particles(pool).len(), pool.dropped(), pool.skipped_ticks())
    });
    assert!(cpu.0 > 300_000 && cpu == (cpu.0, 0, 0.0) && gpu == cpu, "{cpu:?} and {gpu:?}");
}

#[test]
fn a_prewarm_past_the_limit_on_work_is_cut_short_and_counted() {
    let bounds = Bounds::new(BoundsMode::Kill, [0.0; 2], [9.0; 2]);
    let mut pool = Pool::new(1_000_000, Simulator::Gpu).unwrap();
    pool.set_physics(Physics::new().with_turbulence(Turbulence::new(0.1, 20.0)).with_bounds(bounds)).unwrap();
    let emitter = Emitter::new(&[Burst::new(1).with_life(5000.0, 5000.0)], Emitter::MAX_RATE).unwrap();
    emitter.with_prewarm(5000.0).unwrap().step(&mut pool, [0.0, 0.0], 0.0);
    // A tick moves a million particles and spawns a million, of 2²⁷ in all.
    assert_near(5000.0 - pool.skipped_ticks(), 67.0, 0.1, "the ticks that are run");
}

#[test]
fn all_the_prewarms_of_a_frame_share_that_limit() {
    let emitter = |i| format!("{{ effect = 'e', rate = 10, prewarm = 3000, start = 0.0{i} }},");
    let emitters = String::from_iter((1..10).map(emitter));
    let text = format!(
        "pool = {{ capacity = 300000, turbulence = {{}} }}\neffects.e = [{{ life = 3000 }}]\nemitters = [{emitters}]"
    );
    let mut player = ScenePlayer::new(scene(&text), Simulator::Gpu).unwrap();
    player.step(1.0);
    // Each asks for two thirds of it.
    assert!(player.pools()[0].skipped_ticks() > 7.0 * 2900.0, "{}", player.pools()[0].skipped_ticks());
}
