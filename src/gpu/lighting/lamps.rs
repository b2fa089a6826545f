//! Tiled light culling: sorts lamps into tiles of the field, and adds their light: `lighting/lamps.wgsl`.

use glam::{DVec2, UVec2, UVec4, Vec2, Vec4};

use super::device::{ADD, Context, Memo, Program, Raster, Table, binding, texture_binding};
use super::field::Field;
use super::walls::Walls;
use super::wgpu;
use crate::effect::Style;
use crate::frame::Frame;
use crate::light::Lamp;
use crate::shaders::Module;
use crate::shaders::constants::{LAMP_TILE_TEXELS, QUAD_VERTICES};
use crate::shaders::look::Moment;

/// The lamps that one fragment sums.
const BATCH: usize = u32::BITS as usize;
/// A lamp's own radius in cells, which sets how soft its shadows are.
const BULB: f64 = 0.25;
/// The most texels that a frame's lamps light, which takes a weak integrated GPU about a third of a second.
const MAX_TEXELS: f32 = (1 << 28) as f32;
/// With shadows, a texel counts once more for every so many cells between its lamp and the farthest texel.
const CELLS_TO_A_TEXEL: f32 = 8.0;

#[derive(Debug)]
pub(super) struct LampsPass {
    layout: wgpu::BindGroupLayout,
    /// Without shadows, and with them.
    pipelines: [wgpu::RenderPipeline; 2],
}

impl LampsPass {
    pub fn new(context: &Context, field: &wgpu::BindGroupLayout) -> Self {
        let layout = context.layout("lamps", wgpu::ShaderStages::FRAGMENT, &[binding::LOADED]);
        let module = &context.module(&Module::new("lighting/lamps"));
        let buffers = &[wgpu::VertexBufferLayout {
            array_stride: size_of::<UVec4>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x4],
        }];
        let pipelines = [false, true].map(|shadows| {
            let program = Program { module, groups: &[field, &layout], overrides: &[("SHADOWS", shadows)] };
            let raster = Raster { vertex: "vs_tile", buffers, blend: Some(ADD), ..Raster::default() };
            context.render_pipeline(program, "fs_lamps", raster)
        });
        Self { layout, pipelines }
    }
}

/// The lamps that reach one view's field.
#[derive(Debug)]
pub(super) struct Lamps {
    records: Vec<[Vec4; 2]>,
    /// For each tile, the lamps of the batch being sorted that reach it.
    masks: Vec<u32>,
    /// A tile's column and row, a batch, and a mask.
    tiles: Vec<UVec4>,
    buffer: wgpu::Buffer,
    table: Table,
    group: Memo<wgpu::TextureView, wgpu::BindGroup>,
    /// Those past the limits.
    pub left_out: u64,
}

impl Lamps {
    pub fn new(context: &Context) -> Self {
        Self {
            records: Vec::new(),
            masks: Vec::new(),
            tiles: Vec::new(),
            buffer: context.buffer("lamp tiles", 0, wgpu::BufferUsages::VERTEX),
            table: Table::new("lamps", 2 * BATCH as u32, wgpu::TextureFormat::Rgba32Float),
            group: Memo::default(),
            left_out: 0,
        }
    }

    /// Takes lamps in their order, until one passes a limit.
    pub fn update(
        &mut self,
        context: &Context,
        pass: &LampsPass,
        lamps: impl Iterator<Item = Lamp>,
        field: &Field,
        walls: Option<&Walls>,
    ) {
        self.records.clear();
        self.left_out = 0;
        let mut texels = 0.0;
        for record in lamps.filter_map(|lamp| record(&lamp, field, walls)) {
            texels += Footprint::of(record[0], field).cost(field, walls);
            if texels <= MAX_TEXELS && self.records.len() < Lamp::MAX_IN_VIEW {
                self.records.push(record);
            } else {
                self.left_out += 1;
            }
        }
        self.sort_into_tiles(field);
        if self.is_empty() {
            return;
        }
        let table = self.table.write(context, self.records.as_flattened());
        self.group.get(table, |table| context.bind(&pass.layout, &[texture_binding(table)]));
        context.write_growing(&mut self.buffer, "lamp tiles", &self.tiles);
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Draws in a pass that has the field's bind group set.
    pub fn draw(&self, render: &mut wgpu::RenderPass<'_>, pass: &LampsPass, shadows: bool) {
        render.set_pipeline(&pass.pipelines[usize::from(shadows)]);
        render.set_bind_group(1, self.group.last(), &[]);
        render.set_vertex_buffer(0, self.buffer.slice(..));
        render.draw(0..QUAD_VERTICES, 0..self.tiles.len() as u32);
    }

    fn sort_into_tiles(&mut self, field: &Field) {
        let count = tile_count(field);
        self.tiles.clear();
        for (batch, records) in (0..).zip(self.records.chunks(BATCH)) {
            self.masks.clear();
            self.masks.resize(count.element_product() as usize, 0);
            for (bit, &[place, _]) in records.iter().enumerate() {
                let Footprint { center, reach, first, end } = Footprint::of(place, field);
                for tile in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
                    let nearest = center.clamp(tile.as_vec2(), tile.as_vec2() + 1.0);
                    let reaches = ((nearest - center) / reach).length_squared() < 1.0;
                    self.masks[(tile.y * count.x + tile.x) as usize] |= u32::from(reaches) << bit;
                }
            }
            let reached = (0..).zip(&self.masks).filter(|&(_, &mask)| mask != 0);
            self.tiles.extend(reached.map(|(i, &mask)| UVec4::new(i % count.x, i / count.x, batch, mask)));
        }
    }
}

/// A frame's own lamps, and then its particles that are lamps.
pub(super) fn lamps_of(frame: &Frame<'_>) -> impl Iterator<Item = Lamp> {
    let particles = frame.all_pools().flat_map(|pool| pool.read_where(|burst| burst.style == Style::Lamp));
    frame.all_lamps().map(|(lamp, _)| lamp).chain(particles.map(|(burst, state, _)| {
        let Moment { color, gain, growth } = Moment::of(burst, frame.palette, state.share());
        let intensity = burst.intensity * gain * state.twinkle(burst) * f32::from(color.a) / 255.0;
        Lamp {
            position: state.position,
            radius: state.size(burst) * growth,
            color,
            intensity,
            tint: state.tint(),
            ..Lamp::DEFAULT
        }
    }))
}

fn tile_count(field: &Field) -> UVec2 {
    field.size().map(|texels| texels.div_ceil(LAMP_TILE_TEXELS))
}

/// Where a lamp shines, in tiles.
struct Footprint {
    center: Vec2,
    reach: Vec2,
    /// The first tile of its bounding box in the field, and one past the last.
    first: UVec2,
    end: UVec2,
}

impl Footprint {
    fn of(place: Vec4, field: &Field) -> Self {
        let center = place.truncate().truncate() / LAMP_TILE_TEXELS as f32;
        let reach = (field.texel.as_vec2() * LAMP_TILE_TEXELS as f32 * place.z).recip();
        let end = (center + reach).ceil().as_uvec2().min(tile_count(field));
        Self { center, reach, first: (center - reach).as_uvec2().min(end), end }
    }

    /// What it takes of [`MAX_TEXELS`].
    fn cost(&self, field: &Field, walls: Option<&Walls>) -> f32 {
        let texels = ((self.end - self.first) * LAMP_TILE_TEXELS).element_product() as f32;
        let farthest = (self.center - self.first.as_vec2()).max(self.end.as_vec2() - self.center);
        let cells = farthest * LAMP_TILE_TEXELS as f32 / field.wall_texels().as_vec2();
        let walked = walls.map_or(0.0, |walls| cells.min(walls.size().as_vec2()).max_element());
        texels * (1.0 + walked / CELLS_TO_A_TEXEL)
    }
}

/// What the shader reads of a lamp. `None` if it lights nothing of the field.
fn record(lamp: &Lamp, field: &Field, walls: Option<&Walls>) -> Option<[Vec4; 2]> {
    let (mut center, mut bulb) = (field.texels_from_world().transform_point2(lamp.position.as_dvec2()), 0.0);
    let (radius, light) = (f64::from(lamp.radius), lamp.color.light() * lamp.tint * lamp.intensity);
    let outside = (center.clamp(DVec2::ZERO, field.size().as_dvec2()) - center) * field.texel;
    let too_small = radius < 0.01 * field.texel.min_element();
    if outside.length() >= radius || too_small || light.max_element() == 0.0 {
        return None;
    }
    if let Some(walls) = walls {
        let (offset, cell) = (walls.offset(field), field.wall_texels());
        let (open, clearance) = walls.nearest_open((center + offset) / cell)?;
        // The bulb shrinks near a wall, which would otherwise hide a part of it.
        (center, bulb) = (open * cell - offset, BULB.min(clearance / 2.0));
    }
    Some([center.extend(radius.recip()).extend(bulb).as_vec4(), light.extend(0.0)])
}
