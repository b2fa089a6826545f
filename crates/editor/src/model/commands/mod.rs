//! The changes that take more than one key.

mod art;
mod hue;
mod names;
mod starter;
mod templates;
mod things;

pub use art::{has_art, remove_art, turn_on, use_backdrop, use_map, use_texture};
pub use hue::{colors_of, shift_hue, turned};
pub use names::{names_a_pool, names_an_effect, rename};
pub use starter::Starter;
pub use templates::{blank, from_template};
pub(super) use templates::{copy_effect, write_out_presets};
pub use things::{Thing, add, delete, duplicate, is_removable};
