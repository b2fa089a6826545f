//! Takes one particle through a step: flight, kicks and death, in their order. Mirrored by `shaders/sim/step.wgsl`.

use glam::{Vec2, Vec4};

use super::flight::Flight;
use super::forces::finest_level;
use super::steering::{Swirl, TurbulenceParams, limit_speed, orbit};
use super::walls::Colliders;
use crate::effect::{Burst, Physics};
use crate::error::LARGEST;
use crate::sim::burst_params::has;
use crate::sim::contact;
use crate::sim::directive::Directive;
use crate::sim::events::EventList;
use crate::sim::grid::{self, Interval, LEVELS};
use crate::sim::handle::slot_of;
use crate::sim::integrator::Drag;
use crate::sim::state::{TICK, aged};
use crate::sim::{Anchor, BurstParams, SimParams, State};

/// Everything that a step reads.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Step<'a> {
    pub params: &'a SimParams,
    pub local_params: &'a SimParams,
    pub physics: &'a Physics,
    pub bursts: &'a [Burst],
    pub burst_params: &'a [BurstParams],
    pub interval: Interval,
    /// One for each slot of a running effect, and all their orders.
    pub directives: &'a [Directive],
    pub orders: u32,
    pub events: &'a EventList,
}

impl Step<'_> {
    pub(super) fn directive_of(&self, effect_id: u32) -> &Directive {
        &self.directives[slot_of(effect_id)]
    }
}

/// A time of the pool, and a particle's age then.
#[derive(Clone, Copy)]
struct Moment {
    time: f32,
    age: u32,
}

/// Moves particles of one kind. One that dies is left as it was at its death.
pub(super) struct Stepper<'a> {
    step: &'a Step<'a>,
    pub colliders: Colliders<'a>,
    pub burst: &'a BurstParams,
    pub drag: Drag,
}

impl<'a> Stepper<'a> {
    pub fn new(step: &'a Step<'a>, kind: usize) -> Self {
        let burst = &step.burst_params[kind];
        let params = if burst.has(has::LOCAL_SPACE) { step.local_params } else { step.params };
        let walls = if burst.has(has::WALLS) { burst.walls } else { params.walls };
        let solids = step.physics.solids().filter(|_| walls.contact != contact::NONE);
        let colliders = Colliders { params, solids, walls };
        Self { step, colliders, burst, drag: Drag::new(params.log_drag_on(burst)) }
    }

    /// Whether the closed form alone moves them.
    pub fn is_ballistic(&self) -> bool {
        self.colliders.params.is_ballistic() && !self.burst.has(has::STEERING) && !self.has_time_scales()
    }

    /// That of a particle's band, times that of its running effect.
    pub fn time_scale_of(&self, state: &State, anchor: &Anchor) -> f32 {
        let of_effect =
            if self.has_time_scales() { self.step.directive_of(anchor.effect_id).time_scale } else { 1.0 };
        self.colliders.params.band(state) * of_effect
    }

    fn has_time_scales(&self) -> bool {
        self.burst.has(has::EFFECT_ID) && self.colliders.params.has_time_scales()
    }

    /// Takes a particle through the step, with its own time running at `time_scale`.
    pub fn step(&self, state: &mut State, anchor: &mut Anchor, time_scale: f32) {
        let Interval { ticks, ageing, now, rounding, .. } = self.step.interval;
        let time_scale = time_scale * self.time_scale_of(state, anchor);
        let ageing = if time_scale == 1.0 { ageing } else { (ageing as f32 * time_scale + rounding) as u32 };
        self.advance(state, anchor, now - ticks, ticks, ageing, time_scale);
    }

    /// Takes a new particle through the ticks since its spawn.
    pub fn catch_up(&self, state: &mut State, anchor: &mut Anchor, ticks: f32) {
        let time_scale = self.time_scale_of(state, anchor);
        let ageing = (ticks * time_scale * self.colliders.params.ageing * TICK + 0.5) as u32;
        let start = grid::snap(self.step.interval.now - ticks);
        if self.burst.orbit != Vec2::ZERO || self.burst.has(has::MAX_SPEED) {
            self.aim(
                state,
                anchor,
                self.paced(time_scale, state, Moment { time: start, age: 0 }, start),
                start,
            );
        }
        self.advance(state, anchor, start, ticks, ageing, time_scale);
    }

    fn flight(&self, state: &State, anchor: &Anchor, time_scale: f32) -> Flight<'a> {
        let (&Self { colliders, burst, drag, .. }, Step { interval, .. }) = (self, self.step);
        let (turbulence, swirl) = (
            TurbulenceParams::on(state, anchor, burst, colliders.params, interval),
            Swirl::on(state, anchor, burst),
        );
        Flight {
            colliders,
            interval,
            drag,
            acceleration: self.acceleration_on(state, anchor),
            turbulence,
            swirl,
            time_scale,
            hits: burst.has(has::HIT_EVENTS).then_some((
                self.step.events,
                (burst.tag, if burst.has(has::EFFECT_ID) { anchor.effect_id } else { 0 }),
            )),
        }
    }

    /// `start` is the time `ticks` ago.
    fn advance(
        &self,
        state: &mut State,
        anchor: &mut Anchor,
        start: f32,
        ticks: f32,
        ageing: u32,
        time_scale: f32,
    ) {
        let (params, age) = (self.colliders.params, state.age);
        state.age = aged(age, ageing);
        let mut lived = ticks;
        if !state.is_alive() {
            let rate = (params.ageing * time_scale * TICK).max(1e-9);
            lived = lived.min(state.life.saturating_sub(age) as f32 / rate);
        }
        if lived > 0.0 && time_scale > 0.0 {
            let interval = &self.step.interval;
            if params.puts_all_on_grid() || self.burst.has(has::STEERING) {
                let end =
                    if lived < ticks { grid::snap(start + lived).min(interval.now) } else { interval.now };
                let flight = self.flight(state, anchor, time_scale);
                let death = self.follow_grid(&flight, state, anchor, Moment { time: start, age }, end);
                lived = death.map_or(lived, |death| death - start);
            } else if params.is_ballistic() {
                let (integrator, acceleration) =
                    (self.drag.over(lived * time_scale), params.acceleration_on(self.burst, state));
                state.position += integrator.displacement(state.velocity, acceleration);
                state.velocity = integrator.velocity(state.velocity, acceleration);
                state.since_bounce += lived * time_scale;
            } else {
                lived = self.flight(state, anchor, time_scale).fly(state, 0.0, lived).unwrap_or(lived);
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

    /// Flies and kicks by turns. If a contact ends the particle's life, returns when.
    fn follow_grid(
        &self,
        steady: &Flight<'a>,
        state: &mut State,
        anchor: &mut Anchor,
        start: Moment,
        end: f32,
    ) -> Option<f32> {
        let params = self.colliders.params;
        let older =
            if params.ageing > 0.0 { start.age as f32 / TICK / params.ageing.max(1e-9) } else { LARGEST };
        let mut time = start.time.max(steady.interval.now - params.longest_step);
        let mut flight = Flight { time_scale: self.paced(steady.time_scale, state, start, time), ..*steady };
        while time < end {
            let level = if params.attractor_count > 0 { level_ahead(&flight, state, time) } else { 1.0 };
            let point = ((time * level).floor() + 1.0) / level;
            if let Some(death) = flight.fly(state, time, point.min(end)) {
                return Some(death);
            }
            time = point;
            if self.colliders.is_stuck(state.position, state.velocity) {
                state.since_bounce += (end - time).max(0.0) * flight.time_scale;
                anchor.carry = Vec2::ZERO;
                break;
            }
            if time <= end && flight.has_field() {
                let lived = older + (time - start.time) * steady.time_scale;
                kick(&flight, state, time, lived * (flight.time_scale / steady.time_scale));
            }
            if time <= end && self.burst.has(has::STEERING) && time == time.floor() {
                flight.time_scale = self.paced(steady.time_scale, state, start, time);
                self.aim(state, anchor, flight.time_scale, time);
                flight.acceleration = self.acceleration_on(state, anchor);
            }
        }
        None
    }

    /// The time scale of its motion in the tick that `time` lies in. Its pace is that of the middle of what it lives of that tick.
    fn paced(&self, time_scale: f32, state: &State, known: Moment, time: f32) -> f32 {
        if !self.burst.has(has::PACE) {
            return time_scale;
        }
        let ageing = self.colliders.params.ageing * time_scale * TICK;
        let first = known.age as f32 + (time.floor() - known.time) * ageing;
        time_scale * self.burst.pace_at(state.share_at((first.max(0.0) + first + ageing) / 2.0))
    }

    /// Limits the speed, and aims an orbit, from this time to the next whole tick.
    fn aim(&self, state: &mut State, anchor: &mut Anchor, time_scale: f32, time: f32) {
        if self.burst.has(has::MAX_SPEED) {
            limit_speed(state, anchor, self.burst);
        }
        if self.burst.orbit != Vec2::ZERO {
            orbit(state, anchor, self.burst, (time.floor() + 1.0 - time) * time_scale);
        }
    }

    /// The constant acceleration on a particle. Its orbit is not slowed by drag.
    pub fn acceleration_on(&self, state: &State, anchor: &Anchor) -> Vec2 {
        self.colliders.params.acceleration_on(self.burst, state) + self.drag.sustaining(anchor.carry)
    }
}

/// The finest level that can kick the particle before the next whole tick. To stop at a finer one would
/// change nothing.
fn level_ahead(flight: &Flight<'_>, state: &State, time: f32) -> f32 {
    let ticks = (time.floor() + 1.0 - time) * flight.time_scale;
    let speed = state.velocity.length() + flight.acceleration.length() * (ticks + 1.0);
    let (params, reach) = (flight.colliders.params, speed * flight.drag.gain * ticks);
    let to_edge = (state.position - params.bounds_min).min(params.bounds_max - state.position).min_element();
    let may_wrap = params.bounds.contact == contact::WRAP && reach >= to_edge;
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
