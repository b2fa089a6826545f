//! The component that plays an effect.

use bevy::prelude::*;
use emberlight::Play;

use crate::asset::EffectAsset;
use crate::convert::{self, Pose, clockwise_degrees, y_down};

/// Plays an effect at its entity, once its asset has loaded. Insert a new one to play it again.
///
/// It moves, turns, scales and mirrors with the entity, and takes scales from 1/16 to 15. While it is hidden it still
/// runs. Its z does not count: particles are drawn over all sprites.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug)]
#[require(Transform, Visibility)]
pub struct ParticleEffect {
    /// What it plays. If this changes, the old effect ends and the new one starts.
    pub effect: Handle<EffectAsset>,
    /// Multiplies the colour of all its particles. The alpha fades them.
    pub tint: Color,
    /// Multiplies the `rate` of its bursts, up to 1,000. At 0 they wait. Default 1.
    pub rate_scale: f32,
    /// Runs its time at this speed, up to 16. At 0 it is frozen. Default 1.
    pub time_scale: f32,
    /// The world point at which its beams and bolts end, in place of their own `to`.
    pub aim: Option<Vec2>,
    /// Whether its particles live out their lives when it is despawned or removed. If not, they vanish. Default true.
    pub lingers: bool,
    /// Whether its entity is despawned when it has finished, or when its effect has failed to load.
    pub despawn_on_finish: bool,
    pub(super) repeat: Option<f32>,
    pub(super) seed: Option<u32>,
    /// The effect that it had when it was told to stop.
    #[reflect(ignore, clone)]
    pub(super) stopped: Option<AssetId<EffectAsset>>,
    pub(super) teleports: bool,
    #[reflect(ignore, clone)]
    pub(super) phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Waiting,
    Running,
    /// With the asset that it has played.
    Finished(AssetId<EffectAsset>),
}

impl ParticleEffect {
    /// Plays an effect as it is written. It goes on for as long as its bursts have a `rate`.
    pub fn new(effect: Handle<EffectAsset>) -> Self {
        Self {
            effect,
            tint: Color::WHITE,
            rate_scale: 1.0,
            time_scale: 1.0,
            aim: None,
            lingers: true,
            despawn_on_finish: false,
            repeat: None,
            seed: None,
            stopped: None,
            teleports: false,
            phase: Phase::Waiting,
        }
    }

    /// As [`new`](Self::new), and then despawns its entity.
    pub fn one_shot(effect: Handle<EffectAsset>) -> Self {
        Self { despawn_on_finish: true, ..Self::new(effect) }
    }

    /// Repeats the bursts that have no `rate` this many times a second. Presets such as `fire` are made for 60.
    pub fn repeating(effect: Handle<EffectAsset>, per_second: f32) -> Self {
        Self { repeat: Some(per_second), ..Self::new(effect) }
    }

    /// Sets its [`tint`](Self::tint).
    #[must_use]
    pub fn with_tint(self, tint: impl Into<Color>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// Sets its [`rate_scale`](Self::rate_scale).
    #[must_use]
    pub fn with_rate_scale(self, rate_scale: f32) -> Self {
        Self { rate_scale, ..self }
    }

    /// Sets its [`time_scale`](Self::time_scale).
    #[must_use]
    pub fn with_time_scale(self, time_scale: f32) -> Self {
        Self { time_scale, ..self }
    }

    /// Sets its [`aim`](Self::aim).
    #[must_use]
    pub fn with_aim(self, aim: Vec2) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// Sets whether it [`lingers`](Self::lingers).
    #[must_use]
    pub fn with_lingers(self, lingers: bool) -> Self {
        Self { lingers, ..self }
    }

    /// Sets [`despawn_on_finish`](Self::despawn_on_finish).
    #[must_use]
    pub fn with_despawn_on_finish(self, despawn_on_finish: bool) -> Self {
        Self { despawn_on_finish, ..self }
    }

    /// Gives it the same particles each time that it plays.
    #[must_use]
    pub fn with_seed(self, seed: u32) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Ends its births for good. It has finished once its particles have lived out their lives.
    pub fn stop(&mut self) {
        self.stopped = Some(self.effect.id());
    }

    /// Makes this frame's move a jump. Otherwise its births are spread along the way.
    pub fn teleport(&mut self) {
        self.teleports = true;
    }

    /// Whether it has nothing more to spawn, and the longest lives of its particles have run out.
    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Finished(self.effect.id())
    }

    pub(super) fn to_play(&self, pose: Pose) -> Play {
        let size = pose.scale.abs();
        let scale = size.max_element().clamp(0.0625, 15.0);
        let play = Play::at(y_down(pose.position))
            .with_angle(clockwise_degrees(pose.angle))
            .with_scale(scale)
            .with_stretch((size / scale).clamp(Vec2::splat(0.01), Vec2::splat(100.0)))
            .with_flip(pose.scale.cmplt(Vec2::ZERO).into())
            .with_tint(convert::color(self.tint.with_alpha(1.0)));
        let play = self.aim.map_or(play, |aim| play.with_to(y_down(aim - pose.position)));
        self.seed.map_or(play, |seed| play.with_seed(seed))
    }
}

/// This is a frame after the effect's last messages, so that their readers still find the entity.
///
/// One-shots that cannot load go too. They would pile up, and all go off at once when their file is mended.
pub(super) fn despawn_finished(
    mut commands: Commands,
    effects: Query<(Entity, &ParticleEffect)>,
    assets: Res<Assets<EffectAsset>>,
    server: Res<AssetServer>,
) {
    // After a reload that has failed, the old asset still plays.
    let cannot_load = |id| !assets.contains(id) && server.load_state(id).is_failed();
    for (entity, effect) in effects.iter().filter(|(_, effect)| effect.despawn_on_finish) {
        if effect.is_finished() || cannot_load(effect.effect.id()) {
            commands.entity(entity).try_despawn();
        }
    }
}
