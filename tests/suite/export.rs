//! Exports: their times, their files, and how their alpha looks.

use std::io::Cursor;

use emberlight::export::{Alpha, Export, File, Format, Pattern, Picture, Settings};
use emberlight::{Color, Scene, ScenePlayer, Simulator};
use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::canvas::{SIZE, canvas, difference};
use crate::support::{assert_near, devices};

const SHEET: Settings = Settings::new(Format::Sheet).with_sheet([3, 2]).with_to(12.0).with_transparent(true);
/// A dot that crosses the middle of the canvas, in its halo.
const COMET: &str = "style = 'dot'; size = 4; color = '#ff6010'; speed = 1; cone = 0";

/// Draws it all. Returns the pictures that it showed on the way, and its files.
pub fn run(scene: &Scene, settings: &Settings) -> (Vec<Picture>, Vec<File>) {
    let mut export = Export::new(scene.clone(), settings, "a").unwrap();
    let (size, mut pictures) = (export.size(), Vec::new());
    while let Some(frame) = export.next_frame() {
        let pixels = devices().best.bytes(&frame, size).unwrap();
        pictures.extend(export.push(&pixels).unwrap());
    }
    (pictures, export.finish().unwrap())
}

pub fn scene(text: &str) -> Scene {
    Scene::parse(text, "test.toml").unwrap()
}

/// The frames of a PNG or an APNG, each with its seconds.
fn decode_png(file: &File) -> Vec<(Picture, f64)> {
    let mut reader = png::Decoder::new(Cursor::new(&file.bytes)).read_info().unwrap();
    let (size, frames) =
        (reader.info().size(), reader.info().animation_control.map_or(1, |it| it.num_frames));
    let frame = |_| {
        let mut pixels = vec![Color::TRANSPARENT; (size.0 * size.1) as usize];
        reader.next_frame(bytemuck::cast_slice_mut(&mut pixels)).unwrap();
        let seconds = reader.info().frame_control.map(|it| f64::from(it.delay_num) / f64::from(it.delay_den));
        (Picture::new(size, pixels).unwrap(), seconds.unwrap_or_default())
    };
    (0..frames).map(frame).collect()
}

pub fn decode_gif(file: &File) -> Vec<Vec<Color>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(&file.bytes[..]).unwrap().into_iter();
    frames.map(|frame| bytemuck::cast_slice(&frame.unwrap().buffer).to_vec()).collect()
}

fn crop(picture: &Picture, region: &Json) -> Picture {
    let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| region[key].as_u64().unwrap() as u32);
    Picture::new([w, h], Vec::from_iter((0..w * h).map(|i| picture.pixel(x + i % w, y + i / w)))).unwrap()
}

/// Straight alpha over a grey, in levels of 255.
fn over(Color { r, g, b, a }: Color, grey: f32) -> [f32; 3] {
    [r, g, b].map(|value| grey + (f32::from(value) - grey) * f32::from(a) / 255.0)
}

#[test]
fn every_format_holds_the_scene_at_the_times_of_its_frames() {
    let scene = canvas("background = '#0000'\nbloom = {}", &[COMET], &[]);
    // The start is far enough ahead to take drawings that only pass time.
    let scene = scene.clone().with_emitter(scene.emitters()[0].clone().with_start(200.0)).unwrap();
    let settings = SHEET.with_from(200.0).with_to(212.0).with_fps(30.0);
    let stills = Vec::from_iter((0..6).map(|frame| {
        let mut player = ScenePlayer::new(scene.clone(), Simulator::Cpu).unwrap();
        player.step(200.0 + 2.0 * frame as f32);
        Alpha::Straight.picture(SIZE, &devices().best.bytes(&player.frame(), SIZE).unwrap()).unwrap()
    }));
    assert!(stills[0] != stills[1]);

    let (shown, sheet) = run(&scene, &settings);
    assert!(shown == stills);
    let (image, json) =
        (&decode_png(&sheet[0])[0].0, serde_json::from_slice::<Json>(&sheet[1].bytes).unwrap());
    let cells = json["frames"].as_object().unwrap().values().map(|it| crop(image, &it["frame"]));
    assert!(Vec::from_iter(cells) == stills);
    let fifth = json!({
        "frame": { "x": 96, "y": 96, "w": 96, "h": 96 }, "rotated": false, "trimmed": false, "duration": 34,
        "spriteSourceSize": { "x": 0, "y": 0, "w": 96, "h": 96 }, "sourceSize": { "w": 96, "h": 96 },
        "pivot": { "x": 0.5, "y": 0.5 },
    });
    assert_eq!(
        (&json["frames"]["a_004.png"], &json["meta"]["size"]),
        (&fifth, &json!({ "w": 288, "h": 192 }))
    );

    let (_, frames) = run(&scene, &settings.clone().with_format(Format::Frames));
    assert!(Vec::from_iter(frames.iter().map(|file| decode_png(file).remove(0).0)) == stills);
    let (_, apng) = run(&scene, &settings.with_format(Format::Apng));
    assert!(decode_png(&apng[0]) == Vec::from_iter(stills.into_iter().map(|still| (still, 1.0 / 30.0))));
}

#[test]
fn any_export_makes_the_frames_and_the_files_that_it_promises() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let format = random.choice([Format::Sheet, Format::Frames, Format::Apng, Format::Gif]).unwrap();
        let (from, ticks) = (random.u32(..300) as f32, 1.0 + random.f32() * 20.0);
        let settings = (Settings::new(format).with_from(from).with_to(from + ticks).with_size([2, 1]))
            .with_fps(random.choice([0.01, 7.0, 24.0, 60.0, 144.0]).unwrap())
            .with_sheet([random.u32(1..5), random.u32(1..5)])
            .with_looping(random.bool())
            .with_trim(random.bool())
            .with_transparent(true);
        let [whole, streamed] = [false, true].map(|takes_early| {
            let mut export = Export::new(Scene::default(), &settings, "a \"b\" %d é").unwrap();
            let (names, mut files, mut pictures) = (Vec::from_iter(export.file_names()), Vec::new(), 0);
            while export.next_frame().is_some() {
                let before = export.progress();
                pictures += export.push(&[9, 0, 0, 0, 0, 0, 0, 0]).unwrap().iter().count();
                assert!(before < 1.0 && export.progress() >= before, "{settings:?}");
                files.extend(if takes_early { export.take_files() } else { Vec::new() });
            }
            assert_eq!((pictures, export.progress()), (export.frame_count(), 1.0), "{settings:?}");
            let (step, length) = (export.ticks_per_frame(), export.ticks_per_frame() * pictures as f64);
            let slack = if settings.looping() || format == Format::Sheet { 0.0 } else { 2.0 * step };
            assert!((length - f64::from(ticks)).abs() <= slack + 1e-3, "{length} ticks of {settings:?}");
            files.extend(export.finish().unwrap());
            files.dedup_by(|part, file| {
                part.name == file.name && (file.bytes.append(&mut part.bytes), true).1
            });
            assert_eq!(Vec::from_iter(files.iter().map(|file| file.name.clone())), names);
            files
        });
        assert_eq!(whole, streamed);
        for file in whole.iter().filter(|file| file.name.ends_with(".json")) {
            let json: Json = serde_json::from_slice(&file.bytes).unwrap();
            assert_eq!(json["meta"]["frameTags"][0]["name"], "a \"b\" %d é");
        }
    }
}

#[test]
fn a_span_has_as_many_frames_wherever_it_starts_and_however_long_it_is() {
    let frames = |settings: Settings| {
        Export::streaming(Scene::default(), &settings, "a", Simulator::Cpu).unwrap().frame_count()
    };
    let apng = Settings::new(Format::Apng);
    for tenths in (0..100_000).step_by(37) {
        let [from, to] = [tenths, tenths + 10].map(|tenths| tenths as f32 / 10.0);
        let tick = apng.clone().with_from(from).with_to(to);
        assert_eq!([frames(tick.clone()), frames(tick.with_looping(true))], [1, 1], "from {from}");
    }
    assert_eq!(frames(apng.clone().with_to(1e6).with_fps(600.0)), 10_000_000);
    assert_eq!(frames(apng.with_to(700.0).with_fps(60.0 / 7.0)), 100);
}

#[test]
fn trimming_cuts_a_faint_halo_and_says_where_the_rest_was() {
    let scene = canvas("bloom = { intensity = 0.2, spread = 1 }", &[COMET], &[]);
    for alpha in [Alpha::Straight, Alpha::Premultiplied, Alpha::Black] {
        let (whole, files) = run(&scene, &SHEET.with_trim(true).with_alpha(alpha));
        let (image, json) =
            (&decode_png(&files[0])[0].0, serde_json::from_slice::<Json>(&files[1].bytes).unwrap());
        let light = |picture: &Picture| {
            let red = |pixel: &Color| if alpha == Alpha::Straight { pixel.a } else { pixel.r };
            [0, 3].map(|level| picture.pixels().iter().filter(|pixel| red(pixel) > level).count())
        };
        for (entry, whole) in json["frames"].as_object().unwrap().values().zip(&whole) {
            let cell = crop(image, &entry["frame"]);
            assert!(entry["trimmed"] == true && cell == crop(whole, &entry["spriteSourceSize"]), "{alpha:?}");
            let [[faint, bright], [all_faint, all_bright]] = [&cell, whole].map(light);
            assert!(bright == all_bright && faint < all_faint, "{alpha:?}: {faint} of {all_faint}");
        }
    }
    let (_, nothing) = run(&Scene::default(), &SHEET.with_trim(true).with_size([8, 8]));
    assert_eq!(decode_png(&nothing[0])[0].0.size(), [3, 2]);
}

#[test]
fn each_form_of_alpha_is_the_true_picture_over_black_and_light_leaves_no_shadow() {
    let smoke = "style = 'dot'; size = 14; blend = 'alpha'; color = '#40608080'; offset = [-20, 0]";
    let scene = canvas("bloom = {}", &[COMET, smoke], &[]);
    let first = |settings: Settings| run(&scene, &settings.with_sheet([1, 1])).0.remove(0);
    let truth = first(SHEET.with_transparent(false));
    let [straight, premultiplied, black] =
        [Alpha::Straight, Alpha::Premultiplied, Alpha::Black].map(|alpha| first(SHEET.with_alpha(alpha)));
    assert!(difference(&black, &truth) <= 1);
    for ((&straight, &premultiplied), &black) in
        straight.pixels().iter().zip(premultiplied.pixels()).zip(black.pixels())
    {
        assert_eq!(premultiplied.with_alpha(255), black);
        assert_eq!(over(straight, 0.0).map(|value| value.round() as u8), [black.r, black.g, black.b]);
        // Light has a full channel, so it dims no background in that.
        assert!(premultiplied.a > 0 || over(straight, 255.0).contains(&255.0), "{straight}");
    }
    assert_eq!(
        (premultiplied.pixel(48, 48).a, premultiplied.pixel(20, 48).a, straight.pixel(20, 48).a),
        (0, 128, 128)
    );
}

#[test]
fn a_bilinear_filter_finds_no_dark_fringe() {
    let scene = canvas("", &["style = 'dot'; size = 9; blend = 'alpha'; color = '#ffffff'"], &[]);
    let picture = run(&scene, &SHEET.with_sheet([1, 1])).0.remove(0);
    let quads = (0..95 * 95)
        .map(|i| [0, 1, 2, 3].map(|corner| picture.pixel(i % 95 + corner % 2, i / 95 + corner / 2)));
    let edges = Vec::from_iter(
        quads.filter(|quad| quad.iter().any(|it| it.a > 0) && quad.iter().any(|it| it.a == 0)),
    );
    assert!(edges.len() > 40 && edges.as_flattened().iter().all(|pixel| pixel.g >= 250));
}

#[test]
fn a_gif_over_nothing_shows_the_effect_and_not_its_halo() {
    let scene = canvas("bloom.intensity = 1", &[COMET], &[]);
    let (pictures, files) = run(&scene, &SHEET.with_format(Format::Gif).with_to(0.0));
    let halo = pictures[0].pixels().iter().filter(|pixel| pixel.a > 0).count();
    let opaque = decode_gif(&files[0])[0].iter().filter(|pixel| pixel.a > 0).count();
    assert!(halo > 1000 && (45..130).contains(&opaque), "{opaque} of {halo}");
}

#[test]
fn feathering_clears_the_edge_and_leaves_the_middle() {
    let (scene, settings) =
        (scene("size = [16, 16]\nbackground = '#fff'"), Settings::default().with_sheet([1, 1]));
    let picture = run(&scene, &settings.with_feather(4.0).with_size([48, 32])).0.remove(0);
    assert_eq!([8, 12, 16, 31, 35, 39].map(|x| picture.pixel(x, 16).a), [0, 128, 255, 255, 128, 0]);
}

#[test]
fn without_its_scenery_a_scene_keeps_its_walls_and_its_lighting() {
    let text = "size = [160, 96]\nbackground = '#fff'\nmap = 'room.tmx'\nsolid = ['walls']\nbackdrop = 'tiles.png'
        lighting = { ambient = 0.2 }\npool.walls.mode = 'stick'\nemitters = [{ effect = 'e', position = [40, 60] }]
        effects.e = [{ style = 'dot', size = 3, blend = 'alpha', gain = 1, angle = 90, cone = 0, life = 99, shake = 30 }]";
    let scene =
        Scene::parse(text, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/a.toml")).unwrap();
    let picture = run(&scene, &SHEET.with_sheet([1, 1]).with_from(50.0).with_to(51.0)).0.remove(0);
    let cover = picture.pixels().iter().map(|pixel| f64::from(pixel.a) / 255.0).sum::<f64>();
    assert_near(cover, 9.0 * std::f64::consts::PI, 0.1, "the dot alone");
    assert_near(picture.pixel(40, 79).to_linear()[1], 0.2, 0.05, "its light, where it has stuck");
}

#[test]
fn what_cannot_be_exported_is_refused_at_once_by_name() {
    let frames = Settings::new(Format::Frames);
    let cases = [
        (SHEET.with_from(12.0), "a", "`to` must be after `from`"),
        (SHEET.with_to(0.5).with_looping(true), "a", "`looping` must last a tick"),
        (SHEET.with_fps(f32::NAN), "a", "`fps` must be"),
        (SHEET.with_sheet([0, 1]), "a", "`sheet` must be"),
        (SHEET.with_sheet([52, 1]), "a", "`sheet` would be 16640×240"),
        (SHEET.with_transparent(false).with_trim(true), "a", "`trim` finds no empty margin"),
        (frames.clone().with_to(100_001.0), "a", "`fps` makes 100001 frames"),
        (frames.clone().with_size([16_384; 2]), "a", "`size` would put 60 frames"),
        (
            frames.with_size([4096; 2]).with_trim(true).with_transparent(true),
            "a",
            "`trim` would hold 60 frames",
        ),
        (SHEET, "../a", "`name` must be"),
        (SHEET, "", "`name` must be"),
    ];
    for (settings, name, cause) in cases {
        let error = Export::new(Scene::default(), &settings, name).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }

    let mut export = Export::new(Scene::default(), &SHEET.with_size([1, 1]), "a").unwrap();
    assert!(export.push(&[0; 4]).unwrap_err().to_string().contains("`next_frame`"));
    assert!(export.next_frame().is_some());
    assert!(export.push(&[0; 5]).unwrap_err().to_string().contains("1×1×4 bytes, not 5"));
    assert!(export.push(&[0; 4]).unwrap().is_some());
    assert!(export.finish().unwrap_err().to_string().contains("1 of its 6 frames"));
}

#[test]
fn a_pattern_is_found_only_where_one_is_meant() {
    for (name, right) in [("%d.png", "7.png"), ("é%04dx.png", "é0007x.png"), ("5%_%3d.png", "5%_007.png")] {
        assert_eq!(Pattern::find(name).unwrap().name(7), right);
    }
    for name in ["a.png", "my%20dog.png", "100%done.png", "%+3d.png", "%099999999999d.png", "%"] {
        assert_eq!(Pattern::find(name), None, "{name}");
    }
}
