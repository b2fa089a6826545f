//! The points of a stroke's centre line.

use glam::{Vec2, Vec4};

/// Its lengths are in device pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knot {
    pub at: Vec2,
    /// Half the width.
    pub radius: f32,
    /// The way to here from the start of the stroke.
    pub along: f32,
    /// The colour; and then the glow, the share of life, and how far it has dissolved.
    pub paint: [Vec4; 2],
}

impl Knot {
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            at: self.at.lerp(other.at, share),
            radius: self.radius + (other.radius - self.radius) * share,
            along: self.along + (other.along - self.along) * share,
            paint: [0, 1].map(|i| self.paint[i].lerp(other.paint[i], share)),
        }
    }
}

/// The centre lines of one stroke: its trunk, and then any branches.
#[derive(Debug, Default)]
pub(super) struct Lines {
    pub knots: Vec<Knot>,
    /// Where each line starts among the knots.
    starts: Vec<usize>,
    /// Whether the trunk ends where it starts.
    pub is_closed: bool,
}

impl Lines {
    pub fn clear(&mut self) {
        self.knots.clear();
        self.starts.clear();
        self.is_closed = false;
    }

    /// Starts a line.
    pub fn move_to(&mut self, knot: Knot) {
        self.starts.push(self.knots.len());
        self.knots.push(knot);
    }

    /// Continues the last line, and measures it.
    pub fn line_to(&mut self, knot: Knot) {
        let along = self.knots.last().map_or(0.0, |last| last.along + last.at.distance(knot.at));
        self.knots.push(Knot { along, ..knot });
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Knot]> {
        let ends = self.starts.iter().skip(1).copied().chain([self.knots.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.knots[start..end])
    }

    /// The tangent of half the sharpest turn: how far past its end a segment must reach, for each pixel from its
    /// centre line, to leave no gap at a joint.
    pub fn mitre(&self) -> f32 {
        let mut cosine = 1f32;
        for line in self.iter() {
            let axes = line.windows(2).filter_map(|pair| (pair[1].at - pair[0].at).try_normalize());
            let mut last = axes.clone().next_back().filter(|_| self.is_closed);
            for axis in axes {
                cosine = cosine.min(last.replace(axis).map_or(1.0, |last| last.dot(axis)));
            }
        }
        ((1.0 - cosine) / (1.0 + cosine).max(1e-6)).sqrt()
    }

    /// That of the trunk.
    pub fn length(&self) -> f32 {
        self.iter().next().and_then(<[_]>::last).map_or(0.0, |last| last.along)
    }
}
