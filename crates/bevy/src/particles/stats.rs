//! What a game can read of its particles.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use emberlight::{DropCause, Simulator};

use super::pools::Pools;
use crate::convert::y_up;

/// The state of all particles at the end of the last frame. The compute simulator's counts are a few frames older.
#[derive(Resource, Clone, Debug, Default, Reflect)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct ParticleStats {
    /// How many are alive.
    pub alive: usize,
    /// How many have been asked for and not made, as for lack of [capacity](crate::ParticleSettings::capacity).
    pub dropped: u64,
    /// How many hits and deaths were not sent, because a pool had over 8,192 in one frame.
    pub lost_messages: u64,
    /// How many pipelines have been compiled. If this grows during play, see [`WarmUpEffects`](crate::WarmUpEffects).
    pub compiled_pipelines: u32,
    /// The one that is in use, which is the CPU on a device with no compute shaders.
    #[reflect(ignore, clone)]
    pub simulator: Simulator,
    #[reflect(ignore, clone)]
    shakes: Vec<(RenderLayers, Vec2)>,
}

impl ParticleStats {
    /// How far the effects on these layers shake a camera. An [`EmberlightCamera`](crate::EmberlightCamera) follows
    /// this by itself.
    pub fn shake(&self, layers: &RenderLayers) -> Vec2 {
        self.shakes.iter().filter(|(own, _)| own.intersects(layers)).map(|(_, shake)| shake).sum()
    }

    pub(super) fn read(&mut self, pools: &Pools) {
        self.shakes.clear();
        self.simulator = pools.simulator();
        (self.alive, self.dropped, self.lost_messages) = (0, 0, 0);
        for (layers, pool) in pools.iter() {
            self.alive += pool.len();
            self.dropped = self.dropped.saturating_add(pool.dropped());
            self.lost_messages += pool.lost_events();
            self.shakes.push((layers.clone(), y_up(pool.shake())));
            if pool.dropped_by(DropCause::Capacity) > 0 {
                warn_once!("Some particles are left out: they are past `ParticleSettings::capacity`");
            }
            if pool.dropped_by(DropCause::Invalid) > 0 {
                warn_once!("A `ParticleEffect` or its transform has a value that is NaN or out of range");
            }
        }
    }
}
