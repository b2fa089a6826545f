//! What effects and the game tell each other.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use emberlight::{Event, EventKind};

use crate::convert::{TICKS_PER_SECOND, y_up};

/// A particle has struck a [wall](crate::WallGrid). Its burst must have `report = "hits"` or `"all"`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleHit {
    /// The entity whose effect made the particle. It may have been despawned since.
    pub entity: Entity,
    /// The `tag` of the particle's burst.
    pub tag: u32,
    /// A world point just outside the wall, whose cell is at `position - normal / 100.0`.
    pub position: Vec2,
    /// The particle's velocity before the hit, in units a second.
    pub velocity: Vec2,
    /// The unit vector that points out of the wall.
    pub normal: Vec2,
}

/// A particle has died, of age or on a wall. Its burst must have `report = "deaths"` or `"all"`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleDeath {
    /// The entity whose effect made the particle. It may have been despawned since.
    pub entity: Entity,
    /// The `tag` of the particle's burst.
    pub tag: u32,
    /// Where it died, in the world.
    pub position: Vec2,
    /// Its last velocity, in units a second.
    pub velocity: Vec2,
}

/// An entity's effect has [finished](crate::ParticleEffect::is_finished).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectFinished {
    /// That entity. A one-shot's is despawned after this frame's `Update`.
    pub entity: Entity,
}

/// Removes the particles that [linger](crate::ParticleEffect::lingers) from effects that are gone, even while time is paused.
/// Write it when you despawn a level.
#[derive(Message, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClearLingeringParticles;

#[derive(SystemParam)]
pub(super) struct Outbox<'w> {
    hits: MessageWriter<'w, ParticleHit>,
    deaths: MessageWriter<'w, ParticleDeath>,
    finished: MessageWriter<'w, EffectFinished>,
}

impl Outbox<'_> {
    pub fn report(&mut self, event: Event, entity: Entity) {
        let tag = event.tag;
        let (position, velocity) = (y_up(event.position), y_up(event.velocity) * TICKS_PER_SECOND);
        match event.kind {
            EventKind::Hit => {
                self.hits.write(ParticleHit { entity, tag, position, velocity, normal: y_up(event.normal) });
            }
            EventKind::Death => {
                self.deaths.write(ParticleDeath { entity, tag, position, velocity });
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, entity: Entity) {
        self.finished.write(EffectFinished { entity });
    }
}
