use emberlight::{Asset, Color, Frame, Palette};

use super::{BLUE, CLEAR, GREEN, RED, assert_refused};
use crate::support::devices;

pub const TEXTS: [&str; 6] = [
    "GIMP Palette\nName: Three: 1 2 3\nColumns: 4\n# note\n255 0 0\tRed: hot\n  0 255   0\n0 0 255 7\n",
    "GIMP Palette\nChannels: RGBA\n#\n255 0 0 255 Red\n0 255 0 255\n0 0 255 255",
    "JASC-PAL\n0100\n3\n255 0 0\n0 255 0 255\n0 0 255\n",
    "FF0000\n#00ff00\n0000ffff",
    "; paint.net Palette File\n; Colors: 3\nFFFF0000\nFF00FF00\n0000FF",
    ";paint.net Palette File\nFFff0000\nFF00ff00\nFF0000ff\n",
];

fn first_three(bytes: &[u8]) -> [Color; 3] {
    let palette = Palette::from_bytes(bytes).unwrap();
    [256, 1, 2].map(|slot| palette.get(slot))
}

/// The text as other programs and systems save it.
fn saved_forms(text: &str) -> [String; 6] {
    let windows = format!("\u{feff}\n{}\n", text.replace('\n', " \r\n\r\n"));
    let indented = text.replace('\n', "\n\t");
    [text.into(), windows, text.replace('\n', "\r"), indented, text.to_lowercase(), text.to_uppercase()]
}

#[test]
fn text_palettes_read_alike_however_they_are_saved() {
    for saved in TEXTS.into_iter().flat_map(saved_forms) {
        assert_eq!(first_three(saved.as_bytes()), [RED, GREEN, BLUE], "{saved:?}");
    }
}

#[test]
fn alpha_reads_alike_however_it_is_saved() {
    let texts = [
        "GIMP Palette\nChannels: RGBA\n255 0 0 128 Red",
        "JASC-PAL\n0100\n1\n255 0 0 128",
        "; Mine\nff000080",
        "; Mine\n;  Paint.NET palette\n80ff0000",
    ];
    for saved in texts.into_iter().flat_map(saved_forms) {
        assert_eq!(first_three(saved.as_bytes())[0], RED.with_alpha(128), "{saved:?}");
    }
}

#[test]
fn a_mistake_is_named_however_it_is_saved() {
    for end in ["\n", "\r\n", "\r"] {
        assert_refused(Palette::from_bytes(["ff0000", "", "red"].join(end).as_bytes()), ":3: `color`");
    }
    let as_long_as_a_table = format!("\u{feff}{:765}", "red");
    assert_refused(Palette::from_bytes(as_long_as_a_table.as_bytes()), ":1: `color`");
    let wide = Vec::from_iter("\u{feff}ff0000".encode_utf16().flat_map(u16::to_le_bytes));
    assert_refused(Palette::from_bytes(&wide), "UTF-8");
}

#[test]
fn an_adobe_table_is_told_from_hex_of_the_same_length() {
    let mut table = [255, 0, 0, 0, 255, 0, 0, 0, 255].to_vec();
    table.resize(768, 0);
    assert_eq!(first_three(&table), [RED, GREEN, BLUE]);
    table.extend([0, 2, 0, 1]);
    assert_eq!(first_three(&table), [RED, Color { a: 0, ..GREEN }, CLEAR]);
    assert_eq!(first_three("ff0000\r\n".repeat(96).as_bytes()), [RED; 3]);
}

#[test]
fn a_palette_file_shows_as_a_row_and_a_bad_one_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("THREE.GPL");
    std::fs::write(&path, TEXTS[0]).unwrap();
    let Asset { map, palette, camera, .. } = Asset::load(&path).unwrap();
    let shot = devices().best.screenshot(&Frame::new(camera).tiles(&map, &palette), camera.size()).unwrap();
    assert_eq!(shot.pixels(), [RED, GREEN, BLUE]);

    std::fs::write(&path, "GIMP Palette\n\n1 2 300").unwrap();
    assert_refused(Palette::load(&path), "THREE.GPL:3: `color`");
    assert_refused(Palette::from_bytes(b"JASC-PAL\n0100\n2\n1 2 3"), "1 colours of 2");
    assert_refused(Palette::from_bytes(b"JASC-PAL\n0100\n0"), "colors");
    assert_refused(Palette::from_bytes(b"ASEF\0\x01\0\0"), "no GIMP, JASC");
}
