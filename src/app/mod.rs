//! A window loop and off-screen capture, for examples, tools and small games.
//!
//! A game with its own window needs none of this: see [`View`](crate::View).

mod banner;
mod capture;
mod controls;
mod device;
mod event_loop;
mod game;
mod ink;
mod input;
mod interrupt;
mod key_list;
mod keyboard;
mod output;
mod overlay;
mod runner;
mod screen;
mod stats;
mod surface;
mod swapchain;
mod whole_file;
mod window;

pub use capture::Capture;
pub use device::DeviceLimits;
pub use game::Game;
pub use input::{Input, Key};
pub use output::{Gif, LightMap};
pub use runner::App;
pub use stats::Stats;
// Shared with the command, and not part of the API.
#[doc(hidden)]
pub use whole_file::{WholeFile, WholeFiles};

pub use crate::picture::Picture as Screenshot;
