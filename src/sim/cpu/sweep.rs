//! Continuous collision detection: finds the particles that met during the last tick, however fast they were.

use glam::{IVec2, Vec2};

use super::buckets::Buckets;
use crate::effect::Collisions;

/// The most others that a body is tested against in one place, so that a heap on one spot costs linear
/// time. Discs that do not overlap much never come near it.
pub(super) const MAX_NEIGHBOURS: usize = 24;
/// The most cells that one body's path is entered along.
const MAX_PIECES: f32 = 256.0;

/// How often a tick may go over this many bodies. More rounds find later collisions, and make a heap firmer.
pub(super) fn rounds(bodies: usize) -> usize {
    (16_384 / bodies.max(1)).clamp(1, 8)
}

/// A particle as a disc.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub position: Vec2,
    /// The tangent of its path.
    pub velocity: Vec2,
    /// How far it has gone for each of the last `ticks`, in which nothing has turned it.
    pub travel: Vec2,
    pub ticks: f32,
    pub seed: u32,
}

impl Body {
    fn way(&self) -> Vec2 {
        self.travel * self.ticks
    }
}

/// What one of two equal masses gives the other along `normal`, when it is faster by `difference`.
pub(super) fn impulse(difference: Vec2, normal: Vec2, collisions: &Collisions) -> Vec2 {
    normal * difference.dot(normal).max(0.0) * (1.0 + collisions.restitution) / 2.0
}

/// Scratch space, kept from step to step.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    entries: Vec<(IVec2, u32)>,
    buckets: Buckets,
    /// For each body, how long ago it first met another, and which.
    earliest: Vec<(f32, u32)>,
}

impl Sweep {
    /// Bounces each pair at the time that it met. A round gives each body one collision.
    pub fn run(&mut self, bodies: &mut [Body], collisions: &Collisions) {
        for _ in 0..rounds(bodies.len()) {
            if bodies.iter().all(|body| 2.0 * body.way().length() <= slow(collisions)) {
                return;
            }
            self.sort(bodies, collisions.radius);
            self.find(bodies, collisions);
            if !self.bounce(bodies, collisions) {
                return;
            }
        }
    }

    /// Enters each body in every cell that it has touched.
    fn sort(&mut self, bodies: &[Body], radius: f32) {
        let mean = bodies.iter().map(|body| body.way().length()).sum::<f32>() / bodies.len() as f32;
        let cell = 6.0 * radius + 2.0 * mean;
        self.entries.clear();
        for (i, body) in bodies.iter().enumerate() {
            let pieces = (body.way().length() / cell).ceil().max(1.0);
            let (stride, mut end) = (body.way() / pieces, body.position);
            for _ in 0..pieces.min(MAX_PIECES) as u32 {
                let start = end - stride;
                let first = ((start.min(end) - radius) / cell).floor().as_ivec2();
                let last = ((start.max(end) + radius) / cell)
                    .floor()
                    .as_ivec2()
                    .min(first.saturating_add(IVec2::splat(2)));
                for y in first.y..=last.y {
                    self.entries.extend((first.x..=last.x).map(|x| (IVec2::new(x, y), i as u32)));
                }
                end = start;
            }
        }
        self.buckets.fill(&self.entries, |body| bodies[body as usize].seed);
    }

    fn find(&mut self, bodies: &[Body], collisions: &Collisions) {
        self.earliest.clear();
        self.earliest.resize(bodies.len(), (0.0, u32::MAX));
        for members in self.buckets.iter() {
            for (place, &i) in members.iter().enumerate() {
                for &j in members[place + 1..].iter().take(MAX_NEIGHBOURS) {
                    let Some(ago) = meeting(&bodies[i as usize], &bodies[j as usize], collisions) else {
                        continue;
                    };
                    for (own, other) in [(i, j), (j, i)] {
                        if ago > self.earliest[own as usize].0 {
                            self.earliest[own as usize] = (ago, other);
                        }
                    }
                }
            }
        }
    }

    /// Returns whether any pair met.
    fn bounce(&self, bodies: &mut [Body], collisions: &Collisions) -> bool {
        let mut met = false;
        for (i, &(ago, j)) in self.earliest.iter().enumerate() {
            // If the other met a third before, it was not there.
            if j as usize > i && self.earliest.get(j as usize).is_some_and(|&(_, other)| other as usize == i)
            {
                let Ok([a, b]) = bodies.get_disjoint_mut([i, j as usize]) else { continue };
                let normal = (b.position - a.position - (b.travel - a.travel) * ago).normalize_or_zero();
                let (push, turn) = (
                    impulse(a.velocity - b.velocity, normal, collisions),
                    impulse(a.travel - b.travel, normal, collisions),
                );
                for (body, sign) in [(a, -1.0), (b, 1.0)] {
                    body.position += turn * ago * sign;
                    body.velocity += push * sign;
                    (body.travel, body.ticks) = (body.travel + turn * sign, ago);
                }
                met = true;
            }
        }
        met
    }
}

/// A pair that closes by less than this in a tick cannot get far into each other.
fn slow(collisions: &Collisions) -> f32 {
    collisions.radius / 2.0
}

/// How long ago two fast bodies came to touch, if they did.
fn meeting(a: &Body, b: &Body, collisions: &Collisions) -> Option<f32> {
    let (apart, parting) = (b.position - a.position, b.travel - a.travel);
    let squared = parting.length_squared();
    if squared <= slow(collisions).powi(2) {
        return None;
    }
    // The square of half the chord that the line of their parting cuts from a circle of one diameter.
    let chord = (2.0 * collisions.radius).powi(2) - apart.perp_dot(parting).powi(2) / squared;
    let ago = apart.dot(parting) / squared + (chord / squared).sqrt();
    // The allowance takes in a pair that touched just as the tick began.
    (ago > 0.0 && ago <= a.ticks.min(b.ticks) + 1e-4).then_some(ago)
}
