//! A design in a scene's keys.

use glam::{DVec2, DVec4};

use super::blending::blend_of;
use super::design::{Design, Gravity, Motion, Player, Radius};
use crate::effect::{Align, Area, Burst, Curve, Gradient, Heading};
use crate::formats::warnings::Warnings;
use crate::import::emission::{Emission, accelerated, aimed};
use crate::import::numbers::{self, SECOND, Span, degrees, round};
use crate::import::particle_image::{ParticleImage, burst_of};

/// The rate is the capacity over the mean life, in seconds. Where that is 0, Cocos keeps the pool full.
const LEAST_COCOS_LIFE: f64 = 1.0 / 600.0;
const LEAST_STARLING_LIFE: f64 = 0.01;
/// The share of particles that may differ without a warning.
const FEW: f64 = 0.1;
/// In units a tick: enough to take a particle off the emitter before the first force acts.
const LEAST_LEAD: f64 = 0.005;

impl Design {
    pub fn bursts(&self, image: Option<&ParticleImage>, warnings: &mut Warnings) -> Vec<Burst> {
        warnings.add_if(
            self.is_flipped,
            "`yCoordFlipped` is ignored, as cocos2d-html5 does: for the reversed motion of cocos2d-x, negate `speed` and every acceleration",
        );
        let emission = self.emission();
        warnings.add_if(
            self.stated_rate > 0.0 && (self.stated_rate / SECOND / emission.rate - 1.0).abs() > FEW,
            "`emissionRate` is ignored, as cocos2d-html5 does: for the rate of Cocos Creator, write a 60th of it as `rate`",
        );
        let burst = self.colored(self.shaped(image, warnings), warnings);
        let parts = match &self.motion {
            Motion::Gravity(motion) => aimed(self.thrown(burst, motion, emission.life, warnings), self.angle),
            Motion::Radius(motion) => vec![(self.circling(burst, motion), 1.0)],
        };
        emission.apply(parts, warnings)
    }

    fn emission(&self) -> Emission {
        let (is_cocos, mut life) = (self.player == Player::Cocos, self.life);
        if !is_cocos {
            life = life.plus((LEAST_STARLING_LIFE - life.middle()).max(0.0));
        }
        let rate = self.capacity as f64 / life.middle().max(LEAST_COCOS_LIFE) / SECOND;
        let ticks = match self.duration {
            -1.0 => f64::INFINITY,
            ..0.0 if !is_cocos => f64::INFINITY,
            // Cocos looks at the duration only after its first frame.
            ..=0.0 if is_cocos => 1.0,
            seconds => seconds * SECOND,
        };
        // Starling starts with a particle, and Cocos with the wait for one.
        let (first, waves) = if is_cocos {
            (rate.recip(), (ticks * rate * (1.0 + 1e-6)).floor())
        } else {
            (0.0, (ticks * rate).ceil())
        };
        Emission {
            count: 1,
            chance: 1.0,
            rate,
            first,
            waves,
            life: life.times(SECOND),
            capacity: self.capacity,
        }
    }

    fn shaped(&self, image: Option<&ParticleImage>, warnings: &mut Warnings) -> Burst {
        let mut burst = burst_of(image);
        let sizes = [self.size, self.end_size.unwrap_or(self.size)];
        let largest = sizes[0].max.max(sizes[1].max);
        warnings.add_if(
            sizes.iter().any(|size| size.positive_share() < 1.0 - FEW && size.max > FEW * largest),
            "a size's variance reaches below 0: particles have the right mean area, but their sizes differ less",
        );
        let [start, end] = sizes.map(|size| size.not_negative().times(0.5 * size.positive_share().sqrt()));
        burst.size = start.rounded();
        burst.end_size = (self.end_size.is_some() && !stays(start, end)).then(|| end.rounded());
        let [start, end] = self.rotation;
        burst.rotation = start.rounded();
        burst.end_rotation = (!stays(start, end)).then(|| end.rounded());
        if let (Player::Cocos, Some(image)) = (self.player, image) {
            // Its quads are square, whatever the texture is.
            let frame = image.frame_size().as_dvec2();
            burst.stretch[1] = round((frame.x / frame.y).clamp(0.001, 1000.0));
        }
        burst
    }

    fn colored(&self, mut burst: Burst, warnings: &mut Warnings) -> Burst {
        let is_opaque = (0..2).all(|end| self.color[end].w - self.color_variance[end].w >= 1.0);
        let (blend, heeds_alpha) = blend_of(self.blend, is_opaque, warnings);
        let colors = self.color.map(|color| color.clamp(DVec4::ZERO, DVec4::ONE));
        let rgb = |color: DVec4| numbers::color(color.truncate().into());
        burst = match colors.map(rgb) {
            [start, end] if start == end => burst.with_color(start),
            ends => burst.with_gradient(Gradient::even(&ends)),
        };
        [burst.color_variance, burst.end_color_variance] = self.color_variance.map(rgb);
        let alphas =
            |colors: [DVec4; 2]| colors.map(|color| round((color.w.min(1000.0) * 100.0).round() / 100.0));
        let ([start, end], variance) =
            if heeds_alpha { (alphas(colors), alphas(self.color_variance)) } else { ([1.0; 2], [0.0; 2]) };
        [burst.gain_variance, burst.end_gain_variance] = variance;
        burst.with_blend(blend).with_gain(Curve::new(start, end))
    }

    fn thrown(&self, mut burst: Burst, motion: &Gravity, life: Span, warnings: &mut Warnings) -> Burst {
        let [width, height] = numbers::vector(motion.area);
        burst.area = if motion.area == DVec2::ZERO { Area::Point } else { Area::Box(width, height) };
        burst.speed = motion.speed.times(SECOND.recip()).rounded();
        // On the very emitter these two have no direction, so there the players leave a particle at rest.
        if burst.area != Area::Point || !burst.speed.is_zero() || motion.gravity != DVec2::ZERO {
            burst.radial = motion.radial.times(SECOND.powi(-2)).rounded();
            burst.tangential = motion.tangential.times(SECOND.powi(-2)).rounded();
        }
        if motion.faces_heading {
            warnings.add_if(
                burst.circles() || motion.gravity != DVec2::ZERO,
                "with `rotationIsDir` particles turn with their path, and do not keep their first direction",
            );
            let [start, end] = self.rotation;
            let turn = Span::new(end.min - start.max, end.max - start.min);
            burst.end_rotation = (turn != Span::default()).then(|| turn.rounded());
            burst = burst.with_rotation(0.0, 0.0).with_align(Align::Velocity);
        }
        let is_at_rest = burst.area == Area::Point && burst.speed.is_zero();
        if is_at_rest && burst.circles() {
            // Gravity, however weak, picks the direction that those two then amplify.
            let pull = motion.gravity / SECOND.powi(2);
            let lead = numbers::vector(pull.normalize() * (pull.length() / 2.0 + LEAST_LEAD));
            return burst.with_acceleration(numbers::vector(pull)).with_spray(lead, lead);
        }
        accelerated(burst, motion.gravity, life)
    }

    fn circling(&self, mut burst: Burst, motion: &Radius) -> Burst {
        // A particle stands opposite to its angle.
        let angles = self.angle.plus(180.0);
        burst.start_radius = Some(motion.start.rounded());
        if angles.width() == 0.0 || angles.width() % 360.0 != 0.0 {
            let from = degrees(angles.min);
            burst = burst.with_sector([from, round(f64::from(from) + angles.width())]);
        }
        burst.orbit = motion.turning.times(SECOND.recip()).rounded();
        match motion.end {
            Some(end) => Burst { end_radius: end.rounded(), ..burst }.with_heading(Heading::Inward),
            None => burst.with_speed(0.0, 0.0),
        }
    }
}

/// Whether every particle draws the same for its start and for its end.
fn stays(start: Span, end: Span) -> bool {
    start == end && start.width() == 0.0
}
