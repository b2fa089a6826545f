//! Ambient, lamps, emissive slots and bands, and the rooms that `spill` shares.

use emberlight::app::{Capture, Screenshot};
use emberlight::{
    Bloom, Camera, Color, Depth, DrawList, Frame, Lamp, Lighting, Mark, Palette, Quality, Solids,
};

use crate::host::{CLEAR, RGBA, begin, hosts};
use crate::support::{assert_near, bare, between, devices};

pub const SIZE: [u32; 2] = [320, 240];
pub const DARK: Lighting = Lighting::new(0.0);

/// Walls as rectangles of 16-unit tiles, each `[x, y, width, height]`.
#[derive(Clone, Copy)]
pub struct Room(pub &'static [[u32; 4]]);

impl Room {
    pub const PILLARS: Self = Self(&[[8, 6, 1, 1], [12, 9, 2, 2], [4, 10, 1, 1], [13, 3, 1, 2]]);
    pub const DOORWAY: Self = Self(&[[10, 0, 1, 6], [10, 8, 1, 7]]);
    pub const CORRIDORS: Self = Self(&[[0, 4, 14, 1], [6, 9, 14, 1], [16, 2, 1, 4], [0, 14, 20, 1]]);
    /// A closed box, one tile thick, around x from 112 to 208 and y from 80 to 160.
    pub const CELL: Self = Self(&[[6, 4, 8, 1], [6, 10, 8, 1], [6, 4, 1, 7], [13, 4, 1, 7]]);

    pub fn solids(self) -> Solids {
        let inside =
            |x, y| self.0.iter().any(|&[l, t, w, h]| (l..l + w).contains(&x) && (t..t + h).contains(&y));
        Solids::from_fn([20, 15], [16.0, 16.0], inside).unwrap()
    }

    /// Whether no wall lies between two points.
    pub fn is_clear(self, from: [f64; 2], to: [f64; 2]) -> bool {
        self.0.iter().all(|wall| {
            let (mut enter, mut leave) = (0f64, 1f64);
            for axis in 0..2 {
                let [a, b] = [wall[axis], wall[axis] + wall[axis + 2]]
                    .map(|edge| (16.0 * f64::from(edge) - from[axis]) / (to[axis] - from[axis]));
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            }
            enter >= leave
        })
    }
}

/// White art, which shows any lighting up to 1 as it is.
pub fn white<'a>(camera: Camera, lighting: Lighting) -> Frame<'a> {
    Frame::new(camera).with_bloom(Bloom::OFF).with_background(Color::WHITE).with_lighting(lighting)
}

pub fn shoot(capture: &mut Capture, frame: &Frame<'_>) -> Screenshot {
    capture.screenshot(frame, frame.camera().size()).unwrap()
}

/// The linear red of a pixel.
pub fn red(picture: &Screenshot, x: u32, y: u32) -> f64 {
    picture.pixel(x, y).to_linear()[0].into()
}

/// Every pixel of a picture, with its middle.
pub fn pixels([width, height]: [u32; 2]) -> impl Iterator<Item = (u32, u32, [f64; 2])> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y, [x, y].map(|v| f64::from(v) + 0.5))))
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The largest difference between two pictures in any channel, when the second is moved by `shift`.
pub fn difference(a: &Screenshot, b: &Screenshot, shift: [u32; 2]) -> u8 {
    let [width, height] = a.size();
    let step = |(x, y, _): (u32, u32, _)| {
        let (a, b) = (a.pixel(x + shift[0], y + shift[1]), b.pixel(x, y));
        a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b))
    };
    pixels([width - shift[0], height - shift[1]]).map(step).max().unwrap()
}

/// Fails unless all is black outside [`Room::CELL`], and each of its inner faces is lit.
#[track_caller]
pub fn assert_sealed(picture: &Screenshot, camera: Camera, what: impl std::fmt::Display) {
    for (x, y, middle) in pixels(picture.size()) {
        let [wx, wy] = camera.screen_to_world(middle.map(|v| v as f32));
        let outside = !(96.0..224.0).contains(&wx) || !(64.0..176.0).contains(&wy);
        assert!(!outside || picture.pixel(x, y) == Color::BLACK, "{what}: a leak at ({wx}, {wy})");
    }
    for face in [[109.0, 120.0], [211.0, 120.0], [160.0, 77.0], [160.0, 163.0]] {
        let [x, y] = camera.world_to_screen(face).map(|v| v as u32);
        assert!(red(picture, x, y) > 0.02, "{what}: the face at {face:?} is dark");
    }
}

fn falloff(distance: f64, radius: f64) -> f64 {
    (1.0 - (distance / radius).powi(2)).max(0.0).powi(2)
}

#[test]
fn ambient_multiplies_the_art_in_linear_light() {
    let art = Color::hex(0xc08040);
    for (name, capture) in devices().each() {
        let mut under =
            |lighting| shoot(capture, &bare([8, 8]).with_background(art).with_lighting(lighting)).pixel(3, 3);
        assert_eq!(under(DARK), Color::BLACK, "{name}");
        assert_eq!(under(Lighting::new(1.0)), art, "{name}");
        assert_eq!(under(Lighting::new(0.25)), Color::rgb(102, 66, 30), "{name}");
        assert_eq!(under(Lighting::new(1.0).with_ambient_color(Color::hex(0xff00ff))), Color::hex(0xc00040));
    }
}

#[test]
fn a_lamp_follows_its_formula_under_any_camera() {
    let (color, plain) = (Color::hex(0xff8040), Camera::new(SIZE));
    let far = [1_000_000.0, -1_000_000.0];
    let cases = [
        (plain, [100.3, 90.6], Quality::Medium),
        (plain, [-40.0, 120.0], Quality::Low),
        (plain.with_zoom(1.7).with_rotation(33.0), [90.0, 60.0], Quality::High),
        (plain.with_position(far), [far[0] + 100.0, far[1] + 90.0], Quality::Medium),
    ];
    for (name, capture) in devices().each() {
        for (camera, position, quality) in cases {
            let lamp = Lamp::new(position, 130.0).with_color(color).with_intensity(0.8);
            let picture = shoot(capture, &white(camera, Lighting::new(0.1).with_quality(quality)).lamp(lamp));
            let center = camera.world_to_screen(position).map(f64::from);
            for (x, y, middle) in pixels(SIZE) {
                let share = 0.8 * falloff(distance(middle, center), 130.0 * f64::from(camera.zoom()));
                for (found, channel) in picture.pixel(x, y).to_linear().into_iter().zip(color.to_linear()) {
                    assert_near(
                        found,
                        0.1 + share * f64::from(channel),
                        0.025,
                        format_args!("{name}: ({x}, {y})"),
                    );
                }
            }
        }
    }
}

#[test]
fn five_hundred_lamps_all_count() {
    let place = |i: u32| [12 * (i % 25) + 10, 11 * (i / 25) + 10];
    let apart: Vec<_> = (0..500).map(|i| Lamp::new(place(i).map(|v| v as f32 + 0.5), 5.0)).collect();
    let piled = [Lamp::new([160.5, 120.5], 80.0).with_intensity(0.0016); 500];
    let solids = Solids::from_fn([20, 15], [16.0, 16.0], |x, y| (x, y) == (19, 14)).unwrap();
    for (name, capture) in devices().each() {
        let dark = white(Camera::new(SIZE), DARK).with_solids(&solids);
        let picture = shoot(capture, &dark.clone().lamps(&apart));
        for [x, y] in (0..500).map(place) {
            assert_eq!(
                [picture.pixel(x, y), picture.pixel(x + 6, y)],
                [Color::WHITE, Color::BLACK],
                "{name}"
            );
        }
        assert_near(red(&shoot(capture, &dark.lamps(&piled)), 160, 120), 0.8, 0.02, name);
    }
}

#[test]
fn lamp_shadows_fall_where_rays_say() {
    let mut random = fastrand::Rng::with_seed(3);
    for (name, capture) in devices().each() {
        for room in [Room::PILLARS, Room::DOORWAY, Room::CORRIDORS] {
            let (solids, at) =
                (room.solids(), [between(&mut random, 60.0, 120.0), between(&mut random, 90.0, 135.0)]);
            let picture = shoot(
                capture,
                &white(Camera::new(SIZE), DARK).with_solids(&solids).lamp(Lamp::new(at, 400.0)),
            );
            let (at, mut counts) = (at.map(f64::from), [0, 0]);
            for (x, y, middle) in
                pixels(SIZE).step_by(7).filter(|&(x, y, _)| !solids.contains([x as f32, y as f32]))
            {
                // Rays around the edge of the beam: the penumbra is where they disagree.
                let clear = (0..16).map(|i| (f64::from(i) * std::f64::consts::TAU / 16.0).sin_cos()).filter(
                    |(s, c)| {
                        room.is_clear(
                            [middle[0] + 0.49 * c, middle[1] + 0.49 * s],
                            [at[0] + 5.0 * c, at[1] + 5.0 * s],
                        )
                    },
                );
                let lit = match clear.count() {
                    0 => 0,
                    16 => 1,
                    _ => continue,
                };
                counts[lit] += 1;
                let right = lit as f64 * falloff(distance(middle, at), 400.0);
                assert!(
                    (red(&picture, x, y) - right).abs() < 0.02,
                    "{name}: ({x}, {y}) from {at:?} is not {right}"
                );
            }
            assert!(counts.iter().all(|&count| count > 500), "{name}: {counts:?} in shadow and in light");
        }
    }
}

#[test]
fn no_lamp_leaks_through_a_wall_one_tile_thick() {
    let (solids, mut random) = (Room::CELL.solids(), fastrand::Rng::with_seed(5));
    for (name, capture) in devices().each() {
        for case in 0..12 {
            let anywhere = [between(&mut random, 112.0, 208.0), between(&mut random, 80.0, 160.0)];
            let at = [[112.0, 80.0], [207.9, 159.9], [160.0, 128.0]].get(case).copied().unwrap_or(anywhere);
            let camera = Camera::new(SIZE).centered_on(anywhere).with_rotation(20.0 * case as f32);
            let lighting = DARK.with_quality([Quality::Medium, Quality::Low, Quality::High][case % 3]);
            let frame =
                white(camera, lighting).with_solids(&solids).lamp(Lamp::new(at, 900.0).with_intensity(20.0));
            assert_sealed(&shoot(capture, &frame), camera, format!("{name}: {at:?}"));
        }
    }
}

#[test]
fn tiles_that_touch_only_at_their_corners_stop_a_lamp() {
    let (capture, mut random) = (&mut devices().best, fastrand::Rng::with_seed(6));
    let stairs = Solids::from_fn([40, 40], [16.0, 16.0], |x, y| x + y == 14).unwrap();
    for _ in 0..8 {
        let at = [between(&mut random, 5.0, 110.0), between(&mut random, 5.0, 110.0)];
        let frame = white(Camera::new(SIZE), DARK).with_solids(&stairs).lamp(Lamp::new(at, 900.0));
        let picture = shoot(capture, &frame);
        for (x, y, _) in pixels(SIZE).filter(|&(x, y, _)| x / 16 + y / 16 != 14) {
            let (is_behind, is_dark) = (x / 16 + y / 16 > 14, picture.pixel(x, y) == Color::BLACK);
            assert!(if is_behind { is_dark } else { x + y > 220 || !is_dark }, "({x}, {y}) from {at:?}");
        }
    }
}

#[test]
fn walls_of_any_cell_size_stop_a_lamp_from_outside_the_picture() {
    let capture = &mut devices().webgl2;
    for cell in [[0.25, 0.25], [3.0, 7.0], [24.0, 10.0], [500.0, 500.0]] {
        let size = [9, (4000.0 / cell[1]) as u32].map(|cells| cells.min(Solids::MAX_SIZE));
        let wall = Solids::from_fn(size, cell, |x, _| x == 4)
            .unwrap()
            .with_origin([-20.0 - 5.0 * cell[0], -900.0])
            .unwrap();
        let lamp = Lamp::new([-30.0 - cell[0], 100.0], 2000.0);
        let mut under =
            |lighting| shoot(capture, &white(Camera::new(SIZE), lighting).with_solids(&wall).lamp(lamp));
        assert!(under(DARK).pixels().iter().all(|&pixel| pixel == Color::BLACK), "cells of {cell:?}");
        assert!(red(&under(DARK.with_shadows(false)), 160, 120) > 0.5, "cells of {cell:?}");
    }
}

#[test]
fn shadows_follow_new_solids_and_a_camera_that_crosses_a_large_map() {
    let capture = &mut devices().best;
    let fences = |first| Solids::from_fn([4000, 15], [16.0, 16.0], |x, _| x % 20 == first).unwrap();
    for (solids, shadowed) in [(fences(10), true), (fences(19), false)] {
        for left in [0.0, 640.0, 32_000.0, 63_680.0] {
            let frame = white(Camera::new(SIZE).with_position([left, 0.0]), DARK).with_solids(&solids);
            let picture = shoot(capture, &frame.lamp(Lamp::new([left + 100.0, 120.0], 300.0)));
            assert!(red(&picture, 150, 120) > 0.9);
            assert_eq!(red(&picture, 200, 120) == 0.0, shadowed, "at {left}");
        }
    }
}

#[test]
fn two_lit_faces_of_a_pillar_meet_without_a_crease() {
    let solids = Room::PILLARS.solids();
    let frame = white(Camera::new(SIZE), DARK).with_solids(&solids).lamp(Lamp::new([68.0, 36.0], 4000.0));
    let picture = shoot(&mut devices().best, &frame);
    let beside = (red(&picture, 132, 102) + red(&picture, 134, 100)) / 2.0;
    assert_near(red(&picture, 133, 101), beside, 0.05, "the diagonal");
}

#[test]
fn a_lamp_in_a_wall_shines_from_its_nearest_face() {
    let solids = Room::DOORWAY.solids();
    let frame = white(Camera::new(SIZE), DARK).with_solids(&solids).lamp(Lamp::new([172.0, 30.0], 100.0));
    let picture = shoot(&mut devices().best, &frame);
    assert!(red(&picture, 190, 30) > 0.8 && red(&picture, 150, 30) == 0.0);
}

#[test]
fn lamplight_keeps_still_under_a_moving_camera_and_glides_with_a_moving_lamp() {
    let (capture, solids) = (&mut devices().best, Room::PILLARS.solids());
    let mut seen = |camera: [f32; 2], lamp_y: f32| {
        let frame = white(Camera::new(SIZE).with_position(camera), DARK).with_solids(&solids);
        capture
            .screenshot(&frame.lamp(Lamp::new([70.0, lamp_y], 400.0).with_intensity(0.2)), [640, 480])
            .unwrap()
    };
    let mut last = seen([0.0, 0.0], 95.0);
    for shift in [[1, 0], [3, 5], [17, 9]] {
        assert!(difference(&last, &seen(shift.map(|v| v as f32 / 2.0), 95.0), shift) <= 1, "{shift:?}");
    }
    for step in 1..=20 {
        let next = seen([0.0, 0.0], 95.0 + 0.1 * step as f32);
        assert!((1..=4).contains(&difference(&last, &next, [0, 0])), "step {step}");
        last = next;
    }
}

#[test]
fn front_art_is_lit_and_the_overlay_never() {
    let palette = Palette::from_colors([Color::hex(0xc08040)]).unwrap();
    let lists = [(Depth::Back, 0.0), (Depth::Front, 10.0), (Depth::Overlay, 20.0)].map(|(depth, x)| {
        let mut list = DrawList::new().with_depth(depth);
        list.fill_rect([x, 0.0], [10.0, 10.0], 1);
        list
    });
    for (name, capture) in devices().each() {
        let mut under = |lamp: Lamp| {
            let frame = bare([30, 10]).with_lighting(DARK).lamp(lamp);
            let picture =
                shoot(capture, &lists.iter().fold(frame, |frame, list| frame.sprites(list, &palette)));
            [5, 15, 25].map(|x| picture.pixel(x, 5).r)
        };
        let wide = Lamp::new([0.0, 0.0], 1e5);
        assert_eq!(under(wide.with_intensity(0.0)), [0, 0, 0xc0], "{name}");
        let [back, front, overlay] = under(wide.with_intensity(0.25));
        assert!(back.abs_diff(102) <= 1 && front.abs_diff(102) <= 1 && overlay == 0xc0, "{name}");
        let [back, front, overlay] = under(wide.with_intensity(3.0));
        assert!(back > 0xe0 && back.abs_diff(front) <= 1 && overlay == 0xc0, "{name}");
    }
}

#[test]
fn emissive_slots_keep_their_colour_bloom_and_light_what_is_near() {
    let lava = Color::hex(0xff6020);
    let mut palette = Palette::from_colors([lava, lava]).unwrap();
    palette.set_emission(1, 2.0).unwrap();
    let mut list = DrawList::new();
    list.fill_rect([128.0, 96.0], [16.0, 16.0], 1);
    list.fill_rect([290.0, 210.0], [16.0, 16.0], 2);
    let block = Room::PILLARS.solids();
    for (name, capture) in devices().each() {
        let scene = |lighting| white(Camera::new(SIZE), lighting).sprites(&list, &palette);
        let alone = shoot(capture, &scene(DARK.with_spill(0.0)));
        assert_eq!(
            [(136, 104), (150, 104), (298, 218)].map(|(x, y)| alone.pixel(x, y)),
            [lava, Color::BLACK, Color::BLACK]
        );
        let bloomed = shoot(capture, &scene(DARK.with_spill(0.0)).with_bloom(Bloom::default()));
        assert!(bloomed.pixel(148, 104).r > 40, "{name}: no bloom");
        for (what, frame) in [("open", scene(DARK)), ("solid", scene(DARK).with_solids(&block))] {
            let picture = shoot(capture, &frame);
            let (near, far) = (picture.pixel(155, 104), picture.pixel(190, 104));
            assert!(near.r > far.r && far.r > 20 && near.r > 2 * near.g, "{name}, {what}: {near} and {far}");
            assert!(picture.pixel(136, 104).g.abs_diff(lava.g) <= 1, "{name}, {what}");
        }
    }
}

#[test]
fn bands_make_a_few_levels_on_the_arts_pixels() {
    let camera = Camera::new([80, 60]).with_position([0.25, 0.5]);
    let frame = white(camera, DARK.with_bands(4)).lamp(Lamp::new([40.0, 30.0], 28.0));
    for (name, capture) in devices().each() {
        let picture = capture.screenshot(&frame, SIZE).unwrap();
        let levels: std::collections::BTreeSet<u8> = picture.pixels().iter().map(|pixel| pixel.r).collect();
        assert_eq!(Vec::from_iter(levels), [0, 71, 137, 198, 255], "{name}");
        for (x, y, _) in pixels(SIZE).filter(|&(x, y, _)| x >= 3 && y >= 2) {
            assert_eq!(
                picture.pixel(x, y),
                picture.pixel(x - (x + 1) % 4, y - (y + 2) % 4),
                "{name}: ({x}, {y})"
            );
        }
    }
}

#[test]
fn a_float_target_gets_lit_art_with_no_tone_mapping() {
    let palette = Palette::from_colors([Color::hex(0x808080)]).unwrap();
    let mut front = DrawList::new().with_depth(Depth::Front);
    front.fill_rect([4.0, 0.0], [4.0, 8.0], 1);
    let frame = white(Camera::new([8, 8]), Lighting::new(2.0)).sprites(&front, &palette);
    let frame = frame.lamp(Lamp::new([0.0, 0.0], 1e5).with_intensity(8.0));
    for host in hosts().iter_mut() {
        let format = wgpu_30::TextureFormat::Rgba16Float;
        let (mut view, target) = (host.view(format, [8, 8]), host.texture(format, [8, 8], 1));
        let mut encoder = host.prepare(&mut view, &frame);
        view.render(&mut begin(&mut encoder, &target, CLEAR));
        host.finish(encoder);
        let pixels = host.read(&target);
        assert_near(pixels.at(1, 4)[0], 10.0, 0.005, "the back");
        assert_near(pixels.at(6, 4)[0], 2.159, 0.005, "the front");
    }
}

#[test]
fn two_lit_views_in_one_submit_each_equal_their_solo_picture() {
    let rooms = [Room::PILLARS, Room::DOORWAY].map(Room::solids);
    let frames = [0, 1].map(|i| {
        let turn = 40.0 * i as f32;
        white(Camera::new(SIZE).with_rotation(turn), DARK)
            .with_solids(&rooms[i])
            .lamp(Lamp::new([60.0 + turn, 100.0], 150.0))
            .mark(Mark::dot([250.0, 90.0 + turn], 4.0))
    });
    for host in hosts().iter_mut() {
        let (mut views, mut encoder) = ([(); 2].map(|()| host.view(RGBA, SIZE)), host.encoder());
        for (view, frame) in views.iter_mut().zip(&frames) {
            view.prepare(&mut host.renderer, &mut encoder, frame).unwrap();
        }
        let targets = views.each_ref().map(|view| {
            let target = host.texture(RGBA, SIZE, 1);
            view.render(&mut begin(&mut encoder, &target, CLEAR));
            target
        });
        host.finish(encoder);
        for (target, frame) in targets.iter().zip(&frames) {
            let solo = host.draw_solo(frame, SIZE);
            host.read(target).assert_within(0.0, &solo, "beside another view");
        }
    }
}

#[test]
fn lighting_records_only_the_passes_that_it_needs() {
    let (capture, solids) = (&mut devices().webgl2, Room::PILLARS.solids());
    let lamp = Lamp::new([50.0, 50.0], 80.0);
    let unlit = bare(SIZE).with_background(Color::hex(0x406080)).with_solids(&solids).lamp(lamp);
    assert_eq!(shoot(capture, &unlit).pixel(50, 50), Color::hex(0x406080));
    let mut passes = |frame: Frame<'_>| capture.draw(&frame, SIZE).unwrap().join(" ");
    assert_eq!(passes(unlit.clone()), "");
    assert_eq!(passes(bare(SIZE).with_lighting(DARK).lamp(Lamp::new([-900.0, 0.0], 80.0))), "");
    assert_eq!(passes(unlit.clone().with_lighting(DARK.with_shadows(false))), "lamps");
    let spark = unlit.mark(Mark::dot([9.0, 9.0], 2.0));
    assert_eq!(passes(spark.with_lighting(DARK.with_spill(0.0))), "quads lamps faces");
}

#[test]
fn extreme_views_and_values_draw_and_leave_no_trace() {
    let (capture, solids) = (&mut devices().webgl2, Room::PILLARS.solids());
    let scene = |camera, lighting, power| {
        let frame = white(camera, lighting).with_solids(&solids).with_bloom(Bloom::default());
        frame
            .lamp(Lamp::new([70.0, 95.0], 300.0 * power).with_intensity(power))
            .mark(Mark::dot([200.0, 60.0], 4.0 * power).with_intensity(power))
    };
    let plain = Camera::new(SIZE);
    let first = shoot(capture, &scene(plain, DARK, 1.0));
    let blinding = DARK.with_spill(100.0).with_reach(1e9);
    assert!(shoot(capture, &scene(plain, blinding, 1e4)).pixels().iter().all(|pixel| pixel.r > 250));
    for (camera, size) in [
        (plain, [1, 1]),
        (Camera::new([2048, 1]), [2048, 1]),
        (plain.with_zoom(0.001), SIZE),
        (plain.with_zoom(1000.0), SIZE),
        (plain.with_position([1e9, -1e9]), SIZE),
        (Camera::new([256, 256]).with_rotation(45.0), [64, 64]),
    ] {
        capture.screenshot(&scene(camera, DARK.with_quality(Quality::High), 1.0), size).unwrap();
    }
    assert_eq!(difference(&first, &shoot(capture, &scene(plain, DARK, 1.0)), [0, 0]), 0);
}

#[test]
fn bad_settings_are_refused_by_name() {
    let capture = &mut devices().webgl2;
    let lit = |lighting| bare(SIZE).with_lighting(lighting);
    for (cause, frame) in [
        ("ambient", lit(Lighting::new(-1.0))),
        ("spill", lit(DARK.with_spill(f32::NAN))),
        ("reach", lit(DARK.with_reach(-1.0))),
        ("bands", lit(DARK.with_bands(999))),
    ] {
        let message = capture.draw(&frame, SIZE).unwrap_err().to_string();
        assert!(message.starts_with(&format!("`{cause}`")), "{message}");
    }
}
