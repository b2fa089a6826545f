//! A box that falls, and that walls stop.

use emberlight::Solids;
use glam::{Vec2, vec2};

const GRAVITY: f32 = 0.17;
const MAX_FALL: f32 = 4.5;

pub struct Body {
    /// The middle of its bottom edge.
    pub position: Vec2,
    pub velocity: Vec2,
    size: Vec2,
}

impl Body {
    pub fn new(position: Vec2, size: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO, size }
    }

    pub fn center(&self) -> Vec2 {
        self.position - vec2(0.0, self.size.y / 2.0)
    }

    pub fn stands_on(&self, solids: &Solids) -> bool {
        self.overlaps(solids, self.position + Vec2::Y * 0.5)
    }

    /// Moves it by one tick, and returns the part of its velocity that walls have taken.
    pub fn step(&mut self, solids: &Solids) -> Vec2 {
        self.velocity.y = (self.velocity.y + GRAVITY).min(MAX_FALL);
        let before = self.velocity;
        for (axis, along) in Vec2::AXES.into_iter().enumerate() {
            // In eighths, so that it ends close to what stops it.
            let stride = along * self.velocity / 8.0;
            let free =
                (1..=8).take_while(|&i| !self.overlaps(solids, self.position + stride * i as f32)).count();
            self.position += stride * free as f32;
            if free < 8 {
                self.velocity[axis] = 0.0;
            }
        }
        before - self.velocity
    }

    fn overlaps(&self, solids: &Solids, position: Vec2) -> bool {
        let points = [-0.5, 0.5].map(|x| [0.001, 0.5, 1.0].map(|y| position + self.size * vec2(x, -y)));
        points.into_iter().flatten().any(|point| solids.contains(point) || point.y < 0.0)
    }
}
