//! How light falls on the art.

use crate::color::Color;
use crate::effect::parameters::{parameters, words};

words! {
    /// How finely [`Lighting`] is worked out. Each step doubles the resolution, for about four times
    /// the cost, whatever the size of the target. The default is medium.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Quality {
        /// Up to 256 samples of lamplight, and 64 of spill, along the picture's longer side.
        Low = "low",
        /// Up to 512 and 128.
        Medium = "medium",
        /// Up to 1,024 and 256.
        High = "high",
    }
    default Medium;
}

impl Quality {
    /// The most samples of lamplight along the picture's longer side.
    pub(crate) const fn most_texels(self) -> u32 {
        match self {
            Self::Low => 256,
            Self::Medium => 512,
            Self::High => 1024,
        }
    }
}

parameters! {
    /// Multiplies the art, in linear RGB, by `ambient + lamps + spill`.
    ///
    /// Spill is the frame's own light (particles, marks, portals and emissive art) falling on the art
    /// around it. The overlay is never lit.
    ///
    /// ```
    /// use emberlight::{Camera, Color, Frame, Lamp, Lighting, Solids};
    ///
    /// let pillar = Solids::from_fn([20, 15], [16.0, 16.0], |x, y| (x, y) == (10, 7))?;
    /// let frame = Frame::new(Camera::new([320, 240]))
    ///     .with_background(Color::hex(0xc0c0c0))
    ///     .with_lighting(Lighting::new(0.05).with_ambient_color(Color::hex(0x8090ff)))
    ///     .with_solids(&pillar)
    ///     .lamp(Lamp::new([100.0, 120.0], 200.0));
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Lighting {
        Light {
            /// The light that falls everywhere. At 0 art with no other light is black, and at 1 it keeps its colour.
            ambient, with_ambient: f32 = 0.1, in 0.0..=100.0;
            /// Tints the ambient light.
            ambient_color, with_ambient_color: Color = Color::WHITE;
            /// How strongly the frame's own light falls on the art. At 0 it does not, at no cost.
            #[doc(alias = "global illumination")]
            spill, with_spill: f32 = 1.0, in 0.0..=100.0;
            /// The distance over which spill dies down to a fiftieth, on top of thinning as it spreads.
            #[doc(alias = "attenuation")]
            reach, with_reach: f32 = 240.0, unit World, in 1.0..;
            /// How far past each edge of the picture sources still spill into it, as a share of its size.
            /// At 0 they fade out near the edge, and lighting costs less.
            #[doc(alias = "off screen")]
            margin, with_margin: f32 = 0.25, in 0.0..=0.5;
            /// Whether solid cells and occluders block lamps and spill.
            shadows, with_shadows: bool = true;
            /// How strongly normal maps shape lamps and spill. At 0 all art is flat.
            relief, with_relief: f32 = 1.0, in 0.0..=10.0;
        }
        Detail {
            /// How finely it is worked out.
            quality, with_quality: Quality = Quality::Medium;
            /// Rounds lamps and spill, on the art's own pixels, to this many steps from black to the art's
            /// colour. At 0 they are smooth.
            #[doc(alias = "posterize")]
            bands, with_bands: u32 = 0, in 0..=255;
        }
    }
}

impl Lighting {
    /// Lighting in which `ambient` (0–100) falls everywhere: 0 leaves unlit art black, and 1 leaves
    /// it as it is. The default is 0.1.
    pub const fn new(ambient: f32) -> Self {
        Self::DEFAULT.with_ambient(ambient)
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self::DEFAULT
    }
}
