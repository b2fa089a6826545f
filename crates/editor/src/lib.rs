//! An editor for emberlight's effects. The same code runs on the desktop and in a browser.
//!
//! It is a library only for the program's own tests and benchmark, and promises no API.
//!
//! - [`model`] holds the document and all that can be done to it.
//! - [`platform`] is the little that differs between a disk and a browser.
//! - [`Workspace`] opens, saves, reloads and recovers files.
//! - [`Editor`] is the interface over them.

mod exporter;
mod gpu;
pub mod model;
pub mod platform;
mod ui;
mod workspace;

pub use ui::Editor;
pub use workspace::{ImageUse, Notice, Question, Workspace};
