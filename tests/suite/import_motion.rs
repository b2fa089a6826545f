//! Imported effects move as their own players' equations say.

use emberlight::{ScenePlayer, Simulator};
use glam::Vec2;

use crate::import_samples::{behaviors, import, pex, pixi, plist};
use crate::support::assert_near;

/// The place of each particle, from the emitter, and its age in seconds.
fn particles(effect: &str, seconds: f32) -> Vec<(Vec2, f32)> {
    let scene = import(effect).scene;
    assert_eq!(scene.warnings(), [""; 0]);
    let origin = Vec2::from(scene.emitters()[0].play().position());
    let mut player = ScenePlayer::new(scene, Simulator::Cpu).unwrap();
    (0..(seconds * 60.0).round() as u32).for_each(|_| player.step(1.0));
    player.pools()[0]
        .particles()
        .unwrap()
        .map(|it| (Vec2::from(it.position) - origin, it.age / 60.0))
        .collect()
}

#[track_caller]
fn assert_path(effect: &str, allowance: f32, path: impl Fn(f32) -> Vec2) {
    let found = particles(effect, 1.9);
    assert!(found.len() > 100, "{}", found.len());
    for (place, age) in found {
        assert!(place.distance(path(age)) <= allowance, "at {age} s: {place}, not {}", path(age));
    }
}

fn polar(radius: f32, degrees: f32) -> Vec2 {
    radius * Vec2::from_angle(degrees.to_radians())
}

/// The place after `seconds`, in small steps. `next` gives the velocity after one.
fn integrated(mut velocity: Vec2, seconds: f32, next: impl Fn(Vec2, Vec2, f32) -> Vec2) -> Vec2 {
    let (mut place, step) = (Vec2::ZERO, seconds / 1000.0);
    for _ in 0..1000 {
        velocity = next(place, velocity, step);
        place += velocity * step;
    }
    place
}

fn mean_and_spread(found: &[(Vec2, f32)]) -> [Vec2; 2] {
    let mean = |of: &dyn Fn(Vec2) -> Vec2| found.iter().map(|it| of(it.0)).sum::<Vec2>() / found.len() as f32;
    let middle = mean(&|place| place);
    [middle, mean(&|place| (place - middle).powf(2.0)).powf(0.5)]
}

const UP: Vec2 = Vec2::new(1.0, -1.0);

#[test]
fn gravity_mode_is_a_parabola_with_y_up_in_cocos_and_down_in_starling() {
    let keys = "angle=30 speed=200 gravityx=-50 gravityy=400 sourcePositionx=99";
    let path = |t: f32| polar(200.0, 30.0) * t + Vec2::new(-50.0, 400.0) * t * t / 2.0;
    assert_path(&pex(keys), 0.5, path);
    assert_path(&plist(keys), 0.5, |t| path(t) * UP);
}

#[test]
fn radial_and_tangential_accelerations_keep_their_sense() {
    let keys = "angle=60 speed=200 radialAcceleration=-60 tangentialAcceleration=40";
    let next = |place: Vec2, velocity, step| {
        velocity + place.normalize_or_zero().rotate(Vec2::new(-60.0, 40.0)) * step
    };
    let path = |t| integrated(polar(200.0, 60.0), t, next);
    assert_path(&pex(keys), 2.0, path);
    assert_path(&plist(keys), 2.0, |t| path(t) * UP);
}

#[test]
fn radius_mode_is_a_spiral_between_its_radii() {
    for [start, end] in [[150.0, 30.0], [0.0, 90.0], [-40.0, 80.0]] {
        let keys =
            format!("emitterType=1 angle=20 rotatePerSecond=100 maxRadius={start} minRadius={end} speed=50");
        let path = |t: f32| -polar(start + (end - start) * t / 2.0, 20.0 + 100.0 * t);
        assert_path(&pex(&keys), 0.3, path);
        assert_path(&plist(&keys), 0.3, |t| path(t) * UP);
    }
    let circle = plist("particleType=1 maxRadius=70 minRadius=-1 rotatePerSecond=-90");
    assert_path(&circle, 0.3, |t| -polar(70.0, 90.0 * t));
}

#[test]
fn a_variance_reaches_to_either_side_and_an_angle_may_overlap_itself() {
    let [mean, spread] =
        mean_and_spread(&particles(&plist("sourcePositionVariancex=-90 sourcePositionVariancey=30"), 1.9));
    assert!(
        mean.length() < 6.0 && spread.distance(Vec2::new(90.0, 30.0) / 3f32.sqrt()) < 3.0,
        "{mean} {spread}"
    );
    for variance in [40f32, 257.0, 360.0] {
        let found =
            particles(&pex(&format!("maxParticles=30000 speed=100 angle=90 angleVariance={variance}")), 1.5);
        let ahead = found.iter().map(|it| it.0.normalize_or_zero().y).sum::<f32>() / found.len() as f32;
        assert!(
            (ahead - variance.to_radians().sin() / variance.to_radians()).abs() < 0.02,
            "{variance}: {ahead}"
        );
    }
}

#[test]
fn as_many_are_alive_as_in_the_player() {
    let cases = [
        (plist("maxParticles=15 particleLifespan=10"), 1.5, 2.0, 0.0),
        (pex("maxParticles=15 particleLifespan=10"), 1.5, 3.0, 0.0),
        (plist("duration=0.5"), 1.0, 150.0, 0.0),
        (plist("duration=0.5"), 2.6, 0.0, 0.0),
        // Of lives from −1 to 3 s, a quarter never start, and a sixth of the rest have ended.
        (plist("particleLifespan=1 particleLifespanVariance=2"), 1.0, 600.0 * 0.75 * 5.0 / 6.0, 0.05),
        // With a mean life of 0, Cocos fills its pool at once.
        (plist("particleLifespan=0 particleLifespanVariance=2 duration=0.01"), 0.5, 450.0, 0.06),
        (plist("particleLifespan=0 particleLifespanVariance=2"), 3.0, 600.0, 0.0),
        (pixi("'emitterLifetime': 0.41, 'frequency': 0.2, 'particlesPerWave': 8"), 1.0, 16.0, 0.0),
        (pixi("'emitterLifetime': 0.5, 'frequency': 0.25"), 1.0, 1.0, 0.0),
        (pixi("'emitterLifetime': 0, 'maxParticles': 50"), 3.0, 50.0, 0.0),
        (pixi("'spawnChance': 0.25"), 1.0, 50.0, 0.03),
        (pixi("'spawnChance': 0.3, 'particlesPerWave': 9"), 1.0, 540.0, 0.1),
    ];
    for (number, (effect, seconds, right, share)) in cases.into_iter().enumerate() {
        assert_near(particles(&effect, seconds).len() as f64, right, share, number);
    }
}

#[test]
fn pixis_speed_follows_its_list_and_its_ease_in_both_forms() {
    let aim = "'startRotation': {'min': 30, 'max': 30}, 'pos': {'x': 5, 'y': -7}";
    let line = |t: f32| polar(300.0 * t - 50.0 * t * t, 30.0) + Vec2::new(5.0, -7.0);
    assert_path(&pixi(&format!("{aim}, 'speed': {{'start': 300, 'end': 100}}")), 1.0, line);
    let list = "'speed': {'list': [{'time': 0, 'value': 300}, {'time': 1, 'value': 100}]}";
    assert_path(&pixi(&format!("{aim}, {list}")), 1.0, line);
    let new = behaviors(
        "'pos': {'x': 5, 'y': -7},",
        &[("moveSpeed", list), ("rotationStatic", "'min': 30, 'max': 30")],
    );
    assert_path(&new, 1.0, line);

    // This ease squares the share of life.
    let eased = pixi("'speed': {'start': 300, 'end': 0}, 'ease': [{'s': 0, 'cp': 0, 'e': 1}]");
    assert_path(&eased, 2.0, |t| Vec2::X * 300.0 * (t - t.powi(3) / 12.0));
    let steps =
        "'speed': {'isStepped': true, 'list': [{'time': 0, 'value': 100}, {'time': 0.5, 'value': 20}]}";
    assert_path(&pixi(steps), 1.5, |t| Vec2::X * (100.0 * t.min(1.0) + 20.0 * (t - 1.0).max(0.0)));
}

#[test]
fn pixis_acceleration_ignores_the_end_speed_and_heeds_its_cap() {
    let old = "'speed': {'start': 200, 'end': 0}, 'acceleration': {'x': 0, 'y': 600}";
    assert_path(&pixi(old), 0.5, |t| Vec2::new(200.0 * t, 300.0 * t * t));
    let next = |_, velocity: Vec2, step: f32| (velocity + Vec2::Y * 600.0 * step).clamp_length_max(250.0);
    let capped = |t| integrated(Vec2::X * 200.0, t, next);
    assert_path(&pixi(&format!("{old}, 'maxSpeed': 250")), 4.0, capped);
    let new = "'minStart': 200, 'maxStart': 200, 'accel': {'x': 0, 'y': 600}, 'maxSpeed': 250";
    assert_path(&behaviors("", &[("moveAcceleration", new)]), 4.0, capped);
}

#[test]
fn pixis_shapes_have_their_centres_and_spreads() {
    let chain = "[[{'x': 0, 'y': 0}, {'x': 60, 'y': 0}], [{'x': 0, 'y': 40}, {'x': 60, 'y': 40}]]";
    let cases = [
        ("'rect', 'spawnRect': {'x': -10, 'y': 20, 'w': 120, 'h': 0}".into(), [50.0, 20.0], [34.6, 0.0]),
        // Every radius is as likely, so the spread is r / √6, and not r / 2.
        ("'circle', 'spawnCircle': {'x': 9, 'y': 0, 'r': 100}".into(), [9.0, 0.0], [40.8; 2]),
        (format!("'polygonalChain', 'spawnPolygon': {chain}"), [30.0, 20.0], [17.3, 20.0]),
    ];
    for (keys, center, right) in cases {
        let effect = pixi(&format!("'frequency': 0.0002, 'maxParticles': 9000, 'spawnType': {keys}"));
        let [mean, spread] = mean_and_spread(&particles(&effect, 1.0));
        assert!(
            mean.distance(center.into()) < 2.0 && spread.distance(right.into()) < 1.5,
            "{keys}: {mean} {spread}"
        );
    }
    let ring = "'spawnType': 'ring', 'spawnCircle': {'r': 100, 'minR': 100}, 'startRotation': {'min': 180, 'max': 180}";
    for (place, age) in particles(&pixi(&format!("{ring}, 'speed': {{'start': 60}}")), 1.0) {
        assert!((place.length() - (100.0 - 60.0 * age)).abs() < 0.1, "{place} at {age}");
    }
}

#[test]
fn pixis_bursts_are_evenly_spaced() {
    for (count, spacing, distance) in [(8, 45.0, 0.0), (4, -20.0, 0.0), (7, 75.0, 0.0), (3, 30.0, 25.0)] {
        let fan = format!("'start': 10, 'spacing': {spacing}, 'distance': {distance}");
        let list = [("spawnBurst", &*fan), ("moveSpeedStatic", "'min': 100, 'max': 100")];
        let found =
            particles(&behaviors(&format!("'frequency': 9, 'particlesPerWave': {count},"), &list), 1.0);
        assert_eq!(found.len(), count);
        for right in (0..count).map(|number| polar(distance + 100.0, 10.0 + spacing * number as f32)) {
            assert!(found.iter().any(|it| it.0.distance(right) < 0.2), "{fan}: none at {right}");
        }
    }
}

#[test]
fn the_weakest_gravity_picks_the_way_that_a_radial_force_throws_a_particle_at_rest() {
    let path = |t: f32| Vec2::new(0.6, -0.8) * 302.5 * t * t / 2.0;
    assert_path(&plist("gravityx=1.5 gravityy=2 radialAcceleration=300"), 12.0, path);
}

#[test]
fn a_speed_that_rests_at_0_never_starts_again() {
    let steps = "{'time': 0, 'value': 100}, {'time': 0.25, 'value': 0}, {'time': 0.5, 'value': 300}, {'time': 1, 'value': 300}";
    let effect = pixi(&format!("'speed': {{'isStepped': true, 'list': [{steps}]}}"));
    assert_path(&effect, 2.5, |t| Vec2::X * 100.0 * t.min(0.5));
    assert!(import(&effect).warnings[0].contains("never move again"));
}

#[test]
fn an_effect_that_counts_on_a_full_pool_says_so() {
    let is_told = |keys| import(&plist(keys)).warnings.iter().any(|it| it.contains("`capacity = 600`"));
    let keys = [
        "particleLifespanVariance=2",
        "particleLifespanVariance=9",
        "particleLifespan=0.1 particleLifespanVariance=2",
    ];
    assert_eq!(keys.map(is_told), [false, true, true]);
}
