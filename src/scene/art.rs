//! A scene's art: the map, palette and solids that its keys name.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::node::{Node, Read};
use super::records::EmissiveTable;
use crate::art::{Palette, TileMap};
use crate::formats::TiledFile;
use crate::solids::Solids;

#[derive(Clone, Debug, Default)]
pub(super) struct Art {
    pub path: Option<PathBuf>,
    pub map: Option<TileMap>,
    pub palette: Palette,
    pub solids: Option<Solids>,
}

impl Art {
    /// `root` is the table that `document` was read from, and `folder` holds its file.
    pub fn load(document: &Document, root: Node<'_>, folder: &Path) -> Read<Self> {
        let mut art = Self::default();
        if let Some(name) = &document.map {
            if name.is_empty() {
                return Err(root.at("map").invalid("must name a file"));
            }
            // A scene written on Windows must load everywhere.
            let path = folder.join(name.replace('\\', "/"));
            let TiledFile { map, palette, .. } =
                TiledFile::load(&path).map_err(|cause| root.at("map").mistake(cause))?;
            art = Self { path: Some(path), map: Some(map), palette, solids: None };
        }
        art.solids = art.find_solids(&document.solid, root.at("solid"))?;
        for (slot, &color) in (1..=u16::MAX).zip(&document.palette) {
            art.palette.set(slot, color).map_err(|cause| root.at("palette").mistake(cause))?;
        }
        for (&table, node) in document.emissive.iter().zip(root.at("emissive").items()) {
            art.light_up(table, node)?;
        }
        Ok(art)
    }

    fn find_solids(&self, layers: &[String], node: Node<'_>) -> Read<Option<Solids>> {
        if layers.is_empty() {
            return Ok(None);
        }
        let map = self.map.as_ref().ok_or_else(|| node.invalid("needs a `map`"))?;
        if let Some((name, node)) =
            layers.iter().zip(node.items()).find(|(name, _)| map.find_layer(name).is_err())
        {
            return Err(node.unknown("layer", name, map.layer_names()));
        }
        map.solids(layers).map(Some).map_err(|cause| node.mistake(cause))
    }

    fn light_up(&mut self, EmissiveTable { color, emission }: EmissiveTable, node: Node<'_>) -> Read<()> {
        let slots = (1..=u16::MAX).take(self.palette.slot_count() - 1);
        let slots = Vec::from_iter(slots.filter(|&slot| self.palette.get(slot) == color));
        if slots.is_empty() {
            return Err(node.at("color").invalid(format!("{color} is not in the map or the palette")));
        }
        let lit = slots.into_iter().try_for_each(|slot| self.palette.set_emission(slot, emission));
        lit.map_err(|cause| node.blame(cause))
    }
}
