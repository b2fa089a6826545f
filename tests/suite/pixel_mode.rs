//! Pixel mode: its grid, its colours, its dither and its steps.

use std::collections::HashSet;

use emberlight::app::Screenshot;
use emberlight::export::{Format, Settings};
use emberlight::{Camera, Color, Frame, Mark, PixelMode, Portal, Scene, ScenePlayer, Simulator, Texture};
use fastrand::Rng;
use wgpu_30::TextureFormat::{Bgra8UnormSrgb, Rgba8Unorm, Rgba16Float};

use crate::canvas::{canvas, pictures};
use crate::export::{decode_gif, run, scene};
use crate::host::hosts;
use crate::level::{Level, SIZE};
use crate::support::{bare, devices, png_of, texels_of};

const GREYS: [Color; 2] = [Color::BLACK, Color::WHITE];

fn random_colors(random: &mut Rng, count: usize) -> Vec<Color> {
    (0..count).map(|_| Color::hex(random.u32(..))).collect()
}

fn shot(frame: Frame<'_>, mode: &PixelMode) -> Screenshot {
    let size = frame.camera().size();
    devices().webgl2.screenshot(&frame.with_pixel_mode(mode), size).unwrap()
}

/// Oklab as its author gives it, on a screen whose black is 1% of its white, and with hue weighted.
fn look(color: Color) -> [f64; 3] {
    let times =
        |rows: [[f64; 3]; 3], by: [f64; 3]| rows.map(|row| (0..3).map(|i| row[i] * by[i]).sum::<f64>());
    let cones = [[0.41222, 0.53633, 0.05145], [0.2119, 0.6807, 0.1074], [0.0883, 0.28172, 0.62998]];
    let opponents = [[0.21045, 0.79362, -0.00407], [1.978, -2.42859, 0.45059], [0.0259, 0.78277, -0.80868]];
    let [l, a, b] =
        times(opponents, times(cones, color.to_linear().map(f64::from)).map(|it| (it + 0.01).cbrt()));
    [l, 1.7 * a, 1.7 * b]
}

#[test]
fn each_pixel_takes_the_colour_that_looks_nearest_and_one_of_the_palette_stays() {
    let random = &mut Rng::with_seed(1);
    let distance = |a, b| look(a).iter().zip(look(b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
    for count in [1, 2, 16, PixelMode::MAX_COLORS] {
        let (palette, wanted) = (random_colors(random, count), random_colors(random, 256));
        let [image, swatches] =
            [&wanted, &palette].map(|it| Texture::new([it.len() as u32, 1], it.clone()).unwrap());
        let got = shot(bare([256, 1]).with_backdrop(&image), &PixelMode::new(&palette));
        for (&got, wanted) in got.pixels().iter().zip(wanted) {
            let least = palette.iter().map(|&color| distance(color, wanted)).fold(f64::MAX, f64::min);
            assert!(palette.contains(&got) && distance(got, wanted) < least + 1e-3, "{got} for {wanted}");
        }
        let dithered = PixelMode::new(&palette).with_dither(1.0);
        assert_eq!(shot(bare([count as u32, 1]).with_backdrop(&swatches), &dithered).pixels(), palette);
    }
}

#[test]
fn a_lit_level_is_on_the_grid_and_in_the_palette_on_every_device() {
    let (level, palette) = (Level::new(Simulator::Cpu), random_colors(&mut Rng::with_seed(2), 24));
    let mode = PixelMode::new(&palette).with_dither(0.7);
    let frame = level.frame().with_background(Color::BLACK).with_pixel_mode(&mode);
    for (name, capture) in devices().each() {
        let small = capture.screenshot(&frame, SIZE).unwrap();
        let used = HashSet::<&Color>::from_iter(small.pixels());
        assert!(used.len() > 3 && used.iter().all(|color| palette.contains(color)), "{name}");
        let size = [3 * SIZE[0] + 8, 3 * SIZE[1]];
        let right = texels_of(size, |x, y| small.pixel(x.wrapping_sub(4) / 3, y / 3));
        assert!(capture.screenshot(&frame, size).unwrap().pixels() == right, "{name}");
    }
}

#[test]
fn every_kind_of_target_gets_the_same_colours_over_what_it_holds() {
    let orange = Color::hex(0xff8020);
    let mode = PixelMode::new(&[orange]);
    let frame = bare([16, 16]).mark(Mark::dot([8.0, 8.0], 4.0)).with_pixel_mode(&mode);
    let (bytes, light) = ([1.0, 128.0 / 255.0, 32.0 / 255.0], orange.to_linear());
    for host in hosts().iter_mut() {
        for (format, [r, g, b]) in [(Rgba8Unorm, bytes), (Bgra8UnormSrgb, bytes), (Rgba16Float, light)] {
            let pixels = host.draw_to((format, |target| target), &frame, [0.0, 0.0, 1.0, 1.0]);
            let right =
                pixels.map(|_, _, [red, ..]| if red > 0.0 { [r, g, b, 1.0] } else { [0.0, 0.0, 1.0, 1.0] });
            pixels.assert_within(0.001, &right, format!("{format:?}"));
            assert!(pixels.at(8, 8)[0] > 0.0 && pixels.at(1, 1)[0] == 0.0);
        }
    }
}

#[test]
fn a_dither_keeps_the_lightness_and_goes_with_the_world() {
    let mode = PixelMode::new(&GREYS).with_dither(1.0);
    let seen = |grey: u8, position: [f32; 2]| {
        shot(
            Frame::new(Camera::new([8, 8]).with_position(position))
                .with_background(Color::rgb(grey, grey, grey)),
            &mode,
        )
    };
    for grey in (40..240).step_by(20) {
        let share = seen(grey, [0.0; 2]).pixels().iter().filter(|&&pixel| pixel == Color::WHITE).count()
            as f64
            / 64.0;
        let [black, own, white] = [0, grey, 255].map(|level| look(Color::rgb(level, level, level))[0]);
        assert!((share - (own - black) / (white - black)).abs() < 0.04, "{share} for {grey}");
    }
    let (still, moved) = (seen(90, [0.0; 2]), seen(90, [1.0, -2.0]));
    assert!(
        still != moved && (0..36).all(|i| still.pixel(i % 6 + 1, i / 6) == moved.pixel(i % 6, i / 6 + 2))
    );
}

#[test]
fn alpha_is_all_or_nothing_and_thin_matter_keeps_its_colour() {
    let top = "background = '#0000'\nbloom = {}\npixel.palette = ['#000', '#408', '#80f', '#fa0']";
    let smoke = "style = 'dot'; size = 9; blend = 'alpha'; color = '#8800ff90'; offset = [-30, 0]";
    for picture in
        pictures(&canvas(top, &["style = 'glow'; size = 12; color = '#fa0'; intensity = 3", smoke], &[]), 0.0)
    {
        assert!(picture.pixels().iter().all(|pixel| [0, 255].contains(&pixel.a) && *pixel != Color::BLACK));
        assert_eq!(
            [48, 18, 90].map(|x| picture.pixel(x, 48)),
            [Color::hex(0xffaa00), Color::hex(0x8800ff), Color::TRANSPARENT]
        );
    }
}

#[test]
fn a_stepped_picture_holds_until_its_next_step() {
    let text = "size = [48, 48]\nemitters = [{ effect = 'fire', position = [24, 40], rate = 1 }]";
    let at = |pixel: &str, ticks: u32| {
        let mut player =
            ScenePlayer::new(scene(&format!("pixel = {pixel}\n{text}")), Simulator::Cpu).unwrap();
        (0..ticks * 3).for_each(|_| player.step(1.0 / 3.0));
        let frame = player.frame().portal(Portal::new([24.0, 24.0], 20.0));
        devices().best.screenshot(&frame, [48, 48]).unwrap()
    };
    let [start, end, next] = [10, 14, 15].map(|ticks| at("{ fps = 12 }", ticks));
    assert!(start == end && end != next && crate::canvas::difference(&next, &at("{}", 15)) <= 1);

    let stepped = scene(&format!("pixel = {{ fps = 12, palette = ['#000', '#a21', '#fe8'] }}\n{text}"));
    let (shown, files) = run(&stepped, &Settings::new(Format::Gif));
    assert_eq!(shown.len(), 13);
    assert!(decode_gif(&files[0]).iter().zip(&shown).all(|(frame, shown)| frame == shown.pixels()));
}

#[test]
fn it_costs_no_pass_once_it_is_off_and_nonsense_is_named() {
    let (capture, frame) = (&mut devices().best, bare([8, 8]).with_background(Color::hex(0x404040)));
    let mode = PixelMode::new(&GREYS).with_dither(1.001);
    assert_eq!(
        capture.draw(&frame.clone().with_pixel_mode(&mode), [8, 8]).unwrap(),
        ["pixel composite", "quantize"]
    );
    assert!(capture.draw(&frame, [8, 8]).unwrap().is_empty());
    assert_eq!(capture.screenshot(&frame, [8, 8]).unwrap().pixel(3, 3), Color::hex(0x404040));
    for (mode, name) in
        [(PixelMode::new(&[Color::WHITE; 257]), "`palette`"), (mode.with_fps(f32::NAN), "`fps`")]
    {
        assert!(
            capture
                .draw(&frame.clone().with_pixel_mode(&mode), [8, 8])
                .unwrap_err()
                .to_string()
                .contains(name)
        );
    }
}

#[test]
fn a_palette_comes_from_a_file_as_people_save_it() {
    let read = |keys: &str, bytes: &[u8]| {
        Scene::parse_with(&format!("\npixel = {{ {keys} }}"), "a.toml", |_| Ok(bytes))
    };
    let swatches = png_of([6, 2], |x, _| [Color::TRANSPARENT, Color::BLACK, Color::WHITE][x as usize / 2]);
    let files = [
        ("a.HEX", &b"\xef\xbb\xbf000000\r\n\r\nFFFFFF\r\n"[..]),
        ("a.gpl", b"GIMP Palette\n0 0 0 ink\n255 255 255\n0 0 0\n"),
        ("a.PNG", &swatches),
    ];
    for (name, bytes) in files {
        let scene = read(&format!("palette_file = '{name}'"), bytes).unwrap();
        assert_eq!((scene.pixel_mode().unwrap().palette(), scene.files()), (&GREYS[..], &[name.into()][..]));
    }
    let error = read("palette_file = 'a.gpl'", b"GIMP Palette\n\n1 2").unwrap_err().to_string();
    assert!(error.contains("cannot load `a.gpl`: in its line 3, `color`"), "{error}");
    let error = Scene::parse("pixel = true", "a.toml").unwrap_err().to_string();
    assert!(error.contains("such as { palette = ..., dither = ... }"), "{error}");
    let photo = png_of([20, 20], |x, y| Color::rgb(x as u8, y as u8, 0));
    let mistakes = [
        ("palette_file = 'a.png'", "cannot load `a.png`: it must have from 1 to 256 colours, not 400"),
        ("palette = 'a.hex'", "write `palette_file`"),
        ("palette = ['#000'], palette_file = 'a.png'", "cannot go with"),
        ("dither = 2", "`dither` must be"),
    ];
    for (keys, cause) in mistakes {
        let error = read(keys, &photo).unwrap_err().to_string();
        assert!(error.starts_with("a.toml:2: ") && error.contains(cause), "{error}");
    }
}
