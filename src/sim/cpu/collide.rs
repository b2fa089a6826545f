//! Collisions between particles, found through a hashed grid.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::batch::Batch;
use super::walls::Colliders;
use crate::effect::Collisions;
use crate::sim::random::{draw, unit};

/// The most neighbours that a particle meets in each row of cells, so that a heap on one spot costs
/// linear time. Discs that do not overlap much never come near it.
const MAX_NEIGHBOURS: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
struct Body {
    position: Vec2,
    velocity: Vec2,
    bucket: u32,
}

/// Scratch space, kept from step to step.
#[derive(Debug, Default)]
pub(super) struct Grid {
    /// Sorted by bucket.
    bodies: Vec<Body>,
    /// Where each bucket's bodies start, and then where the last one's end.
    starts: Vec<u32>,
    /// For each particle in the batches' order: its bucket, and then its place among the bodies.
    places: Vec<u32>,
}

impl Grid {
    pub fn collide(&mut self, batches: &mut [Batch], collisions: &Collisions, colliders: Colliders<'_>) {
        let diameter = 2.0 * collisions.radius;
        let buckets = (batches.iter().map(Batch::len).sum::<usize>() * 2).next_power_of_two().max(64);
        // The grid is a torus, read row by row: neighbours stay near each other in memory.
        let row = buckets.isqrt() | 1;
        let bucket_of =
            |cell: IVec2| (cell.y as usize).wrapping_mul(row).wrapping_add(cell.x as usize) % buckets;
        self.sort(batches, buckets, |position| bucket_of((position / diameter).floor().as_ivec2()) as u32);

        for i in 0..self.bodies.len() {
            // Each pair is met once: later bodies in this cell and the next, then the three cells below.
            let bucket = self.bodies[i].bucket as usize;
            let below = (bucket + row - 1) % buckets;
            for (first, start, cells) in [(bucket, i + 1, 2), (below, self.starts[below] as usize, 3)] {
                let wrapped = 0..self.starts[(first + cells).saturating_sub(buckets)] as usize;
                let others = (start..self.starts[(first + cells).min(buckets)] as usize).chain(wrapped);
                for j in others.take(MAX_NEIGHBOURS) {
                    if self.bodies[i].position.distance_squared(self.bodies[j].position) < diameter * diameter
                    {
                        self.resolve(i, j, collisions);
                    }
                }
            }
        }

        let mut places = self.places.iter();
        for batch in batches {
            batch.lanes().update(|state| {
                let Some(body) = places.next().map(|&place| self.bodies[place as usize]) else { return };
                if (body.position, body.velocity) != (state.position, state.velocity) {
                    let hit = colliders.first_hit(state.position, body.position - state.position);
                    state.position = hit.map_or(body.position, |hit| hit.point);
                    (state.velocity, state.since_bounce) = (body.velocity, 0.0);
                }
            });
        }
    }

    /// A counting sort.
    fn sort(&mut self, batches: &[Batch], buckets: usize, bucket_of: impl Fn(Vec2) -> u32) {
        let states = || batches.iter().flat_map(Batch::states);
        self.places.clear();
        states().for_each(|state| self.places.push(bucket_of(state.position)));
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for &bucket in &self.places {
            self.starts[bucket as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.bodies.resize(self.places.len(), Body::default());
        states().enumerate().for_each(|(i, state)| {
            let bucket = self.places[i];
            self.starts[bucket as usize] -= 1;
            self.places[i] = self.starts[bucket as usize];
            self.bodies[self.places[i] as usize] =
                Body { position: state.position, velocity: state.velocity, bucket };
        });
    }

    fn resolve(&mut self, i: usize, j: usize, collisions: &Collisions) {
        let Ok([a, b]) = self.bodies.get_disjoint_mut([i, j]) else { return };
        let apart = b.position - a.position;
        // Two on the very same spot part in a direction of their own.
        let normal =
            apart.try_normalize().unwrap_or_else(|| Vec2::from_angle(TAU * unit(draw(i as u32, j as u32))));
        let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
        let impulse = normal * closing * (1.0 + collisions.restitution) / 2.0;
        let shift = normal * (collisions.radius - apart.length() / 2.0);
        (a.position, a.velocity) = (a.position - shift, a.velocity - impulse);
        (b.position, b.velocity) = (b.position + shift, b.velocity + impulse);
    }
}
