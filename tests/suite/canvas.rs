//! A small picture with a few bursts in its middle, drawn on both simulators and under WebGL2's limits.

use emberlight::app::{Capture, LightMap, Screenshot};
use emberlight::{Frame, Scene, ScenePlayer, Simulator};

use crate::support::devices;

pub const SIZE: [u32; 2] = [96, 96];
pub const MIDDLE: f64 = 48.0;

/// A scene with no bloom that plays these bursts once. They stand still and do not fade unless they say so.
/// Every file that they name is `image`.
#[track_caller]
pub fn canvas(top: &str, bursts: &[&str], image: &[u8]) -> Scene {
    let mut text = format!("size = {SIZE:?}\n{top}\n");
    for (key, line) in [
        ("bloom", "bloom.intensity = 0\n"),
        ("emitters", "emitters = [{ effect = 'e', position = [48, 48] }]\n"),
    ] {
        text += if top.contains(key) { "" } else { line };
    }
    for burst in bursts {
        let calm = ["speed = 0", "gain = 1"].into_iter().filter(|line| !burst.contains(&line[..6]));
        text += &format!("[[effects.e]]\n{}\n", Vec::from_iter(burst.split("; ").chain(calm)).join("\n"));
    }
    Scene::parse_with(&text, "canvas", |_| Ok(image)).unwrap()
}

/// What `draw` makes of the scene after these ticks, on each path.
pub fn on_each_path<T>(scene: &Scene, ticks: f32, draw: impl Fn(&mut Capture, &Frame<'_>) -> T) -> [T; 3] {
    [(Simulator::Cpu, false), (Simulator::Gpu, false), (Simulator::Cpu, true)].map(
        |(simulator, is_webgl2)| {
            let mut player = ScenePlayer::new(scene.clone(), simulator).unwrap();
            player.step(ticks);
            let devices = &mut *devices();
            draw(if is_webgl2 { &mut devices.webgl2 } else { &mut devices.best }, &player.frame())
        },
    )
}

pub fn lights(scene: &Scene, ticks: f32) -> [LightMap; 3] {
    on_each_path(scene, ticks, |capture, frame| capture.light(frame, SIZE).unwrap())
}

pub fn pictures(scene: &Scene, ticks: f32) -> [Screenshot; 3] {
    on_each_path(scene, ticks, |capture, frame| capture.screenshot(frame, SIZE).unwrap())
}

/// The mean of a function of the place, from the picture's middle, weighted by the red light there.
pub fn moment(light: &LightMap, of: impl Fn(f64, f64) -> f64) -> f64 {
    let weighted = (0..).zip(light.pixels()).map(|(i, pixel)| {
        let [x, y] = [i % SIZE[0], i / SIZE[0]].map(|at| f64::from(at) + 0.5 - MIDDLE);
        f64::from(pixel[0]) * of(x, y)
    });
    weighted.sum::<f64>() / crate::support::total(light)
}

/// The most red light in any pixel.
pub fn peak(light: &LightMap) -> f32 {
    light.pixels().iter().map(|pixel| pixel[0]).fold(0.0, f32::max)
}

/// The red light in which two pictures differ, as a share of the first one's.
pub fn mismatch(a: &LightMap, b: &LightMap) -> f64 {
    let differences = a.pixels().iter().zip(b.pixels()).map(|(a, b)| f64::from((a[0] - b[0]).abs()));
    differences.sum::<f64>() / crate::support::total(a)
}

/// The largest difference of any channel, in levels of 255.
pub fn difference(a: &Screenshot, b: &Screenshot) -> u8 {
    let [a, b] = [a, b].map(|it| bytemuck::cast_slice::<_, u8>(it.pixels()));
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
