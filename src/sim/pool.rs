//! The pool: one interface to both simulators.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;

use super::anchor::date_of;
use super::commands::{CommandList, CommandQueue};
use super::cpu::CpuPool;
use super::delayed::{Delayed, Waiting};
use super::directive::order;
use super::drops::{DropCause, Drops};
use super::events::{EventList, EventRecord};
use super::grid::Interval;
use super::kinds::{AgeClock, Kinds};
use super::liveness::Liveness;
use super::params::SimParams;
use super::slots::RunningEffects;
use super::state::{Particle, State};
use super::timeline::Timeline;
use super::work::{Budget, longest_step};
use crate::effect::parameters::field::check_list;
use crate::effect::parameters::{Clamp, Field, Parameters};
use crate::effect::{Attractor, Burst, Physics, PoolSettings, pool as limits};
use crate::error::{Error, Result};
use crate::revision::Revision;
use crate::solids::Solids;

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
    ///
    /// Strokes, lamps, bursts that shake the camera and local ones with `along` stay in memory even so, with every burst that
    /// leads to one by `on_death`. The host must read them, and they have the pool's capacity once more.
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
    Gpu(Box<CommandQueue>),
}

/// Particles that share a capacity and their physics.
///
/// Time is counted in ticks of 1/60 s, and need not be whole: any frame rate gives the same particles.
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
    pub(super) local_params: SimParams,
    pub(crate) physics: Physics,
    pub(crate) id: Revision,
    /// Changes whenever the particles may have.
    pub(crate) revision: Revision,
    pub(crate) liveness: Liveness,
    pub(super) random: fastrand::Rng,
    /// The rank of the last play or emitter.
    pub(super) rank: u32,
    pub(super) time: Timeline,
    pub(super) clock: AgeClock,
    pub(super) delayed: Delayed,
    /// Scratch space for the plays whose time has come, and for those whose time is long past.
    pub(super) due: Vec<Waiting>,
    pub(super) overdue: Vec<Waiting>,
    pub(super) budget: Budget,
    pub(super) drops: Drops,
    pub(super) skipped: f64,
    /// A CPU pool that keeps step with a compute pool, and runs the bursts that the host must read.
    pub(super) companion: Option<Box<Pool>>,
    pub(super) is_companion: bool,
    pub(crate) running: RunningEffects,
    /// Its companion shares them. Those that a game has begun to read are sorted, with the oldest last.
    pub(crate) events: Arc<EventList>,
    pub(super) sorted_events: Vec<EventRecord>,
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
        let settings = &settings.try_clamped()?;
        simulator.check_supports(&settings.physics)?;
        Ok(Self::build(settings, simulator))
    }

    fn build(settings: &PoolSettings, simulator: Simulator) -> Self {
        let (capacity, physics) = (settings.capacity as u32, settings.physics.clone());
        let mut params = SimParams { time_scales: Vec2::ONE, ..SimParams::default() };
        params.set_physics(&physics);
        params.set_attractors(settings.attractors.iter().copied());
        params.set_bands(settings.bands.iter().copied());
        params.longest_step = longest_step(&params, capacity);
        Self {
            backing: match simulator {
                Simulator::Cpu => Backing::Cpu(Box::new(CpuPool::new(capacity))),
                Simulator::Gpu => Backing::Gpu(Box::default()),
            },
            capacity,
            kinds: Kinds::default(),
            params,
            local_params: params.in_local_space(),
            physics,
            id: Revision::next(),
            revision: Revision::next(),
            random: fastrand::Rng::with_seed(1),
            rank: 0,
            liveness: Liveness::new(),
            time: Timeline::default(),
            clock: AgeClock::default(),
            delayed: Delayed::default(),
            due: Vec::new(),
            overdue: Vec::new(),
            budget: Budget::default(),
            drops: Drops::default(),
            skipped: 0.0,
            companion: None,
            is_companion: false,
            running: RunningEffects::default(),
            events: Arc::default(),
            sorted_events: Vec::new(),
        }
    }

    /// A copy that goes on exactly as this pool would, and knows the same handles. A compute pool has
    /// its particles on the device, and cannot be copied.
    #[cfg(feature = "scene")]
    pub(crate) fn try_clone(&self) -> Result<Self> {
        let Backing::Cpu(cpu) = &self.backing else { return Err(cpu_only("a copy")) };
        Ok(Self {
            backing: Backing::Cpu(cpu.clone()),
            kinds: self.kinds.clone(),
            physics: self.physics.clone(),
            id: Revision::next(),
            revision: Revision::next(),
            liveness: Liveness::new(),
            random: self.random.clone(),
            delayed: self.delayed.clone(),
            due: self.due.clone(),
            overdue: self.overdue.clone(),
            companion: None,
            running: self.running.clone(),
            events: Arc::new(EventList::clone(&self.events)),
            sorted_events: self.sorted_events.clone(),
            ..*self
        })
    }

    /// The pool itself, or its companion if the burst needs that.
    pub(super) fn runner_of(&mut self, burst: &Burst) -> &mut Self {
        if self.simulator() == Simulator::Cpu || !burst.family().needs_host { self } else { self.companion() }
    }

    /// That of a compute pool, which is made now if it has none.
    pub(super) fn companion(&mut self) -> &mut Self {
        self.companion.get_or_insert_with(|| {
            let empty = Self::build(&PoolSettings::new(self.capacity as usize), Simulator::Cpu);
            let (physics, events) = (self.physics.clone(), self.events.clone());
            Box::new(Self {
                params: self.params,
                local_params: self.local_params,
                physics,
                time: self.time,
                events,
                is_companion: true,
                ..empty
            })
        })
    }

    /// A new pool with the same simulator and forces, and room for no more than this many particles.
    pub(crate) fn empty_like(&self, most: u32) -> Self {
        let empty = Self::build(&PoolSettings::new(most.clamp(1, self.capacity) as usize), self.simulator());
        let params = SimParams { is_steered: 0, ..self.params };
        Self { params, local_params: params.in_local_space(), physics: self.physics.clone(), ..empty }
    }

    /// The pool, and then its companion.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.companion.as_deref())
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
        let physics = physics.try_clamped()?;
        self.simulator().check_supports(&physics)?;
        self.companion.iter_mut().try_for_each(|pool| pool.set_physics(physics.clone()))?;
        self.change_params(|params| params.set_physics(&physics));
        self.physics = physics;
        Ok(())
    }

    /// The cells of its [walls](crate::Walls), as they are now. Give them to a [frame](crate::Frame::with_solids) too,
    /// and light has the same walls as particles.
    pub fn solids(&self) -> Option<&Solids> {
        self.physics.solids()
    }

    /// Closes or opens one [cell](Solids::cell_at) of its walls, as for a door or a broken block. What rested on the cell falls.
    pub fn set_solid(&mut self, cell: impl Into<[i32; 2]>, is_solid: bool) -> Result<()> {
        let cell = cell.into();
        self.companion.iter_mut().try_for_each(|pool| pool.set_solid(cell, is_solid))?;
        let solids = self.physics.walls.as_mut().and_then(|walls| walls.solids.as_mut());
        let solids = solids.ok_or_else(|| Error::invalid("walls", "must be set before a cell can change"))?;
        let before = solids.revision;
        solids.set(cell, is_solid)?;
        if solids.revision != before {
            self.change_params(|params| params.wall_changes = params.wall_changes.wrapping_add(1));
        }
        Ok(())
    }

    /// Replaces the attractors and vortices; call it every frame to move them.
    pub fn set_attractors(&mut self, attractors: &[Attractor]) -> Result<()> {
        self.companion.iter_mut().try_for_each(|pool| pool.set_attractors(attractors))?;
        let attractors = clamped_list(attractors, "attractors")?;
        self.change_params(|params| params.set_attractors(attractors));
        Ok(())
    }

    /// Deals the particles out among bands, such as those of a spectrum, and runs each one's time
    /// at its band's level: 0 freezes it. With no bands, all run at 1.
    pub fn set_bands(&mut self, levels: &[f32]) -> Result<()> {
        self.companion.iter_mut().try_for_each(|pool| pool.set_bands(levels))?;
        let levels = clamped_list(levels, "bands")?;
        self.change_params(|params| params.set_bands(levels));
        Ok(())
    }

    /// Removes every particle, running effect and unread event, and every burst that waits out its delay or repeats, and gives their
    /// memory back. Memory on a device is freed by the next `View::prepare`, unless the pool has played again by then.
    pub fn clear(&mut self) {
        match &mut self.backing {
            Backing::Cpu(cpu) => cpu.clear(),
            Backing::Gpu(commands) => {
                let list = &mut *commands.lock();
                *list = CommandList::emptying(list.settled);
                commands.counts.live.store(0, Relaxed);
            }
        }
        self.companion.iter_mut().for_each(|pool| pool.clear());
        (self.delayed, self.due, self.running) = Default::default();
        self.events.drain_into(&mut self.sorted_events);
        self.sorted_events.clear();
        self.kinds.expire();
        self.liveness.end();
        self.touch();
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.parts().map(Self::own_len).sum()
    }

    /// Without those of its companion.
    pub(crate) fn own_len(&self) -> usize {
        match &self.backing {
            Backing::Cpu(_) if self.running.orders & order::KILL != 0 => self.states().count(),
            Backing::Cpu(cpu) => cpu.len(),
            Backing::Gpu(commands) => commands.counts.live.load(Relaxed) as usize,
        }
    }

    /// Whether no particle is alive. A compute pool says so only once all its lives have run out.
    pub fn is_empty(&self) -> bool {
        self.parts().all(|part| match &part.backing {
            Backing::Cpu(_) => part.own_len() == 0,
            Backing::Gpu(_) => part.living().next().is_none(),
        })
    }

    /// The most particles that can be alive at once. A compute pool has as much room again on the CPU, for strokes, lamps
    /// and bursts that shake.
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// How many particles have been asked for and not made, since the pool was.
    pub fn dropped(&self) -> u64 {
        DropCause::ALL.iter().map(|&cause| self.dropped_by(cause)).fold(0, u64::saturating_add)
    }

    /// How many of the [dropped](Self::dropped) particles had this cause.
    ///
    /// ```
    /// use emberlight::{Burst, DropCause, Pool};
    ///
    /// let mut pool = Pool::default();
    /// pool.play(&[Burst::new(2000)], [0.0, 0.0]);
    /// assert_eq!(pool.dropped_by(DropCause::Capacity), 500);
    /// ```
    pub fn dropped_by(&self, cause: DropCause) -> u64 {
        let of_companion = self.companion.as_ref().map_or(0, |pool| pool.dropped_by(cause));
        self.drops.get(cause).saturating_add(of_companion).saturating_add(match &self.backing {
            Backing::Cpu(cpu) => cpu.drops.get(cause),
            Backing::Gpu(commands) => {
                commands.counts.dropped.get(cause as usize).map_or(0, |it| it.load(Relaxed))
            }
        })
    }

    /// How many ticks have been left out, since the pool was made, because there was too much to catch up on.
    /// Those of a long step or of an unseen compute pool only age the particles, and those of a prewarm spawn none.
    pub fn skipped_ticks(&self) -> f64 {
        self.parts().map(|part| part.skipped).fold(0.0, f64::max)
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
        self.living_kinds().map(|kind| &self.kinds.bursts[kind])
    }

    pub(crate) fn living_kinds(&self) -> impl Iterator<Item = usize> {
        self.kinds.living(self.clock)
    }

    /// Whether the particles of any living burst have this of [`has`](super::burst_params::has).
    pub(crate) fn any_has(&self, flag: u32) -> bool {
        self.living_kinds().any(|kind| self.kinds.params[kind].has(flag))
    }

    /// Whether any of its billboards may have come from a sub-emitter.
    pub(crate) fn has_billboard_children(&self) -> bool {
        self.living_kinds()
            .any(|kind| self.kinds.are_children[kind] && self.kinds.bursts[kind].is_billboard())
    }

    /// The ticks that it has been stepped by.
    pub(crate) fn elapsed(&self) -> f64 {
        self.time.now
    }

    /// The empty interval at the present.
    pub(crate) fn interval(&self) -> Interval {
        self.time.interval()
    }

    /// The date that a particle would get if it were born now.
    pub(crate) fn date(&self) -> u32 {
        date_of(&self.time.interval(), 0.0)
    }

    /// Notes whether the pool must be stepped for bursts with physics of their own.
    pub(super) fn set_steered(&mut self, is_steered: bool) {
        if self.params.is_steered != u32::from(is_steered) {
            self.change_params(|params| params.is_steered = is_steered.into());
        }
    }

    /// The most particles that one of the living can become.
    pub(crate) fn largest_family(&self) -> f64 {
        self.kinds.largest_family(self.clock)
    }

    /// The reading that a renderer writes to the commands once it has taken them.
    pub(crate) fn clock(&self) -> f64 {
        self.clock.now
    }

    /// Whether a play is waiting out its delay.
    #[cfg(feature = "scene")]
    pub(crate) fn has_delayed(&self) -> bool {
        self.parts().any(|part| !part.delayed.is_empty())
    }

    /// Notes that the particles may have changed.
    pub(super) fn touch(&mut self) {
        self.revision = Revision::next();
    }

    pub(super) fn change_params(&mut self, change: impl FnOnce(&mut SimParams)) {
        change(&mut self.params);
        self.params.longest_step = longest_step(&self.params, self.capacity);
        self.local_params = self.params.in_local_space();
    }
}

pub(super) fn inspect(state: &State, kinds: &Kinds, params: &SimParams) -> Particle {
    let burst = &kinds.params[state.kind()];
    Particle::new(
        state,
        params.log_drag_on(burst),
        params.acceleration_on(burst, state),
        burst.pace_of(state),
    )
}

/// The items for a row of [`PoolSettings`] that is a list, each clamped, or an error if one is nonsense.
fn clamped_list<T: Field + Copy>(items: &[T], name: &str) -> Result<impl Iterator<Item = T>> {
    let row = PoolSettings::parameter(name)?;
    let clamped = move |item: &T| {
        let mut item = *item;
        item.clamp_to(row.limits).then_some(item)
    };
    if items.len() > row.limits.max_items || !items.iter().all(|item| clamped(item).is_some()) {
        check_list(items, row.name, row.limits)?;
    }
    Ok(items.iter().filter_map(clamped))
}

pub(super) fn cpu_only(what: &str) -> Error {
    Error::Unsupported(format!("{what} needs a pool on the CPU simulator, and this one is on the GPU"))
}
