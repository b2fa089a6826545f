//! A window loop and off-screen capture, for examples, tools and small games.
//!
//! A game with its own window needs none of this: see [`View`](crate::View).

mod capture;
mod device;
mod game;
mod ink;
mod input;
mod key_list;
mod keyboard;
mod output;
mod runner;
mod screen;
mod stats;
mod window;

pub use capture::Capture;
pub use device::DeviceLimits;
pub use game::Game;
pub use input::{Input, Key};
pub use runner::App;
// Shared with the command, and not part of the API.
#[doc(hidden)]
pub use output::WholeFile;
pub use output::{Gif, LightMap, Screenshot};
pub use stats::Stats;
