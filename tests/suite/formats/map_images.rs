//! The images of maps: their formats, those that are lost, and those for which there is no room.

use std::io::Cursor;

use emberlight::{Camera, Color, Frame, ImageFile, Result, Tile, TiledFile};
use image::{ImageFormat, RgbImage};

use super::images::rgba_png;
use super::tiled::{DOTS, assert_warns, image, layer, load, map, picture};
use super::{RED, assert_refused};
use crate::support::devices;

fn encoded(format: ImageFormat, [width, height]: [u32; 2], color: impl Fn(u32) -> Color) -> Vec<u8> {
    let pixel = |x, y| Some(color(y * width + x)).map(|it| image::Rgb([it.r, it.g, it.b])).unwrap();
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(width, height, pixel).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A map of one row, with a tileset of 128×256 tiles for each image. Their first ids are 1, 11, 21 and so on.
fn of_images(images: &[&[u8]], csv: &str) -> Result<TiledFile> {
    let names = Vec::from_iter((0..images.len()).map(|number| number.to_string()));
    let tilesets = names.iter().map(|name| {
        format!(
            "<tileset firstgid='{name}1' tilewidth='128' tileheight='256'><image source='{name}'/></tileset>"
        )
    });
    let width = csv.split(',').count() as u32;
    let text = map([width, 1, 128], "", &(String::from_iter(tilesets) + &layer([width, 1], "", csv)));
    TiledFile::from_bytes(
        text.as_bytes(),
        &Vec::from_iter(names.iter().map(String::as_str).zip(images.iter().copied())),
    )
}

fn painted() -> Vec<u8> {
    rgba_png([256, 256], &Vec::from_iter((0..65_536).map(Color::hex)))
}

#[test]
fn any_image_is_a_tileset() {
    for format in [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        let file = of_images(&[&encoded(format, [128, 256], |_| RED)], "1").unwrap();
        let Color { r, g, b, a } = file.palette.get(1);
        assert!(r > 250 && g < 5 && b < 5 && a == 255 && file.warnings.is_empty(), "{format:?}");
        assert_eq!(file.map.get(0, [0, 0]), Some(Tile::new(0)));
    }
}

#[test]
fn an_image_of_another_format_leaves_the_slots_and_the_tiles_of_a_png_as_they_are() {
    let png = rgba_png([256, 256], &[RED; 65_536]);
    for (colors, is_kept) in [(2, true), (65_536, false)] {
        let photo = encoded(ImageFormat::Bmp, [256, 256], |index| Color::hex(index % colors));
        let mut file = of_images(&[&photo, &png], "11").unwrap();
        assert_eq!((file.palette.find(RED), file.map.get(0, [0, 0])), (Some(1), Some(Tile::new(10))));
        assert!(file.map.set(0, [0, 0], Tile::new(11)).is_ok());
        assert_eq!(
            (file.map.set(0, [0, 0], Tile::new(0)).is_ok(), file.warnings.is_empty()),
            (is_kept, is_kept)
        );
    }
}

#[test]
fn of_tilesets_with_too_many_colours_the_used_tiles_are_kept() {
    let mut file = of_images(&[&painted()], "2,2").unwrap();
    assert_eq!([127, 128].map(|rgb| file.palette.find(Color::hex(rgb))), [None, Some(1)]);
    assert_refused(file.map.set(0, [0, 0], Tile::new(0)), "no picture");
    assert!(file.warnings[0].contains("does not show is left out"), "{:?}", file.warnings);
}

#[test]
fn more_colours_than_a_palette_has_are_merged_within_what_the_warning_says() {
    let TiledFile { map, palette, warnings, .. } = of_images(&[&painted()], "1,2").unwrap();
    assert!(
        warnings[0].contains("65536 colours") && warnings[0].contains("more than 1 of 255"),
        "{warnings:?}"
    );
    let frame = Frame::new(Camera::new([256, 256]).with_position([0.0, -128.0])).tiles(&map, &palette);
    let shot = devices().webgl2.screenshot(&frame, [256, 256]).unwrap();
    let image = ImageFile::from_bytes(&painted()).unwrap();
    assert_eq!(image.warnings, warnings);
    for ((right, shown), &slot) in (0..).map(Color::hex).zip(shot.pixels()).zip(image.image.slots()) {
        assert!(right.g.abs_diff(shown.g) <= 1 && right.b.abs_diff(shown.b) <= 1, "{right} is {shown}");
        assert_eq!(image.palette.get(slot), *shown);
    }
}

#[test]
fn an_image_that_no_tile_uses_is_not_needed_however_large_or_damaged() {
    let small = rgba_png([128, 256], &[RED; 32_768]);
    // A header for 8,192² pixels, which is all that a map may have.
    let mut huge = encoded(ImageFormat::Bmp, [1, 1], |_| RED);
    huge[18..26].copy_from_slice(bytemuck::cast_slice(&[8192u32.to_le(); 2]));
    for unused in [&huge[..], &small[..small.len() - 40], b"<svg/>"] {
        let file = of_images(&[&small, unused], "1").unwrap();
        assert_eq!((file.map.get(0, [0, 0]), file.warnings.len()), (Some(Tile::new(0)), 1));
    }
    assert_refused(of_images(&[&small, &huge], "1,11"), "pixels of all images in use");
    assert_refused(of_images(&[&small[..small.len() - 40]], "1"), "the PNG is cut or damaged");
}

#[test]
fn lost_art_is_a_warning_unless_the_map_shows_nothing_else() {
    let grid = |image| format!("tilewidth='1' tileheight='1'><image source='art/{image}'/>");
    for (tileset, cause) in [
        ("source='art/lost.tsx'>".into(), "art/lost.tsx"),
        (grid("lost.png"), "art/lost.png"),
        (grid("photo.jpg"), "JPEG"),
        ("><tile id='0'><image source='art/lost.png'/></tile><tile id='2'><image source='art/f.png'/></tile>".into(), "art/lost.png"),
        ("><tile id='0' x='9'><image source='art/f.png'/></tile><tile id='2'><image source='art/f.png'/></tile>".into(), "`rect`"),
    ] {
        let tilesets = format!("<tileset firstgid='1' {tileset}</tileset>{}", DOTS.replace("gid=\"1", "gid=\"4"));
        let with = |csv| map([2, 1, 1], "", &(tilesets.clone() + &layer([2, 1], "", csv)));
        assert_eq!(picture(&with("1,5")), ".g", "{cause}");
        assert_eq!(load(with("1,5").as_bytes()).unwrap().map.get(0, [1, 0]), Some(Tile::new(4)), "{cause}");
        assert_warns(&with("1,5"), "not draw 1 tile whose picture cannot be read");
        assert_warns(&with("0,0"), cause);
        assert_refused(load(with("1,0").as_bytes()), cause);
    }

    let sketch = |visible| {
        map(
            [1, 1, 1],
            "",
            &format!("<imagelayer visible='{visible}'><image source='lost.png'/></imagelayer>"),
        )
    };
    assert_warns(&sketch(0), "lost.png");
    assert_refused(load(sketch(1).as_bytes()), "lost.png");
}

#[test]
fn a_tile_whose_animation_lacks_a_frame_stands_still() {
    let animation = "<tile id='0'><animation><frame tileid='7' duration='9'/></animation></tile></tileset>";
    let text = map([1, 1, 1], "", &(DOTS.replace("</tileset>", animation) + &layer([1, 1], "", "1")));
    assert_eq!(picture(&text), "r");
    assert_warns(&text, "`tileid` 7");
}

#[test]
fn an_embedded_image_is_read() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let data = BASE64_STANDARD.encode(image("gb"));
    let tileset = format!(
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image><data>{data}</data></image></tileset>"
    );
    assert_eq!(picture(&map([2, 1, 1], "", &(tileset + &layer([2, 1], "", "2,1")))), "bg");
}
