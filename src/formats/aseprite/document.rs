//! The frames of an Aseprite file, and the chunks in them that make up its picture.
//!
//! Frames are walked here and not by `aseprite-loader`'s whole-file parser, which panics on a bad layer
//! number, drops the colour of the transparent index, and refuses RGBA files with long palettes.

use std::collections::HashMap;

use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::header::{Header, parse_header};
use glam::UVec2;

use super::chunks::{self, Layer, Tag, Tileset};
use crate::art::IndexedImage;
use crate::color::Color;
use crate::error::{Error, Result, within};
use crate::formats::input::damaged;
use crate::formats::warnings::Warnings;

const OLD_PALETTE: u16 = 0x0004;
/// Aseprite reads this number, and its specification gives the next.
const SIX_BIT_PALETTE: u16 = 11;
const SIX_BIT_PALETTE_AS_SPECIFIED: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;
/// The bounds of a reference cel, the colour profile, names of other files, a mask, a path, user data and slices.
const NOT_IN_AN_EXPORT: [u16; 8] = [0x2006, 0x2007, 0x2008, 0x2016, 0x2017, 0x2020, 0x2021, 0x2022];

pub(super) struct Document<'a> {
    pub header: Header,
    pub size: UVec2,
    /// The bytes of a pixel: 1 if the file is indexed.
    pub depth: usize,
    pub layers: Vec<Layer>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    /// Old palette chunks beside a new one are only there for old readers.
    has_new_palette: bool,
    has_old_palette: bool,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    pub cels: Vec<CelChunk<'a>>,
    /// Empty unless the file is indexed.
    pub palette: Vec<Color>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8], warnings: &mut Warnings) -> Result<Self> {
        let (header, mut rest) =
            header(bytes).ok_or_else(|| Error::Malformed("not an Aseprite file".into()))?;
        let size = UVec2::new(header.width.into(), header.height.into());
        check_size(size, header.frames)?;
        let mut document = Self {
            header,
            size,
            depth: header.color_depth.pixel_size().ok_or_else(|| fault("an unknown colour depth"))?,
            layers: Vec::new(),
            tilesets: HashMap::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            has_new_palette: false,
            has_old_palette: false,
        };
        for _ in 0..header.frames {
            document.add_frame(block(&mut rest)?, warnings)?;
        }
        if document.depth == 1 && !document.has_new_palette && !document.has_old_palette {
            warnings.add("the file is indexed but has no palette, so its colours are black");
        }
        Ok(document)
    }

    fn add_frame(&mut self, bytes: &'a [u8], warnings: &mut Warnings) -> Result<()> {
        let Some((&[0xfa, 0xf1, a, b, c, d, ..], mut rest)) = bytes.split_first_chunk::<12>() else {
            return Err(fault("a frame has no header"));
        };
        let [count, duration] = [[a, b], [c, d]].map(u16::from_le_bytes);
        #[expect(deprecated, reason = "the oldest files have one duration for all frames")]
        let milliseconds = if duration == 0 { self.header.speed } else { duration };
        let palette = self.frames.last().map_or_else(|| self.first_palette(), |frame| frame.palette.clone());
        let mut frame = Frame { milliseconds, cels: Vec::new(), palette };
        let mut read = 0;
        while !rest.is_empty() {
            match block(&mut rest) {
                Ok([low, high, data @ ..]) => {
                    self.add_chunk(u16::from_le_bytes([*low, *high]), data, &mut frame, warnings)?
                }
                // Aseprite goes by the count, so padding may follow the last chunk.
                _ if read >= u32::from(count) => break,
                Ok(_) => return Err(fault("an empty chunk")),
                Err(error) => return Err(error),
            }
            read += 1;
        }
        self.frames.push(frame);
        Ok(())
    }

    fn first_palette(&self) -> Vec<Color> {
        match (self.depth, self.header.color_count) {
            (1, count @ 1..256) => vec![Color::BLACK; count.into()],
            (1, _) => vec![Color::BLACK; 256],
            _ => Vec::new(),
        }
    }

    fn add_chunk(
        &mut self,
        kind: u16,
        data: &'a [u8],
        frame: &mut Frame<'a>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let unread = |what: &str| fault(&format!("a {what} cannot be read"));
        match kind {
            LAYER => {
                self.layers.push(chunks::layer(data).ok_or_else(|| unread("layer"))?);
                within("layers", self.layers.len(), 0..=4096)?;
            }
            CEL => frame.cels.push(parse_cel_chunk(data).map_err(|_| unread("cel"))?.1),
            TAGS => self.tags.extend(chunks::tags(data).ok_or_else(|| unread("tag"))?),
            TILESET => self.tilesets.extend([chunks::tileset(data).ok_or_else(|| unread("tileset"))?]),
            PALETTE if self.depth == 1 => {
                self.has_new_palette = true;
                chunks::change_palette(&mut frame.palette, data).ok_or_else(|| unread("palette"))?;
            }
            OLD_PALETTE | SIX_BIT_PALETTE | SIX_BIT_PALETTE_AS_SPECIFIED => {
                if self.depth == 1 && !self.has_new_palette {
                    self.has_old_palette = true;
                    chunks::change_old_palette(&mut frame.palette, data, kind != OLD_PALETTE)
                        .ok_or_else(|| unread("palette"))?;
                }
            }
            _ if kind == PALETTE || NOT_IN_AN_EXPORT.contains(&kind) => {}
            _ => warnings.add(format!("a chunk of the unknown type {kind:#06x} is skipped")),
        }
        Ok(())
    }
}

/// Whether so many frames of a size fit a sheet.
pub(super) fn check_size(size: UVec2, frames: u16) -> Result<()> {
    let pixels = IndexedImage::pixel_count(size)? as u64 * u64::from(frames);
    within("width × height × frames", pixels, 1..=IndexedImage::MAX_PIXELS as u64)
}

fn header(bytes: &[u8]) -> Option<(Header, &[u8])> {
    let (&(mut header), rest) = bytes.split_first_chunk::<128>()?;
    // Aseprite ignores these reserved bytes, and `aseprite-loader` insists on zeros.
    header[20..28].fill(0);
    Some((parse_header(&header).ok()?.1, rest))
}

/// Takes a frame or a chunk off the front: its size in four bytes, which count, and then its content.
fn block<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8]> {
    let size = bytes.first_chunk().map(|&size| u32::from_le_bytes(size) as usize);
    size.and_then(|size| bytes.split_off(..size)?.get(4..)).ok_or_else(|| fault("it ends early"))
}

fn fault(problem: &str) -> Error {
    damaged("Aseprite file", problem)
}
