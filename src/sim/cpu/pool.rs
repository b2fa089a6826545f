//! All the particles of a CPU pool: spawns, steps and deaths.

use glam::Vec2;

use super::batch::Batch;
use super::collide::Collider;
use super::step::{Step, Stepper};
use crate::sim::burst_params::has;
use crate::sim::directive::heeds;
use crate::sim::drops::{DropCause, Drops};
use crate::sim::events::EventRecord;
use crate::sim::spawn::Parent;
use crate::sim::work::max_expired;
use crate::sim::{Anchor, Spawn, State};

/// Batches may keep memory for this many particles beyond what the capacity allows them.
const SPARE_SLOTS: usize = 65_536;

#[derive(Clone, Debug, Default)]
pub(crate) struct CpuPool {
    /// One for each kind, so that drag and acceleration are constants of the vector kernel.
    batches: Vec<Batch>,
    /// The batches that wait while newcomers catch up. At other times, they are empty.
    aside: Vec<Batch>,
    len: usize,
    capacity: u32,
    /// The particles since the last step began that were dead as they were spawned.
    expired: u32,
    pub(in crate::sim) drops: Drops,
    /// The dead whose events and sub-emitters are still to come.
    parents: Vec<Parent>,
    collider: Collider,
}

impl CpuPool {
    pub(in crate::sim) fn new(capacity: u32) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn has_any(&self, kind: usize) -> bool {
        [&self.batches, &self.aside]
            .iter()
            .any(|batches| batches.get(kind).is_some_and(|batch| batch.len() > 0))
    }

    pub(in crate::sim) fn of_kind(&self, kind: usize) -> impl Iterator<Item = (State, Anchor)> {
        self.batches.get(kind).into_iter().flat_map(Batch::particles)
    }

    pub(in crate::sim) fn states_of_kind(&self, kind: usize) -> impl Iterator<Item = State> {
        self.batches.get(kind).into_iter().flat_map(Batch::states)
    }

    /// Removes every particle, and gives their memory back.
    pub(in crate::sim) fn clear(&mut self) {
        *self = Self { drops: self.drops, ..Self::new(self.capacity) };
    }

    /// Keeps the particles that there are now out of every step until [`Self::rejoin`].
    pub(in crate::sim) fn set_aside(&mut self) {
        std::mem::swap(&mut self.batches, &mut self.aside);
    }

    pub(in crate::sim) fn rejoin(&mut self) {
        std::mem::swap(&mut self.batches, &mut self.aside);
        for kind in 0..self.aside.len() {
            self.make_room(kind, self.aside[kind].len());
            let mut anchors = self.aside[kind].anchors().iter().copied();
            self.aside[kind].states().for_each(|state| self.batches[kind].push(state, anchors.next()));
            self.aside[kind].clear();
        }
        if self.aside.iter().map(Batch::reserved).sum::<usize>() > SPARE_SLOTS {
            self.aside.clear();
        }
    }

    /// `to` is that of the play.
    pub(in crate::sim) fn spawn(&mut self, spawn: &Spawn, to: Option<Vec2>, step: &Step<'_>) {
        self.spawn_particles(spawn, to, false, step);
        self.run_sub_emitters(step);
    }

    pub(in crate::sim) fn step(&mut self, step: &Step<'_>) {
        self.direct(step);
        let (params, interval) = (step.params, step.interval);
        for (kind, batch) in self.batches.iter_mut().enumerate().filter(|(_, batch)| batch.len() > 0) {
            let stepper = Stepper::new(step, kind);
            if !stepper.is_ballistic() {
                batch
                    .lanes()
                    .for_each_chunk(&|lanes| lanes.update(|state, anchor| stepper.step(state, anchor, 1.0)));
                self.len -= remove_dead(batch, &stepper, &mut self.parents);
                continue;
            }
            // The vector kernel takes everything to the end of the step, so parents go to their deaths apart.
            if stepper.burst.death_matters() {
                self.parents.extend(batch.dying(interval.ageing).map(|mut parent| {
                    stepper.step(&mut parent.state, &mut Anchor::default(), 1.0);
                    parent
                }));
            }
            let accelerations = [params.acceleration, stepper.burst.acceleration];
            batch.integrate(
                stepper.drag.over(interval.ticks),
                accelerations,
                interval.ticks,
                interval.ageing,
            );
            batch.compact(|_, _| self.len -= 1);
        }
        self.finish_step(step);
    }

    pub(in crate::sim) fn step_each(&mut self, step: &Step<'_>, mut time_scale: impl FnMut(&State) -> f32) {
        self.direct(step);
        for (kind, batch) in self.batches.iter_mut().enumerate().filter(|(_, batch)| batch.len() > 0) {
            let stepper = Stepper::new(step, kind);
            batch.lanes().update(|state, anchor| stepper.step(state, anchor, time_scale(state)));
            self.len -= remove_dead(batch, &stepper, &mut self.parents);
        }
        self.finish_step(step);
    }

    /// `steady` says that no closure has scaled the particles' time.
    pub(in crate::sim) fn collide(&mut self, step: &Step<'_>, steady: bool) {
        if let Some(collisions) = &step.physics.collisions {
            self.collider.collide(&mut self.batches, step, collisions, steady);
        }
    }

    /// Carries out the orders of running effects.
    pub(in crate::sim) fn direct(&mut self, step: &Step<'_>) {
        for ((batch, burst), params) in self.batches.iter_mut().zip(step.bursts).zip(step.burst_params) {
            if heeds(params, step.orders) {
                batch.rescale(&|state, anchor| {
                    step.directive_of(anchor.effect_id).apply(state, anchor, burst)
                });
                batch.compact(|_, _| self.len -= 1);
            }
        }
    }

    fn finish_step(&mut self, step: &Step<'_>) {
        self.expired = 0;
        self.run_sub_emitters(step);
    }

    fn spawn_particles(&mut self, spawn: &Spawn, to: Option<Vec2>, is_child: bool, step: &Step<'_>) {
        let kind = spawn.kind as usize;
        self.make_room(kind, spawn.total as usize);
        let stepper = Stepper::new(step, kind);
        let is_anchored = stepper.burst.has(has::ANCHOR);
        let effect = (spawn.effect_id != 0).then(|| step.directive_of(spawn.effect_id));
        for index in 0..spawn.total {
            if let Some(cause) = self.refusal() {
                return self.drops.add(cause, (spawn.total - index).into());
            }
            let ((mut state, shade), (origin, age)) =
                (spawn.particle(index, stepper.burst, step.params), spawn.play_of(index));
            state.position = stepper.colliders.birthplace(origin, state.position, is_child);
            let mut anchor = if is_anchored {
                Anchor { to, is_child, ..spawn.anchor(index, shade, &step.interval) }
            } else {
                Anchor::default()
            };
            effect.inspect(|effect| effect.adopt(&mut state, &mut anchor, &step.bursts[kind]));
            stepper.catch_up(&mut state, &mut anchor, age);
            if state.is_alive() {
                self.batches[kind].push(state, is_anchored.then_some(anchor));
                self.len += 1;
            } else {
                self.expired += 1;
                self.parents.extend(
                    stepper.burst.death_matters().then(|| Parent::new(state, is_anchored.then_some(&anchor))),
                );
            }
        }
    }

    /// Why no more can be spawned now.
    fn refusal(&self) -> Option<DropCause> {
        if self.len >= self.capacity as usize {
            Some(DropCause::Capacity)
        } else {
            (self.expired >= max_expired(self.capacity)).then_some(DropCause::Work)
        }
    }

    /// Before a batch grows, takes back what the others no longer use, so that memory follows the capacity.
    fn make_room(&mut self, kind: usize, wanted: usize) {
        if self.batches.len() <= kind {
            self.batches.resize_with(kind + 1, Batch::default);
        }
        let (capacity, batch) = (self.capacity as usize, &self.batches[kind]);
        let needed = batch.len() + wanted.min(capacity - self.len);
        if needed > batch.reserved()
            && needed + self.batches.iter().map(Batch::reserved).sum::<usize>() > 2 * capacity + SPARE_SLOTS
        {
            self.batches
                .iter_mut()
                .filter(|batch| batch.reserved() > 2 * batch.len())
                .for_each(Batch::shrink_to_fit);
        }
    }

    fn run_sub_emitters(&mut self, step: &Step<'_>) {
        while let Some(mut parent) = self.parents.pop() {
            let (burst, state) = (&step.burst_params[parent.state.kind()], &mut parent.state);
            if state.life == 0 {
                continue;
            }
            let effect = burst.has(has::EFFECT_ID).then(|| step.directive_of(parent.effect_id));
            if let Some(effect) = effect.filter(|_| burst.has(has::LOCAL_SPACE)) {
                // It has been carried to where its effect is at the end of the step.
                [state.position, state.velocity] =
                    effect.convey([state.position, state.velocity], 0.0, state.since_bounce);
            }
            if burst.has(has::DEATH_EVENTS) {
                let time_scale = step.params.band(state) * effect.map_or(1.0, |it| it.time_scale);
                let (velocity, time) = (
                    state.velocity * burst.pace_of(state) * time_scale,
                    step.interval.now - state.since_bounce,
                );
                step.events.push(EventRecord::new(
                    (burst.tag, effect.map_or(0, |_| parent.effect_id)),
                    state.position,
                    velocity,
                    Vec2::ZERO,
                    &step.interval,
                    time,
                ));
            }
            for child in 0..burst.children().len() {
                let spawn = Spawn::sub_emitter(&parent, child, step.burst_params);
                let local = effect.filter(|_| step.burst_params[spawn.kind as usize].has(has::LOCAL_SPACE));
                self.spawn_particles(
                    &local.map_or(spawn, |effect| spawn.made_local(effect)),
                    None,
                    true,
                    step,
                );
            }
        }
    }
}

/// Returns how many there were.
fn remove_dead(batch: &mut Batch, stepper: &Stepper<'_>, parents: &mut Vec<Parent>) -> usize {
    let before = batch.len();
    batch.compact(|batch, i| parents.extend(stepper.burst.death_matters().then(|| batch.parent(i))));
    before - batch.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::Burst;
    use crate::sim::{Backing, Pool, Simulator};

    fn reserved(pool: &Pool) -> usize {
        let Backing::Cpu(cpu) = &pool.backing else { unreachable!() };
        cpu.batches.iter().chain(&cpu.aside).map(Batch::reserved).sum()
    }

    #[test]
    fn memory_follows_the_capacity_and_clear_gives_it_back() {
        let mut pool = Pool::new(50_000, Simulator::Cpu).unwrap();
        for kind in 0..20 {
            pool.play(&[Burst::new(50_000).with_life(1.0, 1.0).with_angle(kind as f32)], [0.0; 2]);
            assert_eq!(pool.len(), 50_000);
            assert!(reserved(&pool) <= 4 * 50_000, "{}", reserved(&pool));
            pool.step(2.0);
        }
        pool.clear();
        assert_eq!(reserved(&pool), 0);
    }
}
