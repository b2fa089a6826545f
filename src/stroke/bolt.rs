//! The path of lightning, by midpoint displacement.

use glam::Vec2;

use super::knot::{Knot, Lines};
use crate::sim::random::{between, draw, unit};

/// About the longest segment in the burst's own units, so that neither zoom nor scale changes the shape.
const SEGMENT: f32 = 6.0;
const MAX_SEGMENTS: usize = 64;
/// The share of a displacement that the next, finer one has. At a half, a bolt would look as smooth as a rope.
const ROUGHNESS: f32 = 0.64;
/// A branch's width at its fork, as a share of the trunk's.
const BRANCH_WIDTH: f32 = 0.6;

/// Its lengths are in device pixels.
pub(super) struct Bolt {
    pub start: Knot,
    pub way: Vec2,
    pub jitter: f32,
    pub seed: u32,
}

impl Bolt {
    /// `pixels` is how many there are to a unit of the burst.
    pub fn trace(&self, lines: &mut Lines, branches: u32, pixels: f32) {
        self.trace_line(lines, pixels, 1.0);
        let trunk = lines.knots.len();
        for branch in 0..branches {
            let seed = draw(!self.seed, branch);
            let random = |range: [f32; 2], index: u32| between(range.into(), draw(!seed, index));
            // Each has a stretch of the trunk to itself, and leaves it on the side to which that has strayed.
            let place = 0.08 + 0.75 * (branch as f32 + random([0.0, 1.0], 0)) / branches as f32;
            let fork = lines.knots[(place * trunk as f32) as usize];
            let stray = self.way.normalize_or_zero().perp_dot(fork.at - self.start.at);
            let side = (stray + self.jitter * random([-0.5, 0.5], 3)).signum();
            let length = random([0.25, 0.55], 1) * (1.0 - place).min(0.7);
            let bolt = Self {
                start: Knot { radius: fork.radius * BRANCH_WIDTH, ..fork },
                way: Vec2::from_angle(side * random([0.4, 0.9], 2)).rotate(self.way) * length,
                jitter: self.jitter * length * 1.3,
                seed,
            };
            bolt.trace_line(lines, pixels, 0.0);
        }
    }

    /// `last_width` is a share of the first.
    fn trace_line(&self, lines: &mut Lines, pixels: f32, last_width: f32) {
        let wanted = (self.way.length() / (SEGMENT * pixels) - 1e-3).min(MAX_SEGMENTS as f32);
        let segments = (wanted.ceil() as usize).next_power_of_two().max(4);
        let random = |index: usize| 2.0 * unit(draw(self.seed, index as u32)) - 1.0;
        let mut offsets = [0.0; MAX_SEGMENTS + 1];
        let (mut half, mut amplitude) = (segments / 2, 1.0);
        while half > 0 {
            for i in (half..segments).step_by(2 * half) {
                offsets[i] = (offsets[i - half] + offsets[i + half]) / 2.0 + amplitude * random(i);
            }
            (half, amplitude) = (half / 2, amplitude * ROUGHNESS);
        }
        let peak = offsets.iter().fold(1.0, |peak: f32, offset| peak.max(offset.abs()));
        let side = self.way.normalize_or_zero().perp() * self.jitter / peak;
        lines.move_to(self.start);
        for (i, &offset) in offsets.iter().enumerate().take(segments + 1).skip(1) {
            let slip = if i < segments { 0.3 * random(MAX_SEGMENTS + i) } else { 0.0 };
            let share = (i as f32 + slip) / segments as f32;
            let radius = self.start.radius * (1.0 + (last_width - 1.0) * share);
            lines.line_to(Knot {
                at: self.start.at + self.way * share + side * offset,
                radius,
                ..self.start
            });
        }
    }
}
