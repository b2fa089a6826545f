//! Collisions between particles, on each whole tick of the pool's clock.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::batch::Batch;
use super::buckets::Buckets;
use super::step::{Step, Stepper};
use super::sweep::{Body, MAX_NEIGHBOURS, Sweep, impulse, rounds};
use crate::effect::Collisions;
use crate::sim::burst_params::has;
use crate::sim::grid::SNAP;
use crate::sim::integrator::unsupported;
use crate::sim::random::{draw, unit};
use crate::sim::state::TICK;
use crate::sim::{Anchor, State};

/// Overlaps of less than this share of the radius can wait for the next tick.
const SHALLOW: f32 = 0.1;

/// How far the steps of one tick can leave an age short.
const AGE_ROUNDING: f32 = 2.0;

/// Scratch space, kept from step to step.
#[derive(Clone, Debug, Default)]
pub(super) struct Collider {
    /// In the batches' order.
    bodies: Vec<Body>,
    sweep: Sweep,
    entries: Vec<(IVec2, u32)>,
    buckets: Buckets,
    /// The bodies again, in the buckets' order.
    sorted: Vec<Body>,
}

impl Collider {
    /// Without `steady` time, a closure has scaled each particle's, so nothing is known of the last tick.
    pub fn collide(&mut self, batches: &mut [Batch], step: &Step<'_>, collisions: &Collisions, steady: bool) {
        // At one frame rate a particle born during the last tick is here by now, and at another it is not.
        let takes_part = |state: &State, anchor: &Anchor, stepper: &Stepper<'_>| {
            let a_tick = step.params.ageing * stepper.time_scale_of(state, anchor) * TICK;
            !stepper.burst.has(has::LOCAL_SPACE)
                && (!steady || state.age as f32 + AGE_ROUNDING >= a_tick * (1.0 - SNAP))
        };
        self.bodies.clear();
        for (kind, batch) in batches.iter().enumerate().filter(|(_, batch)| batch.len() > 0) {
            let stepper = Stepper::new(step, kind);
            let taking_part = batch.particles().filter(|(state, anchor)| takes_part(state, anchor, &stepper));
            self.bodies.extend(taking_part.map(|(state, anchor)| body_of(&state, &anchor, &stepper)));
        }
        if steady {
            self.sweep.run(&mut self.bodies, collisions);
        }
        for _ in 0..rounds(self.bodies.len()) {
            if self.part_overlaps(collisions) < SHALLOW * collisions.radius {
                break;
            }
        }

        let mut bodies = self.bodies.iter();
        for (kind, batch) in batches.iter_mut().enumerate().filter(|(_, batch)| batch.len() > 0) {
            let stepper = Stepper::new(step, kind);
            batch.lanes().update(|state, anchor| {
                if takes_part(state, anchor, &stepper)
                    && let Some(body) = bodies.next()
                {
                    take_on(state, anchor, body, &stepper);
                }
            });
        }
    }

    /// Pushes apart the pairs that overlap now, and bounces those of them that are closing. Returns the deepest overlap.
    fn part_overlaps(&mut self, collisions: &Collisions) -> f32 {
        let diameter = 2.0 * collisions.radius;
        let cells = self.bodies.iter().map(|body| (body.position / diameter).floor().as_ivec2());
        self.entries.clear();
        self.entries.extend(cells.zip(0..));
        self.buckets.fill(&self.entries, |body| self.bodies[body as usize].seed);
        let Buckets { members, starts, row } = &self.buckets;
        self.sorted.clear();
        self.sorted.extend(members.iter().map(|&member| self.bodies[member as usize]));

        let (count, mut deepest) = (self.buckets.count(), 0.0f32);
        for (i, &member) in members.iter().enumerate() {
            // Each pair is met once: later bodies in this cell and the next, then the three cells below.
            let bucket = self.buckets.bucket_of(self.entries[member as usize].0);
            let below = (bucket + row - 1) % count;
            for (first, start, cells) in [(bucket, i + 1, 2), (below, starts[below] as usize, 3)] {
                let wrapped = 0..starts[(first + cells).saturating_sub(count)] as usize;
                for j in
                    (start..starts[(first + cells).min(count)] as usize).chain(wrapped).take(MAX_NEIGHBOURS)
                {
                    if self.sorted[i].position.distance_squared(self.sorted[j].position) < diameter * diameter
                    {
                        deepest = deepest.max(part(&mut self.sorted, i, j, collisions));
                    }
                }
            }
        }
        for (&member, body) in members.iter().zip(&self.sorted) {
            self.bodies[member as usize] = *body;
        }
        deepest
    }
}

/// Returns how deep they overlapped.
fn part(bodies: &mut [Body], i: usize, j: usize, collisions: &Collisions) -> f32 {
    let Ok([a, b]) = bodies.get_disjoint_mut([i, j]) else { return 0.0 };
    let apart = b.position - a.position;
    // Two on the very same spot part in a direction of their own.
    let normal =
        apart.try_normalize().unwrap_or_else(|| Vec2::from_angle(TAU * unit(draw(i as u32, j as u32))));
    let impulse = impulse(a.velocity - b.velocity, normal, collisions);
    let overlap = 2.0 * collisions.radius - apart.length();
    let shift = normal * overlap / 2.0;
    (a.position, a.velocity, a.ticks) = (a.position - shift, a.velocity - impulse, 0.0);
    (b.position, b.velocity, b.ticks) = (b.position + shift, b.velocity + impulse, 0.0);
    overlap
}

fn tangent_of(state: &State, acceleration: Vec2, stepper: &Stepper<'_>) -> Vec2 {
    state.velocity - unsupported(state.velocity, acceleration) * stepper.drag.lead
}

fn time_scale_of(state: &State, anchor: &Anchor, stepper: &Stepper<'_>) -> f32 {
    stepper.time_scale_of(state, anchor) * stepper.burst.pace_of(state)
}

fn body_of(state: &State, anchor: &Anchor, stepper: &Stepper<'_>) -> Body {
    let (acceleration, band) =
        (stepper.acceleration_on(state, anchor), time_scale_of(state, anchor, stepper));
    let ticks = if band > 0.0 { (state.since_bounce / band).min(1.0) } else { 1.0 };
    let travel = -stepper.drag.look_back(ticks * band, state.velocity, acceleration) / ticks.max(1e-6);
    Body {
        position: state.position,
        velocity: tangent_of(state, acceleration, stepper),
        travel,
        ticks,
        seed: state.seed(),
    }
}

fn take_on(state: &mut State, anchor: &Anchor, body: &Body, stepper: &Stepper<'_>) {
    let acceleration = stepper.acceleration_on(state, anchor);
    if (body.position, body.velocity) == (state.position, tangent_of(state, acceleration, stepper))
        || stepper.colliders.is_stuck(state.position, state.velocity)
    {
        return;
    }
    let position = stepper.colliders.push_toward(state.position, body.position);
    // What one of a pair is lifted, the other is lowered. If a floor is in its way, its speed pays for the lift.
    let owed = 2.0 * acceleration.dot(body.position - position).max(0.0);
    let tangent = body.velocity.clamp_length_max((body.velocity.length_squared() - owed).max(0.0).sqrt());
    state.velocity = tangent + unsupported(tangent, acceleration) * stepper.drag.lead;
    (state.position, state.since_bounce) = (position, body.ticks * time_scale_of(state, anchor, stepper));
}
