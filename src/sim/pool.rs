//! The pool: one interface to both simulators.

use std::sync::atomic::Ordering::Relaxed;

use super::commands::CommandQueue;
use super::cpu::{CpuPool, Step};
use super::kinds::{Clock, Kinds};
use super::params::SimParams;
use super::series::Series;
use super::state::{Particle, State, TICK};
use crate::effect::parameters::Parameters;
use crate::effect::parameters::field::check_list;
use crate::effect::{Attractor, Burst, Physics, PoolSettings, pool as limits};
use crate::error::{Error, Result};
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

impl Simulator {
    fn check_supports(self, physics: &Physics) -> Result<()> {
        if self == Self::Gpu && physics.collisions.is_some() {
            return Err(cpu_only("`collisions` between particles"));
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) enum Backing {
    Cpu(Box<CpuPool>),
    Gpu(CommandQueue),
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
#[doc(alias = "particle system")]
#[derive(Debug)]
pub struct Pool {
    pub(crate) backing: Backing,
    pub(crate) capacity: u32,
    pub(crate) kinds: Kinds,
    pub(crate) params: SimParams,
    pub(crate) physics: Physics,
    pub(crate) id: Revision,
    /// Changes whenever the particles may have.
    pub(crate) revision: Revision,
    pub(super) random: fastrand::Rng,
    pub(super) delayed: Vec<(Burst, Series)>,
    pub(super) dropped: u64,
    pub(super) clock: Clock,
    /// Ageing too small to have been handed out yet, in units of an age.
    age_remainder: f64,
    turbulence_turns: f64,
}

/// A CPU pool of 1,500.
impl Default for Pool {
    fn default() -> Self {
        Self::build(&PoolSettings::DEFAULT, Simulator::Cpu)
    }
}

impl Pool {
    /// The largest capacity. A device may hold fewer: about 11 million under wgpu's default limits.
    pub const MAX_CAPACITY: usize = limits::MAX_CAPACITY as usize;
    /// The most attractors on a pool.
    pub const MAX_ATTRACTORS: usize = limits::MAX_ATTRACTORS;
    /// The most bands of time scale.
    pub const MAX_BANDS: usize = limits::MAX_BANDS;
    /// The fastest that a particle's own time may run.
    pub const MAX_TIME_SCALE: f32 = limits::MAX_TIME_SCALE;

    /// An empty pool that holds up to `capacity` particles.
    pub fn new(capacity: usize, simulator: Simulator) -> Result<Self> {
        Self::from_settings(&PoolSettings::new(capacity), simulator)
    }

    /// An empty pool with this capacity, and these physics, attractors and bands.
    pub fn from_settings(settings: &PoolSettings, simulator: Simulator) -> Result<Self> {
        settings.validate()?;
        simulator.check_supports(&settings.physics)?;
        Ok(Self::build(settings, simulator))
    }

    fn build(settings: &PoolSettings, simulator: Simulator) -> Self {
        let (capacity, physics) = (settings.capacity as u32, settings.physics.clone());
        let mut params = SimParams::new(&physics);
        params.set_attractors(&settings.attractors);
        params.set_bands(&settings.bands);
        params.set_turbulence_phase(0.0);
        Self {
            backing: match simulator {
                Simulator::Cpu => Backing::Cpu(Box::new(CpuPool::new(capacity))),
                Simulator::Gpu => Backing::Gpu(CommandQueue::default()),
            },
            capacity,
            kinds: Kinds::new(),
            params,
            physics,
            id: Revision::next(),
            revision: Revision::next(),
            random: fastrand::Rng::with_seed(1),
            delayed: Vec::new(),
            dropped: 0,
            clock: Clock::default(),
            age_remainder: 0.0,
            turbulence_turns: 0.0,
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
        self.simulator().check_supports(&physics)?;
        self.params.set_physics(&physics);
        self.physics = physics;
        Ok(())
    }

    /// Replaces the attractors and vortices; call it every frame to move them.
    pub fn set_attractors(&mut self, attractors: &[Attractor]) -> Result<()> {
        let row = PoolSettings::parameter("attractors")?;
        check_list(attractors, row.name, row.limits)?;
        self.params.set_attractors(attractors);
        Ok(())
    }

    /// Deals the particles out among bands, such as those of a spectrum, and runs each one's time
    /// at its band's level: 0 freezes it. With no bands, all run at 1.
    pub fn set_bands(&mut self, levels: &[f32]) -> Result<()> {
        let row = PoolSettings::parameter("bands")?;
        check_list(levels, row.name, row.limits)?;
        self.params.set_bands(levels);
        Ok(())
    }

    /// Moves and ages the particles by this many ticks, and removes the dead. A step that is not
    /// above 0 does nothing.
    #[doc(alias = "update")]
    #[doc(alias = "simulate")]
    pub fn step(&mut self, ticks: f32) {
        let Some((ticks, ageing)) = self.begin_step(ticks) else { return };
        match &mut self.backing {
            Backing::Cpu(cpu) => {
                cpu.step(&Step::new(&self.params, &self.physics, &self.kinds.params, ticks, ageing));
            }
            Backing::Gpu(commands) => {
                let span = || self.kinds.living(self.clock).map(Burst::span).fold(0.0, f32::max);
                commands.step(&self.params, ticks, ageing, span);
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
        if let Backing::Cpu(cpu) = &mut self.backing {
            let step = Step::new(&self.params, &self.physics, &self.kinds.params, ticks, ageing);
            cpu.step_each(&step, |state| {
                // Unlike `clamp`, `max` takes a NaN to 0.
                let scale = time_scale(&inspect(state, &self.kinds, &self.params)).max(0.0);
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
            Backing::Cpu(cpu) => cpu.clear(),
            Backing::Gpu(commands) => commands.clear(),
        }
        self.delayed.clear();
        self.kinds.expire();
        self.revision = Revision::next();
    }

    /// The live particles, in no particular order. Only CPU pools can be read here.
    pub fn particles(&self) -> Result<impl Iterator<Item = Particle>> {
        match &self.backing {
            Backing::Cpu(cpu) => Ok(cpu.states().map(|state| self.inspect(&state))),
            Backing::Gpu(_) => Err(cpu_only("reading particles")),
        }
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        match &self.backing {
            Backing::Cpu(cpu) => cpu.len(),
            Backing::Gpu(commands) => commands.counts.live.load(Relaxed) as usize,
        }
    }

    /// Whether no particle is alive. A compute pool says so only once all its lives have run out.
    pub fn is_empty(&self) -> bool {
        match &self.backing {
            Backing::Cpu(cpu) => cpu.len() == 0,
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
            Backing::Cpu(cpu) => cpu.dropped(),
            Backing::Gpu(commands) => commands.counts.dropped.load(Relaxed),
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
        inspect(state, &self.kinds, &self.params)
    }

    /// The bursts that may have particles in the pool.
    pub(crate) fn living(&self) -> impl Iterator<Item = &Burst> {
        self.kinds.living(self.clock)
    }

    /// The reading that a renderer writes to the commands once it has taken them.
    pub(crate) fn clock(&self) -> f64 {
        self.clock.now
    }

    /// The ticks to step by, and what they add to an age.
    fn begin_step(&mut self, ticks: f32) -> Option<(f32, u32)> {
        let ticks = (ticks > 0.0).then_some(ticks.min(Burst::MAX_LIFE))?;
        let exact = self.age_remainder + f64::from(ticks) * f64::from(self.params.ageing) * f64::from(TICK);
        self.age_remainder = exact - exact.round();
        let speed = self.physics.turbulence.map_or(0.0, |turbulence| f64::from(turbulence.speed));
        self.turbulence_turns = (self.turbulence_turns + f64::from(ticks) * speed / 60.0).fract();
        self.params.set_turbulence_phase(self.turbulence_turns);
        Some((ticks, exact.round() as u32))
    }

    fn end_step(&mut self, ticks: f32, slowest: f32) {
        self.clock.now += f64::from(ticks * self.params.ageing * self.params.slowest_band() * slowest);
        self.clock.settled = match &self.backing {
            Backing::Cpu(_) => self.clock.now,
            Backing::Gpu(commands) => commands.lock().settled,
        };
        self.revision = Revision::next();
        self.play_delayed(ticks);
    }
}

fn inspect(state: &State, kinds: &Kinds, params: &SimParams) -> Particle {
    let (log_drag, acceleration) = params.on(&kinds.params[state.kind()]);
    Particle::new(state, log_drag, acceleration)
}

fn cpu_only(what: &str) -> Error {
    Error::Unsupported(format!("{what} needs a pool on the CPU simulator, and this one is on the GPU"))
}
