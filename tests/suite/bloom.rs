//! The halo, and the composite's tone curve.

use emberlight::app::Capture;
use emberlight::{Bloom, Camera, Color, Frame, Mark};

use crate::support::{assert_near, bare, devices, total};

/// The halo of one mark in a 320×180 picture: its energy over the mark's, its mean distance from the
/// middle as a share of the height, and its centre along x in logical pixels.
fn halo(capture: &mut Capture, mark: Mark, bloom: Bloom, height: u32) -> [f64; 3] {
    let size = [height * 16 / 9, height];
    let frame = bare([320, 180]).mark(mark);
    let (off, on) =
        (capture.light(&frame, size).unwrap(), capture.light(&frame.with_bloom(bloom), size).unwrap());
    let (mut energy, mut spread, mut center) = (0.0, 0.0, 0.0);
    for (i, (on, off)) in (0..).zip(on.pixels().iter().zip(off.pixels())) {
        let light = f64::from(on[0] - off[0]);
        let [x, y] =
            [i % size[0], i / size[0]].map(|pixel| (f64::from(pixel) + 0.5) * 180.0 / f64::from(height));
        energy += light;
        spread += light * (x - 160.0).hypot(y - 90.0) / 180.0;
        center += light * x;
    }
    [energy / total(&off), spread / energy, center / energy]
}

#[test]
fn the_halo_keeps_its_energy_and_its_share_of_the_picture_at_any_size() {
    let (dot, devices) = (Mark::dot([160.0, 90.0], 1.0).with_intensity(20.0), &mut *devices());
    let [_, right, _] = halo(&mut devices.best, dot, Bloom::new(0.7), 720);
    assert!((0.02..0.12).contains(&right), "{right}");
    for height in [180, 243, 351, 450, 1080, 2160] {
        let [energy, spread, _] = halo(&mut devices.best, dot, Bloom::new(0.7), height);
        assert_near(energy, 0.7, 0.02, format!("energy at {height}p"));
        assert_near(spread, right, 0.05, format!("spread at {height}p"));
    }
    assert_near(halo(&mut devices.webgl2, dot, Bloom::new(0.7), 720)[1], right, 0.01, "without compute");
    let [tight, wide] =
        [0.0, 1.0].map(|spread| halo(&mut devices.best, dot, Bloom::new(1.0).with_spread(spread), 360)[1]);
    assert!(tight < right / 2.0 && wide > right * 1.5);
}

#[test]
fn a_halo_at_an_edge_or_a_corner_is_that_in_the_middle() {
    // A wider picture has the same halo, and moving by whole texels of the coarsest level changes nothing.
    const SHIFT: u32 = 128;
    for (name, capture) in devices().each() {
        for size @ [width, height] in [[64, 180], [101, 203], [45, 371]] {
            let mut light = |[x, y]: [u32; 2], size| {
                let dot = Mark::dot([x as f32, y as f32], 2.0).with_intensity(100.0);
                let frame = Frame::new(Camera::new(size)).with_bloom(Bloom::new(1.0).with_spread(1.0));
                capture.light(&frame.mark(dot), size).unwrap()
            };
            for x in [3, width - 3] {
                let (edge, middle) =
                    (light([x, 90], size), light([x + SHIFT, 90], [width + 2 * SHIFT, height]));
                for (x, y) in (0..width).flat_map(|x| (60..120).map(move |y| (x, y))) {
                    let right = middle.pixel(x + SHIFT, y)[0].into();
                    assert_near(edge.pixel(x, y)[0], right, 0.01, format_args!("{name}, {size:?}: {x}, {y}"));
                }
            }
            let right = light([width / 2, height / 2], size).pixel(width / 2 + 14, height / 2 + 14)[0];
            for [(x, out_x), (y, out_y)] in [(3, 17), (width - 3, width - 18)]
                .map(|x| [[x, (3, 17)], [x, (height - 3, height - 18)]])
                .concat()
            {
                let corner = light([x, y], size).pixel(out_x, out_y)[0];
                assert_near(corner, right.into(), 0.15, format_args!("{name}, {size:?}: corner {x}, {y}"));
            }
        }
    }
}

#[test]
fn the_halo_of_a_thin_line_slides_with_it_and_does_not_flicker() {
    for (name, capture) in devices().each() {
        for [dx, dy] in [[10.0, 0.0], [7.0, 7.0], [0.0, 10.0]] {
            let mut lag = None;
            for eighths in 0..16 {
                // An eighth of a pixel at 360p, across two of the halo's texels.
                let (x, y) = (160.0 + eighths as f32 / 16.0, 90.0 - eighths as f32 / 16.0);
                let line = Mark::line([x - dx, y - dy], [x + dx, y + dy]).with_width(0.5);
                let [energy, _, center] = halo(capture, line, Bloom::default(), 360);
                assert_near(energy, 0.5, 0.02, name);
                assert!(
                    (center - f64::from(x) - *lag.get_or_insert(center - f64::from(x))).abs() < 0.06,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn more_light_is_never_darker_and_rolls_off_toward_white() {
    for (name, capture) in devices().each() {
        for (background, color) in [(0x000000, 0xff4000), (0x3060c0, 0x00ff00), (0xf0e0d0, 0x2040ff)] {
            let mut last = Color::hex(background);
            let mut levels = std::collections::BTreeSet::new();
            for step in -24..18 {
                let dot = Mark::dot([2.0, 2.0], 9.0)
                    .with_color(Color::hex(color))
                    .with_intensity(1.4f32.powi(step));
                let frame = bare([4, 4]).with_background(Color::hex(background)).mark(dot);
                let pixel = capture.screenshot(&frame, [4, 4]).unwrap().pixel(1, 1);
                assert!(
                    pixel.r >= last.r && pixel.g >= last.g && pixel.b >= last.b,
                    "{name}: {last} then {pixel}"
                );
                levels.extend((step > 0).then_some(pixel.to_string()));
                last = pixel;
            }
            assert!(
                last.r.min(last.g).min(last.b) >= 250 && levels.len() >= 10,
                "{name}: {last}, {levels:?}"
            );
        }
    }
}

#[test]
fn where_there_is_no_light_the_bytes_are_the_arts() {
    for (name, capture) in devices().each() {
        for grey in 0..=255 {
            let color = Color::rgb(grey, 255 - grey, grey / 2);
            let frame = Frame::new(Camera::new([16, 16])).with_bloom(Bloom::OFF).with_background(color);
            let picture = capture.screenshot(&frame.mark(Mark::dot([0.0, 0.0], 2.0)), [16, 16]).unwrap();
            assert!(picture.pixels()[16 * 4..].iter().all(|&pixel| pixel == color), "{name}: {color}");
        }
    }
}
