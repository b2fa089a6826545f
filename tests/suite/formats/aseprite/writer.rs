//! Writes the chunks of Aseprite files.

use emberlight::Color;

use crate::formats::{BLUE, GREEN, RED, zlib};

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;
pub const GROUP: u16 = 1;

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

pub fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&(content.len() as u32 + 4).to_le_bytes(), &content[..]].concat()
}

pub fn layer(flags: u16, kind: u16, level: u16, blend: u16, opacity: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, blend, opacity, 0, 2]), b"it", &[0; 4]])
}

/// A cel of one row.
pub fn cel(layer: u16, [x, z]: [i16; 2], opacity: u8, width: u16, pixels: &[u8]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, 0]);
    sized(&[&place, &[opacity], &words(&[2, z as u16]), &[0; 5], &words(&[width, 1]), &zlib(pixels)])
}

pub fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, 0, 0]), &[255], &words(&[1, 0]), &[0; 5], &words(&[frame])])
}

/// Red, green and blue.
pub fn palette() -> Vec<u8> {
    part_of_palette(3, 0, &[RED, GREEN, BLUE])
}

/// Its colours are named, and not in UTF-8.
pub fn part_of_palette(size: u32, first: u32, colors: &[Color]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|&Color { r, g, b, a }| [1, 0, r, g, b, a, 1, 0, 0xe9]);
    let range = dwords(&[size, first, first + colors.len() as u32 - 1, 0, 0]);
    sized(&[&words(&[0x2019]), &range, &Vec::from_iter(entries)])
}

/// Each over frames 0 to 2: its name, its direction and how often it plays.
pub fn tags(tags: &[(u8, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, direction, repeat): &(u8, u8, u16)| {
        [words(&[0, 2]), vec![direction], words(&[repeat, 0, 0, 0, 0, 0, 1]), vec![name]].concat()
    };
    sized(&[&words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), &tags.iter().flat_map(tag).collect::<Vec<_>>()])
}

/// A file of 3×1 pixels whose transparent index is 1. Frame n lasts 50 × (n + 1) ms.
pub fn file(depth: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, 3, 1, depth, 1, 0, 0, 0, 0, 0, 0, 1]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        bytes
            .extend(sized(&[&words(&[0xf1fa, chunks.len() as u16, 50 * number, 0, 0, 0]), &chunks.concat()]));
    }
    bytes
}

/// Places in the header of [`file`].
pub const SIZE: usize = 8;
pub const FLAGS: usize = 14;
pub const SPEED: usize = 18;
pub const RATIO: usize = 34;

pub fn patched(mut bytes: Vec<u8>, place: usize, patch: &[u8]) -> Vec<u8> {
    bytes[place..][..patch.len()].copy_from_slice(patch);
    bytes
}
