//! Pictures as an animated PNG.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

use super::timeline::Timeline;
use crate::error::Result;
use crate::picture::{Picture, png_encoder, unwritten};
use crate::time::TICKS_PER_SECOND;

/// Delays count this many parts of a second if they can, which is exact at 12, 24, 25, 30, 50 and 60 frames a second.
const FINE: u16 = 6000;
/// Otherwise they count these, which reach 100 seconds.
const COARSE: u16 = 600;

/// It loops, and each frame replaces the one before.
pub(super) struct ApngEncoder {
    writer: png::Writer<Pipe>,
    written: Receiver<Vec<u8>>,
}

/// A PNG writer never lends what it writes to.
struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ApngEncoder {
    pub fn new(size: [u32; 2], frames: usize) -> Result<Self> {
        let (sender, written) = channel();
        let mut encoder = png_encoder(Pipe(sender), size);
        encoder.set_animated(frames as u32, 0).map_err(unwritten)?;
        Ok(Self { writer: encoder.write_header().map_err(unwritten)?, written })
    }

    /// Returns the bytes that follow in the file. So does `finish`.
    pub fn push(&mut self, picture: &Picture, frame: usize, timeline: &Timeline) -> Result<Vec<u8>> {
        let is_brief = timeline.ticks_per_frame <= 10.0 * TICKS_PER_SECOND;
        let parts = if is_brief { FINE } else { COARSE };
        let delay = timeline.duration(frame, parts.into()).try_into().unwrap_or(u16::MAX);
        self.writer.set_frame_delay(delay, parts).map_err(unwritten)?;
        self.writer.write_image_data(bytemuck::cast_slice(&picture.pixels)).map_err(unwritten)?;
        Ok(Vec::from_iter(self.written.try_iter()).concat())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.writer.finish().map_err(unwritten)?;
        Ok(Vec::from_iter(self.written.try_iter()).concat())
    }
}
