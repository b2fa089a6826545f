//! The fields of layers, tilesets, tags and palettes.
//!
//! `aseprite-loader` refuses a name that is not UTF-8, a tag that ends before it starts, and a palette chunk that
//! is partial or longer than 256. Aseprite opens all of these.

use std::borrow::Cow;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use glam::UVec2;

use crate::color::Color;

/// What is left of a chunk. Each read gives `None` past its end.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn string(&mut self) -> Option<Cow<'a, str>> {
        let length = usize::from(self.word()?);
        self.0.split_off(..length).map(String::from_utf8_lossy)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
    Unknown,
}

pub(super) struct Layer {
    /// Cut to what a warning can show.
    pub name: String,
    pub kind: LayerKind,
    /// The number of groups around it.
    pub level: u16,
    pub is_visible: bool,
    pub is_background: bool,
    pub is_reference: bool,
    pub blend_mode: BlendMode,
    pub opacity: u8,
}

pub(super) fn layer(data: &[u8]) -> Option<Layer> {
    let mut fields = Fields(data);
    let (flags, kind, level, _size) = (fields.word()?, fields.word()?, fields.word()?, fields.dword()?);
    let (blend_mode, [opacity, ..]) = (fields.word()?.into(), fields.bytes::<4>()?);
    let name = fields.string()?.chars().take(64).collect();
    let kind = match kind {
        0 => LayerKind::Image,
        1 => LayerKind::Group,
        2 => LayerKind::Tilemap { tileset: fields.dword()? },
        _ => LayerKind::Unknown,
    };
    let [is_visible, is_background, is_reference] = [1, 8, 64].map(|flag| flags & flag != 0);
    Some(Layer { name, kind, level, is_visible, is_background, is_reference, blend_mode, opacity })
}

pub(super) struct Tileset<'a> {
    pub tile_size: UVec2,
    pub count: u32,
    /// Otherwise the file is from before Aseprite 1.3, and an empty cell has all its bits set.
    pub is_zero_empty: bool,
    /// The tiles in one column, compressed, unless they are in another file.
    pub pixels: Option<&'a [u8]>,
}

/// A tileset and its id.
pub(super) fn tileset(data: &[u8]) -> Option<(u32, Tileset<'_>)> {
    let mut fields = Fields(data);
    let (id, flags, count) = (fields.dword()?, fields.dword()?, fields.dword()?);
    let [is_external, is_embedded, is_zero_empty] = [1, 2, 4].map(|flag| flags & flag != 0);
    let tile_size = UVec2::new(fields.word()?.into(), fields.word()?.into());
    let (_base_index, _name) = (fields.bytes::<16>()?, fields.string()?);
    if is_external {
        fields.bytes::<8>()?;
    }
    // The compressed stream follows its length, and knows its own end. Without tiles there is neither.
    let pixels = is_embedded.then(|| fields.0.get(4..).unwrap_or_default());
    Some((id, Tileset { tile_size, count, is_zero_empty, pixels }))
}

pub(super) struct Tag<'a> {
    pub name: Cow<'a, str>,
    /// Its first frame and its last.
    pub ends: [u16; 2],
    pub direction: AnimationDirection,
    /// 0 is for ever.
    pub passes: u16,
}

pub(super) fn tags(data: &[u8]) -> Option<Vec<Tag<'_>>> {
    let mut fields = Fields(data);
    let (count, _reserved) = (fields.word()?, fields.bytes::<8>()?);
    let tag = |_| {
        let (ends, [direction]) = ([fields.word()?, fields.word()?], fields.bytes()?);
        let (passes, _color) = (fields.word()?, fields.bytes::<10>()?);
        Some(Tag { name: fields.string()?, ends, direction: direction.into(), passes })
    };
    (0..count).map(tag).collect()
}

/// Applies a palette chunk. A pixel is one byte, so entries past 255 are of no use.
pub(super) fn change_palette(palette: &mut Vec<Color>, data: &[u8]) -> Option<()> {
    let mut fields = Fields(data);
    let (size, first, last) = (fields.dword()?, fields.dword()?, fields.dword()?);
    fields.bytes::<8>()?;
    if size > 0 {
        palette.resize(size.min(256) as usize, Color::BLACK);
    }
    for index in first..=last.min(255) {
        let (has_name, [r, g, b, a]) = (fields.word()? & 1 != 0, fields.bytes()?);
        set_color(palette, index as usize, Color::rgba(r, g, b, a));
        if has_name {
            fields.string()?;
        }
    }
    Some(())
}

/// Applies a palette chunk of the old kind, with channels of 8 bits or of 6.
pub(super) fn change_old_palette(palette: &mut Vec<Color>, data: &[u8], is_six_bit: bool) -> Option<()> {
    let mut index = 0;
    for packet in parse_old_palette_chunk(data).ok()?.1.packets {
        index += usize::from(packet.entries_to_skip);
        for rgb in packet.colors {
            let widen = |value: u8| if is_six_bit { value << 2 | value >> 4 } else { value };
            set_color(palette, index, Color::rgb(widen(rgb.red), widen(rgb.green), widen(rgb.blue)));
            index += 1;
        }
    }
    Some(())
}

fn set_color(palette: &mut Vec<Color>, index: usize, color: Color) {
    if index < 256 {
        palette.resize(palette.len().max(index + 1), Color::BLACK);
        palette[index] = color;
    }
}
