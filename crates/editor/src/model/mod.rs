//! What is being edited, and all that can be done to it. Nothing here knows of a widget or a graphics device.

pub mod commands;
mod document;
pub mod handles;
pub mod idle;
mod key_path;
pub mod lanes;
mod patch;
mod playback;
mod project;
mod respell;
mod seeker;
mod session;
mod tree;
mod viewing;

pub use document::Document;
pub use key_path::KeyPath;
pub use playback::Playback;
pub use project::{Assets, Draft, Mistake, Project, find_file, read_file};
pub use seeker::Seeker;
pub use session::Session;
pub use tree::Tree;
pub use viewing::{Daylight, Viewing};

/// A result whose error is a sentence for the user.
pub type Result<T, E = String> = std::result::Result<T, E>;
