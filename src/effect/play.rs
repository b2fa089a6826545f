//! Where and how an effect is played.

use glam::Vec2;

use super::parameters::parameters;
use crate::color::Color;

parameters! {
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
    #[doc(alias = "transform")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Play {
        Place {
            /// Where the effect plays.
            position, with_position: Vec2 = [0.0, 0.0], unit World;
            /// The velocity that bursts may `inherit`. Without it, that is how fast the emitter really moves. A
            /// scene file's emitter moves at it.
            velocity, with_velocity: Option<Vec2> = None, unit Speed;
            /// Turns the whole effect.
            #[doc(alias = "rotation")]
            angle, with_angle: f32 = 0.0, unit Degrees;
            /// Multiplies areas, speeds, sizes and each burst's own `acceleration`.
            scale, with_scale: f32 = 1.0, in 0.0625..=15.0;
            /// Mirrors the effect left to right and top to bottom, before it is turned.
            #[doc(alias = "mirror")]
            flip, with_flip: [bool; 2] = [false, false];
            /// Scales areas, velocities, orbits, rings, arcs and beams along x and y, before they are turned. A small y
            /// lays a ring on the ground.
            stretch, with_stretch: Vec2 = [1.0, 1.0], in 0.01..=100.0;
            /// The way to the far end of its beams and bolts, in place of each burst's own `to`. The other keys do
            /// not change it.
            #[doc(alias = "aim")]
            to, with_to: Option<Vec2> = None, unit World;
        }
        Light {
            /// Multiplies the colour, of light and of matter.
            tint, with_tint: Color = Color::WHITE;
        }
        Detail {
            /// The one random number that the particles come from. Without it, the pool or the scene draws one.
            seed, with_seed: Option<u32> = None;
        }
    }
}

impl Play {
    /// The effect as written, at this world point.
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        Self::DEFAULT.with_position(position)
    }

    /// The lengths of its x and y axes. That of a flipped one is negative.
    pub(crate) fn axes(&self) -> Vec2 {
        self.stretch * Vec2::select(self.flip.into(), Vec2::NEG_ONE, Vec2::ONE) * self.scale
    }
}

impl<Point: Into<[f32; 2]>> From<Point> for Play {
    fn from(position: Point) -> Self {
        Self::at(position)
    }
}
