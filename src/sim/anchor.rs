//! What only some particles store: their play, and their birth. Mirrored by `shaders/shared/anchor.wgsl`.

use std::f32::consts::TAU;

use glam::Vec2;

use super::grid::Interval;
use super::state::{OLDEST, SCALE_SHIFT, TICK, tint_and_scale};

/// Births are dated in this many parts of a tick. The date wraps after 51 days.
pub(crate) const BIRTH_STEPS: f32 = 16.0;
/// Keeps the round times at which particles are born away from the edges of those parts, where rounding would decide.
pub(crate) const BIRTH_PHASE: f32 = 0.382;
/// The low bits of a rank, which number the burst within its effect.
pub(crate) const BURST_BITS: u32 = 8;
/// The parts of a turn in a [stance](Anchor::stance).
pub(crate) const FACING_STEPS: f32 = (1 << 23) as f32;

/// A lane for the particles that are drawn as billboards or strokes, that move around where their play was, or that
/// belong to a running effect.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Anchor {
    /// Where its play was.
    pub origin: Vec2,
    /// The part of its velocity that is its orbit's, until the next whole tick.
    pub carry: Vec2,
    /// The [axes](crate::Play::axes) of its play, and their angle in turns.
    pub axes: Vec2,
    pub turn: f32,
    /// The three that follow give the order in which matter is drawn. No frame rate or simulator changes them.
    pub birth: u32,
    /// Among equal births: its play or emitter, and then its burst.
    pub rank: u32,
    /// Among equal ranks: its place in its burst's stream of particles.
    pub number: u32,
    /// The [id](super::EffectHandle::effect_id) of its running effect, and its tint without that effect's. Above that tint is how
    /// far the effect has faded it, unless it is light.
    pub effect_id: u32,
    pub shade: u32,
    /// The `to` of its play, which is not that of a sub-effect. Only strokes need it, and the device has none of those.
    pub to: Option<Vec2>,
    pub is_child: bool,
}

impl Anchor {
    /// The size of what the device stores.
    pub const DEVICE_BYTES: usize = std::mem::offset_of!(Self, to);

    /// A vector of its play's own space, as it lies in the world.
    pub fn to_world(self, vector: Vec2) -> Vec2 {
        direction(self.turn).rotate(vector * self.axes)
    }

    /// The exact inverse of that, so that no error builds up from going there and back in every frame.
    pub fn to_own(self, vector: Vec2) -> Vec2 {
        let turn = direction(self.turn);
        (turn * Vec2::new(1.0, -1.0)).rotate(vector) / (self.axes * turn.length_squared())
    }

    /// Whether its play's space keeps angles as they are: it is neither stretched nor mirrored.
    pub fn keeps_angles(&self) -> bool {
        self.axes.x == self.axes.y
    }

    pub fn is_mirrored(&self) -> bool {
        self.axes.x * self.axes.y < 0.0
    }

    /// The angle of its play's x axis, in turns.
    pub fn facing(&self) -> f32 {
        self.turn + if self.axes.x < 0.0 { 0.5 } else { 0.0 }
    }

    pub fn opacity(&self) -> f32 {
        1.0 - (self.shade >> SCALE_SHIFT) as f32 / 255.0
    }

    /// All that a billboard needs of it but the origin, in one word: how far it has faded, in the top byte; its facing;
    /// and in the lowest bit whether it is mirrored.
    pub fn stance(&self) -> u32 {
        let facing = (self.facing().rem_euclid(1.0) * FACING_STEPS + 0.5) as u32;
        tint_and_scale(facing << 1 | u32::from(self.is_mirrored()), self.shade)
    }

    /// The age that spins a billboard and plays its frames. An immortal's stops in the end, and then goes on from its birth's date.
    pub fn running_age(&self, age: u32, now: u32) -> u32 {
        let step = (TICK / BIRTH_STEPS) as u32;
        if age < OLDEST { age } else { now.wrapping_sub(self.birth) % (OLDEST / step) * step }
    }

    /// Less for an earlier birth. `now` is the [date](date_of) of the present.
    pub fn order(&self, now: u32) -> u128 {
        u128::from(self.birth.wrapping_sub(now).wrapping_sub(2)) << 64
            | u128::from(self.rank) << 32
            | u128::from(self.number)
    }
}

/// The date of a birth this many ticks ago.
pub(crate) fn date_of(interval: &Interval, ago: f32) -> u32 {
    let steps = ((interval.now - ago) * BIRTH_STEPS + BIRTH_PHASE).floor() as i32;
    interval.tick.wrapping_mul(BIRTH_STEPS as u32).wrapping_add_signed(steps)
}

#[inline]
pub(crate) fn direction(turns: f32) -> Vec2 {
    Vec2::from_angle(turns * TAU)
}
