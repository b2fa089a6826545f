//! The flags that subcommands share.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use emberlight::Simulator;
use emberlight::app::{Capture, DeviceLimits};
use emberlight::export::{Alpha, Settings};
use emberlight::parameters::{Kind, Parameters, Value};

use crate::messages::Result;

#[derive(Clone, Copy, Debug, Args)]
pub struct Picture {
    /// Output pixels: the same view, scaled, and centred with bars at another aspect [default: the input's, which `view` enlarges]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Where particles are simulated
    #[arg(long, default_value = "cpu", ignore_case = true)]
    sim: Sim,
}

#[derive(Clone, Copy, Debug, Args)]
pub struct Device {
    /// How much to ask of the graphics device
    #[arg(long, default_value = "adapter", ignore_case = true)]
    limits: Limits,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Sim {
    /// In memory; works on every device
    Cpu,
    /// In a compute shader
    Gpu,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Limits {
    /// All that the adapter has
    Adapter,
    /// What WebGPU promises
    Webgpu,
    /// What WebGL2 promises: no compute
    Webgl2,
}

impl Picture {
    pub fn simulator(self) -> Simulator {
        match self.sim {
            Sim::Cpu => Simulator::Cpu,
            Sim::Gpu => Simulator::Gpu,
        }
    }
}

impl Device {
    pub fn open(self, simulator: Simulator) -> Result<Capture> {
        let capture = Capture::new(match self.limits {
            Limits::Adapter => DeviceLimits::Adapter,
            Limits::Webgpu => DeviceLimits::WebGpu,
            Limits::Webgl2 => DeviceLimits::WebGl2,
        })?;
        if simulator == Simulator::Gpu && !capture.has_compute() {
            return Err("`--sim gpu` needs compute shaders, and this device has none; use `--sim cpu`".into());
        }
        Ok(capture)
    }
}

/// A parser of the numbers in `range`.
pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// A parser of the words that the export's own row has.
pub fn alpha() -> impl TypedValueParser<Value = Alpha> {
    let words = match Settings::parameter("alpha").map(|row| &row.kind) {
        Ok(Kind::Word(words)) => *words,
        _ => &[],
    };
    PossibleValuesParser::new(words.iter().map(|it| PossibleValue::new(it.word).help(it.help))).try_map(
        |typed| {
            let (mut settings, word) =
                (Settings::default(), words.iter().find(|it| it.word.eq_ignore_ascii_case(&typed)));
            settings
                .set("alpha", word.map_or(Value::None, |it| Value::Word(it.word)))
                .map(|()| settings.alpha())
        },
    )
}

pub fn grid(text: &str) -> Result<[u32; 2], String> {
    let most = Settings::parameter("sheet").map_or(0, |row| row.limits.max as u32);
    pair(text, most).ok_or_else(|| format!("expected columns and rows from 1 to {most}, such as 4x2"))
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let most = emberlight::Camera::MAX_SIZE;
    pair(text, most)
        .ok_or_else(|| format!("expected a width and a height from 1 to {most}, such as 1280x720"))
}

fn pair(text: &str, most: u32) -> Option<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=most).contains(side));
    text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]))
}
