//! A frame's work has limits, on every way of drawing, and what they leave out is counted.

use emberlight::app::Capture;
use emberlight::{
    Area, Burst, Camera, Color, Curve, Frame, Lamp, Lighting, Mark, Physics, Pool, Portal, Simulator, Solids,
    Style,
};

use crate::host::{RGBA, hosts};
use crate::support::{SIMULATORS, assert_near, bare, devices, pool_with, total};

const MAX_PIXELS: f64 = (1 << 28) as f64;
const SIZE: [u32; 2] = [256, 250];
const MIDDLE: [f32; 2] = [128.0, 125.0];
/// How many marks that fill the picture are within the limit, with their area rounded up to 2¹⁶.
const FILLS: f64 = MAX_PIXELS / 65_536.0;
/// A ring around the whole picture counts as filling it, and takes the compute rasteriser no time.
const AROUND: f32 = 1000.0;

fn steady(count: u32) -> Burst {
    Burst::new(count).with_speed(0.0, 0.0).with_gain(Curve::STEADY)
}

fn left_out(capture: &mut Capture, frame: &Frame<'_>) -> f64 {
    capture.draw(frame, SIZE).unwrap();
    capture.left_out().marks as f64
}

#[test]
fn huge_dots_are_drawn_up_to_the_limit_and_the_rest_are_counted() {
    let dots =
        vec![Mark::dot(MIDDLE, AROUND).with_color(Color::hex(0xff0000)).with_intensity(1.0 / 64.0); 30_000];
    let small = Mark::dot(MIDDLE, 30.0).with_color(Color::hex(0x00ff00));
    let capture = &mut devices().webgpu;
    let [red, green, _] = capture.light(&bare(SIZE).marks(&dots).mark(small), SIZE).unwrap().pixel(128, 125);
    assert_near(red * 64.0, FILLS, 0.05, "drawn");
    assert_near(
        f64::from(red * 64.0) + capture.left_out().marks as f64,
        30_000.0,
        2e-4,
        "drawn and left out",
    );
    assert_eq!(green, 1.0, "smaller marks go last");

    capture.draw(&bare(SIZE).mark(small), SIZE).unwrap();
    assert!(capture.left_out().is_empty());
}

#[test]
fn quads_leave_out_what_they_count() {
    // Each ring lights a corner of the picture faintly, and its quad covers all of it.
    let ring = Mark::ring([-1000.0, -1000.0], 1700.0).with_width(4.0).with_intensity(1.0 / 64.0);
    let mut rings = vec![ring; 200_000];
    rings.iter_mut().enumerate().for_each(|(i, ring)| {
        // Half floats count to 2,048, so the rings are shared among the channels.
        *ring = ring.with_color(Color::hex(0xff << (8 * (i % 3))));
    });
    let capture = &mut devices().webgl2;
    let light = capture.light(&bare(SIZE).marks(&rings), SIZE).unwrap();
    assert_near(light.pixel(201, 202).iter().sum::<f32>() * 64.0, FILLS, 0.05, "drawn");
    assert_near(capture.left_out().marks as f64, 200_000.0 - FILLS, 1e-3, "left out");
    assert_eq!(left_out(capture, &bare(SIZE).marks(&rings[..9])), 0.0);
}

#[test]
fn pools_and_portals_share_the_one_limit() {
    let capture = &mut devices().best;
    let rings = steady(20_000).with_style(Style::Ring).with_size(AROUND, AROUND).with_width(20.0);
    let pools = SIMULATORS.map(|simulator| {
        let mut pool = Pool::new(20_000, simulator).unwrap();
        pool.play(std::slice::from_ref(&rings), MIDDLE);
        pool
    });
    let portal = Portal::new(MIDDLE, 9.0).with_motes(1000).with_mote_size(AROUND).with_ring(false);
    let frame = bare(SIZE).with_seconds(0.001).particles(&pools[0]).particles(&pools[1]).portal(portal);
    assert_near(41_000.0 - left_out(capture, &frame), FILLS, 0.05, "drawn");
}

#[test]
fn the_same_particles_are_left_out_while_others_die_around_them() {
    let capture = &mut devices().best;
    let mut pool = Pool::new(30_000, Simulator::Gpu).unwrap();
    // Each ring counts as most of the picture, and crosses it at a place of its own.
    let rings = steady(20_000).with_style(Style::Ring).with_size(20_000.0, 20_200.0).with_intensity(0.01);
    pool.play(&[steady(10_000).with_life(1.0, 3.0).with_intensity(0.0), rings], [-20_000.0, 125.0]);
    let first = capture.light(&bare(SIZE).particles(&pool), SIZE).unwrap();
    assert!(capture.left_out().marks > 3000 && total(&first) > 1000.0);
    pool.step(2.0);
    assert!(capture.light(&bare(SIZE).particles(&pool), SIZE).unwrap().pixels() == first.pixels());
}

#[test]
fn streaks_that_set_off_short_and_grow_long_are_still_drawn() {
    let mut pool = pool_with(Simulator::Gpu, 600_000, &Physics::new().with_gravity([250.0, 0.0]));
    pool.play(&[steady(599_000).with_intensity(0.0), steady(1000).with_area(Area::Box(0.0, 200.0))], MIDDLE);
    pool.step(2.0);
    let frame = Frame::new(Camera::new([1024, 250])).with_bloom(emberlight::Bloom::OFF).particles(&pool);
    let capture = &mut devices().best;
    let light = capture.light(&frame, [1024, 250]).unwrap();
    assert_near(total(&light), 1000.0 * 250.0 * 1.6, 0.02, "their light");
    assert!(capture.left_out().is_empty());
}

#[test]
fn marks_past_the_most_in_a_frame_are_counted_by_a_view() {
    // One portal makes all count as 4,096 motes, and the rest have none.
    let mut portals = vec![Portal::new(MIDDLE, 9.0).with_motes(0).with_ring(false); 8192 + 3];
    portals[0] = portals[0].with_motes(Portal::MAX_MOTES);
    let [host, _] = &mut *hosts();
    let mut view = host.view(RGBA, [8, 8]);
    drop(host.prepare(&mut view, &bare(SIZE).portals(&portals)));
    assert_eq!(view.left_out().marks, 3 * 4096);
}

#[test]
fn lamps_past_their_number_or_their_area_are_counted() {
    let lit = || Frame::new(Camera::new([320, 240])).with_lighting(Lighting::new(0.0));
    let walls = Solids::from_fn([20, 15], [16.0, 16.0], |x, y| (x, y) == (3, 3)).unwrap();
    let [_, host] = &mut *hosts();
    let mut view = host.view(RGBA, [32, 24]);
    let mut left_out = |frame: Frame<'_>| {
        drop(host.prepare(&mut view, &frame));
        view.left_out().lamps
    };
    let lamps = |count, radius| vec![Lamp::new([160.0, 120.0], radius); count];
    assert_eq!(left_out(lit().lamps(&lamps(Lamp::MAX_IN_VIEW + 5, 4.0))), 5);
    assert_eq!(left_out(lit().with_solids(&walls).lamps(&lamps(1000, 120.0))), 0);

    let wide = lamps(Lamp::MAX_IN_VIEW, 1000.0);
    let [open, shadowed] = [lit(), lit().with_solids(&walls)]
        .map(|frame| (Lamp::MAX_IN_VIEW as u64 - left_out(frame.lamps(&wide))) as f64);
    assert_near(open, MAX_PIXELS / (336.0 * 256.0), 0.01, "lamps that light the whole field");
    assert!(shadowed < open / 2.0 && shadowed > 500.0, "{shadowed}");
    assert_eq!(left_out(bare([8, 8]).lamps(&wide)), 0);
}
