//! One running effect: where it is, how its time runs, and what is left of it.

use glam::Vec2;

use super::burst_params::turns;
use super::directive::{Directive, order};
use super::handle::EffectHandle;
use super::kinds::Kind;
use super::track::Track;
use crate::effect::{Effect, Family, Play};

/// An emitter has one too, with no effect, for its local particles to follow.
#[derive(Clone, Debug)]
pub(super) struct Running {
    /// The default one in a vacant slot.
    pub handle: EffectHandle,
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
    pub fn new(handle: EffectHandle, play: Play) -> Self {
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
        self.handle == EffectHandle::default()
    }

    pub fn has_immortals(&self) -> bool {
        self.family.span.is_infinite()
    }

    /// Whether nothing of it is left, and nothing is to come.
    pub fn is_finished(&self) -> bool {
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
    pub fn travel(&mut self, directive: &mut Directive, ticks: f32, share: f32) {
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
