//! The players of a loop, and the frames that they make together.

use std::sync::Arc;

use super::dissolve::{dissolve, interleave};
use super::fold::Folding;
use super::portals::Portals;
use crate::camera::Camera;
use crate::error::Result;
use crate::export::seek::seek;
use crate::export::timeline::Span;
use crate::frame::Frame;
use crate::picture::Picture;
use crate::scene::{Scene, ScenePlayer};
use crate::sim::{Pool, Simulator};
use crate::time::TICKS_PER_SECOND;

pub(in crate::export) struct Loop {
    span: Span,
    /// The ticks into it.
    phase: f64,
    /// Of one period's births. Each is a period older than the one before.
    copies: Vec<ScenePlayer>,
    copy_count: usize,
    /// What is not folded, for each of the two drawings: as it is in the span, and a period later.
    unfolded: [ScenePlayer; 2],
    portals: Portals,
    /// Whether the two drawings differ.
    dissolves: bool,
}

impl Loop {
    pub fn new(scene: Scene, span: Span) -> Result<Self> {
        let (folding, portals) = (Folding::of(&scene, span)?, Portals::new(scene.portals(), span));
        let dissolves = !folding.unfolded.is_empty() || portals.dissolve() || scene.has_timed_art();
        let scene = Arc::new(scene);
        let player = |emitters| ScenePlayer::with_emitters(scene.clone(), emitters, Simulator::Cpu);
        let unfolded = player(folding.unfolded)?;
        Ok(Self {
            span,
            phase: 0.0,
            copies: vec![player(folding.folded)?],
            copy_count: folding.copies,
            unfolded: [unfolded.try_clone()?, unfolded],
            portals,
            dissolves,
        })
    }

    pub fn lead_in(&self) -> f64 {
        let of_copies = self.span.ticks * (self.copy_count - 1) as f64;
        of_copies.max(if self.dissolves { self.span.to() } else { 0.0 })
    }

    /// Returns whether it is there.
    pub fn seek(&mut self, phase: f64) -> bool {
        let (period, mut is_there) = (self.span.ticks, true);
        for (age, copy) in (0..).zip(&mut self.copies) {
            is_there &= seek(copy, f64::from(age) * period + phase);
        }
        if is_there && self.copies.len() < self.copy_count {
            // A player on the CPU can always be copied.
            self.copies.extend(self.copies.last().and_then(|oldest| oldest.try_clone().ok()));
            is_there = false;
        }
        if self.dissolves {
            for (player, start) in self.unfolded.iter_mut().zip([self.span.from, self.span.to()]) {
                is_there &= seek(player, start + phase);
            }
        }
        self.phase = phase;
        self.portals.show(phase);
        is_there
    }

    /// The first or the second drawing.
    pub fn frame(&self, drawing: usize) -> Frame<'_> {
        let unfolded = &self.unfolded[drawing];
        // A shake that differed between the drawings would double the whole picture.
        let shakes = self.copies.iter().map(ScenePlayer::shake);
        let camera = shakes.fold(unfolded.scene().camera(), Camera::moved_by);
        let ticks = self.span.from + self.phase + drawing as f64 * self.span.ticks;
        let frame = self.portals.add_to(unfolded.setting(camera).with_seconds(ticks / TICKS_PER_SECOND));
        // A later pool covers an earlier one, and within a pool a later birth does.
        let players = [unfolded].into_iter().chain(self.copies.iter().rev());
        let pools =
            (0..unfolded.pools().len()).flat_map(|pool| players.clone().map(move |it| &it.pools()[pool]));
        pools.fold(frame, Frame::particles)
    }

    pub fn combine(&self, drawings: &mut Vec<Picture>) -> Option<Picture> {
        if !self.dissolves {
            return drawings.pop();
        }
        let [earlier, later] = &mut drawings[..] else { return None };
        let (scene, share) = (self.unfolded[0].scene(), (self.phase / self.span.ticks) as f32);
        match scene.pixel_mode() {
            None => dissolve(later, earlier, share),
            Some(_) => interleave(later, earlier, share, scene.camera()),
        }
        drawings.drain(..).next_back()
    }

    /// Those that have run the longest.
    pub fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.copies.last().into_iter().chain([&self.unfolded[1]]).flat_map(ScenePlayer::pools)
    }
}
