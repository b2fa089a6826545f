//! The description of frames, in the hash form that Aseprite and TexturePacker write.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use serde::{Serialize, Serializer};

use super::alpha::Alpha;
use super::names::Names;
use super::timeline::Timeline;
use super::trim::Region;
use crate::error::Result;
use crate::picture::unwritten;

/// Where the frames are, in their files and in the picture that they were cut from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The size of a frame before trimming.
    pub source: [u32; 2],
    pub kept: Region,
    /// The cells of the image. It has one, unless it is a sheet.
    pub grid: UVec2,
    /// Where the effect plays, as a share of `source`.
    pub pivot: Vec2,
}

impl Layout {
    pub fn image_size(&self) -> UVec2 {
        self.grid * self.kept.size
    }

    pub fn cell(&self, frame: usize) -> Region {
        let place = UVec2::new(frame as u32, frame as u32 / self.grid.x) % self.grid;
        Region { corner: place * self.kept.size, size: self.kept.size }
    }
}

pub(super) fn describe(layout: &Layout, timeline: &Timeline, names: &Names, alpha: Alpha) -> Result<Vec<u8>> {
    let keys = Vec::from_iter((0..timeline.frames).map(|frame| names.frames.name(frame)));
    let entry = |frame| Entry {
        frame: layout.cell(frame).into(),
        rotated: false,
        trimmed: layout.kept != Region::whole(layout.source),
        sprite_source_size: layout.kept.into(),
        source_size: layout.source.into(),
        pivot: Point { x: layout.pivot.x, y: layout.pivot.y },
        duration: timeline.duration(frame, 1000),
    };
    let description = Description {
        frames: keys.iter().zip((0..).map(entry)).collect(),
        animations: [(&names.stem, &keys)].into(),
        meta: Meta {
            app: env!("CARGO_PKG_NAME"),
            version: env!("CARGO_PKG_VERSION"),
            image: names.image.as_ref(),
            format: "RGBA8888",
            size: layout.image_size().to_array().into(),
            scale: "1",
            alpha: Alpha::WORDS[alpha as usize].word,
            frame_tags: [Tag { name: &names.stem, from: 0, to: timeline.frames - 1, direction: "forward" }],
        },
    };
    let mut bytes = serde_json::to_vec_pretty(&description).map_err(unwritten)?;
    bytes.push(b'\n');
    Ok(bytes)
}

#[derive(Serialize)]
struct Description<'a> {
    #[serde(serialize_with = "in_order")]
    frames: Vec<(&'a String, Entry)>,
    /// PixiJS reads this, where others read the tags.
    animations: BTreeMap<&'a String, &'a Vec<String>>,
    meta: Meta<'a>,
}

/// Readers number the frames by their order in the file.
fn in_order<S: Serializer>(frames: &[(&String, Entry)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(frames.iter().map(|(key, entry)| (key, entry)))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    frame: Rectangle,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Rectangle,
    source_size: Size,
    pivot: Point,
    /// In milliseconds.
    duration: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Meta<'a> {
    app: &'a str,
    version: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<&'a String>,
    format: &'a str,
    size: Size,
    scale: &'a str,
    alpha: &'a str,
    frame_tags: [Tag<'a>; 1],
}

#[derive(Serialize)]
struct Tag<'a> {
    name: &'a str,
    from: usize,
    to: usize,
    direction: &'a str,
}

#[derive(Serialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Serialize)]
struct Size {
    w: u32,
    h: u32,
}

impl From<[u32; 2]> for Size {
    fn from([w, h]: [u32; 2]) -> Self {
        Self { w, h }
    }
}

#[derive(Serialize)]
struct Rectangle {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

impl From<Region> for Rectangle {
    fn from(Region { corner, size }: Region) -> Self {
        Self { x: corner.x, y: corner.y, w: size.x, h: size.y }
    }
}
