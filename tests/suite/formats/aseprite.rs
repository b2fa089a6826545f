use emberlight::{Animation, AsepriteFile, Color, DrawList, Sprite};

use super::{BLUE, CLEAR, GREEN, RED, assert_refused, zlib};
use crate::support::{bare, devices};

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&(content.len() as u32 + 4).to_le_bytes(), &content[..]].concat()
}

fn layer(flags: u16, kind: u16, level: u16, blend: u16, opacity: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, blend, opacity, 0, 2]), b"it", &[0; 4]])
}

/// A cel of one row.
fn cel(layer: u16, [x, z]: [i16; 2], opacity: u8, width: u16, pixels: &[u8]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, 0]);
    sized(&[&place, &[opacity], &words(&[2, z as u16]), &[0; 5], &words(&[width, 1]), &zlib(pixels)])
}

fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
    sized(&[&words(&[0x2005, layer, 0, 0]), &[255], &words(&[1, 0]), &[0; 5], &words(&[frame])])
}

/// Red, green and blue.
fn palette() -> Vec<u8> {
    let entries = [RED, GREEN, BLUE].map(|Color { r, g, b, a }| [0, 0, r, g, b, a]);
    sized(&[&words(&[0x2019, 3, 0, 0, 0, 2, 0, 0, 0, 0, 0]), entries.as_flattened()])
}

/// Each over frames 0 to 2: its name, its direction and how often it plays.
fn tags(tags: &[(u8, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, direction, repeat): &(u8, u8, u16)| {
        [words(&[0, 2]), vec![direction], words(&[repeat, 0, 0, 0, 0, 0, 1]), vec![name]].concat()
    };
    sized(&[&words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), &tags.iter().flat_map(tag).collect::<Vec<_>>()])
}

/// A file of 3×1 pixels whose transparent index is 1. Frame n lasts 50 × (n + 1) ms.
fn file(depth: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, 3, 1, depth, 1, 0, 0, 0, 0, 0, 0, 1]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        bytes
            .extend(sized(&[&words(&[0xf1fa, chunks.len() as u16, 50 * number, 0, 0, 0]), &chunks.concat()]));
    }
    bytes
}

pub fn indexed() -> Vec<u8> {
    let tags = tags(&[(b'f', 0, 0), (b'r', 1, 0), (b'p', 2, 0), (b'o', 0, 1), (b't', 3, 2)]);
    let first = [palette(), layer(VISIBLE, 0, 0, 0, 255), tags, cel(0, [0, 0], 255, 3, &[0, 1, 2])];
    file(8, &[&first, &[cel(0, [-1, 0], 255, 2, &[0, 2])], &[linked_cel(0, 0)]])
}

/// Half-transparent white in this blend mode, over a row of colours.
pub fn blended(mode: u16) -> Vec<u8> {
    let under = cel(0, [0, 0], 255, 3, bytemuck::cast_slice(&[RED, Color::BLACK, CLEAR]));
    let layers = [layer(VISIBLE, 0, 0, 0, 255), layer(VISIBLE, 0, 0, mode, 255)].concat();
    file(32, &[&[layers, under, cel(1, [0, 0], 128, 3, &[255; 12])]])
}

fn shown(bytes: &[u8], frame: u32) -> Vec<Color> {
    let (file, mut list) = (AsepriteFile::from_bytes(bytes).unwrap(), DrawList::new());
    list.sprite(Sprite::new(&file.sheet, frame));
    devices().best.screenshot(&bare([3, 1]).sprites(&list, &file.palette), [3, 1]).unwrap().pixels().to_vec()
}

#[test]
fn the_transparent_index_need_not_be_0_and_is_opaque_on_a_background() {
    assert_eq!(
        [0, 1, 2].map(|frame| shown(&indexed(), frame)),
        [[RED, CLEAR, BLUE], [BLUE, CLEAR, CLEAR], [RED, CLEAR, BLUE]]
    );
    assert_eq!(AsepriteFile::from_bytes(&indexed()).unwrap().palette.find(BLUE), Some(2));
    let background =
        [palette(), layer(VISIBLE | BACKGROUND, 0, 0, 0, 255), cel(0, [0, 0], 255, 3, &[0, 1, 2])];
    assert_eq!(shown(&file(8, &[&background]), 0), [RED, GREEN, BLUE]);
}

#[test]
fn layers_blend_hide_and_sort_as_in_the_editor() {
    assert_eq!(shown(&blended(0), 0)[..2], [Color::hex(0xff8080), Color::hex(0x808080)]);
    assert_eq!(shown(&blended(1), 0)[..2], [RED, Color::BLACK]);

    let plain = || layer(VISIBLE, 0, 0, 0, 255);
    let layers = [plain(), plain(), layer(0, GROUP, 0, 0, 0), layer(VISIBLE, 0, 1, 0, 255)].concat();
    let grey = |layer, place, value| cel(layer, place, 255, 2, &[value, 255, value, 255]);
    let bytes = file(16, &[&[layers, grey(0, [0, 1], 0x10), grey(1, [1, 0], 0x20), grey(3, [0, 0], 0x30)]]);
    assert_eq!(shown(&bytes, 0), [0x101010, 0x101010, 0x202020].map(Color::hex));
}

#[test]
fn tags_and_durations_become_animations() {
    let file = AsepriteFile::from_bytes(&indexed()).unwrap();
    let film = |mut animation: Animation| -> String {
        (0..10).map(|_| (animation.frame(), animation.step(3.0)).0.to_string()).collect()
    };
    assert_eq!(film(file.timeline.clone()), "0112220112");
    let films = ["f", "r", "p", "o", "t"].map(|tag| film(file.animation(tag).unwrap()));
    assert_eq!(films, ["0112220112", "2221102221", "0112221101", "0112222222", "2221101122"]);
    assert_refused(file.animation("walk"), "\"walk\" is not in the file");
}

#[test]
fn what_cannot_be_drawn_is_named() {
    assert_refused(AsepriteFile::from_bytes(&file(32, &[&[layer(VISIBLE, TILEMAP, 0, 0, 255)]])), "tilemap");
    assert_refused(AsepriteFile::from_bytes(&file(32, &[&[cel(0, [0, 0], 255, 1, &[0; 4])]])), "no layer");
    let mut huge = indexed();
    huge[6..12].copy_from_slice(&words(&[5000, 5000, 5000]));
    assert_refused(AsepriteFile::from_bytes(&huge), "width × height × frames");
}

#[test]
fn a_texture_brings_its_frames() {
    let colors = [RED, GREEN, BLUE];
    let cels = colors.map(|color| cel(0, [0, 0], 255, 3, bytemuck::cast_slice(&[color; 3])));
    let bytes = file(32, &[&[layer(VISIBLE, 0, 0, 0, 255), cels[0].clone()], &cels[1..2], &cels[2..]]);
    let scene =
        crate::canvas::canvas("", &["texture = 'it.aseprite'; size = 9; life = 30; blend = 'alpha'"], &bytes);
    for (ticks, color) in [5.0, 15.0, 25.0].into_iter().zip(colors) {
        for picture in crate::canvas::pictures(&scene, ticks) {
            assert_eq!([picture.pixel(40, 46), picture.pixel(40, 44)], [color, Color::BLACK]);
        }
    }
}
