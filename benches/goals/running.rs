//! What running effects cost beside their particles alone.

use std::cell::RefCell;

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{
    Area, Camera, Color, Effect, EffectHandle, Frame, Pool, Result, SimulationSpace, Simulator,
};
use glam::{Vec2, vec2};

use crate::measure::{Report, medians};
use crate::sparks::{HD, SPARK, Sparks};

const ROUNDS: usize = 21;
const EFFECTS: usize = 10_000;
/// Each effect has ten sparks alive.
const LIVE: usize = 10 * EFFECTS;
const CAPACITY: usize = 2 * LIVE;

/// Effects all over the picture, each of which the game moves in every frame.
struct Crowd {
    pool: Pool,
    effects: Vec<(EffectHandle, Vec2)>,
    ticks: f32,
}

impl Crowd {
    fn new(space: SimulationSpace, simulator: Simulator) -> Result<Self> {
        let spark =
            SPARK.with_area(Area::Point).with_space(space).with_rate(LIVE as f32 / EFFECTS as f32 / 30.0);
        let (effect, random) = (Effect::new([spark])?, &mut fastrand::Rng::with_seed(1));
        let mut crowd = Self { pool: Pool::new(CAPACITY, simulator)?, effects: Vec::new(), ticks: 0.0 };
        // They start over three ticks, so that every frame has as many births.
        for number in 1..=EFFECTS {
            let home = vec2(1280.0 * random.f32(), 720.0 * random.f32());
            crowd.effects.push((crowd.pool.start(&effect, home), home));
            if number % EFFECTS.div_ceil(3) == 0 {
                crowd.tick();
            }
        }
        (0..40).for_each(|_| crowd.tick());
        Ok(crowd)
    }

    fn tick(&mut self) {
        self.ticks += 1.0;
        let sway = Vec2::from_angle(self.ticks / 10.0) * 10.0;
        for &(handle, home) in &self.effects {
            self.pool.effect(handle).set_position(home + sway);
        }
        self.pool.step(1.0);
    }

    fn next_frame(&mut self) -> Frame<'_> {
        self.tick();
        Frame::new(Camera::new(HD)).with_background(Color::BLACK).particles(&self.pool)
    }
}

pub fn goals(report: &mut Report) -> Result<()> {
    let capture = &RefCell::new(Capture::new(DeviceLimits::Adapter)?);
    println!("  on {}", capture.borrow().adapter());
    let draw = |frame: Frame<'_>| capture.borrow_mut().draw(&frame, HD).map(drop);
    let simulate = |pool: &Pool| capture.borrow_mut().simulate(pool);
    for simulator in [Simulator::Cpu, Simulator::Gpu] {
        for space in [SimulationSpace::World, SimulationSpace::Local] {
            let (mut crowd, mut alone) =
                (Crowd::new(space, simulator)?, Sparks::new(LIVE, CAPACITY, simulator)?);
            let [running, plain] =
                medians(ROUNDS, [&mut || draw(crowd.next_frame()), &mut || draw(alone.next_frame())])?;
            let what = format!("a frame: ms, of 10,000 effects / their sparks, {simulator:?}, {space:?}");
            report.at_most(&what, running, plain, 2.0);
            report.at_least(
                "  their sparks, as a share",
                crowd.pool.len() as f64,
                alone.pool.len() as f64,
                0.97,
            );

            let mut step_crowd = || {
                crowd.tick();
                simulate(&crowd.pool)
            };
            let mut step_alone = || {
                alone.tick();
                simulate(&alone.pool)
            };
            let [running, plain] = medians(ROUNDS, [&mut step_crowd, &mut step_alone])?;
            println!("    of which moving and stepping take {running:.2} / {plain:.2} ms");
        }
    }
    Ok(())
}
