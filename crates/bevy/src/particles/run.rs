//! One run of an entity's effect, in a pool.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use emberlight::Effect;

use super::effect::ParticleEffect;
use super::pools::{Pools, Seat};
use super::tags::{Tags, marked_bursts};
use crate::asset::EffectAsset;
use crate::convert::{Pose, TICKS_PER_SECOND};

/// What a run follows.
pub(super) struct Owner<'a> {
    pub entity: Entity,
    pub effect: &'a ParticleEffect,
    pub transform: &'a GlobalTransform,
    pub layers: &'a RenderLayers,
    pub is_visible: bool,
}

#[derive(Debug)]
pub(super) struct Run {
    asset: AssetId<EffectAsset>,
    /// As its asset has it, and as its pool does.
    written: Effect,
    marked: Effect,
    tags: Vec<u32>,
    seat: Seat,
    handle: emberlight::Handle,
    angle: f32,
    lingers: bool,
    is_stopped: bool,
}

impl Run {
    pub fn start(owner: &Owner, written: &Effect, pools: &mut Pools, all_tags: &mut Tags) -> Self {
        let mut tags = Vec::new();
        let marked = all_tags.mark(written, owner.entity, &mut tags);
        let seat = pools.seat(owner.layers, marked_bursts(written));
        let pose = Pose::near(owner.transform, 0.0);
        let (pool, play) = (pools.get(&seat), owner.effect.to_play(pose));
        let handle = match owner.effect.repeat {
            Some(per_second) => pool.start_repeating(&marked, play, per_second / TICKS_PER_SECOND),
            None => pool.start(&marked, play),
        };
        Self {
            asset: owner.effect.effect.id(),
            written: written.clone(),
            marked,
            tags,
            seat,
            handle,
            angle: pose.angle,
            lingers: owner.effect.lingers,
            is_stopped: false,
        }
    }

    pub fn asset(&self) -> AssetId<EffectAsset> {
        self.asset
    }

    pub fn is_on(&self, layers: &RenderLayers, pools: &Pools) -> bool {
        pools.layers(&self.seat) == layers
    }

    pub fn follow(&mut self, owner: &Owner, pools: &mut Pools) {
        let (effect, pose) = (owner.effect, Pose::near(owner.transform, self.angle));
        let (play, is_seen) = (effect.to_play(pose), owner.is_visible && pose.scale != Vec2::ZERO);
        (self.angle, self.lingers) = (pose.angle, effect.lingers);
        let mut running = pools.get(&self.seat).effect(self.handle);
        running
            .set_play(play)
            .set_opacity(if is_seen { effect.tint.alpha().clamp(0.0, 1.0) } else { 0.0 })
            .set_rate(effect.rate)
            .set_time_scale(effect.speed);
        if effect.teleports {
            running.teleport(play.position());
        }
        if effect.is_stopped && !self.is_stopped {
            running.stop();
            self.is_stopped = true;
        }
    }

    /// Saving a file loads all its effects again, and only those that have changed should start again.
    pub fn reload(&mut self, entity: Entity, written: &Effect, pools: &mut Pools, all_tags: &mut Tags) {
        if self.written != *written {
            let marked = all_tags.mark(written, entity, &mut self.tags);
            pools.get(&self.seat).replace_effects([(&self.marked, &marked)]);
            (self.written, self.marked) = (written.clone(), marked);
        }
    }

    /// Lets it end with no owner, which could not unfreeze it.
    pub fn abandon(&self, pools: &mut Pools) {
        let mut running = pools.get(&self.seat).effect(self.handle);
        if self.lingers { running.set_time_scale(1.0).stop() } else { running.kill() }
    }

    pub fn is_done(&self, pools: &mut Pools) -> bool {
        pools.get(&self.seat).is_done(self.handle)
    }

    pub fn release(&self, pools: &mut Pools, all_tags: &mut Tags) {
        pools.vacate(&self.seat);
        all_tags.release(&self.tags);
    }
}
