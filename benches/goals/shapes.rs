//! What vortices and bolts cost.

use std::cell::RefCell;

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{
    Area, Burst, Camera, Color, Curve, Frame, Lighting, Mark, Pool, Portal, Result, Simulator, Style, Vortex,
};
use glam::{Vec2, vec2};

use crate::measure::{Report, medians};
use crate::sparks::{HD, Sparks};

const ROUNDS: usize = 21;
const BOLTS: u32 = 1000;
/// A bolt of this length has this many segments.
const LENGTH: f32 = 96.0;
const SEGMENTS: u32 = 16;

pub fn goals(report: &mut Report) -> Result<()> {
    let capture = &RefCell::new(Capture::new(DeviceLimits::Adapter)?);
    println!("  on {}", capture.borrow().adapter());
    vortices(capture, report)?;
    bolts(capture, report)
}

fn times<const N: usize>(capture: &RefCell<Capture>, frames: &[Frame<'_>; N]) -> Result<[f64; N]> {
    let mut works = frames.each_ref().map(|frame| move || capture.borrow_mut().draw(frame, HD).map(drop));
    medians(ROUNDS, works.each_mut().map(|work| work as _))
}

fn room<'a>() -> Frame<'a> {
    Frame::new(Camera::new(HD)).with_background(Color::hex(0x404050)).with_seconds(5.0)
}

fn vortices(capture: &RefCell<Capture>, report: &mut Report) -> Result<()> {
    let place = |i: u8| [140.0 + 250.0 * f32::from(i % 5), 200.0 + 320.0 * f32::from(i / 5)];
    let portals = Vec::from_iter((0..10).map(|i| Portal::new(place(i), 100.0).with_vortex(Vortex::new())));
    // The sparks of a default pool give bloom and spill their work in every frame.
    let sparks = Sparks::new(1500, 2000, Simulator::Cpu)?;
    let unlit = || room().particles(&sparks.pool);
    let lit = || unlit().with_lighting(Lighting::default());
    let [unlit, unlit_with, lit, lit_with] =
        times(capture, &[unlit(), unlit().portals(&portals), lit(), lit().portals(&portals)])?;
    report.at_most("a lit frame: ms, with ten vortices of radius 100 / without", lit_with, lit, 2.0);
    report.at_most("the same without lighting", unlit_with, unlit, 2.0);
    Ok(())
}

fn bolts(capture: &RefCell<Capture>, report: &mut Report) -> Result<()> {
    let bolt = Burst::new(BOLTS)
        .with_style(Style::Bolt)
        .with_area(Area::Box(1080.0, 520.0))
        .with_speed(0.0, 0.0)
        .with_to([LENGTH, 0.0])
        .with_rotation(0.0, 360.0)
        .with_branches(0)
        .with_gain(Curve::STEADY);
    let mut pool = Pool::default();
    pool.play(&[bolt], [640.0, 360.0]);

    // Zigzags of as many segments. Their totals of light show that they are as long.
    let random = &mut fastrand::Rng::with_seed(1);
    let mut marks = Vec::new();
    for _ in 0..BOLTS {
        let mut at = vec2(100.0 + 1080.0 * random.f32(), 100.0 + 520.0 * random.f32());
        let step = Vec2::from_angle(std::f32::consts::TAU * random.f32()) * LENGTH / SEGMENTS as f32;
        for _ in 0..SEGMENTS {
            let next = at + step + step.perp() * 0.65 * (2.0 * random.f32() - 1.0);
            marks.push(Mark::line(std::mem::replace(&mut at, next), next));
        }
    }
    let frames = [room().particles(&pool), room().marks(&marks)];
    let mut totals = [0.0; 2];
    for (frame, total) in frames.iter().zip(&mut totals) {
        *total = capture.borrow_mut().light(frame, HD)?.pixels().iter().map(|it| f64::from(it[0])).sum();
    }
    report.at_least("light, of 1,000 bolts / of their segments as marks", totals[0], totals[1], 0.95);
    let [bolts, marks] = times(capture, &frames)?;
    report.at_most("a frame: ms, of 1,000 bolts / of their segments as marks", bolts, marks, 2.0);
    Ok(())
}
