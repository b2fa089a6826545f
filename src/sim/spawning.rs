//! How a pool hands a spawn to its simulator.

use super::burst_params::has;
use super::cpu::Step;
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
        let is_held = spawn.holder != 0;
        let is_oval = burst.is_ring() && play.stretch != [1.0; 2];
        let kind = match known {
            _ if is_oval => self.kind_of(&burst.stretched(play.stretch), is_held),
            Some(kind) if self.kinds.renew(kind, self.clock) => Ok(kind),
            _ => self.kind_of(burst, is_held),
        };
        let kind = kind.inspect_err(|&cause| self.drops.add(cause, wanted)).ok()?;
        // No simulator would try more than these.
        let total = wanted.min((self.capacity + max_expired(self.capacity)).into());
        let spawn = Spawn { kind: kind.row, total: total as u32, ..spawn };
        let cause = self.simulate_spawn(burst, spawn, play);
        if is_held && total > 0 {
            self.note_held(burst, kind, &spawn);
        }
        self.budget.work += total as f64;
        self.drops.add(cause, wanted - total);
        self.lease.renew();
        self.touch();
        (!is_oval).then_some(kind)
    }

    /// Returns the cause for which any further particle would be dropped.
    fn simulate_spawn(&mut self, burst: &Burst, spawn: Spawn, play: &Play) -> DropCause {
        let (interval, directives) = (self.time.interval(), &self.running.directives);
        match &mut self.backing {
            Backing::Cpu(cpu) => {
                let (params, physics, burst_params) = (&self.params, &self.physics, &self.kinds.params);
                let step = Step {
                    params,
                    local_params: &self.local_params,
                    physics,
                    burst_params,
                    interval,
                    directives,
                    orders: 0,
                    events: &self.events,
                };
                cpu.spawn(&spawn, play.to, &step);
                if cpu.len() < self.capacity as usize { DropCause::Work } else { DropCause::Capacity }
            }
            Backing::Gpu(commands) => {
                let (mut list, age) = (commands.lock(), spawn.age * self.params.ageing);
                let params = &self.kinds.params[spawn.kind as usize];
                if !list.spawn(spawn, &self.params, interval) {
                    self.drops.add(DropCause::Queue, spawn.total.into());
                } else if params.has(has::HOLDER)
                    && params.death_matters()
                    && burst.family().is_local
                    && age >= burst.life.min
                {
                    // One that is dead at its spawn looks for its effect, of which the step before may have known nothing.
                    list.direct(directives[slot_of(spawn.holder)]);
                }
                // The device will refuse the last of them for the same cause.
                if age >= burst.life.max { DropCause::Work } else { DropCause::Capacity }
            }
        }
    }

    /// Tells a running effect what it has spawned.
    fn note_held(&mut self, burst: &Burst, kind: Kind, spawn: &Spawn) {
        let slot = slot_of(spawn.holder);
        let (running, time_scale) = (&mut self.running.slots[slot], self.running.directives[slot].time_scale);
        let youngest = spawn.play_of(spawn.total - 1).1 * time_scale * self.params.slowest_ageing();
        running.remaining = running.remaining.max(f64::from(burst.span() - youngest));
        if !running.kinds.contains(&kind) {
            running.kinds.retain(|known| known.row != kind.row);
            running.kinds.push(kind);
        }
    }
}
