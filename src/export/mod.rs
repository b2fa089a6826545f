//! Scenes as sprite sheets, frame sequences, APNGs and GIFs, for engines that only play images.
//!
//! An [`Export`] says what to draw, and turns the pixels into files. The caller draws and saves, so
//! nothing here blocks or needs a disk, and a browser can read its pixels back in its own time.
//!
//! ```
//! # #[cfg(feature = "app")] {
//! use emberlight::Scene;
//! use emberlight::app::{Capture, DeviceLimits};
//! use emberlight::export::{Export, Format, Settings};
//!
//! let text = "size = [64, 64]\nemitters = [{ effect = 'fire', position = [32, 56], rate = 1 }]";
//! let settings = Settings::new(Format::Sheet).with_looping(true).with_transparent(true);
//! let mut export = Export::new(Scene::parse(text, "fire.toml")?, &settings, "fire")?;
//! let (mut capture, size) = (Capture::new(DeviceLimits::Adapter)?, export.size());
//! while let Some(frame) = export.next_frame() {
//!     let pixels = capture.bytes(&frame, size)?;
//!     export.push(&pixels)?;
//! }
//! let files = export.finish()?;
//! assert_eq!([&files[0].name, &files[1].name], ["fire.png", "fire.json"]);
//! # }
//! # Ok::<(), emberlight::Error>(())
//! ```

mod alpha;
mod apng;
mod feather;
mod job;
mod json;
mod limits;
mod looping;
mod names;
mod output;
mod seek;
mod settings;
mod subject;
mod timeline;
mod trim;

pub use alpha::Alpha;
pub use job::Export;
// Shared with the command, and not part of the API.
#[doc(hidden)]
pub use names::Pattern;
pub use output::File;
pub use settings::{Format, Settings};

pub use crate::picture::Picture;
