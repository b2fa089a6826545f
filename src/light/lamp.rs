//! A steady source that lights the art around it.

use glam::{Vec2, Vec3};

use crate::color::Color;
use crate::effect::parameters::parameters;

parameters! {
    /// Lights the art within its radius by `color × intensity × (1 − (distance / radius)²)²`.
    ///
    /// The lamp itself is not drawn, and it does nothing in a frame without [`Lighting`](crate::Lighting).
    /// One that is less than a tile deep in a wall shines from the nearest face.
    ///
    /// ```
    /// use emberlight::{Color, Lamp};
    ///
    /// let torch = Lamp::new([40.0, 60.0], 120.0).with_color(Color::hex(0xffb060)).with_intensity(1.5);
    /// let searchlight = Lamp::new([160.0, 0.0], 300.0).with_angle(90.0).with_cone(40.0);
    /// ```
    #[doc(alias = "point light")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Lamp {
        Place {
            /// Its centre.
            position, with_position: Vec2 = [0.0, 0.0], unit World;
            /// The direction of its cone, and of its texture's x axis.
            angle, with_angle: f32 = 0.0, unit Degrees;
            /// How far it hangs above the art. The lower it is, the more relief a normal map shows near it.
            height, with_height: f32 = 16.0, unit World, in 0.0..;
        }
        Shape {
            /// The distance at which its light ends.
            radius, with_radius: f32 = 120.0, unit World, in 0.0..;
            /// The full width of a spot lamp's beam.
            #[doc(alias = "spot light")]
            cone, with_cone: f32 = 360.0, unit Degrees, in 0.0..=360.0;
            /// The share of the way from the cone's edge to its middle over which the light comes on.
            softness, with_softness: f32 = 0.35, in 0.0..=1.0;
        }
        Light {
            /// The colour of its light.
            color, with_color: Color = Color::WHITE;
            /// At 1, art under a white lamp shows its own colour. It may be far above 1.
            intensity, with_intensity: f32 = 1.0, in 0.0..;
            /// Whether solid cells and occluders block it.
            shadows, with_shadows: bool = true;
            /// The radius of the lamp itself. A larger one makes the shadows of occluders softer.
            #[doc(alias = "penumbra")]
            #[doc(alias = "bulb")]
            source_radius, with_source_radius: f32 = 4.0, unit World, in 0.0..;
        }
    }
    hidden tint: Vec3 = Vec3::ONE;
}

impl Lamp {
    /// The most lamps whose light reaches one picture. Those out of sight do not count, and those
    /// past it are [left out](crate::LeftOut).
    pub const MAX_IN_VIEW: usize = 16_384;

    /// A lamp whose light ends `radius` world units away.
    pub fn new(position: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::DEFAULT.with_position(position).with_radius(radius)
    }

    /// Its linear light, where that is strongest.
    pub(crate) fn light(&self) -> Vec3 {
        self.color.light() * self.tint * self.intensity
    }
}
