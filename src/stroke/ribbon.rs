//! The centre line of a ribbon: a smooth curve through its particles.

use glam::Vec2;

use super::knot::{Knot, Lines};

/// The most pixels by which the segments stray from the curve.
const TOLERANCE: f32 = 0.1;
const MAX_PIECES: f32 = 12.0;
/// The cosine of the sharpest turn that is rounded. A sharper one, such as a bounce, stays a corner.
const CORNER: f32 = 0.5;

/// `knots` is scratch space.
pub(super) fn trace(
    lines: &mut Lines,
    particles: impl ExactSizeIterator<Item = Knot>,
    knots: &mut Vec<Knot>,
) {
    knots.clear();
    let count = particles.len();
    for (number, knot) in (1..).zip(particles) {
        // Knots that crowd add only work, and their jitter would turn the ends.
        let crowds = |last: &Knot| last.at.distance(knot.at) < 0.5 + last.radius.min(knot.radius) / 8.0;
        if knots.last().is_some_and(crowds) {
            if number < count {
                continue;
            }
            knots.truncate((knots.len() - 1).max(1));
        }
        knots.push(knot);
    }
    knots.first().into_iter().for_each(|&first| lines.move_to(first));
    for i in 1..knots.len() {
        let (from, to) = (&knots[i - 1], &knots[i]);
        let chord = to.at - from.at;
        let before = i.checked_sub(2).map(|before| from.at - knots[before].at);
        let after = knots.get(i + 1).map(|after| after.at - to.at);
        // A cubic Hermite curve, as its departure from the chord.
        let [first, last] = [before, after].map(|neighbour| tangent(chord, neighbour) - chord);
        let pieces =
            (first.length().max(last.length()) / (4.0 * TOLERANCE)).sqrt().ceil().clamp(1.0, MAX_PIECES);
        for piece in 1..=pieces as u32 {
            let t = piece as f32 / pieces;
            let knot = from.lerp(to, t);
            lines.line_to(Knot { at: knot.at + (first * (1.0 - t) - last * t) * t * (1.0 - t), ..knot });
        }
    }
}

/// At the end of a chord that meets `neighbour`, and as long as the chord. The shorter of the two has more say.
fn tangent(chord: Vec2, neighbour: Option<Vec2>) -> Vec2 {
    let is_smooth = |other: &Vec2| other.normalize_or_zero().dot(chord.normalize_or_zero()) > CORNER;
    let mean = |other: Vec2| chord / chord.length_squared() + other / other.length_squared();
    neighbour.filter(is_smooth).map_or(chord, |other| mean(other).normalize_or_zero() * chord.length())
}
