//! Moves one particle under every force and collider. Mirrored by `shaders/sim/step.wgsl`.

use glam::Vec2;

use super::forces::field;
use super::walls::{Colliders, Hit};
use crate::effect::Physics;
use crate::error::LARGEST;
use crate::sim::integrator::{Integrator, lead};
use crate::sim::params::contact;
use crate::sim::random::{draw, unit};
use crate::sim::state::{TICK, aged};
use crate::sim::{BurstParams, SimParams, State};

/// Substeps are a tick long at most, until a step needs more than this many.
pub(crate) const MAX_SUBSTEPS: f32 = 256.0;
/// A step this little over whole ticks takes no further substep.
pub(crate) const SUBSTEP_SLACK: f32 = 1e-3;
/// Past this many bounces in a substep, a particle waits for the next.
pub(crate) const MAX_BOUNCES: u32 = 4;

/// Everything that a step reads.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Step<'a> {
    pub params: &'a SimParams,
    pub physics: &'a Physics,
    pub burst_params: &'a [BurstParams],
    pub ticks: f32,
    /// What the step adds to an age.
    pub ageing: u32,
}

impl<'a> Step<'a> {
    pub fn new(
        params: &'a SimParams,
        physics: &'a Physics,
        burst_params: &'a [BurstParams],
        ticks: f32,
        ageing: u32,
    ) -> Self {
        Self { params, physics, burst_params, ticks, ageing }
    }

    pub(super) fn colliders(&self) -> Colliders<'a> {
        Colliders { params: self.params, solids: self.physics.solids() }
    }
}

/// Moves particles of one kind, and remembers the last closed form, which the next mostly shares.
pub(super) struct Stepper<'a> {
    step: Step<'a>,
    log_drag: f32,
    acceleration: Vec2,
    cached: (f32, Integrator),
}

impl<'a> Stepper<'a> {
    pub fn new(step: &Step<'a>, kind: usize) -> Self {
        let (log_drag, acceleration) = step.params.on(&step.burst_params[kind]);
        Self {
            step: *step,
            log_drag,
            acceleration,
            cached: (0.0, Integrator { loss: 0.0, reach: 0.0, fall: 0.0 }),
        }
    }

    /// Takes a particle through the step, with its own time running at `scale`.
    pub fn step(&mut self, state: &mut State, scale: f32) {
        let scale = scale * self.step.params.band(state);
        let ageing =
            if scale == 1.0 { self.step.ageing } else { (self.step.ageing as f32 * scale + 0.5) as u32 };
        self.advance(state, self.step.ticks * scale, ageing);
    }

    /// Takes a new particle through the ticks since its spawn.
    pub fn catch_up(&mut self, state: &mut State, ticks: f32) {
        let ticks = ticks * self.step.params.band(state);
        self.advance(state, ticks, (ticks * self.step.params.ageing * TICK + 0.5) as u32);
    }

    fn advance(&mut self, state: &mut State, ticks: f32, ageing: u32) {
        if ticks <= 0.0 {
            return;
        }
        let params = self.step.params;
        state.age = aged(state.age, ageing);
        let substeps = if params.needs_substeps() {
            (ticks - SUBSTEP_SLACK).ceil().clamp(1.0, MAX_SUBSTEPS)
        } else {
            1.0
        };
        for done in 1..=substeps as u32 {
            let span = ticks / substeps;
            if let Some(unspent) = self.substep(state, span) {
                let since = (unspent + span * (substeps - done as f32)) * params.ageing * TICK;
                state.life = state.life.min(state.age.saturating_sub(since as u32).max(1));
                return;
            }
        }
        // Keeps runaway forces finite: a shader's arithmetic on anything else is undefined.
        let limit = Vec2::splat(LARGEST);
        state.position = state.position.max(-limit).min(limit);
        state.velocity = state.velocity.max(-limit).min(limit);
    }

    /// Returns the ticks left unspent if a wall kills the particle.
    fn substep(&mut self, state: &mut State, span: f32) -> Option<f32> {
        let (params, colliders) = (self.step.params, self.step.colliders());
        if params.bounds == contact::BOUNCE {
            bring_inside(state, params);
        }
        // Sampled half a tick beyond the middle, as a velocity is that of the tick ahead.
        let sample = state.position + state.velocity * (0.5 * span + 0.5);
        let push = self.acceleration + field(params, sample);
        let mut left = span;
        for _ in 0..MAX_BOUNCES {
            let (position, velocity) = (state.position, state.velocity);
            let rests = |axis: usize| {
                velocity[axis] == 0.0 && push[axis] != 0.0 && colliders.supports(position, axis, push[axis])
            };
            let push = Vec2::select([rests(0), rests(1)].into(), Vec2::ZERO, push);
            let integrator = self.integrator(left);
            let path = integrator.displacement(velocity, push);
            let Some(hit) = colliders.first_hit(position, path) else {
                state.position += path;
                state.velocity = integrator.velocity(velocity, push);
                state.since_bounce += left;
                leave_bounds(state, params, path / left);
                break;
            };
            let until = self.time_of(&hit, velocity, push, path, left);
            let integrator = Integrator::new(self.log_drag, until);
            // Along the wall, the curve has strayed from its chord.
            let stray =
                (integrator.displacement(velocity, push) - path * hit.share) * Vec2::AXES[1 - hit.axis];
            let clear = colliders.first_hit(hit.point, stray).is_none();
            state.position = if clear { hit.point + stray } else { hit.point };
            state.velocity = integrator.velocity(velocity, push);
            state.since_bounce = 0.0;
            left -= until;
            if hit.kills {
                state.velocity[hit.axis] = 0.0;
                return Some(left);
            }
            self.bounce(state, &hit, push[hit.axis], path[hit.axis]);
            if left <= 0.0 {
                break;
            }
        }
        None
    }

    fn integrator(&mut self, ticks: f32) -> Integrator {
        if self.cached.0 != ticks {
            self.cached = (ticks, Integrator::new(self.log_drag, ticks));
        }
        self.cached.1
    }

    /// When the curved path reaches a hit found on its chord: a parabola through both ends and the middle.
    fn time_of(&self, hit: &Hit, velocity: Vec2, push: Vec2, path: Vec2, span: f32) -> f32 {
        let middle = Integrator::new(self.log_drag, span / 2.0).displacement(velocity, push)[hit.axis]
            / path[hit.axis];
        let (slope, bend) = (4.0 * middle - 1.0, 2.0 - 4.0 * middle);
        let root = (slope * slope + 4.0 * bend * hit.share).max(0.0).sqrt();
        let share =
            if slope > 0.0 { 2.0 * hit.share / (slope + root) } else { (root - slope) / (2.0 * bend) };
        span * share.clamp(0.0, 1.0)
    }

    fn bounce(&self, state: &mut State, hit: &Hit, push: f32, inward: f32) {
        // The tangent is reflected, not the velocity, which would gain energy at every bounce.
        let lead = push * lead(self.log_drag);
        let speed = (state.velocity[hit.axis] - lead).abs() * hit.bounce.x;
        let settles = push * inward > 0.0 && speed < push.abs();
        state.velocity[hit.axis] = if settles { 0.0 } else { lead - speed * inward.signum() };
        // Drawn from what the bounce cannot round differently, so that both simulators agree.
        let scatter = unit(draw(state.seed(), hit.axis as u32 * 2 + u32::from(inward > 0.0)));
        state.velocity[1 - hit.axis] += (2.0 * scatter - 1.0) * hit.bounce.y * speed;
    }
}

/// Puts a particle that is outside bouncing bounds on their edge.
fn bring_inside(state: &mut State, params: &SimParams) {
    let inside = state.position.clamp(params.bounds_min, params.bounds_max);
    if inside != state.position {
        (state.position, state.since_bounce) = (inside, 0.0);
    }
}

/// Wraps or removes a particle that has left bounds of those modes, moving at `speed` a tick.
fn leave_bounds(state: &mut State, params: &SimParams, speed: Vec2) {
    let (min, max) = (params.bounds_min, params.bounds_max);
    let position = &mut state.position;
    if params.bounds == contact::KILL && position.clamp(min, max) != *position {
        state.life = 0;
    }
    for axis in 0..2 {
        if params.bounds == contact::WRAP && !(min[axis]..max[axis]).contains(&position[axis]) {
            let span = max[axis] - min[axis];
            position[axis] -= ((position[axis] - min[axis]) / span).floor() * span;
            let entered = if speed[axis] > 0.0 { min[axis] } else { max[axis] };
            state.since_bounce =
                state.since_bounce.min((position[axis] - entered).abs() / speed[axis].abs().max(1e-9));
        }
    }
}
