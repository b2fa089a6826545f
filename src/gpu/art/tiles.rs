//! The part of a map's layer that a picture shows, as instances.

use glam::{Affine2, DVec2, UVec2, UVec4, Vec2};

use super::grid::Grid;
use super::plan::{Brush, Kind, Plan};
use crate::art::{Chunk, Decal, Layer, LayerStyle, Quad, TileMap};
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
    let (cell, reach) = (map.tileset.cell.as_dvec2(), f64::from(layer.overhang.unwrap_or(0)));
    let on_map = |cells: DVec2| (cells - map.first_cell.as_dvec2()).as_uvec2().min(map.size);
    let cells = [
        on_map(((brush.visible[0] - reach) / cell).floor()),
        on_map(((brush.visible[1] + reach) / cell).ceil()),
    ];
    match layer.overhang {
        None => add_chunks(plan, brush, map, layer, cells, ticks)?,
        Some(_) => add_loose_tiles(plan, brush, map, layer, cells, ticks)?,
    }
    layer
        .decals
        .iter()
        .try_for_each(|decal| plan.add_quad(brush, &decal_quad(decal, map, brush.visible, ticks)))
}

/// One instance for each chunk, whose cells the shader looks up.
fn add_chunks(
    plan: &mut Plan,
    brush: &Brush<'_>,
    map: &TileMap,
    layer: &Layer,
    cells: [UVec2; 2],
    ticks: f64,
) -> Result<()> {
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
    cells: [UVec2; 2],
    ticks: f64,
) -> Result<()> {
    let along = |axis: usize, first: u32, end: u32| {
        (first..end).map(move |step| if map.reversed.test(axis) { first + end - 1 - step } else { step })
    };
    let ([first, end], width) = (cells, Chunk::SIZE.x);
    for y in along(1, first.y, end.y) {
        for column in along(0, first.x / width, end.x.div_ceil(width)) {
            let Some(chunk) = layer.cells.chunk(UVec2::new(column, y / Chunk::SIZE.y)) else { continue };
            for x in along(0, first.x.max(column * width), end.x.min((column + 1) * width)) {
                let Some(tile) = chunk.get(UVec2::new(x, y)) else { continue };
                plan.add_quad(brush, &map.tileset.quad(tile, corner_of(map, UVec2::new(x, y + 1)), ticks))?;
            }
        }
    }
    Ok(())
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
    Quad::picture(place, Vec2::select(decal.repeat, high.as_vec2() - first_copy, size), cut)
}
