//! The table of a pool's running effects.

use glam::Vec2;

use super::directive::{Directive, order};
use super::handle::{EffectHandle, MAX_RUNNING, slot_of};
use super::kinds::{AgeClock, Kinds};
use super::running::{Phase, Running};
use super::state::{SLACK, TICK};
use crate::effect::Play;

#[derive(Clone, Debug, Default)]
pub(crate) struct RunningEffects {
    pub(super) slots: Vec<Running>,
    /// One for each slot.
    pub(super) directives: Vec<Directive>,
    /// For each slot, the handle that it has or last had.
    latest: Vec<EffectHandle>,
    /// All the orders in those that no step has carried out yet.
    pub(super) orders: u32,
    /// Whether any has a burst with physics of its own.
    pub(super) steers: bool,
    /// Whether the particles of a killed one still take up room.
    pub(super) has_remains: bool,
    /// About how many tracks they have.
    pub(super) waiting: usize,
    len: usize,
    /// Where the search for a vacant slot goes on.
    cursor: usize,
}

impl RunningEffects {
    /// A handle for a vacant slot, unless the table is full.
    pub(super) fn vacancy(&mut self) -> Option<EffectHandle> {
        if self.len == self.slots.len() {
            return (self.len < MAX_RUNNING).then(|| EffectHandle::first_in(self.len));
        }
        while !self.slots[self.cursor].is_vacant() {
            self.cursor = (self.cursor + 1) % self.slots.len();
        }
        Some(self.latest[self.cursor].next())
    }

    /// The effect with this handle, which is put into its slot if it is not there.
    pub(super) fn open(&mut self, handle: EffectHandle, play: Play) -> &mut Running {
        let slot = handle.slot();
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, || Running::new(EffectHandle::default(), play));
            self.directives.resize(slot + 1, Directive::default());
            self.latest.resize(slot + 1, handle);
        }
        self.latest[slot] = handle;
        let (running, directive) = (&mut self.slots[slot], &mut self.directives[slot]);
        if running.handle != handle {
            // The lists keep their memory.
            let (tracks, kinds) = (std::mem::take(&mut running.tracks), std::mem::take(&mut running.kinds));
            *running = Running { tracks, kinds, ..Running::new(handle, play) };
            *directive = Directive {
                effect_id: handle.effect_id(),
                time_scale: 1.0,
                opacity: 1.0,
                ..Directive::default()
            };
            directive.set_play(&play);
            self.len += 1;
        }
        running
    }

    pub(super) fn release(&mut self, slot: usize) {
        let running = &mut self.slots[slot];
        running.tracks.clear();
        running.kinds.clear();
        (running.handle, running.effect) = (EffectHandle::default(), None);
        self.len -= 1;
    }

    pub(super) fn get(&self, handle: EffectHandle) -> Option<&Running> {
        self.slots.get(handle.slot()).filter(|running| running.handle == handle && !running.is_vacant())
    }

    /// The game's handle behind an effect id, even if its effect has finished.
    pub(super) fn handle_of(&self, effect_id: u32) -> Option<EffectHandle> {
        let latest = self.latest.get(slot_of(effect_id)).filter(|_| effect_id != 0);
        latest.map(|latest| latest.back_to(effect_id)).filter(|handle| handle.is_public())
    }

    /// Lets `change` work on an effect that has not been killed. It returns the orders that its particles need.
    pub(super) fn change(&mut self, handle: EffectHandle, change: impl FnOnce(&mut Running) -> u32) {
        if self.get(handle).is_none_or(|running| running.phase == Phase::Killed) {
            return;
        }
        let (running, directive) = (&mut self.slots[handle.slot()], &mut self.directives[handle.slot()]);
        let orders = change(running);
        if orders != 0 {
            directive.set_play(&running.play);
            directive.opacity = running.opacity;
            directive.orders |= orders;
            self.orders |= orders;
            self.has_remains |= orders & order::KILL != 0;
        }
    }

    /// Moves each effect this share of its way. Returns the least and the greatest time scale, and 1.
    pub(super) fn travel(&mut self, ticks: f32, share: f32) -> Vec2 {
        let mut time_scales = Vec2::ONE;
        (self.waiting, self.has_remains) = (0, false);
        for (running, directive) in self.slots.iter_mut().zip(&mut self.directives) {
            if !running.is_vacant() {
                running.travel(directive, ticks, share);
                self.orders |= directive.orders;
                self.waiting += running.tracks.len();
                time_scales = Vec2::new(
                    time_scales.x.min(directive.time_scale),
                    time_scales.y.max(directive.time_scale),
                );
            }
        }
        time_scales
    }

    /// Ends a slice in which the slowest particles aged by `ageing`. The `clock` is settled as it was before that slice.
    pub(super) fn age(&mut self, ageing: f64, kinds: &mut Kinds, clock: AgeClock) {
        for (running, directive) in self.slots.iter_mut().zip(&self.directives) {
            // The pool's clock does not tell when these die.
            let outlives = directive.time_scale < 1.0 || running.has_immortals();
            running.kinds.retain_mut(|(kind, left)| {
                *left -= ageing * f64::from(directive.time_scale);
                if outlives {
                    kinds.renew(*kind, clock);
                }
                *left > f64::from(SLACK as f32 / TICK / 2.0)
            });
        }
    }

    /// The directives that a device needs for a step, in the order of their slots. Those of local effects say where a
    /// sub-effect is born.
    pub(super) fn for_step(&self) -> impl Iterator<Item = Directive> {
        let all = self.slots.iter().zip(&self.directives).filter(|(running, _)| !running.is_vacant());
        all.filter(|(running, it)| {
            it.orders != 0 || it.time_scale != 1.0 || it.opacity < 1.0 || running.family.is_local
        })
        .map(|(_, it)| *it)
    }

    /// The directives with what a game has changed since the last step.
    pub fn pending(&self) -> impl Iterator<Item = Directive> {
        let directives = if self.orders == 0 { &[][..] } else { &self.directives };
        directives.iter().filter(|directive| directive.orders != 0).copied()
    }

    /// `None` for a particle with no effect id.
    pub(super) fn directive_of(&self, effect_id: u32) -> Option<&Directive> {
        self.directives.get(slot_of(effect_id)).filter(|it| effect_id != 0 && it.effect_id == effect_id)
    }
}
