//! Exports that loop: they have no seam, and as much in them as the scene has.

use emberlight::export::{Alpha, Export, Format, Picture, Settings};
use emberlight::parameters::{Parameters, Value};
use emberlight::{Burst, Color, Effect, EmitterSettings, Scene, Template};
use fastrand::Rng;

use crate::canvas::{canvas, difference};
use crate::export::{run, scene};
use crate::random_values::{Spread, random_table};
use crate::support::{assert_near, devices};

const DOT: &str = "style = 'dot'; size = 3; color = '#600000'; shrink = false";

/// A loop of so many frames, over black.
fn looped(from: f32, to: f32, frames: u32) -> Settings {
    let settings = Settings::new(Format::Sheet).with_sheet([frames, 1]).with_alpha(Alpha::Black);
    settings.with_from(from).with_to(to).with_looping(true)
}

fn change(a: &Picture, b: &Picture) -> f64 {
    let [a, b] = [a, b].map(|it| bytemuck::cast_slice::<_, u8>(it.pixels()));
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum()
}

/// The step from the last frame to the first is no larger than those near it. Returns the largest of those.
#[track_caller]
fn seam_among_steps(scene: &Scene, settings: &Settings, what: &str) -> f64 {
    let mut export = Export::new(scene.clone(), settings, "a").unwrap();
    let (size, count, mut pictures) = (export.size(), export.frame_count(), Vec::new());
    let blank = vec![0; 4 * (size[0] * size[1]) as usize];
    while let Some(frame) = export.next_frame() {
        let is_near = !(4..count - 4).contains(&pictures.len());
        let pixels = is_near.then(|| devices().best.bytes(&frame, size).unwrap());
        pictures.extend(export.push(pixels.as_ref().unwrap_or(&blank)).unwrap());
    }
    let step = |to: usize| change(&pictures[(to + count - 1) % count], &pictures[to]);
    let (seam, near) = (step(0), [count - 3, count - 2, count - 1, 1, 2, 3].map(step));
    let largest = near.into_iter().fold(0.0, f64::max);
    assert!(seam <= 1.4 * largest, "{what}: {seam} among {near:?}");
    largest
}

#[track_caller]
fn assert_seamless(scene: &Scene, settings: &Settings, what: &str) {
    assert!(seam_among_steps(scene, settings, what) > 0.0, "{what} does not move");
}

fn light(picture: &Picture) -> f64 {
    picture.pixels().iter().map(|pixel| f64::from(pixel.to_linear()[0])).sum()
}

#[test]
fn no_preset_has_a_seam() {
    for template in Template::all() {
        let scene = scene(&template.text().unwrap());
        let from = scene.emitters()[0].start() + 3.0;
        assert_seamless(&scene, &looped(from, from + 40.0, 40).with_size([64, 36]), template.name());
    }
}

#[test]
fn no_random_scene_has_a_seam() {
    let moving = (0..30).filter(|&seed| {
        let random = &mut Rng::with_seed(seed);
        let burst = random_table::<Burst>(random, Spread::Usual).with_count(random.u32(1..6));
        let mut emitter = random_table::<EmitterSettings>(random, Spread::Usual).with_effect("e");
        emitter.set("pool", Value::None).unwrap();
        let from = emitter.start() + 0.3 + random.u32(..20) as f32;
        // What a full pool drops depends on the steps, which differ between the copies of a loop.
        let empty = scene(
            "size = [96, 96]\ncamera.position = [-48, -48]\npool = { capacity = 20000, turbulence = {} }",
        );
        let scene =
            empty.with_effect("e", Effect::new([burst]).unwrap()).unwrap().with_emitter(emitter).unwrap();
        seam_among_steps(&scene, &looped(from, from + 16.0, 32).with_size([48, 48]), &format!("seed {seed}"))
            > 0.0
    });
    assert!(moving.count() >= 10);
}

#[test]
fn nothing_that_follows_the_clock_has_a_seam() {
    let portals = [
        "",
        "speed = -2",
        "speed = 0.01",
        "vortex = {}",
        "speed = 5, vortex = {}",
        "vortex = { opens_at = 4 }",
    ];
    for keys in portals {
        let scene =
            scene(&format!("size = [64, 64]\nportals = [{{ position = [32, 32], radius = 24, {keys} }}]"));
        assert_seamless(&scene, &looped(7.0, 47.0, 20), keys);
    }
    let shader = b"fn shade(shape: Shape) -> vec4f { return vec4f(shape.seconds); }";
    let scene = canvas(
        "",
        &["style = 'dot'; size = 9; shader = 'a.wgsl'; life = 4; rate = 0.25; gain = [0, 1, 0]"],
        shader,
    );
    assert_seamless(&scene, &looped(0.0, 20.0, 20), "a shader");
}

#[test]
fn a_portal_keeps_its_light() {
    let scene = scene(
        "size = [96, 96]\nportals = [{ position = [48, 48], radius = 40, mote_size = 1, color = '#400' }]",
    );
    let settings = looped(0.0, 125.66, 6);
    let [plain, folded] = [false, true].map(|loops| run(&scene, &settings.clone().with_looping(loops)).0);
    for (plain, folded) in plain.iter().zip(&folded) {
        assert_near(light(folded), light(plain), 0.02, "a ring and its motes");
    }
}

#[test]
fn a_steady_effect_is_as_dense_as_in_the_scene_whatever_the_period() {
    let steady = |emitter: &str, burst: &str| {
        let top = format!("emitters = [{{ effect = 'e', position = [4, 48], {emitter} }}]");
        canvas(&top, &[&format!("{DOT}; speed = 2; cone = 0; life = 40; {burst}")], &[])
    };
    let scenes = [
        steady("rate = 0.25", ""),
        steady("rate = 0.25, prewarm = 100, duration = 500", ""),
        steady("", "rate = 0.25"),
        steady("", "rate = 0.26; duration = 500"),
    ];
    let (right, _) = run(&scenes[0], &looped(102.0, 106.0, 1).with_looping(false));
    for (number, scene) in scenes.iter().enumerate() {
        for (from, period) in [(0.0, 4.0), (30.0, 12.0), (102.0, 48.0)] {
            for picture in run(scene, &looped(from + 0.5, from + 0.5 + period, 4)).0 {
                assert_near(
                    light(&picture),
                    light(&right[0]),
                    0.03,
                    format!("scene {number}, period {period}"),
                );
            }
        }
    }
}

#[test]
fn an_effect_that_fits_in_the_span_is_left_as_it_is() {
    let scene = canvas("", &["count = 30; speed = [1, 2]; life = [5, 20]; delay = [0, 9]", DOT], &[]);
    let [plain, folded] =
        [false, true].map(|loops| run(&scene, &looped(0.0, 70.0, 10).with_looping(loops)).0);
    assert!(plain.iter().zip(&folded).all(|(plain, folded)| difference(plain, folded) <= 1));
}

#[test]
fn what_outlives_the_span_plays_on_from_its_start_with_no_ghost() {
    let scene = canvas("", &[&format!("{DOT}; speed = 1; cone = 0; life = 45")], &[]);
    for (from, places) in [(0.0, [53, 73, 93].map(|x| (x, x < 93))), (8.0, [61, 81, 41].map(|x| (x, x > 41)))]
    {
        let picture = run(&scene, &looped(from, from + 20.0, 4)).0.remove(1);
        for (x, is_there) in places {
            assert_eq!(picture.pixel(x, 48).r, if is_there { 0x60 } else { 0 }, "at {x}, from {from}");
        }
    }
}

#[test]
fn what_stands_is_drawn_once_and_what_is_not_in_the_span_is_left_out() {
    let one = light(&run(&canvas("", &[DOT], &[]), &looped(0.0, 1.0, 1).with_looping(false)).0[0]);
    let cases = [
        ("", "life = inf", 1.0),
        ("", "life = 60000", 1.0),
        ("", "life = 100", 1.0),
        ("pool.ageing = 0", "life = 5", 1.0),
        ("", "life = 29", 0.0),
        ("emitters = [{ effect = 'e', position = [48, 48], start = 40 }]", "life = 20", 0.0),
    ];
    for (top, life, dots) in cases {
        for picture in run(&canvas(top, &[&format!("{DOT}; {life}")], &[]), &looped(30.0, 40.0, 3)).0 {
            assert_near(light(&picture), dots * one, 0.01, format!("{top} {life}"));
        }
    }
    assert_seamless(
        &canvas("", &[&format!("{DOT}; life = inf; speed = 0.5")], &[]),
        &looped(0.0, 20.0, 20),
        "an immortal",
    );
}

#[test]
fn a_ribbon_stays_in_one_piece() {
    let ribbon = "style = 'ribbon'; rate = 0.25; speed = 1; cone = 0; life = 40; width = 8; taper = [1, 0]; color = '#600'";
    let scene = canvas("", &[ribbon], &[]);
    let [plain, folded] =
        [false, true].map(|loops| run(&scene, &looped(50.0, 62.0, 4).with_looping(loops)).0);
    assert!(light(&plain[0]) > 10.0 && plain.iter().zip(&folded).all(|(a, b)| difference(a, b) <= 1));
}

#[test]
fn a_later_birth_covers_an_earlier_one_across_the_seam() {
    let matter =
        "style = 'dot'; size = 9; blend = 'alpha'; gradient = ['#f00', '#00f']; rate = 0.5; life = 40";
    for picture in run(&canvas("", &[matter], &[]), &looped(0.0, 10.0, 5)).0 {
        assert!(picture.pixel(48, 48).r > 230, "{}", picture.pixel(48, 48));
    }
}

#[test]
fn a_dissolve_in_pixel_mode_keeps_to_the_palette_and_the_grid() {
    let text = "size = [32, 32]\npixel.palette = ['#000', '#24a', '#8ff']\nportals = [{ position = [16, 16], radius = 12, vortex = {} }]";
    let palette = [0x000000, 0x2244aa, 0x88ffff].map(Color::hex);
    let (scene, settings) = (scene(text), looped(0.0, 64.0, 16).with_size([96, 96]));
    assert_seamless(&scene, &settings, "a vortex");
    for picture in run(&scene, &settings).0 {
        for (i, pixel) in (0..).zip(picture.pixels()) {
            assert!(palette.contains(pixel) && *pixel == picture.pixel(i % 96 / 3 * 3, i / 96 / 3 * 3));
        }
    }
}
