//! Free marks and portals against the reference, on every way of drawing.

use emberlight::{Bloom, Camera, Color, Frame, Mark, Portal, Space};

use crate::reference::{Shape, assert_matches};
use crate::support::{assert_near, bare, between, devices, total};

/// A random mark near the middle of a 96×96 picture, and the shape that it should be.
fn random_mark(random: &mut fastrand::Rng, case: u32) -> (Mark, Shape) {
    let at = [between(random, 47.0, 49.0), between(random, 47.0, 49.0)];
    let center = at.map(f64::from);
    let size = between(random, 0.5, [3.0, 8.0, 38.0][case as usize / 4 % 3]);
    let width = if case.is_multiple_of(4) { between(random, 0.3, 2.5) } else { between(random, 1.0, 12.0) };
    match case % 4 {
        0 | 1 => {
            let angle = [0.0, 45.0, 90.0, between(random, 0.0, 360.0)][random.usize(..6).min(3)].to_radians();
            let to = [at[0] + size * angle.cos(), at[1] + size * angle.sin()];
            let shape = Shape::Line { from: center, to: to.map(f64::from), width: width.into() };
            (Mark::line(at, to).with_width(width), shape)
        }
        2 => (Mark::dot(at, size), Shape::disc(center, size.into())),
        _ => (Mark::ring(at, size).with_width(width), Shape::ring(center, size.into(), width.into())),
    }
}

#[test]
fn every_shape_covers_its_pixels_and_keeps_its_energy() {
    let color = Color::hex(0xff8040);
    for (name, capture) in devices().each() {
        let mut random = fastrand::Rng::with_seed(7);
        for case in 0..240 {
            let (mark, shape) = random_mark(&mut random, case);
            let light = capture.light(&bare([96, 96]).mark(mark.with_color(color)), [96, 96]).unwrap();
            assert_near(total(&light), shape.area(), 0.02, format!("{name}: {shape:?}"));
            assert_matches(&light, &[(shape, color.to_linear())], format!("{name}: {shape:?}"));
        }
    }
}

#[test]
fn marks_that_leave_the_picture_are_cut_at_its_edges() {
    let white = [1.0; 3];
    let marks = [
        Mark::line([-1e8, -1e8], [1e8, 1e8]),
        Mark::line([-20.0, 30.5], [300.0, 90.0]).with_width(9.0),
        Mark::dot([200.0, -10.0], 70.0),
        Mark::ring([-300.0, 60.0], 400.0).with_width(3.0),
        Mark::dot([-50.0, 50.0], 5.0),
    ];
    let shapes = [
        (Shape::Line { from: [-1e8, -1e8], to: [1e8, 1e8], width: 1.6 }, white),
        (Shape::Line { from: [-20.0, 30.5], to: [300.0, 90.0], width: 9.0 }, white),
        (Shape::disc([200.0, -10.0], 70.0), white),
        (Shape::ring([-300.0, 60.0], 400.0, 3.0), white),
    ];
    for (name, capture) in devices().each() {
        assert_matches(&capture.light(&bare([200, 120]).marks(&marks), [200, 120]).unwrap(), &shapes, name);
    }
}

#[test]
fn radii_follow_the_zoom_and_widths_only_the_pixel_ratio() {
    let camera = Camera::new([40, 40]).with_zoom(3.0).centered_on([1000.0, 500.0]).with_rotation(90.0);
    let marks = [Mark::ring([1003.0, 500.0], 2.0), Mark::dot([5.0, 30.0], 3.0).with_space(Space::Screen)];
    let shapes =
        [(Shape::ring([40.0, 22.0], 12.0, 3.2), [1.0; 3]), (Shape::disc([10.0, 60.0], 6.0), [1.0; 3])];
    for (name, capture) in devices().each() {
        let frame = Frame::new(camera).with_bloom(Bloom::OFF).marks(&marks);
        assert_matches(&capture.light(&frame, [80, 80]).unwrap(), &shapes, name);
    }
}

#[test]
fn sums_are_true_and_saturate_without_wrapping() {
    let devices = &mut *devices();
    for capture in [&mut devices.best, &mut devices.webgpu] {
        let pile = |count, mark: Mark| vec![mark; count];
        let faint = pile(20_000, Mark::dot([8.5, 8.5], 2.0).with_intensity(0.01));
        let light = capture.light(&bare([16, 16]).marks(&faint), [16, 16]).unwrap();
        light
            .pixel(8, 8)
            .into_iter()
            .for_each(|channel| assert_near(channel, 200.0, 0.01, "20,000 faint marks"));

        for (color, lit) in [(0xff0000, 0), (0x00ff00, 1), (0x0000ff, 2)] {
            let bright =
                pile(3001, Mark::dot([8.5, 8.5], 2.0).with_color(Color::hex(color)).with_intensity(7.3));
            let mut pixel = capture.light(&bare([16, 16]).marks(&bright), [16, 16]).unwrap().pixel(8, 8);
            assert_eq!(std::mem::take(&mut pixel[lit]), 480.0);
            assert!(pixel == [0.0; 3], "{color:06x} spills into {pixel:?}");
        }
    }
}

#[test]
fn far_past_the_ceiling_the_other_channels_keep_their_sums() {
    let dot =
        |color, intensity| Mark::dot([2.5, 2.5], 1.5).with_color(Color::hex(color)).with_intensity(intensity);
    let devices = &mut *devices();
    for capture in [&mut devices.best, &mut devices.webgpu] {
        for color in [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff] {
            // Enough for every core to add to the one pixel at once. A unit under 1/4 is where green's words meet.
            for faint in [0.0, 1023.0 / 4096.0] {
                let mut marks = Vec::from_iter((0..20_000).map(|i| dot(color, 300.0 + (i % 199) as f32)));
                marks[10_000] = dot(0xffffff, faint);
                let pixel = capture.light(&bare([5, 5]).marks(&marks), [5, 5]).unwrap().pixel(2, 2);
                let right =
                    Color::hex(color).to_linear().map(|share| if share > 0.0 { 480.0 } else { faint });
                assert_eq!(pixel, right, "{color:06x}");
            }
        }
    }
}

#[test]
fn each_pixel_of_a_mark_saturates_by_itself() {
    // A power of two, so that one mark and the sum round alike in the half floats that GL reads back.
    const COPIES: usize = 1024;
    const SIZE: [u32; 2] = [32, 32];
    let line = |to: [f32; 2], width| Mark::line([1.3, 1.6], to).with_width(width);
    let shapes = [
        line([14.2, 5.3], 2.4),
        line([13.6, 14.1], 2.4),
        line([4.4, 14.7], 2.4),
        line([13.6, 14.1], 6.0),
        Mark::dot([8.3, 7.6], 5.0),
        Mark::ring([8.3, 7.6], 5.0),
        // Large enough for several threads to share.
        Mark::dot([16.3, 15.6], 14.0),
    ];
    let devices = &mut *devices();
    for capture in [&mut devices.best, &mut devices.webgpu] {
        for shape in shapes {
            for color in [0xff0000, 0x00ff00, 0x0000ff, 0xffff00] {
                let mark = shape.with_color(Color::hex(color)).with_intensity(2.0);
                let one = capture.light(&bare(SIZE).mark(mark), SIZE).unwrap();
                let all = capture.light(&bare(SIZE).marks(&[mark; COPIES]), SIZE).unwrap();
                for (i, (one, all)) in one.pixels().iter().zip(all.pixels()).enumerate() {
                    assert_eq!(
                        *all,
                        one.map(|light| (light * COPIES as f32).min(480.0)),
                        "{mark:?}, pixel {i}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_carry_from_one_channel_does_not_wrap_the_next() {
    let dot =
        |color, intensity| Mark::dot([8.5, 8.5], 2.0).with_color(Color::hex(color)).with_intensity(intensity);
    let devices = &mut *devices();
    for capture in [&mut devices.best, &mut devices.webgpu] {
        for (lower, upper, channel) in [(0xff0000, 0x00ff00, 1), (0x00ff00, 0x0000ff, 2)] {
            let marks =
                [dot(upper, 480.0), dot(upper, 131_071.0 / 4096.0), dot(lower, 300.0), dot(lower, 300.0)];
            assert_eq!(
                capture.light(&bare([16, 16]).marks(&marks), [16, 16]).unwrap().pixel(8, 8)[channel],
                480.0
            );
        }
    }
}

#[test]
fn more_large_discs_than_their_list_holds_all_count() {
    let discs = vec![Mark::dot([50.3, 40.6], 45.0).with_intensity(1.0 / 64.0); 4200];
    let one = devices().best.light(&bare([99, 77]).mark(discs[0].with_intensity(1.0)), [99, 77]).unwrap();
    let all = devices().best.light(&bare([99, 77]).marks(&discs), [99, 77]).unwrap();
    assert_eq!((one.pixel(50, 76)[0], one.pixel(98, 0)[0]), (1.0, 0.0));
    for (one, all) in one.pixels().iter().zip(all.pixels()) {
        assert!((all[0] - one[0] * 4200.0 / 64.0).abs() < 0.1, "{one:?}, {all:?}");
    }
}

#[test]
fn more_large_marks_than_the_list_holds_all_count() {
    // So many that the sum is exact in the half floats that GL reads back.
    let mut marks = vec![Mark::dot([12.0, 12.0], 10.0).with_intensity(1.0 / 512.0); 70_016];
    marks.push(Mark::dot([0.0, 0.0], 2000.0));
    let light = devices().best.light(&bare([640, 360]).marks(&marks), [640, 360]).unwrap();
    assert_near(light.pixel(12, 12)[0], 1.0 + 70_016.0 / 512.0, 1e-4, "the sum");
    assert!(light.pixels().iter().all(|pixel| pixel[0] >= 1.0));
}

fn portal() -> Portal {
    Portal::new([64.0, 64.0], 50.0).with_color(Color::WHITE)
}

#[test]
fn a_portal_is_its_ring_and_motes_times_its_fade() {
    use std::f64::consts::PI;
    for (name, capture) in devices().each() {
        let mut sum = |portal| {
            total(&capture.light(&bare([128, 128]).with_seconds(0.4).portal(portal), [128, 128]).unwrap())
        };
        let motes = 72.0 * 0.92 * 2.0 * 1.6 * 1.6;
        let ring = 2.0 * PI * 50.0 * 1.4 * (0.69 + 0.25 * 1.2f64.sin());
        assert_near(sum(portal().with_ring(false)), motes, 0.01, name);
        assert_near(sum(portal().with_ring(false).with_mote_size(3.2)), 4.0 * motes, 0.01, name);
        assert_near(sum(portal().with_fade(0.25)), (motes + ring) / 4.0, 0.01, name);
        assert_eq!(sum(portal().with_fade(0.0)), 0.0);
    }
}

#[test]
fn a_mote_falls_straight_in_as_smoothly_after_72_hours() {
    for (name, capture) in devices().each() {
        for start in [0.0, 72.0 * 3600.0] {
            let mut spoke = None;
            for phase in [0.25, 0.251, 0.5, 0.8] {
                let lone = portal().with_motes(1).with_ring(false).with_speed(0.5);
                let light = capture
                    .light(&bare([128, 128]).with_seconds(start + 2.0 * phase).portal(lone), [128, 128])
                    .unwrap();
                let moment = |axis: fn(usize) -> usize| {
                    let weighted = light
                        .pixels()
                        .iter()
                        .enumerate()
                        .map(|(i, pixel)| f64::from(pixel[0]) * (axis(i) as f64 - 63.5));
                    weighted.sum::<f64>() / total(&light)
                };
                let (x, y) = (moment(|i| i % 128), moment(|i| i / 128));
                assert!(
                    (x.hypot(y) - 50.0 * (1.0 - phase)).abs() < 0.04,
                    "{name}: {x}, {y} at phase {phase}"
                );
                assert!((y.atan2(x) - *spoke.get_or_insert(y.atan2(x))).abs() < 0.01, "{name}: it spirals");
                let gain = 0.92 * (std::f64::consts::PI * phase).sin();
                assert_near(total(&light), gain * Shape::disc([0.0; 2], 1.6).area(), 0.01, name);
            }
        }
    }
}

#[test]
fn hundreds_of_portals_add_up() {
    let portals: Vec<_> = (0..300)
        .map(|i| Portal::arrival([60.0 + (i % 20) as f32 * 9.0, 60.0 + (i / 20) as f32 * 9.0], 48.0, 0.5))
        .collect();
    for (name, capture) in devices().each() {
        let mut sum =
            |portals| total(&capture.light(&bare([300, 260]).portals(portals), [300, 260]).unwrap());
        assert_near(sum(&portals), 300.0 * sum(&portals[..1]), 0.01, name);
    }
}

#[test]
fn a_bad_setting_of_a_frame_is_named() {
    let capture = &mut devices().best;
    let frames = [
        ("intensity", bare([8, 8]).with_bloom(Bloom::new(f32::INFINITY))),
        ("seconds", bare([8, 8]).with_seconds(f64::NAN)),
        ("zoom", Frame::new(Camera::new([8, 8]).with_zoom(-1.0))),
    ];
    for (name, frame) in frames {
        let error = capture.draw(&frame, [8, 8]).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}
