//! The shadows that circles and polygons cast from lamps, against traced rays.

use emberlight::app::Screenshot;
use emberlight::{Camera, Color, Lamp, Mark, Occluder, Quality};

use crate::lighting::{DARK, SIZE, difference, distance, pixels, red, shoot, white};
use crate::support::{assert_near, between, devices};

type Point = [f64; 2];

/// Its light is the same all over the picture, and low enough that no tone map touches it.
pub fn sun(position: [f32; 2]) -> Lamp {
    Lamp::new(position, 1e5).with_intensity(SUN as f32)
}
const SUN: f64 = 0.5;

fn cross(origin: Point, a: Point, b: Point) -> f64 {
    (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0])
}

/// How many edges of a polygon lie between two points.
pub fn crossings(polygon: &[Point], from: Point, to: Point) -> usize {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let parts = |a, b, c, d| cross(a, b, c) * cross(a, b, d) < 0.0;
    edges.filter(|&(&a, &b)| parts(a, b, from, to) && parts(from, to, a, b)).count()
}

/// A star with uneven points, which is concave as a rule.
fn star(random: &mut fastrand::Rng) -> Vec<[f32; 2]> {
    let count = random.u8(3..9);
    let corner = |i: u8| {
        let (sin, cos) = (f32::from(i) / f32::from(count) * std::f32::consts::TAU).sin_cos();
        let radius = between(random, 12.0, 34.0);
        [radius * cos, radius * sin]
    };
    (0..count).map(corner).collect()
}

pub fn corners_of(occluder: &Occluder) -> Vec<Point> {
    let ([x, y], [wide, high]) = (occluder.position(), occluder.stretch());
    let (sin, cos) = occluder.angle().to_radians().sin_cos();
    let place =
        |&[u, v]: &[f32; 2]| [x + u * wide * cos - v * high * sin, y + u * wide * sin + v * high * cos];
    occluder.points().iter().map(|point| place(point).map(f64::from)).collect()
}

/// The share of a round bulb that a point sees, from rays across its diameter.
fn seen(point: Point, lamp: Point, bulb: f64, is_clear: impl Fn(Point) -> bool) -> f64 {
    let across = [point[1] - lamp[1], lamp[0] - point[0]].map(|v| v * bulb / distance(point, lamp));
    let rays = (-20..=20).map(|i| f64::from(i) / 20.5).map(|t| (t, (1.0 - t * t).sqrt()));
    let clear = rays.clone().filter(|(t, _)| is_clear([lamp[0] + t * across[0], lamp[1] + t * across[1]]));
    clear.map(|(_, weight)| weight).sum::<f64>() / rays.map(|(_, weight)| weight).sum::<f64>()
}

#[test]
fn shadows_of_any_polygon_are_within_a_few_hundredths_of_traced_rays() {
    let mut random = fastrand::Rng::with_seed(16);
    for (name, capture) in devices().each() {
        for case in 0..6 {
            let far = if case == 5 { 1e6 } else { 0.0 };
            let stretch = [[1.0, 1.0], [-1.3, 0.7], [0.8, -1.0]][case % 3];
            let occluder = Occluder::polygon(star(&mut random))
                .with_position([far + 160.0, 120.0])
                .with_angle(between(&mut random, -400.0, 400.0))
                .with_stretch(stretch)
                .with_self_shadow(case % 2 == 1);
            let (sin, cos) = between(&mut random, 0.0, 6.3).sin_cos();
            let (lamp, bulb) =
                ([far + 160.0 + 90.0 * cos, 120.0 + 90.0 * sin], between(&mut random, 2.0, 14.0));
            let camera = Camera::new(SIZE).with_position([far, 0.0]).with_rotation(15.0 * case as f32);
            let picture = shoot(
                capture,
                &white(camera, DARK).lamp(sun(lamp).with_source_radius(bulb)).occluder(&occluder),
            );

            let (polygon, mut errors, mut counts) = (corners_of(&occluder), Vec::new(), [0; 3]);
            for (x, y, middle) in pixels(SIZE).step_by(11) {
                let point = camera.screen_to_world(middle.map(|v| v as f32)).map(f64::from);
                let is_inside = crossings(&polygon, point, [0.3, -1e4]) % 2 == 1;
                let is_lit_inside = is_inside && !occluder.self_shadow();
                let is_clear = |to| is_lit_inside || crossings(&polygon, point, to) == 0;
                let right = seen(point, lamp.map(f64::from), bulb.into(), is_clear);
                counts[usize::from(right > 0.0) + usize::from(right == 1.0)] += 1;
                errors.push((red(&picture, x, y) / SUN - right).powi(2));
            }
            let error = (errors.iter().sum::<f64>() / errors.len() as f64).sqrt();
            assert!(error < 0.03, "{name}, case {case}: {error}");
            assert!(counts.iter().all(|&count| count > 30), "{name}: {counts:?} dark, half lit and lit");
        }
    }
}

#[test]
fn a_circle_has_an_umbra_and_a_penumbra_that_widens_with_the_bulb() {
    let ball = Occluder::circle([100.0, 120.0], 20.0);
    for (name, capture) in devices().each() {
        for bulb in [2.0, 12.0] {
            let frame = white(Camera::new(SIZE), DARK)
                .lamp(sun([20.0, 120.0]).with_source_radius(bulb))
                .occluder(&ball);
            let picture = shoot(capture, &frame);
            for y in 0..240 {
                let point = [260.5, f64::from(y) + 0.5];
                let is_clear = |to| cross(point, to, [100.0, 120.0]).abs() > 20.0 * distance(point, to);
                let (found, right) =
                    (red(&picture, 260, y) / SUN, seen(point, [20.0, 120.0], bulb.into(), is_clear));
                assert!((found - right).abs() < 0.08, "{name}, bulb {bulb}: {found} at {y}, not {right}");
            }
            assert_near(red(&picture, 112, 120), SUN, 0.02, "inside it");
        }
    }
}

#[test]
fn one_part_of_a_concave_occluder_shades_the_floor_and_not_its_other_parts() {
    let cup = [[0, 0], [20, 0], [20, 40], [40, 40], [40, 0], [60, 0], [60, 60], [0, 60u8]];
    let cups = [[100.0, 90.0], [290.0, -20.0]]
        .map(|at| Occluder::polygon(cup.map(|it| it.map(f32::from))).with_position(at));
    for (name, capture) in devices().each() {
        let picture =
            shoot(capture, &white(Camera::new(SIZE), DARK).lamp(sun([10.0, 110.0])).occluders(&cups));
        for (x, y, _) in pixels([16, 56]) {
            for left in [102, 142] {
                assert_near(red(&picture, left + x, 92 + y), SUN, 0.02, format_args!("{name}: ({x}, {y})"));
            }
        }
        assert_eq!([130, 165].map(|x| picture.pixel(x, 110)), [Color::BLACK; 2], "{name}");
    }
}

fn assert_dark_from(picture: &Screenshot, left: u32, what: impl std::fmt::Display) {
    for (x, y, _) in pixels(picture.size()).filter(|&(x, ..)| x >= left) {
        assert_eq!(picture.pixel(x, y), Color::BLACK, "{what}: a leak at ({x}, {y})");
    }
}

#[test]
fn no_lamp_leaks_between_occluders_that_touch_or_through_a_thin_wall() {
    let bricks = Vec::from_iter((-20..60).map(|i| Occluder::rectangle([160.0, 7.0 * i as f32], [10.0, 7.0])));
    let line = [Occluder::polygon([[165.0, -1e4], [165.0, 1e4]])];
    let mut random = fastrand::Rng::with_seed(2);
    for (name, capture) in devices().each() {
        for (wall, nearest) in [(&bricks[..], 154.9), (&line, 164.9)] {
            for x in [nearest, 150.0, 40.0, -500.0] {
                let lamp =
                    sun([x, between(&mut random, 0.0, 240.0)]).with_intensity(20.0).with_source_radius(9.0);
                let picture = shoot(capture, &white(Camera::new(SIZE), DARK).lamp(lamp).occluders(wall));
                assert_dark_from(&picture, 168, format_args!("{name}: {lamp:?}"));
                assert!(red(&picture, 100, 120) > 0.9);
            }
        }
    }
}

#[test]
fn an_occluder_off_screen_shades_the_picture_unless_shadows_are_off_or_the_lamp_is_inside() {
    let (capture, wall) = (&mut devices().webgl2, Occluder::rectangle([-700.0, 120.0], [50.0, 400.0]));
    let mut under =
        |lighting, lamp| shoot(capture, &white(Camera::new(SIZE), lighting).lamp(lamp).occluder(&wall));
    let lamp = sun([-900.0, 120.0]);
    assert_dark_from(&under(DARK, lamp), 0, "behind it");
    for (lighting, lamp) in
        [(DARK.with_shadows(false), lamp), (DARK, lamp.with_shadows(false)), (DARK, sun([-700.0, 120.0]))]
    {
        assert_near(red(&under(lighting, lamp), 160, 120), SUN, 0.02, format_args!("{lamp:?}"));
    }
}

#[test]
fn a_shadow_glides_as_its_occluder_moves_and_keeps_still_as_the_camera_does() {
    let capture = &mut devices().best;
    let mut seen = |camera: [f32; 2], step: f32| {
        let crate_ =
            Occluder::rectangle([120.0 + 0.05 * step, 100.0], [30.0, 20.0]).with_angle(0.1 * step - 1.0);
        let frame = white(Camera::new(SIZE).with_position(camera), DARK.with_ambient(0.1));
        capture
            .screenshot(&frame.lamp(sun([40.0, 90.0]).with_intensity(0.2)).occluder(&crate_), [640, 480])
            .unwrap()
    };
    let mut last = seen([0.0; 2], 0.0);
    for shift in [[1, 0], [3, 5], [67, 9]] {
        assert!(difference(&last, &seen(shift.map(|v| v as f32 / 2.0), 0.0), shift) <= 1, "{shift:?}");
    }
    // On the way, an edge turns from facing the lamp to facing away.
    for step in 1..=20 {
        let next = seen([0.0; 2], step as f32);
        let change = difference(&last, &next, [0, 0]);
        assert!((1..=6).contains(&change), "{change} levels at step {step}");
        last = next;
    }
}

#[test]
fn more_masks_than_the_atlas_holds_are_drawn_in_rounds() {
    let (capture, wall) = (&mut devices().webgl2, Occluder::polygon([[160.0, -1e3], [160.0, 1e3]]));
    let lamp = |i: u8| sun([if i < 20 { 100.0 } else { 200.0 }, 120.0]).with_intensity(0.02);
    let lamps = Vec::from_iter((0..30).map(lamp));
    let frame = white(Camera::new(SIZE), DARK.with_quality(Quality::High)).lamps(&lamps).occluder(&wall);
    assert!(capture.draw(&frame, SIZE).unwrap().iter().filter(|&&pass| pass == "shadows").count() > 1);
    let picture = shoot(capture, &frame);
    assert_near(red(&picture, 50, 120), 0.4, 0.03, "the left");
    assert_near(red(&picture, 250, 120), 0.2, 0.03, "the right");
}

#[test]
fn nonsense_and_excess_are_left_out_and_counted() {
    let host = &mut crate::host::hosts()[1];
    let mut view = host.view(crate::host::RGBA, SIZE);
    let lit = white(Camera::new(SIZE), DARK).lamp(sun([10.0, 10.0]));
    let clean = host.draw(&mut view, &lit);
    let odd = [
        Occluder::circle([f32::NAN, 0.0], 9.0),
        Occluder::circle([99.0, 99.0], -9.0),
        Occluder::polygon([[50.0, 50.0]]),
        Occluder::polygon([[50.0, 50.0]; 5000]),
        // These are only empty.
        Occluder::circle([99.0, 99.0], -0.01),
        Occluder::polygon([[50.0, 50.0]; 3]),
        Occluder::polygon([] as [[f32; 2]; 0]).with_position([50.0, 50.0]),
        Occluder::rectangle([99.0, 99.0], [9.0, 9.0]).with_stretch([0.0, 0.0]),
    ];
    assert!(host.draw(&mut view, &lit.clone().occluders(&odd)) == clean);
    assert_eq!(view.left_out().invalid, 4);

    let comb = Occluder::polygon((0..4096).map(|i| [200.0 + (i % 2) as f32, i as f32 / 20.0]));
    let (combs, lamps) = (vec![comb; 70], [sun([20.0, 20.0]); 9]);
    host.draw(&mut view, &lit.occluders(&combs).lamps(&lamps));
    assert_eq!(view.left_out().occluders, 6);
    assert!(view.left_out().lamps >= 5, "{:?}", view.left_out());
}

#[test]
fn an_occluder_far_larger_than_the_picture_casts_the_shadow_of_a_smaller_one() {
    let capture = &mut devices().webgl2;
    let spark = Mark::dot([60.0, 60.0], 3.0).with_intensity(4.0);
    let shapes: [fn(f32) -> Occluder; 2] = [
        |size| Occluder::polygon([[-size, 0.0], [size, 0.0]]),
        |size| Occluder::polygon([[-size, 0.0], [size, 0.0], [0.0, size]]).with_self_shadow(true),
    ];
    for shape in shapes {
        let [small, huge] = [1e3, 1e9].map(|size| {
            let ground = shape(size).with_position([160.0, 150.0]).with_angle(20.0);
            shoot(
                capture,
                &white(Camera::new(SIZE), DARK).lamp(sun([200.0, 40.0])).mark(spark).occluder(&ground),
            )
        });
        assert!(red(&small, 160, 100) > SUN && red(&small, 160, 200) < 0.01);
        assert!(difference(&small, &huge, [0, 0]) <= 3, "{:?}", shape(1.0));
    }
}

#[test]
fn thin_walls_leave_room_for_the_insides_of_concave_occluders() {
    let cup = [[0, 0], [20, 0], [20, 40], [40, 40], [40, 0], [60, 0], [60, 60], [0, 60u8]];
    let mut all = vec![Occluder::polygon([[330.0, 130.0], [-10.0, 400.0]]); 2000];
    all.extend(vec![Occluder::polygon([[330.0, 225.0], [300.0, 250.0]]); 9000]);
    all.push(Occluder::polygon(cup.map(|it| it.map(f32::from))).with_position([100.0, 40.0]));
    let frame = white(Camera::new(SIZE), DARK).lamp(Lamp::new([90.0, 60.0], 90.0)).occluders(&all);
    let [alone, among_walls] = [&frame.clone().with_lighting(DARK.with_shadows(false)), &frame]
        .map(|frame| red(&shoot(&mut devices().webgl2, frame), 150, 60));
    assert_near(among_walls, alone, 0.02, "the far arm");
}

#[test]
fn an_inside_that_would_take_too_long_to_fill_is_not_drawn() {
    let ball = Occluder::circle([30.0, 20.0], 3.0);
    let lit = white(Camera::new(SIZE), DARK.with_quality(Quality::High)).lamp(Lamp::new([20.0, 20.0], 30.0));
    let passes = [16u16, 4094].map(|corners| {
        let corner = |i| [80.0 + 240.0 * f32::from(i) / f32::from(corners), 220.0 * f32::from(i % 2)];
        let comb = Occluder::polygon((0..corners).map(corner).chain([[320.0, 240.0], [80.0, 240.0]]));
        let frame = lit.clone().occluder(&ball).occluder(&comb);
        devices().webgl2.draw(&frame, SIZE).unwrap().iter().filter(|&&pass| pass == "shadows").count()
    });
    assert_eq!(passes, [2, 1]);
}

#[test]
fn the_last_shape_that_it_is_given_holds() {
    let (circle, corners) = (Occluder::circle([0.0, 0.0], 5.0), [[0.0, 0.0], [9.0, 0.0]]);
    assert_eq!(Occluder::polygon(corners).with_radius(5.0), circle);
    assert_eq!(circle.with_points(&corners), Occluder::polygon(corners));
}
