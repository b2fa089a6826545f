//! When particles are born, which way they set off, and what pulls them: all that the players share.

use glam::DVec2;

use super::numbers::{SECOND, Span, degrees, round, vector};
use crate::effect::Burst;
use crate::formats::warnings::Warnings;

/// An overlap of a cone's ends is left out if it moves the mean place by less than this share of the way flown.
const SLIGHT_OVERLAP: f64 = 0.03;
/// An effect counts on a full pool if it would have this many times its capacity alive.
const CROWDED: f64 = 1.05;

/// Waves of particles at a steady rate. Times are in ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Emission {
    /// The particles in a wave, and the share of them that is born.
    pub count: u32,
    pub chance: f64,
    pub rate: f64,
    pub first: f64,
    /// It may be infinite.
    pub waves: f64,
    /// A particle that draws no more than 0 is not born.
    pub life: Span,
    pub capacity: usize,
}

impl Emission {
    /// Gives each burst its share of the particles.
    pub fn apply(mut self, parts: Vec<(Burst, f64)>, warnings: &mut Warnings) -> Vec<Burst> {
        self.chance *= self.life.positive_share();
        self.life = self.life.not_negative();
        let longest = f64::from(Burst::MAX_LIFE);
        if self.life.max > longest {
            warnings.add(format!("lives are cut to {} seconds", longest / SECOND));
            self.life = Span::new(self.life.min.min(longest), longest);
        }
        if self.waves * self.chance * f64::from(self.count) < 0.5 || self.chance == 0.0 {
            warnings.add(
                "the original spawns nothing either, as its duration or its life is too short: `count` is 0",
            );
            return parts.into_iter().take(1).map(|(burst, _)| burst.with_count(0)).collect();
        }
        let waves_alive = (self.rate * self.life.middle()).min(self.waves);
        let lasts = self.waves / self.rate > self.life.min.max(1.0);
        if lasts && waves_alive * self.chance * f64::from(self.count) > CROWDED * self.capacity as f64 {
            warnings.add(format!(
                "it stops emitting at its `maxParticles`, so it needs a pool of its own with `capacity = {}`, which reports dropped particles",
                self.capacity
            ));
            warnings.add_if(
                parts.len() > 1,
                "in a full pool, its particles are spread evenly over all directions",
            );
        }
        let part = |(burst, share): (Burst, f64)| {
            let capacity = (self.capacity as f64 * share).round() as usize;
            Self { chance: self.chance * share, capacity, ..self }.time(burst)
        };
        parts.into_iter().map(part).collect()
    }

    fn time(self, burst: Burst) -> Burst {
        let (count, factor) = self.counts();
        let rate = round((self.rate * factor).min(Burst::MAX_RATE.into()));
        let mut waves = (self.waves / self.rate * f64::from(rate)).round().max(1.0);
        if waves / f64::from(rate) <= self.life.min.max(1.0) && count[0] > 0 {
            // Hardly any dies before the last wave, so a full pool would only refuse the rest.
            waves = waves.min((self.capacity as f64 / f64::from(count[0])).ceil().max(1.0));
        }
        // Each wave that is left stands in the middle of those that it stands for.
        let delay = (self.first + (0.5 / factor - 0.5) / self.rate).clamp(0.0, Burst::MAX_LIFE.into());
        let delay = round((delay * 10.0).round() / 10.0);
        let burst = Burst { count: count.into(), life: self.life.rounded(), ..burst }.with_delay(delay);
        // Midway between two waves, no rounding gains or loses one.
        let duration = round((waves - 0.5) / f64::from(rate)).max(0.001);
        match waves {
            1.0 => burst,
            _ if duration > Burst::MAX_DURATION || waves.is_infinite() => burst.with_rate(rate),
            _ => burst.with_rate(rate).with_duration(duration),
        }
    }

    /// A range of counts with the spread that the chance gives, and the factor on the rate that makes the mean right.
    fn counts(self) -> ([u32; 2], f64) {
        let mean = f64::from(self.count) * self.chance;
        if mean <= 1.0 {
            return ([1, 1], mean);
        }
        let least = (mean - (3.0 * mean * (1.0 - self.chance)).sqrt()).round().max(0.0);
        let sum = (2.0 * mean).round().max(2.0 * least);
        ([least as u32, (sum - least) as u32], 2.0 * mean / sum)
    }
}

/// Has particles set off at these angles. A span of over a full turn covers some angles once more than the
/// others, which takes a second burst. Each comes with its share of the particles.
pub(super) fn aimed(burst: Burst, angles: Span) -> Vec<(Burst, f64)> {
    let width = angles.width();
    let cone = |middle, width| burst.clone().with_angle(degrees(middle)).with_cone(round(width));
    let half = width.to_radians() / 2.0;
    if width < 360.0 {
        vec![(cone(angles.middle(), width), 1.0)]
    } else if (half.sin() / half).abs() < SLIGHT_OVERLAP || burst.speed.is_zero() {
        vec![(burst, 1.0)]
    } else {
        let overlap = width % 360.0;
        let again = cone(angles.min + overlap / 2.0, overlap);
        vec![(burst, 1.0 - overlap / width), (again, overlap / width)]
    }
}

/// Gives a burst an acceleration in units a second squared. A velocity here is that of the tick ahead, which has
/// half a tick of the acceleration in it already. That is left out where it makes less than a unit in a life.
pub(super) fn accelerated(burst: Burst, acceleration: DVec2, life: Span) -> Burst {
    let acceleration = acceleration / SECOND.powi(2);
    let matters = acceleration.length() / 2.0 * life.max >= 1.0;
    let lead = if matters { vector(acceleration / 2.0) } else { [0.0; 2] };
    burst.with_acceleration(vector(acceleration)).with_spray(lead, lead)
}
