//! What a running effect tells its particles in one step. Mirrored by `shaders/sim/directive.wgsl`.
//!
//! Particles stay in world coordinates, so nothing that draws them knows of running effects. A particle's anchor says
//! where its effect was when it last followed, so to follow the same directive twice changes nothing.

use glam::Vec2;

use super::anchor::Anchor;
use super::burst_params::{BurstParams, has, turns};
use super::handle::slot_of;
use super::state::{FOREVER, State, TICK, UNTINTED, multiply_tint, pack_tint_scale};
use crate::effect::{Burst, Play};

/// The texels that a directive takes on a device, and how many stand side by side there.
pub(crate) const DIRECTIVE_TEXELS: usize = 3;
pub(crate) const DIRECTIVES_IN_A_ROW: u32 = 640;
/// [`Burst::STOPPED_LIFE`], as a life is stored.
pub(crate) const STOPPED_LIFE: u32 = (Burst::STOPPED_LIFE * TICK) as u32;

/// What has changed, as bits.
pub(crate) mod order {
    /// Its place, which local particles follow.
    pub const FOLLOW: u32 = 1;
    pub const AIM: u32 = 2;
    pub const TINT: u32 = 4;
    /// Its immortals begin a last life.
    pub const STOP: u32 = 8;
    pub const KILL: u32 = 16;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Directive {
    pub holder: u32,
    /// Those of [`order`].
    pub orders: u32,
    pub time_scale: f32,
    /// Where it is at the end of the step, and how fast it has come there.
    pub position: Vec2,
    pub velocity: Vec2,
    pub axes: Vec2,
    pub turn: f32,
    pub tint_scale: u32,
    pub to: Option<Vec2>,
}

impl Directive {
    pub fn set_play(&mut self, play: &Play) {
        (self.position, self.axes, self.turn) = (play.position, play.axes(), turns(play.angle));
        (self.tint_scale, self.to) = (pack_tint_scale(play.tint, play.scale), play.to);
    }

    pub fn slot(&self) -> usize {
        slot_of(self.holder)
    }

    pub fn texels(&self) -> [[u32; 4]; DIRECTIVE_TEXELS] {
        let &Self { position, velocity, axes, .. } = self;
        [
            [self.holder, self.orders, self.time_scale.to_bits(), self.tint_scale],
            bytemuck::cast([position, velocity]),
            bytemuck::cast([axes.x, axes.y, self.turn, 0.0]),
        ]
    }

    /// Carries out its orders on one of its particles.
    pub(super) fn apply(&self, state: &mut State, anchor: &mut Anchor, burst: &BurstParams) {
        if self.orders & order::KILL != 0 {
            state.life = 0;
        } else if self.orders & order::STOP != 0 && state.life == FOREVER {
            (state.age, state.life) = (0, STOPPED_LIFE);
        }
        if self.orders & order::TINT != 0 {
            let tint = multiply_tint(self.tint_scale, anchor.shade);
            state.tint_scale = tint & UNTINTED | state.tint_scale & !UNTINTED;
        }
        if self.orders & order::FOLLOW != 0 && burst.has(has::LOCAL_SPACE) {
            self.carry(state, anchor);
        }
        if self.orders & order::AIM != 0 && !anchor.is_child {
            // A beam that was left behind still ends where the effect points.
            anchor.to = self.to.map(|to| to + (self.position - anchor.origin));
        }
    }

    fn carry(&self, state: &mut State, anchor: &mut Anchor) {
        let before = *anchor;
        (anchor.origin, anchor.axes, anchor.turn) = (self.position, self.axes, self.turn);
        if (before.axes, before.turn) == (self.axes, self.turn) {
            state.position += self.position - before.origin;
            return;
        }
        let [x, y] = Vec2::AXES.map(|axis| anchor.to_world(before.to_own(axis)));
        let moved = |vector: Vec2| x * vector.x + y * vector.y;
        state.position = self.position + moved(state.position - before.origin);
        (state.velocity, anchor.carry) = (moved(state.velocity), moved(anchor.carry));
        state.tint_scale = state.tint_scale & UNTINTED | self.tint_scale & !UNTINTED;
    }
}

/// Whether any of these orders can change the particles of a burst.
pub(super) fn heeds(burst: &BurstParams, orders: u32) -> bool {
    let own = |flag, order| if burst.has(flag) { order } else { 0 };
    let heeded = order::TINT | order::STOP | order::KILL;
    burst.has(has::HOLDER)
        && orders & (heeded | own(has::LOCAL_SPACE, order::FOLLOW) | own(has::FAR_END, order::AIM)) != 0
}
