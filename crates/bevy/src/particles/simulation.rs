//! A frame's step: effects follow their entities, the pools move on, and the game is told what has happened.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use emberlight::{Pool, Simulator};

use super::effect::{ParticleEffect, Phase};
use super::messages::{ClearLingeringParticles, Outbox};
use super::pools::{PoolId, Pools};
use super::run::{Owner, Run};
use super::settings::ParticleSettings;
use super::stats::ParticleStats;
use crate::asset::EffectAsset;
use crate::convert::TICKS_PER_SECOND;
use crate::walls::WallGrid;

/// A run's entity is remembered for this many frames after it is done, as a compute pool's events come late.
const LATE_FRAMES: u32 = 16;

type Effects<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static mut ParticleEffect,
        &'static GlobalTransform,
        &'static InheritedVisibility,
        Option<&'static RenderLayers>,
    ),
>;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    settings: Res<'w, ParticleSettings>,
    walls: Option<Res<'w, WallGrid>>,
}

#[derive(Resource, Debug, Default)]
pub(crate) struct Simulation {
    /// Whether there is a device that can run compute pools.
    pub has_compute: bool,
    pub compiled_pipelines: u32,
    pools: Pools,
    /// The entity of each run, for its events.
    owners: HashMap<(PoolId, emberlight::EffectHandle), Entity>,
    runs: EntityHashMap<Run>,
    /// The runs that no entity has any more, each with the frames since it was done.
    ending: Vec<(Run, u32)>,
    had_walls: bool,
}

pub(super) fn step(
    InMut(simulation): InMut<Simulation>,
    (surroundings, time): (Surroundings, Res<Time<Virtual>>),
    (assets, mut asset_events): (Res<Assets<EffectAsset>>, MessageReader<AssetEvent<EffectAsset>>),
    mut effects: Effects,
    (mut clearings, mut outbox): (MessageReader<ClearLingeringParticles>, Outbox),
    mut stats: ResMut<ParticleStats>,
) {
    simulation.configure(&surroundings);
    for event in asset_events.read() {
        if let AssetEvent::Modified { id } = *event {
            simulation.reload(id, &assets);
        }
    }
    simulation.follow(&mut effects, &assets);
    if clearings.read().count() > 0 {
        simulation.ending.iter().for_each(|(run, _)| run.kill(&mut simulation.pools));
    }
    for (id, pool) in simulation.pools.iter_mut() {
        pool.step(time.delta_secs() * TICKS_PER_SECOND);
        while let Some(event) = pool.poll_event() {
            if let Some(&entity) = event.handle.and_then(|handle| simulation.owners.get(&(id, handle))) {
                outbox.report(event, entity);
            }
        }
    }
    simulation.retire(&mut effects, &mut outbox);
    stats.read(&simulation.pools);
    stats.compiled_pipelines = simulation.compiled_pipelines;
}

impl Simulation {
    /// Those that a camera with these layers sees.
    pub fn pools(&self, layers: &RenderLayers) -> impl Iterator<Item = &Pool> {
        self.pools.iter().filter(|(own, _)| own.intersects(layers)).map(|(_, pool)| pool)
    }

    /// One like those that effects play in.
    pub fn empty_pool(&self) -> Pool {
        self.pools.empty()
    }

    fn configure(&mut self, Surroundings { settings, walls }: &Surroundings) {
        let had_walls = std::mem::replace(&mut self.had_walls, walls.is_some());
        if !(settings.is_changed() || walls.as_ref().map_or(had_walls, Res::is_changed)) {
            return;
        }
        let simulator = if self.has_compute { settings.simulator } else { Simulator::Cpu };
        match self.pools.configure(settings.capacity, simulator, settings.to_physics(walls.as_deref())) {
            Ok(true) => (self.runs, self.ending, self.owners) = default(),
            Ok(false) => {}
            Err(cause) => error!("`ParticleSettings` and `WallGrid` were not applied: {cause}"),
        }
    }

    fn reload(&mut self, id: AssetId<EffectAsset>, assets: &Assets<EffectAsset>) {
        let Some(asset) = assets.get(id) else { return };
        let runs = self.runs.values_mut().filter(|run| run.asset() == id);
        let mut outdated = Vec::from_iter(runs.filter_map(|run| run.update_effect(asset.effect())));
        // Most runs share one, and a pool looks at all its effects for each.
        outdated.sort_by_key(|effect| effect.as_ptr());
        outdated.dedup_by_key(|effect| effect.as_ptr());
        for (_, pool) in self.pools.iter_mut() {
            pool.replace_effects(outdated.iter().map(|old| (old, asset.effect())));
        }
    }

    fn follow(&mut self, effects: &mut Effects, assets: &Assets<EffectAsset>) {
        let Self { pools, owners, runs, ending, .. } = self;
        let is_owned = |entity, run: &Run, pools: &Pools| {
            effects.get(entity).is_ok_and(|(_, effect, .., layers)| {
                effect.phase == Phase::Running
                    && effect.effect.id() == run.asset()
                    && run.is_on(layers.unwrap_or_default(), pools)
            })
        };
        let abandoned = ending.len();
        ending.extend(runs.extract_if(|&entity, run| !is_owned(entity, run, pools)).map(|(_, run)| (run, 0)));
        ending[abandoned..].iter().for_each(|(run, _)| run.abandon(pools));

        for (entity, mut effect, transform, visibility, layers) in effects {
            let (effect, layers) = (effect.bypass_change_detection(), layers.unwrap_or_default());
            let owner = Owner { effect, transform, layers, is_visible: visibility.get() };
            let run = match runs.get_mut(&entity) {
                Some(run) => run,
                None => {
                    let asset = assets.get(&effect.effect).filter(|_| !effect.is_finished());
                    // A direction that is normalised from zero is NaN for a frame, which must not end the effect.
                    let Some(asset) = asset.filter(|_| transform.affine().is_finite()) else { continue };
                    let run = Run::start(&owner, asset.effect(), pools);
                    owners.insert(run.key(), entity);
                    runs.entry(entity).or_insert(run)
                }
            };
            run.follow(&owner, pools);
            (effect.phase, effect.teleports) = (Phase::Running, false);
            effect.stopped.take_if(|stopped| *stopped != run.asset());
        }
    }

    fn retire(&mut self, effects: &mut Effects, outbox: &mut Outbox) {
        let Self { pools, owners, runs, ending, .. } = self;
        for (entity, run) in runs.extract_if(|_, run| run.is_finished(pools)) {
            if let Ok((_, mut effect, ..)) = effects.get_mut(entity) {
                (effect.phase, effect.stopped) = (Phase::Finished(run.asset()), None);
            }
            outbox.finish(entity);
            ending.push((run, 0));
        }
        ending.retain_mut(|(run, frames)| {
            *frames += u32::from(run.is_finished(pools));
            if *frames == LATE_FRAMES {
                owners.remove(&run.key());
            }
            *frames < LATE_FRAMES
        });
    }
}
