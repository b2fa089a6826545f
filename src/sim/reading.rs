//! What the host reads of a pool: the particles that are in memory, and the events.

use std::cmp::Reverse;

use super::anchor::Anchor;
use super::directive::heeds;
use super::events::{Event, MAX_WAITING_EVENTS};
use super::handle::slot_of;
use super::pool::{Backing, Pool, Simulator, cpu_only};
use super::state::{Particle, State};
use crate::effect::Burst;
use crate::error::Result;

impl Pool {
    /// The most events that wait to be read.
    pub const MAX_EVENTS: usize = MAX_WAITING_EVENTS;

    /// The live particles, in no particular order. Only CPU pools can be read here.
    pub fn particles(&self) -> Result<impl Iterator<Item = Particle>> {
        match self.simulator() {
            Simulator::Cpu => Ok(self.states().map(|state| self.inspect(&state))),
            Simulator::Gpu => Err(cpu_only("reading particles")),
        }
    }

    /// Takes the oldest of the hits and deaths that bursts have [reported](Burst::with_report). Call it until it gives `None`.
    /// Those of a compute pool come a frame or two after a view has shown it.
    ///
    /// ```
    /// use emberlight::{Burst, EventKind, Pool, Report};
    ///
    /// let mut pool = Pool::default();
    /// pool.play(&[Burst::new(1).with_cone(0.0).with_life(10.0, 10.0).with_report(Report::Deaths)], [0.0, 0.0]);
    /// pool.step(12.0);
    /// let event = pool.poll_event().unwrap();
    /// assert_eq!((event.kind, event.position, event.ticks_ago), (EventKind::Death, [10.0, 0.0], 2.0));
    /// ```
    #[doc(alias = "events")]
    pub fn poll_event(&mut self) -> Option<Event> {
        let (present, sorted) = (self.time.interval(), &mut self.sorted_events);
        if sorted.is_empty() {
            self.events.drain_into(sorted);
            // Threads list them in any order.
            sorted.sort_unstable_by_key(|record| {
                let Event { ticks_ago, kind, tag, position, .. } = record.seen_from(&present, None);
                (
                    ticks_ago.to_bits(),
                    Reverse(kind as u32),
                    tag,
                    position.map(f32::to_bits),
                    slot_of(record.effect_id),
                )
            });
        }
        sorted.pop().map(|record| record.seen_from(&present, self.running.handle_of(record.effect_id)))
    }

    /// How many events have found [the list](Self::MAX_EVENTS) full, since the pool was made.
    pub fn lost_events(&self) -> u64 {
        self.events.lost()
    }

    /// The part that is in memory.
    pub(crate) fn on_host(&self) -> Option<&Self> {
        self.parts().find(|part| part.simulator() == Simulator::Cpu)
    }

    /// The particles in memory whose bursts are `wanted`.
    pub(crate) fn read_where(
        &self,
        wanted: fn(&Burst) -> bool,
    ) -> impl Iterator<Item = (&Burst, State, Anchor)> {
        self.on_host().into_iter().flat_map(move |part| {
            let kinds = part.living_kinds().map(|kind| (kind, &part.kinds.bursts[kind]));
            kinds
                .filter(move |(_, burst)| wanted(burst))
                .flat_map(|(kind, burst)| part.read(kind).map(move |(state, anchor)| (burst, state, anchor)))
        })
    }

    pub(super) fn states(&self) -> impl Iterator<Item = State> {
        (0..self.kinds.len()).flat_map(|kind| self.read(kind)).map(|(state, _)| state)
    }

    /// The same particles as [`read`](Self::read), with no anchor made for each where none is needed.
    pub(crate) fn for_each_state(&self, kind: usize, mut take: impl FnMut(State)) {
        match &self.backing {
            Backing::Cpu(cpu) if !heeds(&self.kinds.params[kind], self.running.orders) => {
                cpu.states_of_kind(kind).filter(|state| state.life != 0).for_each(take);
            }
            _ => self.read(kind).for_each(|(state, _)| take(state)),
        }
    }

    /// This part's particles of one kind, if it is in memory. They show what a game has changed since the last step.
    /// The anchor means nothing for a kind that has none.
    pub(crate) fn read(&self, kind: usize) -> impl Iterator<Item = (State, Anchor)> {
        let burst = &self.kinds.bursts[kind];
        let is_behind = heeds(&self.kinds.params[kind], self.running.orders);
        let cpu = if let Backing::Cpu(cpu) = &self.backing { Some(cpu) } else { None };
        cpu.into_iter().flat_map(move |cpu| cpu.of_kind(kind)).filter_map(move |(mut state, mut anchor)| {
            if is_behind {
                self.running.directives[slot_of(anchor.effect_id)].apply(&mut state, &mut anchor, burst);
            }
            (state.life != 0).then_some((state, anchor))
        })
    }
}
