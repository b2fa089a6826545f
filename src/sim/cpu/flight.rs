//! Flies one particle by the closed form, from contact to contact. Mirrored by `shaders/sim/flight.wgsl`.

use glam::Vec2;

use super::forces::Field;
use super::path::Path;
use super::steering::{Swirl, TurbulenceParams};
use super::walls::{Colliders, Hit, Walk};
use crate::sim::contact::{self, Surface};
use crate::sim::events::{EventList, EventRecord};
use crate::sim::grid::{self, Interval, LEVELS};
use crate::sim::integrator::Drag;
use crate::sim::random::{draw, unit};
use crate::sim::{SimParams, State};

/// Past this many contacts and turns, a particle waits for the next point of the grid of time.
pub(crate) const MAX_EVENTS: u32 = 32;

/// All that one particle flies under.
#[derive(Clone, Copy)]
pub(super) struct Flight<'a> {
    pub colliders: Colliders<'a>,
    pub interval: &'a Interval,
    pub drag: Drag,
    pub acceleration: Vec2,
    pub turbulence: TurbulenceParams,
    pub swirl: Option<Swirl>,
    /// The particle's own ticks in one of the pool's. It is above 0.
    pub time_scale: f32,
    /// Where its hits are reported, and with what tag and effect id.
    pub hits: Option<(&'a EventList, (u32, u32))>,
}

impl Flight<'_> {
    /// Moves the particle between two times of the pool. If a contact ends its life, returns when.
    pub fn fly(&self, state: &mut State, from: f32, to: f32) -> Option<f32> {
        let params = self.colliders.params;
        bring_inside(state, params);
        let (mut left, mut walk) = ((to - from) * self.time_scale, Walk::FREE);
        for _ in 0..MAX_EVENTS {
            if self.colliders.is_stuck(state.position, state.velocity) {
                state.since_bounce += left;
                break;
            }
            walk.support = self.colliders.support(state.position, state.velocity, self.acceleration);
            let push = Vec2::select(walk.support.cmpeq(Vec2::ZERO), self.acceleration, Vec2::ZERO);
            let friction = self.colliders.friction(state.position, walk.support);
            let path =
                Path::new(state.position, state.velocity, push, self.drag.with_friction(friction), left);
            let hit = self.colliders.first_hit(&path, &mut walk);
            let ticks = hit.map_or(path.ticks, |hit| hit.ticks);
            (state.position, state.velocity) = path.at(ticks);
            if friction > 0.0
                && push == Vec2::ZERO
                && state.velocity.abs().max_element() < contact::LEAST_SLIDE
            {
                state.velocity = contact::trace_of(path.velocity);
            }
            state.since_bounce += ticks;
            left -= ticks;
            if let Some(hit) = hit {
                let time = to - left / self.time_scale;
                // A contact on a point of the grid comes before that point's kick.
                self.touch(state, &hit, &path, time.min(to - grid::SNAP).max(from));
                if state.life <= 1 {
                    return Some(time);
                }
            } else if params.bounds.contact == contact::WRAP {
                wrap(state, params, &path);
            }
            if left <= 0.0 {
                break;
            }
        }
        None
    }

    /// Whether any force on it has no closed form.
    pub fn has_field(&self) -> bool {
        self.colliders.params.attractor_count > 0 || self.turbulence.strength > 0.0 || self.swirl.is_some()
    }

    /// The field at the particle's place. Turbulence and swirl act only on whole ticks, so between them they may be left out.
    pub fn field(&self, position: Vec2, time: f32, is_whole: bool) -> Field {
        let mut field = Field::of_attractors(self.colliders.params, position, self.time_scale);
        if is_whole {
            field.stir(&self.turbulence, position, self.interval.now - time);
            self.swirl.inspect(|swirl| field.add_coarse(swirl.at(position)));
        }
        field
    }

    fn touch(&self, state: &mut State, hit: &Hit, path: &Path, time: f32) {
        let (params, axis) = (self.colliders.params, hit.axis);
        let (inward, push) = ((path.end - path.start)[axis].signum(), path.push[axis]);
        let velocity = state.velocity;
        state.position = hit.point;
        match hit.surface.contact {
            // What rested has a tangent of 0.
            contact::NONE => state.velocity += (self.acceleration - path.push) * self.drag.lead,
            contact::REMOVE => state.life = 0,
            contact::WRAP => {
                state.position[axis] = if inward > 0.0 { params.bounds_min } else { params.bounds_max }[axis];
                state.since_bounce = 0.0;
            }
            // The closed form lifts what starts at rest before it falls. That must not kill a drip under its ceiling.
            contact::KILL if push * inward < 0.0 && state.velocity[axis] * inward <= 0.0 => {
                state.velocity[axis] = push * self.drag.lead;
            }
            contact::KILL => (state.velocity[axis], state.life) = (0.0, 1),
            contact::STICK => (state.velocity, state.since_bounce) = (contact::trace_of(velocity), 0.0),
            _ => self.bounce(state, hit, path.push, inward, time),
        }
        // What only settles has no more speed than two ticks of its fall.
        let strikes = match hit.surface.contact {
            contact::BOUNCE => velocity[axis] * inward > 2.0 * push.abs(),
            contact => contact == contact::STICK || state.life == 1,
        };
        if let (Some((events, source)), true) = (self.hits, strikes) {
            let normal = -Vec2::AXES[axis] * inward;
            events.push(EventRecord::new(
                source,
                hit.point,
                velocity * self.time_scale,
                normal,
                self.interval,
                time,
            ));
        }
    }

    /// Reflects the true tangent. To reflect the stored velocity would gain energy at every bounce.
    fn bounce(&self, state: &mut State, hit: &Hit, push: Vec2, inward: f32, time: f32) {
        let (axis, along) = (hit.axis, 1 - hit.axis);
        let Surface { restitution, roughness, friction, .. } = hit.surface;
        let field = self.field(state.position, time, true);
        // Between two kicks, a particle has the velocity of the time midway between them.
        let lag = field.impulse((grid::progress(time) - 0.5) / LEVELS * self.time_scale);
        let lead = push * self.drag.lead - lag;
        let before = state.velocity - lead;

        let mut after = before;
        after[axis] = -inward * (before[axis] * inward).max(0.0) * restitution;
        if roughness > 0.0 {
            // Drawn from what the bounce cannot round differently, so that both simulators agree.
            let scatter = unit(draw(state.seed(), axis as u32 * 2 + u32::from(inward > 0.0)));
            after[along] += (2.0 * scatter - 1.0) * roughness * after[axis].abs();
            // The scatter adds no speed, and takes no more than a head-on bounce would.
            let (speed, most) = (after.length(), before.length());
            after *= speed.max(most * restitution).min(most) / speed.max(1e-18);
            state.velocity[along] = after[along] + self.acceleration[along] * self.drag.lead - lag[along];
        }
        state.velocity[along] -= after[along] * friction;
        let pressure = (push + field.total())[axis] * inward;
        let leaves = after[axis].abs() >= pressure && (after - lag)[axis] * inward < 0.0;
        let at_rest = if push[axis] * inward > 0.0 { 0.0 } else { push[axis] * self.drag.lead };
        state.velocity[axis] = if leaves { after[axis] + lead[axis] } else { at_rest };
        state.since_bounce = 0.0;
    }
}

/// Puts a particle that is outside bounds which hold it on their edge, or wraps it into them.
fn bring_inside(state: &mut State, params: &SimParams) {
    let (min, max) = (params.bounds_min, params.bounds_max);
    if (params.bounds.is_barrier() || params.bounds.contact == contact::WRAP)
        && state.position.clamp(min, max) != state.position
    {
        let place = if params.bounds.contact == contact::WRAP {
            wrapped(state.position, params)
        } else {
            state.position
        };
        (state.position, state.since_bounce) = (place.clamp(min, max), 0.0);
    }
}

/// Wraps a particle that has flown along `path`, any number of times.
fn wrap(state: &mut State, params: &SimParams, path: &Path) {
    state.position = wrapped(path.end, params);
    for axis in (0..2).filter(|&axis| state.position[axis] != path.end[axis]) {
        let entered = if path.end[axis] > path.start[axis] { params.bounds_min } else { params.bounds_max };
        let crossing = path.time_to(axis, (path.end - state.position + entered)[axis]);
        state.since_bounce = state.since_bounce.min(path.ticks - crossing);
    }
}

fn wrapped(position: Vec2, params: &SimParams) -> Vec2 {
    let span = params.bounds_max - params.bounds_min;
    position - ((position - params.bounds_min) / span).floor() * span
}
