//! The files that artists make, read into plain values.

mod aseprite;
mod asset;
mod bitmap;
mod decoder;
mod image_file;
mod indexer;
pub(crate) mod input;
mod palette_file;
mod pcx;
mod png;
mod quantize;
#[cfg(feature = "scene")]
mod swatches;
mod texture_file;
mod tiled;
pub(crate) mod warnings;

pub use aseprite::AsepriteFile;
pub use asset::Asset;
pub use image_file::{ColorKey, ImageFile};
#[cfg(feature = "scene")]
pub(crate) use swatches::swatches;
pub use tiled::{MapObject, ObjectShape, Properties, TiledFile};
