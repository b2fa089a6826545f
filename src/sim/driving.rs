//! How a pool drives its running effects: it starts them, makes their births, and frees their slots.

use glam::Vec2;

use super::drops::{DropCause, MAX_DELAYED};
use super::handle::EffectHandle;
use super::pool::{Pool, Simulator};
use super::random::draw;
use super::running::{Phase, Running};
use super::series::{Series, SeriesLevel};
use super::track::Track;
use crate::effect::{Burst, Effect, Family, Play};

impl Pool {
    /// Puts an effect into its slot in each part that runs any of its bursts, and lets `set_up` work on it there.
    pub(super) fn open(
        &mut self,
        handle: EffectHandle,
        play: Play,
        family: Family,
        set_up: impl Fn(&mut Running),
    ) {
        let open = |pool: &mut Self| {
            let running = pool.running.open(handle, play);
            running.family = running.family.and(family);
            set_up(running);
        };
        if self.simulator() == Simulator::Gpu && family.needs_host {
            open(self.companion());
        }
        open(self);
    }

    /// Changes a running effect in each part that has it. `change` returns the orders that its particles need.
    pub(super) fn change(&mut self, handle: EffectHandle, change: impl Fn(&mut Running) -> u32) {
        self.companion.iter_mut().for_each(|pool| pool.change_part(handle, &change));
        self.change_part(handle, &change);
    }

    fn change_part(&mut self, handle: EffectHandle, change: &impl Fn(&mut Running) -> u32) {
        self.running.change(handle, change);
        if self.running.orders != 0 {
            self.touch();
        }
    }

    /// Gives the local particles of a play or an emitter something to follow, or moves what they have.
    /// It goes on at `drift`.
    pub(super) fn hold(
        &mut self,
        known: EffectHandle,
        effect: &Effect,
        play: Play,
        drift: Vec2,
    ) -> EffectHandle {
        let handle = if self.running.get(known).is_some() { Some(known) } else { self.running.vacancy() };
        let Some(handle) = handle.map(EffectHandle::internal) else { return EffectHandle::default() };
        let lag = |burst: &Burst| f64::from(burst.delay.min) + SeriesLevel::Plays.lag(burst);
        let until = self.time.now + effect.iter().map(lag).fold(0.0, f64::max);
        self.open(handle, play, effect.family, |running| {
            (running.drift, running.awaited_until) = (drift, until)
        });
        self.change(handle, |running| {
            running.from = (play.position, play.angle);
            running.set_play(play)
        });
        handle
    }

    /// Gives the effect in a slot its first tracks, and makes the births that are due at once.
    pub(super) fn begin(&mut self, handle: EffectHandle) {
        let runs_all = self.simulator() == Simulator::Cpu && !self.is_companion;
        let Some(&Running { effect: Some(ref effect), play, seed, repeat, .. }) = self.running.get(handle)
        else {
            return;
        };
        let (effect, running) = (effect.clone(), &mut self.running.slots[handle.slot()]);
        running.phase = Phase::Playing;
        for (number, burst) in effect.iter().enumerate() {
            if runs_all || burst.family().needs_host == self.is_companion {
                let first = Series { handle, ..Series::single(play, draw(seed, number as u32), 0) };
                running.tracks.push(Track::first(number, burst, first, repeat));
            }
        }
        if effect.family.steers {
            self.running.steers = true;
            self.set_steered(true);
        }
        self.run_tracks(handle.slot(), 0.0);
    }

    /// Makes the births of the slice that the particles have just taken, and frees the slots of effects that are done.
    pub(super) fn drive_running(&mut self, ticks: f64) {
        (self.running.orders, self.running.steers) = (0, false);
        for slot in 0..self.running.slots.len() {
            let (running, directive) = (&self.running.slots[slot], &mut self.running.directives[slot]);
            if running.is_vacant() {
                continue;
            }
            let (handle, own_ticks) = (running.handle, ticks * f64::from(directive.time_scale));
            self.running.steers |= running.family.steers;
            directive.orders = 0;
            match running.phase {
                Phase::Playing => self.run_tracks(slot, own_ticks),
                Phase::Restarting => self.begin(handle),
                Phase::Stopped | Phase::Killed => {}
            }
            let running = &self.running.slots[slot];
            let is_awaited = self.time.now <= running.awaited_until;
            let has_twin = || self.companion.as_ref().is_some_and(|pool| pool.running.get(handle).is_some());
            if running.is_finished() && !is_awaited && !has_twin() {
                self.running.release(slot);
            }
        }
    }

    /// Makes the births of the last `ticks` of an effect's own time.
    fn run_tracks(&mut self, slot: usize, ticks: f64) {
        let running = &mut self.running.slots[slot];
        let rate = f64::from(running.rate);
        let (mut tracks, effect) = (std::mem::take(&mut running.tracks), running.effect.take());
        tracks.iter_mut().for_each(|track| track.advance(ticks, rate));
        let mut next = 0;
        while let (Some(track), Some(effect)) = (tracks.get_mut(next), &effect) {
            next += 1;
            let Some(due) = track.take_due(rate) else { continue };
            let (number, burst) = (track.burst, &effect[track.burst]);
            let due = due.since(self.horizon(burst, due.level));
            if !due.level.unfolds(burst) {
                track.kind = self.spawn_series(burst, &self.placed(slot, number, burst, due), track.kind);
                continue;
            }
            let (kind, room) = (track.kind, MAX_DELAYED.saturating_sub(self.running.waiting));
            let plays = self.unfoldable(burst, &due);
            self.drops.add(
                DropCause::Delayed,
                Series { plays: plays.saturating_sub(room as u64), ..due }.particles(burst),
            );
            for play in 0..plays.min(room as u64) {
                let mut track = Track::new(number, burst, due.skip(play).unfold(burst), rate);
                track.kind = kind;
                tracks.push(track);
                self.running.waiting += 1;
            }
        }
        tracks.retain(|track| !track.is_over());
        let running = &mut self.running.slots[slot];
        (running.tracks, running.effect) = (tracks, effect);
    }

    /// Turns plays of an effect's own time into those of the pool's, each where the effect was then.
    fn placed(&self, slot: usize, number: usize, burst: &Burst, due: Series) -> Series {
        let (running, directive) = (&self.running.slots[slot], &self.running.directives[slot]);
        let time_scale = f64::from(directive.time_scale).max(1e-9);
        let (age, interval) = (due.age.max(0.0) / time_scale, (due.interval / time_scale).min(1e12));
        // Local particles have all come along to the present.
        let (velocity, spin) =
            if burst.is_local() { (Vec2::ZERO, 0.0) } else { (directive.velocity, 360.0 * directive.spin) };
        let present = running.present();
        let play = Play {
            position: present.position - velocity * age as f32,
            angle: present.angle - spin * age as f32,
            velocity: present.velocity.or(Some(directive.velocity)),
            ..present
        };
        let stride = if due.plays > 1 { interval as f32 } else { 0.0 };
        Series {
            play,
            rank: running.rank | u32::from(number as u8),
            age,
            interval,
            position_stride: velocity * stride,
            angle_stride: spin * stride,
            ..due
        }
    }
}
