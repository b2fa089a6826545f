//! Forces, edges, walls, collisions and time scales.

use emberlight::{
    Area, Attractor, Bounds, BoundsMode, Burst, Collisions, Particle, Physics, Pool, Simulator, Solids, Walls,
};

use crate::support::{SIMULATORS, assert_at, assert_near, distance, particles, pool_with, run};

const LASTING: Burst = Burst::new(1).with_life(f32::INFINITY, f32::INFINITY);

fn boxed(mode: BoundsMode) -> Bounds {
    Bounds::new(mode, [0.0, 0.0], [16.0, 16.0])
}

/// One particle after `ticks` at `fps`.
fn fly(
    simulator: Simulator,
    physics: &Physics,
    [position, velocity]: [[f32; 2]; 2],
    ticks: f64,
    fps: f64,
) -> Option<Particle> {
    let mut pool = pool_with(simulator, 1, physics);
    pool.emit(&LASTING, position, velocity);
    run(&mut pool, ticks, fps);
    particles(&pool).pop()
}

#[test]
fn a_tiny_wind_and_the_pools_drag_act_at_any_rate() {
    for simulator in SIMULATORS {
        let wind = Physics::new().with_wind([1e-6, 0.0]).with_gravity([1e-6, 0.0]);
        assert_near(
            fly(simulator, &wind, [[0.0; 2]; 2], 10.0, 5000.0).unwrap().velocity[0],
            2e-5,
            1e-3,
            "wind",
        );
        let mut pool = pool_with(simulator, 1, &Physics::new().with_drag(0.5));
        pool.emit(&LASTING.with_drag(0.5), [0.0, 0.0], [16.0, 0.0]);
        run(&mut pool, 2.0, 144.0);
        assert_near(particles(&pool)[0].velocity[0], 1.0, 1e-4, "drag");
    }
}

#[test]
fn an_attractor_is_inverse_square_even_and_finite_on_its_centre() {
    for simulator in SIMULATORS {
        let kick = |attractor: Attractor, position| {
            let mut pool = pool_with(simulator, 1, &Physics::new());
            pool.set_attractors(&[attractor.with_radius(1.0)]).unwrap();
            pool.emit(&LASTING, position, [0.0, 0.0]);
            pool.step(1.0);
            particles(&pool)[0].velocity
        };
        let pull = |strength| Attractor::new([0.0, 0.0], strength);
        assert_at(kick(pull(1e4), [100.0, 0.0]), [-1.0, 0.0], 2e-3, simulator);
        assert_at(kick(pull(1e4), [-60.0, 80.0]), [0.6, -0.8], 2e-3, simulator);
        assert_at(kick(pull(-1e4), [0.0, 200.0]), [0.0, 0.25], 1e-3, simulator);
        assert_eq!(kick(pull(1e9), [0.0, 0.0]), [0.0, 0.0]);
        assert_at(kick(pull(0.0).with_swirl(100.0), [100.0, 0.0]), [0.0, 1.0], 1e-3, simulator);
    }
}

#[test]
fn an_orbit_holds_at_any_rate() {
    for fps in [24.0, 60.0, 500.0] {
        let mut pool = Pool::default();
        pool.set_attractors(&[Attractor::new([0.0, 0.0], 400.0).with_radius(0.01)]).unwrap();
        pool.emit(&LASTING, [100.0, 0.0], [0.0, 2.0]);
        run(&mut pool, 1000.0, fps);
        assert_near(distance(particles(&pool)[0].position, [0.0; 2]), 100.0, 0.02, fps);
    }
}

#[test]
fn a_bounce_keeps_its_share_and_is_mirror_symmetric() {
    let physics = Physics::new().with_bounds(boxed(BoundsMode::Bounce));
    for (simulator, fps) in
        SIMULATORS.into_iter().flat_map(|simulator| [(simulator, 60.0), (simulator, 500.0)])
    {
        let left = fly(simulator, &physics, [[1.0, 8.0], [-4.0, 1.0]], 1.0, fps).unwrap();
        assert_at(left.position, [1.5, 9.0], 1e-4, (simulator, fps));
        assert_at(left.velocity, [2.0, 1.0], 1e-4, (simulator, fps));
        assert_at(left.previous, [0.0, 8.25], 1e-4, "the streak stops at the bounce");
        let bottom = fly(simulator, &physics, [[8.0, 15.0], [1.0, 4.0]], 1.0, fps).unwrap();
        assert_at(bottom.position, [9.0, 14.5], 1e-4, (simulator, fps));
        let returning = fly(simulator, &physics, [[-3.0, 8.0], [2.0, 0.0]], 1.0, fps).unwrap();
        assert_eq!(returning.velocity, [2.0, 0.0]);
    }
}

#[test]
fn a_perfect_bounce_gains_nothing_and_takes_the_same_path_at_any_rate() {
    let physics =
        Physics::new().with_gravity([0.0, 0.2]).with_bounds(boxed(BoundsMode::Bounce).with_restitution(1.0));
    let right = fly(Simulator::Cpu, &physics, [[3.0, 2.0], [0.7, 0.0]], 500.0, 60.0).unwrap();
    let energy = 0.2 * (16.0 - right.position[1]) + (right.velocity[1] - 0.1).powi(2) / 2.0;
    assert_near(energy, 0.2 * 14.0 + 0.005, 1e-3, "energy");
    for (simulator, fps) in [(Simulator::Cpu, 24.0), (Simulator::Cpu, 500.0), (Simulator::Gpu, 144.0)] {
        let found = fly(simulator, &physics, [[3.0, 2.0], [0.7, 0.0]], 500.0, fps).unwrap();
        assert_at(found.position, right.position, 0.05, (simulator, fps));
    }
}

#[test]
fn what_comes_to_rest_on_a_floor_stays_at_rest() {
    let falling = Physics::new().with_gravity([0.0, 0.5]);
    let floor = Walls::new(Solids::from_fn([2, 2], [16.0, 16.0], |_, y| y == 1).unwrap());
    for physics in [falling.clone().with_bounds(boxed(BoundsMode::Bounce)), falling.with_walls(floor)] {
        for (simulator, fps) in
            SIMULATORS.into_iter().flat_map(|simulator| [24.0, 60.0, 144.0].map(|fps| (simulator, fps)))
        {
            for ticks in [60.0, 60.3, 60.5, 97.1] {
                let spark = fly(simulator, &physics, [[2.0, 3.0], [0.1, 0.0]], ticks, fps).unwrap();
                assert_at(spark.position, [2.0 + 0.1 * ticks as f32, 16.0], 2e-3, (simulator, fps));
                assert_eq!((spark.velocity[1], spark.previous[1]), (0.0, spark.position[1]));
            }
        }
    }
}

#[test]
fn roughness_scatters_along_the_wall() {
    for simulator in SIMULATORS {
        let rough = boxed(BoundsMode::Bounce).with_restitution(1.0).with_roughness(0.5);
        let mut pool = pool_with(simulator, 500, &Physics::new().with_bounds(rough));
        pool.play(&[Burst::new(500).with_cone(0.0).with_speed(2.0, 2.0)], [15.0, 8.0]);
        pool.step(1.0);
        let sparks = particles(&pool);
        assert!(sparks.iter().all(|spark| spark.velocity[1].abs() <= -spark.velocity[0] / 2.0 + 1e-5));
        sparks.iter().for_each(|spark| assert_near(distance(spark.velocity, [0.0; 2]), 2.0, 1e-5, "speed"));
        assert_near(
            sparks.iter().map(|spark| spark.velocity[1].max(0.0)).sum::<f32>() / 500.0,
            0.25,
            0.15,
            "scatter",
        );
    }
}

#[test]
fn wrapping_is_per_axis_and_leaves_no_streak_across() {
    let physics = Physics::new().with_bounds(boxed(BoundsMode::Wrap).with_axes([true, false]));
    for simulator in SIMULATORS {
        for (reached, wrapped, entered) in [(19.0, 3.0, 0.0), (-3.0, 13.0, 16.0), (805.0, 5.0, 0.0)] {
            let spark = fly(simulator, &physics, [[8.0, 40.0], [reached - 8.0, 0.0]], 1.0, 60.0).unwrap();
            assert_at(spark.position, [wrapped, 40.0], 1e-3, simulator);
            assert_at(spark.previous, [entered, 40.0], 1e-3, simulator);
        }
    }
}

#[test]
fn killing_is_strictly_beyond_the_margin() {
    let physics = Physics::new().with_bounds(boxed(BoundsMode::Kill).with_margin(2.0));
    for simulator in SIMULATORS {
        let survives = |speed| fly(simulator, &physics, [[8.0, 8.0], [0.0, speed]], 1.0, 60.0).is_some();
        assert_eq!([10.0, -10.0, 10.01, -10.01].map(survives), [true, true, false, false], "{simulator:?}");
    }
}

/// A closed room of 8×8 cells with thin walls, and a diagonal of cells that touch only at corners.
fn room() -> Solids {
    let solid = |x, y| x == 0 || y == 0 || x == 9 || y == 9 || x + y == 12;
    Solids::from_fn([10, 10], [4.0, 3.0], solid).unwrap().with_origin([-20.0, 1000.0]).unwrap()
}

fn is_in_room(spark: &Particle) -> bool {
    let [x, y] = [(spark.position[0] + 20.0) / 4.0, (spark.position[1] - 1000.0) / 3.0].map(f32::floor);
    (1.0..9.0).contains(&x) && (1.0..9.0).contains(&y) && x + y < 12.0
}

#[test]
fn nothing_tunnels_through_a_wall_at_any_speed() {
    let walls = Walls::new(room()).with_restitution(0.95).with_roughness(0.3);
    for (simulator, fps) in
        SIMULATORS.into_iter().flat_map(|simulator| [(simulator, 24.0), (simulator, 144.0)])
    {
        let mut pool =
            pool_with(simulator, 3000, &Physics::new().with_gravity([0.1, 0.3]).with_walls(walls.clone()));
        pool.play(&[LASTING.with_count(2000).with_speed(0.0, 300.0)], [-8.0, 1009.0]);
        // Straight at the corners of cells.
        (0..1000).for_each(|i| {
            pool.emit(&LASTING, [-8.0, 1009.0], [4.0 * i as f32 / 50.0, 3.0 * i as f32 / 50.0])
        });
        run(&mut pool, 60.0, fps);
        assert_eq!(
            particles(&pool).iter().filter(|spark| is_in_room(spark)).count(),
            3000,
            "{simulator:?} at {fps}"
        );
    }
}

#[test]
fn a_killing_wall_plays_the_sub_effect_where_and_when_it_is_hit() {
    let splash = emberlight::Effect::new([Burst::new(3).with_speed(0.0, 0.0)]).unwrap();
    for (simulator, fps) in
        SIMULATORS.into_iter().flat_map(|simulator| [(simulator, 24.0), (simulator, 144.0)])
    {
        let mut pool =
            pool_with(simulator, 10, &Physics::new().with_walls(Walls::new(room()).with_kill(true)));
        pool.emit(&LASTING.with_on_death(splash.clone()), [-8.0, 1009.0], [-5.0, 0.0]);
        run(&mut pool, 5.0, fps);
        assert_eq!(particles(&pool).len(), 3, "{simulator:?} at {fps}");
        assert_at(particles(&pool)[0].position, [-16.0, 1009.0], 0.01, (simulator, fps));
        assert_near(particles(&pool)[0].age, 3.4, 1e-3, "age");
    }
}

fn colliding(restitution: f32) -> Physics {
    Physics::new().with_collisions(Collisions::new(1.0).with_restitution(restitution))
}

#[test]
fn a_head_on_collision_swaps_or_stops() {
    for restitution in [1.0, 0.0] {
        let mut pool = pool_with(Simulator::Cpu, 2, &colliding(restitution));
        pool.emit(&LASTING, [-1.9, 0.0], [1.0, 0.0]);
        pool.emit(&LASTING.with_intensity(2.0), [1.9, 0.0], [-1.0, 0.0]);
        pool.step(1.0);
        let velocities: Vec<_> = particles(&pool).iter().map(|spark| spark.velocity).collect();
        assert_eq!(velocities, [[-restitution, 0.0], [restitution, 0.0]]);
    }
}

#[test]
fn every_touching_pair_is_found_and_momentum_is_kept() {
    let mut pool = pool_with(Simulator::Cpu, 2000, &colliding(0.0));
    for i in 0..1000 {
        let (x, y) = ((i % 40) as f32 * 7.3 - 150.0, (i / 40) as f32 * 6.9 - 90.0);
        let (sin, cos) = (i as f32).sin_cos();
        pool.emit(&LASTING, [x, y], [0.1 * cos, 0.1 * sin]);
        pool.emit(&LASTING, [x + 1.9 * cos, y + 1.9 * sin], [0.0, 0.0]);
    }
    pool.step(1.0);
    for pair in particles(&pool).chunks(2) {
        assert_near(distance(pair[0].velocity, [0.0; 2]), 0.05, 1e-3, "speed");
        assert_at(pair[0].velocity, pair[1].velocity, 1e-3, "velocity");
    }
}

#[test]
fn a_heap_on_one_spot_parts_and_stays_inside_the_walls() {
    let mut pool = pool_with(Simulator::Cpu, 400, &colliding(0.5).with_walls(Walls::new(room())));
    pool.play(&[LASTING.with_count(400).with_speed(0.0, 0.0)], [-15.9, 1003.1]);
    run(&mut pool, 60.0, 60.0);
    let sparks = particles(&pool);
    assert!(sparks.iter().all(is_in_room));
    assert!(sparks.iter().filter(|spark| distance(spark.position, [-15.9, 1003.1]) > 4.0).count() > 300);
}

#[test]
fn what_only_the_cpu_can_do_is_refused_by_name() {
    let mut pool = Pool::new(1, Simulator::Gpu).unwrap();
    assert!(pool.set_physics(colliding(1.0)).unwrap_err().to_string().contains("collisions"));
    assert!(pool.step_each(1.0, |_| 1.0).unwrap_err().to_string().contains("closure"));
    assert!(pool.particles().is_err());
    assert_eq!(pool.physics(), &Physics::new());
}

#[test]
fn ageing_has_its_own_rate() {
    for (simulator, ageing) in
        SIMULATORS.into_iter().flat_map(|simulator| [(simulator, 0.0), (simulator, 2.5)])
    {
        let mut pool = pool_with(simulator, 1, &Physics::new().with_ageing(ageing));
        pool.emit(&Burst::new(1), [0.0, 0.0], [1.0, 0.0]);
        run(&mut pool, 10.0, 144.0);
        assert_at(
            [particles(&pool)[0].position[0], particles(&pool)[0].age],
            [10.0, 10.0 * ageing],
            1e-3,
            simulator,
        );
    }
}

#[test]
fn bands_share_out_the_pool_and_zero_freezes() {
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 3000, &Physics::new());
        pool.set_bands(&[0.0, 1.0, 2.0]).unwrap();
        pool.play(&[Burst::new(3000).with_cone(0.0)], [0.0, 0.0]);
        run(&mut pool, 10.0, 144.0);
        for time in [0.0, 10.0, 20.0] {
            let on_time = |spark: &&Particle| distance([spark.position[0], spark.age], [time, time]) < 1e-2;
            assert_near(particles(&pool).iter().filter(on_time).count() as f64, 1000.0, 0.1, time);
        }
    }
}

#[test]
fn a_closure_scales_each_particles_time() {
    let mut pool = Pool::default();
    pool.play(&[Burst::new(100).with_area(Area::Box(0.0, 2.0)).with_cone(0.0)], [0.0, 0.0]);
    pool.step_each(3.0, |spark| if spark.position[1] > 0.0 { 2.0 } else { f32::NAN }).unwrap();
    for spark in particles(&pool) {
        assert_eq!([spark.position[0], spark.age], [if spark.position[1] > 0.0 { 6.0 } else { 0.0 }; 2]);
    }
}
