//! Takes one particle through a step: flight, kicks and death, in their order. Mirrored by `shaders/sim/step.wgsl`.

use glam::{Vec2, Vec4};

use super::flight::Flight;
use super::forces::finest_level;
use super::walls::Colliders;
use crate::effect::Physics;
use crate::error::LARGEST;
use crate::sim::grid::{self, Interval, LEVELS};
use crate::sim::integrator::Drag;
use crate::sim::params::contact;
use crate::sim::state::{TICK, aged};
use crate::sim::{BurstParams, SimParams, State};

/// Everything that a step reads.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Step<'a> {
    pub params: &'a SimParams,
    pub physics: &'a Physics,
    pub burst_params: &'a [BurstParams],
    pub interval: Interval,
}

impl<'a> Step<'a> {
    pub(super) fn colliders(&self) -> Colliders<'a> {
        Colliders { params: self.params, solids: self.physics.solids() }
    }
}

/// Moves particles of one kind. One that dies is left as it was at its death.
pub(super) struct Stepper<'a> {
    step: &'a Step<'a>,
    colliders: Colliders<'a>,
    pub burst: &'a BurstParams,
    pub drag: Drag,
}

impl<'a> Stepper<'a> {
    pub fn new(step: &'a Step<'a>, kind: usize) -> Self {
        let burst = &step.burst_params[kind];
        Self { step, colliders: step.colliders(), burst, drag: Drag::new(step.params.log_drag_on(burst)) }
    }

    /// Takes a particle through the step, with its own time running at `time_scale`.
    pub fn step(&self, state: &mut State, time_scale: f32) {
        let Interval { ticks, ageing, now, rounding, .. } = self.step.interval;
        let time_scale = time_scale * self.step.params.band(state);
        let ageing = if time_scale == 1.0 { ageing } else { (ageing as f32 * time_scale + rounding) as u32 };
        self.advance(state, now - ticks, ticks, ageing, time_scale);
    }

    /// Takes a new particle through the ticks since its spawn.
    pub fn catch_up(&self, state: &mut State, ticks: f32) {
        let time_scale = self.step.params.band(state);
        let ageing = (ticks * time_scale * self.step.params.ageing * TICK + 0.5) as u32;
        self.advance(state, grid::snap(self.step.interval.now - ticks), ticks, ageing, time_scale);
    }

    /// `start` is the time `ticks` ago.
    fn advance(&self, state: &mut State, start: f32, ticks: f32, ageing: u32, time_scale: f32) {
        let (params, age) = (self.step.params, state.age);
        state.age = aged(age, ageing);
        let mut lived = ticks;
        if !state.is_alive() {
            let rate = (params.ageing * time_scale * TICK).max(1e-9);
            lived = lived.min(state.life.saturating_sub(age) as f32 / rate);
        }
        if lived > 0.0 && time_scale > 0.0 {
            let (colliders, interval, drag) = (self.colliders, &self.step.interval, self.drag);
            let acceleration = params.acceleration_on(self.burst, state);
            let flight = Flight { colliders, interval, drag, acceleration, time_scale };
            if params.needs_grid() {
                let end =
                    if lived < ticks { grid::snap(start + lived).min(interval.now) } else { interval.now };
                let older =
                    if params.ageing > 0.0 { age as f32 / TICK / params.ageing.max(1e-9) } else { LARGEST };
                lived = follow_grid(&flight, state, start, end, older).map_or(lived, |death| death - start);
            } else if params.is_ballistic() {
                let integrator = drag.over(lived * time_scale);
                state.position += integrator.displacement(state.velocity, acceleration);
                state.velocity = integrator.velocity(state.velocity, acceleration);
                state.since_bounce += lived * time_scale;
            } else {
                lived = flight.fly(state, 0.0, lived).unwrap_or(lived);
            }
            // Keeps runaway forces finite: a shader's arithmetic on anything else is undefined.
            let limit = Vec2::splat(LARGEST);
            state.position = state.position.max(-limit).min(limit);
            state.velocity = state.velocity.max(-limit).min(limit);
        }
        if !state.is_alive() {
            state.since_bounce = (ticks - lived).max(0.0);
        }
    }
}

/// Flies and kicks by turns. At `start` the particle has lived `older` ticks of its own. If a contact ends
/// its life, returns when.
fn follow_grid(flight: &Flight<'_>, state: &mut State, start: f32, end: f32, older: f32) -> Option<f32> {
    let params = flight.colliders.params;
    let mut time = start.max(flight.interval.now - params.longest_step);
    while time < end {
        let level = if params.attractor_count > 0 { level_ahead(flight, state, time) } else { 1.0 };
        let point = ((time * level).floor() + 1.0) / level;
        if let Some(death) = flight.fly(state, time, point.min(end)) {
            return Some(death);
        }
        time = point;
        if time <= end && params.has_field() {
            kick(flight, state, time, older + (time - start) * flight.time_scale);
        }
    }
    None
}

/// The finest level that can kick the particle before the next whole tick. To stop at a finer one would
/// change nothing.
fn level_ahead(flight: &Flight<'_>, state: &State, time: f32) -> f32 {
    let ticks = (time.floor() + 1.0 - time) * flight.time_scale;
    let speed = state.velocity.length() + flight.acceleration.length() * (ticks + 1.0);
    let (params, reach) = (flight.colliders.params, speed * flight.drag.gain * ticks);
    let to_edge = (state.position - params.bounds_min).min(params.bounds_max - state.position).min_element();
    let may_wrap = params.bounds == contact::WRAP && reach >= to_edge;
    finest_level(params, state.position, if may_wrap { LARGEST } else { reach }, flight.time_scale)
}

/// A kick stands for the time since its level's last point, or for the `lived` ticks if they are fewer.
fn kick(flight: &Flight<'_>, state: &mut State, time: f32, lived: f32) {
    let due = grid::progress(time).cmpeq(Vec4::ZERO);
    let field = flight.field(state.position, time, due.test(0));
    let ticks = Vec4::select(due, (flight.time_scale / LEVELS).min(Vec4::splat(lived)), Vec4::ZERO);
    let support =
        flight.colliders.support(state.position, state.velocity, flight.acceleration + field.total());
    state.velocity += Vec2::select(support.cmpeq(Vec2::ZERO), field.impulse(ticks), Vec2::ZERO);
}
