//! A scene's art: the backdrop, map, palette and solids that its keys name.

use std::collections::{HashMap, HashSet};

use super::document::Document;
use super::files::Files;
use super::node::{Node, Read};
use super::records::EmissiveTable;
use crate::art::{Palette, TileMap};
use crate::effect::Texture;
use crate::formats::TiledFile;
use crate::solids::Solids;

#[derive(Clone, Debug, Default)]
pub(super) struct Art {
    pub backdrop: Option<Texture>,
    pub map: Option<TileMap>,
    pub palette: Palette,
    pub solids: Option<Solids>,
}

impl Art {
    /// `root` is the table that `document` was read from.
    pub fn load(document: &Document, root: Node<'_>, files: &mut Files<'_>) -> Read<Self> {
        let mut art = Self::default();
        if let Some(name) = &document.map {
            let TiledFile { map, palette, .. } = files.map(name, root.at("map"))?;
            art = Self { map: Some(map), palette, ..art };
        }
        art.backdrop =
            document.backdrop.as_ref().map(|name| files.texture(name, root.at("backdrop"))).transpose()?;
        art.solids = art.find_solids(&document.solid, root.at("solid"))?;
        for (slot, &color) in (1..=u16::MAX).zip(&document.palette) {
            art.palette.set(slot, color).map_err(|cause| root.at("palette").mistake(cause))?;
        }
        art.light_up(&document.emissive, root.at("emissive"))?;
        Ok(art)
    }

    fn find_solids(&self, layers: &[String], node: Node<'_>) -> Read<Option<Solids>> {
        if layers.is_empty() {
            return Ok(None);
        }
        let map = self.map.as_ref().ok_or_else(|| node.invalid("needs a `map`"))?;
        let known: HashSet<_> = map.layer_names().collect();
        if let Some((name, node)) =
            layers.iter().zip(node.items()).find(|(name, _)| !known.contains(name.as_str()))
        {
            return Err(node.unknown("layer", name, map.layer_names()));
        }
        map.solids(layers).map(Some).map_err(|cause| node.mistake(cause))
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
