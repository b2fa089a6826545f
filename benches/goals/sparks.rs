//! The steady rain of sparks that several groups measure.

use emberlight::{Area, Burst, Camera, Color, Emitter, Frame, Gradient, Pool, Result, Simulator};

pub const HD: [u32; 2] = [1280, 720];

pub const FIRE: Gradient = Gradient::even(&[Color::hex(0xffc860), Color::hex(0xff5900)]);

pub const SPARK: Burst = Burst::new(1)
    .with_gradient(FIRE)
    .with_area(Area::Box(1280.0, 720.0))
    .with_speed(4.0, 6.0)
    .with_life(24.0, 36.0)
    .with_drag(0.999);

pub struct Sparks {
    pub pool: Pool,
    emitter: Emitter,
}

impl Sparks {
    /// A pool that holds about `live` sparks from the start, a thirtieth of them replaced each tick.
    pub fn new(live: usize, capacity: usize, simulator: Simulator) -> Result<Self> {
        let emitter = Emitter::new(&[SPARK], live as f32 / 30.0)?.with_prewarm(30.0)?;
        let mut sparks = Self { pool: Pool::new(capacity, simulator)?, emitter };
        sparks.emitter.step(&mut sparks.pool, [640.0, 360.0], 0.0);
        (0..6).for_each(|_| sparks.tick());
        Ok(sparks)
    }

    pub fn tick(&mut self) {
        self.pool.step(1.0);
        self.emitter.step(&mut self.pool, [640.0, 360.0], 1.0);
    }

    pub fn next_frame(&mut self) -> Frame<'_> {
        self.tick();
        Frame::new(Camera::new(HD)).with_background(Color::BLACK).particles(&self.pool)
    }
}
