//! The strokes of one view: beams, arcs, bolts and ribbons.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::additive::{Forces, source_uniform};
use super::device::{Context, Memo, Table, Uniform, texture_binding};
use super::indices::Polygon;
use super::margin::Margin;
use super::needs::Needs;
use super::output::Output;
use super::pool::Loading;
use super::post::at_low_res;
use super::wgpu;
use crate::frame::Frame;
use crate::shaders::StrokeTargetUniform;
use crate::shaders::billboard_look::{LAYERS, layer_of};
use crate::shaders::constants::{QUAD_VERTICES, STROKE_TABLE_WIDTH};
use crate::sim::Pool;
use crate::stroke::{Canvas, Mesh};

#[derive(Debug)]
pub(super) struct Strokes {
    /// `None` for one that has none.
    pub layers: [Option<Needs>; LAYERS],
    mesh: Mesh,
    /// The tiles of all layers, and which are each one's.
    tiles: Vec<[Vec4; 2]>,
    ranges: [Range<u32>; LAYERS],
    /// For the picture, and for its emission at low resolution.
    targets: [Uniform<StrokeTargetUniform>; 2],
    tables: [Table; 2],
    groups: Memo<[wgpu::TextureView; 2], [wgpu::BindGroup; 2]>,
}

impl Strokes {
    pub fn new(context: &Context) -> Self {
        Self {
            layers: Default::default(),
            mesh: Mesh::default(),
            tiles: Vec::new(),
            ranges: Default::default(),
            targets: std::array::from_fn(|_| Uniform::new(context, "strokes")),
            tables: std::array::from_fn(|_| {
                Table::new("strokes", STROKE_TABLE_WIDTH, wgpu::TextureFormat::Rgba32Float)
            }),
            groups: Memo::default(),
        }
    }

    pub fn clear(&mut self) {
        self.mesh.clear();
        self.layers = Default::default();
    }

    /// Traces the strokes of the frame's pools, and uploads their tiles: those of the picture, or of a `margin`.
    pub fn load(
        &mut self,
        context: &Context,
        frame: &Frame<'_>,
        with: &mut Loading<'_>,
        margin: Option<&Margin>,
    ) {
        let picture = source_uniform(with.picture, Forces::default());
        let source = margin.map_or(picture, |margin| margin.for_billboards(&picture));
        // The middle of the first texel at low resolution is the picture's corner.
        let (low_res, low_res_offset) =
            if margin.is_some() { (source, 0.0) } else { (at_low_res(context, &source), 0.5) };
        let canvas = &Canvas { source, palette: with.palette, low_res_side: source.pixel / low_res.pixel };
        frame.all_pools().for_each(|pool| self.mesh.add(pool, canvas, |burst| with.materials.of(burst)));
        self.tiles.clear();
        for (tiles, range) in self.mesh.tiles.iter().zip(&mut self.ranges) {
            *range = self.tiles.len() as u32..(self.tiles.len() + tiles.len()) as u32;
            self.tiles.extend(tiles);
        }
        if self.tiles.is_empty() {
            return;
        }
        for burst in frame.all_pool_parts().flat_map(Pool::living).filter(|burst| burst.style.is_stroke()) {
            if !self.ranges[layer_of(burst)].is_empty() {
                self.layers[layer_of(burst)].get_or_insert_default().add(
                    burst,
                    with.materials.of(burst).sheet,
                    source.unit,
                );
            }
        }
        with.indices.reserve(context, Polygon::Quad, self.tiles.len() as u32);

        let places = [(1.0, 0.0, source.size), (canvas.low_res_side, low_res_offset, low_res.size)];
        for (uniform, (pixel, offset, size)) in self.targets.iter().zip(places) {
            let scale = Vec2::new(2.0, -2.0) / size;
            let clip_from_picture = Vec4::from((scale / pixel, scale * offset + Vec2::new(-1.0, 1.0)));
            uniform.write(context, &StrokeTargetUniform { clip_from_picture, pixel, seconds: with.seconds });
        }
        let [table, tiles] = &mut self.tables;
        let textures =
            [table.write(context, &self.mesh.texels), tiles.write(context, self.tiles.as_flattened())];
        self.groups.get(textures, |[table, tiles]| {
            self.targets.each_ref().map(|target| {
                context.bind(
                    &with.pass.strokes_layout,
                    &[target.binding(), texture_binding(table), texture_binding(tiles)],
                )
            })
        });
    }

    pub fn left_out(&self) -> u64 {
        self.mesh.left_out
    }

    /// Draws one layer, in a pass that has its pipeline, its indices and the shared group.
    pub fn draw(&self, render: &mut wgpu::RenderPass<'_>, layer: usize, output: Output) {
        let group = self.groups.last().map(|groups| &groups[usize::from(output == Output::Emission)]);
        render.set_bind_group(0, group, &[]);
        let Range { start, end } = self.ranges[layer];
        render.draw_indexed(start * QUAD_VERTICES..end * QUAD_VERTICES, 0, 0..1);
    }
}
