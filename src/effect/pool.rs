//! All that can be set on a pool.

use super::attractor::Attractor;
use super::parameters::parameters;
use super::physics::Physics;

pub(crate) const MAX_CAPACITY: u32 = 16_000_000;
pub(crate) const MAX_ATTRACTORS: usize = 16;
pub(crate) const MAX_BANDS: usize = 32;
pub(crate) const MAX_TIME_SCALE: f32 = 16.0;

parameters! {
    /// All that can be set on a [`Pool`](crate::Pool). Its parameters include those of its [`Physics`].
    ///
    /// ```
    /// use emberlight::{Physics, Pool, PoolSettings, Simulator};
    ///
    /// let settings = PoolSettings::new(5000).with_physics(Physics::new().with_gravity([0.0, 0.06]));
    /// assert_eq!(Pool::from_settings(&settings, Simulator::Cpu)?.physics().gravity(), [0.0, 0.06]);
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct PoolSettings {
        Spawn {
            /// The most particles alive at once. More are dropped, and counted.
            capacity, with_capacity: usize = 1500, in 1..=MAX_CAPACITY;
        }
        Motion {
            /// Points that pull the particles, or spin them around.
            attractors, with_attractors: Vec<Attractor> = Vec::new(), in list_of(MAX_ATTRACTORS, any_number());
        }
        Timing {
            /// Time scales, such as the levels of a spectrum. Particles are dealt out among them.
            bands, with_bands: Vec<f32> = Vec::new(), in list_of(MAX_BANDS, 0.0..=MAX_TIME_SCALE);
        }
    }
    includes physics: Physics;
}

impl PoolSettings {
    /// Empty space for up to `capacity` particles.
    pub const fn new(capacity: usize) -> Self {
        Self::DEFAULT.with_capacity(capacity)
    }

    /// What acts on the particles.
    #[must_use]
    pub fn with_physics(self, physics: Physics) -> Self {
        Self { physics, ..self }
    }

    /// What acts on the particles.
    pub const fn physics(&self) -> &Physics {
        &self.physics
    }
}
