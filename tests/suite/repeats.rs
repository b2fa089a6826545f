//! Bursts that repeat, ranges of counts and delays, and even spreads.

use std::collections::BTreeSet;

use emberlight::{Burst, DropCause, Effect, Emitter, Pool, Scene, Simulator, presets};

use crate::stage::{every_run, outcome, scene, strays};
use crate::support::{assert_at, distance};

fn played(burst: &str, emitter: &str) -> Scene {
    scene(
        &format!("pool.capacity = 9000\n[[effects.e]]\n{burst}\n[[emitters]]\neffect = 'e'\n{emitter}")
            .replace("; ", "\n"),
    )
}

#[test]
fn a_burst_repeats_from_its_delay_until_its_duration_is_over() {
    let scene = played("count = 2; speed = 0; delay = 3; rate = 0.1; duration = 30", "velocity = [2, 0]");
    for (simulator, fps) in every_run() {
        let found = Vec::from_iter(
            outcome(&scene, simulator, 50.0, fps).iter().map(|it| [it.position[0], it.age].map(f32::round)),
        );
        assert_eq!(
            found,
            [[6.0, 47.0], [26.0, 37.0], [46.0, 27.0]].map(|it| [it; 2]).concat(),
            "{simulator:?} at {fps}"
        );
    }
}

#[test]
fn a_campfire_burns_until_it_is_cleared() {
    let mut pool = Pool::default();
    pool.play(&presets::CAMPFIRE, [0.0; 2]);
    let counts = [300.0, 20_000.0].map(|ticks| {
        pool.step(ticks);
        pool.len()
    });
    assert!(counts.iter().all(|count| (100..170).contains(count)) && pool.dropped() == 0, "{counts:?}");
    pool.clear();
    pool.step(50.0);
    assert!(pool.is_empty());
}

#[test]
fn a_prewarmed_emitter_of_repeats_has_what_running_gives() {
    let burst = "count = [1, 3]; delay = [0, 4]; rate = 0.4; duration = 50; life = 20; orbit = 2";
    let right = outcome(&played(burst, "rate = 0.05"), Simulator::Cpu, 125.0, 60.0);
    for (simulator, fps) in every_run() {
        let found = outcome(&played(burst, "rate = 0.05; prewarm = 120"), simulator, 5.0, fps);
        assert!(right.len() > 20 && strays(&found, &right, 0.02) == 0, "{simulator:?} at {fps}");
    }
}

#[test]
fn each_play_draws_its_count_and_so_does_each_parent() {
    let counts = |effect: &[Burst]| {
        BTreeSet::from_iter((0..60).map(|seed| {
            let mut pool = Pool::default().with_seed(seed);
            pool.play(effect, [0.0; 2]);
            pool.step(2.0);
            pool.len()
        }))
    };
    let some = Effect::new([Burst::new(0).with_count_range(0, 3)]).unwrap();
    assert_eq!(counts(&some), BTreeSet::from([0, 1, 2, 3]));
    assert_eq!(
        counts(&[Burst::new(1).with_life(1.0, 1.0).with_on_death(some)]),
        BTreeSet::from([0, 1, 2, 3])
    );
}

#[test]
fn a_range_of_delays_spreads_the_births_over_it() {
    let scene = played("count = 100; delay = [10, 30]", "");
    for (simulator, fps) in every_run() {
        assert_eq!(
            [9.9, 15.0, 30.1].map(|ticks| outcome(&scene, simulator, ticks, fps).len()),
            [0, 25, 100],
            "{simulator:?} at {fps}"
        );
    }
}

#[test]
fn even_puts_a_particle_at_each_end_and_leaves_equal_gaps() {
    let cases: [(&str, &[[f32; 2]]); 5] = [
        ("count = 3; cone = 180; speed = 2; angle = 90", &[[-2.0, 0.0], [0.0, 2.0], [2.0, 0.0]]),
        ("count = 4; speed = 2", &[[-2.0, 0.0], [0.0, 2.0], [0.0, -2.0], [2.0, 0.0]]),
        ("count = 1; cone = 90; area.line = 8", &[[1.0, 0.0]]),
        ("count = 3; speed = 0; area.line = 8; offset = [1, 5]", &[[-3.0, 5.0], [1.0, 5.0], [5.0, 5.0]]),
        (
            "count = 4; speed = 0; area.ring = 3; delay = [0, 1]",
            &[[-3.0, 0.0], [0.0, 3.0], [0.0, -3.0], [3.0, 0.0]],
        ),
    ];
    for (keys, places) in cases {
        for (simulator, fps) in every_run() {
            let found = outcome(&played(&format!("even = true; {keys}"), ""), simulator, 1.0, fps);
            assert_eq!(found.len(), places.len(), "{keys}");
            assert!(
                places.iter().all(|&place| found.iter().any(|it| distance(it.position, place) < 1e-3)),
                "{keys}: {found:?}"
            );
        }
    }
}

#[test]
fn even_leaves_no_two_close_together_on_a_surface() {
    for area in ["area = [100, 100]", "area.disc = 56"] {
        let found = outcome(
            &played(&format!("even = true; count = 100; speed = 0; {area}"), ""),
            Simulator::Cpu,
            1.0,
            60.0,
        );
        let pairs = found
            .iter()
            .enumerate()
            .flat_map(|(i, a)| found[..i].iter().map(|b| distance(a.position, b.position)));
        assert!(pairs.fold(f32::MAX, f32::min) > 7.0, "{area}");
    }
}

#[test]
fn an_offset_turns_and_scales_with_the_play() {
    let found =
        outcome(&played("speed = 0; offset = [10, 0]", "angle = 90; scale = 2"), Simulator::Gpu, 1.0, 60.0);
    assert_at(found[0].position, [0.0, 20.0], 1e-3, "the offset");
}

#[test]
fn nonsense_and_too_many_plays_are_dropped_and_counted() {
    let mut pool = Pool::default();
    let nonsense = [
        Burst::new(2).with_rate(f32::NAN),
        Burst::new(2).with_delay_range(9.0, 1.0),
        Burst::new(0).with_count_range(5, 2),
    ];
    pool.play(&nonsense, [0.0; 2]);
    assert_eq!((pool.len(), pool.dropped_by(DropCause::Invalid)), (0, 6));

    let mut flood = Emitter::new(&[Burst::new(0).with_count_range(0, 1)], 1e6).unwrap();
    flood.step(&mut pool, [0.0; 2], 1.0);
    assert!(pool.len() == 1500 && pool.dropped_by(DropCause::Work) > 700_000);
}
