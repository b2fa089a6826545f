//! All the particles of a CPU pool: spawns, steps and deaths.

use super::batch::Batch;
use super::collide::Grid;
use super::step::{Step, Stepper};
use crate::sim::integrator::Integrator;
use crate::sim::{Spawn, State};

#[derive(Debug)]
pub(crate) struct CpuPool {
    /// One for each kind, so that drag and acceleration are constants of the vector kernel.
    batches: Vec<Batch>,
    len: usize,
    /// Those that are dead as they are spawned hold their slots until the call ends, which bounds its work.
    expired: usize,
    capacity: usize,
    dropped: u64,
    /// The dead whose sub-emitters are still to be played.
    parents: Vec<State>,
    grid: Grid,
}

impl CpuPool {
    pub(in crate::sim) fn new(capacity: u32) -> Self {
        let capacity = capacity as usize;
        Self {
            batches: Vec::new(),
            len: 0,
            expired: 0,
            capacity,
            dropped: 0,
            parents: Vec::new(),
            grid: Grid::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn has_any(&self, kind: usize) -> bool {
        self.batches.get(kind).is_some_and(|batch| batch.len() > 0)
    }

    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        self.batches.iter().flat_map(Batch::states)
    }

    pub(in crate::sim) fn clear(&mut self) {
        self.batches.iter_mut().for_each(Batch::clear);
        self.len = 0;
    }

    pub(in crate::sim) fn spawn(&mut self, spawn: &Spawn, step: &Step<'_>) {
        self.spawn_particles(spawn, step);
        self.run_sub_emitters(step);
    }

    pub(in crate::sim) fn step(&mut self, step: &Step<'_>) {
        for (kind, batch) in self.batches.iter_mut().enumerate().filter(|(_, batch)| batch.len() > 0) {
            if step.params.is_ballistic() {
                let (log_drag, acceleration) = step.params.on(&step.burst_params[kind]);
                let integrator = Integrator::new(log_drag, step.ticks);
                batch.integrate(integrator, acceleration, step.ticks, step.ageing);
            } else {
                batch.lanes().for_each_chunk(&|lanes| {
                    let mut stepper = Stepper::new(step, kind);
                    lanes.update(|state| stepper.step(state, 1.0));
                });
            }
        }
        self.finish_step(step);
    }

    pub(in crate::sim) fn step_each(&mut self, step: &Step<'_>, mut time_scale: impl FnMut(&State) -> f32) {
        for (kind, batch) in self.batches.iter_mut().enumerate() {
            let mut stepper = Stepper::new(step, kind);
            batch.lanes().update(|state| {
                let scale = time_scale(state);
                stepper.step(state, scale);
            });
        }
        self.finish_step(step);
    }

    fn finish_step(&mut self, step: &Step<'_>) {
        for (batch, burst) in
            self.batches.iter_mut().zip(step.burst_params).filter(|(batch, _)| batch.len() > 0)
        {
            batch.compact(|batch, i| {
                self.len -= 1;
                if burst.child_count > 0 {
                    self.parents.push(batch.state(i));
                }
            });
        }
        self.run_sub_emitters(step);
        if let Some(collisions) = &step.physics.collisions {
            self.grid.collide(&mut self.batches, collisions, step.colliders());
        }
    }

    fn spawn_particles(&mut self, spawn: &Spawn, step: &Step<'_>) {
        let kind = spawn.kind as usize;
        if self.batches.len() <= kind {
            self.batches.resize_with(kind + 1, Batch::default);
        }
        let (burst, mut stepper) = (&step.burst_params[kind], Stepper::new(step, kind));
        let total = spawn.total.min((self.capacity - self.len - self.expired) as u32);
        self.dropped += u64::from(spawn.total - total);
        for index in 0..total {
            let (mut state, age) = spawn.particle(index, burst, step.params);
            stepper.catch_up(&mut state, age);
            if state.is_alive() {
                self.batches[kind].push(state);
                self.len += 1;
            } else {
                self.expired += 1;
                self.parents.extend((burst.child_count > 0).then_some(state));
            }
        }
    }

    fn run_sub_emitters(&mut self, step: &Step<'_>) {
        while let Some(parent) = self.parents.pop() {
            if parent.life > 0 {
                for child in 0..step.burst_params[parent.kind()].children().len() {
                    self.spawn_particles(
                        &Spawn::sub_emitter(&parent, child, step.burst_params, step.params),
                        step,
                    );
                }
            }
        }
        self.expired = 0;
    }
}
