//! A pool's physics as one step sees them. Mirrored by `shaders/sim/params.wgsl`.

use std::f64::consts::TAU;

use encase::ShaderType;
use glam::{Vec2, Vec4};

use super::burst_params::BurstParams;
use super::state::State;
use crate::effect::pool::{MAX_ATTRACTORS, MAX_BANDS};
use crate::effect::{Attractor, BoundsMode, Physics, WallMode};

/// Stands for a missing edge: far beyond any coordinate, and safe to subtract.
const NO_EDGE: f32 = 1e30;

/// What a box or a wall does to a particle.
pub(crate) mod contact {
    pub const NONE: u32 = 0;
    pub const BOUNCE: u32 = 1;
    pub const WRAP: u32 = 2;
    pub const KILL: u32 = 3;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub(crate) struct AttractorParams {
    pub position: Vec2,
    pub strength: f32,
    pub swirl: f32,
    /// The square of the radius. It fills the struct to the 32 bytes that an array in a uniform needs.
    #[shader(size(16))]
    pub softening: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub(crate) struct SimParams {
    pub acceleration: Vec2,
    pub log_drag: f32,
    pub ageing: f32,
    pub bounds_min: Vec2,
    pub bounds_max: Vec2,
    /// Restitution and roughness.
    pub bounds_bounce: Vec2,
    pub walls_bounce: Vec2,
    pub walls_origin: Vec2,
    pub walls_cell: Vec2,
    pub bounds: u32,
    pub walls: u32,
    pub attractor_count: u32,
    pub band_count: u32,
    /// The cosine and sine of the angle that the noise's gradients have turned by.
    pub turbulence_phase: Vec2,
    pub turbulence_strength: f32,
    pub turbulence_frequency: f32,
    #[shader(align(16))]
    pub attractors: [AttractorParams; MAX_ATTRACTORS],
    pub bands: [Vec4; MAX_BANDS / 4],
}

impl SimParams {
    pub(super) fn new(physics: &Physics) -> Self {
        let mut params = Self::default();
        params.set_physics(physics);
        params
    }

    pub(super) fn set_physics(&mut self, physics: &Physics) {
        self.acceleration = physics.gravity + physics.wind;
        self.log_drag = physics.drag.ln();
        self.ageing = physics.ageing;
        (self.turbulence_strength, self.turbulence_frequency) = physics
            .turbulence
            .map_or((0.0, 0.0), |turbulence| (turbulence.strength, turbulence.size.recip()));
        (self.bounds, self.walls) = (contact::NONE, contact::NONE);
        if let Some(bounds) = &physics.bounds {
            self.bounds = match bounds.mode {
                BoundsMode::Bounce => contact::BOUNCE,
                BoundsMode::Wrap => contact::WRAP,
                BoundsMode::Kill => contact::KILL,
            };
            self.bounds_min =
                Vec2::select(bounds.axes.into(), bounds.min - bounds.margin, Vec2::splat(-NO_EDGE));
            self.bounds_max =
                Vec2::select(bounds.axes.into(), bounds.far_corner() + bounds.margin, Vec2::splat(NO_EDGE));
            self.bounds_bounce = Vec2::new(bounds.restitution, bounds.roughness);
        }
        if let (Some(walls), Some(solids)) = (&physics.walls, physics.solids()) {
            self.walls = if walls.mode == WallMode::Kill { contact::KILL } else { contact::BOUNCE };
            (self.walls_origin, self.walls_cell) = (solids.origin, solids.cell);
            self.walls_bounce = Vec2::new(walls.restitution, walls.roughness);
        }
    }

    pub(super) fn set_attractors(&mut self, attractors: &[Attractor]) {
        self.attractor_count = attractors.len() as u32;
        for (slot, &Attractor { position, strength, swirl, radius }) in
            self.attractors.iter_mut().zip(attractors)
        {
            *slot = AttractorParams { position, strength, swirl, softening: radius * radius };
        }
    }

    pub(super) fn set_bands(&mut self, bands: &[f32]) {
        self.band_count = bands.len() as u32;
        bytemuck::cast_slice_mut(&mut self.bands)[..bands.len()].copy_from_slice(bands);
    }

    pub(super) fn set_turbulence_phase(&mut self, turns: f64) {
        self.turbulence_phase = glam::DVec2::from_angle(turns * TAU).as_vec2();
    }

    /// The logarithm of the drag, and the constant acceleration, on particles of this burst.
    pub(super) fn on(&self, burst: &BurstParams) -> (f32, Vec2) {
        (self.log_drag + burst.log_drag, self.acceleration + burst.acceleration)
    }

    /// Whether the closed form alone moves every particle.
    pub fn is_ballistic(&self) -> bool {
        self.bounds == contact::NONE && self.band_count == 0 && !self.needs_substeps()
    }

    /// Whether a path must be followed a tick at a time.
    pub(super) fn needs_substeps(&self) -> bool {
        self.attractor_count > 0
            || self.turbulence_strength > 0.0
            || self.bounds == contact::BOUNCE
            || self.walls != contact::NONE
    }

    /// The time scale of the band that a particle belongs to.
    pub(super) fn band(&self, state: &State) -> f32 {
        if self.band_count == 0 { 1.0 } else { self.bands()[(state.seed() % self.band_count) as usize] }
    }

    fn bands(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.bands)[..self.band_count as usize]
    }

    pub(super) fn slowest_band(&self) -> f32 {
        self.bands().iter().copied().reduce(f32::min).unwrap_or(1.0)
    }
}
