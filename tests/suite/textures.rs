//! Particles with a texture: their light, their frames, and how they are turned.

use std::f64::consts::PI;

use emberlight::{Burst, Color, Curve, Pool, Texture};
use fastrand::Rng;

use crate::canvas::{SIZE, canvas, lights, moment, pictures};
use crate::support::{assert_near, bare, between, devices, png_of, texels_of, total};

const CLEAR_GREEN: Color = Color::rgba(0, 255, 0, 0);
const FRAMES: [Color; 6] = [
    Color::hex(0xff0000),
    Color::hex(0x00ff00),
    Color::hex(0x0000ff),
    Color::hex(0xffff00),
    Color::hex(0x00ffff),
    Color::hex(0xff00ff),
];

fn right_half() -> Vec<u8> {
    png_of([16, 16], |x, _| if x < 8 { Color::BLACK } else { Color::WHITE })
}

#[test]
fn the_total_holds_at_any_size_angle_place_stretch_and_softness() {
    type Painter = fn(u32, u32) -> Color;
    let images: [([u32; 2], Painter); 4] = [
        ([37, 23], |x, y| Color::rgba((x * y * 37) as u8, 0, 0, (x * 91 + y * 53) as u8)),
        ([64, 64], |x, y| if x.abs_diff(20) + y.abs_diff(40) < 7 { Color::WHITE } else { Color::BLACK }),
        ([48, 16], |x, _| if x % 2 == 0 { Color::WHITE } else { Color::TRANSPARENT }),
        ([2, 2], |_, _| Color::hex(0x808080)),
    ];
    let random = &mut Rng::with_seed(1);
    for (size, color) in images {
        let light_of = |it: &Color| f64::from(it.to_linear()[0]) * f64::from(it.a) / 255.0;
        let mean = texels_of(size, color).iter().map(light_of).sum::<f64>() / f64::from(size[0] * size[1]);
        for _ in 0..16 {
            let (radius, angle) = (between(random, -2.5, 4.0).exp2(), between(random, 0.0, 360.0));
            let (offset, stretch) = ([random.f32(), random.f32()], random.choice([1.0, 1.0, 0.2]).unwrap());
            let (softness, filter) =
                (random.choice([0.0, 0.0, 0.1, 0.8]).unwrap(), random.choice(["smooth", "nearest"]).unwrap());
            let burst = format!(
                "texture = 'it'; size = {radius}; rotation = {angle}; offset = {offset:?}; stretch = [1, {stretch}]; softness = {softness}; filter = '{filter}'"
            );
            let area = 4.0 * f64::from(radius * radius * stretch) * f64::from(size[1]) / f64::from(size[0]);
            for light in lights(&canvas("", &[&burst], &png_of(size, color)), 1.0) {
                assert_near(total(&light), mean * area, 0.05, format!("{size:?}, {burst}"));
            }
        }
    }
}

#[test]
fn a_frame_is_twice_its_size_wide_and_keeps_its_aspect() {
    let image = png_of([8, 2], |_, _| Color::WHITE);
    for light in lights(
        &canvas(
            "",
            &["texture = 'it'; frames = [2, 1]; size = 20; color = '#ffffff80'; intensity = 3"],
            &image,
        ),
        1.0,
    ) {
        let lit = |x, y| light.pixel(x, y)[0];
        assert_near(lit(28, 38), 3.0 * 128.0 / 255.0, 0.01, "the top left pixel");
        assert_eq!([lit(27, 48), lit(68, 48), lit(48, 37), lit(48, 58)].map(|it| it < 0.01), [true; 4]);
    }
}

#[test]
fn mipmaps_are_means_of_premultiplied_light() {
    let checker = png_of([64, 64], |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK });
    let fringed = png_of([64, 64], |x, y| if (x + y) % 2 == 0 { FRAMES[0] } else { CLEAR_GREEN });
    for (image, right) in [(checker, [188, 188, 188]), (fringed, [128, 0, 0])] {
        for picture in pictures(&canvas("", &["texture = 'it'; size = 4; blend = 'alpha'"], &image), 1.0) {
            let Color { r, g, b, .. } = picture.pixel(48, 48);
            assert!(
                [r, g, b].iter().zip(right).all(|(found, right)| found.abs_diff(right) <= 1),
                "{r} {g} {b}"
            );
        }
    }
}

#[test]
fn nearest_keeps_texels_square_and_smooth_does_not() {
    let image = png_of([2, 1], |x, _| FRAMES[x as usize]);
    for (filter, is_pure) in [("nearest", true), ("smooth", false)] {
        for light in
            lights(&canvas("", &[&format!("texture = 'it'; size = 20; filter = '{filter}'")], &image), 1.0)
        {
            assert_eq!(light.pixel(47, 48)[1] < 0.01 && light.pixel(48, 48)[0] < 0.01, is_pure, "{filter}");
        }
    }
}

#[test]
fn frames_are_read_in_rows_and_never_bleed() {
    let sheet = png_of([31, 20], |x, y| FRAMES[(((x + 1) * 3 - 1) / 31 + y / 10 * 3) as usize]);
    let cases = [
        ("life = 60", [(5.0, 0), (10.0, 1), (35.0, 3), (59.0, 5)]),
        ("life = 40; frame_count = 4", [(5.0, 0), (15.0, 1), (25.0, 2), (39.0, 3)]),
        ("flipbook = 3", [(2.0, 0), (3.0, 1), (17.0, 5), (19.0, 0)]),
    ];
    // Each filter has a shader of its own here.
    let filters = ["smooth", "nearest"].into_iter();
    for (keys, moments) in filters
        .flat_map(|filter| cases.map(|(keys, moments)| (format!("{keys}; filter = '{filter}'"), moments)))
    {
        for ((ticks, frame), look) in moments.into_iter().zip([
            "size = 30",
            "size = 0.3",
            "size = 2.7; rotation = 33",
            "size = 9; softness = 0.5",
        ]) {
            for light in lights(
                &canvas("", &[&format!("texture = 'it'; frames = [3, 2]; {keys}; {look}")], &sheet),
                ticks,
            ) {
                let shown = [0, 1, 2].map(|channel| light.pixels().iter().any(|pixel| pixel[channel] > 0.0));
                assert_eq!(shown, FRAMES[frame].to_linear().map(|it| it > 0.0), "{keys} at {ticks}");
            }
        }
    }
}

#[test]
fn a_random_frame_is_kept_and_all_are_used() {
    let sheet = png_of([3, 1], |x, _| FRAMES[x as usize]);
    let scene = canvas(
        "",
        &["texture = 'it'; frames = [3, 1]; flipbook = 'random'; count = 300; area = [80, 80]"],
        &sheet,
    );
    let ([early, ..], late) = (lights(&scene, 1.0), lights(&scene, 50.0));
    assert_eq!(early.pixels(), late[0].pixels());
    late.iter().for_each(|light| assert_near(total(light), 400.0, 0.2, "a third is red"));
}

#[test]
fn an_immortal_plays_its_frames_for_longer_than_an_age_can_count() {
    let texture = Texture::new([2, 1], &FRAMES[..2]).unwrap();
    let torch = Burst::new(1)
        .with_texture(texture)
        .with_frames([2, 1])
        .with_flipbook(emberlight::Flipbook::Ticks(5.0));
    for simulator in crate::support::SIMULATORS {
        let mut pool = Pool::new(4, simulator).unwrap();
        pool.play(&[torch.clone().with_life(f32::INFINITY, f32::INFINITY).with_speed(0.0, 0.0)], [8.0, 8.0]);
        let is_red = [35_002.0, 35_000.0, 5.0, 5.0].map(|ticks| {
            pool.step(ticks);
            total(&devices().best.light(&bare([16, 16]).particles(&pool), [16, 16]).unwrap()) > 1.0
        });
        assert_eq!(is_red, [true, true, false, true], "{simulator:?}");
    }
}

#[test]
fn rotation_spin_alignment_the_play_and_the_camera_add_up() {
    let turned = "emitters = [{ effect = 'e', position = [48, 48], angle = 40 }]";
    let cases = [
        ("", "rotation = 90", 90.0),
        ("", "rotation = 20; spin = -7", -50.0),
        (turned, "rotation = 15", 55.0),
        ("camera.rotation = 30", "rotation = 10", -20.0),
        (turned, "align = 'velocity'; speed = 0.001; cone = 0; angle = 70; rotation = 10", 120.0),
        (turned, "align = 'outward'; offset = [0, -0.01]", -50.0),
    ];
    for (top, keys, right) in cases {
        for light in
            lights(&canvas(top, &[&format!("texture = 'it'; size = 20; {keys}")], &right_half()), 10.0)
        {
            let angle = moment(&light, |_, y| y).atan2(moment(&light, |x, _| x)) * 180.0 / PI;
            assert!((angle - right).abs() < 0.5, "{keys}: {angle}");
        }
    }
}

#[test]
fn a_spin_goes_on_at_the_top_of_an_arc_and_stops_on_the_floor() {
    let angle_at = |top: &str, keys: &str, ticks| {
        let scene = canvas(
            top,
            &[&format!("texture = 'it'; size = 10; spin = 5; acceleration = [0, 0.25]; {keys}")],
            &right_half(),
        );
        let [light, ..] = lights(&scene, ticks);
        moment(&light, |x, _| x)
    };
    let thrown = "speed = 2; angle = -90; cone = 0";
    assert_near(angle_at("", thrown, 8.0), 5.0 * 40f64.to_radians().cos(), 0.02, "at the top");
    let floor = "pool.bounds = { max = [96, 60], restitution = 0 }";
    let resting = [20.0, 50.0].map(|ticks| angle_at(floor, "life = 99", ticks));
    assert!((resting[0] - resting[1]).abs() < 0.01 && resting[0] < 4.0, "{resting:?}");
}

#[test]
fn a_large_billboard_loses_nothing_to_its_trimmed_outline() {
    let blob = |x: u32, y: u32| {
        if x.abs_diff(9) + y.abs_diff(20) < 8 || (x, y) == (22, 12) { Color::WHITE } else { Color::BLACK }
    };
    let lit = texels_of([32, 32], blob).iter().filter(|&&it| it == Color::WHITE).count() as f64;
    let scene = canvas("", &["texture = 'it'; size = 30; rotation = 25"], &png_of([32, 32], blob));
    for light in
        crate::canvas::on_each_path(&scene, 1.0, |capture, frame| capture.light(frame, [384, 384]).unwrap())
    {
        assert_near(total(&light), lit * (240.0f64 / 32.0).powi(2), 0.005, "as an octagon");
    }
}

#[test]
fn more_textures_than_the_atlas_holds_are_drawn_coarser() {
    let mut pool = Pool::default();
    for shade in 0..3 {
        let texture = Texture::new([2048, 1024], vec![Color::rgb(255, shade, 0); 2048 * 1024]).unwrap();
        let burst = Burst::new(1).with_texture(texture).with_size(8.0, 8.0).with_gain(Curve::STEADY);
        pool.play(
            &[burst
                .with_softness(if shade == 0 { 0.01 } else { 0.0 })
                .with_frames([256, 1])
                .with_stretch([1.0, 1.0 / 128.0])],
            [48.0, 48.0],
        );
        let light = devices().webgl2.light(&bare(SIZE).particles(&pool), SIZE).unwrap();
        assert_near(total(&light), 256.0 * f64::from(shade + 1), 0.02, shade);
    }
}
