//! Copies all but the particles from the main world, in the library's conventions.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use emberlight::{Bloom, Effect, Lamp, Lighting, Occluder, Portal, Solids};

use crate::asset::EffectAsset;
use crate::camera::{EmberlightCamera, Lighting2d, WarmUpEffects};
use crate::lamp::{CookieKey, Lamp2d};
use crate::normal_map::NormalMap;
use crate::occluder::Occluder2d;
use crate::portal::Portal2d;
use crate::walls::WallGrid;

#[derive(Resource, Default)]
pub(super) struct Extracted {
    /// By their entities in the render world.
    pub cameras: EntityHashMap<CameraSettings>,
    pub groups: Vec<Group>,
    pub solids: Option<Solids>,
    pub seconds: f64,
    /// By the sprites' entities in the main world.
    pub normal_maps: EntityHashMap<AssetId<Image>>,
}

pub(super) struct CameraSettings {
    pub layers: RenderLayers,
    pub bloom: Bloom,
    pub lighting: Option<Lighting>,
    /// Those of its [`WarmUpEffects`] that have loaded.
    pub warm_up: Vec<Effect>,
}

/// The things that have the same layers. A frame borrows them as they are.
#[derive(Default)]
pub(super) struct Group {
    pub layers: RenderLayers,
    pub lamps: Vec<Lamp>,
    pub textured_lamps: Vec<(Lamp, CookieKey)>,
    pub occluders: Vec<Occluder>,
    pub portals: Vec<Portal>,
}

impl Extracted {
    pub fn groups_on(&self, layers: &RenderLayers) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.layers.intersects(layers))
    }

    fn add<Thing: Component>(
        &mut self,
        things: &Things<Thing>,
        add: impl Fn(&mut Group, &Thing, &GlobalTransform),
    ) {
        for (thing, transform, _, layers) in things.iter().filter(|(_, _, visibility, _)| visibility.get()) {
            let layers = layers.unwrap_or_default();
            let index = self.groups.iter().position(|group| group.layers == *layers).unwrap_or_else(|| {
                self.groups.push(Group { layers: layers.clone(), ..default() });
                self.groups.len() - 1
            });
            add(&mut self.groups[index], thing, transform);
        }
    }
}

type Things<'w, 's, Thing> = Query<
    'w,
    's,
    (&'static Thing, &'static GlobalTransform, &'static InheritedVisibility, Option<&'static RenderLayers>),
>;

pub(super) fn cameras(
    mut extracted: ResMut<Extracted>,
    cameras: Extract<
        Query<(
            RenderEntity,
            &EmberlightCamera,
            Option<&Lighting2d>,
            Option<&RenderLayers>,
            Option<&WarmUpEffects>,
        )>,
    >,
    effects: Extract<Res<Assets<EffectAsset>>>,
) {
    extracted.cameras.clear();
    for (entity, camera, lighting, layers, warm_up) in &cameras {
        let loaded = warm_up.iter().flat_map(|it| &it.0).filter_map(|handle| effects.get(handle));
        let settings = CameraSettings {
            layers: layers.cloned().unwrap_or_default(),
            bloom: camera.to_bloom(),
            lighting: lighting.map(|lighting| lighting.to_lighting()),
            warm_up: loaded.map(|asset| asset.effect().clone()).collect(),
        };
        extracted.cameras.insert(entity, settings);
    }
}

pub(super) fn things(
    mut extracted: ResMut<Extracted>,
    lamps: Extract<Things<Lamp2d>>,
    occluders: Extract<Things<Occluder2d>>,
    portals: Extract<Things<Portal2d>>,
    walls: Extract<Option<Res<WallGrid>>>,
    time: Extract<Res<Time<Virtual>>>,
) {
    extracted.groups.clear();
    extracted.add(&lamps, |group, lamp, transform| match lamp.cookie_key(transform) {
        Some(cookie) => group.textured_lamps.push((lamp.placed(transform), cookie)),
        None => group.lamps.push(lamp.placed(transform)),
    });
    extracted.add(&occluders, |group, occluder, transform| group.occluders.push(occluder.placed(transform)));
    extracted.add(&portals, |group, portal, transform| group.portals.extend(portal.placed(transform)));
    extracted.solids = walls.as_ref().map(|walls| walls.solids().clone());
    extracted.seconds = time.elapsed_secs_f64();
}

pub(super) fn normal_maps(
    mut extracted: ResMut<Extracted>,
    sprites: Extract<Query<(Entity, &NormalMap, &ViewVisibility)>>,
) {
    let seen = sprites.iter().filter(|(.., visibility)| visibility.get());
    extracted.normal_maps.clear();
    extracted.normal_maps.extend(seen.map(|(entity, map, _)| (entity, map.0.id())));
}
