//! The styles as billboards: their areas, their softness, and how they dissolve.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;

use crate::canvas::{canvas, difference, lights, moment, pictures};
use crate::support::{assert_near, between, total};

/// Each figure's keys, and its total light at a size of 1.
fn figures() -> [(&'static str, f64); 5] {
    let polygon = |corners: f64| corners / 2.0 * (TAU / corners).sin();
    [
        ("style = 'dot'", PI),
        ("style = 'polygon'; sides = 3", polygon(3.0)),
        ("style = 'polygon'; sides = 8", polygon(8.0)),
        ("style = 'star'; notch = 0.5", 0.5 * polygon(10.0)),
        ("style = 'glow'", PI * (1.0 / 4.0 + 2.0 / 13.0) / 3.0),
    ]
}

#[test]
fn a_figure_has_its_area_however_soft_stretched_and_turned() {
    let random = &mut Rng::with_seed(2);
    for (keys, area) in figures() {
        for softness in [0.0, 0.05, 0.3, 1.0] {
            let (size, stretch) =
                (between(random, 8.0, 14.0), [between(random, 0.6, 1.6), between(random, 0.6, 1.6)]);
            let burst = format!(
                "{keys}; size = {size}; softness = {softness}; stretch = {stretch:?}; rotation = {}",
                random.u32(..360)
            );
            for light in lights(&canvas("", &[&burst], &[]), 1.0) {
                assert_near(
                    total(&light),
                    area * f64::from(size * size * stretch[0] * stretch[1]),
                    0.03,
                    &burst,
                );
            }
        }
    }
}

#[test]
fn a_thin_or_tiny_figure_keeps_its_light_wherever_it_lies() {
    let [dot, .., glow] = figures();
    for (keys, area) in [dot, glow] {
        for stretch in [[2.0, 0.1], [2.0, 0.02], [0.05, 0.06]] {
            for place in ["offset = [0, 0]", "offset = [0.5, 0.5]", "offset = [0.2, 0.7]; rotation = 45"] {
                let burst = format!("{keys}; size = 10; stretch = {stretch:?}; {place}");
                let [light, ..] = lights(&canvas("", &[&burst], &[]), 1.0);
                assert_near(total(&light), area * 100.0 * stretch[0] * stretch[1], 0.1, &burst);
            }
        }
    }
}

#[test]
fn a_mark_has_the_same_light_in_the_same_place_as_a_billboard() {
    let marks = [
        "style = 'dot'; size = 7",
        "style = 'ring'; size = 20; width = 3",
        "style = 'splat'; offset = [0.3, 0.6]",
        "style = 'hard'; size = 5",
        "speed = 9; cone = 0; angle = 30; width = 3",
        "speed = 3; cone = 0; trail = 6; width = [1, 3]",
    ];
    for keys in marks {
        let ticks = if keys.contains("trail") { 8.0 } else { 4.0 };
        let [mark, ..] = lights(&canvas("", &[keys], &[]), ticks);
        for softness in [1e-6, 0.6] {
            for billboard in lights(&canvas("", &[&format!("{keys}; softness = {softness}")], &[]), ticks) {
                assert_near(total(&billboard), total(&mark), 0.03, format!("{keys} at {softness}"));
                let middles = [&billboard, &mark].map(|light| moment(light, |x, y| x + 2.0 * y));
                assert!((middles[0] - middles[1]).abs() < 0.4, "{keys}: {middles:?}");
            }
        }
    }
}

#[test]
fn softness_widens_the_edge() {
    let partial = |softness: f32| {
        let [light, ..] =
            lights(&canvas("", &[&format!("style = 'dot'; size = 20; softness = {softness}")], &[]), 1.0);
        light.pixels().iter().filter(|pixel| (0.05..0.95).contains(&pixel[0])).count()
    };
    let counts = [0.0, 0.2, 0.6].map(partial);
    assert!(3 * counts[0] < counts[1] && 2 * counts[1] < counts[2], "{counts:?}");
}

#[test]
fn stretch_comes_before_the_turn() {
    for light in
        lights(&canvas("", &["style = 'dot'; size = 10; stretch = [3, 0.5]; rotation = 90"], &[]), 1.0)
    {
        assert_near(moment(&light, |_, y| y * y), 30.0 * 30.0 / 4.0, 0.03, "its length lies along y");
        assert_near(moment(&light, |x, _| x * x), 5.0 * 5.0 / 4.0, 0.05, "its width along x");
    }
}

#[test]
fn dissolve_eats_its_share_by_holes() {
    let scene = canvas(
        "",
        &["style = 'dot'; size = 14; life = 40; count = 40; area = [60, 60]; dissolve = [0, 1, 1]"],
        &[],
    );
    for (ticks, left) in [(0.0, 1.0), (5.0, 0.79), (10.0, 0.5), (15.0, 0.21)] {
        for light in lights(&scene, ticks) {
            assert!(
                (total(&light) / (40.0 * PI * 196.0) - left).abs() < 0.06,
                "{} at {ticks}",
                total(&light)
            );
        }
    }
    assert!(lights(&scene, 21.0).iter().all(|light| total(light) == 0.0));
    let [half, ..] = lights(&canvas("", &["style = 'dot'; size = 40; dissolve = 0.5"], &[]), 1.0);
    let whole = half.pixels().iter().filter(|pixel| pixel[0] > 0.99).count();
    assert!(whole > 800, "only {whole} pixels are whole, so it has merely faded");
}

#[test]
fn no_two_puffs_or_rough_polygons_are_alike() {
    for keys in ["style = 'puff'", "style = 'polygon'; irregularity = 0.6"] {
        let seeded = |seed| {
            pictures(
                &canvas(&format!("seed = {seed}"), &[&format!("{keys}; size = 36; blend = 'alpha'")], &[]),
                1.0,
            )
        };
        let ([first, on_gpu, _], [second, ..]) = (seeded(1), seeded(2));
        assert!(difference(&first, &on_gpu) <= 1 && difference(&first, &second) > 100, "{keys}");
        assert!(first.pixel(48, 48).r > 100 && first.pixel(48, 9).r == 0, "{keys} must lie within its size");
    }
}
