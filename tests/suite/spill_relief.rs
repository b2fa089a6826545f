//! Spill among occluders, and on normal maps.

use emberlight::{Camera, Color, Lamp, Mark, Occluder, Texture};
use wgpu_30::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

use crate::host::{STEP, hosts};
use crate::host_picture::texture_of;
use crate::lighting::{DARK, Room, SIZE, difference, distance, pixels, red, shoot, white};
use crate::occluders::{corners_of, crossings};
use crate::support::{assert_near, between, devices};

fn spark(position: [f32; 2]) -> Mark {
    Mark::dot(position, 2.0).with_intensity(6.0)
}

#[test]
fn occluders_block_spill_as_rays_say_and_are_lit_unless_they_shade_themselves() {
    let lighting = DARK.with_reach(2000.0);
    let room = || white(Camera::new(SIZE), lighting).mark(spark([80.0, 120.0]));
    let crate_ = Occluder::rectangle([160.0, 110.0], [50.0, 60.0]).with_angle(25.0);
    let (polygon, dark_crate) = (corners_of(&crate_), crate_.clone().with_self_shadow(true));
    for (name, capture) in devices().each() {
        let [open, shaded, dark] = [room(), room().occluder(&crate_), room().occluder(&dark_crate)]
            .map(|frame| shoot(capture, &frame));
        let (mut wrong, mut total) = (0.0, 0.0);
        for (x, y, at) in pixels(SIZE).step_by(7).filter(|&(_, _, at)| distance(at, [80.0, 120.0]) > 20.0) {
            let right = red(&open, x, y) * f64::from(crossings(&polygon, at, [80.0, 120.0]) < 2);
            wrong += (red(&shaded, x, y) - right).powi(2);
            total += right * right;
        }
        let error = (wrong / total).sqrt();
        assert!(error < 0.1, "{name}: {error}");
        assert!(red(&shaded, 260, 100) < 0.01 * red(&open, 260, 100), "{name}: behind it");
        assert_near(red(&shaded, 160, 110), red(&open, 160, 110), 0.05, "inside it");
        assert!(red(&dark, 160, 110) < 0.01 * red(&open, 160, 110), "{name}: inside a dark one");
        let unshadowed = room().with_lighting(lighting.with_shadows(false)).occluder(&crate_);
        assert_eq!(difference(&shoot(capture, &unshadowed), &open, [0, 0]), 0);
    }
}

#[test]
fn little_spill_passes_a_thin_wall_or_one_of_bricks_at_any_angle() {
    let (capture, mut random) = (&mut devices().best, fastrand::Rng::with_seed(8));
    let room = || white(Camera::new(SIZE), DARK.with_reach(2000.0)).mark(spark([100.0, 120.0]));
    let open = shoot(capture, &room());
    for side in [0.0, 0.0, 0.0, 4.0, 4.0, 9.0, 30.0f32] {
        let (x, angle) = (between(&mut random, 150.0, 160.0), between(&mut random, -45.0, 45.0));
        let (sin, cos) = angle.to_radians().sin_cos();
        let brick = |i: i16| {
            Occluder::rectangle([x - f32::from(i) * side * sin, 120.0 + f32::from(i) * side * cos], [side; 2])
        };
        let mut wall = Vec::from_iter((-99..99).map(|i| brick(i).with_angle(angle)));
        wall.extend((side == 0.0).then(|| Occluder::rectangle([x, 120.0], [0.0, 900.0]).with_angle(angle)));
        let shaded = shoot(capture, &room().occluders(&wall));
        for [x, y] in [[230, 120], [280, 70], [280, 170]] {
            let share = red(&shaded, x, y) / red(&open, x, y);
            assert!(share < 0.04, "{share} passes bricks of {side} at {angle}°");
        }
        assert_near(red(&shaded, 60, 120), red(&open, 60, 120), 0.02, "before it");
    }
}

#[test]
fn the_shadow_of_spill_glides_with_its_occluder() {
    let capture = &mut devices().best;
    let mut seen = |step: u8| {
        let ball = Occluder::circle([150.0 + 0.13 * f32::from(step), 100.0 + 0.2 * f32::from(step)], 12.0);
        shoot(
            capture,
            &white(Camera::new(SIZE), DARK.with_reach(900.0)).mark(spark([80.0, 120.0])).occluder(&ball),
        )
    };
    let mut last = seen(0);
    for step in 1..=24 {
        let next = seen(step);
        let change = difference(&last, &next, [0, 0]);
        assert!((1..=6).contains(&change), "{change} levels at step {step}");
        last = next;
    }
}

/// A normal map that slopes everywhere toward this direction in the picture.
fn sloping([x, y]: [f32; 2]) -> Color {
    let byte = |value: f32| (128.0 + 127.0 * value).round() as u8;
    Color::rgb(byte(x), byte(-y), byte((1.0 - x * x - y * y).sqrt()))
}

#[test]
fn a_slope_takes_light_by_its_direction_from_a_spark_as_from_a_low_lamp() {
    let solids = Room(&[[0, 0, 1, 1]]).solids();
    for (name, capture) in devices().each() {
        for (slope, rotation) in [([0.3, 0.0], 0.0), ([-0.2, 0.25], 70.0)] {
            let normals = Texture::new([1, 1], [sloping(slope)]).unwrap();
            let camera = Camera::new(SIZE).with_rotation(rotation);
            let room = || white(camera, DARK.with_reach(900.0)).with_solids(&solids);
            let lamp = Lamp::new([160.0, 120.0], 400.0).with_intensity(0.3).with_height(0.0);
            for (frame, allowance) in [(room().lamp(lamp), 0.04), (room().mark(spark([160.0, 120.0])), 0.1)] {
                let [flat, shaped] =
                    [frame.clone(), frame.with_normals(&normals)].map(|it| shoot(capture, &it));
                for (x, y, at) in pixels(SIZE).step_by(97) {
                    let (far, [sx, sy]) = (distance(at, [160.0, 120.0]), slope.map(f64::from));
                    let facing = (sx * (160.0 - at[0]) + sy * (120.0 - at[1])) / far;
                    let right = (1.0 - sx * sx - sy * sy).sqrt() + 2.0 * facing;
                    let found = red(&shaped, x, y) / red(&flat, x, y);
                    let is_near = (found - right).abs() < allowance || !(50.0..110.0).contains(&far);
                    assert!(is_near, "{name}: {found} at ({x}, {y}), not {right}");
                }
            }
        }
    }
}

#[test]
fn sparks_of_two_colours_light_opposite_slopes_and_a_flat_map_changes_nothing() {
    let ridge = Texture::new([2, 1], [sloping([-0.6, 0.0]), sloping([0.6, 0.0])]).unwrap();
    let flat =
        [sloping([0.0; 2]), sloping([0.6, 0.0]).with_alpha(0)].map(|it| Texture::new([1, 1], [it]).unwrap());
    let sparks = [([100.0, 120.0], 0xff0000), ([220.0, 120.0], 0x0000ff)]
        .map(|(at, rgb)| spark(at).with_color(Color::hex(rgb)));
    for (name, capture) in devices().each() {
        let room = || white(Camera::new(SIZE), DARK).marks(&sparks);
        let picture = shoot(capture, &room().with_normals(&ridge));
        let [left, right] = [157, 163].map(|x| picture.pixel(x, 120));
        assert!(left.r > 80 && left.b < 9 && right.b > 80 && right.r < 9, "{name}: {left} and {right}");
        let plain = shoot(capture, &room());
        let no_relief = room().with_lighting(DARK.with_relief(0.0)).with_normals(&ridge);
        for frame in [room().with_normals(&flat[0]), room().with_normals(&flat[1]), no_relief] {
            assert!(difference(&shoot(capture, &frame), &plain, [0, 0]) <= 1, "{name}");
        }
    }
}

#[test]
fn a_hosts_normal_map_is_read_by_its_bytes_in_either_format() {
    let normal = sloping([0.4, -0.3]);
    let room = || white(Camera::new(SIZE), DARK).lamp(Lamp::new([160.0, 120.0], 200.0).with_intensity(0.3));
    for host in hosts().iter_mut() {
        let right = host.draw_solo(&room().with_normals(&Texture::new([1, 1], [normal]).unwrap()), SIZE);
        assert!(right != host.draw_solo(&room(), SIZE));
        for format in [Rgba8Unorm, Rgba8UnormSrgb] {
            let texture = texture_of(host, format, [1, 1], bytemuck::bytes_of(&normal));
            let normals = host.renderer.import_texture(&texture).unwrap();
            host.draw_solo(&room().with_normals(&normals), SIZE).assert_within(
                2.0 * STEP,
                &right,
                format!("{format:?}"),
            );
        }
    }
}
