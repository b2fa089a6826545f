//! A compute pool's command queue: steps and spawns wait here until a renderer runs them.

use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use encase::ShaderType;

use super::directive::Directive;
use super::drops::{DropCause, MAX_COMMANDS, MAX_SPAWNS};
use super::grid::Interval;
use super::params::SimParams;
use super::spawn::Spawn;

/// Which particles a command's step moves.
pub(crate) mod scope {
    pub const ALL: u32 = 0;
    /// Those that there are now are set aside first.
    pub const SET_ASIDE: u32 = 1;
    /// Those spawned since the others were set aside.
    pub const NEWCOMERS: u32 = 2;
}

/// A step, which may be empty, and then the spawns that followed it. Mirrored by `shaders/sim/params.wgsl`.
#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(crate) struct Command {
    pub params: SimParams,
    #[shader(align(16))]
    pub interval: Interval,
    /// One of [`scope`].
    pub scope: u32,
    pub spawn_count: u32,
    pub directive_count: u32,
    /// Those of its directives that are carried out before the step.
    pub orders: u32,

    // The renderer fills in the rest.
    pub first_directive: u32,
    pub first_spawn: u32,
    /// The particles in its spawns.
    pub particle_count: u32,
    /// 1 if it takes up the spawns of the command before, from where that one ran out of room.
    pub is_surplus: u32,
    pub capacity: u32,
    pub max_expired: u32,
    /// The most threads that share the children of one parent.
    pub threads_per_parent: u32,
}

impl Command {
    pub fn has_step(&self) -> bool {
        self.interval.ticks > 0.0 || self.interval.ageing > 0
    }
}

/// The renderer whose device holds a pool's particles.
pub(crate) trait Owner: std::fmt::Debug + Send + Sync {
    /// False once its device is lost.
    fn is_alive(&self) -> bool;
}

#[derive(Debug, Default)]
pub(crate) struct CommandList {
    /// Whether the pool is emptied before the first command.
    pub clear: bool,
    pub commands: Vec<Command>,
    /// Those of each command in turn.
    pub spawns: Vec<Spawn>,
    /// The same, and those of one command in the order of their slots.
    pub directives: Vec<Directive>,
    /// The pool's slowest clock when a renderer last took the commands.
    pub settled: f64,
    pub owner: Option<Weak<dyn Owner>>,
    /// The particles in the spawns.
    pub(super) queued_particles: u64,
    /// How many commands were left when the backlog was last shortened.
    pub(super) shortened: usize,
}

/// Counts that come back from the device.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub live: AtomicU32,
    pub dropped: [AtomicU64; DropCause::ON_DEVICE],
}

#[derive(Debug, Default)]
pub(crate) struct CommandQueue {
    list: Mutex<CommandList>,
    pub counts: Arc<Counts>,
}

impl CommandQueue {
    pub fn lock(&self) -> MutexGuard<'_, CommandList> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl CommandList {
    /// One that holds no memory, and empties the pool.
    pub(super) fn emptying(settled: f64) -> Self {
        Self { clear: true, settled, ..Self::default() }
    }

    pub(super) fn step(
        &mut self,
        params: &SimParams,
        interval: Interval,
        only_newcomers: bool,
        orders: u32,
        directives: impl Iterator<Item = Directive>,
    ) {
        let (scope, before) =
            (if only_newcomers { scope::NEWCOMERS } else { scope::ALL }, self.directives.len());
        self.directives.extend(directives);
        let directive_count = (self.directives.len() - before) as u32;
        self.commands.push(Command {
            params: *params,
            interval,
            scope,
            directive_count,
            orders,
            ..Command::default()
        });
    }

    /// Adds a command that takes no time, for the changes that a game has made since the last step.
    pub fn show(&mut self, params: &SimParams, now: Interval, directives: impl Iterator<Item = Directive>) {
        let before = self.directives.len();
        self.directives.extend(directives);
        let added = &self.directives[before..];
        if let Some(orders) = added.iter().map(|it| it.orders).reduce(|a, b| a | b) {
            let directive_count = added.len() as u32;
            self.commands.push(Command {
                params: *params,
                interval: now,
                directive_count,
                orders,
                ..Command::default()
            });
        }
    }

    /// Gives the last command this directive, for its spawns to look up. The orders of one that it replaces stay.
    pub(super) fn direct(&mut self, directive: Directive) {
        let Some(command) = self.commands.last_mut() else { return };
        let first = self.directives.len() - command.directive_count as usize;
        match self.directives[first..].binary_search_by_key(&directive.slot(), Directive::slot) {
            Ok(place) if self.directives[first + place].effect_id != directive.effect_id => {}
            Ok(place) => {
                let known = &mut self.directives[first + place];
                *known = Directive { orders: known.orders, ..directive };
            }
            Err(place) => {
                self.directives.insert(first + place, Directive { orders: 0, ..directive });
                command.directive_count += 1;
            }
        }
    }

    pub(super) fn set_aside(&mut self, params: &SimParams, now: Interval) {
        self.push(params, now, scope::SET_ASIDE);
    }

    /// Returns false if the queue is full.
    pub(super) fn spawn(&mut self, spawn: Spawn, params: &SimParams, now: Interval) -> bool {
        let fits_last = self.commands.last().is_some_and(|command| command.params == *params);
        if self.spawns.len() >= MAX_SPAWNS || !fits_last && self.commands.len() >= MAX_COMMANDS {
            return false;
        }
        if !fits_last {
            self.push(params, now, scope::ALL);
        }
        if let Some(command) = self.commands.last_mut().filter(|_| spawn.total > 0) {
            command.spawn_count += 1;
            self.spawns.push(spawn);
            self.queued_particles += u64::from(spawn.total);
        }
        true
    }

    /// Forgets the commands, which have been taken or no longer matter.
    pub fn reset(&mut self) {
        self.commands.clear();
        self.spawns.clear();
        self.directives.clear();
        (self.queued_particles, self.shortened) = (0, 0);
    }

    /// Copies another's work, in the memory that this one has.
    pub fn copy_from(&mut self, other: &Self) {
        (self.clear, self.queued_particles) = (other.clear, other.queued_particles);
        self.commands.clone_from(&other.commands);
        self.spawns.clone_from(&other.spawns);
        self.directives.clone_from(&other.directives);
    }

    /// Moves work that was taken and never done ahead of this, unless the pool has been cleared since.
    pub fn requeue(&mut self, earlier: &mut Self) {
        if self.clear {
            return;
        }
        let fits = earlier.commands.len() + self.commands.len() <= MAX_COMMANDS
            && earlier.spawns.len() + self.spawns.len() <= MAX_SPAWNS;
        self.clear = earlier.clear;
        if fits {
            self.commands.splice(..0, earlier.commands.drain(..));
            self.spawns.splice(..0, earlier.spawns.drain(..));
            self.directives.splice(..0, earlier.directives.drain(..));
            self.queued_particles += earlier.queued_particles;
        }
    }

    fn push(&mut self, params: &SimParams, interval: Interval, scope: u32) {
        self.commands.push(Command { params: *params, interval, scope, ..Command::default() });
    }
}
