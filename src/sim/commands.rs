//! A compute pool's command queue: steps and spawns wait here until a renderer runs them.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::params::SimParams;
use super::series::LONG_AGO;
use super::spawn::Spawn;
use crate::effect::Burst;

/// Past this many waiting commands, steps merge and emits are dropped.
const MAX_COMMANDS: usize = 4096;
/// This many waiting commands mean that no view is showing the pool.
const BACKLOG: usize = 16;
/// The most waiting spawns.
const MAX_SPAWNS: usize = 65_536;

/// A step, which may be empty, and then the spawns that followed it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Command {
    pub params: SimParams,
    pub ticks: f32,
    /// What the step adds to every age.
    pub ageing: u32,
    pub first_spawn: u32,
    pub spawn_count: u32,
    /// Particles in those spawns.
    pub particle_count: u32,
    /// What the step adds to the age of the slowest particles, in ticks.
    slowest_ageing: f32,
}

#[derive(Debug, Default)]
pub(crate) struct CommandList {
    /// Whether the pool is emptied before the first command.
    pub clear: bool,
    pub commands: Vec<Command>,
    pub spawns: Vec<Spawn>,
    /// The pool's slowest clock when a renderer last took the commands.
    pub settled: f64,
}

/// Counts that come back from the device.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub live: AtomicU32,
    pub dropped: AtomicU64,
}

#[derive(Debug, Default)]
pub(crate) struct CommandQueue {
    list: Mutex<CommandList>,
    /// A renderer holds this weakly, and frees the device's buffers when it is gone.
    pub counts: Arc<Counts>,
}

impl CommandQueue {
    pub fn lock(&self) -> MutexGuard<'_, CommandList> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `span` gives the longest that any particle and its descendants can last.
    pub(super) fn step(&self, params: &SimParams, ticks: f32, ageing: u32, span: impl FnOnce() -> f32) {
        let list = &mut *self.lock();
        if list.commands.len() >= BACKLOG {
            list.forget_older_than(span() + 1.0);
        }
        if let Some(last) = list.commands.get_mut(MAX_COMMANDS - 1) {
            last.ticks = (last.ticks + ticks).min(Burst::MAX_LIFE);
            last.ageing = last.ageing.saturating_add(ageing);
        } else {
            list.push(params, ticks, ageing);
        }
    }

    /// Queues as much of a spawn as a pool of this capacity could take, and returns how much.
    pub(super) fn spawn(&self, spawn: Spawn, params: &SimParams, capacity: u32) -> u32 {
        let list = &mut *self.lock();
        if list.spawns.len() == MAX_SPAWNS || list.commands.len() == MAX_COMMANDS {
            return 0;
        }
        // Many that were spawned long ago are dead already. A command of their own frees their slots at once.
        if spawn.age > LONG_AGO || list.commands.last().is_none_or(|command| command.params != *params) {
            list.push(params, 0.0, 0);
        }
        let Some(command) = list.commands.last_mut() else { return 0 };
        let total = spawn.total.min(capacity - command.particle_count);
        if total > 0 {
            list.spawns.push(Spawn { total, before: command.particle_count, ..spawn });
            command.spawn_count += 1;
            command.particle_count += total;
        }
        total
    }

    pub(super) fn clear(&self) {
        let list = &mut *self.lock();
        list.clear = true;
        list.commands.clear();
        list.spawns.clear();
        self.counts.live.store(0, Relaxed);
    }
}

impl CommandList {
    /// Copies another's work, in the memory that this one has.
    pub fn copy_from(&mut self, other: &Self) {
        self.clear = other.clear;
        self.commands.clone_from(&other.commands);
        self.spawns.clone_from(&other.spawns);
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
            self.commands.iter_mut().for_each(|command| command.first_spawn += earlier.spawns.len() as u32);
            self.commands.splice(..0, earlier.commands.drain(..));
            self.spawns.splice(..0, earlier.spawns.drain(..));
        }
    }

    /// Drops the commands whose particles would all be dead by now, as would those on the device.
    fn forget_older_than(&mut self, span: f32) {
        let mut since = 0.0;
        let Some(first_kept) = self.commands.iter().rposition(|command| {
            since += command.slowest_ageing;
            since > span
        }) else {
            return;
        };
        let spawns = self.commands[first_kept].first_spawn;
        self.commands.drain(..first_kept);
        self.spawns.drain(..spawns as usize);
        self.commands.iter_mut().for_each(|command| command.first_spawn -= spawns);
        self.clear = true;
    }

    fn push(&mut self, params: &SimParams, ticks: f32, ageing: u32) {
        let first_spawn = self.spawns.len() as u32;
        let slowest_ageing = ticks * params.ageing * params.slowest_band();
        self.commands.push(Command {
            params: *params,
            ticks,
            ageing,
            first_spawn,
            spawn_count: 0,
            particle_count: 0,
            slowest_ageing,
        });
    }
}
