//! The pool: one interface to both simulators.

use std::sync::atomic::Ordering::Relaxed;

use super::cpu::{Population, Step};
use super::kinds::Clock;
use super::series::Series;
use super::state::TICK;
use super::{Attractor, Burst, Kinds, Laws, Orders, Particle, Physics, State};
use crate::error::{Error, Result, within};
use crate::revision::Revision;

/// Where a pool's particles live and move. Both give the same particles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simulator {
    /// In memory, with vector instructions. It works on every device, and can be read.
    #[default]
    Cpu,
    /// On the device, in a compute shader. The pool queues its work, and the first view to prepare
    /// it carries that out. Its counts come back a frame or two late, and its particles go with the
    /// device.
    Gpu,
}

#[derive(Debug)]
pub(crate) enum Backing {
    Cpu(Box<Population>),
    Gpu(Orders),
}

/// Particles that share a capacity and their physics.
///
/// Time is counted in ticks of 1/60 s, and need not be whole: any frame rate gives the same paths.
///
/// ```
/// use emberlight::{Pool, presets};
///
/// let mut pool = Pool::default();
/// pool.play(&presets::EXPLOSION, [160.0, 120.0]);
/// pool.step(0.5);
/// assert_eq!(pool.len(), 20);
/// pool.step(60.0);
/// assert!(pool.is_empty());
/// ```
#[derive(Debug)]
pub struct Pool {
    pub(crate) backing: Backing,
    pub(crate) capacity: u32,
    pub(crate) kinds: Kinds,
    pub(crate) laws: Laws,
    pub(crate) physics: Physics,
    pub(crate) id: Revision,
    /// Changes whenever the particles may have.
    pub(crate) revision: Revision,
    pub(super) random: fastrand::Rng,
    pub(super) delayed: Vec<(Burst, Series)>,
    pub(super) dropped: u64,
    pub(super) clock: Clock,
    /// Ageing too small to have been handed out yet, in units of an age.
    age_owed: f64,
    eddy_turns: f64,
}

/// A CPU pool of 1,500.
impl Default for Pool {
    fn default() -> Self {
        Self::build(1500, Simulator::Cpu)
    }
}

impl Pool {
    /// The largest capacity. A device may hold fewer: about 11 million under wgpu's default limits.
    pub const MAX_CAPACITY: usize = 16_000_000;
    /// The most attractors on a pool.
    pub const MAX_ATTRACTORS: usize = 16;
    /// The most bands of time scale.
    pub const MAX_BANDS: usize = 32;
    /// The fastest that a particle's own time may run.
    pub const MAX_TIME_SCALE: f32 = 16.0;

    /// An empty pool that holds up to `capacity` particles.
    pub fn new(capacity: usize, simulator: Simulator) -> Result<Self> {
        within("capacity", capacity, 1..=Self::MAX_CAPACITY)?;
        Ok(Self::build(capacity as u32, simulator))
    }

    fn build(capacity: u32, simulator: Simulator) -> Self {
        let physics = Physics::new();
        let mut laws = Laws::new(&physics);
        laws.set_eddy_turn(0.0);
        Self {
            backing: match simulator {
                Simulator::Cpu => Backing::Cpu(Box::new(Population::new(capacity))),
                Simulator::Gpu => Backing::Gpu(Orders::default()),
            },
            capacity,
            kinds: Kinds::new(),
            laws,
            physics,
            id: Revision::next(),
            revision: Revision::next(),
            random: fastrand::Rng::with_seed(1),
            delayed: Vec::new(),
            dropped: 0,
            clock: Clock::default(),
            age_owed: 0.0,
            eddy_turns: 0.0,
        }
    }

    /// Restarts the pool's random numbers. The same seed and calls replay exactly. Default 1.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.random.seed(seed);
        self
    }

    /// What acts on the particles.
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// Replaces what acts on the particles. On an error nothing changes.
    pub fn set_physics(&mut self, physics: Physics) -> Result<()> {
        physics.validate()?;
        if physics.collisions.is_some() && self.simulator() == Simulator::Gpu {
            return Err(cpu_only("`collisions` between particles"));
        }
        self.laws.set_physics(&physics);
        self.physics = physics;
        Ok(())
    }

    /// Replaces the attractors and vortices; call it every frame to move them.
    pub fn set_attractors(&mut self, attractors: &[Attractor]) -> Result<()> {
        within("attractors", attractors.len(), 0..=Self::MAX_ATTRACTORS)?;
        attractors.iter().try_for_each(Attractor::validate)?;
        self.laws.set_attractors(attractors);
        Ok(())
    }

    /// Deals the particles out among bands, such as those of a spectrum, and runs each one's time
    /// at its band's level: 0 freezes it. With no bands, all run at 1.
    pub fn set_bands(&mut self, levels: &[f32]) -> Result<()> {
        within("bands", levels.len(), 0..=Self::MAX_BANDS)?;
        levels.iter().try_for_each(|&level| within("bands", level, 0.0..=Self::MAX_TIME_SCALE))?;
        self.laws.set_bands(levels);
        Ok(())
    }

    /// Moves and ages the particles by this many ticks, and retires the dead. A step that is not
    /// above 0 does nothing.
    pub fn step(&mut self, ticks: f32) {
        let Some((ticks, ageing)) = self.begin_step(ticks) else { return };
        match &mut self.backing {
            Backing::Cpu(population) => {
                population.step(&Step::new(&self.laws, &self.physics, &self.kinds.recipes, ticks, ageing));
            }
            Backing::Gpu(orders) => {
                let span = || self.kinds.living(self.clock).map(Burst::span).fold(0.0, f32::max);
                orders.step(&self.laws, ticks, ageing, span);
            }
        }
        self.end_step(ticks, 1.0);
    }

    /// Steps each particle by `ticks` times its own `time_scale`, where 0 freezes it. Only CPU pools can.
    pub fn step_each(&mut self, ticks: f32, mut time_scale: impl FnMut(&Particle) -> f32) -> Result<()> {
        if self.simulator() == Simulator::Gpu {
            return Err(cpu_only("a time scale from a closure"));
        }
        let Some((ticks, ageing)) = self.begin_step(ticks) else { return Ok(()) };
        let mut slowest = 1.0f32;
        if let Backing::Cpu(population) = &mut self.backing {
            let step = Step::new(&self.laws, &self.physics, &self.kinds.recipes, ticks, ageing);
            population.step_each(&step, |state| {
                // Unlike `clamp`, `max` takes a NaN to 0.
                let scale = time_scale(&inspect(state, &self.kinds, &self.laws)).max(0.0);
                slowest = slowest.min(scale);
                scale.min(Self::MAX_TIME_SCALE)
            });
        }
        self.end_step(ticks, slowest);
        Ok(())
    }

    /// Removes every particle, and every burst waiting out its delay.
    pub fn clear(&mut self) {
        match &mut self.backing {
            Backing::Cpu(population) => population.clear(),
            Backing::Gpu(orders) => orders.clear(),
        }
        self.delayed.clear();
        self.kinds.expire();
        self.revision = Revision::next();
    }

    /// The live particles, in no particular order. Only CPU pools can be read here.
    pub fn particles(&self) -> Result<impl Iterator<Item = Particle>> {
        match &self.backing {
            Backing::Cpu(population) => Ok(population.states().map(|state| self.inspect(&state))),
            Backing::Gpu(_) => Err(cpu_only("reading particles")),
        }
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        match &self.backing {
            Backing::Cpu(population) => population.len(),
            Backing::Gpu(orders) => orders.tally.live.load(Relaxed) as usize,
        }
    }

    /// Whether no particle is alive. A compute pool says so only once all its lives have run out.
    pub fn is_empty(&self) -> bool {
        match &self.backing {
            Backing::Cpu(population) => population.len() == 0,
            Backing::Gpu(_) => self.living().next().is_none(),
        }
    }

    /// The most particles that can be alive at once.
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// How many particles have been asked for and not made, since the pool was.
    pub fn dropped(&self) -> u64 {
        self.dropped.saturating_add(match &self.backing {
            Backing::Cpu(population) => population.dropped(),
            Backing::Gpu(orders) => orders.tally.dropped.load(Relaxed),
        })
    }

    /// Where the particles live and move.
    pub fn simulator(&self) -> Simulator {
        match self.backing {
            Backing::Cpu(_) => Simulator::Cpu,
            Backing::Gpu(_) => Simulator::Gpu,
        }
    }

    pub(crate) fn inspect(&self, state: &State) -> Particle {
        inspect(state, &self.kinds, &self.laws)
    }

    /// The bursts that may have particles in the pool.
    pub(crate) fn living(&self) -> impl Iterator<Item = &Burst> {
        self.kinds.living(self.clock)
    }

    /// The reading that a renderer writes to the orders once it has taken them.
    pub(crate) fn clock(&self) -> f64 {
        self.clock.now
    }

    /// The ticks to step by, and what they add to an age.
    fn begin_step(&mut self, ticks: f32) -> Option<(f32, u32)> {
        let ticks = (ticks > 0.0).then_some(ticks.min(Burst::MAX_LIFE))?;
        let owed = self.age_owed + f64::from(ticks) * f64::from(self.laws.ageing) * f64::from(TICK);
        self.age_owed = owed - owed.round();
        let speed = self.physics.turbulence.map_or(0.0, |eddies| f64::from(eddies.speed));
        self.eddy_turns = (self.eddy_turns + f64::from(ticks) * speed / 60.0).fract();
        self.laws.set_eddy_turn(self.eddy_turns);
        Some((ticks, owed.round() as u32))
    }

    fn end_step(&mut self, ticks: f32, slowest: f32) {
        self.clock.now += f64::from(ticks * self.laws.ageing * self.laws.slowest_band() * slowest);
        self.clock.settled = match &self.backing {
            Backing::Cpu(_) => self.clock.now,
            Backing::Gpu(orders) => orders.lock().settled,
        };
        self.revision = Revision::next();
        self.play_delayed(ticks);
    }
}

fn inspect(state: &State, kinds: &Kinds, laws: &Laws) -> Particle {
    let (log_drag, acceleration) = laws.on(&kinds.recipes[state.kind()]);
    Particle::new(state, log_drag, acceleration)
}

fn cpu_only(what: &str) -> Error {
    Error::Unsupported(format!("{what} needs a pool on the CPU simulator, and this one is on the GPU"))
}
