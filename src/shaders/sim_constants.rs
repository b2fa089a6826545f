//! The constants and encodings that the two simulators share.

use super::declare::{constants, declare, enumerate, words};
use super::layouts::Counters;
use crate::effect::pool::{MAX_ATTRACTORS, MAX_BANDS};
use crate::effect::{Burst, Heading};
use crate::sim::DropCause;
use crate::sim::anchor::{BIRTH_PHASE, BIRTH_STEPS, BURST_BITS, FACING_STEPS};
use crate::sim::burst_params::{PACE_SAMPLES, SHADES, has};
use crate::sim::commands::scope;
use crate::sim::contact::{self, AT_REST, LEAST_KEPT, LEAST_SLIDE, TRACE};
use crate::sim::cpu::{LEAST_TURN, MAX_CELLS, MAX_EVENTS, MAX_REFINEMENTS, SKIN_SHARE, SKIN_UNITS, SOFTEST};
use crate::sim::directive::{DIRECTIVE_TEXELS, DIRECTIVES_IN_A_ROW, STOPPED_LIFE, order};
use crate::sim::events::MAX_WAITING_EVENTS;
use crate::sim::grid::{FINEST, SNAP};
use crate::sim::handle::EFFECT_SLOT_MASK;
use crate::sim::integrator::{LEAST_SPEED, LOOK_BACK_SPEED, MAX_LOOK_BACK};
use crate::sim::random::{GOLDEN, seed_stream};
use crate::sim::spawn::{IMMORTAL_ARRIVAL, MIN_DIVISOR, stream};
use crate::sim::state::{
    FOREVER, KIND_BITS, KIND_MASK, OLDEST, SCALE_BIAS, SCALE_SHIFT, SCALE_STEPS, SLACK, TICK, UNTINTED,
};

pub(super) fn wgsl() -> String {
    [
        constants!(TICK, FOREVER, OLDEST, SLACK, KIND_BITS, KIND_MASK, SCALE_STEPS, SCALE_BIAS, SHADES),
        constants!(SCALE_SHIFT, MAX_ATTRACTORS, MAX_BANDS, IMMORTAL_ARRIVAL, MIN_DIVISOR),
        constants!(MAX_LOOK_BACK, LOOK_BACK_SPEED, LEAST_SPEED, FINEST, SNAP, SOFTEST),
        constants!(LEAST_TURN, MAX_REFINEMENTS, MAX_EVENTS, MAX_CELLS, SKIN_SHARE, SKIN_UNITS),
        constants!(contact::{NONE, BOUNCE, WRAP, KILL, REMOVE, STICK}),
        constants!(LEAST_SLIDE, LEAST_KEPT, TRACE, AT_REST, MAX_WAITING_EVENTS, UNTINTED),
        constants!(EFFECT_SLOT_MASK, DIRECTIVE_TEXELS, DIRECTIVES_IN_A_ROW, STOPPED_LIFE),
        constants!(order::{FOLLOW, TINT, STOP, KILL}),
        constants!(scope::{ALL}),
        declare("DROP_CAPACITY", DropCause::Capacity as u32),
        declare("DROP_WORK", DropCause::Work as u32),
        declare("DROP_CAUSES", DropCause::ON_DEVICE),
        constants!(stream::{LIFE, AREA_U, AREA_V, CONE, SPEED, SPRAY_X, SPRAY_Y, SIDEWAYS, IDENTITY, COUNT}),
        constants!(seed_stream::{RADIAL, TANGENTIAL, ORBIT, ESCAPE, ROTATION, SPIN, FRAME, NOISE, ADMISSION, USER}),
        constants!(seed_stream::{END_SIZE, END_ROTATION, COLOR, END_COLOR}),
        constants!(has::{ANCHOR, EVEN_SPREAD, STEERING, WALLS, TURBULENCE, PACE, SWIRL, MAX_SPEED}),
        constants!(has::{START_RADIUS, EFFECT_ID, LOCAL_SPACE, HIT_EVENTS, DEATH_EVENTS, LIGHT}),
        constants!(GOLDEN, PACE_SAMPLES, BIRTH_STEPS, BIRTH_PHASE, BURST_BITS, FACING_STEPS),
        declare("MAX_SUB_BURSTS", Burst::MAX_SUB_BURSTS),
        declare("LIVE_COUNT_WORD", std::mem::offset_of!(Counters, live) / size_of::<u32>()),
        enumerate("HEADING", words(Heading::WORDS)),
    ]
    .concat()
}
