//! The physics that a burst has of its own. Mirrored by `shaders/sim/steering.wgsl`.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::sim::burst_params::has;
use crate::sim::grid::Interval;
use crate::sim::random::{between, draw, seed_stream, unit};
use crate::sim::state::scale_of;
use crate::sim::{Anchor, BurstParams, SimParams, State};

/// The turbulence that one particle is in.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurbulenceParams {
    /// That of local particles goes with their effect.
    pub origin: Vec2,
    pub strength: f32,
    pub frequency: f32,
    /// The angle that its gradients have turned by now, and that they turn by in a tick.
    pub turns: f32,
    pub rate: f32,
}

impl TurbulenceParams {
    /// A burst's own follows the scale of its play, as its other lengths do.
    pub fn on(
        state: &State,
        anchor: &Anchor,
        burst: &BurstParams,
        params: &SimParams,
        interval: &Interval,
    ) -> Self {
        let origin = if burst.has(has::LOCAL_SPACE) { anchor.origin } else { Vec2::ZERO };
        if !burst.has(has::TURBULENCE) {
            return Self {
                origin,
                strength: params.turbulence_strength,
                frequency: params.turbulence_frequency,
                turns: interval.turbulence_turns,
                rate: params.turbulence_rate,
            };
        }
        let (scale, rate) = (scale_of(state.tint_scale), burst.turbulence_rate);
        Self {
            origin,
            strength: burst.turbulence_strength * scale,
            frequency: burst.turbulence_frequency / scale,
            turns: unit(interval.tick.wrapping_mul(burst.turbulence_step)) + interval.now * rate,
            rate,
        }
    }
}

/// One particle's acceleration away from, and around, where its play was.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swirl {
    anchor: Anchor,
    /// Radial, and then tangential.
    strength: Vec2,
    seed: u32,
}

impl Swirl {
    pub fn on(state: &State, anchor: &Anchor, burst: &BurstParams) -> Option<Self> {
        burst.has(has::SWIRL).then(|| {
            let strength = Vec2::new(
                own(state, burst.radial, seed_stream::RADIAL),
                own(state, burst.tangential, seed_stream::TANGENTIAL),
            );
            let scale = if anchor.keeps_angles() { scale_of(state.tint_scale) } else { 1.0 };
            Self { anchor: *anchor, strength: strength * scale, seed: state.seed() }
        })
    }

    /// On the very origin, each particle has an outward direction of its own.
    pub fn at(&self, position: Vec2) -> Vec2 {
        let arm = position - self.anchor.origin;
        if self.anchor.keeps_angles() {
            self.on_arm(arm)
        } else {
            self.anchor.to_world(self.on_arm(self.anchor.to_own(arm)))
        }
    }

    fn on_arm(&self, arm: Vec2) -> Vec2 {
        let outward = if arm.length_squared() > 1e-8 {
            arm.normalize()
        } else {
            Vec2::from_angle(TAU * unit(draw(self.seed, seed_stream::ESCAPE)))
        };
        outward.rotate(self.strength)
    }
}

/// Turns the particle's own velocity by `ticks` of its orbit, and adds the velocity that carries its place as far
/// around in that time. It goes there along a chord, so walls and streaks need to know nothing of orbits.
pub(super) fn orbit(state: &mut State, anchor: &mut Anchor, burst: &BurstParams, ticks: f32) {
    let half = Vec2::from_angle(TAU / 2.0 * own(state, burst.orbit, seed_stream::ORBIT) * ticks);
    // A turn less 1, as a complex number, in a form that keeps its digits for a small angle.
    let chord = 2.0 * half.y * half.perp();
    let free = state.velocity - anchor.carry;
    let [of_arm, of_free] = [state.position - anchor.origin, free].map(|vector| {
        if anchor.keeps_angles() {
            chord.rotate(vector)
        } else {
            anchor.to_world(chord.rotate(anchor.to_own(vector)))
        }
    });
    anchor.carry = of_arm / ticks.max(1e-18);
    state.velocity = free + of_free + anchor.carry;
}

/// Slows the particle to its burst's `max_speed`. Its orbit does not count.
pub(super) fn limit_speed(state: &mut State, anchor: &Anchor, burst: &BurstParams) {
    let (free, most) = (state.velocity - anchor.carry, burst.max_speed * scale_of(state.tint_scale));
    if free.length() > most {
        state.velocity = free * (most / free.length()) + anchor.carry;
    }
}

/// The particle's own number from a range.
fn own(state: &State, range: Vec2, stream: u32) -> f32 {
    between(range, draw(state.seed(), stream))
}
