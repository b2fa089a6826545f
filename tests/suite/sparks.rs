//! Particles' light against the reference, on both simulators and every way of drawing.

use emberlight::app::{Capture, LightMap};
use emberlight::{
    Area, Bloom, Burst, Camera, Color, Curve, Easing, Frame, Gradient, Palette, Physics, Play, Pool,
    Simulator, Style,
};

use crate::reference::{Shape, assert_matches};
use crate::support::{SIMULATORS, assert_near, bare, between, devices, frames, pool_with, total};

const STEADY: Burst = Burst::new(1).with_gain(Curve::STEADY);
const STILL: Burst = STEADY.with_speed(0.0, 0.0);

/// Runs `check` with a new pool for each pairing of a simulator and a way of drawing.
fn on_every_path(mut check: impl FnMut(&str, &mut Capture, Pool)) {
    for (name, capture) in devices().each() {
        for simulator in SIMULATORS {
            if simulator == Simulator::Cpu || capture.has_compute() {
                check(&format!("{name} {simulator:?}"), capture, Pool::new(100_000, simulator).unwrap());
            }
        }
    }
}

fn shine(capture: &mut Capture, pool: &Pool) -> LightMap {
    capture.light(&bare([64, 64]).particles(pool), [64, 64]).unwrap()
}

#[test]
fn a_burst_is_drawn_from_each_previous_point_and_fades_by_gain() {
    let color = Color::hex(0xffc860);
    let streaks = Burst::new(12)
        .with_color(color)
        .with_area(Area::Disc(12.0))
        .with_speed(0.5, 6.0)
        .with_life(9.0, 30.0)
        .with_drag(0.9);
    on_every_path(|name, capture, mut pool| {
        pool.set_physics(Physics::new().with_gravity([0.0, 0.2])).unwrap();
        pool.play(&[streaks.clone().with_intensity(2.0)], [1032.0, 30.0]);
        for (ticks, scale) in [(0.4, 1), (1.6, 1), (2.0, 3)] {
            pool.step(ticks);
            let device =
                |point: [f32; 2]| [point[0] - 1000.0, point[1]].map(|v| f64::from(v) * f64::from(scale));
            let shapes: Vec<_> = (capture.particles(&pool).unwrap().iter())
                .map(|spark| {
                    let line = Shape::Line {
                        from: device(spark.previous),
                        to: device(spark.position),
                        width: 1.6 * f64::from(scale),
                    };
                    (line, color.to_linear().map(|light| 2.0 * light * (1.0 - spark.age / spark.life)))
                })
                .collect();
            let frame = Frame::new(Camera::new([64, 64]).with_position([1000.0, 0.0]))
                .with_bloom(Bloom::OFF)
                .particles(&pool);
            let light = capture.light(&frame, [64 * scale; 2]).unwrap();
            assert_matches(&light, &shapes, name);
            assert_near(
                total(&light),
                shapes.iter().map(|(line, light)| line.area() * f64::from(light[0])).sum(),
                0.01,
                name,
            );
        }
    });
}

#[test]
fn a_streak_has_the_light_of_one_tick_at_any_rate_angle_and_place() {
    on_every_path(|name, capture, mut pool| {
        let mut random = fastrand::Rng::with_seed(3);
        for case in 0..32 {
            let (speed, fps) = (between(&mut random, 0.0, 7.0), [24.0, 60.0, 144.0, 600.0][case % 4]);
            let play = Play::at([32.0 + random.f32(), 32.0 + random.f32()]).with_angle(case as f32 * 11.25);
            pool.clear();
            pool.play(&[STEADY.with_cone(0.0).with_speed(speed, speed)], play);
            assert_near(total(&shine(capture, &pool)), 1.6 * 1.6, 0.005, format!("{name}, newborn"));
            frames(3.0, fps).for_each(|ticks| pool.step(ticks));
            assert_near(total(&shine(capture, &pool)), 1.6 * f64::from(speed.max(1.6)), 0.005, name);
        }
    });
}

#[test]
fn a_long_trail_follows_the_curve_and_tapers() {
    on_every_path(|name, capture, mut pool| {
        pool.emit(&STEADY.with_trail(8.0).with_acceleration([0.0, 1.0]), [2.0, 50.0], [5.0, -7.0]);
        pool.step(11.0);
        let at = |tick: f64| [2.0 + 5.0 * tick, 50.0 - 7.0 * tick + tick * (tick - 1.0) / 2.0];
        let piece = |ago: u8| {
            let line =
                Shape::Line { from: at(11.0 - f64::from(ago)), to: at(10.0 - f64::from(ago)), width: 1.6 };
            (line, [1.0 - f32::from(ago) / 8.0; 3])
        };
        assert_matches(&shine(capture, &pool), &(0..8).map(piece).collect::<Vec<_>>(), name);
    });
}

#[test]
fn a_trail_keeps_its_length_under_any_drag() {
    on_every_path(|name, capture, mut pool| {
        for drag in [0.95, 0.8, 0.6, 0.3] {
            pool.clear();
            let burst = STEADY.with_trail(60.0).with_drag(drag).with_life(100.0, 100.0);
            pool.emit(&burst, [7.0, 32.5], [50.0 * (1.0 - drag) / (1.0 - f32::powi(drag, 30)), 0.0]);
            pool.step(30.0);
            let light = shine(capture, &pool);
            let lit = Vec::from_iter((0..64).filter(|&x| light.pixel(x, 32)[0] > 0.2));
            let (first, last) = (lit[0], lit[lit.len() - 1]);
            assert!(
                first.abs_diff(7) <= 1 && last.abs_diff(56) <= 1 && lit.len() >= 49,
                "{name}, {drag}: {lit:?}"
            );
        }
    });
}

#[test]
fn dots_shrink_with_gain_unless_told_not_to_and_rings_grow() {
    let dot = Burst::new(1).with_speed(0.0, 0.0).with_style(Style::Dot).with_life(40.0, 40.0);
    let ring = dot
        .clone()
        .with_style(Style::Ring)
        .with_width(2.0)
        .with_growth(Curve::new(0.0, 1.0).with_easing(Easing::ALL[1]));
    let center = [32.25, 31.5];
    let cases = [
        (dot.clone().with_size(8.0, 8.0), Shape::disc(center, 4.0)),
        (dot.clone().with_size(8.0, 8.0).with_shrink(false), Shape::disc(center, 16.0)),
        (dot.with_size(0.0, 0.0), Shape::disc(center, 0.5)),
        (ring.with_size(16.0, 16.0), Shape::ring(center, 32.0 * 0.75 * 0.75, 2.0)),
    ];
    on_every_path(|name, capture, mut pool| {
        for (burst, shape) in &cases {
            pool.clear();
            pool.play(std::slice::from_ref(burst), Play::at([32.25, 31.5]).with_scale(2.0));
            pool.step(30.0);
            assert_matches(&shine(capture, &pool), &[(*shape, [0.25; 3])], name);
            assert_near(total(&shine(capture, &pool)), shape.area() / 4.0, 0.01, name);
        }
    });
}

#[test]
fn a_splat_is_shared_and_a_hard_square_is_not() {
    on_every_path(|name, capture, mut pool| {
        pool.play(&[STILL.with_style(Style::Splat)], [10.0, 5.5]);
        pool.play(&[STILL.with_style(Style::Hard).with_size(2.0, 2.0)], [20.3, 29.6]);
        let light = shine(capture, &pool);
        let lit = (0..64 * 64)
            .map(|i| (i % 64, i / 64, light.pixel(i % 64, i / 64)[0]))
            .filter(|pixel| pixel.2 > 0.0);
        let right = [(9, 5, 0.5), (10, 5, 0.5), (19, 29, 1.0), (20, 29, 1.0), (19, 30, 1.0), (20, 30, 1.0)];
        assert_eq!(lit.collect::<Vec<_>>(), right, "{name}");
    });
}

#[test]
fn colour_comes_from_the_gradient_the_tint_or_the_slot_when_drawn() {
    let pixel = STILL.with_style(Style::Hard).with_life(10.0, 10.0);
    let fire = Gradient::even(&[Color::WHITE, Color::hex(0xff8000), Color::BLACK]);
    on_every_path(|name, capture, mut pool| {
        pool.play(&[pixel.clone().with_gradient(fire)], [0.5, 0.5]);
        pool.play(std::slice::from_ref(&pixel), Play::at([1.5, 0.5]).with_tint(Color::hex(0xff8000)));
        pool.play(&[pixel.clone().with_slot(1)], [2.5, 0.5]);
        pool.step(5.0);
        let mut palette = Palette::new();
        for slot in [Color::hex(0x0000ff), Color::hex(0x00ff80)] {
            palette.set(1, slot).unwrap();
            let light = capture
                .light(&bare([4, 1]).with_particle_palette(&palette).particles(&pool), [4, 1])
                .unwrap();
            for (found, right) in
                light.pixels().iter().zip([Color::hex(0xff8000), Color::hex(0xff8000), slot])
            {
                let close =
                    found.iter().zip(right.to_linear()).all(|(found, right)| (found - right).abs() < 0.003);
                assert!(close, "{name}: {found:?}, not {right}");
            }
        }
    });
}

#[test]
fn a_twinkle_flickers_around_the_same_mean_and_a_fade_in_rises() {
    let (capture, mut pool) = (&mut devices().best, Pool::default());
    pool.play(&[STILL.with_style(Style::Splat).with_twinkle(1.0).with_life(900.0, 900.0)], [9.0, 9.0]);
    let gains: Vec<_> = (0..200).map(|_| (pool.step(1.0), total(&shine(capture, &pool))).1).collect();
    assert_near(gains.iter().sum::<f64>() / 200.0, 1.0, 0.03, "the mean");
    assert!(gains.iter().any(|&gain| gain < 0.2) && gains.iter().any(|&gain| gain > 1.8));

    pool.clear();
    pool.play(&[STILL.with_style(Style::Splat).with_fade_in(0.5)], [9.0, 9.0]);
    pool.step(6.0);
    assert_near(total(&shine(capture, &pool)), 0.2, 0.01, "a fifth of the way in");
}

#[test]
fn a_hundred_thousand_stacked_sparks_and_a_nan_leave_no_black_block() {
    on_every_path(|name, capture, mut pool| {
        pool.play(&[STILL], [f32::NAN, 0.0]);
        pool.play(&[STILL.with_count(100_000).with_intensity(1e6)], [32.5, 32.5]);
        let frame = Frame::new(Camera::new([64, 64])).with_background(Color::BLACK).particles(&pool);
        assert!(
            capture
                .light(&frame, [64, 64])
                .unwrap()
                .pixels()
                .as_flattened()
                .iter()
                .all(|light| light.is_finite())
        );
        let picture = capture.screenshot(&frame, [64, 64]).unwrap();
        assert_eq!(picture.pixel(32, 32), Color::WHITE, "{name}");
        assert!((32..40).all(|x| picture.pixel(x, 32).r >= picture.pixel(x + 1, 32).r.max(30)), "{name}");
    });
}

#[test]
fn a_compute_pool_can_be_drawn_by_quads() {
    let capture = &mut devices().quads;
    let [cpu, gpu] = SIMULATORS.map(|simulator| {
        let mut pool = pool_with(simulator, 100, &Physics::new());
        pool.play(&[Burst::new(50).with_life(1.0, 20.0).with_trail(3.0)], [32.0, 32.0]);
        pool.step(10.0);
        total(&shine(capture, &pool))
    });
    assert!(cpu > 10.0);
    assert_near(gpu, cpu, 0.002, "the compute pool's light");
}

#[test]
fn a_spark_a_million_units_out_is_drawn_as_at_the_origin() {
    on_every_path(|name, capture, mut pool| {
        let [near, far] = [0.0, 1e6].map(|origin| {
            pool.clear();
            pool.emit(&STEADY, [origin + 20.25, origin + 20.5], [3.0, 1.0]);
            pool.step(2.0);
            let frame = Frame::new(Camera::new([64, 64]).with_position([origin; 2])).with_bloom(Bloom::OFF);
            capture.light(&frame.particles(&pool), [96, 96]).unwrap()
        });
        assert!(total(&near) > 1.0 && near == far, "{name}");
    });
}
