//! What a box or a wall does to a particle.

use bytemuck::{Pod, Zeroable};
use encase::ShaderType;
use glam::Vec2;

use crate::effect::{Bounds, BoundsMode, WallMode, WallResponse};

pub(crate) const NONE: u32 = 0;
pub(crate) const BOUNCE: u32 = 1;
pub(crate) const WRAP: u32 = 2;
pub(crate) const KILL: u32 = 3;
/// It is removed, with no death.
pub(crate) const REMOVE: u32 = 4;
pub(crate) const STICK: u32 = 5;

/// Friction stops a particle that slides slower than this.
pub(crate) const LEAST_SLIDE: f32 = 1e-6;
/// Sliding is drag, which must keep something of a speed.
pub(crate) const LEAST_KEPT: f32 = 1e-6;
/// What has stopped keeps this much speed, and with it the direction that its shape may point in.
pub(crate) const TRACE: f32 = 1e-12;
/// Any slower speed is rest.
pub(crate) const AT_REST: f32 = 1e-10;

/// Mirrored by `shaders/sim/params.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, ShaderType, Zeroable)]
#[repr(C)]
pub(crate) struct Surface {
    /// One of this module's contacts.
    pub contact: u32,
    pub restitution: f32,
    pub roughness: f32,
    pub friction: f32,
}

impl Surface {
    pub fn of_walls(WallResponse { mode, restitution, roughness, friction }: WallResponse) -> Self {
        let contact = match mode {
            WallMode::Bounce => BOUNCE,
            WallMode::Kill => KILL,
            WallMode::Pass => NONE,
            WallMode::Stick => STICK,
        };
        Self { contact, restitution, roughness, friction }
    }

    pub fn of_bounds(&Bounds { mode, restitution, roughness, friction, .. }: &Bounds) -> Self {
        let contact = match mode {
            BoundsMode::Bounce => BOUNCE,
            BoundsMode::Wrap => WRAP,
            BoundsMode::Kill => REMOVE,
            BoundsMode::Stick => STICK,
        };
        Self { contact, restitution, roughness, friction }
    }

    /// Whether it has friction, or is sticky.
    pub fn has_grip(&self) -> bool {
        self.friction > 0.0 || self.contact == STICK
    }

    /// Whether a particle stays on its side, alive.
    pub fn is_barrier(&self) -> bool {
        matches!(self.contact, BOUNCE | STICK)
    }
}

/// The velocity of a particle that has stopped.
pub(super) fn trace_of(velocity: Vec2) -> Vec2 {
    velocity / velocity.abs().max_element().max(1e-30) * TRACE
}

/// For each axis, whether a particle stands still along it.
pub(super) fn rests(velocity: Vec2) -> glam::BVec2 {
    velocity.abs().cmplt(Vec2::splat(AT_REST))
}
