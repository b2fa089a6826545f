//! A map's orientation, and the grid that it gives.

use glam::{BVec2, UVec2};

use super::element::Element;
use crate::art::{Lattice, Layout, Stagger, TileMap};
use crate::error::{Result, within};

pub(super) fn layout(map: &Element) -> Result<Layout> {
    let cell = UVec2::new(map.required("tilewidth")?, map.required("tileheight")?);
    TileMap::check_cell(cell).map_err(|error| map.fault(error))?;
    let (axis, moves_even) =
        (usize::from(map.word("staggeraxis") != "x"), map.word("staggerindex") == "even");
    let limit = TileMap::MAX_CELL as f32;
    let lattice = match map.word("orientation").as_str() {
        "" | "orthogonal" => Lattice::Orthogonal,
        "isometric" => {
            let rows: u32 = map.whole("height")?.unwrap_or(0);
            Lattice::Isometric { apex: (u64::from(rows) * u64::from(cell.x) / 2) as f32 }
        }
        "staggered" => Lattice::Staggered(Stagger { axis, moves_even, side: None }),
        "hexagonal" => {
            let side = map.whole("hexsidelength")?.unwrap_or(0);
            within("hexsidelength", side, 0..=TileMap::MAX_CELL).map_err(|error| map.fault(error))?;
            Lattice::Staggered(Stagger { axis, moves_even, side: Some(side) })
        }
        "oblique" => {
            let skew = map.point(["skewx", "skewy"], 0.0)?;
            within("skew", skew.abs().max_element(), 0.0..=limit).map_err(|error| map.fault(error))?;
            Lattice::Oblique { skew }
        }
        other => return Err(map.unsupported(&format!("the orientation {other:?}"))),
    };
    let order = map.word("renderorder");
    Ok(Layout { lattice, cell, reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")) })
}

/// The grid in which a tileset's collision shapes are drawn: one cell, on which the tile stands.
pub(super) fn collision_layout(tileset: &Element) -> Option<Layout> {
    let grid = tileset.child("grid").filter(|grid| grid.word("orientation") == "isometric")?;
    let side = |name| grid.whole(name).ok().flatten().filter(|&side| side > 0);
    let cell = UVec2::new(side("width")?, side("height")?);
    Some(Layout { lattice: Lattice::Isometric { apex: (cell.x / 2) as f32 }, ..Layout::orthogonal(cell) })
}
