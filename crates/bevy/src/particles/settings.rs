//! What holds for all particles.

use bevy::prelude::*;
use emberlight::{Collisions, Physics, Simulator, Turbulence};

use crate::convert::{TICKS_PER_SECOND, y_down};
use crate::walls::WallGrid;

/// How all particles are simulated. The `[pool]` of an effect's file is not used.
///
/// A change of the capacity or the simulator removes all particles, and starts the running effects again. A value that
/// is out of range is logged, and the settings before it stay.
#[derive(Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct ParticleSettings {
    /// The most particles alive at once in a pool, up to 16,000,000. Effects with the same `RenderLayers` share a pool.
    /// Default 20,000.
    pub capacity: usize,
    /// Where particles move. On a device with no compute shaders, that is always the CPU.
    #[reflect(ignore, clone)]
    pub simulator: Simulator,
    /// A constant acceleration, in units a second squared.
    pub gravity: Vec2,
    /// How fast particles slow down, on top of their own drag: their speed falls by a factor of e this often a second.
    pub damping: f32,
    /// Eddies that stir the particles, in the units of an effect's file.
    #[reflect(ignore, clone)]
    pub turbulence: Option<Turbulence>,
    /// Makes particles bounce off each other. Only the CPU simulator can.
    #[reflect(ignore, clone)]
    pub collisions: Option<Collisions>,
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self {
            capacity: 20_000,
            simulator: Simulator::Cpu,
            gravity: Vec2::ZERO,
            damping: 0.0,
            turbulence: None,
            collisions: None,
        }
    }
}

impl ParticleSettings {
    pub(super) fn to_physics(&self, walls: Option<&WallGrid>) -> Physics {
        Physics::new()
            .with_gravity(y_down(self.gravity / TICKS_PER_SECOND.powi(2)))
            .with_drag((-self.damping / TICKS_PER_SECOND).exp())
            .with_turbulence(self.turbulence)
            .with_collisions(self.collisions)
            .with_walls(walls.map(WallGrid::to_walls))
    }
}
