//! The name of a running effect.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::random::hash;

/// The low bits of an effect id, which are its slot. The rest tell one effect in that slot from the next.
pub(crate) const EFFECT_SLOT_MASK: u32 = 0xffff;
/// The most effects that run in a pool.
pub(super) const MAX_RUNNING: usize = EFFECT_SLOT_MASK as usize + 1;

/// The flags of a serial. All but the default handle have the first, and those that no game is given have the second.
const ISSUED: u32 = 1;
const INTERNAL: u32 = 2;
const SERIAL_STEP: u32 = 4;

/// Names an effect that [`Pool::start`](crate::Pool::start) has started.
///
/// It is stale once the effect has finished, and in any other pool. A stale handle is harmless: nothing that is asked of it
/// happens. The default one is stale from the start.
#[doc(alias = "instance")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EffectHandle {
    slot: u32,
    /// Above its two flags, it counts the effects of its slot, from a start that is far from those of other pools.
    serial: u32,
}

impl EffectHandle {
    /// That of the first effect in a slot.
    pub(super) fn first_in(slot: usize) -> Self {
        static SLOTS: AtomicU32 = AtomicU32::new(0);
        Self { slot: slot as u32, serial: hash(SLOTS.fetch_add(1, Relaxed)) & !INTERNAL | ISSUED }
    }

    /// That of the next effect in its slot.
    pub(super) fn next(self) -> Self {
        Self { serial: self.serial.wrapping_add(SERIAL_STEP) & !INTERNAL, ..self }
    }

    /// The form for what the local particles of a play or an emitter follow.
    pub(super) fn internal(self) -> Self {
        Self { serial: self.serial | INTERNAL, ..self }
    }

    /// Whether a game has been given it.
    pub(super) fn is_public(self) -> bool {
        self.serial & (ISSUED | INTERNAL) == ISSUED
    }

    /// The last one in its slot, up to itself, whose particles store this `effect_id`.
    pub(super) fn back_to(self, effect_id: u32) -> Self {
        let steps = self.effect_id().wrapping_sub(effect_id) >> EFFECT_SLOT_MASK.count_ones();
        Self { serial: self.serial.wrapping_sub(steps), ..self }
    }

    pub(super) fn slot(self) -> usize {
        self.slot as usize
    }

    /// What its particles store. That of the default handle is 0.
    pub(super) fn effect_id(self) -> u32 {
        self.serial << EFFECT_SLOT_MASK.count_ones() | self.slot
    }
}

pub(super) fn slot_of(effect_id: u32) -> usize {
    (effect_id & EFFECT_SLOT_MASK) as usize
}
