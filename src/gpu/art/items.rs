//! Walks a frame's maps and draw lists, in order, into a plan.

use glam::DVec2;

use super::grid::Grid;
use super::plan::Plan;
use super::tiles;
use crate::art::{ArtItem, LayerStyle};
use crate::camera::Picture;
use crate::error::Result;
use crate::frame::Frame;
use crate::time::TICKS_PER_SECOND;

/// A picture that lies `around` another has only the world's art, with the parallax of that other.
pub(super) fn fill(
    plan: &mut Plan,
    frame: &Frame<'_>,
    picture: &Picture,
    around: Option<&Picture>,
) -> Result<()> {
    plan.begin();
    let grids = Grid::both(picture);
    let (eye, camera) = around.map_or((grids[0], picture.camera), |seen| (Grid::both(seen)[0], seen.camera));
    for item in frame.all_art().filter(|item| around.is_none() || item.is_in_world()) {
        match item {
            ArtItem::Tiles(map, palette) => {
                let ticks = frame.seconds() * TICKS_PER_SECOND;
                for layer in
                    map.layers.iter().filter(|layer| layer.style.visible && layer.style.opacity > 0.0)
                {
                    let offset = tiles::offset(map, &layer.style, &eye, &camera);
                    let pixels = Some(&map.tileset.sheet.pixels);
                    let brush = plan.brush(&grids[0], offset, pixels, palette, &layer.style)?;
                    tiles::add_layer(plan, &brush, map, layer, ticks)?;
                }
            }
            ArtItem::Sprites(list, palette) => {
                let style = LayerStyle::new().with_depth(list.depth).with_lit(!list.is_unlit);
                let mut brush =
                    plan.brush(&grids[list.space as usize], DVec2::ZERO, None, palette, &style)?;
                brush.glows |= list.has_flash;
                for (pixels, quads) in list.runs() {
                    brush.pixels = pixels;
                    quads.iter().try_for_each(|quad| plan.add_quad(&brush, quad))?;
                }
            }
        }
    }
    Ok(())
}
