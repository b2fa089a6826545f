//! One run of an entity's effect, in a pool.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use emberlight::Effect;

use super::effect::ParticleEffect;
use super::pools::{PoolId, Pools};
use crate::asset::EffectAsset;
use crate::convert::{Pose, TICKS_PER_SECOND};

/// What a run follows.
pub(super) struct Owner<'a> {
    pub effect: &'a ParticleEffect,
    pub transform: &'a GlobalTransform,
    pub layers: &'a RenderLayers,
    pub is_visible: bool,
}

#[derive(Debug)]
pub(super) struct Run {
    asset: AssetId<EffectAsset>,
    /// As its pool has it.
    effect: Effect,
    pool: PoolId,
    handle: emberlight::EffectHandle,
    angle: f32,
    lingers: bool,
    is_stopped: bool,
}

impl Run {
    pub fn start(owner: &Owner, effect: &Effect, pools: &mut Pools) -> Self {
        let (id, pose) = (pools.find(owner.layers), Pose::near(owner.transform, 0.0));
        let (pool, play) = (pools.get(id), owner.effect.to_play(pose));
        let handle = match owner.effect.repeat {
            Some(per_second) => pool.start_repeating(effect, play, per_second / TICKS_PER_SECOND),
            None => pool.start(effect, play),
        };
        Self {
            asset: owner.effect.effect.id(),
            effect: effect.clone(),
            pool: id,
            handle,
            angle: pose.angle,
            lingers: owner.effect.lingers,
            is_stopped: false,
        }
    }

    pub fn asset(&self) -> AssetId<EffectAsset> {
        self.asset
    }

    /// What its events are known by.
    pub fn key(&self) -> (PoolId, emberlight::EffectHandle) {
        (self.pool, self.handle)
    }

    pub fn is_on(&self, layers: &RenderLayers, pools: &Pools) -> bool {
        pools.layers(self.pool) == layers
    }

    pub fn follow(&mut self, owner: &Owner, pools: &mut Pools) {
        let (effect, pose) = (owner.effect, Pose::near(owner.transform, self.angle));
        let (play, is_seen) = (effect.to_play(pose), owner.is_visible && pose.scale != Vec2::ZERO);
        (self.angle, self.lingers) = (pose.angle, effect.lingers);
        let mut running = pools.get(self.pool).effect(self.handle);
        running
            .set_play(play)
            .set_opacity(if is_seen { effect.tint.alpha().clamp(0.0, 1.0) } else { 0.0 })
            .set_rate_scale(effect.rate_scale)
            .set_time_scale(effect.time_scale);
        if effect.teleports {
            running.teleport(play.position());
        }
        if effect.stopped == Some(self.asset) && !self.is_stopped {
            running.stop();
            self.is_stopped = true;
        }
    }

    /// Takes a new version of its effect, and returns the old one if they differ. Saving a file loads all its effects
    /// again, and only those that have changed should start again.
    pub fn update_effect(&mut self, effect: &Effect) -> Option<Effect> {
        (self.effect != *effect).then(|| std::mem::replace(&mut self.effect, effect.clone()))
    }

    /// Lets it end with no owner, which could not unfreeze it.
    pub fn abandon(&self, pools: &mut Pools) {
        let mut running = pools.get(self.pool).effect(self.handle);
        if self.lingers { running.set_time_scale(1.0).stop() } else { running.kill() }
    }

    pub fn kill(&self, pools: &mut Pools) {
        pools.get(self.pool).effect(self.handle).kill();
    }

    pub fn is_finished(&self, pools: &mut Pools) -> bool {
        pools.get(self.pool).is_finished(self.handle)
    }
}
