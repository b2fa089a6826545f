mod tilemaps;
mod writer;

use emberlight::{Animation, AsepriteFile, Color, DrawList, Scene, ScenePlayer, Simulator, Sprite, Texture};

use super::{BLUE, CLEAR, GREEN, RED, assert_refused};
use crate::support::{bare, devices};
pub use tilemaps::tilemaps;
use writer::*;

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

/// Green, then a group with this blend mode and opacity. In it are red on pixels 0 and 1, and blue, in the blend
/// mode `inner`, on 1 and 2.
pub fn grouped(mode: u16, opacity: u16, inner: u16) -> Vec<u8> {
    let chunks = [
        layer(VISIBLE, 0, 0, 0, 255),
        layer(VISIBLE, GROUP, 0, mode, opacity),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE, GROUP, 1, inner, 255),
        layer(VISIBLE, 0, 2, 0, 255),
        row(0, 0, &[GREEN; 3]),
        row(2, 0, &[RED; 2]),
        row(4, 1, &[BLUE; 2]),
    ];
    patched(file(32, &[&chunks]), FLAGS, &[3])
}

/// Three frames of the indices 0, 2 and 3, each with other palette chunks.
pub fn changing_palette() -> Vec<u8> {
    let first = [
        part_of_palette(300, 2, &[BLUE; 298]),
        part_of_palette(300, 0, &[RED]),
        layer(VISIBLE, 0, 0, 0, 255),
        cel(0, [0, 0], 255, 3, &[0, 2, 3]),
    ];
    let second = [part_of_palette(300, 2, &[GREEN]), linked_cel(0, 0)];
    file(8, &[&first, &second, &[part_of_palette(3, 0, &[BLUE]), linked_cel(0, 1)]])
}

fn row(layer: u16, x: i16, colors: &[Color]) -> Vec<u8> {
    cel(layer, [x, 0], 255, colors.len() as u16, bytemuck::cast_slice(colors))
}

/// Frames of 3×1 are one under the other in a texture, if there are no more than three.
fn texels(bytes: &[u8]) -> Vec<Color> {
    Texture::from_bytes(bytes).unwrap().texels().unwrap().to_vec()
}

#[track_caller]
fn assert_warns(bytes: &[u8], parts: &[&str]) {
    let warnings = AsepriteFile::from_bytes(bytes).unwrap().warnings;
    let has = |part: &&str| warnings.iter().any(|warning| warning.contains(part));
    assert!(warnings.len() == parts.len() && parts.iter().all(has), "{warnings:?} are not {parts:?}");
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
fn a_background_is_opaque_whole_and_at_the_back() {
    let layers = [layer(VISIBLE | BACKGROUND, 0, 0, 1, 9), layer(VISIBLE, 0, 0, 0, 255)].concat();
    let cels = [cel(0, [0, 5], 255, 2, &[0, 0]), cel(1, [0, 0], 255, 1, &[2])].concat();
    assert_eq!(texels(&file(8, &[&[palette(), layers, cels]])), [BLUE, RED, GREEN]);
}

#[test]
fn a_group_is_drawn_alone_and_then_blended() {
    const ADDITION: u16 = 16;
    let colors = |hex: [u32; 3]| hex.map(Color::hex);
    assert_eq!(texels(&grouped(0, 128, 0)), colors([0x807f00, 0x007f80, 0x007f80]));
    assert_eq!(texels(&grouped(ADDITION, 255, 0)), colors([0xffff00, 0x00ffff, 0x00ffff]));
    assert_eq!(texels(&grouped(0, 255, ADDITION)), colors([0xff0000, 0xff00ff, 0x0000ff]));
    // Without this flag, these fields of a group mean nothing.
    assert_eq!(texels(&patched(grouped(ADDITION, 0, 1), FLAGS, &[1])), [RED, BLUE, BLUE]);
    assert_warns(&grouped(ADDITION, 128, 1), &[]);
}

#[test]
fn a_z_index_stays_inside_a_composed_group() {
    let layers = [(0, 0), (GROUP, 0), (0, 1)].map(|(kind, level)| layer(VISIBLE, kind, level, 0, 255));
    let sunk = cel(2, [0, -9], 255, 1, bytemuck::bytes_of(&BLUE));
    let bytes = file(32, &[&[layers.concat(), row(0, 0, &[RED]), sunk]]);
    assert_eq!([1, 3].map(|flags| texels(&patched(bytes.clone(), FLAGS, &[flags]))[0]), [RED, BLUE]);
}

#[test]
fn palette_chunks_change_only_their_own_entries() {
    let bytes = changing_palette();
    assert_eq!(
        [0, 1, 2].map(|frame| shown(&bytes, frame)),
        [[RED, BLUE, BLUE], [RED, GREEN, BLUE], [BLUE, GREEN, CLEAR]]
    );
    assert_warns(&bytes, &["past the end of the palette"]);
}

#[test]
fn old_palettes_count_unless_there_is_a_new_one() {
    // Two packets: entry 0, and entry 2 after skipping one.
    let old = |kind, full| sized(&[&words(&[kind, 2]), &[0, 1, 0, 0, full, 1, 1, 0, full, 0]]);
    let picture = [layer(VISIBLE, 0, 0, 0, 255), cel(0, [0, 0], 255, 3, &[0, 2, 0])].concat();
    let with = |palettes: Vec<u8>| file(8, &[&[palettes, picture.clone()]]);
    for (kind, full) in [(4, 255), (11, 63), (0x11, 63)] {
        assert_eq!(texels(&with(old(kind, full))), [BLUE, GREEN, BLUE]);
        assert_eq!(texels(&with([palette(), old(kind, full)].concat())), [RED, BLUE, RED]);
    }
    assert_warns(&with(Vec::new()), &["no palette"]);
}

#[test]
fn pixels_that_are_not_square_are_repeated() {
    let plain = file(32, &[&[layer(VISIBLE, 0, 0, 0, 255), row(0, 0, &[RED, GREEN, BLUE])]]);
    let with = |ratio: [u8; 2]| patched(plain.clone(), RATIO, &ratio);
    for (ratio, reduced) in [([2, 1], [2, 1]), ([4, 6], [2, 3]), ([7, 7], [1, 1]), ([0, 2], [1, 1])] {
        let file = AsepriteFile::from_bytes(&with(ratio)).unwrap();
        assert_eq!(
            (file.pixel_ratio, file.sheet.rect(0).unwrap()),
            (reduced, [0, 0, 3 * reduced[0], reduced[1]])
        );
    }
    assert_eq!(shown(&with([2, 1]), 0), [RED, RED, GREEN]);
    assert_eq!(texels(&with([2, 1])), [RED, RED, GREEN, GREEN, BLUE, BLUE]);
    assert_eq!(texels(&with([1, 2])), [RED, GREEN, BLUE, RED, GREEN, BLUE]);
    assert_eq!(shown(&patched(indexed(), RATIO, &[2, 1]), 1), [BLUE, BLUE, CLEAR]);

    let too_wide = patched(with([255, 1]), SIZE, &words(&[300]));
    assert_warns(&too_wide, &["pixel ratio 255:1 is left out"]);
    assert_eq!(Texture::from_bytes(&too_wide).unwrap().size(), [300, 1]);
}

#[test]
fn what_is_left_out_or_guessed_is_said_once() {
    let (plain, blue) = (layer(VISIBLE, 0, 0, 0, 255), row(1, 0, &[BLUE; 3]));
    let cases = [
        (layer(VISIBLE | REFERENCE, 0, 0, 0, 255), blue.clone(), "reference layer", RED),
        (layer(VISIBLE, 9, 0, 0, 255), blue.clone(), "\"it\" is of an unknown kind", RED),
        (layer(VISIBLE, 0, 0, 99, 255), blue.clone(), "unknown blend mode", BLUE),
        (layer(VISIBLE, GROUP, 0, 0, 255), blue.clone(), "is a group", RED),
        (plain.clone(), row(2, 0, &[BLUE]), "has no layer", RED),
        (plain.clone(), linked_cel(1, 7), "linked to nothing", RED),
        (plain.clone(), patched(blue.clone(), 13, &[9]), "cel of an unknown kind", RED),
        (plain.clone(), cel(1, [0, 0], 255, 3, bytemuck::bytes_of(&BLUE)), "cut or damaged", BLUE),
        (plain.clone(), patched(blue.clone(), 26, &[0]), "cut or damaged", RED),
        (plain.clone(), sized(&[&words(&[0x2099])]), "unknown type 0x2099", RED),
    ];
    for (top, chunk, warning, color) in cases {
        let bytes = file(32, &[&[plain.clone(), top, row(0, 0, &[RED]), chunk.clone()], &[chunk]]);
        assert_warns(&bytes, &[warning]);
        assert_eq!(texels(&bytes)[0], color, "{warning}");
    }
    let hidden = [plain, layer(REFERENCE, 9, 0, 99, 255), blue];
    for quiet in [indexed(), file(32, &[&hidden])] {
        assert_warns(&quiet, &[]);
    }
}

#[test]
fn odd_tags_are_mended() {
    let first_frames = |bytes: &[u8]| {
        let mut animation = AsepriteFile::from_bytes(bytes).unwrap().animation("a").unwrap();
        [0; 3].map(|_| (animation.frame(), animation.step(4.0)).0)
    };
    let plain = || tags(&[(b'a', 0, 0)]);
    let cases = [
        (patched(plain(), 16, &words(&[1, 9])), "past the last frame", [1, 1, 2]),
        (patched(plain(), 16, &words(&[2, 1])), "ends before it starts", [1, 1, 2]),
        (tags(&[(b'a', 9, 0)]), "unknown direction", [0, 1, 1]),
        (tags(&[(b'a', 0, 65535)]), "never stops", [0, 1, 1]),
        (tags(&[(b'a', 1, 0), (b'a', 0, 0)]), "more than once", [2, 2, 2]),
    ];
    for (tags, warning, frames) in cases {
        let bytes = file(32, &[&[tags], &[], &[]]);
        assert_warns(&bytes, &[warning]);
        assert_eq!(first_frames(&bytes), frames, "{warning}");
    }
}

#[test]
fn the_habits_of_old_files_and_other_writers_are_accepted() {
    let latin = patched(layer(VISIBLE, 0, 0, 0, 255), 24, &[0xe9]);
    let padded = [row(0, 0, &[RED]), vec![0; 3]].concat();
    let bytes = file(32, &[&[latin, tags(&[(0xe9, 0, 0)]), padded], &[], &[]]);
    // A first frame with no duration takes the header's. The reserved bytes after that are not zero.
    let bytes = patched(patched(bytes, 136, &[0, 0]), SPEED, &words(&[1000, 7, 7, 7, 7]));
    assert_warns(&bytes, &[]);
    assert_eq!(texels(&bytes)[0], RED);
    let mut timeline = AsepriteFile::from_bytes(&bytes).unwrap().timeline;
    assert_eq!([59.0, 2.0].map(|ticks| (timeline.step(ticks), timeline.frame()).1), [0, 1]);
}

#[test]
fn limits_are_named() {
    let refused = |bytes: Vec<u8>, cause| assert_refused(AsepriteFile::from_bytes(&bytes), cause);
    refused(patched(indexed(), 6, &words(&[5000; 3])), "width × height × frames");
    let huge = patched(row(0, 0, &[RED]), 22, &[255; 4]);
    refused(file(32, &[&[layer(VISIBLE, 0, 0, 0, 255), huge]]), "pixels of all cels");
    let nested = Vec::from_iter((0..102).map(|level| layer(VISIBLE, GROUP, level, 0, 255)));
    refused(patched(file(32, &[&nested]), FLAGS, &[3]), "nesting of groups");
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

#[test]
fn a_map_and_a_scene_take_its_first_frame_and_pass_its_warnings_on() {
    let sketch = layer(VISIBLE | REFERENCE, 0, 0, 0, 255);
    let first = [layer(VISIBLE, 0, 0, 0, 255), sketch, row(0, 0, &[RED, GREEN, BLUE]), row(1, 0, &[RED])];
    let sprite = patched(file(32, &[&first, &[row(0, 0, &[RED; 3])]]), RATIO, &[2, 1]);
    let map = "<map width='3' height='1' tilewidth='1' tileheight='1'>
        <tileset firstgid='1' tilewidth='1' tileheight='1'><image source='a.ase'/></tileset>
        <layer width='3' height='1'><data encoding='csv'>3,2,1</data></layer></map>";
    let text = "size = [3, 1]\nmap = 'a.tmx'\neffects.a = [{ texture = 'a.ase' }]";
    let read = |path: &std::path::Path| Ok(if path.ends_with("a.tmx") { map.as_bytes() } else { &sprite });
    let scene = Scene::parse_with(text, "scene.toml", read).unwrap();
    let warnings = Vec::from_iter(scene.warnings().into_iter().filter(|it| it.contains("reference")));
    assert!(
        warnings[0].starts_with("in `a.tmx`, a.ase: ") && warnings[1].starts_with("in `a.ase`, "),
        "{warnings:?}"
    );
    let player = ScenePlayer::new(scene, Simulator::Cpu).unwrap();
    assert_eq!(devices().best.screenshot(&player.frame(), [3, 1]).unwrap().pixels(), [BLUE, GREEN, RED]);
}
