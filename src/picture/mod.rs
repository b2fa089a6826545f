//! Pictures that have been read back from a device, and their encodings.

mod dither;
mod gif;
mod rgba;

#[cfg(feature = "export")]
pub(crate) use dither::bayer;
pub(crate) use gif::GifEncoder;
pub use rgba::Picture;
#[cfg(feature = "export")]
pub(crate) use rgba::{coverage, png_encoder};
pub(crate) use rgba::{index, unwritten};
