//! The hits and deaths that wait for a game to read them. Mirrored by `shaders/sim/events.wgsl`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::grid::Interval;
use super::handle::EffectHandle;

/// The most that wait, on a device or on the host.
pub(crate) const MAX_WAITING_EVENTS: usize = 8192;

/// What has happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// It struck a wall or an edge.
    Hit,
    /// It died, of age or on a wall.
    Death,
}

/// A hit or a death that a burst has [reported](crate::Burst::with_report).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The [`tag`](crate::Burst::with_tag) of the particle's burst.
    pub tag: u32,
    /// The [started](crate::Pool::start) effect that the particle is from, which may have finished by now. A particle of
    /// a play or an emitter has none.
    pub handle: Option<EffectHandle>,
    /// Where it happened, in world units. A hit is just outside its wall, so the cell is at `position - normal / 100`.
    pub position: [f32; 2],
    /// The particle's, in world units a tick. For a hit, it is that from before it.
    pub velocity: [f32; 2],
    /// The unit vector that points out of what was hit. For a death it is 0.
    pub normal: [f32; 2],
    /// How many of the pool's ticks have passed since.
    pub ticks_ago: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EventRecord {
    pub position: Vec2,
    pub velocity: Vec2,
    pub normal: Vec2,
    pub tag: u32,
    /// A whole tick of the pool's clock, and the ticks from then on.
    pub tick: u32,
    pub time: f32,
    /// That of the particle, or 0.
    pub effect_id: u32,
}

impl EventRecord {
    /// `time` is counted as the interval's `now` is.
    pub fn new(
        (tag, effect_id): (u32, u32),
        position: Vec2,
        velocity: Vec2,
        normal: Vec2,
        interval: &Interval,
        time: f32,
    ) -> Self {
        Self { position, velocity, normal, tag, tick: interval.tick, time, effect_id }
    }

    pub(super) fn seen_from(&self, present: &Interval, handle: Option<EffectHandle>) -> Event {
        Event {
            kind: if self.normal == Vec2::ZERO { EventKind::Death } else { EventKind::Hit },
            tag: self.tag,
            handle,
            position: self.position.into(),
            velocity: self.velocity.into(),
            normal: self.normal.into(),
            ticks_ago: (present.tick.wrapping_sub(self.tick) as i32 as f32 + (present.now - self.time))
                .max(0.0),
        }
    }
}

/// The threads of a step add to it, and so do a device's readbacks.
#[derive(Debug, Default)]
pub(crate) struct EventList(Mutex<Waiting>);

#[derive(Clone, Debug, Default)]
struct Waiting {
    records: Vec<EventRecord>,
    lost: u64,
}

impl Clone for EventList {
    fn clone(&self) -> Self {
        Self(self.lock().clone().into())
    }
}

impl EventList {
    pub fn push(&self, record: EventRecord) {
        self.extend([record].into_iter(), 1);
    }

    /// Adds the first `count` records. Those for which there is no room are lost, and it has no more than a device.
    pub fn extend(&self, records: impl Iterator<Item = EventRecord>, count: usize) {
        let mut waiting = self.lock();
        let kept = count.min(MAX_WAITING_EVENTS - waiting.records.len());
        waiting.records.extend(records.take(kept));
        waiting.lost += (count - kept) as u64;
    }

    pub(super) fn drain_into(&self, records: &mut Vec<EventRecord>) {
        records.append(&mut self.lock().records);
    }

    pub(super) fn lost(&self) -> u64 {
        self.lock().lost
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
