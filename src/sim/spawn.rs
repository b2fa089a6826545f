//! Spawning: from a burst and a play to particles. Mirrored by `shaders/sim/spawn.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::anchor::{Anchor, BURST_BITS, date_of, direction};
use super::burst_params::{BurstParams, SHADES, has};
use super::directive::Directive;
use super::grid::Interval;
use super::integrator::Drag;
use super::params::SimParams;
use super::random::{GOLDEN, between, draw, hash, unit};
use super::state::{FOREVER, KIND_MASK, State, TICK, UNTINTED, multiply_tint, scale_of};
use crate::effect::Heading;

/// The ticks in which an immortal that heads inward reaches the centre.
pub(crate) const IMMORTAL_ARRIVAL: f32 = 60.0;
/// The least that a spawn divides by.
pub(crate) const MIN_DIVISOR: f32 = 1e-3;

/// Which of a particle's random numbers decides each attribute. A new one takes the next number, so
/// that old effects keep their particles.
pub(crate) mod stream {
    pub const LIFE: u32 = 0;
    pub const AREA_U: u32 = 1;
    pub const AREA_V: u32 = 2;
    pub const CONE: u32 = 3;
    pub const SPEED: u32 = 4;
    pub const SPRAY_X: u32 = 5;
    pub const SPRAY_Y: u32 = 6;
    pub const SIDEWAYS: u32 = 7;
    pub const IDENTITY: u32 = 8;
    /// These two are drawn once for a play.
    pub const COUNT: u32 = 9;
    pub const DELAY: u32 = 10;
}

/// Plays of one burst, evenly spaced along a path and in time.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Spawn {
    pub position: Vec2,
    /// From one play to the next, as are the other strides.
    pub position_stride: Vec2,
    /// Added to every particle's own.
    pub velocity: Vec2,
    /// These two put the play's `to` in place of the burst's: one is added before the turn, and one after it.
    pub own_offset: Vec2,
    pub world_offset: Vec2,
    /// See [`Anchor::axes`].
    pub axes: Vec2,
    /// Ticks since the first play.
    pub age: f32,
    pub age_stride: f32,
    /// In turns.
    pub angle: f32,
    pub angle_stride: f32,
    /// Multiplies areas and speeds: 1, or 0 for a particle whose place and velocity are given.
    pub scatter: f32,
    pub tint_scale: u32,
    /// See [`Anchor::effect_id`].
    pub effect_id: u32,
    pub shade: u32,
    pub kind: u32,
    /// Particles a play.
    pub count: u32,
    /// The particles that are spread evenly together. It differs from `count` where their births are staggered.
    pub members: u32,
    /// See [`Anchor::rank`].
    pub rank: u32,
    pub seed: u32,
    /// The number of the first particle in the stream that `seed` stands for.
    pub first: u32,
    /// Particles in all.
    pub total: u32,
    /// Particles in the spawns before this one that are dispatched with it.
    pub before: u32,
}

impl Spawn {
    /// What a spawn has unless it says otherwise.
    pub(super) fn plain() -> Self {
        Self { scatter: 1.0, shade: UNTINTED, ..Self::zeroed() }
    }

    /// The place of the play that particle `index` belongs to, and the ticks that have passed since.
    pub(super) fn play_of(&self, index: u32) -> (Vec2, f32) {
        let play = (index / self.count) as f32;
        (self.position + self.position_stride * play, (self.age + self.age_stride * play).max(0.0))
    }

    /// Particle `index` at its spawn, and the shade that it has drawn.
    pub(super) fn particle(&self, index: u32, burst: &BurstParams, params: &SimParams) -> (State, u32) {
        let key = hash(self.seed ^ hash(self.first.wrapping_add(index)));
        let random = |stream| unit(draw(key, stream));
        let speed = || between(burst.speed, draw(key, stream::SPEED));

        // In integers, so that it ends on the same step on both simulators.
        let (spread, share) = (burst.life_spread, draw(key, stream::LIFE) >> 16);
        let life = burst.life_min + (spread >> 16) * share + (((spread & 0xffff) * share) >> 16);

        let [u, v, in_cone] = if burst.has(has::EVEN_SPREAD) {
            self.even_shares(index, burst)
        } else {
            [stream::AREA_U, stream::AREA_V, stream::CONE].map(random)
        };
        let around = || direction(burst.sector.x + burst.sector.y * u);
        let offset = if burst.round == 1 {
            let drawn = burst.extent.x + (burst.extent.y - burst.extent.x) * v;
            around() * if burst.has(has::START_RADIUS) { drawn } else { drawn.sqrt() }
        } else {
            (Vec2::new(u, v) - 0.5) * burst.extent
        };
        let ahead = if burst.heading == Heading::Inward as u32 {
            let ticks = if life == FOREVER {
                IMMORTAL_ARRIVAL
            } else {
                life as f32 / TICK / params.ageing.max(MIN_DIVISOR)
            };
            let outward =
                if burst.round == 1 { around() } else { offset.try_normalize().unwrap_or_default() };
            // It has no speed to draw, so that number is free.
            let end = outward * between(burst.end_radius, draw(key, stream::SPEED));
            (end - offset) / Drag::new(params.log_drag_on(burst)).over(ticks).reach.max(MIN_DIVISOR)
        } else if burst.heading == Heading::Outward as u32 && burst.has(has::START_RADIUS) {
            direction(burst.angle).rotate(around()) * speed()
        } else if burst.heading == Heading::Outward as u32 && offset.length_squared() > 1e-12 {
            direction(burst.angle).rotate(offset.normalize()) * speed()
        } else {
            direction(burst.angle + (in_cone - 0.5) * burst.cone) * speed()
        };
        let spray = burst.spray_min
            + (burst.spray_max - burst.spray_min)
                * Vec2::new(random(stream::SPRAY_X), random(stream::SPRAY_Y));
        let velocity = ahead + ahead.perp() * burst.sideways * (2.0 * random(stream::SIDEWAYS) - 1.0) + spray;

        let play = (index / self.count) as f32;
        let turn = direction(self.angle + self.angle_stride * play) * self.scatter;
        let own = draw(key, stream::IDENTITY);
        let shade = burst.shades[own as usize % SHADES];
        let state = State {
            position: self.play_of(index).0
                + self.world_offset
                + turn.rotate((offset + burst.offset + self.own_offset) * self.axes),
            age: 0,
            velocity: self.velocity + turn.rotate(velocity * self.axes),
            since_bounce: 0.0,
            life,
            identity: own & !KIND_MASK | self.kind,
            tint_scale: multiply_tint(self.tint_scale, shade),
        };
        (state, shade)
    }

    /// Its shares of the area's two axes and of the cone. A line or an arc has a particle at each end, a circle
    /// has equal gaps, and a surface is filled by the golden ratio.
    fn even_shares(&self, index: u32, burst: &BurstParams) -> [f32; 3] {
        let member = self.first.wrapping_add(index) % burst.count_max.max(1) % self.members;
        let (place, members) = (member as f32, self.members as f32);
        let (around, along) = (place / members, if self.members > 1 { place / (members - 1.0) } else { 0.5 });
        let (middle, golden) = ((place + 0.5) / members, unit(member.wrapping_mul(GOLDEN) ^ 1 << 31));
        let [u, v] = match burst.round {
            1 if burst.extent.x == burst.extent.y => [around, 0.0],
            1 => [golden, middle],
            _ if burst.extent.min_element() == 0.0 => [along, along],
            _ => [middle, golden],
        };
        [u, v, if burst.cone < 1.0 { along } else { around + 0.5 }]
    }

    /// The anchor of particle `index` at its spawn.
    pub(super) fn anchor(&self, index: u32, shade: u32, interval: &Interval) -> Anchor {
        let (origin, age) = self.play_of(index);
        Anchor {
            origin,
            carry: Vec2::ZERO,
            turn: self.angle + self.angle_stride * (index / self.count) as f32,
            birth: date_of(interval, age),
            rank: self.rank,
            number: self.first.wrapping_add(index),
            axes: self.axes,
            effect_id: self.effect_id,
            shade: multiply_tint(self.shade, shade),
            ..Anchor::default()
        }
    }

    /// One burst of a dead particle's sub-emitter, at the place and time of the death.
    pub(super) fn sub_emitter(dead: &Parent, child: usize, burst_params: &[BurstParams]) -> Self {
        let parent = &dead.state;
        let kind = burst_params[parent.kind()].children[child];
        let burst = &burst_params[kind as usize];
        let seed = draw(parent.seed(), child as u32);
        let count = count_of(seed, [burst.count_min, burst.count_max]);
        Self {
            position: parent.position,
            velocity: parent.velocity * burst_params[parent.kind()].pace_of(parent) * burst.inherit,
            age: parent.since_bounce,
            axes: Vec2::splat(scale_of(parent.tint_scale)),
            tint_scale: parent.tint_scale,
            effect_id: dead.effect_id,
            shade: dead.shade & UNTINTED,
            kind,
            count,
            members: count,
            rank: parent.seed() << BURST_BITS | child as u32,
            seed,
            total: count,
            ..Self::plain()
        }
    }

    /// A sub-emitter's spawn in the space of its running effect, which has moved on since the death.
    pub(super) fn made_local(self, effect: &Directive) -> Self {
        let [place, velocity] = effect.convey([self.position, self.velocity], self.age, 0.0);
        Self {
            position: effect.position,
            world_offset: place - effect.position,
            velocity,
            axes: effect.axes,
            angle: effect.turn,
            ..self
        }
    }
}

/// A dead particle, and what its children need of its anchor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parent {
    pub state: State,
    pub effect_id: u32,
    pub shade: u32,
}

impl Parent {
    pub fn new(state: State, anchor: Option<&Anchor>) -> Self {
        let (effect_id, shade) = anchor.map_or((0, UNTINTED), |anchor| (anchor.effect_id, anchor.shade));
        Self { state, effect_id, shade }
    }
}

/// How many particles the play with this seed has.
pub(super) fn count_of(seed: u32, [min, max]: [u32; 2]) -> u32 {
    min + draw(seed, stream::COUNT) % (max - min + 1)
}
