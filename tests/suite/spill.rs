//! Spill against a brute-force reference, and its steadiness.

use std::f64::consts::TAU;

use emberlight::app::Screenshot;
use emberlight::{
    Bloom, Burst, Camera, Color, DrawList, Frame, Mark, Palette, Pool, Quality, Simulator, Solids, Space,
    Style,
};

use crate::lighting::{DARK, Room, SIZE, assert_sealed, difference, distance, pixels, red, shoot, white};
use crate::support::{assert_near, between, devices};

/// A disc of light: its centre, radius and intensity.
type Source = ([f64; 2], f64, f64);

fn marks(sources: &[Source]) -> Vec<Mark> {
    let mark = |&(at, radius, intensity): &Source| {
        Mark::dot(at.map(|v| v as f32), radius as f32).with_intensity(intensity as f32)
    };
    sources.iter().map(mark).collect()
}

/// The spill at a point, from a ray to each of 200 points spread evenly over every source.
fn traced(room: Room, sources: &[Source], reach: f64, point: [f64; 2]) -> f64 {
    const POINTS: u32 = 200;
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    let mut sum = 0.0;
    for &([x, y], radius, intensity) in sources {
        for i in (0..POINTS).map(f64::from) {
            let (out, (sin, cos)) =
                (radius * ((i + 0.5) / f64::from(POINTS)).sqrt(), (i * GOLDEN_ANGLE).sin_cos());
            let from = [x + out * cos, y + out * sin];
            if room.is_clear(from, point) {
                let (light, far) =
                    (intensity * TAU / 2.0 * radius * radius / f64::from(POINTS), distance(from, point));
                sum += light * (-4.0 * far / reach).exp() / (TAU * far);
            }
        }
    }
    sum
}

/// The reference at every fifth pixel of the floor that no source covers.
fn reference(room: Room, sources: &[Source], reach: f64) -> Vec<(u32, u32, f64)> {
    let solids = room.solids();
    pixels(SIZE)
        .filter(|&(x, y, _)| x % 5 == 2 && y % 5 == 2 && !solids.contains([x as f32, y as f32]))
        .filter(|&(_, _, middle)| sources.iter().all(|&(at, radius, _)| distance(middle, at) > radius + 1.0))
        .map(|(x, y, middle)| (x, y, traced(room, sources, reach, middle)))
        .collect()
}

/// The RMS of the error, over the RMS of the reference.
fn error(picture: &Screenshot, reference: &[(u32, u32, f64)]) -> f64 {
    let wrong: f64 = reference.iter().map(|&(x, y, right)| (red(picture, x, y) - right).powi(2)).sum();
    (wrong / reference.iter().map(|&(_, _, right)| right * right).sum::<f64>()).sqrt()
}

#[test]
fn spill_with_shadows_is_within_a_tenth_of_traced_rays() {
    let rooms: [(&str, Room, &[Source], f64); 3] = [
        ("pillars", Room::PILLARS, &[([100.0, 110.0], 8.0, 0.2), ([250.0, 120.0], 5.0, 0.3)], 600.0),
        ("doorway", Room::DOORWAY, &[([130.0, 105.0], 10.0, 0.17)], 1000.0),
        ("corridors", Room::CORRIDORS, &[([200.0, 110.0], 6.0, 0.25), ([50.0, 190.0], 12.0, 0.12)], 400.0),
    ];
    for (what, room, sources, reach) in rooms {
        let (solids, marks, reference) = (room.solids(), marks(sources), reference(room, sources, reach));
        for (name, capture) in devices().each() {
            let mut measure = |quality, shadows| {
                let lighting = DARK.with_reach(reach as f32).with_quality(quality).with_shadows(shadows);
                error(
                    &shoot(capture, &white(Camera::new(SIZE), lighting).with_solids(&solids).marks(&marks)),
                    &reference,
                )
            };
            let errors = [Quality::Low, Quality::Medium, Quality::High].map(|quality| measure(quality, true));
            let unshadowed = measure(Quality::Medium, false);
            println!("{what} on {name}: {errors:.3?} by quality, {unshadowed:.3} without shadows");
            assert!(errors[1] < 0.1 && errors[2] < 0.1 && errors[0] < 0.15, "{what} on {name}: {errors:?}");
            assert!(unshadowed > 0.15, "{what} would pass without shadows");
        }
    }
}

#[test]
fn a_spark_spills_evenly_with_no_rings_or_spokes() {
    let capture = &mut devices().best;
    let oblong = Solids::from_fn([1, 1], [24.0, 16.0], |_, _| false).unwrap();
    for (at, camera) in
        [([160.0, 120.0], Camera::new(SIZE)), ([158.0, 121.3], Camera::new(SIZE).with_rotation(30.0))]
    {
        let sources = [(at, 1.0, 20.0)];
        let marks = marks(&sources);
        let frame = white(camera, DARK.with_reach(800.0)).marks(&marks);
        for frame in [frame.clone(), frame.with_solids(&oblong)] {
            let picture = shoot(capture, &frame);
            for (x, y, middle) in pixels(SIZE).step_by(13) {
                let point = camera.screen_to_world(middle.map(|v| v as f32)).map(f64::from);
                if (30.0..110.0).contains(&distance(point, at)) {
                    let right = traced(Room(&[]), &sources, 800.0, point);
                    assert_near(red(&picture, x, y), right, 0.1, format_args!("{point:?}"));
                }
            }
        }
    }
}

#[test]
fn no_spill_leaks_through_a_wall_one_tile_thick() {
    let (solids, mut random) = (Room::CELL.solids(), fastrand::Rng::with_seed(9));
    let mut palette = Palette::from_colors([Color::WHITE]).unwrap();
    palette.set_emission(1, 4.0).unwrap();
    let mut lava = DrawList::new();
    lava.fill_rect([112.0, 150.0], [96.0, 10.0], 1);
    for (name, capture) in devices().each() {
        for case in 0..9 {
            let anywhere = [between(&mut random, 114.0, 206.0), between(&mut random, 82.0, 158.0)];
            let at = [[113.0, 81.0], [207.0, 120.0], [160.0, 81.0]].get(case).copied().unwrap_or(anywhere);
            // At the largest size a wall is one probe thick.
            let size = [[320, 240], [640, 480], [1280, 720]][case % 3];
            let camera = Camera::new(size).centered_on([160.3, 120.6]).with_rotation(25.0 * case as f32);
            let frame = white(camera, DARK.with_reach(2000.0)).with_solids(&solids).sprites(&lava, &palette);
            let picture = shoot(capture, &frame.mark(Mark::dot(at, 1.0).with_intensity(400.0)));
            assert_sealed(&picture, camera, format!("{name}: {at:?} at {size:?}"));
        }
    }
}

#[test]
fn spill_keeps_still_under_a_moving_camera() {
    let (capture, solids) = (&mut devices().best, Room::PILLARS.solids());
    let mut seen = |shift: [u32; 2]| {
        let camera = Camera::new(SIZE).with_position(shift.map(|v| v as f32 / 2.0));
        let frame = white(camera, DARK.with_reach(600.0)).with_solids(&solids);
        capture
            .screenshot(&frame.mark(Mark::dot([100.0, 110.0], 2.0).with_intensity(4.0)), [640, 480])
            .unwrap()
    };
    let first = seen([0, 0]);
    assert!(red(&first, 300, 120) > 0.02);
    for shift in [[1, 0], [0, 7], [8, 8], [25, 3], [41, 58]] {
        let step = difference(&first, &seen(shift), shift);
        assert!(step <= 2, "{step} levels at {shift:?}");
    }
}

#[test]
fn spill_barely_changes_where_a_zoom_halves_its_probes() {
    let (capture, solids) = (&mut devices().best, Room::PILLARS.solids());
    let [fine, coarse] = [0.6251, 0.6249].map(|zoom| {
        let frame = white(Camera::new(SIZE).with_zoom(zoom), DARK.with_reach(600.0)).with_solids(&solids);
        shoot(capture, &frame.mark(Mark::dot([100.0, 110.0], 12.0).with_intensity(0.15)))
    });
    let before: Vec<_> = pixels(SIZE).map(|(x, y, _)| (x, y, red(&fine, x, y))).collect();
    let change = error(&coarse, &before);
    println!("{change:.3} across the step");
    assert!(change > 0.005 && change < 0.08, "{change}");
}

#[test]
fn a_spark_lights_steadily_as_it_moves_and_with_no_margin_fades_as_it_leaves_the_picture() {
    let capture = &mut devices().best;
    let mut lit = |x: f32| {
        let frame = white(Camera::new(SIZE), DARK.with_reach(1000.0).with_margin(0.0))
            .mark(Mark::dot([x, 120.0], 1.0).with_intensity(60.0));
        red(&shoot(capture, &frame), (x + 60.0) as u32, 100)
    };
    let inside = lit(100.0);
    for step in 1..16 {
        assert_near(lit(100.0 + 0.6 * step as f32), inside, 0.05, format_args!("step {step}"));
    }
    let leaving: Vec<f64> = (-3..24).rev().map(|x| lit(x as f32) / inside).collect();
    assert!(leaving[0] > 0.9 && leaving[leaving.len() - 1] == 0.0, "{leaving:.2?}");
    assert!(leaving.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.1), "{leaving:.2?}");
}

#[test]
fn particles_spill_alike_on_both_simulators_at_any_size_and_by_their_strength() {
    let capture = &mut devices().best;
    let swarm = [Burst::new(2000)
        .with_style(Style::Dot)
        .with_size(2.0, 2.0)
        .with_speed(0.0, 0.0)
        .with_intensity(0.01)];
    let right = traced(Room(&[]), &[([100.0, 120.0], 2.0, 20.0)], 240.0, [160.5, 120.5]);
    for (simulator, scale, spill) in
        [(Simulator::Cpu, 1, 1.0), (Simulator::Gpu, 1, 0.5), (Simulator::Gpu, 3, 2.0)]
    {
        let mut pool = Pool::new(2000, simulator).unwrap();
        pool.play(&swarm, [100.0, 120.0]);
        let frame = white(Camera::new(SIZE), DARK.with_spill(spill)).particles(&pool);
        let picture = capture.screenshot(&frame, SIZE.map(|side| side * scale)).unwrap();
        assert_near(
            red(&picture, 160 * scale, 120 * scale),
            right * f64::from(spill),
            0.08,
            format!("{simulator:?} × {scale}"),
        );
    }
}

#[test]
fn light_in_screen_space_is_drawn_and_blooms_and_lights_no_art() {
    let mut palette = Palette::from_colors([Color::WHITE]).unwrap();
    palette.set_emission(1, 30.0).unwrap();
    let square = |space| {
        let mut list = DrawList::new().with_space(space);
        list.fill_rect([96.0, 116.0], [8.0, 8.0], 1);
        list
    };
    let squares = [Space::World, Space::Screen].map(square);
    let dot = Mark::dot([100.0, 120.0], 4.0).with_intensity(30.0);
    for (name, capture) in devices().each() {
        for (is_art, has_world_light) in [(false, false), (false, true), (true, false), (true, true)] {
            let what = format!("{name}, art: {is_art}, with other light: {has_world_light}");
            let mut room = white(Camera::new(SIZE), DARK.with_ambient(0.1));
            room.extend(has_world_light.then(|| Mark::dot([220.0, 120.0], 2.0).with_intensity(9.0)));
            let with = |space: Space| match is_art {
                true => room.clone().sprites(&squares[space as usize], &palette),
                false => room.clone().mark(dot.with_space(space)),
            };
            let [bare, world, screen] =
                [&room, &with(Space::World), &with(Space::Screen)].map(|frame| shoot(capture, frame));
            assert!(
                red(&world, 112, 120) > 2.0 * red(&bare, 112, 120) && red(&screen, 100, 120) > 0.9,
                "{what}"
            );
            for (x, y, _) in pixels(SIZE).filter(|&(_, _, middle)| distance(middle, [100.0, 120.0]) > 7.0) {
                assert_eq!(screen.pixel(x, y), bare.pixel(x, y), "{what}");
            }

            // Black art takes no light, so only the halos are left.
            let mut halo = |frame: Frame<'_>| {
                shoot(capture, &frame.with_background(Color::BLACK).with_bloom(Bloom::default()))
            };
            let (world, screen) = (halo(with(Space::World)), halo(with(Space::Screen)));
            assert!(red(&screen, 112, 120) > 0.02 && difference(&world, &screen, [0, 0]) <= 1, "{what}");
        }
    }
}
