//! Ribbons, and the wide trails of streaks: bands that bend, with no seam and no overlap.

use std::f64::consts::TAU;

use emberlight::app::LightMap;
use emberlight::{Burst, Curve, Emitter, Pool, Simulator, Style};

use crate::canvas::{SIZE, canvas, lights, mismatch, peak};
use crate::stage::{every_run, play};
use crate::support::{SIMULATORS, assert_near, bare, devices, total};

const RIBBON: Burst =
    Burst::new(1).with_style(Style::Ribbon).with_width(6.0).with_speed(0.0, 0.0).with_gain(Curve::STEADY);

/// What an emitter leaves that is at these places on successive ticks. `None` is a teleport.
fn along(simulator: Simulator, places: impl IntoIterator<Item = Option<[f32; 2]>>) -> LightMap {
    let (mut pool, mut emitter) = (Pool::new(500, simulator).unwrap(), Emitter::new(&[RIBBON], 1.0).unwrap());
    for place in places {
        let Some(place) = place else {
            emitter.teleport();
            continue;
        };
        pool.step(1.0);
        emitter.step(&mut pool, place, 1.0);
    }
    devices().best.light(&bare(SIZE).particles(&pool), SIZE).unwrap()
}

#[test]
fn a_hairpin_has_no_gap_and_no_brighter_overlap() {
    for simulator in SIMULATORS {
        for gap in [0.0, 2.0, 5.0] {
            let out = (0..=10).map(|i| [10.0 + 7.0 * i as f32, 40.0]);
            let back = (0..=10).map(|i| [80.0 - 7.0 * i as f32, 40.0 + gap]);
            let light = along(simulator, out.chain(back).map(Some));
            assert_near(peak(&light), 1.0, 1e-3, gap);
            for (x, y) in (20..80).flat_map(|x| (37..43 + gap as u32).map(move |y| (x, y))) {
                assert_near(light.pixel(x, y)[0], 1.0, 1e-3, format!("{gap} at {x}, {y}"));
            }
        }
    }
}

#[test]
fn where_it_crosses_itself_neither_strand_is_cut() {
    let fading = RIBBON.with_width(10.0).with_life(40.0, 40.0).with_gain(Curve::FADE);
    let (mut pool, mut emitter) = (Pool::default(), Emitter::new(&[fading], 1.0).unwrap());
    for place in [[10.0, 48.0], [10.0, 48.0], [85.0, 48.0], [85.0, 10.0], [48.0, 10.0], [48.0, 90.0]] {
        pool.step(5.0);
        emitter.step(&mut pool, place, 5.0);
    }
    let light = devices().best.light(&bare(SIZE).particles(&pool), SIZE).unwrap();
    for (x, y) in (44..52).flat_map(|x| (40..56).map(move |y| (x, y))) {
        assert_near(light.pixel(x, y)[0], 1.0 - (89.5 - f64::from(y)) / 640.0, 0.01, format!("{x}, {y}"));
    }
}

#[test]
fn a_running_ribbon_stays_revealed() {
    let scene =
        canvas("", &["style = 'ribbon'; rate = 0.25; life = 20; cone = 0; speed = 2; reveal = [0, 1]"], &[]);
    let length = |ticks| total(&lights(&scene, ticks)[0]) / 1.6;
    assert!(length(8.5) < 12.0);
    [40.5, 41.5, 42.5, 43.5].into_iter().for_each(|ticks| assert_near(length(ticks), 32.0, 0.02, ticks));
}

#[test]
fn a_teleport_breaks_it() {
    let run = |y: f32| (0..8).map(move |i| Some([10.0 + 10.0 * i as f32, y]));
    let light = along(Simulator::Cpu, run(20.0).chain([None]).chain(run(70.0)));
    assert_eq!([20, 70].map(|y| light.pixel(45, y)[0]), [1.0; 2]);
    assert!((0..96).all(|x| light.pixel(x, 45)[0] == 0.0));
}

#[test]
fn it_is_a_smooth_curve_with_its_area_at_any_frame_rate() {
    let swirl = "style = 'ribbon'; rate = 0.25; life = 49; offset = [30, 0]; orbit = 5; width = 8";
    let scene = canvas("", &[swirl], &[]);
    let draw = |simulator, fps| {
        let player = play(&scene, simulator, 100.0, fps);
        devices().best.light(&player.frame(), SIZE).unwrap()
    };
    let right = draw(Simulator::Cpu, 60.0);
    assert_near(total(&right), 240.0 / 360.0 * TAU * 30.0 * 8.0, 0.01, "its area");
    for (simulator, fps) in every_run() {
        assert!(mismatch(&right, &draw(simulator, fps)) < 0.01, "{simulator:?} at {fps}");
    }
}

#[test]
fn each_play_has_its_own_ribbon_which_fades_along_its_length() {
    let plays = [20, 70].map(|y| format!("{{ effect = 'e', position = [8, {y}], velocity = [2, 0] }}"));
    let burst = "style = 'ribbon'; rate = 0.5; life = 50; width = 6; gain = [1, 0]";
    for light in lights(&canvas(&format!("emitters = [{}]", plays.join(", ")), &[burst], &[]), 40.0) {
        assert!((0..96).all(|x| light.pixel(x, 45)[0] == 0.0), "the two are joined");
        for (x, y) in (10..86).flat_map(|x| [(x, 20), (x, 70)]) {
            assert_near(light.pixel(x, y)[0], 1.0 - (87.5 - f64::from(x)) / 100.0, 0.02, x);
        }
    }
}

#[test]
fn a_wide_trail_has_no_seam_and_no_overlap() {
    let streak = "offset = [-36, 36]; cone = 0; angle = -70; speed = 7; acceleration = [0, 0.36]; trail = 30; width = 14";
    for light in lights(&canvas("", &[streak], &[]), 31.0) {
        // Along its middle, the light only ever rises toward the head.
        let middle = (40..300).map(|step| {
            let (ticks, (sin, cos)) = (step as f32 / 10.0, 70f32.to_radians().sin_cos());
            let y = 84.0 - 7.0 * sin * ticks + 0.18 * ticks * (ticks - 1.0);
            light.pixel((12.0 + 7.0 * cos * ticks) as u32, y as u32)[0]
        });
        let middle = Vec::from_iter(middle);
        assert!(middle[259] > 0.8 && peak(&light) < 1.02, "{} and {}", middle[259], peak(&light));
        assert!(middle[60..].windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.04), "{middle:?}");
    }
}
