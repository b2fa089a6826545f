//! The constants and encodings that the two simulators share.

use super::declare::{constants, declare, enumerate, words};
use super::layouts::Counters;
use crate::effect::pool::{MAX_ATTRACTORS, MAX_BANDS};
use crate::effect::{Burst, Heading};
use crate::sim::burst_params::SHADES;
use crate::sim::cpu::{MAX_BOUNCES, MAX_CELLS, MAX_SUBSTEPS, SKIN_SHARE, SKIN_UNITS, SUBSTEP_SLACK};
use crate::sim::integrator::MAX_LOOK_BACK;
use crate::sim::params::contact;
use crate::sim::spawn::{IMMORTAL_ARRIVAL, MIN_DIVISOR, stream};
use crate::sim::state::{
    FOREVER, KIND_BITS, KIND_MASK, OLDEST, SCALE_BIAS, SCALE_SHIFT, SCALE_STEPS, SLACK, TICK,
};

pub(super) fn wgsl() -> String {
    [
        constants!(TICK, FOREVER, OLDEST, SLACK, KIND_BITS, KIND_MASK, SCALE_STEPS, SCALE_BIAS, SHADES),
        constants!(MAX_ATTRACTORS, MAX_BANDS, MAX_SUBSTEPS, MAX_BOUNCES, MAX_CELLS),
        constants!(
            SCALE_SHIFT,
            MAX_LOOK_BACK,
            IMMORTAL_ARRIVAL,
            MIN_DIVISOR,
            SUBSTEP_SLACK,
            SKIN_SHARE,
            SKIN_UNITS
        ),
        constants!(contact::{NONE, BOUNCE, WRAP, KILL}),
        constants!(stream::{LIFE, AREA_U, AREA_V, CONE, SPEED, SPRAY_X, SPRAY_Y, SIDEWAYS, IDENTITY}),
        declare("MAX_SUB_BURSTS", Burst::MAX_SUB_BURSTS),
        declare("LIVE_COUNT_WORD", std::mem::offset_of!(Counters, live) / size_of::<u32>()),
        enumerate("HEADING", words(Heading::WORDS)),
    ]
    .concat()
}
