//! What a box or a wall does to a particle.

use glam::Vec2;

use crate::effect::{WallMode, WallResponse};

pub(crate) const NONE: u32 = 0;
pub(crate) const BOUNCE: u32 = 1;
pub(crate) const WRAP: u32 = 2;
pub(crate) const KILL: u32 = 3;
/// It is removed, with no death.
pub(crate) const REMOVE: u32 = 4;

/// The contact, and its restitution and roughness.
pub(super) fn of_walls(walls: WallResponse) -> (u32, Vec2) {
    let contact = match walls.mode {
        WallMode::Bounce => BOUNCE,
        WallMode::Kill => KILL,
        WallMode::Pass => NONE,
    };
    (contact, Vec2::new(walls.restitution, walls.roughness))
}
