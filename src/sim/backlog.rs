//! Keeps the queue of a compute pool short while no view shows it.
//!
//! Particles do not depend on how time is cut, so steps under the same physics can be merged, and spawns
//! that have run their course can be forgotten. Only past a limit is anything merged that makes a difference.

use glam::Vec2;

use super::commands::{Command, CommandList, scope};
use super::directive::{Directive, order};
use super::drops::{MAX_DIRECTIVES, MAX_SPAWNS};
use super::handle::slot_of;
use super::kinds::Kinds;
use super::spawn::Spawn;
use super::state::tint_and_scale;
use super::work::{MAX_WORK, step_cost};
use crate::effect::Burst;

/// This many waiting commands mean that no view is showing the pool.
const BACKLOG: usize = 16;
/// Past this many, the oldest are merged whatever their physics, until half as many are left.
const MAX_BACKLOG: usize = 512;
/// A command with spawns grows to this many ticks, within which an `f32` holds their ages exactly.
const LONGEST_WITH_SPAWNS: f32 = 256.0;

/// What the pool knows of the particles that the commands act on.
pub(super) struct LifeBounds<'a> {
    pub kinds: &'a Kinds,
    /// The longest that any particle and its descendants can last.
    pub span: f32,
    /// The most particles that one can become.
    pub family: f64,
    /// Whether any of them has events to report.
    pub reports: bool,
    /// The particles on the device.
    pub live: f64,
    pub capacity: f64,
}

impl CommandList {
    /// Whether it has grown enough to be worth shortening again.
    pub(super) fn is_backlog(&self) -> bool {
        self.commands.len() >= (2 * self.shortened).min(self.shortened + MAX_BACKLOG / 8).max(BACKLOG)
            || self.directives.len() > MAX_DIRECTIVES
    }

    /// Returns the ticks that will now age particles without moving them.
    pub(super) fn shorten(&mut self, bounds: &LifeBounds<'_>) -> f64 {
        let population = |list: &Self| {
            let known = list.queued_particles as f64 + if list.clear { 0.0 } else { bounds.live };
            (known * bounds.family).min(bounds.capacity)
        };
        let work = |command: &Command| step_cost(&command.params, false, command.interval.ticks);
        let excess_work =
            |list: &Self| population(list) * list.commands.iter().map(work).sum::<f64>() - MAX_WORK;
        let is_long =
            |list: &Self| list.commands.len() > MAX_BACKLOG || list.directives.len() > MAX_DIRECTIVES;

        // In a pool that may be full, each step decides which particles get room.
        let may_be_full = population(self) >= bounds.capacity;
        let mut skipped = 0.0;
        if !may_be_full || is_long(self) || self.spawns.len() > MAX_SPAWNS / 2 || excess_work(self) > 0.0 {
            if !bounds.reports || self.spawns.len() > MAX_SPAWNS / 2 {
                self.forget_older_than(bounds.span + 1.0);
                self.forget_dead_spawns(bounds.kinds);
            }
            self.merge(|pair| pair.are_alike && fits(pair.earlier, pair.later));
        }
        let enough = (MAX_BACKLOG / 2).min(self.commands.len() / 2);
        if is_long(self) {
            self.merge(|pair| pair.count > enough && fits(pair.earlier, pair.later));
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
            self.merge(|pair| {
                let merges = excess > 0.0 || was_long && pair.count > enough;
                excess -= population * work(pair.later);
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
            let (mut spawns, mut directives) = (0, 0);
            for command in self.commands.drain(..first_kept) {
                spawns += command.spawn_count as usize;
                directives += command.directive_count as usize;
            }
            self.spawns.drain(..spawns);
            self.directives.drain(..directives);
            self.clear = true;
        }
    }

    fn forget_dead_spawns(&mut self, kinds: &Kinds) {
        let (mut since, mut spawns) = (0.0, self.spawns.iter_mut().rev());
        for command in self.commands.iter_mut().rev() {
            let rate = command.params.slowest_ageing() * command.params.time_scales.x;
            for spawn in spawns.by_ref().take(command.spawn_count as usize) {
                let youngest = spawn.play_of(spawn.total.saturating_sub(1)).1;
                if spawn.total == 0
                    || since + youngest * rate > kinds.bursts[spawn.kind as usize].span() + 1.0
                {
                    spawn.total = 0;
                    command.spawn_count -= 1;
                }
            }
            since += slowest_ageing(command);
        }
        self.spawns.retain(|spawn| spawn.total > 0);
        self.queued_particles = self.spawns.iter().map(|spawn| u64::from(spawn.total)).sum();
    }

    /// Merges the neighbours that are `wanted`, oldest first.
    fn merge(&mut self, mut wanted: impl FnMut(Pair<'_>) -> bool) {
        let (mut count, mut first_spawn) = (self.commands.len(), 0);
        // The directives of the commands that are kept, and those still to come.
        let all = std::mem::take(&mut self.directives);
        let (first, mut rest) =
            all.split_at(self.commands.first().map_or(0, |it| it.directive_count as usize));
        self.directives.extend(first);
        self.commands.dedup_by(|later, earlier| {
            let own_spawns = first_spawn..first_spawn + earlier.spawn_count as usize;
            let first_directive = self.directives.len() - earlier.directive_count as usize;
            let next;
            (next, rest) = rest.split_at(later.directive_count as usize);
            let same_particles =
                later.scope == if earlier.scope == scope::ALL { scope::ALL } else { scope::NEWCOMERS };
            let are_alike = earlier.params == later.params && self.directives[first_directive..] == *next;
            if !same_particles || !wanted(Pair { earlier, later, are_alike, count }) {
                first_spawn = own_spawns.end;
                self.directives.extend(next);
                return false;
            }
            for spawn in &mut self.spawns[own_spawns] {
                spawn.age += later.interval.ticks;
                obey(spawn, next);
            }
            let ticks = later.interval.ticks + earlier.interval.ticks;
            let joined =
                join(&self.directives[first_directive..], next, later.interval.ticks / ticks.max(1e-9));
            self.directives.splice(first_directive.., joined);
            later.interval.ticks = ticks.min(Burst::MAX_LIFE);
            later.interval.ageing = later.interval.ageing.saturating_add(earlier.interval.ageing);
            let [a, b] = [earlier.params.time_scales, later.params.time_scales];
            later.params.time_scales = Vec2::new(a.x.min(b.x), a.y.max(b.y));
            *earlier = Command {
                scope: earlier.scope,
                spawn_count: earlier.spawn_count + later.spawn_count,
                directive_count: (self.directives.len() - first_directive) as u32,
                orders: earlier.orders | later.orders,
                ..*later
            };
            count -= 1;
            true
        });
    }
}

/// Two commands in a row.
struct Pair<'a> {
    earlier: &'a Command,
    later: &'a Command,
    /// Whether they have the same physics and directives.
    are_alike: bool,
    /// How many commands there are.
    count: usize,
}

/// For a spawn that now comes after the orders that were meant for its particles.
fn obey(spawn: &mut Spawn, directives: &[Directive]) {
    let place = directives.binary_search_by_key(&slot_of(spawn.effect_id), Directive::slot).ok();
    let Some(own) = place.map(|place| &directives[place]).filter(|it| it.effect_id == spawn.effect_id) else {
        return;
    };
    if own.orders & order::KILL != 0 {
        spawn.total = 0;
    }
    if own.orders & order::TINT != 0 {
        spawn.tint_scale = tint_and_scale(own.tint_scale, spawn.tint_scale);
    }
}

/// The directives for two steps as one, of whose time the later has this share. Particles age as much as in the two.
fn join(earlier: &[Directive], later: &[Directive], share: f32) -> Vec<Directive> {
    let weighted = |list: &[Directive], share: f32| {
        Vec::from_iter(
            list.iter().map(|it| Directive { time_scale: 1.0 + (it.time_scale - 1.0) * share, ..*it }),
        )
    };
    let mut all = [weighted(later, share), weighted(earlier, 1.0 - share)].concat();
    all.sort_by_key(Directive::slot);
    all.dedup_by(|old, new| {
        if old.effect_id == new.effect_id {
            new.orders |= old.orders;
            new.time_scale = (new.time_scale + old.time_scale - 1.0).max(0.0);
        }
        old.slot() == new.slot()
    });
    all
}

/// Whether one step can move the particles through both.
fn fits(earlier: &Command, later: &Command) -> bool {
    let longest = later.params.longest_step;
    let longest = if earlier.spawn_count > 0 { longest.min(LONGEST_WITH_SPAWNS) } else { longest };
    earlier.interval.ticks + later.interval.ticks <= longest
}

/// The ticks of age that a command adds to the slowest of all the particles.
fn slowest_ageing(command: &Command) -> f32 {
    let rate = command.params.slowest_ageing() * command.params.time_scales.x;
    if command.scope == scope::ALL { command.interval.ticks * rate } else { 0.0 }
}
