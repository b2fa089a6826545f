//! Paths, lives and capacities, on both simulators.

use emberlight::{Area, Burst, Effect, Heading, Physics, Play, Pool, Simulator, presets};

use crate::support::{SIMULATORS, assert_at, devices, distance, particles, pool_with, run};

const RATES: [f64; 4] = [24.0, 60.0, 144.0, 5000.0];

fn empty(simulator: Simulator, capacity: usize) -> Pool {
    Pool::new(capacity, simulator).unwrap()
}

#[test]
fn a_tick_moves_then_drags() {
    for simulator in SIMULATORS {
        let mut pool = empty(simulator, 1);
        pool.emit(&Burst::new(1).with_drag(0.5).with_life(2.0, 2.0), [0.0, 0.0], [2.0, 0.0]);
        pool.step(1.0);
        let [spark] = particles(&pool)[..] else { panic!("{simulator:?}") };
        assert_at(spark.position, [2.0, 0.0], 1e-5, simulator);
        assert_at(spark.previous, [0.0, 0.0], 1e-5, simulator);
        assert_at(spark.velocity, [1.0, 0.0], 1e-5, simulator);
        assert_eq!((spark.age, spark.life), (1.0, 2.0));
        pool.step(1.0);
        assert_eq!(particles(&pool), []);
    }
}

#[test]
fn every_frame_rate_gives_the_path_of_the_recurrence() {
    for (drag, gravity) in [(0.9, 0.0), (0.5, 0.2), (0.999, 0.2), (0.999_999, 0.1), (1.0, 1e-3)] {
        let (mut path, mut velocity) = (vec![[0.0, 0.0]], [6.0, 0.0]);
        for tick in 0..20 {
            path.push([path[tick][0] + velocity[0], path[tick][1] + velocity[1]]);
            velocity = [velocity[0] * drag, velocity[1] * drag + gravity];
        }
        for (simulator, fps) in SIMULATORS.into_iter().flat_map(|simulator| RATES.map(|fps| (simulator, fps)))
        {
            let mut pool = pool_with(simulator, 1, &Physics::new().with_gravity([0.0, gravity]));
            pool.emit(&Burst::new(1).with_drag(drag), [0.0, 0.0], [6.0, 0.0]);
            run(&mut pool, 20.0, fps);
            let spark = particles(&pool)[0];
            assert_at(spark.position, path[20], 0.01, (simulator, fps, drag));
            assert_at(spark.previous, path[19], 0.01, (simulator, fps, drag));
            assert!(drag != 0.9 || (spark.position[0] - 52.705).abs() < 0.01);
        }
    }
}

#[test]
fn every_life_ends_on_its_last_tick_at_any_rate() {
    for (simulator, fps) in
        [(Simulator::Gpu, 144.0)].into_iter().chain(RATES.map(|fps| (Simulator::Cpu, fps)))
    {
        let mut pool = empty(simulator, 41);
        for life in (1..=40).map(|life| life as f32).chain([f32::INFINITY]) {
            pool.emit(&Burst::new(1).with_life(life, life), [0.0, 0.0], [0.0, 0.0]);
        }
        for tick in 1..=40 {
            run(&mut pool, 1.0, fps);
            assert_eq!(particles(&pool).len(), 41 - tick, "{simulator:?} at {fps} Hz");
        }
        (0..5).for_each(|_| pool.step(60_000.0));
        assert_eq!(particles(&pool)[0].life, f32::INFINITY);
    }
}

#[test]
fn a_step_of_nothing_changes_nothing() {
    for simulator in SIMULATORS {
        let mut pool = empty(simulator, 1);
        pool.play(&[Burst::new(1)], [5.0, 5.0]);
        pool.step(0.3);
        let before = particles(&pool);
        [0.0, -1.0, f32::NAN].into_iter().for_each(|ticks| pool.step(ticks));
        assert_eq!(particles(&pool), before);
    }
}

#[test]
fn a_full_pool_counts_its_drops_and_keeps_ageing() {
    for simulator in SIMULATORS {
        let mut pool = empty(simulator, 10);
        pool.play(&[Burst::new(6).with_life(3.0, 3.0)], [0.0, 0.0]);
        pool.step(1.0);
        pool.play(&[Burst::new(20).with_life(3.0, 3.0)], [0.0, 0.0]);
        assert_eq!((particles(&pool).len(), pool.len(), pool.dropped()), (10, 10, 16), "{simulator:?}");
        pool.step(2.0);
        assert_eq!((particles(&pool).len(), pool.len()), (4, 4));
        pool.clear();
        assert_eq!((particles(&pool).len(), pool.len()), (0, 0));
        pool.play(&[Burst::new(3)], [0.0, 0.0]);
        assert_eq!((particles(&pool).len(), pool.dropped()), (3, 16));
    }
}

#[test]
fn a_bad_emit_is_a_counted_drop_and_a_bad_effect_an_error() {
    let bad = [
        ("speed", Burst::new(2).with_speed(f32::NAN, 1.0)),
        ("life", Burst::new(2).with_life(9.0, 3.0)),
        ("size", Burst::new(2).with_size(-1.0, 1.0)),
        ("drag", Burst::new(2).with_drag(2.0)),
        ("delay", Burst::new(2).with_delay(f32::NAN)),
        ("area", Burst::new(2).with_area(Area::Ring(5.0, 1.0))),
    ];
    for simulator in SIMULATORS {
        let mut pool = empty(simulator, 100);
        pool.play(&presets::EXPLOSION, [f32::NAN, 0.0]);
        pool.play(&presets::EXPLOSION, Play::at([0.0, 0.0]).with_scale(-1.0));
        pool.emit(&Burst::new(1), [0.0, 0.0], [f32::INFINITY, 0.0]);
        bad.iter().for_each(|(_, burst)| pool.play(std::slice::from_ref(burst), [0.0, 0.0]));
        assert_eq!((particles(&pool).len(), pool.dropped()), (0, 53));
    }
    for (name, burst) in bad {
        assert!(Effect::new([burst]).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn what_a_device_cannot_hold_or_run_is_an_error() {
    assert!(Pool::new(usize::MAX, Simulator::Cpu).unwrap_err().to_string().contains("capacity"));
    let devices = &mut *devices();
    assert!(
        devices
            .webgpu
            .simulate(&empty(Simulator::Gpu, 12_000_000))
            .unwrap_err()
            .to_string()
            .contains("capacity")
    );
    assert!(devices.webgl2.simulate(&empty(Simulator::Gpu, 1)).unwrap_err().to_string().contains("compute"));
}

#[test]
fn a_seed_replays_exactly_and_two_bursts_differ() {
    let velocities = |mut pool: Pool, play: Play| {
        (0..2).for_each(|_| pool.play(&[Burst::new(8)], play));
        particles(&pool).iter().map(|spark| spark.velocity).collect::<Vec<_>>()
    };
    let (seeded, play) = (|seed| Pool::default().with_seed(seed), Play::at([0.0, 0.0]));
    let first = velocities(seeded(5), play);
    assert_eq!(first, velocities(seeded(5), play));
    assert_ne!(first, velocities(seeded(6), play));
    assert_ne!(first[..8], first[8..]);
    assert_eq!(velocities(seeded(5), play.with_seed(9)), velocities(seeded(6), play.with_seed(9)));
}

/// The particles of one play at the origin.
fn born(simulator: Simulator, effect: &[Burst], play: Play) -> Vec<emberlight::Particle> {
    let mut pool = empty(simulator, 4000);
    pool.play(effect, play);
    particles(&pool)
}

#[track_caller]
fn assert_spans(values: impl Iterator<Item = f32> + Clone, low: f32, high: f32) {
    let found = [values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max)];
    let slack = 0.03 * (high - low) + 1e-3;
    let spans =
        (low - 1e-3..low + slack).contains(&found[0]) && (high - slack..high + 1e-3).contains(&found[1]);
    assert!(spans, "{found:?}, not {low} to {high}");
}

#[test]
fn cones_sprays_and_areas_fill_their_ranges() {
    let (many, origin) = (Burst::new(4000), Play::at([0.0, 0.0]));
    for simulator in SIMULATORS {
        let cone = [many.clone().with_angle(60.0).with_cone(40.0).with_speed(2.0, 6.0).with_life(18.0, 34.0)];
        let cone = born(simulator, &cone, origin.with_angle(30.0).with_scale(2.0));
        assert_spans(
            cone.iter().map(|spark| spark.velocity[1].atan2(spark.velocity[0]).to_degrees()),
            70.0,
            110.0,
        );
        assert_spans(cone.iter().map(|spark| distance(spark.velocity, [0.0; 2])), 4.0, 12.0);
        assert_spans(cone.iter().map(|spark| spark.life), 18.0, 34.0);

        let spray = many.clone().with_speed(0.0, 0.0).with_spray([-1.2, -3.0], [1.2, -1.2]).with_inherit(0.5);
        let spray = born(simulator, &[spray], origin.with_velocity([2.0, 0.0]));
        assert_spans(spray.iter().map(|spark| spark.velocity[0]), -0.2, 2.2);
        assert_spans(spray.iter().map(|spark| spark.velocity[1]), -3.0, -1.2);

        let within = |area| born(simulator, &[many.clone().with_area(area)], origin);
        for (area, x, y) in [(Area::Line(8.0), 4.0, 0.0), (Area::Box(8.0, 2.0), 4.0, 1.0)] {
            assert_spans(within(area).iter().map(|spark| spark.position[0]), -x, x);
            assert_spans(within(area).iter().map(|spark| spark.position[1]), -y, y);
        }
        assert_spans(
            within(Area::Ring(5.0, 9.0)).iter().map(|spark| distance(spark.position, [0.0; 2])),
            5.0,
            9.0,
        );
        let inner =
            within(Area::Disc(10.0)).iter().filter(|spark| distance(spark.position, [0.0; 2]) < 5.0).count();
        assert!((900..1100).contains(&inner), "a quarter of the disc holds {inner} of 4,000");

        let orbit =
            many.clone().with_area(Area::Ring(2.0, 2.0)).with_heading(Heading::Outward).with_angle(90.0);
        for spark in born(simulator, &[orbit], origin) {
            assert_at(spark.velocity, [-spark.position[1] / 2.0, spark.position[0] / 2.0], 1e-3, simulator);
        }
    }
}

#[test]
fn the_thruster_blows_backward_within_its_sideways_share() {
    let exhaust =
        born(Simulator::Cpu, &[presets::THRUSTER[0].clone().with_count(4000)], Play::at([0.0, 0.0]));
    assert_spans(exhaust.iter().map(|spark| spark.velocity[0]), -4.6, -2.4);
    assert_spans(exhaust.iter().map(|spark| spark.velocity[1] / spark.velocity[0]), -0.22, 0.22);
}

#[test]
fn an_inward_burst_reaches_the_centre_as_it_dies() {
    let gather = Burst::new(52)
        .with_area(Area::Ring(208.0, 312.0))
        .with_heading(Heading::Inward)
        .with_life(30.0, 30.0);
    for (simulator, drag) in SIMULATORS.into_iter().flat_map(|simulator| [(simulator, 1.0), (simulator, 0.9)])
    {
        let mut pool = empty(simulator, 52);
        pool.play(&[gather.clone().with_drag(drag)], [40.0, 50.0]);
        pool.step(29.99);
        assert_eq!(particles(&pool).len(), 52);
        particles(&pool)
            .iter()
            .for_each(|spark| assert_at(spark.position, [40.0, 50.0], 0.11, (simulator, drag)));
    }
}

#[test]
fn two_hundred_bursts_in_a_frame_land_at_two_hundred_places() {
    for simulator in SIMULATORS {
        let mut pool = empty(simulator, 10_000);
        (0..200).for_each(|i| pool.play(&[Burst::new(50)], [i as f32, 0.0]));
        let mut counts = [0; 200];
        particles(&pool).iter().for_each(|spark| counts[spark.position[0] as usize] += 1);
        assert_eq!(counts, [50; 200], "{simulator:?}");
    }
}

#[test]
fn a_burst_that_changes_every_frame_never_runs_out_of_kinds() {
    for simulator in SIMULATORS {
        let mut pool = empty(simulator, 100);
        for frame in 0..3000 {
            pool.step(1.0);
            let speed = frame as f32;
            pool.play(
                &[Burst::new(1).with_cone(0.0).with_speed(speed, speed).with_life(5.0, 5.0)],
                [0.0, 0.0],
            );
            if frame % 100 == 0 {
                devices().best.simulate(&pool).unwrap();
            }
        }
        assert_eq!((particles(&pool).len(), pool.dropped()), (5, 0), "{simulator:?}");
    }
}

#[test]
fn immortals_that_bounds_have_taken_give_their_kinds_back() {
    let bounds = emberlight::Bounds::new(emberlight::BoundsMode::Kill, [0.0; 2], [1.0; 2]);
    let mut pool = pool_with(Simulator::Cpu, 100, &Physics::new().with_bounds(bounds));
    for i in 0..3000 {
        pool.play(&[Burst::new(1).with_life(f32::INFINITY, f32::INFINITY).with_angle(i as f32)], [9.0; 2]);
        pool.step(1.0);
    }
    pool.play(&presets::EXPLOSION, [0.0; 2]);
    assert_eq!((pool.len(), pool.dropped()), (20, 0));
}
