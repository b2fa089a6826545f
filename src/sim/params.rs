//! A pool's physics as one step sees them. Mirrored by `shaders/sim/params.wgsl`.

use encase::ShaderType;
use glam::{Vec2, Vec4};

use super::burst_params::{BurstParams, turbulence_terms};
use super::contact::{self, Surface};
use super::state::{State, scale_of};
use crate::effect::pool::{MAX_ATTRACTORS, MAX_BANDS};
use crate::effect::{Attractor, Physics};

/// Stands for a missing edge: far beyond any coordinate, and safe to subtract.
const NO_EDGE: f32 = 1e30;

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
    pub bounds: Surface,
    pub walls: Surface,
    pub acceleration: Vec2,
    pub log_drag: f32,
    pub ageing: f32,
    pub bounds_min: Vec2,
    pub bounds_max: Vec2,
    pub walls_origin: Vec2,
    pub walls_cell: Vec2,
    /// The least and the greatest among the running effects, and 1.
    pub time_scales: Vec2,
    pub attractor_count: u32,
    pub band_count: u32,
    /// The most ticks that one step moves a particle through. The rest of a longer one only ages it.
    pub longest_step: f32,
    /// Turns of the noise's gradients in a tick.
    pub turbulence_rate: f32,
    pub turbulence_strength: f32,
    pub turbulence_frequency: f32,
    /// 1 while a burst with physics of its own may have particles, or waits to spawn some.
    pub is_steered: u32,
    /// How many cells have been changed. A device counts from the first command that it runs with this one.
    pub wall_changes: u32,
    #[shader(align(16))]
    pub attractors: [AttractorParams; MAX_ATTRACTORS],
    pub bands: [Vec4; MAX_BANDS / 4],
}

impl SimParams {
    pub(super) fn set_physics(&mut self, physics: &Physics) {
        self.acceleration = physics.gravity + physics.wind;
        self.log_drag = physics.drag.ln();
        self.ageing = physics.ageing;
        [self.turbulence_strength, self.turbulence_frequency, self.turbulence_rate] =
            turbulence_terms(physics.turbulence);
        (self.bounds, self.walls, self.walls_cell) = Default::default();
        if let Some(bounds) = &physics.bounds {
            self.bounds = Surface::of_bounds(bounds);
            self.bounds_min =
                Vec2::select(bounds.axes.into(), bounds.min - bounds.margin, Vec2::splat(-NO_EDGE));
            self.bounds_max =
                Vec2::select(bounds.axes.into(), bounds.far_corner() + bounds.margin, Vec2::splat(NO_EDGE));
        }
        if let (Some(walls), Some(solids)) = (&physics.walls, physics.solids()) {
            self.walls = Surface::of_walls(walls.response);
            (self.walls_origin, self.walls_cell) = (solids.origin, solids.cell);
        }
    }

    pub(super) fn set_attractors(&mut self, attractors: impl Iterator<Item = Attractor>) {
        self.attractor_count = 0;
        for (slot, Attractor { position, strength, swirl, radius }) in
            self.attractors.iter_mut().zip(attractors)
        {
            *slot = AttractorParams { position, strength, swirl, softening: radius * radius };
            self.attractor_count += 1;
        }
    }

    pub(super) fn set_bands(&mut self, levels: impl Iterator<Item = f32>) {
        self.band_count = 0;
        for (slot, level) in bytemuck::cast_slice_mut::<_, f32>(&mut self.bands).iter_mut().zip(levels) {
            *slot = level;
            self.band_count += 1;
        }
    }

    /// The physics of local particles: without what stands at a place in the world, as they go to their effect's new
    /// place only once in a step.
    pub(super) fn in_local_space(&self) -> Self {
        Self { bounds: Surface::default(), walls: Surface::default(), attractor_count: 0, ..*self }
    }

    pub(super) fn attractors(&self) -> &[AttractorParams] {
        &self.attractors[..self.attractor_count as usize]
    }

    /// The logarithm of the drag on particles of this burst.
    pub(super) fn log_drag_on(&self, burst: &BurstParams) -> f32 {
        self.log_drag + burst.log_drag
    }

    /// The constant acceleration on a particle of this burst. The scale of its play leaves the pool's share alone.
    pub(super) fn acceleration_on(&self, burst: &BurstParams, state: &State) -> Vec2 {
        self.acceleration + burst.acceleration * scale_of(state.tint_scale)
    }

    /// Whether the closed form alone moves the particles that have no physics of their own.
    pub fn is_ballistic(&self) -> bool {
        self.bounds.contact == contact::NONE && self.band_count == 0 && !self.puts_all_on_grid()
    }

    /// Whether any running effect is slowed, paused or hurried.
    pub fn has_time_scales(&self) -> bool {
        self.time_scales != Vec2::ONE
    }

    /// Whether the pool itself has friction, anything sticky, or an effect at another time scale.
    pub fn is_interactive(&self) -> bool {
        self.bounds.has_grip() || self.walls.has_grip() || self.has_time_scales()
    }

    /// Whether there is a force with no closed form.
    pub fn has_field(&self) -> bool {
        self.attractor_count > 0 || self.turbulence_strength > 0.0
    }

    /// Whether any path must be followed from one point of the grid of time to the next.
    pub(super) fn needs_grid(&self) -> bool {
        self.is_steered == 1 || self.puts_all_on_grid()
    }

    /// Whether a wall may stop any particle.
    pub(super) fn may_meet_walls(&self) -> bool {
        self.walls.contact != contact::NONE || (self.is_steered == 1 && self.walls_cell != Vec2::ZERO)
    }

    /// Whether the pool's own physics need the grid.
    pub(super) fn puts_all_on_grid(&self) -> bool {
        self.has_field() || self.bounds.is_barrier() || self.walls.contact != contact::NONE
    }

    /// The time scale of the band that a particle belongs to.
    pub(super) fn band(&self, state: &State) -> f32 {
        if self.band_count == 0 { 1.0 } else { self.bands()[(state.seed() % self.band_count) as usize] }
    }

    fn bands(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.bands)[..self.band_count as usize]
    }

    pub(super) fn fastest_band(&self) -> f32 {
        self.bands().iter().copied().reduce(f32::max).unwrap_or(1.0)
    }

    /// The ticks of age that the slowest particles gain in a tick.
    pub(super) fn slowest_ageing(&self) -> f32 {
        self.ageing * self.bands().iter().copied().reduce(f32::min).unwrap_or(1.0)
    }
}
