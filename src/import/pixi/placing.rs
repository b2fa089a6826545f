//! Where Pixi's particles start, and which way they set off.

use glam::DVec2;

use super::config::{Config, Spawn};
use crate::effect::{Area, Burst, Heading};
use crate::formats::warnings::Warnings;
use crate::import::emission::aimed;
use crate::import::numbers::{Span, degrees, round, vector};

/// Directions that spread wider than this around the way outward count as random.
const WIDEST_OUTWARD: f64 = 270.0;
/// Up to this spread, a push to either side is as good as a cone.
const NARROW: f64 = 30.0;

impl Config {
    /// Each burst comes with its share of the particles.
    pub(super) fn placed(&self, burst: Burst, warnings: &mut Warnings) -> Vec<(Burst, f64)> {
        let at = |center: DVec2| burst.clone().with_offset(vector(self.position + center));
        match self.spawn {
            Spawn::Point => aimed(at(DVec2::ZERO), self.rotation),
            Spawn::Rectangle { corner, size } => aimed(in_box(at(corner + size / 2.0), size), self.rotation),
            Spawn::Chain(ref segments) => {
                let (center, size) = box_like(segments);
                let is_exact = segments.len() <= 1 && size.min_element() < 1e-6;
                warnings.add_if(!is_exact, "the `polygonalChain` is a box with the same centre and spread");
                aimed(in_box(at(center), size), self.rotation)
            }
            Spawn::Torus { center, radius, aims: false } => aimed(in_ring(at(center), radius), self.rotation),
            Spawn::Torus { center, radius, aims: true } => {
                vec![(self.outward(at(center), radius, warnings), 1.0)]
            }
            Spawn::Fan { spacing: 0.0, distance, .. } => {
                vec![(self.outward(at(DVec2::ZERO), Span::new(distance, distance), warnings), 1.0)]
            }
            Spawn::Fan { start, spacing, distance } => {
                self.fanned(at(DVec2::ZERO), start, spacing, distance, warnings)
            }
        }
    }

    /// The directions that particles have by their place and their rotation, where they have no speed to show them.
    pub(super) fn first_rotation(&self) -> Span {
        match self.spawn {
            Spawn::Torus { aims: true, .. } | Spawn::Fan { .. } => Span::new(0.0, 360.0),
            _ => self.rotation,
        }
    }

    fn outward(&self, burst: Burst, radius: Span, warnings: &mut Warnings) -> Burst {
        let (mut burst, width) = (in_ring(burst, radius), self.rotation.width());
        let is_random = width > 0.0 && width % 360.0 == 0.0 || burst.start_radius.is_none() && !burst.even;
        if is_random || burst.speed.is_zero() {
            // An even spread would tie a particle's direction to its place.
            let even = burst.even && !is_random;
            warnings.add_if(
                even != burst.even && burst.start_radius.is_some(),
                "the particles of a burst spawn start at random angles, as they set off at random",
            );
            return burst.with_even(even);
        }
        burst.start_radius = Some(radius.rounded());
        if width > WIDEST_OUTWARD {
            warnings.add(
                "particles set off in all directions, as their range of rotations is nearly a full turn",
            );
            return burst;
        }
        warnings.add_if(
            width > NARROW,
            "the range of rotations around the way outward has its spread, but not its exact shape",
        );
        if width > 1e-3 {
            // The same mean along the way outward, and the same spread across it.
            let half = width.to_radians() / 2.0;
            let (along, across) =
                (half.sin() / half, (0.5 - (2.0 * half).sin() / (4.0 * half)).max(0.0).sqrt());
            burst.speed = Span::new(burst.speed.min.into(), burst.speed.max.into()).times(along).rounded();
            burst.sideways = round(3f64.sqrt() * across / along);
        }
        burst.with_heading(Heading::Outward).with_angle(degrees(self.rotation.middle()))
    }

    fn fanned(
        &self,
        burst: Burst,
        start: f64,
        spacing: f64,
        distance: f64,
        warnings: &mut Warnings,
    ) -> Vec<(Burst, f64)> {
        // Pixi numbers only the particles that spawn.
        let count = (f64::from(self.per_wave) * self.chance).round().max(1.0);
        warnings.add_if(
            self.chance < 1.0,
            "with `spawnChance`, a burst's directions are those of a wave of the mean size",
        );
        let (fan, around) = (Span::new(start, start + spacing * (count - 1.0)), spacing * count);
        if distance == 0.0 && count == 1.0 {
            return aimed(burst, self.rotation.plus(start));
        }
        let (fan, burst) = (fan.plus(self.rotation.min), burst.with_even(true));
        let burst = match distance == 0.0 && self.rotation.width() == 0.0 {
            true if around.abs() == 360.0 => burst.with_angle(degrees(fan.min)),
            true if fan.width() < 360.0 => {
                burst.with_angle(degrees(fan.middle())).with_cone(round(fan.width()))
            }
            _ => {
                let from = degrees(start);
                let burst = burst.with_sector([from, round(f64::from(from) + around)]);
                self.outward(burst, Span::new(distance, distance), warnings)
            }
        };
        // Without a radius there is no sector.
        let sector = if burst.start_radius.is_some() { burst.sector() } else { Burst::DEFAULT.sector() };
        vec![(burst.with_sector(sector), 1.0)]
    }
}

fn in_box(burst: Burst, size: DVec2) -> Burst {
    match vector(size.abs()) {
        [0.0, 0.0] => burst,
        [width, height] => burst.with_area(Area::Box(width, height)),
    }
}

fn in_ring(burst: Burst, radius: Span) -> Burst {
    Burst { start_radius: (radius != Span::default()).then(|| radius.rounded()), ..burst }
}

/// The centre and the sides of the box whose points have the mean and the variance of those on these segments.
fn box_like(segments: &[[DVec2; 2]]) -> (DVec2, DVec2) {
    let length: f64 = segments.iter().map(|[from, to]| from.distance(*to)).sum();
    if length == 0.0 {
        return (segments.first().map_or(DVec2::ZERO, |ends| ends[0]), DVec2::ZERO);
    }
    let mean = |value: &dyn Fn(DVec2, DVec2) -> DVec2| -> DVec2 {
        segments
            .iter()
            .map(|&[from, to]| value((from + to) / 2.0, to - from) * (from.distance(to) / length))
            .sum()
    };
    let center = mean(&|middle, _| middle);
    (center, mean(&|middle, way| 12.0 * (middle - center).powf(2.0) + way * way).powf(0.5))
}
