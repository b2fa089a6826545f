//! Pictures as a GIF, in which a pixel is either opaque or absent.

use std::io::Write;

use super::dither::bayer;
use super::rgba::{Picture, unwritten};
use crate::color::Color;
use crate::error::{Error, Result, within};

/// The alphas that are dithered. Dithering the fainter ones too would strew a halo's dots all over the picture.
const EDGE: [f32; 2] = [0.35 * 255.0, 0.6 * 255.0];
/// NeuQuant learns a frame's palette from one pixel in this many.
const SAMPLING: i32 = 5;

/// It loops, and keeps the exact colours of a frame that has no more than 256.
pub(crate) struct GifEncoder<W: Write> {
    size: [u16; 2],
    encoder: gif::Encoder<W>,
    /// Hundredths of a second that have been asked for and not yet given.
    owed: f64,
}

impl<W: Write> GifEncoder<W> {
    pub fn new(out: W, size: [u32; 2]) -> Result<Self> {
        size.iter().try_for_each(|&side| within("size", side, 1..=u16::MAX.into()))?;
        let size = size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(out, size[0], size[1], &[]).map_err(unwritten)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(unwritten)?;
        Ok(Self { size, encoder, owed: 0.0 })
    }

    /// Adds a picture with straight alpha, which shows for this many ticks.
    pub fn push(&mut self, picture: &Picture, ticks: f64) -> Result<()> {
        if picture.size != self.size.map(u32::from) {
            return Err(Error::invalid("size", "must be the same for every frame of a GIF"));
        }
        let [width, height] = self.size;
        let mut pixels = cut_out(picture.clone());
        let mut frame =
            gif::Frame::from_rgba_speed(width, height, bytemuck::cast_slice_mut(&mut pixels), SAMPLING);
        self.owed += ticks * 100.0 / 60.0;
        frame.delay = (self.owed.round() as u16).max(2);
        self.owed -= f64::from(frame.delay);
        frame.dispose = gif::DisposalMethod::Background;
        self.encoder.write_frame(&frame).map_err(unwritten)
    }

    /// Where it has written to so far.
    #[cfg(feature = "export")]
    pub fn out(&mut self) -> &mut W {
        self.encoder.get_mut()
    }

    pub fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(unwritten)
    }
}

/// The pixels with an alpha of all or nothing.
fn cut_out(mut picture: Picture) -> Vec<Color> {
    for (place, pixel) in picture.places_mut() {
        let is_shown = f32::from(pixel.a) > EDGE[0] + (EDGE[1] - EDGE[0]) * bayer(place);
        *pixel = if is_shown { pixel.with_alpha(255) } else { Color::TRANSPARENT };
    }
    picture.pixels
}
