//! What to export.

use super::alpha::Alpha;
use crate::camera::Camera;
use crate::effect::emitter::MAX_TICKS;
use crate::effect::parameters::{parameters, words};
use crate::error::{Error, Result};

words! {
    /// The files that an export makes. The default is a sheet.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Format {
        /// A sprite sheet: one PNG with the frames in rows, and a JSON file that describes them.
        Sheet = "sheet",
        /// A numbered PNG for each frame.
        Frames = "frames",
        /// An animated PNG, with true alpha.
        Apng = "apng",
        /// A GIF, which has 256 colours a frame, and no partial transparency.
        Gif = "gif",
    }
    default Sheet;
}

parameters! {
    /// Which part of a scene an [`Export`](super::Export) takes, and what it makes of it.
    ///
    /// ```
    /// use emberlight::export::{Format, Settings};
    ///
    /// let settings = Settings::new(Format::Sheet).with_sheet([8, 4]).with_looping(true).with_transparent(true);
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    pub struct Settings {
        Shape {
            /// The files that are made.
            format, with_format: Format = Format::Sheet;
            /// The columns and rows of a sheet. Its frames are spread evenly over the time that is exported.
            sheet, with_sheet: [u32; 2] = [4, 4], in 1..=256;
            /// The pixels of one frame: the same view, scaled. Without it, the scene's size.
            size, with_size: Option<[u32; 2]> = None, in 1..=Camera::MAX_SIZE;
            /// Cuts off the margin that is empty in every frame. A JSON file says where the rest was.
            #[doc(alias = "crop")]
            trim, with_trim: bool = false;
        }
        Matter {
            /// Leaves out the background, the backdrop, the map's art and the camera's shake. Walls still stop particles,
            /// and matter is still lit.
            transparent, with_transparent: bool = false;
            /// The way of blending that the pictures are made for.
            alpha, with_alpha: Alpha = Alpha::Straight;
            /// Fades each frame out over this much of its edge, so that a halo or smoke does not end in a straight line.
            feather, with_feather: f32 = 0.0, unit Pixels, in 0.0..=Camera::MAX_SIZE as f64;
        }
        Timing {
            /// The time of the first frame.
            from, with_from: f32 = 0.0, unit Ticks, in 0.0..=MAX_TICKS;
            /// The time at which it ends. Without it, the scene's `ticks`.
            to, with_to: Option<f32> = None, unit Ticks, in 0.0..=MAX_TICKS;
            /// The frame rate of all but a sheet. A GIF shows at most 50 frames a second, and pixel mode at most its own `fps`.
            fps, with_fps: f32 = 60.0, unit PerSecond, in 0.01..=1e6;
            /// Makes the last frame lead into the first with no seam. What outlives the end plays on from the start.
            #[doc(alias = "loop")]
            #[doc(alias = "seamless")]
            looping, with_looping: bool = false;
        }
    }
    rules Settings::check_alpha;
}

impl Settings {
    /// The whole scene as it is, in this format.
    pub const fn new(format: Format) -> Self {
        Self::DEFAULT.with_format(format)
    }

    fn check_alpha(&self) -> Result<()> {
        if self.format == Format::Gif && self.alpha == Alpha::Premultiplied {
            return Err(Error::invalid(
                "alpha",
                "cannot be premultiplied in a GIF, which has no partial alpha",
            ));
        }
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}
