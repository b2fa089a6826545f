//! What each billboard draws for itself: its colour, and how it ends.

use emberlight::app::Screenshot;
use emberlight::{Color, Scene, Simulator};

use crate::canvas::on_each_path;
use crate::stage::play;
use crate::support::{assert_near, devices, png_of, total};

const SIZE: [u32; 2] = [400, 16];
/// Still dots in a row, each in the middle of a column of 4 pixels.
const ROW: &str = "count = 100; area = { line = 396 }; even = true; style = 'hard'; size = 4";

fn scene(keys: &str) -> Scene {
    let text = format!(
        "size = {SIZE:?}\nbloom.intensity = 0\nemitters = [{{ effect = 'e', position = [200, 8] }}]
        [[effects.e]]\nspeed = 0\nlife = 40\n{}",
        keys.replace("; ", "\n")
    );
    let right_half = png_of([16, 16], |x, _| if x >= 8 { Color::WHITE } else { Color::TRANSPARENT });
    Scene::parse_with(&text, "test", |_| Ok(right_half.clone())).unwrap()
}

fn pictures(keys: &str, ticks: f32) -> [Screenshot; 3] {
    on_each_path(&scene(keys), ticks, |capture, frame| capture.screenshot(frame, SIZE).unwrap())
}

fn channel(picture: &Screenshot, of: fn(Color) -> u8) -> Vec<f32> {
    (0..100).map(|column| f32::from(of(picture.pixel(4 * column + 2, 8)))).collect()
}

#[track_caller]
fn assert_spans(values: &[f32], [least, most]: [f32; 2]) {
    let [low, high] = [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap());
    let slack = 2.0 + (most - least) / 12.0;
    assert!(
        low > least - 2.5 && low < least + slack && high < most + 2.5 && high > most - slack,
        "{low} to {high}"
    );
}

#[test]
fn each_channel_strays_by_itself_on_srgb_values_and_goes_straight_to_its_end() {
    for blend in ["add", "alpha"] {
        let keys = format!(
            "{ROW}; blend = '{blend}'; gain = 1; color = '#808010'; color_variance = '#300040'; end_color_variance = '#003000'"
        );
        for (start, middle) in pictures(&keys, 0.0).iter().zip(&pictures(&keys, 20.0)) {
            let [red, blue] = [channel(start, |it| it.r), channel(start, |it| it.b)];
            assert_spans(&red, [80.0, 176.0]);
            assert_spans(&channel(start, |it| it.g), [128.0, 128.0]);
            assert_spans(&channel(middle, |it| it.g), [104.0, 152.0]);
            let alike = red.iter().zip(&blue).filter(|&(&red, &blue)| (red > 128.0) == (blue > 16.0)).count();
            assert!((35..65).contains(&alike), "{blend}: {alike}");
            // A draw below 0 is cut off before the way to the end begins.
            for (first, later) in blue.iter().zip(channel(middle, |it| it.b)) {
                assert!((later - (first + 16.0) / 2.0).abs() < 2.5, "{blend}: {first}, then {later}");
            }
        }
    }
}

#[test]
fn a_gain_strays_up_to_opaque() {
    let keys = format!("{ROW}; blend = 'alpha'; color = '#c8c8c8'; gain = 0.75; gain_variance = 0.5");
    pictures(&keys, 0.0).iter().for_each(|it| assert_spans(&channel(it, |it| it.r), [50.0, 200.0]));
    pictures(&keys, 20.0).iter().for_each(|it| assert_spans(&channel(it, |it| it.r), [100.0, 175.0]));
    let fading = pictures(&format!("{keys}; fade_in = 0.5"), 1.0);
    assert!(fading.iter().all(|it| channel(it, |it| it.r).iter().all(|red| (1.0..16.0).contains(red))));
}

#[test]
fn a_size_goes_to_an_end_that_is_drawn_apart_from_it() {
    let light = |keys: &str| {
        let scene = scene(&format!("style = 'dot'; shrink = false; gain = 1; {keys}"));
        let player = play(&scene, Simulator::Cpu, 20.0, 60.0);
        total(&devices().best.light(&player.frame(), SIZE).unwrap()) / std::f64::consts::PI
    };
    assert_near(light("size = 2; end_size = 10"), 36.0, 0.04, "halfway");
    // Two even draws of one range have half the variance of one: 16 + 8² / 24, and not 16 + 8² / 12.
    let crowd = light("count = 1200; area = [360, 0]; intensity = 0.02; size = [0, 8]; end_size = [0, 8]");
    assert_near(crowd / 1200.0 / 0.02, 16.0 + 64.0 / 24.0, 0.06, "a crowd");
}

#[test]
fn a_rotation_goes_to_its_end() {
    let keys = "texture = 'it'; blend = 'alpha'; size = 7; gain = 1; rotation = 30; end_rotation = 150";
    for picture in pictures(keys, 20.0) {
        let seen = [(196, 12), (203, 12), (196, 3), (203, 3)].map(|(x, y)| picture.pixel(x, y).r > 128);
        assert_eq!(seen, [true, true, false, false]);
    }
}
