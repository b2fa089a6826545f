//! The motion that a burst has of its own, at any frame rate and on both simulators.

use emberlight::{Particle, Scene};

use crate::stage::{every_run, outcome, scene, scene_with_walls, strays};
use crate::support::{assert_at, distance};

fn text(top: &str, burst: &str, play: &str) -> String {
    format!("{top}\n[[effects.e]]\n{}\n[[emitters]]\neffect = 'e'\n{play}", burst.replace("; ", "\n"))
}

/// The particles of each run.
fn runs(scene: &Scene, ticks: f64) -> impl Iterator<Item = (Vec<Particle>, String)> {
    every_run().map(move |(simulator, fps)| {
        (outcome(scene, simulator, ticks, fps), format!("{simulator:?} at {fps}"))
    })
}

fn turned([x, y]: [f32; 2], degrees: f32) -> [f32; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

#[test]
fn an_orbit_turns_the_place_that_it_would_have_had() {
    let cases = [
        ("speed = 0", 50.0),
        ("speed = 0; drag = 0.3", 50.0),
        ("speed = 2; cone = 0", 50.0 + 2.0 * 37.5),
        ("speed = 2; cone = 0; drag = 0.5", 54.0),
    ];
    for (keys, radius) in cases {
        let scene = scene(&text(
            "",
            &format!("offset = [50, 0]; orbit = 3; {keys}"),
            "position = [100, 200]\nstart = 0.3",
        ));
        let [x, y] = turned([radius, 0.0], 3.0 * 37.5);
        runs(&scene, 37.8)
            .for_each(|(found, run)| assert_at(found[0].position, [100.0 + x, 200.0 + y], 0.08, (keys, run)));
    }
}

#[test]
fn a_start_radius_goes_to_its_end_radius_within_its_sector() {
    let keys = "count = 3; even = true; sector = [90, 360]; heading = 'inward'; end_radius = 60; life = 40; orbit = 1";
    for start in [20.0, 0.0, -40.0] {
        let scene = scene(&text("", &format!("start_radius = {start}; {keys}"), ""));
        for (found, run) in runs(&scene, 30.0) {
            for angle in [120.0, 210.0, 300.0] {
                let right = turned([start + (60.0 - start) * 0.75, 0.0], angle);
                assert!(
                    found.iter().any(|it| distance(it.position, right) < 0.1),
                    "{start} {angle} {run}: {found:?}"
                );
            }
        }
    }
}

#[test]
fn every_start_radius_is_as_likely_and_outward_follows_its_angle() {
    let keys = "count = 1000; start_radius = [-20, 60]; sector = [90, 90]; heading = 'outward'; speed = 2";
    for (found, run) in runs(&scene(&text("", keys, "")), 10.0) {
        assert!(found.iter().all(|it| distance(it.velocity, [0.0, 2.0]) < 0.01), "{run}");
        let near = found.iter().filter(|it| it.position[1] < 20.0).count();
        assert!((210..290).contains(&near), "{run}: {near}");
    }
}

#[test]
fn max_speed_holds_a_fall_and_follows_the_scale() {
    let scene = scene(&text("", "speed = 5; cone = 0; acceleration = [0, 0.25]; max_speed = 3", "scale = 2"));
    let (mut place, mut velocity) = (glam::Vec2::ZERO, glam::Vec2::new(6.0, 0.0));
    for _ in 0..40 {
        (place, velocity) = (place + velocity, (velocity + glam::Vec2::Y / 2.0).clamp_length_max(6.0));
    }
    runs(&scene, 40.0).for_each(|(found, run)| assert_at(found[0].position, place.into(), 0.05, run));
}

#[test]
fn radial_and_tangential_forces_follow_the_recurrence_and_the_scale() {
    let (mut place, mut velocity) = ([30.0f32, 0.0], [0.0f32; 2]);
    for _ in 0..40 {
        place = [0, 1].map(|axis| place[axis] + velocity[axis]);
        let [x, y] = place.map(|it| it / place[0].hypot(place[1]));
        velocity = [0.95 * velocity[0] - 0.05 * x - 0.08 * y, 0.95 * velocity[1] - 0.05 * y + 0.08 * x];
    }
    for scale in [1.0, 2.0] {
        let scene = scene(&text(
            "",
            "offset = [30, 0]; speed = 0; drag = 0.95; radial = -0.05; tangential = 0.08",
            &format!("scale = {scale}"),
        ));
        runs(&scene, 40.0)
            .for_each(|(found, run)| assert_at(found[0].position, place.map(|it| it * scale), 0.02, run));
    }
}

#[test]
fn particles_on_the_very_origin_are_driven_apart() {
    for (found, run) in runs(&scene(&text("", "count = 50; speed = 0; radial = 0.1", "")), 20.0) {
        assert!(found[0].position[0] < -15.0 && found[49].position[0] > 15.0, "{run}");
    }
}

#[test]
fn pace_changes_how_fast_a_path_is_gone_along_and_not_the_path() {
    let flight = "speed = 3; cone = 0; angle = -60; drag = 0.97; acceleration = [0, 0.1]; life = 40";
    let right = outcome(&scene(&text("", flight, "")), emberlight::Simulator::Cpu, 30.0, 60.0)[0];
    for (found, run) in runs(&scene(&text("", &format!("{flight}; pace = [2, 0]"), "")), 20.0) {
        assert_at(found[0].position, right.position, 0.01, &run);
        assert_at(found[0].velocity, right.velocity, 0.01, &run);
        assert_eq!(found[0].age, 20.0);
    }
}

#[test]
fn children_inherit_the_speed_that_their_parent_really_had() {
    let top = "effects.child = [{ speed = 0, inherit = 1 }]";
    let scene = scene(&text(top, "speed = 4; cone = 0; life = 10; pace = [1, 0.25]; on_death = 'child'", ""));
    runs(&scene, 15.0).for_each(|(found, run)| assert_at(found[0].velocity, [1.0, 0.0], 0.001, run));
}

#[test]
fn its_own_turbulence_takes_the_place_of_the_pools() {
    const NOISE: &str = "turbulence = { strength = 0.05, size = 30, speed = 2 }";
    let cloud = "count = 30; area = [90, 90]";
    let stormy = "pool.turbulence = { strength = 1, size = 5 }";
    for (own, of_pool) in [(NOISE, format!("pool.{NOISE}")), ("turbulence.strength = 0", String::new())] {
        let right =
            outcome(&scene(&text(&of_pool, cloud, "start = 7")), emberlight::Simulator::Cpu, 40.0, 60.0);
        for (found, run) in runs(&scene(&text(stormy, &format!("{cloud}; {own}"), "start = 7")), 40.0) {
            assert_eq!((found.len(), strays(&found, &right, 0.02)), (30, 0), "{own}, {run}");
        }
    }
}

#[test]
fn its_own_walls_take_the_place_of_the_pools() {
    let shot = "[[effects.e]]\nspeed = 2\ncone = 0";
    let bursts = ["", "walls.mode = 'pass'", "walls.mode = 'kill'", "walls.restitution = 1"]
        .map(|walls| format!("{shot}\n{walls}\n"))
        .concat();
    for (pool, of_pool) in [("restitution = 0.25", 15.0), ("mode = 'pass'", 40.0)] {
        let text = format!("pool.walls.{pool}\nemitters = [{{ effect = 'e', position = [0, 5] }}]\n{bursts}");
        for (found, run) in runs(&scene_with_walls(&text, &["..#"], 10, [0, 0]), 20.0) {
            assert_eq!(found.len(), 3, "{run}");
            found
                .iter()
                .zip([0.0, of_pool, 40.0])
                .for_each(|(it, x)| assert_at(it.position, [x, 5.0], 0.01, (pool, &run)));
        }
    }
}

#[test]
fn a_delayed_burst_is_steered_through_one_long_step() {
    let scene = scene(&text("", "delay = 10; life = 500; offset = [50, 0]; speed = 0; orbit = 1", ""));
    for simulator in crate::support::SIMULATORS {
        assert_at(outcome(&scene, simulator, 190.0, 0.1)[0].position, [-50.0, 0.0], 0.05, simulator);
    }
}
