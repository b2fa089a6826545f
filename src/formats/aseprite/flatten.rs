//! The layers of one frame, drawn into one picture.

use std::collections::HashMap;

use aseprite_loader::binary::chunks::cel::CelChunk;

use super::blend::multiply;
use super::brush::Brush;
use super::document::{Document, Frame};
use super::layers::{Node, nodes};
use super::painter::Painter;
use crate::color::Color;
use crate::error::Result;
use crate::formats::bitmap::Bitmap;
use crate::formats::input::Budget;
use crate::formats::warnings::Warnings;

/// What each group holds in one frame, from back to front: layers with their cels, and groups with none.
/// The key `None` is the whole picture.
type Plan<'a> = HashMap<Option<usize>, Vec<(usize, Option<&'a CelChunk<'a>>)>>;

pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    nodes: Vec<Node>,
    painter: Painter<'a>,
    group_pixels: Budget,
    warnings: &'a mut Warnings,
}

impl<'a> Flattener<'a> {
    pub fn new(document: &'a Document<'a>, warnings: &'a mut Warnings) -> Result<Self> {
        let (nodes, group_pixels) =
            (nodes(document, warnings)?, Budget::new("pixels of all groups", 1 << 28));
        Ok(Self { document, nodes, painter: Painter::new(document), group_pixels, warnings })
    }

    pub fn picture(&mut self, frame: &'a Frame<'a>) -> Result<Bitmap> {
        let Document { header, size, layers, .. } = self.document;
        // A background has no holes: where it has no cel, it has the colour of the transparent index.
        let has_background = layers.first().is_some_and(|it| it.is_background) && self.nodes[0].is_shown;
        let ground = frame.palette.get(usize::from(header.transparent_index)).filter(|_| has_background);
        let ground = ground.map_or((Color::TRANSPARENT, 0), |&color| (color, header.transparent_index));
        let pixels = vec![ground; size.element_product() as usize];
        let mut canvas = Bitmap { size: *size, palette: frame.palette.clone(), pixels };
        let plan = self.plan(frame);
        self.draw_group(&plan, None, &mut canvas).map(|()| canvas)
    }

    fn plan(&mut self, frame: &'a Frame<'a>) -> Plan<'a> {
        let mut plan = Plan::new();
        for cel in &frame.cels {
            let layer = usize::from(cel.layer_index);
            let Some(node) = self.nodes.get(layer) else {
                self.warnings.add("a cel has no layer, and is left out");
                continue;
            };
            let mut next = node.is_shown.then_some((layer, Some(cel)));
            while let Some(item @ (layer, _)) = next {
                let group = self.nodes[layer].group;
                let items = plan.entry(group).or_default();
                // A group joins its own group along with its first item.
                next = group.filter(|_| items.is_empty()).map(|group| (group, None));
                items.push(item);
            }
        }
        for items in plan.values_mut() {
            items.sort_by_key(|&(layer, cel)| {
                let z_index = cel.map_or(0, |cel| i32::from(cel.z_index));
                (!self.document.layers[layer].is_background, self.nodes[layer].order + z_index, z_index)
            });
        }
        plan
    }

    fn draw_group(&mut self, plan: &Plan<'a>, group: Option<usize>, canvas: &mut Bitmap) -> Result<()> {
        for &(layer, cel) in plan.get(&group).into_iter().flatten() {
            match cel {
                Some(cel) => self.draw_cel(layer, cel, canvas)?,
                None if self.nodes[layer].is_isolated => self.draw_isolated(plan, layer, canvas)?,
                None => self.draw_group(plan, Some(layer), canvas)?,
            }
        }
        Ok(())
    }

    fn draw_isolated(&mut self, plan: &Plan<'a>, group: usize, canvas: &mut Bitmap) -> Result<()> {
        self.group_pixels.spend(canvas.pixels.len() as u64)?;
        let pixels = vec![(Color::TRANSPARENT, 0); canvas.pixels.len()];
        let mut own = Bitmap { size: canvas.size, palette: canvas.palette.clone(), pixels };
        self.draw_group(plan, Some(group), &mut own)?;
        let mut brush = self.brush(group, 255, canvas);
        own.pixels.into_iter().enumerate().for_each(|(place, pixel)| brush.put(place, pixel));
        Ok(())
    }

    fn draw_cel(&mut self, layer: usize, cel: &'a CelChunk<'a>, canvas: &mut Bitmap) -> Result<()> {
        let mut brush = self.brush(layer, cel.opacity, canvas);
        let mut problems = self.painter.draw(cel, &mut brush)?;
        if brush.has_left_palette {
            problems.push("has indices past the end of the palette, and they are transparent");
        }
        problems
            .into_iter()
            .for_each(|problem| self.warnings.about(&self.document.layers[layer].name, problem));
        Ok(())
    }

    fn brush<'c>(&self, layer: usize, opacity: u8, canvas: &'c mut Bitmap) -> Brush<'c> {
        let (Document { header, depth, layers, .. }, node) = (self.document, &self.nodes[layer]);
        Brush {
            canvas,
            depth: *depth,
            transparent_index: (!layers[layer].is_background).then_some(header.transparent_index),
            blend_mode: node.blend_mode,
            opacity: multiply(opacity, node.opacity),
            has_left_palette: false,
        }
    }
}
