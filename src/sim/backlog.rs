//! Keeps the queue of a compute pool short while no view shows it.
//!
//! Particles do not depend on how time is cut, so steps under the same physics can be merged, and spawns
//! that have run their course can be forgotten. Only past a limit is anything merged that makes a difference.

use super::commands::{Command, CommandList, scope};
use super::drops::MAX_SPAWNS;
use super::kinds::Kinds;
use super::work::{MAX_WORK, step_cost};
use crate::effect::Burst;

/// This many waiting commands mean that no view is showing the pool.
const BACKLOG: usize = 16;
/// Past this many, the oldest are merged whatever their physics, until half as many are left.
const MAX_BACKLOG: usize = 512;
/// A command with spawns grows to this many ticks, within which an `f32` holds their ages exactly.
const LONGEST_WITH_SPAWNS: f32 = 256.0;

/// What the pool knows of the particles that the commands act on.
pub(super) struct Outlook<'a> {
    pub kinds: &'a Kinds,
    /// The longest that any particle and its descendants can last.
    pub span: f32,
    /// The most particles that one can become.
    pub family: f64,
    /// The particles on the device.
    pub live: f64,
    pub capacity: f64,
}

impl CommandList {
    /// Whether it has grown enough to be worth shortening again.
    pub(super) fn is_backlog(&self) -> bool {
        self.commands.len() >= (2 * self.shortened).min(self.shortened + MAX_BACKLOG / 8).max(BACKLOG)
    }

    /// Returns the ticks that will now age particles without moving them.
    pub(super) fn shorten(&mut self, outlook: &Outlook<'_>) -> f64 {
        let population = |list: &Self| {
            let known = list.queued_particles as f64 + if list.clear { 0.0 } else { outlook.live };
            (known * outlook.family).min(outlook.capacity)
        };
        let work = |command: &Command| step_cost(&command.params, false, command.interval.ticks);
        let excess_work =
            |list: &Self| population(list) * list.commands.iter().map(work).sum::<f64>() - MAX_WORK;
        let is_long = |list: &Self| list.commands.len() > MAX_BACKLOG;

        // In a pool that may be full, each step decides which particles get room.
        let may_be_full = population(self) >= outlook.capacity;
        let mut skipped = 0.0;
        if !may_be_full || is_long(self) || self.spawns.len() > MAX_SPAWNS / 2 || excess_work(self) > 0.0 {
            self.forget_older_than(outlook.span + 1.0);
            self.forget_dead_spawns(outlook.kinds);
            self.merge(|earlier, later, _| earlier.params == later.params && fits(earlier, later));
        }
        if is_long(self) {
            self.merge(|earlier, later, count| count > MAX_BACKLOG / 2 && fits(earlier, later));
        }
        let (mut excess, was_long, population) = (excess_work(self), is_long(self), population(self));
        if excess > 0.0 || was_long {
            let moved = |list: &Self| {
                list.commands
                    .iter()
                    .map(|it| f64::from(it.interval.ticks.min(it.params.longest_step)))
                    .sum::<f64>()
            };
            skipped = moved(self);
            self.merge(|_, later, count| {
                let merges = excess > 0.0 || was_long && count > MAX_BACKLOG / 2;
                excess -= population * work(later);
                merges
            });
            skipped -= moved(self);
        }
        self.shortened = self.commands.len();
        skipped.max(0.0)
    }

    /// Drops the commands whose particles would all be dead by now, as would those on the device.
    fn forget_older_than(&mut self, span: f32) {
        let mut since = 0.0;
        let is_old_enough = |command: &Command| {
            since += slowest_ageing(command);
            since > span
        };
        if let Some(first_kept) = self.commands.iter().rposition(is_old_enough) {
            let spawns: usize =
                self.commands.drain(..first_kept).map(|command| command.spawn_count as usize).sum();
            self.spawns.drain(..spawns);
            self.clear = true;
        }
    }

    fn forget_dead_spawns(&mut self, kinds: &Kinds) {
        let (mut since, mut spawns) = (0.0, self.spawns.iter_mut().rev());
        for command in self.commands.iter_mut().rev() {
            let rate = command.params.slowest_ageing();
            for spawn in spawns.by_ref().take(command.spawn_count as usize) {
                let youngest = spawn.play_of(spawn.total - 1).1;
                if since + youngest * rate > kinds.bursts[spawn.kind as usize].span() + 1.0 {
                    spawn.total = 0;
                    command.spawn_count -= 1;
                }
            }
            since += slowest_ageing(command);
        }
        self.spawns.retain(|spawn| spawn.total > 0);
        self.queued_particles = self.spawns.iter().map(|spawn| u64::from(spawn.total)).sum();
    }

    /// Merges neighbours, oldest first. `wanted` is given the two, and how many commands there are.
    fn merge(&mut self, mut wanted: impl FnMut(&Command, &Command, usize) -> bool) {
        let (mut count, mut first_spawn) = (self.commands.len(), 0);
        self.commands.dedup_by(|later, earlier| {
            let own_spawns = first_spawn..first_spawn + earlier.spawn_count as usize;
            let same_particles =
                later.scope == if earlier.scope == scope::ALL { scope::ALL } else { scope::NEWCOMERS };
            if !same_particles || !wanted(earlier, later, count) {
                first_spawn = own_spawns.end;
                return false;
            }
            self.spawns[own_spawns].iter_mut().for_each(|spawn| spawn.age += later.interval.ticks);
            later.interval.ticks = (later.interval.ticks + earlier.interval.ticks).min(Burst::MAX_LIFE);
            later.interval.ageing = later.interval.ageing.saturating_add(earlier.interval.ageing);
            *earlier = Command {
                scope: earlier.scope,
                spawn_count: earlier.spawn_count + later.spawn_count,
                ..*later
            };
            count -= 1;
            true
        });
    }
}

/// Whether one step can move the particles through both.
fn fits(earlier: &Command, later: &Command) -> bool {
    let longest = later.params.longest_step;
    let longest = if earlier.spawn_count > 0 { longest.min(LONGEST_WITH_SPAWNS) } else { longest };
    earlier.interval.ticks + later.interval.ticks <= longest
}

/// The ticks of age that a command adds to the slowest of all the particles.
fn slowest_ageing(command: &Command) -> f32 {
    if command.scope == scope::ALL { command.interval.ticks * command.params.slowest_ageing() } else { 0.0 }
}
