//! What an export draws: a scene as it plays, or as a loop.

use super::looping::Loop;
use super::seek::seek;
use super::timeline::Span;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::picture::Picture;
use crate::scene::{Scene, ScenePlayer};
use crate::sim::{Pool, Simulator};

pub(super) enum Subject {
    Straight { player: ScenePlayer, from: f64 },
    Looped(Box<Loop>),
}

impl Subject {
    pub fn new(scene: Scene, span: Span, loops: bool, simulator: Simulator) -> Result<Self> {
        match (loops, simulator) {
            (false, _) => Ok(Self::Straight { player: ScenePlayer::new(scene, simulator)?, from: span.from }),
            (true, Simulator::Cpu) => Ok(Self::Looped(Loop::new(scene, span)?.into())),
            (true, _) => Err(Error::invalid("looping", "needs the CPU simulator")),
        }
    }

    /// About how many ticks it must play before its first picture.
    pub fn lead_in(&self) -> f64 {
        match self {
            Self::Straight { from, .. } => *from,
            Self::Looped(it) => it.lead_in(),
        }
    }

    /// Goes toward this many ticks into the span. Returns whether it is there.
    pub fn seek(&mut self, phase: f64) -> bool {
        match self {
            Self::Straight { player, from } => seek(player, *from + phase),
            Self::Looped(it) => it.seek(phase),
        }
    }

    /// `drawn` is how many drawings of the picture have been made.
    pub fn frame(&self, drawn: usize) -> Frame<'_> {
        match self {
            Self::Straight { player, .. } => player.frame(),
            Self::Looped(it) => it.frame(drawn),
        }
    }

    /// Takes the drawings and makes a picture of them, if they are enough.
    pub fn combine(&self, drawings: &mut Vec<Picture>) -> Option<Picture> {
        match self {
            Self::Straight { .. } => drawings.pop(),
            Self::Looped(it) => it.combine(drawings),
        }
    }

    pub fn pools(&self) -> Vec<&Pool> {
        match self {
            Self::Straight { player, .. } => player.pools().iter().collect(),
            Self::Looped(it) => it.pools().collect(),
        }
    }
}
