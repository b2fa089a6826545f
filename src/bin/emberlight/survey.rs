//! Times scenes with each choice of simulator and way of drawing, for a report that a user can send.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::Duration;

use emberlight::app::{Capture, DeviceLimits};
use emberlight::{Drawing, Error, Renderer, Scene, ScenePlayer, Simulator};
use serde::Serialize;

use crate::flags::Device;
use crate::messages::Result;
use crate::timing::{Timing, measure};

/// A slow choice gets fewer frames, so that the whole survey stays short.
const PATIENCE: Duration = Duration::from_secs(1);
const QUADS: &str = "quads";

#[derive(Debug, Serialize)]
pub struct Survey {
    version: &'static str,
    system: String,
    adapter: String,
    driver: String,
    scenes: Vec<SceneTimes>,
}

#[derive(Debug, Serialize)]
struct SceneTimes {
    name: String,
    /// The default comes first.
    choices: Vec<Choice>,
}

#[derive(Debug, Serialize)]
struct Choice {
    simulator: &'static str,
    drawing: &'static str,
    #[serde(flatten)]
    timing: Timing,
}

/// Few sparks, many, and a lit room with 30 lamps and 50 effects.
pub fn built_in_scenes() -> Result<Vec<(String, Scene)>> {
    let sparks = |live: u32| {
        format!(
            "size = [1280, 720]\nticks = 40\npool.capacity = {}
            effects.spark = [{{ gradient = ['#ffc860', '#ff5900'], area = [1280, 720], speed = [4, 6], life = [24, 36] }}]
            emitters = [{{ effect = 'spark', position = [640, 360], rate = {} }}]",
            live + live / 10,
            live / 30
        )
    };
    let mut room = "size = [1280, 720]\nticks = 120\nbackground = '#707078'\npool.capacity = 20000
        lighting = { ambient = 0.1, shadows = true }\n"
        .to_owned();
    // Steps of the plastic number's powers spread points evenly.
    let place = |i: u32| {
        [(0.7549, 1280.0), (0.5698, 720.0)]
            .map(|(step, side): (f32, f32)| ((i as f32 * step).fract() * side).round())
    };
    let effects = [("fire", 1.0), ("grenade", 0.01), ("magic", 1.0), ("muzzle-flash", 0.1), ("dust", 0.04)];
    for (i, (effect, rate)) in (1..=50).zip(effects.iter().cycle()) {
        writeln!(
            room,
            "[[emitters]]\neffect = '{effect}'\nrate = {rate}\nstart = {i}\nposition = {:?}",
            place(i)
        )?;
    }
    for i in 51..=80 {
        writeln!(room, "[[lights]]\nradius = 200\nposition = {:?}", place(i))?;
        writeln!(room, "[[occluders]]\nradius = 12\nposition = {:?}", place(i + 30))?;
    }
    let scenes = [("a few sparks", sparks(10_000)), ("many sparks", sparks(300_000)), ("a lit room", room)];
    scenes.into_iter().map(|(name, text)| Ok((name.into(), Scene::parse(&text, name)?))).collect()
}

/// A device for each way of drawing that the adapter has, with the automatic one first.
fn ways_of_drawing(device: Device) -> Result<Vec<(&'static str, Capture)>> {
    let open = || device.open(Simulator::Cpu);
    let (mut quads, mut ways) = (open()?, Vec::new());
    if quads.features().contains(Renderer::OPTIONAL_FEATURES) {
        ways.push(("64-bit atomics", open()?));
    }
    if quads.has_compute() {
        ways.push((
            "32-bit atomics",
            if ways.is_empty() { open()? } else { Capture::new(DeviceLimits::WebGpu)? },
        ));
    }
    ways.iter_mut().try_for_each(|(_, capture)| capture.set_drawing(Drawing::Compute))?;
    quads.set_drawing(Drawing::Quads)?;
    ways.push((QUADS, quads));
    Ok(ways)
}

impl Survey {
    pub fn run(
        scenes: Vec<(String, Scene)>,
        device: Device,
        size: Option<[u32; 2]>,
        frames: u32,
    ) -> Result<Self> {
        let mut ways = ways_of_drawing(device)?;
        let (adapter, driver, has_compute) =
            (ways[0].1.adapter(), ways[0].1.driver(), ways[0].1.has_compute());
        let mut time_scene = |(name, scene): (String, Scene)| -> Result<SceneTimes> {
            let needs_cpu =
                !has_compute || scene.pools().any(|(_, pool)| pool.physics().collisions().is_some());
            let simulators = [("cpu", Simulator::Cpu), ("gpu", Simulator::Gpu)];
            let mut choices = Vec::new();
            for &(simulator, kind) in &simulators[..if needs_cpu { 1 } else { 2 }] {
                for (drawing, capture) in &mut ways {
                    let timing = ScenePlayer::new(scene.clone(), kind)
                        .and_then(|mut player| measure(&mut player, capture, size, frames, PATIENCE));
                    match timing {
                        Ok(timing) => choices.push(Choice { simulator, drawing, timing }),
                        // A picture can be too large for atomics, and yet not for quads.
                        Err(Error::Invalid { name: "size", .. }) if *drawing != QUADS => {}
                        Err(cause) => return Err(cause.in_file(&name, None).into()),
                    }
                }
            }
            choices[0].timing.warn_if_empty(&scene);
            Ok(SceneTimes { name, choices })
        };
        let scenes = scenes.into_iter().map(&mut time_scene).collect::<Result<_>>()?;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let system = format!("{} on {}, {threads} threads", std::env::consts::OS, std::env::consts::ARCH);
        Ok(Self { version: env!("CARGO_PKG_VERSION"), system, adapter, driver, scenes })
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { version, system, adapter, driver, scenes } = self;
        let build = if cfg!(debug_assertions) { ", not a release build" } else { "" };
        writeln!(out, "emberlight {version}{build}; {system}\n{adapter}; {driver}")?;
        scenes.iter().try_for_each(|scene| scene.print(out))
    }
}

impl SceneTimes {
    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Timing { size: [width, height], particles, .. } = self.choices[0].timing;
        writeln!(out, "\n{}: {particles} particles at {width}x{height}, in ms", self.name)?;
        let fastest = self.choices.iter().map(|it| it.timing.median_ms).fold(f64::INFINITY, f64::min);
        for (i, Choice { simulator, drawing, timing }) in self.choices.iter().enumerate() {
            let notes = [(i == 0, " (default)"), (timing.median_ms == fastest, " (fastest)")];
            let notes = String::from_iter(notes.iter().filter(|it| it.0).map(|it| it.1));
            let Timing { frames, median_ms, min_ms, max_ms, .. } = timing;
            let range = format!("the median of {frames}, from {min_ms:.2} to {max_ms:.2}");
            writeln!(out, "  {simulator}, {drawing:<15}{median_ms:>9.2}  {range}{notes}")?;
            let passes = timing.passes.iter().map(|pass| format!("{} {:.2}", pass.name, pass.median_ms));
            writeln!(out, "      {}", Vec::from_iter(passes).join(", "))?;
        }
        Ok(())
    }
}
