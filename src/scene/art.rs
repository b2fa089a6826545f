//! A scene's art: the images, map, palette and solids that its keys name.

use std::collections::{HashMap, HashSet};

use super::document::Document;
use super::files::Files;
use super::node::{Node, Read, quoted};
use super::records::EmissiveTable;
use crate::art::{LayerStyle, Palette, SolidParts, TileMap};
use crate::effect::Texture;
use crate::error::Error;
use crate::formats::TiledFile;
use crate::light::PixelMode;
use crate::solids::Solids;

#[derive(Clone, Debug, Default)]
pub(super) struct Art {
    pub backdrop: Option<Texture>,
    pub backdrop_normals: Option<Texture>,
    /// One for each lamp.
    pub lamp_textures: Vec<Option<Texture>>,
    pub map: Option<TileMap>,
    pub palette: Palette,
    pub solids: Option<Solids>,
    /// With the colours of its file, if it names one.
    pub pixel_mode: Option<PixelMode>,
}

impl Art {
    /// `root` is the table that `document` was read from.
    pub fn load(document: &Document, root: Node<'_>, files: &mut Files<'_>) -> Read<Self> {
        let mut art = Self::default();
        if let Some(name) = &document.map {
            let TiledFile { map, palette, .. } = files.map(name, root.at("map"))?;
            art = Self { map: Some(map), palette, ..art };
        }
        let mut texture =
            |name: &Option<String>, node| name.as_ref().map(|name| files.texture(name, node)).transpose();
        art.backdrop = texture(&document.backdrop, root.at("backdrop"))?;
        art.backdrop_normals = texture(&document.backdrop_normals, root.at("backdrop_normals"))?;
        let lights = document.lights.textures.iter().zip(root.at("lights").items());
        art.lamp_textures =
            lights.map(|(name, node)| texture(name, node.at("texture"))).collect::<Read<_>>()?;
        art.add_map_normals(&document.map_normals, root.at("map_normals"), files)?;
        art.restyle(&document.unlit, root.at("unlit"), |style| style.with_lit(false))?;
        art.restyle(&document.shadowless, root.at("shadowless"), |style| style.with_shadow(false))?;
        art.solids = art.find_solids(document, root)?;
        for (slot, &color) in (1..=u16::MAX).zip(&document.palette) {
            art.palette.set(slot, color).map_err(|cause| root.at("palette").mistake(cause))?;
        }
        art.light_up(&document.emissive, root.at("emissive"))?;
        art.pixel_mode = document.pixel.as_ref().map(|it| it.load(root.at("pixel"), files)).transpose()?;
        Ok(art)
    }

    fn add_map_normals(&mut self, names: &[String], node: Node<'_>, files: &mut Files<'_>) -> Read<()> {
        let named = names.iter().zip(node.items()).enumerate().filter(|(_, (name, _))| !name.is_empty());
        for (image, (name, node)) in named {
            let map = self.map.as_mut().ok_or_else(|| node.invalid("needs a `map`"))?;
            map.set_normals(image, &files.texture(name, node)?)
                .map_err(|cause| node.invalid(format!("cannot use {}: {cause}", quoted(name))))?;
        }
        Ok(())
    }

    /// The map, if any layers are named. It must have them all.
    fn map_with(&mut self, layers: &[String], node: Node<'_>) -> Read<Option<&mut TileMap>> {
        if layers.is_empty() {
            return Ok(None);
        }
        let map = self.map.as_mut().ok_or_else(|| node.invalid("needs a `map`"))?;
        let known: HashSet<_> = map.layer_names().collect();
        if let Some((name, node)) =
            layers.iter().zip(node.items()).find(|(name, _)| !known.contains(name.as_str()))
        {
            if map.classes().contains(name.as_str()) {
                let hint =
                    format!("names layers, and {} is a class: `solid_classes` takes those", quoted(name));
                return Err(node.invalid(hint));
            }
            return Err(node.unknown("layer", name, map.layer_names()));
        }
        Ok(Some(map))
    }

    fn restyle(
        &mut self,
        names: &[String],
        node: Node<'_>,
        change: fn(LayerStyle) -> LayerStyle,
    ) -> Read<()> {
        let Some(map) = self.map_with(names, node)? else { return Ok(()) };
        let names: HashSet<_> = names.iter().collect();
        for layer in map.layers.iter_mut().filter(|layer| names.contains(&layer.name)) {
            layer.style = change(layer.style);
        }
        Ok(())
    }

    fn find_solids(&mut self, document: &Document, root: Node<'_>) -> Read<Option<Solids>> {
        let Document { solid, solid_shapes, solid_classes, solid_cell_size, .. } = document;
        let keys = [("solid", solid), ("solid_shapes", solid_shapes), ("solid_classes", solid_classes)];
        let Some((key, _)) = keys.into_iter().find(|(_, names)| !names.is_empty()) else { return Ok(None) };
        self.map_with(solid, root.at("solid"))?;
        self.map_with(solid_shapes, root.at("solid_shapes"))?;
        let map = self.map.as_ref().ok_or_else(|| root.at(key).invalid("needs a `map`"))?;
        let known = map.classes();
        let mut classes = solid_classes.iter().zip(root.at("solid_classes").items());
        if let Some((name, node)) = classes.find(|(name, _)| !known.contains(name.as_str())) {
            if map.find_layer(name).is_ok() {
                return Err(node.invalid(format!(
                    "names classes, and {} is a layer: `solid` takes those",
                    quoted(name)
                )));
            }
            return Err(node.unknown("class", name, known));
        }
        let parts =
            SolidParts::new().with_layers(solid).with_shape_layers(solid_shapes).with_classes(solid_classes);
        let solids =
            map.solids_of(&solid_cell_size.iter().fold(parts, |parts, &side| parts.with_cell_size(side)));
        solids.map(Some).map_err(|cause| match cause {
            Error::Invalid { name: "cell_size", problem } => root.at("solid_cell_size").invalid(problem),
            cause => root.at(key).mistake(cause),
        })
    }

    fn light_up(&mut self, tables: &[EmissiveTable], node: Node<'_>) -> Read<()> {
        // Of two tables with one colour, the last counts.
        let emissions: HashMap<_, _> = tables.iter().map(|table| (table.color, table.emission)).collect();
        let mut found = HashSet::new();
        for slot in (1..=u16::MAX).take(self.palette.slot_count() - 1) {
            if let Some((color, &emission)) = emissions.get_key_value(&self.palette.get(slot)) {
                self.palette.set_emission(slot, emission).map_err(|cause| node.mistake(cause))?;
                found.insert(color);
            }
        }
        match tables
            .iter()
            .map(|table| table.color)
            .zip(node.items())
            .find(|(color, _)| !found.contains(color))
        {
            Some((color, node)) => {
                Err(node.at("color").invalid(format!("{color} is not in the map or the palette")))
            }
            None => Ok(()),
        }
    }
}
