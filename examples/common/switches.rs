//! The keys that switch the simulator, bloom and slow motion.

use emberlight::app::{Input, Key};
use emberlight::{Bloom, Pool, Result, Simulator};

pub const KEYS: [(&str, &str); 3] = [("G", "CPU or GPU simulator"), ("B", "bloom"), ("S", "slow motion")];

#[derive(Default)]
pub struct Switches {
    no_bloom: bool,
    slow: bool,
    /// The game's own clock, which slow motion holds back.
    pub seconds: f64,
}

impl Switches {
    /// Acts on the keys, and returns the ticks that this frame lasts in the game.
    pub fn update(&mut self, input: &Input, pool: &mut Pool) -> Result<f32> {
        if input.pressed(Key::Char('g')) {
            let to_gpu = pool.simulator() == Simulator::Cpu && input.has_compute();
            let physics = pool.physics().clone();
            *pool = Pool::new(pool.capacity(), if to_gpu { Simulator::Gpu } else { Simulator::Cpu })?;
            pool.set_physics(physics)?;
            println!("simulator: {:?}", pool.simulator());
        }
        self.no_bloom ^= input.pressed(Key::Char('b'));
        self.slow ^= input.pressed(Key::Char('s'));

        // Time is scaled, never skipped, so slow motion is as smooth as full speed.
        let ticks = input.ticks() * if self.slow { 0.15 } else { 1.0 };
        self.seconds += f64::from(ticks) / 60.0;
        Ok(ticks)
    }

    pub fn bloom(&self, intensity: f32) -> Bloom {
        if self.no_bloom { Bloom::OFF } else { Bloom::new(intensity) }
    }
}
