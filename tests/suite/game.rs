//! A pool that a test drives as a game does.

use emberlight::{Burst, Effect, Event, Particle, Physics, Pool, Simulator};

use crate::stage::{every_run, scene, strays};
use crate::support::{devices, frames, particles, pool_with};

/// The effect `e`, of these bursts. Its sub-effects are the other lines of `more`.
#[track_caller]
pub fn effect_with(bursts: &str, more: &str) -> Effect {
    scene(&format!("effects.e = [{bursts}]\n{more}")).effect("e").unwrap()
}

#[track_caller]
pub fn effect(bursts: &str) -> Effect {
    effect_with(bursts, "")
}

pub fn one(burst: Burst) -> Effect {
    Effect::new([burst]).unwrap()
}

pub fn events(pool: &mut Pool) -> Vec<Event> {
    std::iter::from_fn(|| pool.poll_event()).collect()
}

pub struct Game {
    pub pool: Pool,
    pub events: Vec<(f64, Event)>,
    pub now: f64,
    fps: f64,
}

impl Game {
    pub fn new(simulator: Simulator, fps: f64, physics: &Physics) -> Self {
        Self { pool: pool_with(simulator, 20_000, physics), events: Vec::new(), now: 0.0, fps }
    }

    /// One on each simulator at each frame rate.
    pub fn each(physics: &Physics) -> impl Iterator<Item = Self> {
        every_run().map(|(simulator, fps)| Self::new(simulator, fps, physics))
    }

    pub fn wait(&mut self, ticks: f64) {
        self.run(ticks, |_, _| {});
    }

    /// Before each step, `update` is given the time at its end. Events are kept with their times.
    pub fn run(&mut self, ticks: f64, mut update: impl FnMut(&mut Pool, f32)) {
        for step in frames(ticks, self.fps) {
            self.now += f64::from(step);
            update(&mut self.pool, self.now as f32);
            self.pool.step(step);
            if self.pool.simulator() == Simulator::Gpu {
                devices().best.simulate(&self.pool).unwrap();
            }
            self.events.extend(
                events(&mut self.pool)
                    .into_iter()
                    .map(|event| (self.now - f64::from(event.ticks_ago), event)),
            );
        }
    }

    /// From left to right.
    pub fn particles(&self) -> Vec<Particle> {
        let mut found = particles(&self.pool);
        found.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
        found
    }

    #[track_caller]
    pub fn assert_has(&self, right: &[Particle]) {
        let found = self.particles();
        assert!(!right.is_empty());
        assert_eq!(
            (found.len(), strays(&found, right, 0.03)),
            (right.len(), 0),
            "{self:?}: {:?}, not {:?}",
            found.first(),
            right[0]
        );
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:?} at {} Hz, tick {:.1}", self.pool.simulator(), self.fps, self.now)
    }
}
