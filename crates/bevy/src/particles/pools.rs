//! The pools. A camera draws all of a pool or none of it, so each set of render layers has its own.

use bevy::camera::visibility::RenderLayers;
use emberlight::{Physics, Pool, PoolSettings, Result, Simulator};

/// A pool tells 2,048 bursts apart, and a burst with a tag of its own counts as one. Past this many of those, another
/// pool is opened.
const MAX_MARKED_BURSTS: usize = 1024;

#[derive(Debug)]
struct Member {
    layers: RenderLayers,
    pool: Pool,
    marked_bursts: usize,
}

/// An effect's room in a pool.
#[derive(Debug)]
pub(super) struct Seat {
    pool: usize,
    marked_bursts: usize,
}

#[derive(Debug)]
pub(super) struct Pools {
    members: Vec<Member>,
    /// A pool has been made from these two, so they are valid.
    settings: PoolSettings,
    simulator: Simulator,
}

impl Default for Pools {
    fn default() -> Self {
        Self { members: Vec::new(), settings: PoolSettings::new(1500), simulator: Simulator::Cpu }
    }
}

impl Pools {
    /// Returns whether the pools had to be dropped, with all their seats. On an error nothing changes.
    pub fn configure(&mut self, capacity: usize, simulator: Simulator, physics: Physics) -> Result<bool> {
        let settings = PoolSettings::new(capacity).with_physics(physics);
        Pool::from_settings(&settings, simulator)?;
        let is_new = (capacity, simulator) != (self.settings.capacity(), self.simulator);
        if is_new {
            self.members.clear();
        }
        self.iter_mut().try_for_each(|pool| pool.set_physics(settings.physics().clone()))?;
        (self.settings, self.simulator) = (settings, simulator);
        Ok(is_new)
    }

    pub fn seat(&mut self, layers: &RenderLayers, marked_bursts: usize) -> Seat {
        let room = MAX_MARKED_BURSTS.saturating_sub(marked_bursts);
        let fits = |member: &Member| {
            member.layers == *layers && (marked_bursts == 0 || member.marked_bursts <= room)
        };
        let pool = self.members.iter().position(fits).unwrap_or_else(|| {
            let pool = Pool::from_settings(&self.settings, self.simulator).expect("the settings are valid");
            let pool = pool.with_seed(self.members.len() as u64 + 1);
            self.members.push(Member { layers: layers.clone(), pool, marked_bursts: 0 });
            self.members.len() - 1
        });
        self.members[pool].marked_bursts += marked_bursts;
        Seat { pool, marked_bursts }
    }

    pub fn vacate(&mut self, seat: &Seat) {
        self.members[seat.pool].marked_bursts -= seat.marked_bursts;
    }

    pub fn get(&mut self, seat: &Seat) -> &mut Pool {
        &mut self.members[seat.pool].pool
    }

    pub fn layers(&self, seat: &Seat) -> &RenderLayers {
        &self.members[seat.pool].layers
    }

    pub fn simulator(&self) -> Simulator {
        self.simulator
    }

    pub fn iter(&self) -> impl Iterator<Item = (&RenderLayers, &Pool)> {
        self.members.iter().map(|member| (&member.layers, &member.pool))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.members.iter_mut().map(|member| &mut member.pool)
    }
}
