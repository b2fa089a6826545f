//! Spot lamps, and lamps with a texture.

use emberlight::{Burst, Camera, Color, Lamp, Play, Pool, Style, Texture};

use crate::host::{RGBA, hosts};
use crate::lighting::{DARK, Room, SIZE, difference, distance, pixels, red, shoot, white};
use crate::occluders::sun;
use crate::support::{SIMULATORS, assert_near, devices};

const MIDDLE: [f32; 2] = [160.0, 120.0];

#[test]
fn a_cone_is_full_inside_its_soft_edge_and_dark_outside() {
    let cases = [(90.0, 60.0, 0.35), (-200.0, 10.0, 1.0), (725.0, 250.0, 0.5), (33.0, 120.0, 0.0f32)];
    for (name, capture) in devices().each() {
        for (angle, cone, softness) in cases {
            let lamp = sun(MIDDLE).with_angle(angle).with_cone(cone).with_softness(softness);
            let picture = shoot(capture, &white(Camera::new(SIZE), DARK).lamp(lamp));
            for (x, y, at) in
                pixels(SIZE).step_by(3).filter(|&(_, _, at)| distance(at, [160.0, 120.0]) > 40.0)
            {
                let toward = (at[1] - 120.0).atan2(at[0] - 160.0).to_degrees() as f32;
                let inside = cone / 2.0 - ((toward - angle + 180.0).rem_euclid(360.0) - 180.0).abs();
                let [least, most] = [-1.5, 1.5].map(|blur| {
                    let ramp = f64::from((inside + blur) / (softness * cone / 2.0 + 1e-6)).clamp(0.0, 1.0);
                    0.5 * ramp * ramp * (3.0 - 2.0 * ramp)
                });
                let found = red(&picture, x, y);
                assert!(
                    (least - 0.015..most + 0.015).contains(&found),
                    "{name}: {found} at ({x}, {y}) of {lamp:?}"
                );
            }
        }
    }
}

#[test]
fn a_cone_opens_smoothly_to_a_circle_and_leaves_other_lamps_alone() {
    let capture = &mut devices().best;
    let round = Lamp::new([60.0, 60.0], 50.0);
    let mut with = |lamp: Lamp| shoot(capture, &white(Camera::new(SIZE), DARK).lamp(round).lamp(lamp));
    let [nearly, whole] = [359.0, 360.0].map(|cone| with(sun(MIDDLE).with_cone(cone)));
    assert!(
        pixels(SIZE)
            .all(|(x, y, _)| y.abs_diff(120) < 8 || nearly.pixel(x, y).r.abs_diff(whole.pixel(x, y).r) <= 1)
    );
    let far = Lamp::new([280.0, 200.0], 30.0);
    let (spot, none) = (with(far.with_cone(20.0)), with(far.with_cone(0.0)));
    assert!(pixels([200, 150]).all(|(x, y, _)| spot.pixel(x, y) == none.pixel(x, y)));
    assert!(red(&spot, 295, 200) > 0.3 && red(&none, 295, 200) == 0.0);
}

/// Twice as wide as it is high: red, green, blue and half-transparent white, in reading order.
fn panes() -> Texture {
    let colors =
        [Color::hex(0xff0000), Color::hex(0x00ff00), Color::hex(0x0000ff), Color::WHITE.with_alpha(128)];
    Texture::new([64, 32], Vec::from_iter((0..64 * 32).map(|i| colors[i % 64 / 32 + i / 1024 * 2]))).unwrap()
}

#[test]
fn a_texture_spans_the_diameter_turns_with_the_lamp_and_keeps_its_aspect() {
    let (panes, solids) = (panes(), Room(&[[12, 0, 1, 15]]).solids());
    for (name, capture) in devices().each() {
        for angle in [0.0, 90.0, 200.0f32] {
            let lamp = Lamp::new(MIDDLE, 80.0).with_intensity(0.5).with_angle(angle);
            let frame =
                white(Camera::new(SIZE), DARK).textured_lamp(lamp, &panes).lamp(Lamp::new([9.0, 9.0], 20.0));
            let (picture, (sin, cos)) = (shoot(capture, &frame), angle.to_radians().sin_cos());
            for ([u, v], right) in [
                ([-75.0, -35.0], [0.5, 0.0, 0.0]),
                ([40.0, -20.0], [0.0, 0.5, 0.0]),
                ([-40.0, 20.0], [0.0, 0.0, 0.5]),
                ([75.0, 35.0], [0.25; 3]),
                ([0.0, 44.0], [0.0; 3]),
                ([84.0, 0.0], [0.0; 3]),
            ] {
                let found =
                    picture.pixel((160.0 + u * cos - v * sin) as u32, (120.0 + u * sin + v * cos) as u32);
                let is_near =
                    found.to_linear().iter().zip(right).all(|(found, right)| (found - right).abs() < 0.02);
                assert!(is_near, "{name}, at {angle}°: {found} at ({u}, {v})");
            }
            assert!(red(&picture, 9, 9) > 0.9, "{name}: the plain lamp");
            assert_eq!(
                shoot(capture, &frame.with_solids(&solids)).pixel(215, 110),
                Color::BLACK,
                "behind a wall"
            );
        }
    }
}

#[test]
fn a_fine_texture_on_a_small_lamp_is_its_mean() {
    let stripe = |i: usize| if i % 6 < 3 { Color::WHITE } else { Color::BLACK };
    let stripes = Texture::new([1200, 1200], Vec::from_iter((0..1200 * 1200).map(stripe))).unwrap();
    let capture = &mut devices().webgl2;
    for radius in [7.0, 23.0, 41.0] {
        let frame = white(Camera::new(SIZE), DARK).textured_lamp(Lamp::new([160.3, 120.0], radius), &stripes);
        let picture = shoot(capture, &frame);
        (156..164)
            .for_each(|x| assert_near(red(&picture, x, 120), 0.5, 0.15, format_args!("radius {radius}")));
    }
}

#[test]
fn a_particle_that_is_a_lamp_has_its_bursts_texture_and_rotation() {
    let (capture, panes) = (&mut devices().best, panes());
    let burst = Burst::new(1).with_style(Style::Lamp).with_size(80.0, 80.0).with_speed(0.0, 0.0);
    let burst = burst.with_texture(panes.clone()).with_rotation(20.0, 20.0);
    let dark = || white(Camera::new(SIZE), DARK);
    let right = shoot(capture, &dark().textured_lamp(Lamp::new(MIDDLE, 80.0).with_angle(70.0), &panes));
    for simulator in SIMULATORS {
        let mut pool = Pool::new(9, simulator).unwrap();
        pool.play(std::slice::from_ref(&burst), Play::at(MIDDLE).with_angle(50.0));
        assert!(difference(&right, &shoot(capture, &dark().particles(&pool)), [0, 0]) <= 3, "{simulator:?}");
    }
}

#[test]
fn a_lamps_texture_outlives_a_dropped_encoder_and_one_too_large_is_named() {
    let (host, panes) = (&mut hosts()[1], panes());
    let lit = |texture| white(Camera::new(SIZE), DARK).textured_lamp(Lamp::new(MIDDLE, 80.0), texture);
    let mut view = host.view(RGBA, SIZE);
    drop(host.prepare(&mut view, &lit(&panes)));
    assert!(host.draw(&mut view, &lit(&panes)) == host.draw_solo(&lit(&panes), SIZE));

    let wide = Texture::new([2049, 1], [Color::WHITE; 2049]).unwrap().with_name("wide.png");
    let mut encoder = host.encoder();
    let error = view.prepare(&mut host.renderer, &mut encoder, &lit(&wide)).unwrap_err();
    assert_eq!(error.to_string(), "wide.png: `texture` is 2049×1, and this device allows 2048 a side");
}
