//! The table of a pool's running effects.

use glam::Vec2;

use super::burst_params::turns;
use super::directive::{Directive, order};
use super::handle::{Handle, MAX_RUNNING, slot_of};
use super::kinds::{Clock, Kind, Kinds};
use super::state::{SLACK, TICK};
use super::track::Track;
use crate::effect::{Effect, Family, Play};

/// One running effect. An emitter has one too, with no effect, for its local particles to follow.
#[derive(Debug)]
pub(super) struct Running {
    /// The default one in a vacant slot.
    pub handle: Handle,
    pub effect: Option<Effect>,
    pub family: Family,
    /// Where the game has put it.
    pub play: Play,
    /// The position and the angle from which it comes there in the next step.
    pub from: (Vec2, f32),
    /// The rate of the bursts that have none of their own.
    pub repeat: Option<f32>,
    /// The velocity at which a scene's emitter goes on by itself.
    pub drift: Vec2,
    pub time_scale: f32,
    pub is_paused: bool,
    pub rate: f32,
    pub opacity: f32,
    pub seed: u32,
    /// See [`Anchor::rank`](super::Anchor::rank).
    pub rank: u32,
    pub phase: Phase,
    pub tracks: Vec<Track>,
    /// Those that it may have particles of, each with the ticks of age until their last descendant is gone.
    pub kinds: Vec<(Kind, f64)>,
    /// The pool's time until which an emitter's plays may wait for it.
    pub awaited_until: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Playing,
    Stopped,
    /// Its slot is free once a step has removed its particles.
    Killed,
    /// It starts again after the next step, which removes its particles if they could last for ever.
    Restarting,
}

impl Running {
    fn new(handle: Handle, play: Play) -> Self {
        Self {
            handle,
            effect: None,
            family: Family::NONE,
            play,
            from: (play.position, play.angle),
            repeat: None,
            drift: Vec2::ZERO,
            time_scale: 1.0,
            is_paused: false,
            rate: 1.0,
            opacity: 1.0,
            seed: 0,
            rank: 0,
            phase: Phase::Playing,
            tracks: Vec::new(),
            kinds: Vec::new(),
            awaited_until: f64::NEG_INFINITY,
        }
    }

    pub fn is_vacant(&self) -> bool {
        self.handle == Handle::default()
    }

    pub fn has_immortals(&self) -> bool {
        self.family.span.is_infinite()
    }

    /// Whether nothing of it is left, and nothing is to come.
    pub fn is_done(&self) -> bool {
        match self.phase {
            Phase::Playing | Phase::Stopped => self.tracks.is_empty() && self.kinds.is_empty(),
            Phase::Killed => true,
            Phase::Restarting => false,
        }
    }

    /// Whether it has more to spawn, or particles that never end.
    pub fn goes_on(&self) -> bool {
        self.phase == Phase::Restarting
            || self.phase == Phase::Playing
                && (!self.tracks.is_empty() || self.kinds.iter().any(|(_, left)| left.is_infinite()))
    }

    /// Where it is at the end of the last slice.
    pub fn present(&self) -> Play {
        Play { position: self.from.0, angle: self.from.1, ..self.play }
    }

    /// Returns the orders that its particles need.
    pub fn set_play(&mut self, play: Play) -> u32 {
        let old = std::mem::replace(&mut self.play, play);
        let has_moved = old.position != play.position;
        let has_turned = (old.angle, old.axes()) != (play.angle, play.axes());
        let given = |order, is_needed| if is_needed { order } else { 0 };
        given(order::FOLLOW, self.family.is_local && (has_moved || has_turned))
            | given(order::AIM, old.to != play.to || has_moved && play.to.is_some())
            | given(order::TINT, old.tint != play.tint)
    }

    /// Notes that it has spawned particles of a kind, whose family lasts for this many ticks of age.
    pub fn note(&mut self, kind: Kind, span: f64) {
        match self.kinds.iter_mut().find(|(known, _)| known.row == kind.row) {
            Some(entry) => *entry = (kind, entry.1.max(span)),
            None => self.kinds.push((kind, span)),
        }
    }

    pub fn stop(&mut self) -> u32 {
        self.tracks.clear();
        (self.phase, self.is_paused) = (Phase::Stopped, false);
        for (_, left) in self.kinds.iter_mut().filter(|(_, left)| left.is_infinite()) {
            *left = self.family.stopped_span.into();
        }
        if self.has_immortals() { order::STOP } else { 0 }
    }

    pub fn kill(&mut self) -> u32 {
        self.tracks.clear();
        self.kinds.clear();
        self.phase = Phase::Killed;
        order::KILL
    }

    /// Goes this share of its way, in this many ticks, and says so in its directive.
    fn travel(&mut self, directive: &mut Directive, ticks: f32, share: f32) {
        let (before, drifted) = (self.from, self.drift * ticks);
        let turn = if self.play.angle == before.1 { 0.0 } else { 360.0 * turns(self.play.angle - before.1) };
        // Counted from the end, so that the last slice arrives exactly.
        self.from.0 = self.play.position + drifted - (self.play.position - before.0) * (1.0 - share);
        self.from.1 = self.play.angle - turn * (1.0 - share);
        self.play.position += drifted;
        directive.spin = turn / 360.0 * share / ticks.max(1e-6);
        directive.velocity = (self.from.0 - before.0) / ticks.max(1e-6);
        directive.time_scale = if self.is_paused { 0.0 } else { self.time_scale };
        if self.family.is_local {
            directive.orders |= order::FOLLOW;
        }
        if self.play.to.is_some() && self.from.0 != before.0 {
            directive.orders |= order::AIM;
        }
        if self.phase == Phase::Stopped && self.has_immortals() {
            // Its sub-effects must know, until the last parent is gone.
            directive.orders |= order::STOP;
        }
        if directive.orders != 0 {
            directive.set_play(&self.present());
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct RunningEffects {
    pub(super) slots: Vec<Running>,
    /// One for each slot.
    pub(super) directives: Vec<Directive>,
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
    pub(super) fn vacancy(&mut self) -> Option<Handle> {
        if self.len == self.slots.len() {
            return (self.len < MAX_RUNNING).then(|| Handle::new(self.len));
        }
        while !self.slots[self.cursor].is_vacant() {
            self.cursor = (self.cursor + 1) % self.slots.len();
        }
        Some(Handle::new(self.cursor))
    }

    /// The effect with this handle, which is put into its slot if it is not there.
    pub(super) fn open(&mut self, handle: Handle, play: Play) -> &mut Running {
        let slot = handle.slot();
        if self.slots.len() <= slot {
            self.slots.resize_with(slot + 1, || Running::new(Handle::default(), play));
            self.directives.resize(slot + 1, Directive::default());
        }
        let (running, directive) = (&mut self.slots[slot], &mut self.directives[slot]);
        if running.handle != handle {
            // The lists keep their memory.
            let (tracks, kinds) = (std::mem::take(&mut running.tracks), std::mem::take(&mut running.kinds));
            *running = Running { tracks, kinds, ..Running::new(handle, play) };
            *directive =
                Directive { holder: handle.holder(), time_scale: 1.0, opacity: 1.0, ..Directive::default() };
            directive.set_play(&play);
            self.len += 1;
        }
        running
    }

    pub(super) fn release(&mut self, slot: usize) {
        let running = &mut self.slots[slot];
        running.tracks.clear();
        running.kinds.clear();
        (running.handle, running.effect) = (Handle::default(), None);
        self.len -= 1;
    }

    pub(super) fn get(&self, handle: Handle) -> Option<&Running> {
        self.slots.get(handle.slot()).filter(|running| running.handle == handle && !running.is_vacant())
    }

    /// Lets `change` work on an effect that has not been killed. It returns the orders that its particles need.
    pub(super) fn change(&mut self, handle: Handle, change: impl FnOnce(&mut Running) -> u32) {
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
    pub(super) fn age(&mut self, ageing: f64, kinds: &mut Kinds, clock: Clock) {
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

    /// 1 for a particle with no holder.
    pub(super) fn time_scale_of(&self, holder: u32) -> f32 {
        let directive = self.directives.get(slot_of(holder)).filter(|it| holder != 0 && it.holder == holder);
        directive.map_or(1.0, |it| it.time_scale)
    }
}
