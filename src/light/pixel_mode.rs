//! A whole picture as pixel art.

use crate::color::Color;
use crate::effect::parameters::parameters;
use crate::time::{ROUNDING, TICKS_PER_SECOND};

parameters! {
    /// Draws a whole frame, light included, on its logical pixels and in a fixed palette. It is enlarged with hard
    /// edges, and each pixel is opaque or absent.
    ///
    /// ```
    /// use emberlight::{Camera, Color, Frame, PixelMode};
    ///
    /// let embers = PixelMode::new(&[0x000000, 0x7e2553, 0xff004d, 0xffa300, 0xfff1e8].map(Color::hex)).with_dither(0.5);
    /// let frame = Frame::new(Camera::new([160, 90])).with_pixel_mode(&embers);
    /// ```
    #[doc(alias = "pixel art")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct PixelMode {
        Light {
            /// The only colours that are shown. Each pixel takes the one that looks nearest. With none, any colour is.
            palette, with_palette: Vec<Color> = Vec::new(), in list_of(PixelMode::MAX_COLORS, any_number());
            /// How much of the way from one colour to the next is a pattern of both. At 0 they meet in clean bands.
            #[doc(alias = "ordered dither")]
            dither, with_dither: f32 = 0.0, in 0.0..=1.0;
        }
        Timing {
            /// Moves the picture on only this often, as if it were animated by hand. Without it, motion is smooth.
            fps, with_fps: Option<f32> = None, unit PerSecond, in 0.1..=1000.0;
        }
    }
}

impl PixelMode {
    /// The most colours in its palette.
    pub const MAX_COLORS: usize = 256;

    /// Pixel mode in these colours. Their alpha does not count, but one that is wholly transparent is left out.
    pub fn new(palette: &[Color]) -> Self {
        Self::DEFAULT.with_palette(palette)
    }

    /// The time that is shown at this time, both in ticks: the start of its step of [`fps`](Self::fps).
    ///
    /// A view does this to its frame's clock, and a [`ScenePlayer`](crate::ScenePlayer) to its particles too. A game steps
    /// its own pools by how much this has grown.
    ///
    /// ```
    /// let mode = emberlight::PixelMode::default().with_fps(12.0);
    /// assert_eq!([4.9, 5.0, 9.0, 10.5].map(|ticks| mode.stepped(ticks)), [0.0, 5.0, 5.0, 10.0]);
    /// ```
    pub fn stepped(&self, ticks: f64) -> f64 {
        let step = self.fps.filter(|&fps| fps > 0.0).map(|fps| TICKS_PER_SECOND / f64::from(fps));
        step.map_or(ticks, |step| ((ticks + ROUNDING) / step).floor() * step)
    }
}

/// The logical grid, in any colours.
impl Default for PixelMode {
    fn default() -> Self {
        Self::DEFAULT
    }
}
