//! A Pixi emitter in a scene's keys.

use glam::DVec3;

use super::config::{Config, Scaled};
use super::track::fit;
use crate::effect::{Align, Blend, Burst, Curve, DrawOrder, Gradient};
use crate::formats::warnings::Warnings;
use crate::import::emission::{Emission, accelerated};
use crate::import::numbers::{self, SECOND, Span, degrees, round};
use crate::import::particle_image::{ParticleImage, burst_of};
use crate::scene::quoted;

/// The width in pixels that a scale of 1 has without a texture.
const USUAL_WIDTH: u32 = 64;
/// Keys that miss their track by more than this share of its peak get a warning.
const NOTICEABLE: f64 = 0.03;
/// Up to this many waves, their number is exactly Pixi's.
const COUNTED_WAVES: f64 = 10_000.0;

impl Config {
    pub fn bursts(&self, image: Option<&ParticleImage>, warnings: &mut Warnings) -> Vec<Burst> {
        let mut burst = self.turned(self.moving(self.colored(burst_of(image), warnings), warnings), warnings);
        let width = image.map_or(USUAL_WIDTH, |image| image.frame_size().x);
        // A negative scale turns a texture half around.
        let (scale, growth) = self.over_life("scale", &self.scale, f64::abs, warnings);
        let scale = if scale.middle() < 0.0 { scale.times(-1.0) } else { scale };
        (burst.size, burst.growth) = (scale.not_negative().times(f64::from(width) / 2.0).rounded(), growth);
        warnings.add_if(
            self.chance < 1.0,
            "`spawnChance` gives the right number of particles, but more evenly than by chance",
        );
        let emission = Emission {
            count: self.per_wave,
            chance: self.chance,
            rate: (self.frequency * SECOND).recip().min(Burst::MAX_RATE.into()),
            first: 0.0,
            waves: self.waves(),
            life: self.life.times(SECOND),
            capacity: self.capacity,
        };
        emission.apply(self.placed(burst, warnings), warnings)
    }

    /// Pixi takes the time of a wave from what is left before it spawns it. Its rounding decides a tie.
    fn waves(&self) -> f64 {
        let frequency = self.frequency.max((f64::from(Burst::MAX_RATE) * SECOND).recip());
        if self.duration / frequency > COUNTED_WAVES {
            return (self.duration / frequency).floor();
        }
        let left = std::iter::successors(Some(self.duration - frequency), |left| Some(left - frequency));
        left.take_while(|&left| left > 0.0).count() as f64
    }

    fn moving(&self, mut burst: Burst, warnings: &mut Warnings) -> Burst {
        warnings
            .add_if(self.has_path, "particles fly straight, and do not follow the formula of their `path`");
        let Scaled { track, factor } = &self.speed;
        let (speed, pace) = if track.is_steady() {
            (factor.times(track.start()), Curve::STEADY)
        } else if track.start() == 0.0 && !self.has_path {
            warnings.add(
                "a speed that starts at 0 has no direction in Pixi, so particles stand still there and here",
            );
            (Span::default(), Curve::STEADY)
        } else {
            let (mut still_samples, mut is_held) = (0, false);
            let bound = |speed: f64| {
                is_held |= still_samples > 1 && speed > 0.0;
                still_samples = if speed == 0.0 || still_samples > 1 { still_samples + 1 } else { 0 };
                // In Pixi a negative speed turns a particle around in every frame, so it stays where it is.
                if is_held && !self.has_path { 0.0 } else { speed.max(0.0) }
            };
            let fitted = self.over_life("speed", &self.speed, bound, warnings);
            warnings.add_if(
                is_held,
                "a speed that stays at 0 loses its direction in Pixi, so particles never move again",
            );
            fitted
        };
        (burst.speed, burst.pace) = (speed.times(SECOND.recip()).rounded(), pace);
        let Some(acceleration) = &self.acceleration else { return burst };
        burst.max_speed = (acceleration.max_speed > 0.0).then(|| round(acceleration.max_speed / SECOND));
        accelerated(burst, acceleration.vector, self.life.times(SECOND))
    }

    fn turned(&self, mut burst: Burst, warnings: &mut Warnings) -> Burst {
        if self.acceleration.as_ref().is_some_and(|it| it.turns_texture) {
            return burst.with_align(Align::Velocity);
        }
        warnings.add_if(
            self.spin_acceleration != 0.0,
            "particles spin at their mean speed, with no acceleration",
        );
        let spin = self.spin.plus(self.spin_acceleration * self.life.middle() / 2.0);
        let spin = spin.times(SECOND.recip());
        let slowed = Span::new(spin.min.clamp(-360.0, 360.0), spin.max.clamp(-360.0, 360.0));
        warnings.add_if(slowed != spin, "particles spin at most once in a tick");
        burst.spin = slowed.rounded();
        let first = self.first_rotation();
        let rotation = match self.fixed_rotation {
            Some(angle) => Span::new(angle, angle),
            None if first.width() == 0.0 || burst.speed.is_zero() => first,
            None if self.acceleration.is_some() => {
                warnings
                    .add("a texture's first rotation is drawn apart from the way that its particle sets off");
                first
            }
            None => {
                let behind = if burst.speed.max <= 0.0 { 180.0 } else { 0.0 };
                return burst.with_align(Align::Velocity).with_rotation(behind, behind);
            }
        };
        Burst { rotation: rotation.plus(f64::from(degrees(rotation.min)) - rotation.min).rounded(), ..burst }
    }

    fn colored(&self, burst: Burst, warnings: &mut Warnings) -> Burst {
        let shares =
            |samples: Vec<DVec3>| Vec::from_iter(samples.iter().map(|it| it.clamp(DVec3::ZERO, DVec3::ONE)));
        let gain = curve("alpha", &shares(self.alpha.samples(&self.ease)), warnings);
        let stops = keys("colour", &shares(self.color.samples(&self.ease)), Gradient::MAX_STOPS, warnings);
        let stops = Vec::from_iter(stops.iter().map(|&(place, color)| (place, numbers::color(color.into()))));
        let burst = match stops[..] {
            [(_, start), (_, end)] if start == end => burst.with_color(start),
            _ => burst.with_gradient(Gradient::new(&stops)),
        };
        let (blend, is_exact) = match self.blend.replace(' ', "_").trim_end_matches("_npm") {
            "" | "normal" | "src_over" => (Blend::Alpha, true),
            "add" => (Blend::Add, true),
            "screen" | "lighten" | "color_dodge" => (Blend::Add, false),
            _ => (Blend::Alpha, false),
        };
        if !is_exact {
            let word = if blend == Blend::Add { "add" } else { "alpha" };
            warnings.add(format!(r#"the blend mode {} is drawn as `blend = "{word}"`"#, quoted(&self.blend)));
        }
        burst.with_gain(gain).with_blend(blend).with_draw_order(
            if self.is_added_at_back && blend == Blend::Alpha {
                DrawOrder::NewestBehind
            } else {
                DrawOrder::NewestInFront
            },
        )
    }

    /// The range of the peak, and the share of that over life. `bound` keeps the values from being negative.
    fn over_life(
        &self,
        name: &str,
        it: &Scaled,
        mut bound: impl FnMut(f64) -> f64,
        warnings: &mut Warnings,
    ) -> (Span, Curve) {
        let samples = Vec::from_iter(it.track.samples(&self.ease).iter().map(|value| bound(value.x)));
        let peak = samples.iter().copied().fold(0.0, f64::max);
        if peak == 0.0 {
            return (Span::default(), Curve::STEADY);
        }
        let shares = Vec::from_iter(samples.iter().map(|value| DVec3::splat(value / peak)));
        (it.factor.times(peak), curve(name, &shares, warnings))
    }
}

fn keys(name: &str, samples: &[DVec3], most: usize, warnings: &mut Warnings) -> Vec<(f32, DVec3)> {
    let (keys, miss) = fit(samples, most);
    if miss > NOTICEABLE {
        warnings.add(format!(
            "the {name} over life is cut to {most} keys, which miss it by up to {:.0}%",
            100.0 * miss
        ));
    }
    keys
}

fn curve(name: &str, samples: &[DVec3], warnings: &mut Warnings) -> Curve {
    let keys = keys(name, samples, Curve::MAX_KEYS, warnings);
    Curve::from_keys(&Vec::from_iter(
        keys.iter().map(|&(place, share)| (place, round((share.x * 1e3).round() / 1e3))),
    ))
}
