//! What a running effect tells its particles in one step. Mirrored by `shaders/sim/directive.wgsl`.
//!
//! Particles stay in world coordinates, so nothing that draws them knows of running effects. A particle's anchor says
//! where its effect was when it last followed, so to follow the same directive twice changes nothing.

use glam::Vec2;

use super::anchor::{Anchor, direction};
use super::burst_params::{BurstParams, has, turns};
use super::handle::slot_of;
use super::state::{FOREVER, SCALE_SHIFT, State, TICK, multiply_tint, pack_tint_scale, tint_and_scale};
use crate::effect::{Blend, Burst, Play};

/// The texels that a directive takes on a device, and how many stand side by side there.
pub(crate) const DIRECTIVE_TEXELS: usize = 4;
pub(crate) const DIRECTIVES_IN_A_ROW: u32 = 512;
/// [`Burst::STOPPED_LIFE`], as a life is stored.
pub(crate) const STOPPED_LIFE: u32 = (Burst::STOPPED_LIFE * TICK) as u32;

/// What has changed, as bits.
pub(crate) mod order {
    /// Its place, which local particles follow.
    pub const FOLLOW: u32 = 1;
    pub const AIM: u32 = 2;
    /// Its tint or its opacity.
    pub const TINT: u32 = 4;
    /// Its immortals begin a last life.
    pub const STOP: u32 = 8;
    pub const KILL: u32 = 16;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Directive {
    pub effect_id: u32,
    /// Those of [`order`].
    pub orders: u32,
    pub time_scale: f32,
    /// Where it is at the end of the step, and how fast it has come there.
    pub position: Vec2,
    pub velocity: Vec2,
    pub axes: Vec2,
    /// In turns, and in turns a tick.
    pub turn: f32,
    pub spin: f32,
    pub tint_scale: u32,
    pub opacity: f32,
    pub to: Option<Vec2>,
}

impl Directive {
    pub fn set_play(&mut self, play: &Play) {
        (self.position, self.axes, self.turn) = (play.position, play.axes(), turns(play.angle));
        (self.tint_scale, self.to) = (pack_tint_scale(play.tint, play.scale), play.to);
    }

    pub fn slot(&self) -> usize {
        slot_of(self.effect_id)
    }

    pub fn texels(&self) -> [[u32; 4]; DIRECTIVE_TEXELS] {
        let &Self { position, velocity, axes, .. } = self;
        [
            [self.effect_id, self.orders, self.time_scale.to_bits(), self.tint_scale],
            bytemuck::cast([position, velocity]),
            bytemuck::cast([axes.x, axes.y, self.turn, self.spin]),
            [self.opacity.to_bits(), 0, 0, 0],
        ]
    }

    /// Takes a place and a velocity along with the effect, from one time to another. Both count back from the step's end.
    pub(super) fn convey(&self, [position, velocity]: [Vec2; 2], from: f32, to: f32) -> [Vec2; 2] {
        let turn = direction(self.spin * (from - to));
        let arm = position - (self.position - self.velocity * from);
        [self.position - self.velocity * to + turn.rotate(arm), turn.rotate(velocity)]
    }

    /// Carries out its orders on one of its particles.
    pub(super) fn apply(&self, state: &mut State, anchor: &mut Anchor, burst: &Burst) {
        if self.orders & order::KILL != 0 {
            state.life = 0;
        }
        self.obey_stop(state);
        if self.orders & order::TINT != 0 {
            self.color(state, anchor, burst);
        }
        // What was born on the way to a far end goes with that end, and not with the turn.
        let has_far_end = burst.follows_far_end() && !anchor.is_child;
        let way =
            |anchor: &Anchor| anchor.to.unwrap_or_else(|| anchor.to_world(burst.to.into())) * burst.along;
        if has_far_end {
            state.position -= way(anchor);
        }
        if self.orders & order::FOLLOW != 0 && burst.is_local() {
            self.carry(state, anchor);
        }
        if self.orders & order::AIM != 0 && !anchor.is_child {
            // A beam that was left behind still ends where the effect points.
            anchor.to = self.to.map(|to| to + (self.position - anchor.origin));
        }
        if has_far_end {
            state.position += way(anchor);
        }
    }

    /// Gives a new particle what neither its play nor its parent has told it.
    pub(super) fn adopt(&self, state: &mut State, anchor: &mut Anchor, burst: &Burst) {
        self.obey_stop(state);
        if self.opacity < 1.0 {
            self.color(state, anchor, burst);
        }
    }

    fn obey_stop(&self, state: &mut State) {
        if self.orders & order::STOP != 0 && state.life == FOREVER {
            (state.age, state.life) = (0, STOPPED_LIFE);
        }
    }

    /// Light fades by its tint, as a mark is drawn without its anchor. The rest would only go black so.
    fn color(&self, state: &mut State, anchor: &mut Anchor, burst: &Burst) {
        let [gain, opacity] =
            if burst.blend == Blend::Add { [self.opacity, 1.0] } else { [1.0, self.opacity] };
        let gray = (gain.sqrt() * 255.0 + 0.5) as u32 * 0x01_0101;
        let tint = multiply_tint(multiply_tint(self.tint_scale, anchor.shade), gray);
        state.tint_scale = tint_and_scale(tint, state.tint_scale);
        anchor.shade = tint_and_scale(anchor.shade, (((1.0 - opacity) * 255.0 + 0.5) as u32) << SCALE_SHIFT);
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
        state.tint_scale = tint_and_scale(state.tint_scale, self.tint_scale);
    }
}

/// Whether any of these orders can change the particles of a burst.
pub(super) fn heeds(burst: &BurstParams, orders: u32) -> bool {
    let own = |flag, order| if burst.has(flag) { order } else { 0 };
    let heeded = order::TINT | order::STOP | order::KILL;
    burst.has(has::EFFECT_ID)
        && orders & (heeded | own(has::LOCAL_SPACE, order::FOLLOW) | own(has::FAR_END, order::AIM)) != 0
}
