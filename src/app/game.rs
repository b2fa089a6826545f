//! What a window or a capture asks of a game.

use super::input::Input;
use super::stats::Stats;
use crate::effect::{Effect, presets};
use crate::error::{Error, Result};
use crate::frame::Frame;

/// What an [`App`](super::App) runs.
pub trait Game {
    /// Moves the game on by one frame. An error ends it: see [`Error::other`] for your own.
    fn update(&mut self, input: &Input) -> Result<()>;

    /// What to draw now.
    fn frame(&self) -> Frame<'_>;

    /// The effects that a window [warms up](crate::View::warm_up) before its first picture, if that has a pool. They then
    /// never wait for the compiler. The default is plain sparks.
    fn effects_to_warm_up(&self) -> Vec<Effect> {
        vec![presets::EXPLOSION]
    }

    /// Whether to close the window. A file is always rendered to its last tick.
    fn is_over(&self) -> bool {
        false
    }

    /// Hears why the window could not draw a frame, such as a pool too large for the device. Unless
    /// this returns `Ok`, the game ends.
    fn recover(&mut self, error: Error) -> Result<()> {
        Err(error)
    }

    /// Text to show across the top of the window, such as why a file did not load. Nothing covers it.
    fn message(&self) -> Option<&str> {
        None
    }

    /// Adds the game's own rows to the statistics overlay, while that is shown.
    fn stats(&self, _stats: &mut Stats) {}
}
