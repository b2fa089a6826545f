//! What happens within a step happens at its true time and in its true order, and adds no energy.

use emberlight::{Particle, Simulator};

use crate::stage::{RATES, every_run, outcome, play, scene, scene_with_walls, strays};
use crate::support::{SIMULATORS, assert_at, assert_near, distance, particles};

fn speed(particle: &Particle) -> f32 {
    distance(particle.velocity, [0.0; 2])
}

#[test]
fn no_rough_bounce_adds_energy() {
    const GAS: &str = "effects.gas = [{ count = 300, speed = 4, life = inf }]
        emitters = [{ effect = 'gas', position = [15, 15] }]";
    let rough = "{ restitution = 1, roughness = 0.7 }";
    let in_box = scene(&format!("size = [40, 30]\npool.bounds = {rough}\n{GAS}"));
    let in_walls = scene_with_walls(
        &format!("pool.walls = {rough}\n{GAS}"),
        &["####", "#..#", "#..#", "####"],
        10,
        [0, 0],
    );
    for scene in [in_box, in_walls] {
        for simulator in SIMULATORS {
            let gas = outcome(&scene, simulator, 300.0, 30.0);
            assert_eq!(gas.len(), 300);
            gas.iter().for_each(|it| assert_near(speed(it), 4.0, 1e-3, format!("{simulator:?}")));
        }
    }
}

#[test]
fn what_falls_through_an_attractor_swings_as_far_out_again() {
    for (strength, radius) in [(400, 8), (3000, 8), (400, 2)] {
        let scene = scene(&format!(
            "pool.attractors = [{{ strength = {strength}, radius = {radius} }}]
            effects.e = [{{ speed = 0, life = inf }}]
            emitters = [{{ effect = 'e', position = [-50, 0] }}]"
        ));
        let mut player = play(&scene, Simulator::Cpu, 0.0, 60.0);
        let path = Vec::from_iter((0..600).map(|_| {
            player.step(0.5);
            particles(&player.pools()[0])[0].position[0]
        }));
        let what = format!("strength {strength}, radius {radius}");
        assert_near(path.iter().copied().fold(0.0, f32::max), 50.0, 0.05, &what);
        assert_near(path[300..].iter().copied().fold(0.0, f32::min), -50.0, 0.05, &what);
        for (simulator, fps) in every_run() {
            let found = outcome(&scene, simulator, 90.0, fps)[0].position;
            assert_at(found, [path[179], 0.0], 0.5, (&what, simulator, fps));
        }
    }
}

#[test]
fn two_that_meet_head_on_bounce_at_any_speed_and_rate() {
    for speed in [0.9, 2.3, 31.0] {
        let scene = scene(&format!(
            "pool.collisions = {{ radius = 2, restitution = 1 }}
            effects.e = [{{ life = inf, speed = {speed}, cone = 0 }}]
            emitters = [{{ effect = 'e', position = [-40, 0] }}, {{ effect = 'e', position = [40, 0], angle = 180 }}]"
        ));
        // They touch after 38 units each, and go back the way that they came.
        let right = 2.0 + (60.0 * speed - 38.0);
        for fps in [7.0, 30.0].into_iter().chain(RATES) {
            let pair = outcome(&scene, Simulator::Cpu, 60.0, fps);
            assert_at([pair[1].position[0], pair[1].velocity[0]], [right, speed], 0.05, (speed, fps));
        }
    }
}

#[test]
fn a_heap_is_as_high_at_any_rate() {
    let scene = scene(
        "size = [40, 200]
        pool = { gravity = [0, 0.1], bounds = { restitution = 0.2 }, collisions = { radius = 2, restitution = 0.2 } }
        effects.e = [{ count = 100, life = inf, speed = 0, area = [36, 100] }]
        emitters = [{ effect = 'e', position = [20, 120] }]",
    );
    let heights = RATES.map(|fps| {
        outcome(&scene, Simulator::Cpu, 400.0, fps).iter().map(|it| 200.0 - it.position[1]).sum::<f32>()
            / 100.0
    });
    assert!(heights[1] > 8.0, "{heights:?}");
    heights.iter().for_each(|&height| assert_near(height, heights[1].into(), 0.08, format!("{heights:?}")));
}

#[test]
fn a_death_before_the_edge_has_its_children_and_one_after_it_has_none() {
    let scene = scene(
        "size = [100, 100]
        pool.bounds.mode = 'kill'
        effects.parent = [{ count = 400, life = [8, 12], speed = 5, cone = 0, on_death = 'child' }]
        effects.child = [{ life = 100, speed = 0 }]
        emitters = [{ effect = 'parent', position = [50, 50] }]",
    );
    let parents = outcome(&scene, Simulator::Cpu, 0.0, 60.0);
    let mut lives = Vec::from_iter(parents.iter().map(|it| it.life).filter(|&life| life < 10.0));
    lives.sort_by(f32::total_cmp);
    for (simulator, fps) in every_run() {
        let children = outcome(&scene, simulator, 21.0, fps);
        assert_eq!(children.len(), lives.len(), "{simulator:?} at {fps}");
        for (child, life) in children.iter().zip(&lives) {
            assert_at(
                [child.position[0], child.age],
                [50.0 + 5.0 * life, 21.0 - life],
                0.02,
                (simulator, fps),
            );
        }
    }
}

#[test]
fn what_leaves_the_bounds_and_would_come_back_within_a_frame_is_gone() {
    let scene = scene(
        "size = [100, 100]
        pool = { gravity = [0, 2], bounds.mode = 'kill' }
        effects.e = [{ speed = 3, angle = 270, cone = 0 }]
        emitters = [{ effect = 'e', position = [50, 2] }]",
    );
    for (simulator, fps) in every_run().chain(SIMULATORS.map(|simulator| (simulator, 10.0))) {
        assert_eq!(outcome(&scene, simulator, 6.0, fps), [], "{simulator:?} at {fps}");
    }
}

#[test]
fn those_born_dead_take_no_room() {
    let scene =
        scene("pool.capacity = 900\neffects.e = [{ life = 1 }]\nemitters = [{ effect = 'e', rate = 800 }]");
    for (simulator, fps) in every_run() {
        let player = play(&scene, simulator, 12.0, fps);
        let pool = &player.pools()[0];
        assert_near(particles(pool).len() as f64, 800.0, 2e-3, format!("{simulator:?} at {fps}"));
        assert_eq!(pool.dropped(), 0, "{simulator:?} at {fps}");
    }
}

#[test]
fn a_delayed_burst_gets_no_room_from_those_that_die_after_it() {
    for (delay, left) in [(1.0, 0), (2.0, 100)] {
        let scene = scene(&format!(
            "pool.capacity = 100
            effects.e = [{{ count = 100, life = 1.5 }}, {{ count = 100, delay = {delay} }}]
            emitters = [{{ effect = 'e' }}]"
        ));
        for (simulator, fps) in every_run() {
            assert_eq!(outcome(&scene, simulator, 3.0, fps).len(), left, "{simulator:?} at {fps}");
        }
    }
}

#[test]
fn what_wraps_to_the_side_of_an_attractor_feels_it_at_once() {
    let scene = scene(
        "pool = { bounds.mode = 'wrap', attractors = [{ position = [10, 100], strength = 50, radius = 10 }] }
        effects.e = [{ speed = 4, cone = 0 }]
        emitters = [{ effect = 'e', position = [319, 110] }]",
    );
    let right = outcome(&scene, Simulator::Cpu, 12.0, 1000.0);
    for (simulator, fps) in every_run() {
        assert_eq!(strays(&outcome(&scene, simulator, 12.0, fps), &right, 2e-3), 0, "{simulator:?} at {fps}");
    }
}

#[test]
fn a_long_delay_drops_nothing_however_many_frames_it_lasts() {
    let emitters = "{ effect = 'e', rate = 4 },".repeat(40);
    let scene = scene(&format!(
        "pool.capacity = 2000\neffects.e = [{{ delay = 500, life = 10 }}]\nemitters = [{emitters}]"
    ));
    for fps in [20.0, 240.0] {
        let player = play(&scene, Simulator::Cpu, 520.0, fps);
        assert_eq!((player.pools()[0].len(), player.pools()[0].dropped()), (1600, 0), "at {fps}");
    }
}

#[test]
fn a_splash_stays_on_its_side_of_a_roof() {
    // The splash's area is deeper than the roof is thick.
    let scene = scene_with_walls(
        "pool = { capacity = 9000, gravity = [0, 0.2], walls.mode = 'kill' }
        effects.rain = [{ speed = 5, angle = 90, cone = 0, area = [20, 0], on_death = 'splash' }]
        effects.splash = [{ count = 5, speed = [0.5, 2], angle = 270, cone = 90, life = 12, area = { disc = 6 } }]
        emitters = [{ effect = 'rain', rate = 3 }]",
        &[&"#".repeat(32)],
        4,
        [-64, 30],
    );
    let right = outcome(&scene, Simulator::Cpu, 30.0, 60.0);
    for (simulator, fps) in every_run() {
        let found = outcome(&scene, simulator, 30.0, fps);
        assert!(found.iter().filter(|it| it.life == 12.0).count() > 100, "{simulator:?} at {fps}");
        assert_eq!(found.iter().find(|it| it.position[1] > 30.0), None, "{simulator:?} at {fps}");
        assert!(strays(&found, &right, 0.02) <= 4, "{simulator:?} at {fps}");
    }
}

#[test]
fn a_scaled_play_is_the_same_effect_at_another_size() {
    for (name, _) in emberlight::presets::ALL {
        let scaled = |scale: f32| {
            scene(&format!("pool.capacity = 9000\nemitters = [{{ effect = '{name}', scale = {scale} }}]"))
        };
        let whole = outcome(&scaled(1.0), Simulator::Cpu, 9.0, 60.0);
        for (simulator, scale) in [(Simulator::Cpu, 0.25), (Simulator::Gpu, 4.0)] {
            let mut found = outcome(&scaled(scale), simulator, 9.0, 60.0);
            for particle in &mut found {
                particle.position = particle.position.map(|at| at / scale);
                particle.velocity = particle.velocity.map(|speed| speed / scale);
            }
            assert_eq!(strays(&found, &whole, 0.01), 0, "{name} at {scale}");
        }
    }
}
