//! The layers of one frame, drawn into one picture.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use glam::IVec2;

use super::blend::{blend, multiply};
use super::cels::Cels;
use super::document::{Document, Frame, fault};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formats::bitmap::Bitmap;

/// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;
/// A flag of a layer, which `aseprite-loader` gives as 0x64.
const REFERENCE: u16 = 64;

/// The picture of each frame.
pub(super) fn frames<'a>(document: &'a Document<'a>) -> Result<impl Iterator<Item = Result<Bitmap>>> {
    let (shown, mut cels) = (shown_layers(document)?, Cels::new(document));
    Ok(document.frames.iter().map(move |frame| flatten(document, frame, &shown, &mut cels)))
}

fn flatten<'a>(
    document: &Document<'_>,
    frame: &'a Frame<'a>,
    shown: &[bool],
    cels: &mut Cels<'a>,
) -> Result<Bitmap> {
    let pixels = vec![(Color::TRANSPARENT, 0); document.size.element_product() as usize];
    let mut canvas = Bitmap { size: document.size, palette: frame.palette.clone(), pixels };
    let mut order: Vec<_> = frame.cels.iter().collect();
    order.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
    for cel in order {
        let layer = usize::from(cel.layer_index);
        if *shown.get(layer).ok_or_else(|| fault("a cel has no layer"))? {
            draw(&mut canvas, document, &document.layers[layer], cel, cels)?;
        }
    }
    Ok(canvas)
}

/// Whether each layer is visible, with all the groups around it. One that cannot be drawn is an error.
fn shown_layers(document: &Document<'_>) -> Result<Vec<bool>> {
    let mut parents = Vec::new();
    let is_shown = |layer: &LayerChunk<'_>| {
        parents.truncate(layer.child_level.into());
        let is_visible = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
        let is_shown = is_visible && parents.last().is_none_or(|&parent| parent);
        parents.push(is_shown);
        let is_plain = document.header.flags & GROUPS_HAVE_OPACITY == 0
            || (layer.blend_mode, layer.opacity) == (BlendMode::Normal, 255);
        let feature = match (layer.layer_type, layer.blend_mode) {
            _ if !is_shown => return Ok(false),
            (LayerType::Normal, BlendMode::Unknown(_)) => "an unknown blend mode",
            (LayerType::Group, _) if !is_plain => "a group with its own opacity or blend mode",
            (LayerType::Normal | LayerType::Group, _) => return Ok(true),
            (LayerType::Tilemap, _) => "a tilemap layer",
            (LayerType::Unknown(_), _) => "an unknown kind of layer",
        };
        Err(Error::Unsupported(format!("{feature} ({:?}) is not supported", layer.name)))
    };
    document.layers.iter().map(is_shown).collect()
}

fn draw<'a>(
    canvas: &mut Bitmap,
    document: &Document<'_>,
    layer: &LayerChunk<'_>,
    cel: &'a CelChunk<'a>,
    cels: &mut Cels<'a>,
) -> Result<()> {
    let header = document.header;
    let depth = header.color_depth.pixel_size().ok_or_else(|| fault("an unknown colour depth"))?;
    let (width, data) = cels.pixels(cel, depth)?;

    let opacity =
        multiply(cel.opacity, if header.flags & LAYERS_HAVE_OPACITY == 0 { 255 } else { layer.opacity });
    let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
    let (corner, width) = (IVec2::new(cel.x.into(), cel.y.into()), i32::from(width));
    for (place, bytes) in (0..).zip(data.chunks_exact(depth)) {
        let (color, index) = match *bytes {
            [r, g, b, a] => (Color::rgba(r, g, b, a), 0),
            [grey, a] => (Color::rgba(grey, grey, grey, a), 0),
            [index] if index != header.transparent_index || is_background => {
                (canvas.palette.get(usize::from(index)).copied().unwrap_or_default(), index)
            }
            _ => continue,
        };
        let front = color.with_alpha(multiply(color.a, opacity));
        let point = (corner + IVec2::new(place % width, place / width)).as_uvec2();
        if front.a > 0 && point.cmplt(canvas.size).all() {
            let pixel = &mut canvas.pixels[(point.y * canvas.size.x + point.x) as usize];
            *pixel = (blend(pixel.0, front, layer.blend_mode), index);
        }
    }
    Ok(())
}
