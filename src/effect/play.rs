//! Where and how an effect is played.

use glam::Vec2;

use crate::color::Color;
use crate::error::{Result, finite, finite_point, within};
use crate::setters::setters;

/// The place of one play of an effect, and what makes it differ from the last. Any point converts
/// into one.
///
/// ```
/// use emberlight::{Color, Play, Pool, presets};
///
/// let mut pool = Pool::default();
/// pool.play(&presets::EXPLOSION, [40.0, 60.0]);
/// pool.play(&presets::EXPLOSION, Play::at([200.0, 60.0]).with_scale(3.0).with_tint(Color::hex(0x80c0ff)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) scale: f32,
    pub(crate) tint: Color,
    pub(crate) velocity: Option<Vec2>,
    pub(crate) seed: Option<u32>,
}

impl Play {
    /// The effect as written, at this world point.
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        let position = position.into().into();
        Self { position, angle: 0.0, scale: 1.0, tint: Color::WHITE, velocity: None, seed: None }
    }

    setters! {
        /// Turns the whole effect, in degrees. Default 0.
        with_angle(angle: f32);
        /// Multiplies areas, speeds and sizes, from 1/16 to 15. Default 1.
        with_scale(scale: f32);
        /// Multiplies the light. Default white.
        with_tint(tint: Color);
    }

    /// The velocity that bursts may [inherit](crate::Burst::with_inherit). By default there is none,
    /// and an emitter measures its own.
    #[must_use]
    pub fn with_velocity(mut self, velocity: impl Into<[f32; 2]>) -> Self {
        self.velocity = Some(velocity.into().into());
        self
    }

    /// The one random number that this play's particles come from, in place of the pool's next.
    #[must_use]
    pub const fn with_seed(mut self, seed: u32) -> Self {
        self.seed = Some(seed);
        self
    }

    pub(crate) fn validate(&self) -> Result<()> {
        finite_point("position", self.position)?;
        finite("angle", self.angle)?;
        within("scale", self.scale, 0.0625..=15.0)?;
        finite_point("velocity", self.velocity.unwrap_or_default())
    }
}

impl<Point: Into<[f32; 2]>> From<Point> for Play {
    fn from(position: Point) -> Self {
        Self::at(position)
    }
}
