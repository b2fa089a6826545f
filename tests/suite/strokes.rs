//! Beams, arcs and bolts: each is one surface, whose light is its area.

use std::f64::consts::PI;

use emberlight::app::LightMap;
use emberlight::{Burst, Color, Curve, Pool, Simulator, Style};
use fastrand::Rng;

use crate::canvas::{canvas, difference, lights, mismatch, moment, peak, pictures};
use crate::stage::{every_run, outcome, scene};
use crate::support::{assert_at, assert_near, bare, between, devices, png_of, total};

/// It runs from x = 8 to x = 88, and covers the rows from 44 to 51.
const BEAM: &str = "style = 'beam'; offset = [-40, 0]; to = [80, 0]; width = 8";

fn beam(keys: &str, ticks: f32) -> [LightMap; 3] {
    lights(&canvas("", &[&format!("{BEAM}; {keys}")], &[]), ticks)
}

#[test]
fn a_beam_has_its_area_however_thin_soft_and_turned() {
    let random = &mut Rng::with_seed(1);
    for width in [0.2, 1.0, 3.3, 12.0] {
        for softness in [0.0, 0.3, 1.0] {
            let (length, rotation) = (between(random, 20.0, 34.0), random.u32(..360));
            let burst = format!(
                "style = 'beam'; to = [{length}, 0]; rotation = {rotation}; width = {width}; softness = {softness}"
            );
            for light in lights(&canvas("", &[&burst], &[]), 1.0) {
                assert_near(total(&light), f64::from(length) * width, 0.03, &burst);
            }
        }
    }
}

#[test]
fn an_arc_has_its_area_and_no_seam_also_where_it_closes() {
    for (from, to) in [(0i32, 90), (200, -40), (30, 390), (0, 1000)] {
        let burst = format!("style = 'arc'; size = 30; width = 14; sweep = [{from}, {to}]");
        let share = (f64::from(to - from).abs() / 360.0).min(1.0);
        for light in lights(&canvas("", &[&burst], &[]), 1.0) {
            assert_near(total(&light), share * 2.0 * PI * 30.0 * 14.0, 0.01, &burst);
            assert_near(peak(&light), 1.0, 1e-3, &burst);
            for step in 5..=if share == 1.0 { 105 } else { 95 } {
                let angle =
                    (f64::from(from) + 3.6 * share * f64::from(step * (to - from).signum())).to_radians();
                let [x, y] = [angle.cos(), angle.sin()].map(|along| (48.0 + 34.0 * along) as u32);
                assert_near(light.pixel(x, y)[0], 1.0, 1e-3, format!("{burst} at {x}, {y}"));
            }
        }
    }
}

#[test]
fn a_thick_stroke_does_not_bulge_past_its_ends_or_its_taper() {
    for (burst, area) in [
        ("style = 'arc'; size = 34; width = 20; sweep = [0, 20]", PI / 9.0 * 34.0 * 20.0),
        ("style = 'arc'; size = 24; width = 40; sweep = [0, 90]", PI / 2.0 * 24.0 * 40.0),
        ("style = 'arc'; size = 30; width = 30; taper = [0, 1, 0]", PI / 1.5 * 30.0 * 15.0),
        ("style = 'beam'; to = [40, 0]; width = 30; taper = [0, 1, 0]", 40.0 * 15.0),
        ("style = 'beam'; to = [20, 0]; width = 30; softness = 1", 20.0 * 30.0),
    ] {
        for light in lights(&canvas("", &[burst], &[]), 1.0) {
            assert_near(total(&light), area, 0.02, burst);
        }
    }
}

#[test]
fn a_burst_along_a_beam_meets_its_end_and_keeps_the_centre_of_its_play() {
    let aimed = scene(
        "effects.e = [{ along = 1, speed = 0, orbit = 3 }]\nemitters = [{ effect = 'e', angle = 40, to = [0, 50] }]",
    );
    for (simulator, fps) in every_run() {
        assert_at(outcome(&aimed, simulator, 30.0, fps)[0].position, [-50.0, 0.0], 0.1, (simulator, fps));
    }
    let scaled = "emitters = [{ effect = 'e', position = [-850, 48], scale = 3 }]";
    for light in lights(&canvas(scaled, &["style = 'beam'; to = [300, 0]"], &[]), 1.0) {
        assert_eq!([49, 50].map(|x| light.pixel(x, 48)[0].round()), [1.0, 0.0]);
    }
}

#[test]
fn a_full_circle_has_a_whole_number_of_tiles() {
    let ramp = png_of([16, 8], |x, _| Color::WHITE.with_alpha(16 * (2 * x).abs_diff(15) as u8));
    let circle = "style = 'arc'; size = 33; width = 12; sweep = [0, 360]; texture = 'a.png'";
    for light in lights(&canvas("", &[circle], &ramp), 1.0) {
        assert!((77..85).all(|x| (light.pixel(x, 47)[0] - light.pixel(x, 48)[0]).abs() < 0.1));
    }
}

#[test]
fn taper_reveal_and_retract_shape_it_along_its_length() {
    for (keys, share, middle) in [
        ("taper = [1, 0]", 0.5, -40.0 / 3.0),
        ("taper = [0, 1, 0]", 0.5, 0.0),
        ("life = 40; reveal = [0, 1]", 0.25, -30.0),
        ("life = 40; retract = [0, 1]", 0.75, 10.0),
        ("life = 40; growth = [0, 2]", 0.5, 0.0),
        ("reveal = 0.5; taper = [0, 1]", 0.25, -40.0 / 3.0),
    ] {
        for light in beam(keys, 10.0) {
            assert_near(total(&light), share * 640.0, 0.02, keys);
            assert!((moment(&light, |x, _| x) - middle).abs() < 0.4, "{keys}");
        }
    }
    assert!(beam("reveal = 0.3; retract = 0.6", 1.0).iter().all(|light| total(light) == 0.0));
}

#[test]
fn a_play_turns_and_scales_a_beam_or_aims_it() {
    for (play, [x, y], area) in [
        ("angle = 90; scale = 2", [0.0, 20.0], 40.0 * 8.0),
        ("angle = 90; to = [-30, -40]", [-15.0, -20.0], 50.0 * 4.0),
    ] {
        let emitter =
            format!("emitters = [{{ effect = 'e', position = [48, 48], {} }}]", play.replace(';', ","));
        for light in lights(&canvas(&emitter, &["style = 'beam'; to = [20, 0]; width = 4"], &[]), 1.0) {
            assert_near(total(&light), area, 0.02, play);
            assert!((moment(&light, |x, _| x) - x).hypot(moment(&light, |_, y| y) - y) < 0.2, "{play}");
        }
        let spark = "style = 'dot'; size = 3; to = [20, 0]; along = 1";
        for light in lights(&canvas(&emitter, &[spark], &[]), 1.0) {
            let miss = (moment(&light, |x, _| x) - 2.0 * x).hypot(moment(&light, |_, y| y) - 2.0 * y);
            assert!(miss < 0.2, "{play}: a burst is {miss} from the far end");
        }
    }
}

/// The pixels with light that can be reached from one, as indices.
fn reached_from(light: &LightMap, start: usize) -> Vec<usize> {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&at) = reached.get(next) {
        for neighbour in [at - 96, at - 1, at + 1, at + 96] {
            if light.pixels()[neighbour][0] > 0.3 && !reached.contains(&neighbour) {
                reached.push(neighbour);
            }
        }
        next += 1;
    }
    reached
}

#[test]
fn a_bolt_joins_its_ends_within_its_jitter_and_never_overlaps() {
    for seed in 0..12 {
        let branches = seed % 2 * 5;
        let bolt = format!(
            "style = 'bolt'; offset = [-36, 0]; to = [72, 0]; width = 3; jitter = 9; branches = {branches}"
        );
        let [light, others @ ..] = lights(&canvas(&format!("seed = {seed}"), &[&bolt], &[]), 1.0);
        assert!(others.iter().all(|other| mismatch(&light, other) < 0.005), "{seed}");
        assert_near(peak(&light), 1.0, 1e-3, seed);
        let reached = reached_from(&light, 48 * 96 + 12);
        assert!(reached.contains(&(48 * 96 + 83)), "bolt {seed} is broken");
        let stray = reached.iter().map(|at| (at / 96).abs_diff(48)).max().unwrap();
        assert!(stray >= 3 && (branches > 0 || stray <= 11), "bolt {seed} strays by {stray}");
    }
}

#[test]
fn a_bolt_has_a_new_shape_every_few_ticks() {
    let scene = canvas("", &["style = 'bolt'; to = [40, 0]; every = 5"], &[]);
    let [first, same, next] = [0.0, 4.9, 5.0].map(|ticks| lights(&scene, ticks));
    for path in 0..3 {
        assert!(mismatch(&first[path], &same[path]) < 1e-4 && mismatch(&first[path], &next[path]) > 0.5);
    }
}

#[test]
fn a_texture_repeats_with_no_seam_and_scrolls_toward_the_end() {
    let draw = |image: &[u8], keys: &str, ticks| {
        lights(&canvas("", &[&format!("{BEAM}; texture = 'a.png'; {keys}")], image), ticks)
    };
    for light in draw(&png_of([8, 8], |_, _| Color::WHITE), "scroll = 0.37", 3.0) {
        (9..87).for_each(|x| assert_near(light.pixel(x, 48)[0], 1.0, 0.02, x));
    }
    let stripes = png_of([16, 8], |x, _| if x < 8 { Color::WHITE } else { Color::BLACK });
    for (keys, ticks, period, shift) in
        [("scroll = 0.5", 6.0, 16, 3), ("tiling = 2; scroll = -1", 7.0, 40, 33)]
    {
        for light in draw(&stripes, &format!("{keys}; filter = 'nearest'"), ticks) {
            for x in 0..80 {
                let right = f32::from((x + period - shift) % period < period / 2);
                assert!((light.pixel(8 + x, 48)[0] - right).abs() < 0.05, "{keys} at {x}");
            }
        }
    }
}

#[test]
fn a_stroke_of_matter_covers_once_and_is_lit() {
    let bolt = "style = 'bolt'; to = [40, 0]; width = 9; branches = 6; blend = 'alpha'; gain = 0.5";
    for (top, keys, right) in
        [("", "", 128), ("lighting.ambient = 0", "", 0), ("lighting.ambient = 0", "; lit = false", 128)]
    {
        let [picture, others @ ..] = pictures(&canvas(top, &[&format!("{bolt}{keys}")], &[]), 1.0);
        let brightest = picture.pixels().iter().map(|pixel| pixel.r).max().unwrap();
        assert!(brightest.abs_diff(right) <= 1, "{top}{keys}: {brightest}");
        assert!(others.iter().all(|other| difference(&picture, other) <= 1));
    }
}

#[test]
fn what_cannot_show_has_a_warning_that_names_its_burst() {
    for (keys, warning) in [
        ("style = 'beam', speed = 0, life = inf, reveal = [0, 1]", "in burst 2 of `e`, with `life = inf`"),
        ("style = 'beam', speed = 0, scroll = 1", "`scroll` moves only"),
        ("style = 'beam'", "`speed = 0`"),
        ("style = 'ribbon', speed = 0, rate = 1", "in one place"),
        ("style = 'ribbon', cone = 0", "only one particle"),
        ("style = 'ribbon', cone = 0, rate = 1, count = 5", "`count = 1`"),
        ("heading = 'inward', offset = [9, 0]", "needs an `area`"),
    ] {
        let warnings =
            scene(&format!("effects.e = [{{}}, {{ {keys} }}]\nemitters = [{{ effect = 'e' }}]")).warnings();
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{keys}: {warnings:?}");
    }
}

#[test]
fn strokes_past_a_frames_limits_are_counted() {
    let wall = Burst::new(9000).with_style(Style::Beam).with_to([2000.0, 0.0]).with_width(2000.0);
    let mut pool = Pool::new(9000, Simulator::Cpu).unwrap();
    pool.play(&[wall.with_speed(0.0, 0.0).with_gain(Curve::STEADY)], [-9.0, 0.0]);
    let capture = &mut devices().best;
    // Each covers 65,536 pixels.
    capture.draw(&bare([256, 256]).particles(&pool), [256, 256]).unwrap();
    assert!((9000 - 8192..9000 - 3000).contains(&capture.left_out().marks), "{:?}", capture.left_out());
}
