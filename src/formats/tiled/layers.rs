//! A map's tree of layers, flattened.

use glam::{BVec2, Vec2};

use super::atlas::{Atlas, Gids};
use super::data::Block;
use super::element::Element;
use super::gaps::Gaps;
use super::map_object::MapObject;
use super::object::{ObjectReader, ReadObject};
use super::outline::classes;
use super::properties::Properties;
use super::shape::ObjectShape;
use crate::art::{Body, Decal, LayerStyle, TileMap};
use crate::color::Color;
use crate::error::{Result, within};
use crate::formats::input::Budget;

/// A layer of any kind, with the style that its groups give it.
pub(super) struct FlatLayer<'a> {
    pub element: &'a Element,
    pub style: LayerStyle,
    pub blocks: Vec<Block<'a>>,
    pub decals: Vec<Decal>,
    pub bodies: Vec<Body>,
    pub classes: Vec<String>,
    pub gaps: Gaps,
}

pub(super) struct LayerReader<'a> {
    pub atlas: Atlas<'a>,
    pub gids: Gids,
    pub layers: Vec<FlatLayer<'a>>,
    pub objects: Vec<MapObject>,
    /// Those of each layer.
    pub properties: Vec<Properties>,
    pub object_reader: ObjectReader,
    cells: Budget,
}

impl<'a> LayerReader<'a> {
    pub fn read(map: &'a Element, mut atlas: Atlas<'a>) -> Result<Self> {
        let gids = atlas.add_tilesets(map)?;
        let (object_reader, cells) = (ObjectReader::new(), Budget::new("cells of all layers", 1 << 27));
        let mut reader = Self {
            atlas,
            gids,
            layers: Vec::new(),
            objects: Vec::new(),
            properties: Vec::new(),
            object_reader,
            cells,
        };
        reader.add_group(map, LayerStyle::new()).map(|()| reader)
    }

    fn add_group(&mut self, group: &'a Element, outer: LayerStyle) -> Result<()> {
        let is_layer =
            |child: &&Element| ["layer", "objectgroup", "imagelayer", "group"].contains(&&*child.tag);
        for element in group.children.iter().filter(is_layer) {
            let style = style(element, outer)?;
            let properties = self.atlas.property_reader.read(element)?;
            let mode = element.word("mode");
            if style.visible && !["", "normal"].contains(&mode.as_str()) {
                self.warn(element, &format!("is drawn without its blend mode, {mode:?}"));
            }
            let (classes, gaps) = (classes(element.string("class"), &properties), Gaps::default());
            let mut layer =
                FlatLayer { element, style, blocks: vec![], decals: vec![], bodies: vec![], classes, gaps };
            match element.tag.as_str() {
                "layer" => layer.blocks = Block::all_of(element, &mut self.cells)?,
                "objectgroup" => self.add_objects(&mut layer)?,
                "imagelayer" => self.add_image(&mut layer)?,
                _ => {
                    if !properties.is_empty() {
                        self.warn(element, "is a group, whose custom properties are not handed over");
                    }
                    self.add_group(element, style)?;
                    continue;
                }
            }
            self.layers.push(layer);
            self.properties.push(properties);
            within("layers", self.layers.len(), 0..=TileMap::MAX_LAYERS)
                .map_err(|error| element.fault(error))?;
        }
        Ok(())
    }

    fn add_objects(&mut self, layer: &mut FlatLayer<'_>) -> Result<()> {
        let (mut decals, space) = (Vec::new(), self.atlas.layout.object_space());
        for element in layer.element.children("object") {
            let ReadObject { object, decal, body } =
                self.object_reader.read(element, &self.gids, &mut self.atlas, space)?;
            decals.extend(decal);
            layer.bodies.extend(body);
            if matches!(object.shape, ObjectShape::Text(_)) && object.visible && layer.style.visible {
                self.warn(layer.element, "has text, which is handed over and not drawn");
            }
            let position = (Vec2::from(object.position) + layer.style.offset).into();
            self.objects.push(MapObject { layer: self.layers.len(), position, ..object });
        }
        layer.gaps = std::mem::take(&mut self.object_reader.gaps);
        if layer.element.word("draworder") != "index" {
            decals.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        layer.decals.extend(decals.into_iter().map(|(_, decal)| decal));
        Ok(())
    }

    fn add_image(&mut self, layer: &mut FlatLayer<'_>) -> Result<()> {
        let element = layer.element;
        // Before Tiled 0.15, `x` and `y` did what the offset does now.
        if element.point(["offsetx", "offsety"], 0.0)? == Vec2::ZERO {
            layer.style.offset += element.point(["x", "y"], 0.0)?;
        }
        let repeat = BVec2::new(element.flag("repeatx", false)?, element.flag("repeaty", false)?);
        match self.atlas.add_picture(element) {
            Ok(frame) => layer.decals.extend(frame.map(|frame| Decal { repeat, ..Decal::new(frame) })),
            Err(error) => {
                self.atlas.warnings.add(format!("an image is left out: {error}"));
                layer.gaps.lose(&error.into());
            }
        }
        Ok(())
    }

    fn warn(&mut self, layer: &Element, what: &str) {
        self.atlas.warnings.about(layer.string("name"), what);
    }
}

fn style(layer: &Element, outer: LayerStyle) -> Result<LayerStyle> {
    let visible = outer.visible && layer.flag("visible", true)?;
    let tints: [[u8; 4]; 2] = bytemuck::cast([outer.tint, layer.color("tintcolor")?.unwrap_or(Color::WHITE)]);
    let tint: [u8; 4] =
        std::array::from_fn(|i| ((u32::from(tints[0][i]) * u32::from(tints[1][i]) + 127) / 255) as u8);
    Ok(outer
        .with_offset(outer.offset + layer.point(["offsetx", "offsety"], 0.0)?)
        .with_parallax(outer.parallax * layer.point(["parallaxx", "parallaxy"], 1.0)?)
        .with_opacity(outer.opacity * layer.number("opacity", 1.0)?.clamp(0.0, 1.0))
        .with_tint(bytemuck::cast(tint))
        .with_visible(visible))
}
