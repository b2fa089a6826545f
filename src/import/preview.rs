//! A picture that shows an effect well, found by playing a sample of its particles.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::color::Color;
use crate::effect::parameters::Range;
use crate::effect::{Blend, Burst};
use crate::error::Result;
use crate::shaders::look::Moment;
use crate::sim::{Pool, Simulator};

const PARTICLES: u32 = 200;
const MOMENTS: u32 = 24;
/// Only this many ticks of a long life are played.
const LONGEST: f32 = 1200.0;
/// The share of the particles that may cross each edge.
const STRAYS: f32 = 0.005;
/// A larger effect is zoomed out.
const LARGEST_SIDE: f32 = 1280.0;
const SIDE_STEP: f32 = 16.0;
/// The mean cover of a glow's square.
const GLOW_COVER: f32 = 0.12;
/// Matter that is darker than this would not show on black.
const DARK: f32 = 0.2;

pub(super) struct Preview {
    pub size: [u32; 2],
    pub zoom: f32,
    /// Of the emitter.
    pub position: [f32; 2],
    pub ticks: f32,
    pub background: Color,
    pub intensity: f32,
    /// Whether so much light overlaps that the players cut a channel off, which changes the hue.
    pub changes_hue: bool,
}

/// A particle at one moment.
struct Sample {
    position: Vec2,
    radius: f32,
    /// Its area times its opacity, for all the particles that it stands for.
    cover: f32,
    /// Its strongest channel.
    brightness: f32,
}

impl Preview {
    /// The bursts differ only in their directions and their rates.
    pub fn of(bursts: &[Burst], capacity: usize) -> Result<Self> {
        let burst = &bursts[0];
        let samples = samples_of(burst, bursts.iter().map(population).sum::<f32>().min(capacity as f32))?;
        let [left, top, right, bottom] =
            [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y].map(|side| reach(&samples, side) + SIDE_STEP / 2.0);
        let extent = Vec2::new(left + right, top + bottom);
        let zoom = digits((LARGEST_SIDE / extent.max_element()).clamp(0.001, 1.0));
        let size = (extent * zoom / SIDE_STEP).ceil().clamp(Vec2::splat(4.0), Vec2::splat(100.0)) * SIDE_STEP;
        let position = (Vec2::new(left, top) + (size / zoom - extent) / 2.0).round();

        let cover: f32 = samples.iter().map(|it| it.cover).sum();
        let mean =
            |value: fn(&Sample) -> f32| samples.iter().map(|it| value(it) * it.cover / cover).sum::<f32>();
        let (brightness, is_light) = (mean(|it| it.brightness), burst.blend == Blend::Add);
        let is_dark = !is_light && cover > 0.0 && brightness < DARK;
        let is_seen = is_light && cover > 0.0 && brightness > 0.0;
        let layers = layers(&samples, 2.0 * mean(|it| it.radius));
        Ok(Self {
            size: size.as_uvec2().into(),
            zoom,
            position: position.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).into(),
            ticks: bursts.iter().map(length).fold(1.0, f32::max).ceil().min(Burst::MAX_DURATION),
            background: if is_dark { Color::hex(0x808080) } else { Color::BLACK },
            intensity: if is_seen { intensity(layers, brightness) } else { 1.0 },
            changes_hue: is_seen
                && layers * brightness > 2.0
                && is_mixed(Moment::of(burst, None, 0.25).color),
        })
    }
}

/// Until the last particle has died, or for an endless burst until it has been steady for a while.
fn length(burst: &Burst) -> f32 {
    let first = burst.delay.max + burst.life.max;
    match burst.rate {
        None => first,
        Some(_) if burst.duration.is_finite() => first + burst.duration,
        Some(_) => first.min(LONGEST) + 60.0,
    }
}

/// About how many are alive at once.
fn population(burst: &Burst) -> f32 {
    let plays = burst.rate.map_or(1.0, |rate| rate * middle(burst.life).min(burst.duration));
    plays * (burst.count.min + burst.count.max) as f32 / 2.0
}

fn middle(range: Range) -> f32 {
    (range.min + range.max) / 2.0
}

fn samples_of(burst: &Burst, population: f32) -> Result<Vec<Sample>> {
    let mut pool = Pool::new(PARTICLES as usize, Simulator::Cpu)?;
    let once = Burst { rate: None, duration: f32::INFINITY, ..burst.clone() };
    pool.play(&[once.with_count(PARTICLES).with_delay(0.0)], [0.0; 2]);
    let (shape, cover, brightness) = look_of(burst);
    let mut samples = Vec::new();
    for _ in 0..MOMENTS {
        samples.extend(pool.particles()?.map(|particle| {
            let share = particle.age / particle.life;
            let Moment { color, gain, growth } = Moment::of(burst, None, share);
            let [start, end] = [burst.size, burst.end_size.unwrap_or(burst.size)].map(middle);
            let radii = shape * (start + (end - start) * share) * growth;
            Sample {
                position: particle.position.into(),
                radius: radii.max_element(),
                cover: 4.0 * radii.element_product() * cover * gain,
                brightness: brightness * (peak(color) + peak(burst.color_variance) / 4.0).min(1.0),
            }
        }));
        pool.step(burst.life.max.min(LONGEST) / (MOMENTS as f32 - 0.5));
    }
    let weight = population / samples.len() as f32;
    samples.iter_mut().for_each(|sample| sample.cover *= weight);
    Ok(samples)
}

/// The radii of a particle of size 1, its mean opacity, and the brightness of what it covers.
fn look_of(burst: &Burst) -> (Vec2, f32, f32) {
    let Some((texture, frames)) = burst.sheet() else { return (Vec2::ONE, GLOW_COVER, 1.0) };
    let (frame, texels) =
        ((texture.image.size / frames.grid).as_vec2(), texture.texels().unwrap_or_default());
    let [mut cover, mut light] = [0.0; 2];
    for &texel in texels {
        let alpha = f64::from(texel.a) / 255.0 / texels.len() as f64;
        (cover, light) = (cover + alpha, light + alpha * f64::from(peak(texel)));
    }
    (frame / frame.x * Vec2::from(burst.stretch), cover as f32, (light / cover.max(1e-9)) as f32)
}

fn peak(color: Color) -> f32 {
    f32::from(color.r.max(color.g).max(color.b)) / 255.0
}

/// Whether it has a weaker channel, which goes on growing when the strongest is cut off.
fn is_mixed(color: Color) -> bool {
    [color.r, color.g, color.b]
        .iter()
        .any(|&channel| (0.1..0.7).contains(&(f32::from(channel) / 255.0 / peak(color))))
}

/// How far the effect goes from its emitter toward one side.
fn reach(samples: &[Sample], side: Vec2) -> f32 {
    let mut edges = Vec::from_iter(samples.iter().map(|it| it.position.dot(side) + it.radius));
    edges.sort_by(|a, b| b.total_cmp(a));
    edges.get((edges.len() as f32 * STRAYS) as usize).map_or(0.0, |edge| edge.max(0.0))
}

/// How many opaque particles lie over each other, at a typical point of the effect.
fn layers(samples: &[Sample], cell: f32) -> f32 {
    let mut cells = BTreeMap::<_, f32>::new();
    for sample in samples {
        *cells.entry((sample.position / cell).round().as_ivec2().to_array()).or_default() +=
            sample.cover / cell.powi(2);
    }
    cells.values().map(|layers| layers * layers).sum::<f32>() / cells.values().sum::<f32>()
}

/// Those players add sRGB values, so `n` layers give n^2.2 times the light of one, and here they give `n` times.
/// The two agree at one number of layers: most of the typical number, or of that which reaches full brightness.
fn intensity(layers: f32, brightness: f32) -> f32 {
    digits((0.75 * layers.min(brightness.recip())).clamp(0.5, 8.0).powf(1.2))
}

/// To two significant digits.
fn digits(number: f32) -> f32 {
    format!("{number:.1e}").parse().unwrap_or(number)
}
