use emberlight::{Asset, Color, ColorKey, ImageFile};
use png::{BitDepth, ColorType};

use super::{BLUE, CLEAR, GREEN, RED, assert_refused};

/// If it is indexed, its colours are red, green, and a blue that is transparent.
pub fn png([width, height]: [u32; 2], color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[255, 0, 0, 0, 255, 0, 0, 0, 255][..]);
        encoder.set_trns(&[255, 255, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

pub fn rgba_png(size: [u32; 2], colors: &[Color]) -> Vec<u8> {
    png(size, ColorType::Rgba, BitDepth::Eight, bytemuck::cast_slice(colors))
}

pub fn indexed_pcx() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = pcx::WriterPaletted::new(&mut bytes, (3, 1), (72, 72)).unwrap();
    writer.write_row(&[0, 2, 1]).unwrap();
    writer.write_palette(&[255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    bytes
}

fn colors(file: &ImageFile) -> Vec<Color> {
    file.image.slots().iter().map(|&slot| file.palette.get(slot)).collect()
}

#[test]
fn indexed_files_keep_their_indices_and_an_opaque_index_0_until_it_is_the_key() {
    let packed =
        ImageFile::from_bytes(&png([3, 2], ColorType::Indexed, BitDepth::Two, &[0b0001_1000, 0b0101_0000]))
            .unwrap();
    assert_eq!(packed.image.slots(), [256, 1, 0, 1, 1, 256]);
    assert_eq!(colors(&packed)[..3], [RED, GREEN, CLEAR]);

    let file = ImageFile::from_bytes(&indexed_pcx()).unwrap();
    assert_eq!(colors(&file), [RED, BLUE, GREEN]);
    assert_eq!(file.clone().with_color_key(ColorKey::Index(0)).unwrap().image.slots(), [0, 2, 1]);
    assert_eq!(file.with_color_key(ColorKey::Color(BLUE)).unwrap().image.slots(), [256, 0, 1]);
}

#[test]
fn other_files_are_indexed_without_loss() {
    let many: Vec<_> = (0..65_535u32).map(|i| Color { a: 1 + (i % 255) as u8, ..Color::hex(i) }).collect();
    let file = ImageFile::from_bytes(&rgba_png([255, 257], &many)).unwrap();
    assert_eq!(colors(&file), many);
    assert_refused(file.with_color_key(ColorKey::Index(0)), "not indexed");

    let grey = Color::hex(0x121212);
    for (color, depth, data, right) in [
        (ColorType::Grayscale, BitDepth::One, &[0x80][..], Color::WHITE),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0x12, 0x12], grey),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0x12, 9], Color { a: 9, ..grey }),
        (ColorType::Rgb, BitDepth::Sixteen, &[0, 0, 255, 255, 0, 0], GREEN),
    ] {
        assert_eq!(
            colors(&ImageFile::from_bytes(&png([1, 1], color, depth, data)).unwrap()),
            [right],
            "{color:?}"
        );
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_refused(ImageFile::from_bytes(b"\xff\xd8\xff\xe0"), "JPEG");
    assert_refused(ImageFile::load("nowhere.png"), "nowhere.png");
    assert_refused(Asset::load("notes.txt"), "\"txt\"");
    for (side, cause) in [(8000u16, "too short"), (60_000, "width × height")] {
        let mut pcx = indexed_pcx();
        pcx[8..12].copy_from_slice(&[side.to_le_bytes(), side.to_le_bytes()].concat());
        pcx[66..68].copy_from_slice(&(side + 2).to_le_bytes());
        assert_refused(ImageFile::from_bytes(&pcx), cause);
    }
}
