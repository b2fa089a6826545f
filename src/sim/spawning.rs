//! How a pool hands a spawn to its simulator.

use super::drops::DropCause;
use super::handle::slot_of;
use super::kinds::Kind;
use super::pool::{Backing, Pool};
use super::series::Series;
use super::spawn::Spawn;
use super::work::max_expired;
use crate::effect::{Burst, Play};

impl Pool {
    /// Spawns all the plays of a series. The kind that it returns spares the next call a search.
    pub(super) fn spawn_series(&mut self, burst: &Burst, due: &Series, known: Option<Kind>) -> Option<Kind> {
        if due.plays == 0 {
            return known;
        }
        let spawn = due.spawn(burst);
        self.spawn(burst, known, spawn, &due.play, due.plays.saturating_mul(spawn.count.into()))
    }

    pub(super) fn kind_of(&mut self, burst: &Burst, is_held: bool) -> Result<Kind, DropCause> {
        self.kinds.number(burst, is_held, self.clock).or_else(|cause| {
            let (DropCause::Kinds, Backing::Cpu(cpu)) = (cause, &self.backing) else { return Err(cause) };
            self.kinds.expire_extinct(|kind| cpu.has_any(kind));
            self.kinds.number(burst, is_held, self.clock)
        })
    }

    pub(super) fn spawn(
        &mut self,
        burst: &Burst,
        known: Option<Kind>,
        spawn: Spawn,
        play: &Play,
        wanted: u64,
    ) -> Option<Kind> {
        let is_held = spawn.effect_id != 0;
        let is_oval = burst.is_ring() && play.stretch() != [1.0; 2];
        let kind = match known {
            _ if is_oval => self.kind_of(&burst.stretched(play.stretch()), is_held),
            Some(kind) if self.kinds.renew(kind, self.clock) => Ok(kind),
            _ => self.kind_of(burst, is_held),
        };
        let kind = kind.inspect_err(|&cause| self.drops.add(cause, wanted)).ok()?;
        // No simulator would try more than these.
        let total = wanted.min((self.capacity + max_expired(self.capacity)).into());
        let spawn = Spawn { kind: kind.row, total: total as u32, ..spawn };
        if self.running.has_remains && self.population() + total as f64 > self.capacity.into() {
            self.remove_remains();
        }
        let cause = self.simulate_spawn(burst, spawn, play);
        if is_held && total > 0 {
            self.note_held(burst, kind, &spawn);
        }
        self.budget.work += total as f64;
        self.drops.add(cause, wanted - total);
        self.liveness.renew();
        self.touch();
        (!is_oval).then_some(kind)
    }

    /// Gives back the room of killed effects now, and not in the next step.
    fn remove_remains(&mut self) {
        self.running.has_remains = false;
        match self.for_step(self.time.interval(), self.running.orders) {
            (Backing::Cpu(cpu), step, ..) => cpu.direct(&step),
            (Backing::Gpu(commands), step, _, running) => {
                commands.lock().show(step.params, step.interval, running.pending())
            }
        }
    }

    /// Returns the cause for which any further particle would be dropped.
    fn simulate_spawn(&mut self, burst: &Burst, spawn: Spawn, play: &Play) -> DropCause {
        let capacity = self.capacity as usize;
        match self.for_step(self.time.interval(), 0) {
            (Backing::Cpu(cpu), step, ..) => {
                cpu.spawn(&spawn, play.to, &step);
                if cpu.len() < capacity { DropCause::Work } else { DropCause::Capacity }
            }
            (Backing::Gpu(commands), step, ..) => {
                let (mut list, age) = (commands.lock(), spawn.age * step.params.ageing);
                let is_queued = list.spawn(spawn, step.params, step.interval);
                if is_queued && spawn.effect_id != 0 && age >= burst.life.min && burst.family().is_local {
                    // One that is dead at its spawn looks for its effect, of which the step before may have known nothing.
                    list.direct(step.directives[slot_of(spawn.effect_id)]);
                }
                drop(list);
                self.drops.add(DropCause::Queue, if is_queued { 0 } else { spawn.total.into() });
                // The device will refuse the last of them for the same cause.
                if age >= burst.life.max { DropCause::Work } else { DropCause::Capacity }
            }
        }
    }

    /// Tells a running effect what it has spawned.
    fn note_held(&mut self, burst: &Burst, kind: Kind, spawn: &Spawn) {
        let slot = slot_of(spawn.effect_id);
        let ageing = self.running.directives[slot].time_scale * self.params.slowest_ageing();
        let span = burst.span() - spawn.play_of(spawn.total - 1).1 * ageing;
        if span > 0.0 {
            self.running.slots[slot].note(kind, span.into());
        }
    }
}
