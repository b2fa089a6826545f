//! The pools. A camera draws all of a pool or none of it, so each set of render layers has its own.

use bevy::camera::visibility::RenderLayers;
use emberlight::{Physics, Pool, PoolSettings, Result, Simulator};

#[derive(Debug)]
struct Member {
    layers: RenderLayers,
    pool: Pool,
}

/// Names one of the pools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PoolId(usize);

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
    /// Returns whether the pools had to be dropped, with all that ran in them. On an error nothing changes.
    pub fn configure(&mut self, capacity: usize, simulator: Simulator, physics: Physics) -> Result<bool> {
        let settings = PoolSettings::new(capacity).with_physics(physics);
        Pool::from_settings(&settings, simulator)?;
        let is_new = (capacity, simulator) != (self.settings.capacity(), self.simulator);
        if is_new {
            self.members.clear();
        }
        self.iter_mut().try_for_each(|(_, pool)| pool.set_physics(settings.physics().clone()))?;
        (self.settings, self.simulator) = (settings, simulator);
        Ok(is_new)
    }

    /// The pool of these layers, which is made if there is none.
    pub fn find(&mut self, layers: &RenderLayers) -> PoolId {
        PoolId(self.members.iter().position(|member| member.layers == *layers).unwrap_or_else(|| {
            let pool = self.empty().with_seed(self.members.len() as u64 + 1);
            self.members.push(Member { layers: layers.clone(), pool });
            self.members.len() - 1
        }))
    }

    pub fn empty(&self) -> Pool {
        Pool::from_settings(&self.settings, self.simulator).expect("the settings are valid")
    }

    pub fn get(&mut self, id: PoolId) -> &mut Pool {
        &mut self.members[id.0].pool
    }

    pub fn layers(&self, id: PoolId) -> &RenderLayers {
        &self.members[id.0].layers
    }

    pub fn simulator(&self) -> Simulator {
        self.simulator
    }

    pub fn iter(&self) -> impl Iterator<Item = (&RenderLayers, &Pool)> {
        self.members.iter().map(|member| (&member.layers, &member.pool))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (PoolId, &mut Pool)> {
        self.members.iter_mut().enumerate().map(|(index, member)| (PoolId(index), &mut member.pool))
    }
}
