//! Friction, sticking, walls that change, and the events of hits and deaths.

use emberlight::{
    Bounds, BoundsMode, Burst, Color, Emitter, EventKind, Lamp, Lighting, Physics, Pool, Report, Simulator,
    Solids, WallMode, Walls,
};

use crate::canvas::{SIZE, canvas, lights, mismatch};
use crate::game::{Game, effect, effect_with, events};
use crate::support::{SIMULATORS, assert_at, bare, devices, png_of, pool_with};

/// A room from 10 to 190 along x and from 10 to 90 along y, as walls.
fn room() -> Walls {
    Walls::new(Solids::from_fn([20, 10], [10.0, 10.0], |x, y| x % 19 == 0 || y % 9 == 0).unwrap())
}

/// The same, as bounds.
fn edges(mode: BoundsMode) -> Bounds {
    Bounds::new(mode, [10.0, 10.0], [190.0, 90.0])
}

fn with_gravity() -> Physics {
    Physics::new().with_gravity([0.0, 0.2])
}

#[test]
fn friction_takes_its_share_in_a_bounce_and_in_each_tick_of_sliding() {
    let surfaces = [
        with_gravity().with_walls(room().with_restitution(0.0).with_friction(0.1)),
        with_gravity().with_bounds(edges(BoundsMode::Bounce).with_restitution(0.0).with_friction(0.1)),
    ];
    for mut game in surfaces.iter().flat_map(Game::each) {
        // It lands at tick 10, 20 units on, and then slides 1.8 / 0.1 more.
        game.pool.play(&effect("{ speed = 2, cone = 0, life = inf }"), [20.0, 81.0]);
        game.wait(15.0);
        assert_at(game.particles()[0].velocity, [1.8 * 0.9f32.powi(5), 0.0], 0.002, &game);
        game.wait(165.0);
        assert_at(game.particles()[0].position, [58.0, 90.0], 0.03, &game);
        assert_eq!(game.particles()[0].velocity, [0.0; 2], "{game:?}");
    }
}

#[test]
fn a_burst_has_its_own_friction_and_none_acts_in_the_air() {
    let two = effect(
        "{ speed = 1, cone = 0, life = inf, walls = { restitution = 0, friction = 1 } }, { speed = 1, cone = 0, life = inf }",
    );
    for mut game in Game::each(&with_gravity().with_walls(room().with_restitution(0.0))) {
        game.pool.play(&two, [20.0, 81.0]);
        game.wait(60.0);
        let found = game.particles();
        assert_at(found[0].position, [30.0, 90.0], 0.02, &game);
        assert_at(found[1].position, [80.0, 90.0], 0.02, &game);
    }
}

#[test]
fn what_sticks_stays_where_it_struck_under_any_force() {
    let blood = effect(
        "{ count = 60, speed = [3, 9], life = inf, turbulence = { strength = 0.05 }, orbit = 0.2 }, { count = 60, speed = [3, 9], life = inf }",
    );
    let surfaces = [
        with_gravity().with_walls(room().with_mode(WallMode::Stick)),
        with_gravity().with_bounds(edges(BoundsMode::Stick)),
    ];
    let mut first = None;
    for mut game in surfaces.iter().flat_map(Game::each) {
        game.pool.play(&blood, [100.0, 50.0]);
        game.wait(90.0);
        let stuck = game.particles();
        assert!(stuck.iter().all(|it| it.velocity == [0.0; 2] && it.previous == it.position), "{game:?}");
        assert!(stuck.iter().filter(|it| it.position[1] < 89.0).count() > 30);
        game.assert_has(first.get_or_insert(stuck.clone()));
        game.wait(30.0);
        assert!(game.particles().iter().zip(&stuck).all(|(a, b)| a.position == b.position), "{game:?}");
    }
}

#[test]
fn a_stuck_shape_keeps_its_direction_and_stops_spinning() {
    let image = png_of([8, 2], |x, _| Color::hex(0x200000 * x));
    let top = "pool.bounds = { mode = 'stick', max = [60, 96] }";
    for turning in ["align = 'velocity'", "spin = 6"] {
        let arrow =
            format!("texture = 'image'; size = 16; speed = 2; angle = 36.87; cone = 0; life = 99; {turning}");
        let [striking, ..] = lights(&canvas(top, &[&arrow], &image), 7.499);
        assert!(
            lights(&canvas(top, &[&arrow], &image), 30.0).iter().all(|it| mismatch(&striking, it) < 0.02),
            "{turning}"
        );
    }
}

#[test]
fn a_cell_that_opens_drops_what_it_held_and_one_that_closes_bars_the_way() {
    let things = effect(
        "{ speed = 0, life = inf, walls = { restitution = 0 } }, { speed = 0, life = inf, walls = { mode = 'stick' } },
        { speed = 0, life = inf, style = 'lamp' }",
    );
    for mut game in Game::each(&with_gravity().with_walls(room().with_restitution(0.0))) {
        game.pool.play(&things, [55.0, 20.0]);
        game.wait(3.0);
        for (row, is_solid, height) in [(4, true, 40.0), (4, false, 90.0)] {
            game.pool.set_solid([5, row], is_solid).unwrap();
            game.wait(45.0);
            assert_eq!(game.particles().len(), 3);
            game.particles().iter().for_each(|it| assert_at(it.position, [55.0, height], 0.01, &game));
        }
    }
}

#[test]
fn any_number_of_changed_cells_reach_the_device_and_the_shadows() {
    for changes in [1, 1000] {
        let mut game =
            Game::new(Simulator::Gpu, 60.0, &Physics::new().with_walls(room().with_mode(WallMode::Stick)));
        game.pool.play(&effect("{ speed = 1, cone = 0, life = inf }"), [15.0, 55.0]);
        game.wait(1.0);
        let lit = |pool: &Pool| {
            let frame = bare(SIZE).with_background(Color::WHITE).with_lighting(Lighting::new(0.0));
            let frame = frame.with_solids(pool.solids().unwrap()).lamp(Lamp::new([15.0, 55.0], 90.0));
            devices().best.screenshot(&frame, SIZE).unwrap().pixel(60, 55).r
        };
        assert!(lit(&game.pool) > 50);
        let door = game.pool.solids().unwrap().cell_at([44.0, 55.0]).unwrap();
        game.pool.set_solid(door, true).unwrap();
        (1..changes).for_each(|i| game.pool.set_solid([9, 2], i % 2 == 0).unwrap());
        game.wait(60.0);
        assert_at(game.particles()[0].position, [40.0, 55.0], 0.01, changes);
        assert!(lit(&game.pool) < 5);
    }
}

#[test]
fn a_cell_changes_between_the_steps_around_it_though_a_view_runs_them_later() {
    let bullet = effect("{ speed = 20, cone = 0, life = 1, report = 'hits' }");
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 10, &Physics::new().with_walls(room()));
        for is_closed in [true, false, true] {
            for row in [3, 4, 5] {
                pool.play(&bullet, [35.0, 35.0]);
                pool.play(&bullet, [35.0, 55.0]);
                pool.step(1.0);
                pool.set_solid([5, row], is_closed).unwrap();
            }
            devices().best.simulate(&pool).unwrap();
            let mut hits = Vec::from_iter(events(&mut pool).iter().map(|hit| hit.position[1]));
            hits.sort_by(f32::total_cmp);
            assert_eq!(
                hits,
                if is_closed { &[35.0; 2][..] } else { &[35.0, 55.0, 55.0, 55.0] },
                "{simulator:?}"
            );
        }
    }
}

#[test]
fn an_emitter_reports_all_its_events_at_a_few_frames_a_second_and_clear_drops_the_unread() {
    for (simulator, step) in SIMULATORS.into_iter().flat_map(|it| [1.0, 12.0, 30.0].map(|step| (it, step))) {
        let mut pool = Pool::new(100, simulator).unwrap();
        let mut emitter = Emitter::new(&effect("{ life = 3, report = 'deaths' }"), 1.0).unwrap();
        let mut heard = 0;
        for _ in 0..(240.0 / step) as u32 {
            heard += events(&mut pool).len();
            pool.step(step);
            emitter.step(&mut pool, [0.0, 0.0], step);
            devices().best.simulate(&pool).unwrap();
        }
        pool.clear();
        assert_eq!((heard, pool.poll_event()), (238 - step as usize, None), "{simulator:?}, {step}");
    }
}

#[test]
fn a_cell_that_is_not_there_is_an_error_and_clones_are_apart() {
    assert!(Pool::default().set_solid([0, 0], true).unwrap_err().to_string().starts_with("`walls`"));
    let walls = room();
    let mut pool = pool_with(Simulator::Cpu, 1, &Physics::new().with_walls(walls.clone()));
    assert!(pool.set_solid([20, 0], true).unwrap_err().to_string().starts_with("`cell`"));
    for is_solid in [true, false] {
        pool.set_solid([3, 3], is_solid).unwrap();
        assert_eq!(pool.solids() != walls.solids(), is_solid);
    }
    assert_eq!(
        [[-1.0, 5.0], [5.0, 100.0], [f32::NAN; 2]].map(|it| walls.solids().unwrap().cell_at(it)),
        [None; 3]
    );
}

#[test]
fn hits_and_deaths_are_told_with_their_place_time_and_tag() {
    let bursts = "{ speed = 4, cone = 0, life = 30, report = 'all', tag = 1, on_death = 'pop' },
        { speed = 2, cone = 0, angle = -90, report = 'all', tag = 2, walls = { mode = 'kill' } },
        { speed = 5, cone = 0, angle = 90, report = 'hits', tag = 3, walls = { mode = 'stick' }, style = 'lamp' },
        { speed = 9, life = 9 }";
    let effect =
        effect_with(bursts, "effects.pop = [{ speed = 0, life = 0.25, report = 'deaths', tag = 4 }]");
    let right = [
        (8.0, EventKind::Hit, 3, [100.0, 90.0], [0.0, 5.0], [0.0, -1.0]),
        (20.0, EventKind::Hit, 2, [100.0, 10.0], [0.0, -2.0], [0.0, 1.0]),
        (20.0, EventKind::Death, 2, [100.0, 10.0], [0.0, 0.0], [0.0, 0.0]),
        (22.5, EventKind::Hit, 1, [190.0, 50.0], [4.0, 0.0], [-1.0, 0.0]),
        (30.0, EventKind::Death, 1, [175.0, 50.0], [-2.0, 0.0], [0.0, 0.0]),
        (30.25, EventKind::Death, 4, [175.0, 50.0], [0.0, 0.0], [0.0, 0.0]),
    ];
    for mut game in Game::each(&Physics::new().with_walls(room())) {
        game.pool.play(&effect, [100.0, 50.0]);
        game.wait(90.0);
        game.events.sort_by_key(|(time, event)| ((time * 8.0).round() as u32, event.kind as u32));
        assert_eq!(game.events.len(), right.len(), "{game:?}: {:?}", game.events);
        for ((time, event), (right_time, kind, tag, position, velocity, normal)) in
            game.events.iter().zip(right)
        {
            assert!((time - right_time).abs() < 0.01, "{game:?}: {time}, {event:?}");
            assert_eq!((event.kind, event.tag, event.normal), (kind, tag, normal), "{game:?}");
            assert_at(event.position, position, 0.02, &game);
            assert_at(event.velocity, velocity, 0.01, &game);
        }
    }
}

#[test]
fn what_lies_or_slides_on_the_floor_reports_no_more_hits() {
    for mut game in Game::each(&with_gravity().with_walls(room().with_friction(0.05))) {
        game.pool.play(&effect("{ speed = 0.5, cone = 0, life = inf, report = 'hits' }"), [20.0, 50.0]);
        game.wait(240.0);
        let speeds = Vec::from_iter(game.events.iter().map(|(_, hit)| hit.velocity[1]));
        assert!(speeds.len() == 4 && speeds.is_sorted_by(|a, b| a > b), "{game:?}: {speeds:?}");
    }
}

#[test]
fn no_event_is_missed_in_long_frames_or_while_a_compute_pool_is_unseen() {
    let flicker = effect("{ rate = 3, duration = 600, life = 0.5, report = 'deaths' }");
    for (simulator, step, shown_every) in
        [(Simulator::Cpu, 7.0, 1), (Simulator::Gpu, 7.0, 1), (Simulator::Gpu, 1.0, 650)]
    {
        let (mut pool, mut heard) = (Pool::new(100, simulator).unwrap(), 0);
        pool.play(&flicker, [0.0, 0.0]);
        pool.start(&flicker, [0.0, 0.0]);
        for frame in 1..=700 {
            pool.step(step);
            if frame % shown_every == 0 {
                devices().best.simulate(&pool).unwrap();
            }
            let ages = Vec::from_iter(events(&mut pool).iter().map(|event| event.ticks_ago));
            assert!(ages.is_sorted_by(|a, b| a >= b));
            heard += ages.len();
        }
        assert_eq!((heard, pool.lost_events()), (3600, 0), "{simulator:?}, {step}");
    }
}

#[test]
fn events_wait_on_the_device_while_earlier_ones_are_on_their_way() {
    let mut host = crate::host::Host::with_compute();
    let mut views = [(); 4].map(|()| host.view(wgpu_30::TextureFormat::Rgba8Unorm, [0, 0]));
    let mut pool = Pool::new(100, Simulator::Gpu).unwrap();
    pool.play(&effect("{ rate = 2, duration = 3, life = 0.5, report = 'deaths' }"), [0.0, 0.0]);
    for heard in [2, 4] {
        // Four frames are recorded before any is submitted.
        let encoders = views.each_mut().map(|view| {
            pool.step(1.0);
            host.prepare(view, &bare(SIZE).particles(&pool))
        });
        encoders.into_iter().for_each(|encoder| host.finish(encoder));
        assert_eq!(events(&mut pool).len(), heard);
    }
}

#[test]
fn events_past_the_limit_are_counted() {
    for simulator in SIMULATORS {
        let mut pool = Pool::new(10_000, simulator).unwrap();
        for _ in 0..2 {
            pool.play(&[Burst::new(9000).with_life(1.0, 1.0).with_report(Report::Deaths)], [0.0, 0.0]);
            pool.step(2.0);
            devices().best.simulate(&pool).unwrap();
        }
        assert_eq!(
            (events(&mut pool).len(), pool.lost_events()),
            (Pool::MAX_EVENTS, 18_000 - Pool::MAX_EVENTS as u64)
        );
        assert_eq!(events(&mut pool).len(), 0);
    }
}

#[test]
fn an_event_names_its_running_effect_even_when_others_have_taken_its_slot() {
    let shell = effect_with(
        "{ speed = 10, cone = 0, life = 3, walls = { mode = 'kill' }, report = 'hits', on_death = 'shard' }",
        "effects.shard = [{ speed = 0, life = 1, report = 'deaths' }]",
    );
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 100, &Physics::new().with_walls(room()));
        let mut fired = Vec::new();
        for y in 20..50 {
            fired.push(pool.start(&shell, [175.0, y as f32]));
            pool.play(&shell, [175.0, 80.0]);
            pool.step(2.0);
            devices().best.simulate(&pool).unwrap();
        }
        pool.step(9.0);
        devices().best.simulate(&pool).unwrap();
        let heard = events(&mut pool);
        assert_eq!(heard.len(), 120, "{simulator:?}");
        for event in heard {
            let right = fired.get(event.position[1].round() as usize - 20).copied();
            assert_eq!(event.handle, right, "{simulator:?}: {event:?}");
        }
    }
}

#[test]
fn the_local_particles_of_an_emitter_name_no_running_effect() {
    let spark = effect("{ speed = 0, life = 1, space = 'local', report = 'deaths' }");
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 100, &Physics::new());
        // Each takes the slot that the one before has left.
        let mut started = Vec::new();
        for _ in 0..3 {
            Emitter::new(&spark, 0.1).unwrap().step(&mut pool, [0.0, 0.0], 1.0);
            (0..4).for_each(|_| pool.step(9.0));
            started.extend([None, Some(pool.start(&spark, [0.0, 0.0]))]);
            (0..4).for_each(|_| pool.step(9.0));
            devices().best.simulate(&pool).unwrap();
        }
        assert_eq!(Vec::from_iter(events(&mut pool).iter().map(|it| it.handle)), started, "{simulator:?}");
    }
}
