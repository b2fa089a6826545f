//! Distortion, and the backdrop that shows it.

use emberlight::{Color, Scene};

use crate::canvas::{SIZE, canvas, difference, lights, on_each_path, pictures};
use crate::support::{png_of, total};

const WAVE: &str = "style = 'ring'; size = 24; width = 20; blend = 'distort'; intensity = 6";

/// Its red and green tell where each pixel of the picture came from.
fn over_ramps(top: &str, bursts: &[&str]) -> Scene {
    let ramps = png_of(SIZE, |x, y| Color::rgb(2 * x as u8, 2 * y as u8, 0));
    canvas(&format!("backdrop = 'ramps.png'\n{top}"), bursts, &ramps)
}

/// How far each pixel has been moved, on each path.
fn pushes(scene: &Scene, ticks: f32) -> [Vec<[f32; 2]>; 3] {
    pictures(scene, ticks).map(|picture| {
        let push = |(i, pixel): (u16, &Color)| {
            [f32::from(i % 96) - f32::from(pixel.r) / 2.0, f32::from(i / 96) - f32::from(pixel.g) / 2.0]
        };
        (0..).zip(picture.pixels()).map(push).collect()
    })
}

fn longest(pushes: &[[f32; 2]]) -> f32 {
    pushes.iter().map(|[x, y]| x.hypot(*y)).fold(0.0, f32::max)
}

#[test]
fn a_backdrop_is_shown_exactly_and_is_lit_as_art_is() {
    assert!(pushes(&over_ramps("", &["count = 0"]), 1.0).iter().all(|pushes| longest(pushes) == 0.0));
    let lamp = "lighting.ambient = 0.1\nlights = [{ position = [30, 40], radius = 70 }]";
    let plain = png_of([5, 3], |_, _| Color::hex(0xc08040));
    let [backdrop, ..] =
        pictures(&canvas(&format!("backdrop = 'a.png'\n{lamp}"), &["count = 0"], &plain), 1.0);
    let [art, ..] = pictures(&canvas(&format!("background = '#c08040'\n{lamp}"), &["count = 0"], &[]), 1.0);
    assert!(difference(&backdrop, &art) <= 1);
}

#[test]
fn a_ring_pushes_outward_by_its_intensity_and_gain() {
    for (keys, right) in [("gain = 1", 6.0), ("gain = [1, 0]; life = 20", 3.0)] {
        for pushes in pushes(&over_ramps("", &[&format!("{WAVE}; {keys}")]), 10.0) {
            for (x, y, [dx, dy]) in
                [(72, 48, [1.0, 0.0]), (48, 23, [0.0, -1.0]), (48, 48, [0.0; 2]), (90, 48, [0.0; 2])]
            {
                let found = pushes[96 * y + x];
                assert!(
                    (found[0] - right * dx).hypot(found[1] - right * dy) < 0.6,
                    "{keys}: {found:?} at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn every_shape_bends_by_up_to_its_intensity_and_gives_no_light() {
    for shape in
        ["'puff'; size = 30", "'dot'; size = 30", "'star'; size = 30", "'beam'; width = 30; to = [30, 0]"]
    {
        let scene = over_ramps("", &[&format!("style = {shape}; blend = 'distort'; intensity = 5")]);
        for pushes in pushes(&scene, 1.0) {
            assert!((1.5..5.6).contains(&longest(&pushes)), "{shape}: {}", longest(&pushes));
        }
        assert!(lights(&scene, 1.0).iter().all(|light| total(light) == 0.0));
    }
}

#[test]
fn it_bends_light_and_the_front_but_never_the_overlay() {
    for (keys, is_bent) in [
        ("depth = 'back'", true),
        ("depth = 'front'; blend = 'alpha'", true),
        ("depth = 'overlay'", false),
        ("depth = 'overlay'; blend = 'alpha'", false),
    ] {
        let dot = format!("style = 'dot'; size = 5; offset = [24, 0]; {keys}");
        let [flat, bent] =
            [&[&*dot][..], &[&dot, WAVE]].map(|bursts| pictures(&canvas("", bursts, &[]), 1.0));
        for (flat, bent) in flat.iter().zip(&bent) {
            assert_eq!(difference(flat, bent) > 1, is_bent, "{keys}");
        }
    }
}

#[test]
fn marks_that_it_does_not_reach_stay_as_they_are() {
    for [left, right] in [["world", "world"], ["world", "screen"], ["screen", "screen"]] {
        let mark = |x, space| format!("{{ position = [{x}, 5], radius = 3, space = '{space}' }}");
        let top = format!("bloom.intensity = 0.5\nmarks = [{}, {}]", mark(5, left), mark(90, right));
        for other in ["count = 0", "style = 'puff'; size = 9; offset = [0, 30]"] {
            let [flat, bent] = ["count = 0", "style = 'dot'; size = 4; blend = 'distort'"]
                .map(|burst| pictures(&canvas(&top, &[burst, other], &[]), 1.0));
            for (flat, bent) in flat.iter().zip(&bent) {
                assert!(difference(flat, bent) <= 1, "{left}, {right}, {other}");
                assert!(bent.pixel(5, 5).r > 200 && bent.pixel(90, 5).r > 200);
            }
        }
    }
}

#[test]
fn a_frame_without_it_records_no_pass_for_it() {
    let scene = over_ramps("", &[&format!("{WAVE}; life = 5")]);
    let has_pass = |ticks| {
        on_each_path(&scene, ticks, |capture, frame| {
            // A compute pool learns of a death from the frame that runs it.
            capture.draw(frame, SIZE).unwrap();
            capture.draw(frame, SIZE).unwrap().contains(&"distortion")
        })
    };
    assert_eq!([has_pass(1.0), has_pass(9.0)], [[true; 3], [false; 3]]);
}
