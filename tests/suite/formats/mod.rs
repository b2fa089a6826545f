//! The loaders, on files that the tests write themselves.

mod aseprite;
mod damage;
mod images;
mod map_images;
mod map_walls;
mod orientations;
mod palettes;
mod tiled;

use std::io::Write;

use emberlight::{Color, Result};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);
const CLEAR: Color = Color::TRANSPARENT;

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let message = result.err().unwrap_or_else(|| panic!("accepted, in spite of {cause}")).to_string();
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
}
