//! The keys that are pressed while nobody plays.

use std::ops::Range;

use crate::hero::Controls;

pub const TICKS: u32 = 840;

const RIGHT: &[Range<u32>] = &[20..84, 290..400, 548..596];
const LEFT: &[Range<u32>] = &[420..505, 655..770];
const JUMP: &[Range<u32>] = &[62..66, 500..570, 650..686];
const SHIELD: Range<u32> = 150..320;
const THROW: u32 = 116;

pub fn controls_at(tick: u32) -> Controls {
    let during = |spans: &[Range<u32>]| spans.iter().any(|span| span.contains(&tick));
    Controls {
        run: f32::from(during(RIGHT)) - f32::from(during(LEFT)),
        jump: during(JUMP),
        shield: SHIELD.contains(&tick),
        throw: tick == THROW,
    }
}
