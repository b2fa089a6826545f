//! The part of a map's layer that a picture shows, as instances.

use glam::{Affine2, DVec2, UVec2, UVec4, Vec2};

use super::grid::Grid;
use super::plan::{Brush, Kind, Plan};
use crate::art::{Chunk, Coloring, Decal, Lattice, Layer, LayerStyle, Paint, Quad, Run, TileMap};
use crate::camera::Camera;
use crate::error::Result;

/// How far a layer is moved, by its own offset and by parallax.
pub(super) fn offset(map: &TileMap, style: &LayerStyle, grid: &Grid, camera: &Camera) -> DVec2 {
    let lag = (grid.middle - map.parallax_origin.as_dvec2()) * (1.0 - style.parallax.as_dvec2());
    let (offset, zoom) = (style.offset.as_dvec2() + lag, f64::from(camera.zoom));
    if camera.snap { (offset * zoom + 0.5).floor() / zoom } else { offset }
}

pub(super) fn add_layer(
    plan: &mut Plan,
    brush: &Brush<'_>,
    map: &TileMap,
    layer: &Layer,
    ticks: f64,
) -> Result<()> {
    match (map.layout.lattice, layer.overhang) {
        (Lattice::Orthogonal, None) => add_chunks(plan, brush, map, layer, ticks)?,
        _ => add_loose_tiles(plan, brush, map, layer, ticks)?,
    }
    layer
        .decals
        .iter()
        .try_for_each(|decal| plan.add_quad(brush, &decal_quad(decal, map, brush.visible, ticks)))
}

/// One instance for each chunk, whose cells the shader looks up.
fn add_chunks(plan: &mut Plan, brush: &Brush<'_>, map: &TileMap, layer: &Layer, ticks: f64) -> Result<()> {
    let cells =
        map.layout.cells_in(map.cells(), brush.visible).map(|cell| (cell - map.first_cell).as_uvec2());
    let (first, end, cell) =
        (cells[0] / Chunk::SIZE, (cells[1] + Chunk::SIZE - 1) / Chunk::SIZE, map.tileset.cell);
    let mut tileset = None;
    for place in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
        let Some(chunk) = layer.cells.chunk(place) else { continue };
        let tileset = match tileset {
            Some(address) => address,
            None => *tileset.insert(plan.tables.tileset(&map.tileset, ticks)?),
        };
        let source = UVec4::new(plan.tables.chunk(chunk)?, tileset, cell.x, cell.y);
        let place = Affine2::from_translation(corner_of(map, place * Chunk::SIZE));
        plan.add(
            Kind::Chunk,
            brush,
            brush.instance(place, chunk.used.map(|cells| (cells * cell).as_vec2()), source),
        )?;
    }
    Ok(())
}

/// One instance for each tile, in the map's order: these tiles can overlap their neighbours.
fn add_loose_tiles(
    plan: &mut Plan,
    brush: &Brush<'_>,
    map: &TileMap,
    layer: &Layer,
    ticks: f64,
) -> Result<()> {
    // A tile's box sticks out of a diamond or a hexagon, and more so once it is turned.
    let corners = if map.layout.lattice == Lattice::Orthogonal { 0 } else { map.layout.cell.max_element() };
    let reach = f64::from(layer.overhang.unwrap_or(0)) * if map.layout.is_hexagonal() { 1.25 } else { 1.0 }
        + f64::from(corners);
    map.layout.runs(map.cells(), [brush.visible[0] - reach, brush.visible[1] + reach], |run| {
        layer.cells.along(Run { start: run.start - map.first_cell, ..run }).try_for_each(|(cell, tile)| {
            let shown @ (cut, _) = map.tileset.shown(tile.frame, ticks);
            let place = map.place(tile, map.first_cell + cell.as_ivec2(), shown);
            plan.add_quad(brush, &Quad::picture(place, cut.size.as_vec2(), cut))
        })
    })
}

fn corner_of(map: &TileMap, cell: UVec2) -> Vec2 {
    ((map.first_cell + cell.as_ivec2()) * map.tileset.cell.as_ivec2()).as_vec2()
}

fn decal_quad(decal: &Decal, map: &TileMap, [low, high]: [DVec2; 2], ticks: f64) -> Quad {
    let (cut, _) = map.tileset.shown(decal.frame, ticks);
    let size = cut.size.as_vec2();
    // An animation's frames all fill the box of the tile that plays it.
    let mut place =
        decal.place * Affine2::from_scale(map.tileset.sheet.cuts[decal.frame as usize].size.as_vec2() / size);
    let first_copy = ((low.as_vec2() - place.translation) / size).floor() * size + place.translation;
    place.translation = Vec2::select(decal.repeat, first_copy, place.translation);
    let paint = Paint::Picture(cut, Coloring { opacity: decal.opacity, ..Coloring::PLAIN });
    Quad { paint, ..Quad::picture(place, Vec2::select(decal.repeat, high.as_vec2() - first_copy, size), cut) }
}
