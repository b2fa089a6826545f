use emberlight::{AsepriteFile, Color};

use super::writer::*;
use super::{assert_warns, texels};
use crate::formats::{BLUE, CLEAR, GREEN, RED, assert_refused, zlib};

/// Flags of a tileset.
const EXTERNAL: u32 = 1;
const EMBEDDED: u32 = 2;
const ZERO_IS_EMPTY: u32 = 4;

/// Tileset 0.
fn tileset(flags: u32, count: u32, [width, height]: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    let head = [words(&[0x2023]), dwords(&[0, flags, count]), words(&[width, height, 1]), vec![0; 16]];
    let (link, pixels) = (vec![0; if flags & EXTERNAL == 0 { 0 } else { 8 }], zlib(pixels));
    let tiles = [dwords(&[pixels.len() as u32]), pixels].concat();
    sized(&[&head.concat(), &link, if flags & EMBEDDED == 0 { &[] } else { &tiles }])
}

fn tilemap_layer(blend: u16, opacity: u16) -> Vec<u8> {
    layer(VISIBLE, 2, 0, blend, opacity)
}

/// A cel of one row. The top three bits of a cell flip it along x, along y and diagonally.
fn cells(layer: u16, [x, y]: [i16; 2], bits: u16, cells: &[u32]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, y as u16]);
    let top = 1 << (bits - 1);
    let format = [words(&[cells.len() as u16, 1, bits]), dwords(&[top / 4 - 1, top, top / 2, top / 4])];
    let data = cells.iter().flat_map(|cell| cell.to_le_bytes().into_iter().take(usize::from(bits / 8)));
    let data = zlib(&Vec::from_iter(data));
    sized(&[&place, &[255], &words(&[3, 0]), &[0; 5], &format.concat(), &[0; 10], &data])
}

/// Tiles of one pixel: an empty one, red and blue.
fn dots(flags: u32) -> Vec<u8> {
    tileset(flags, 3, [1, 1], bytemuck::cast_slice(&[CLEAR, RED, BLUE]))
}

/// For each colour depth, a file of three tiles whose second frame is linked to its first.
pub fn tilemaps() -> [Vec<u8>; 3] {
    let rgba = bytemuck::cast_slice(&[CLEAR, RED, BLUE]);
    [(32, rgba, 32), (16, &[0, 0, 0, 255, 255, 255], 16), (8, &[1, 0, 2], 8)].map(|(depth, pixels, bits)| {
        let tiles = tileset(EMBEDDED | ZERO_IS_EMPTY, 3, [1, 1], pixels);
        let first = [palette(), tiles, tilemap_layer(0, 255), cells(0, [0, 0], bits, &[2, 0, 1])];
        file(depth, &[&first, &[linked_cel(0, 0)]])
    })
}

#[test]
fn tiles_are_drawn_in_every_depth() {
    let rows = [[BLUE, CLEAR, RED], [Color::WHITE, CLEAR, Color::BLACK], [BLUE, CLEAR, RED]];
    for (bytes, row) in tilemaps().iter().zip(rows) {
        assert_eq!(texels(bytes), [row; 2].as_flattened());
        assert_eq!(super::shown(bytes, 1), row);
        assert_warns(bytes, &[]);
    }
}

/// Grey tiles of 2×2 or 2×1 on a canvas of 2×2, as their values.
fn greys(tile: &[u8], corner: [i16; 2], bits: u16, row: &[u32]) -> (Vec<u8>, Vec<u8>) {
    let pixels = Vec::from_iter(tile.iter().map(|_| [0, 0]).chain(tile.iter().map(|&grey| [grey, 255])));
    let tiles = tileset(EMBEDDED | ZERO_IS_EMPTY, 2, [2, tile.len() as u16 / 2], pixels.as_flattened());
    let bytes = file(16, &[&[tiles, tilemap_layer(0, 255), cells(0, corner, bits, row)]]);
    let bytes = patched(bytes, SIZE, &words(&[2, 2]));
    (texels(&bytes).iter().map(|color| color.r).collect(), bytes)
}

#[test]
fn tiles_are_flipped_diagonally_first() {
    // By the bits x, y and diagonal.
    let flipped = [
        [1, 2, 3, 4],
        [1, 3, 2, 4],
        [3, 4, 1, 2],
        [2, 4, 1, 3],
        [2, 1, 4, 3],
        [3, 1, 4, 2],
        [4, 3, 2, 1],
        [4, 2, 3, 1],
    ];
    for bits in [8, 16, 32] {
        for (flips, right) in (0..).zip(flipped) {
            assert_eq!(
                greys(&[1, 2, 3, 4], [0, 0], bits, &[flips << (bits - 3) | 1]).0,
                right,
                "{flips:03b}"
            );
        }
    }
    let (cut, bytes) = greys(&[1, 2], [0, 0], 8, &[0b0010_0001]);
    assert_eq!(cut, [1, 0, 0, 0]);
    assert_warns(&bytes, &["not square"]);
}

#[test]
fn a_tilemap_is_moved_and_clipped() {
    assert_eq!(greys(&[1, 2, 3, 4], [-3, -1], 32, &[0, 1, 1, 1]).0, [4, 3, 0, 0]);
    assert_eq!(greys(&[1, 2, 3, 4], [1, 1], 32, &[1, 1]).0, [0, 0, 0, 1]);
    assert_eq!(greys(&[1, 2, 3, 4], [9, -9], 32, &[1]).0, [0; 4]);
}

#[test]
fn a_tilemap_layer_has_its_opacity_and_blend_mode() {
    let layers = [dots(EMBEDDED | ZERO_IS_EMPTY), tilemap_layer(0, 255), tilemap_layer(16, 128)].concat();
    let bytes = file(32, &[&[layers, cells(0, [0, 0], 32, &[1, 1]), cells(1, [1, 0], 32, &[2, 2])]]);
    assert_eq!(texels(&bytes), [RED, Color::hex(0xff0080), BLUE.with_alpha(128)]);
}

#[test]
fn old_files_draw_tile_0_and_have_another_empty_cell() {
    let tiles = tileset(EMBEDDED, 2, [1, 1], bytemuck::cast_slice(&[GREEN, RED]));
    let bytes = file(32, &[&[tiles, tilemap_layer(0, 255), cells(0, [0, 0], 32, &[0, u32::MAX, 1])]]);
    assert_eq!(texels(&bytes), [GREEN, CLEAR, RED]);
    assert_warns(&bytes, &[]);
}

#[test]
fn missing_tiles_are_left_out_with_a_warning() {
    let with = |tiles| file(32, &[&[tiles, tilemap_layer(0, 255), cells(0, [0, 0], 32, &[1, 3, 2])]]);
    let short = tileset(EMBEDDED | ZERO_IS_EMPTY, 4, [1, 1], bytemuck::cast_slice(&[CLEAR, RED]));
    let cases = [
        (dots(EMBEDDED | ZERO_IS_EMPTY), "tiles that its tileset lacks", [RED, CLEAR, BLUE]),
        (dots(EXTERNAL | EMBEDDED | ZERO_IS_EMPTY), "tiles that its tileset lacks", [RED, CLEAR, BLUE]),
        (dots(EXTERNAL | ZERO_IS_EMPTY), "in another file", [CLEAR; 3]),
        (short, "cut or damaged", [RED, CLEAR, CLEAR]),
        (tileset(EMBEDDED, 3, [0, 1], &[]), "no tileset", [CLEAR; 3]),
        (palette(), "no tileset", [CLEAR; 3]),
    ];
    for (tiles, warning, row) in cases {
        let bytes = with(tiles);
        assert_warns(&bytes, &[warning]);
        assert_eq!(texels(&bytes), row, "{warning}");
    }
    let huge = with(tileset(EMBEDDED, u32::MAX, [65535; 2], &[]));
    assert_refused(AsepriteFile::from_bytes(&huge), "pixels of all cels and tilesets");
}
