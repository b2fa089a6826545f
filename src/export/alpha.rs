//! The forms in which light and matter go into an image's four channels.

use crate::color::Color;
use crate::effect::parameters::words;
use crate::error::{Error, Result};
use crate::picture::{Picture, index};

words! {
    /// The way of blending that a picture is made for. All three look the same over black. The default is straight.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Alpha {
        /// Ordinary alpha blending. Light is as opaque as it is bright.
        Straight = "straight",
        /// Premultiplied blending, in which light adds and matter covers. Image viewers do not show its light.
        Premultiplied = "premultiplied",
        /// Additive blending. The picture is opaque, over black.
        Black = "black",
    }
    default Straight;
}

impl Alpha {
    /// A picture in this form, from the RGBA bytes that a view has drawn over transparency.
    ///
    /// ```
    /// use emberlight::Color;
    /// use emberlight::export::Alpha;
    ///
    /// let dim_red_light = [51, 0, 0, 0];
    /// assert_eq!(Alpha::Straight.picture([1, 1], &dim_red_light)?.pixels(), [Color::rgba(255, 0, 0, 51)]);
    /// # Ok::<(), emberlight::Error>(())
    /// ```
    // Shared with the command, and not part of the API.
    #[doc(hidden)]
    pub fn picture(self, size: impl Into<[u32; 2]>, pixels: &[u8]) -> Result<Picture> {
        drawing(size.into(), pixels).map(|drawing| self.convert(drawing))
    }

    pub(super) fn convert(self, mut drawing: Picture) -> Picture {
        match self {
            Self::Straight => bleed(drawing.unpremultiplied()),
            Self::Premultiplied => drawing,
            Self::Black => {
                drawing.pixels.iter_mut().for_each(|pixel| pixel.a = 255);
                drawing
            }
        }
    }
}

/// The bytes of a target, as they are.
pub(super) fn drawing(size @ [width, height]: [u32; 2], bytes: &[u8]) -> Result<Picture> {
    let pixels = bytemuck::try_cast_slice::<_, Color>(bytes).ok();
    pixels.and_then(|pixels| Picture::new(size, pixels).ok()).ok_or_else(|| {
        Error::invalid("pixels", format!("must be {width}×{height}×4 bytes, not {}", bytes.len()))
    })
}

/// Gives each transparent pixel the colour of its most opaque neighbour. A bilinear filter mixes that colour in, and
/// black would leave a dark fringe. It is copied, not averaged, so that a palette gains no colour.
fn bleed(mut picture: Picture) -> Picture {
    let size @ [width, height] = picture.size;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let Some(at) = index(size, x, y).filter(|&at| picture.pixels[at].a == 0) else { continue };
        let mut nearest = Color::TRANSPARENT;
        // Of equals, those beside it count before those at its corners.
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let neighbour = picture.pixel(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            nearest = if neighbour.a > nearest.a { neighbour } else { nearest };
        }
        picture.pixels[at] = nearest.with_alpha(0);
    }
    picture
}
