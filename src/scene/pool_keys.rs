//! The keys of a pool.

use glam::Vec2;

use super::record::{Keys, Record};
use super::value::words;
use crate::effect::{Attractor, Bounds, BoundsMode, Collisions, Physics, Turbulence, Walls, validate_bounce};
use crate::error::{LARGEST, Result};
use crate::sim::{Pool, Simulator};
use crate::solids::Solids;

words!(BoundsMode { "bounce" => Bounce, "wrap" => Wrap, "kill" => Kill });
words!(WallMode { "bounce" => Bounce, "kill" => Kill, "pass" => Pass });

/// Stands in for the scene's size while a table is judged alone.
const ANY_SIZE: Vec2 = Vec2::splat(LARGEST);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PoolTable {
    pub capacity: u32,
    /// Its bounds and walls are added by [`Self::build`], since they depend on the rest of the scene.
    physics: Physics,
    pub bounds: Option<BoundsTable>,
    pub walls: Option<WallsTable>,
    attractors: Vec<Attractor>,
    bands: Vec<f32>,
}

impl PoolTable {
    pub fn build(&self, simulator: Simulator, size: Vec2, solids: Option<&Solids>) -> Result<Pool> {
        let WallsTable { mode, restitution, roughness } = self.walls.unwrap_or_else(WallsTable::blank);
        let walls = solids.filter(|_| mode != WallMode::Pass).cloned().map(|solids| Walls {
            solids,
            kill: mode == WallMode::Kill,
            restitution,
            roughness,
        });
        let mut pool = Pool::new(self.capacity as usize, simulator)?;
        let bounds = self.bounds.map(|bounds| bounds.build(size));
        pool.set_physics(Physics { bounds, walls, ..self.physics.clone() })?;
        pool.set_attractors(&self.attractors)?;
        pool.set_bands(&self.bands)?;
        Ok(pool)
    }
}

impl Record for PoolTable {
    fn blank() -> Self {
        let capacity = Pool::default().capacity;
        Self {
            capacity,
            physics: Physics::new(),
            bounds: None,
            walls: None,
            attractors: Vec::new(),
            bands: Vec::new(),
        }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Physics { gravity, wind, drag, ageing, turbulence, bounds: _, walls: _, collisions } =
            &mut self.physics;
        keys.key("capacity", &mut self.capacity);
        keys.key("gravity", gravity);
        keys.key("wind", wind);
        keys.key("drag", drag);
        keys.key("ageing", ageing);
        keys.key("turbulence", turbulence);
        keys.key("attractors", &mut self.attractors);
        keys.key("bounds", &mut self.bounds);
        keys.key("walls", &mut self.walls);
        keys.key("collisions", collisions);
        keys.key("bands", &mut self.bands);
    }

    fn check(&self) -> Result<()> {
        // An empty pool holds no memory, and is the one judge of its own settings.
        self.build(Simulator::Cpu, ANY_SIZE, None).map(drop)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WallMode {
    Bounce,
    Kill,
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WallsTable {
    mode: WallMode,
    restitution: f32,
    roughness: f32,
}

impl Record for WallsTable {
    fn blank() -> Self {
        Self { mode: WallMode::Bounce, restitution: 0.5, roughness: 0.0 }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        keys.key("mode", &mut self.mode);
        keys.key("restitution", &mut self.restitution);
        keys.key("roughness", &mut self.roughness);
    }

    fn check(&self) -> Result<()> {
        validate_bounce(self.restitution, self.roughness)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BoundsTable {
    /// All but `max`.
    bounds: Bounds,
    max: Option<Vec2>,
}

impl BoundsTable {
    /// The bounds in a scene of this size.
    pub fn build(self, size: Vec2) -> Bounds {
        Bounds { max: self.max.unwrap_or(size), ..self.bounds }
    }
}

impl Record for BoundsTable {
    fn blank() -> Self {
        Self { bounds: Bounds::new(BoundsMode::Bounce, [0.0; 2], [0.0; 2]), max: None }
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Bounds { mode, min, max: _, margin, axes, restitution, roughness } = &mut self.bounds;
        keys.key("mode", mode);
        keys.key("min", min);
        keys.key("max", &mut self.max);
        keys.key("margin", margin);
        keys.key("axes", axes);
        keys.key("restitution", restitution);
        keys.key("roughness", roughness);
    }

    fn check(&self) -> Result<()> {
        self.build(ANY_SIZE).validate()
    }
}

impl Record for Turbulence {
    fn blank() -> Self {
        Self::new(0.05, 40.0)
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Self { strength, size, speed } = self;
        keys.key("strength", strength);
        keys.key("size", size);
        keys.key("speed", speed);
    }

    fn check(&self) -> Result<()> {
        self.validate()
    }
}

impl Record for Collisions {
    fn blank() -> Self {
        Self::new(1.0)
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Self { radius, restitution } = self;
        keys.key("radius", radius);
        keys.key("restitution", restitution);
    }

    fn check(&self) -> Result<()> {
        self.validate()
    }
}

impl Record for Attractor {
    fn blank() -> Self {
        Self::new([0.0; 2], 0.0)
    }

    fn keys(&mut self, keys: &mut impl Keys) {
        let Self { position, strength, swirl, radius } = self;
        keys.key("position", position);
        keys.key("strength", strength);
        keys.key("swirl", swirl);
        keys.key("radius", radius);
    }

    fn check(&self) -> Result<()> {
        self.validate()
    }
}
