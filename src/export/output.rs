//! From pictures to files.

use std::{fmt, mem};

use glam::{UVec2, Vec2};

use super::alpha::Alpha;
use super::apng::ApngEncoder;
use super::json::{self, Layout};
use super::names::Names;
use super::settings::{Format, Settings};
use super::timeline::Timeline;
use super::trim::Region;
use crate::color::Color;
use crate::error::Result;
use crate::picture::{GifEncoder, Picture};

/// What an export has made, for the caller to save.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Its name, with its extension and no folder.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl fmt::Debug for File {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?} of {} bytes", self.name, self.bytes.len())
    }
}

/// Takes the frames of an export in order.
pub(super) struct Output {
    pub format: Format,
    alpha: Alpha,
    trims: bool,
    pub names: Names,
    timeline: Timeline,
    /// As it is without trimming.
    layout: Layout,
    /// The pictures that wait until it is known what to trim, and the box around what they show.
    held: Vec<Picture>,
    shown: Option<Region>,
    /// The first picture to be encoded starts it.
    encoder: Option<Encoder>,
    encoded: usize,
    files: Vec<File>,
}

enum Encoder {
    Sheet(Picture),
    Frames,
    Apng(Box<ApngEncoder>),
    Gif(Box<GifEncoder<Vec<u8>>>),
}

impl Output {
    pub fn new(settings: &Settings, names: Names, timeline: Timeline, size: [u32; 2], pivot: Vec2) -> Self {
        let &Settings { format, alpha, trim, sheet, .. } = settings;
        let grid = if format == Format::Sheet { sheet.into() } else { UVec2::ONE };
        Self {
            format,
            alpha,
            trims: trim,
            names,
            timeline,
            layout: Layout { source: size, kept: Region::whole(size), grid, pivot },
            held: Vec::new(),
            shown: None,
            encoder: None,
            encoded: 0,
            files: Vec::new(),
        }
    }

    pub fn has_json(&self) -> bool {
        self.format == Format::Sheet || self.trims
    }

    /// Takes a premultiplied drawing, and returns it as it is exported.
    pub fn push(&mut self, drawing: Picture) -> Result<Picture> {
        if !self.trims {
            let picture = self.alpha.convert(drawing);
            return self.encode(&picture).map(|()| picture);
        }
        self.shown = self.shown.into_iter().chain(Region::shown_in(&drawing)).reduce(Region::union);
        let picture = self.alpha.convert(drawing);
        self.held.push(picture.clone());
        Ok(picture)
    }

    pub fn take_files(&mut self) -> Vec<File> {
        mem::take(&mut self.files)
    }

    pub fn finish(mut self) -> Result<Vec<File>> {
        if self.trims {
            // An image cannot be empty.
            self.layout.kept = self.shown.unwrap_or(Region::whole([1, 1]));
            for picture in mem::take(&mut self.held) {
                self.encode(&self.layout.kept.cut_from(&picture))?;
            }
        }
        let rest = match self.encoder.take() {
            Some(Encoder::Sheet(sheet)) => png_of(&sheet)?,
            Some(Encoder::Apng(apng)) => apng.finish()?,
            Some(Encoder::Gif(gif)) => gif.finish()?,
            Some(Encoder::Frames) | None => Vec::new(),
        };
        self.write(self.names.file_of(0), rest);
        if self.has_json() {
            let description = json::describe(&self.layout, &self.timeline, &self.names, self.alpha)?;
            self.write(self.names.json(), description);
        }
        Ok(self.files)
    }

    fn encode(&mut self, picture: &Picture) -> Result<()> {
        let (frame, encoder) = (self.encoded, self.encoder.take().map_or_else(|| self.start(), Ok)?);
        let bytes = match self.encoder.insert(encoder) {
            Encoder::Sheet(sheet) => {
                let rows = picture.pixels.chunks(picture.size[0] as usize);
                for (place, row) in self.layout.cell(frame).rows(sheet.size[0]).zip(rows) {
                    sheet.pixels[place].copy_from_slice(row);
                }
                Vec::new()
            }
            Encoder::Frames => png_of(picture)?,
            Encoder::Apng(apng) => apng.push(picture, frame, &self.timeline)?,
            Encoder::Gif(gif) => {
                gif.push(picture, self.timeline.ticks_per_frame).map(|()| mem::take(gif.out()))?
            }
        };
        self.encoded += 1;
        self.write(self.names.file_of(frame), bytes);
        Ok(())
    }

    fn start(&self) -> Result<Encoder> {
        let size @ [width, height] = self.layout.image_size().into();
        Ok(match self.format {
            Format::Sheet => {
                Encoder::Sheet(Picture { size, pixels: vec![Color::TRANSPARENT; (width * height) as usize] })
            }
            Format::Frames => Encoder::Frames,
            Format::Apng => Encoder::Apng(ApngEncoder::new(size, self.timeline.frames)?.into()),
            Format::Gif => Encoder::Gif(GifEncoder::new(Vec::new(), size)?.into()),
        })
    }

    fn write(&mut self, name: String, bytes: Vec<u8>) {
        match self.files.last_mut() {
            _ if bytes.is_empty() => {}
            Some(file) if file.name == name => file.bytes.extend(bytes),
            _ => self.files.push(File { name, bytes }),
        }
    }
}

fn png_of(picture: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.write_png(&mut bytes).map(|()| bytes)
}
