use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use emberlight::{Asset, Camera, Color, Frame, ObjectShape, Properties, Result, Tile, TiledFile};

use super::images::rgba_png;
use super::{BLUE, CLEAR, GREEN, RED, assert_refused, zlib};
use crate::support::devices;

const LETTERS: [(char, Color); 5] =
    [('.', CLEAR), ('r', RED), ('g', GREEN), ('b', BLUE), ('k', Color::hex(0xff00ff))];

/// Three tiles of one pixel, with the gids 1 to 3.
pub const DOTS: &str =
    r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="art/rgb.png"/></tileset>"#;

pub fn image(rows: &str) -> Vec<u8> {
    let colors: Vec<_> =
        rows.chars().filter_map(|letter| Some(LETTERS.iter().find(|known| known.0 == letter)?.1)).collect();
    let height = rows.split(' ').count() as u32;
    rgba_png([colors.len() as u32 / height, height], &colors)
}

fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("art/rgb.png", image("rgb")),
        ("art/photo.jpg", b"\xff\xd8\xff\xe0".into()),
        ("art/f.png", image("rrr rg. g..")),
        ("art/spaced.png", image("bbbb brbg bkbg")),
        ("art/dots.tsx", br#"<tileset tilewidth="1" tileheight="1"><image source="../art/rgb.png"/></tileset>"#.into()),
        ("art/dots.tsj", br#"{"type":"tileset","tilewidth":1,"tileheight":1,"image":"rgb.png"}"#.into()),
        (
            "art/bat.tx",
            br#"<template><tileset firstgid="7" source="dots.tsx"/><object name="bat" gid="9" width="2">
            <properties><property name="hp" value="1"/><property name="cry" value="eek"/></properties></object></template>"#
                .into(),
        ),
    ]
}

pub fn load(map: &[u8]) -> Result<TiledFile> {
    let files = files();
    TiledFile::from_bytes(map, &files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>())
}

pub fn map([width, height, cell]: [u32; 3], attributes: &str, content: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="{cell}" tileheight="{cell}" {attributes}>{content}</map>"#
    )
}

pub fn layer([width, height]: [u32; 2], attributes: &str, csv: &str) -> String {
    format!(
        r#"<layer width="{width}" height="{height}" {attributes}><data encoding="csv">{csv}</data></layer>"#
    )
}

#[track_caller]
pub fn assert_warns(map: &str, cause: &str) {
    let warnings = load(map.as_bytes()).unwrap().warnings;
    assert!(warnings.iter().any(|warning| warning.contains(cause)), "{warnings:?} do not name {cause:?}");
}

/// The map as read from a folder and drawn alone, in letters.
pub fn picture(map: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for (name, bytes) in files().into_iter().chain([("Map.TMX", map.into())]) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let Asset { map, palette, camera, .. } = Asset::load(folder.path().join("Map.TMX")).unwrap();
    let shot = devices().webgl2.screenshot(&Frame::new(camera).tiles(&map, &palette), camera.size()).unwrap();
    let letter = |pixel: &Color| LETTERS.iter().find(|known| known.1 == *pixel).map_or('?', |known| known.0);
    let rows = shot.pixels().chunks(shot.size()[0] as usize);
    rows.map(|row| row.iter().map(letter).collect::<String>()).collect::<Vec<_>>().join(" ")
}

/// The cells 1, 0, 3, 2 in every encoding.
pub fn encoded_maps() -> Vec<String> {
    let cells: Vec<_> = [1u32, 0, 3, 2].into_iter().flat_map(u32::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&cells).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&cells[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("zlib", zlib(&cells)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd), ("", cells)];

    let xml =
        |data: &str| map([2, 2, 1], "", &format!(r#"{DOTS}<layer width="2" height="2">{data}</layer>"#));
    let json = |data: &str| {
        let head = r#""width":2,"height":2,"tilewidth":1,"tileheight":1,"tilesets":[{"firstgid":1,"source":"art\\dots.tsj"}]"#;
        format!(r#"{{{head},"layers":[{{"type":"tilelayer","width":2,"height":2,{data}}}]}}"#)
    };
    let mut maps = vec![
        xml("<data encoding='csv'>\n1,0,\n3,2\n</data>"),
        xml(r#"<data><tile gid="1"/><tile/><tile gid="3"/><tile gid="2"/></data>"#),
        json(r#""data":[1,0,3,2]"#),
    ];
    for (kind, bytes) in packed {
        let text = BASE64_STANDARD.encode(bytes);
        maps.push(xml(&format!("<data encoding='base64' compression='{kind}'>\n {text}\n</data>")));
        maps.push(json(&format!(r#""data":"{text}","encoding":"base64","compression":"{kind}""#)));
    }
    maps
}

/// One map with objects of every kind, in XML and in JSON.
pub const OBJECTS: [&str; 2] = [
    r##"<map width="4" height="2" tilewidth="1" tileheight="1" backgroundcolor="#800000ff">
    <properties><property name="fog" type="color" value="#80ff0000"/>
     <property name="door" type="class"><properties><property name="key" value="true"/></properties></property></properties>
    <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="art/rgb.png"/>
     <tile id="0" type="coin"><properties><property name="worth" type="int" value="5"/></properties>
      <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>
    <group offsetx="1"><objectgroup name="things">
     <object id="1" gid="1" y="1"/><object id="2" gid="2" x="1" y="1" visible="0"/>
     <object id="3" template="art/bat.tx" x="1" y="2"><properties><property name="hp" value="3"/></properties></object>
     <object id="4" class="path" x="0.5" rotation="45"><polyline points="0,0 2,-1.5"/></object>
     <object id="5" width="3" height="2"><ellipse/></object><object id="6"><text>Hi</text></object>
    </objectgroup></group></map>"##,
    r##"{"type":"map","width":4,"height":2,"tilewidth":1,"tileheight":1,"backgroundcolor":"#800000ff",
    "properties":[{"name":"fog","type":"color","value":"#80ff0000"},{"name":"door","type":"class","value":{"key":true}}],
    "tilesets":[{"firstgid":1,"tilewidth":1,"tileheight":1,"image":"art/rgb.png","tileproperties":{"0":{"worth":5}},
     "tiles":{"0":{"type":"coin","animation":[{"tileid":1,"duration":100},{"tileid":0,"duration":50}]}}}],
    "layers":[{"type":"group","offsetx":1,"layers":[{"type":"objectgroup","name":"things","objects":[
     {"id":1,"gid":1,"y":1},{"id":2,"gid":2,"x":1,"y":1,"visible":false},
     {"id":3,"template":"art/bat.tx","x":1,"y":2,"properties":[{"name":"hp","value":3}]},
     {"id":4,"type":"path","x":0.5,"rotation":45,"polyline":[{"x":0,"y":0},{"x":2,"y":-1.5}]},
     {"id":5,"width":3,"height":2,"ellipse":true},{"id":6,"text":{"text":"Hi"}}]}]}]}"##,
];

#[test]
fn every_encoding_gives_the_same_cells_however_the_file_is_saved() {
    for clean in encoded_maps() {
        let prolog =
            if clean.starts_with('<') { "<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" } else { "" };
        for text in [format!("\u{feff}\r\n{prolog}{}\r\n", clean.replace('\n', "\r\n")), clean] {
            let map = load(text.as_bytes()).unwrap().map;
            let frames =
                [[0, 0], [1, 0], [0, 1], [1, 1]].map(|cell| map.get(0, cell).map(|tile| tile.frame()));
            assert_eq!(frames, [Some(0), None, Some(2), Some(1)], "{text}");
        }
    }
}

#[test]
fn the_eight_flip_flags_transpose_and_then_mirror() {
    let tileset =
        r#"<tileset firstgid="1" tilewidth="3" tileheight="3"><image source="art/f.png"/></tileset>"#;
    let f = ["rrr", "rg.", "g.."];
    for flags in 0..8u32 {
        let letter = |x: usize, y: usize| {
            let (x, y) = (if flags & 4 == 0 { x } else { 2 - x }, if flags & 2 == 0 { y } else { 2 - y });
            if flags & 1 == 0 { &f[y][x..=x] } else { &f[x][y..=y] }
        };
        let right = [0, 1, 2].map(|y| [0, 1, 2].map(|x| letter(x, y)).concat()).join(" ");
        let content = tileset.to_owned() + &layer([1, 1], "", &(flags << 29 | 1).to_string());
        assert_eq!(picture(&map([1, 1, 3], "", &content)), right, "flags {flags:03b}");
    }
}

#[test]
fn tall_tiles_keep_margins_keys_offsets_and_the_render_order() {
    let content =
        r#"<tileset firstgid="1" tilewidth="1" tileheight="2" margin="1" spacing="1"><tileoffset x="1"/>
        <image source="art/spaced.png" trans="ff00ff"/></tileset>"#
            .to_owned()
            + &layer([2, 3], "", "0,0,2,0,1,0");
    assert_eq!(picture(&map([2, 3, 1], "", &content)), ".g .r ..");
    assert_eq!(picture(&map([2, 3, 1], "renderorder='right-up'", &content)), ".g .g ..");
}

#[test]
fn collections_have_gaps_and_parts_of_images() {
    let tileset = r#"<tileset firstgid="1"><tile id="4" x="1" width="2"><image source="art/rgb.png"/></tile></tileset>"#;
    assert_eq!(picture(&map([3, 1, 1], "", &(tileset.to_owned() + &layer([3, 1], "", "0,5,0")))), ".gb");
    assert_warns(&map([1, 1, 1], "", &(tileset.to_owned() + &layer([1, 1], "", "2"))), "`gid` 2");
}

#[test]
fn the_frames_of_an_animation_fill_the_tile_that_plays_it() {
    let tileset = "<tileset firstgid='1'><tile id='1'><image source='art/rgb.png'/></tile>
        <tile id='0'><image source='art/f.png'/><animation><frame tileid='1' duration='99'/></animation></tile></tileset>";
    assert_eq!(picture(&map([1, 1, 3], "", &(tileset.to_owned() + &layer([1, 1], "", "1")))), "rgb rgb rgb");
}

#[test]
fn a_map_too_large_for_one_picture_is_shown_reduced() {
    let file = tempfile::NamedTempFile::with_suffix(".tmx").unwrap();
    std::fs::write(&file, map([700, 2, 32], "", "")).unwrap();
    let Asset { camera, warnings, .. } = Asset::load(&file).unwrap();
    assert_eq!((camera.size(), camera.zoom()), ([11_200, 32], 0.5));
    assert!(warnings[0].contains("22400×64 pixels"), "{warnings:?}");
}

#[test]
fn groups_pass_on_their_style_and_only_offsets_grow_the_canvas() {
    let [red, green] = ["1,1", "2,2"].map(|csv| layer([2, 1], "offsety='1'", csv));
    let content = format!(
        "{DOTS}<group offsetx='-1' parallaxx='0.5'>{red}<group visible='0'>{green}</group></group>
        <imagelayer offsetx='1'><image source='art/rgb.png'/></imagelayer>
        <imagelayer offsety='2' repeatx='1'><image source='art/rgb.png'/></imagelayer>"
    );
    assert_eq!(picture(&map([2, 1, 1], "", &content)), "..rg rr.. brgb");
}

#[test]
fn an_infinite_map_covers_its_occupied_blocks() {
    let chunks = "<chunk x='-2' y='17' width='2' height='1'>0,1</chunk><chunk x='99' y='0' width='1' height='1'>0</chunk>";
    let text = map([1, 1, 1], "infinite='1'", &format!("{DOTS}{}", layer([1, 1], "name='walls'", chunks)));
    let map = load(text.as_bytes()).unwrap().map;
    assert_eq!(
        (map.first_cell(), map.size(), map.get(0, [-1, 17])),
        ([-16, 16], [16, 16], Some(Tile::new(0)))
    );
    assert!(map.solids(["walls"]).unwrap().contains([-0.5, 17.5]));
    assert_eq!(picture(&text).find('r'), Some(17 + 15));
}

#[test]
fn a_few_cells_far_apart_cannot_take_any_amount_of_memory() {
    let chunk =
        |n| format!("<chunk x='{}' y='{}' width='1' height='1'>1</chunk>", n % 256 * 64, n / 256 * 32);
    let cells = layer([1, 1], "", &(0..100_000).map(chunk).collect::<String>());
    let text = map([1, 1, 1], "infinite='1'", &format!("{DOTS}{cells}"));
    assert_refused(load(text.as_bytes()), "bytes of all layers");
}

#[test]
fn objects_are_data_and_those_with_tiles_are_drawn() {
    let [xml, json] = OBJECTS.map(|text| load(text.as_bytes()).unwrap());
    assert_eq!(
        (&xml.objects, &xml.properties, &xml.tile_properties),
        (&json.objects, &json.properties, &json.tile_properties)
    );
    assert_eq!(OBJECTS.map(picture), [".g... ..bb."; 2]);

    assert_eq!(xml.background, Some(Color { a: 128, ..BLUE }));
    assert_eq!([&xml.properties["fog"], &xml.properties["door.key"]], ["#ff000080", "true"]);
    let [coin, _, bat, path, pond, sign] = &xml.objects[..] else { panic!("{:?}", xml.objects) };
    assert_eq!([&coin.class, &coin.properties["worth"]], ["coin", "5"]);
    assert_eq!([&bat.name, &bat.properties["hp"], &bat.properties["cry"]], ["bat", "3", "eek"]);
    assert_eq!(
        (path.position, &path.shape),
        ([1.5, 0.0], &ObjectShape::Polyline(vec![[0.0, 0.0], [2.0, -1.5]]))
    );
    assert_eq!([&pond.shape, &sign.shape], [&ObjectShape::Ellipse, &ObjectShape::Text("Hi".into())]);
}

#[test]
fn a_tile_object_between_pixels_or_of_negative_size_lies_as_in_tiled() {
    let tileset =
        "<tileset firstgid='1' tilewidth='2' tileheight='1'><image source='art/rgb.png'/></tileset>";
    for (object, right) in [
        ("x='0.5' y='1.5'", ".... .rg."),
        ("y='1' width='3'", "rrg. ...."),
        ("x='3' y='1' width='-2' height='-1'", ".... .gr."),
    ] {
        let content = format!("{tileset}<objectgroup><object gid='1' {object}/></objectgroup>");
        assert_eq!(picture(&map([4, 2, 1], "", &content)), right, "{object}");
    }
}

#[test]
fn a_list_has_its_items_by_number_and_replaces_the_whole_of_an_inherited_one() {
    let xml = "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' tilewidth='1' tileheight='1'>
        <image source='art/rgb.png'/><tile id='0'><properties><property name='loot' type='list'>
         <item value='key'/><item type='int' value='3'/><item type='list'><item type='color' value='#80ff0000'/></item>
         <item type='class'><properties><property name='hp' value='2'/></properties></item>
        </property></properties></tile></tileset><objectgroup><object gid='1'><properties>
         <property name='loot' type='list'><item value='gem'/></property></properties></object></objectgroup></map>";
    let json = r##"{"width":1,"height":1,"tilewidth":1,"tileheight":1,"tilesets":[{"firstgid":1,"tilewidth":1,"tileheight":1,
        "image":"art/rgb.png","tiles":[{"id":0,"properties":[{"name":"loot","type":"list","value":[{"type":"string","value":"key"},
         {"type":"int","value":3},{"type":"list","value":[{"type":"color","value":"#80ff0000"}]},{"type":"class","value":{"hp":2}}]}]}]}],
        "layers":[{"type":"objectgroup","objects":[{"gid":1,"properties":[{"name":"loot","type":"list","value":[{"value":"gem"}]}]}]}]}"##;
    let listed = |properties: &Properties| {
        Vec::from_iter(properties.iter().map(|(key, value)| format!("{key}={value}")))
    };
    for text in [xml, json] {
        let file = load(text.as_bytes()).unwrap();
        assert_eq!(
            listed(&file.tile_properties[&0]),
            [
                "loot=key\n3\n\n",
                "loot.0=key",
                "loot.1=3",
                "loot.2=#ff000080",
                "loot.2.0=#ff000080",
                "loot.3.hp=2"
            ]
        );
        assert_eq!(listed(&file.objects[0].properties), ["loot=gem", "loot.0=gem"]);
    }
}

#[test]
fn tags_keys_and_words_may_be_in_either_case() {
    let restore =
        |text: String| text.replace("ART/RGB.PNG", "art/rgb.png").replace("ART\\\\DOTS.TSJ", "art/dots.tsj");
    for clean in &encoded_maps()[..3] {
        assert_eq!(picture(&restore(clean.to_uppercase())), "r. bg", "{clean}");
    }
}

#[test]
fn a_tile_object_has_an_opacity_of_its_own() {
    let text = map(
        [1, 1, 1],
        "",
        &format!("{DOTS}<objectgroup><object gid='1' y='1' opacity='0.4'/></objectgroup>"),
    );
    let TiledFile { map, palette, .. } = load(text.as_bytes()).unwrap();
    let frame = Frame::new(Camera::new([1, 1])).with_background(BLUE).tiles(&map, &palette);
    assert_eq!(devices().webgl2.screenshot(&frame, [1, 1]).unwrap().pixels(), [Color::rgb(102, 0, 153)]);
}

#[test]
fn what_is_left_out_of_a_map_is_told_once() {
    for (content, cause) in [
        (
            "<layer name='fog' mode='Multiply'/>".to_owned(),
            "\"fog\" is drawn without its blend mode, \"multiply\"",
        ),
        (layer([2, 1], "", "9,8").repeat(2), "not draw 1 tile outside the map"),
        (layer([1, 1], "", "4"), "not draw 1 tile that no tileset has, such as the `gid` 4"),
        (
            "<objectgroup><object gid='7'/><object gid='8'/></objectgroup>".into(),
            "not draw 2 tiles that no tileset has",
        ),
        ("<objectgroup><object><text>Hi</text></object></objectgroup>".into(), "has text"),
        (
            "<objectgroup><object template='lost.tx'/><object template='lost.tx'/></objectgroup>".into(),
            "lost.tx",
        ),
        ("<group><properties><property name='a'/></properties></group>".into(), "custom properties"),
    ] {
        let warnings = load(map([1, 1, 1], "", &(DOTS.to_owned() + &content)).as_bytes()).unwrap().warnings;
        assert_eq!(warnings.iter().filter(|warning| warning.contains(cause)).count(), 1, "{warnings:?}");
    }
    assert!(encoded_maps().iter().all(|text| load(text.as_bytes()).unwrap().warnings.is_empty()));

    let layers = String::from_iter((0..99).map(|name| layer([1, 1], &format!("name='{name}'"), "4")));
    assert_eq!(load(map([1, 1, 1], "", &layers).as_bytes()).unwrap().warnings.len(), 51);
}

#[test]
fn faults_and_what_is_not_supported_are_named_with_their_place() {
    let one = |content: &str| map([1, 1, 1], "", &format!("{DOTS}\n{content}"));
    for (text, cause) in [
        (map([1, 1, 1], "orientation='round'", ""), "\"round\" is not supported"),
        (
            one(&("<tileset firstgid='9' source='art/lost.tsx'/>".to_owned() + &layer([1, 1], "", "9"))),
            ":2: art/lost.tsx",
        ),
        (
            one(&("<tileset firstgid='9' source='art/bat.tx'/>".to_owned() + &layer([1, 1], "", "9"))),
            "template, not a tileset",
        ),
        (one(&layer([2, 2], "", "1,1,1")), "2×2 cells"),
        (one(&layer([1, 1], "opacity='nan'", "1")), "`opacity`"),
        (one(&layer([16_000, 16_000], "", "1")), "cells of all layers"),
        (map([4_000_000_000, 1, 1], "", ""), "`width`"),
        (one(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "nesting"),
        ("{\"layers\":".to_owned() + &"[".repeat(50_000), "JSON"),
    ] {
        assert_refused(load(text.as_bytes()), cause);
    }
}
