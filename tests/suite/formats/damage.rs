//! Cut and mutated files give an error or a value, and never a panic.

use emberlight::{AsepriteFile, ImageFile, Palette, Result, SolidParts, Texture};
use fastrand::Rng;
use png::{BitDepth, ColorType};

use super::{aseprite, images, map_walls, palettes, tiled};

const NUMBERS: [&str; 8] = ["0", "-1", "65536", "2147483647", "4294967295", "1e9", "1e-30", "nan"];

fn mutate(random: &mut Rng, bytes: &mut Vec<u8>) {
    let place = random.usize(..bytes.len());
    match random.u8(..6) {
        0 => drop(bytes.drain(place..(place + random.usize(..8)).min(bytes.len() - 1))),
        1 => bytes[place] ^= 1 << random.u8(..8),
        2 => bytes[place] = [0, 1, 127, 128, 255][random.usize(..5)],
        _ => match bytes[place..].iter().position(u8::is_ascii_digit) {
            Some(digit) if bytes.is_ascii() => {
                drop(bytes.splice(place + digit..=place + digit, NUMBERS[random.usize(..8)].bytes()))
            }
            _ => bytes[place] = random.u8(..),
        },
    }
}

/// `DAMAGE_ROUNDS` sets a longer run.
fn survives<T>(files: impl IntoIterator<Item = Vec<u8>>, load: impl Fn(&[u8]) -> Result<T>) {
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let mut random = Rng::with_seed(1);
    for file in files {
        assert!(load(&file).is_ok());
        let cuts_refused = (0..file.len()).filter(|&length| load(&file[..length]).is_err()).count();
        let mutants_refused = (0..rounds).filter(|_| {
            let mut mutant = file.clone();
            (0..random.u8(1..4)).for_each(|_| mutate(&mut random, &mut mutant));
            load(&mutant).is_err()
        });
        assert!(mutants_refused.count() > 0 && cuts_refused > 0);
    }
}

#[test]
fn damaged_maps() {
    let maps = tiled::encoded_maps()
        .into_iter()
        .chain(tiled::OBJECTS.map(String::from))
        .chain(map_walls::examples());
    survives(maps.map(String::into_bytes), |bytes| {
        let map = tiled::load(bytes)?.map;
        map.solids_of(&SolidParts::new().with_layers(map.layer_names()).with_shape_layers(map.layer_names()))
    });
}

#[test]
fn damaged_aseprite_files() {
    let others = [aseprite::indexed(), aseprite::changing_palette(), aseprite::grouped(1, 128, 2)];
    let files = (0..19).map(aseprite::blended).chain(aseprite::tilemaps()).chain(others);
    survives(files, AsepriteFile::from_bytes);
    survives(aseprite::tilemaps(), Texture::from_bytes);
}

#[test]
fn damaged_images() {
    let png = images::png([4, 2], ColorType::Indexed, BitDepth::Two, &[0x18, 0x50]);
    let planes = [(8, 1), (1, 1), (4, 1), (1, 4), (8, 3)].map(|(bits, planes)| {
        let mut pcx = images::indexed_pcx();
        (pcx[3], pcx[65]) = (bits, planes);
        pcx
    });
    survives(planes.into_iter().chain([png]), ImageFile::from_bytes);
}

#[test]
fn damaged_palettes() {
    survives(palettes::TEXTS.map(Vec::from), Palette::from_bytes);
}
